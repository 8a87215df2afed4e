"""References to records in any text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adrlint.documents.parse import parse
from adrlint.records.log import Log
from adrlint.records.model import Record, Reference, Resolution
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_foreign
from adrlint.workspace.text import Span, TextFile

_DEFINITION = re.compile(r"\]:\s{0,8}<?$")


class Citation(NamedTuple):
    reference: Reference
    resolution: Resolution

    @property
    def span(self) -> Span:
        return self.reference.span

    @property
    def record(self) -> Record | None:
        return self.resolution.record


def read_mentioning(workspace: Workspace, log: Log, paths: Iterable[str]) -> list[TextFile]:
    """The files whose bytes hold a word that any mention of a record needs. Links are left to their targets."""
    markers = [marker.encode(errors="replace") for marker in log.markers]
    files = []
    for path in paths:
        if is_foreign(path) and not log.home_holding(path):
            continue
        data = workspace.read(path, follow_links=False)
        if not data:
            continue
        lowered = data.lower()
        # A NUL may be UTF-16, where no marker would be found.
        if any(marker in lowered for marker in markers) or b"\0" in data or log.home_holding(path):
            file = workspace.text(path, data=data)
            files += [file] if file else []
    return files


def find_citations(file: TextFile, log: Log, within: Span | None = None) -> Iterator[Citation]:
    """Code blocks and comments are searched too: whether they count is for the verifier to say."""
    span = within or file.span(0, len(file.text))
    needs_parser = within is None and (
        file.parsed or file.path.lower().endswith((".rst", ".adoc", ".asciidoc"))
    )
    references = log.scanner.scan(span, file.text, parse(file).links if needs_parser else None)
    citations = [Citation(reference, log.resolve(reference)) for reference in references]
    citations = [c for c in citations if c.record or log.resolver.names_a_record(c.reference)]
    if within is None and not needs_parser and any(map(_is_definition, citations)):
        parse(file)
        yield from find_citations(file, log)
        return
    used = {citation.reference.target_span for citation in citations if not _is_definition(citation)}
    yield from (c for c in citations if not (_is_definition(c) and c.reference.target_span in used))


def _is_definition(citation: Citation) -> bool:
    """The target of a reference-style link. The citation is where that link is used."""
    span = citation.span
    return span == citation.reference.target_span and bool(
        _DEFINITION.search(span.file.text[max(span.start - 12, 0) : span.start])
    )
