"""Class 3 in source code: dead records cited in comments and docstrings."""

from collections.abc import Iterator

from adrlint.claims.base import Candidate
from adrlint.claims.citations import CitesDeadRecord
from adrlint.detectors.citations import stale_candidate
from adrlint.errors import UnreadableError
from adrlint.records.citations import find_citations, read_mentioning
from adrlint.records.log import Log
from adrlint.repository import Repository
from adrlint.sourcecode.reading import comments_in, source_files
from adrlint.workspace.text import Span


def stale_code_citation(repo: Repository) -> Iterator[Candidate]:
    log, workspace = repo.log, repo.workspace
    if not any(map(log.is_dead, log.records)):
        return
    # `stale-citation` already reads the scripts among agent files.
    paths = [path for path in source_files(workspace) if not repo.agents.kind_of(path)]
    for file in read_mentioning(workspace, log, paths):
        if not any(_claims(file.span(0, len(file.text)), log)):
            continue
        try:
            comments = comments_in(file)
        except UnreadableError as error:
            workspace.skipped[file.path] = str(error)
            continue
        yield from (stale_candidate(claim, log) for span in comments for claim in _claims(span, log))


def _claims(span: Span, log: Log) -> Iterator[CitesDeadRecord]:
    for citation in find_citations(span.file, log, within=span):
        if citation.record and log.is_dead(citation.record):
            yield CitesDeadRecord(citation, citation.record)
