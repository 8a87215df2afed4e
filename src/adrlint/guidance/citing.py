"""The records that a file relies on by its own citations."""

import posixpath
from collections.abc import Iterator

from adrlint.base.counting import count
from adrlint.base.grouping import grouped
from adrlint.base.places import BASELINE, is_prose
from adrlint.base.text import Span, is_binary
from adrlint.guidance.model import Ground, Reason
from adrlint.model.agents.places import kind_at
from adrlint.model.records.citations import Citation, read_mentioning
from adrlint.model.records.fields import is_in_links_section
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.fragments import is_borrowed
from adrlint.syntax.code.languages import language_of
from adrlint.syntax.documents.parse import parse

# A file that tells a record's past this often does not rely on it further down.
_MOST_READ = 5
# A page or a site's menu that has most of the log is an index of it.
_LONG_LIST = 10
_LISTED_SHARE = 0.5


@derived
def is_text(repo: Repository, path: str) -> bool:
    """Guessing at the encoding of every image in a folder would be slow."""
    data = repo.workspace.read(path) if repo.workspace.is_file(path) else None
    return data is not None and not is_binary(data)


def text_of(repo: Repository, path: str) -> bytes:
    """In UTF-8, and empty for what is no text."""
    file = repo.workspace.text(path) if is_text(repo, path) else None
    return file.text.encode(errors="replace") if file else b""


@derived
def citations_by_record(repo: Repository, path: str) -> dict[Record, list[Citation]]:
    """A record, an index or the baseline discusses records, and does not stand under them."""
    workspace, log = repo.workspace, repo.log
    if log.home_holding(path) or posixpath.basename(path) == BASELINE or not is_text(repo, path):
        return {}
    files = read_mentioning(workspace, log, [workspace.resolve(path) or path])
    citations = (citation for file in files for citation in repo.citations_in(file))
    found = grouped((record, c) for c in citations for record in (c.record, *c.resolution.rivals) if record)
    is_a_list = len(found) >= max(_LONG_LIST, _LISTED_SHARE * len(log.records))
    return {} if is_a_list and not language_of(path) and not kind_at(path) else found


def cited_by(path: str, repo: Repository) -> Iterator[Reason]:
    for record in citations_by_record(repo, path):
        for span in reliances(repo, path, record, False):
            yield Reason(Ground.CITED, f"the file cites {record.id}", span, record)
    below = [file for file in repo.workspace.under(path) if not is_borrowed(file.removeprefix(f"{path}/"))]
    citing = grouped((record, file) for file in below for record in citations_by_record(repo, file))
    for record, files in sorted(citing.items(), key=lambda item: -len(item[1])):
        spans = (span for file in files for span in reliances(repo, file, record, False))
        if first := next(spans, None):
            text = f"{record.id} is cited in {count(len(files), 'file')} there"
            yield Reason(Ground.CITED, text, first, record)


@derived
def reliances(repo: Repository, path: str, record: Record, is_for_agents: bool) -> list[Span]:
    citations = citations_by_record(repo, path)[record][:_MOST_READ]
    return [citation.span for citation in citations if _relies(citation, is_for_agents, repo)]


def _relies(citation: Citation, is_for_agents: bool, repo: Repository) -> bool:
    from adrlint.model.prose.owners import Foreign, owner_of
    from adrlint.model.prose.stance import Stance, stance_of

    span = citation.span
    if citation.resolution.rivals or owner_of(citation.reference, repo).foreign is not Foreign.NO:
        return False
    if is_for_agents:
        # Its genre is known, and asking would list every agent file of the repository.
        document = parse(span.file)
        if document.in_code_block(span.start) or document.in_comment(span.start):
            return False
        # Under "References", a record is further reading.
        if (block := document.block_at(span.start)) and is_in_links_section(block):
            return False
    elif is_prose(span.path):
        from adrlint.model.prose.genre import Genre, genre_of

        if genre_of(span, repo).genre in (Genre.HISTORICAL, Genre.SAMPLE):
            return False
    return stance_of(span).stance in (Stance.RELIES, Stance.UNKNOWN)
