"""Every reference that may mean a record, and whether it surely does."""

from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.places import is_prose
from adrlint.base.text import Span
from adrlint.edits.prose import reads_as_prose
from adrlint.model.records.citations import find_citations, read_mentioning
from adrlint.model.records.model import Record, Reference, Relation
from adrlint.model.records.names import normal_number
from adrlint.model.records.references import bare_numbers
from adrlint.model.repository import Repository
from adrlint.syntax.documents.parse import parse


class Mention(NamedTuple):
    reference: Reference
    doubt: str
    """Why it may mean something else; empty if it cannot."""


def mentions_of(repo: Repository, record: Record) -> list[Mention]:
    seen, found = set(), []
    for reference in _references(repo, record):
        resolution, place = repo.log.resolve(reference), reference.id_span or reference.span
        meanings = [resolution.record, *resolution.rivals]
        if record in meanings and place not in seen:
            seen.add(place)
            named = _named_nearby(repo, reference.span, meanings)
            means_a_rival = named and record not in named
            if not means_a_rival:
                found.append(Mention(reference, _doubt(repo, reference, record, named)))
    return sorted(found, key=lambda mention: (mention.reference.span.path, mention.reference.span.start))


def _references(repo: Repository, record: Record) -> Iterator[Reference]:
    log, workspace = repo.log, repo.workspace
    yield from (citation.reference for citation in repo.citations)
    # These may be a bare number or a bare name.
    yield from (link.reference for link in log.links(*Relation))
    for path in log.indexes[record.home]:
        document = repo.document(path)
        for cell in (cell for row in document.blocks for cell in row.cells[:1]) if document else ():
            digits = cell.text.strip("*`#")
            if digits.isdecimal() and normal_number(digits) == record.number:
                yield from bare_numbers(cell, cell.file.text.replace("#", " "))
    read = {file.path for file in repo.mentioning}
    others = [path for path in workspace.paths if path not in read and not is_prose(path)]
    for file in read_mentioning(workspace, log, _holding(repo, others, record)):
        whole = file.span(0, len(file.text))
        yield from (citation.reference for citation in find_citations(file, log, whole))


def _holding(repo: Repository, paths: list[str], record: Record) -> Iterator[str]:
    """Text files in which the record's number occurs."""
    number = (record.number or "").encode()
    for path in paths:
        data = repo.workspace.read(path, follow_links=False)
        if data and number in data and b"\0" not in data:
            yield path


def _doubt(repo: Repository, reference: Reference, record: Record, named: set[Record]) -> str:
    span, resolution = reference.span, repo.log.resolve(reference)
    if resolution.by != "number" and not resolution.rivals:
        return "a URL may be pinned, or another repository's" if "://" in (reference.target or "") else ""
    if reference.target:
        return "its link leads to another file"
    if named == {record}:
        return ""
    if resolution.rivals:
        rival = next(other for other in (resolution.record, *resolution.rivals) if other is not record)
        return f"it could as well mean {rival.path if rival else ''}"
    if not reads_as_prose(span.path, repo):
        return "an id in code may be data"
    if parse(span.file).in_code_block(span.start) or repo.agents.kind_of(span.path) == "skill":
        return "it may be an example"
    return ""


def _named_nearby(repo: Repository, span: Span, records: list[Record | None]) -> set[Record]:
    """Those of some records that the line names by file or title, or that answer its link."""
    line, log = span.whole_line.text.lower(), repo.log
    source = log.record_at(span)
    relations = [link.relation for link in log.links_of(source) if link.span == span] if source else []
    return {
        record
        for record in filter(None, records)
        if (
            record.slug
            and record.path.rpartition("/")[2].lower() in line
            and not record.path.endswith("README.md")
        )
        or (record is source and record.title_span.holds(span.start))
        or (len(record.title.split()) > 1 and record.title.lower() in line)
        or f"| {record.title.lower()} " in line
        or any(source in log.targets(record, relation.inverse) for relation in relations)
    }
