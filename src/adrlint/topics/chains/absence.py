"""Where a successor, or a record that a link names, could still be. Absence needs a closed world."""

import re

from adrlint.base.places import is_prose
from adrlint.model.records.fields import is_label, outline
from adrlint.model.records.grammar import phrase
from adrlint.model.records.model import Home, Record, RecordLink, Reference, Statement
from adrlint.model.records.names import name_of, normal_number
from adrlint.model.records.numbering import Reach, reach_of, was_removed, why_holes_are_usual
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.sentences import lowered, plain


def is_bare(record: Record, statement: Statement) -> bool:
    """After the status word stands at most a date."""
    return not re.search(r"[^\W\d_]|#", re.sub(r"\b(?:on|by)\b", "", _after_the_word(record, statement)))


def _names_nothing(record: Record, statement: Statement, repo: Repository) -> bool:
    """After the status word stands only a date, a placeholder or the record's own id."""
    rest = _after_the_word(record, statement)
    references = (r for r in repo.log.references_in(record) if statement.span.holds(r.span.start))
    named = {_meant_by(reference, repo) for reference in references}
    is_empty = not named and is_bare(record, statement)
    return is_empty or named == {record} or phrase("unnamed").match(rest) is not None


def _meant_by(reference: Reference, repo: Repository) -> Record | None:
    """A successor often has its predecessor's slug, so the slug alone does not show which is meant."""
    found = repo.log.resolve(reference)
    number = name_of(reference.target or "").number
    return None if found.by == "slug" and found.record and number != found.record.number else found.record


def says_what_replaced_it(record: Record, repo: Repository) -> bool:
    dead = (s for s in record.statements if s.status.is_dead and not _names_nothing(record, s, repo))
    return any(
        len(re.findall(r"[^\W\d]{2,}|#\d|(?<=[a-z])-\d", _after_the_word(record, s))) > 1 for s in dead
    )


def _after_the_word(record: Record, statement: Statement) -> str:
    return plain(record.document.visible[statement.word.end : statement.span.end]).lower()


def possible_successor(record: Record, repo: Repository) -> int | None:
    """A line that names a later record or a replacement, adds to the status, or leads away from the top."""
    log, document = repo.log, record.document
    header = outline(record.span)[1]
    top = max(
        (block.span.end for block in header if not block.section or block.section.level == 1), default=0
    )
    for reference in log.references_in(record):
        other = _meant_by(reference, repo)
        is_later = other is not None and other is not record and not other.is_before(record)
        is_leading_away = other is None and reference.target and reference.span.start < top
        if is_later or is_leading_away:
            return reference.span.line
    for field in record.fields:
        blocks = document.blocks_in(field.value) if is_label(field.name, "status") else []
        for block in blocks[1:]:
            if not any(block.span.holds(statement.word.start) for statement in record.statements):
                return block.span.line
    text, (_, start, end) = lowered(document.visible), record.span
    for told in (t for name in ("replaced", "afterword") for t in phrase(name).finditer(text, start, end)):
        if not any(statement.span.holds(told.start()) for statement in record.statements):
            return document.file.line_at(told.start())
    return None


@derived
def possible_claimants(repo: Repository) -> dict[Record | None, str]:
    """A later record that mentions each or has its slug, or an index row that names something else."""
    log = repo.log
    found: dict[Record | None, str] = {}
    last_with_slug = {record.slug: record for record in log.records}
    for record in log.records:
        if record.slug and (namesake := last_with_slug[record.slug]) is not record:
            found[record] = namesake.key
        for reference in log.references_in(record):
            other = log.resolve(reference).record
            if other and other is not record and not record.is_before(other):
                found[other] = f"{record.path}:{reference.span.line}"
    for path in (path for paths in log.indexes.values() for path in paths):
        file = repo.workspace.text(path)
        for citation in repo.citations_in(file) if file else ():
            line = citation.span.whole_line
            has_company = any(other.record is not citation.record for other in repo.citations_within(line))
            if has_company or phrase("replaced").search(line.text.lower()):
                found[citation.record] = f"{path}:{line.line}"
    return found


def where_it_may_be(link: RecordLink, repo: Repository) -> str | None:
    """Why a record that is named only by its id may exist, or be on its way."""
    number = link.reference.number
    if not number or not number.isdecimal():
        return "it may name something that is no record"
    if path := _defined_ids(repo).get(number):
        return f"it may mean the one in {path}"
    if int(number) >= _next_number(repo, link.source.home):
        return "the log has not reached that number, so the record may be on another branch"
    if was_removed(link.reference, repo):
        return None
    if reach_of(number, link.reference, repo) is not Reach.GAP:
        return "no record has a number near it, so it may be another log's"
    return why_holes_are_usual(repo, link.source.home)


@derived
def _next_number(repo: Repository, home: Home) -> int:
    return repo.log.next_number(home)


@derived
def _defined_ids(repo: Repository) -> dict[str, str]:
    """Numbers that a record of any home, a file's name or a heading gives to something."""
    found = {record.number: record.path for record in repo.log.records if record.number}
    for path in repo.workspace.source.paths:
        if "adr" in path.lower() and is_prose(path) and (number := name_of(path).number):
            found.setdefault(number, path)
    for file in repo.mentioning:
        for heading in (
            () if file.path in repo.log.by_key else re.finditer(r"(?im)^[#=]+ \W*adr\W?(\d+)", file.text)
        ):
            found.setdefault(normal_number(heading[1]), file.path)
    return found
