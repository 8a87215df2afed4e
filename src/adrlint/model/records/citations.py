"""References to records in any text."""

import re
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from adrlint.base.places import is_prose
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, latest_per_file
from adrlint.files.files import Workspace
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, Reference, Resolution
from adrlint.model.records.references import Find, Scanner, reference_of
from adrlint.model.records.written_ids import Id
from adrlint.syntax.documents.parse import parse

# Far above any written page: an index of 5,000 records has about 10,000.
_MOST_MENTIONS = 20_000
_LARGE_FILE = 100_000
# The word alone is in a quarter of all agent files. Only a path or "decision record" matters.
_DECISION_IN_A_PATH = lazy_regex(rb"decis(?:(?<=[-_/]decis)|\w*+(?:[-_/]|\.\w| record))")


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
    """The files whose bytes hold a word that any mention of a record needs. A link is left to its target."""
    markers = [marker.encode(errors="replace") for marker in log.markers]
    on_disk: dict[str, bool] = workspace.memory_of("mentions", markers)
    finders = list(map(_finder, markers))
    files = []
    for path in paths:
        data, is_buffer = None, workspace.is_buffer(path)
        mentions = None if is_buffer else on_disk.get(path)
        if mentions is None:
            data = workspace.read(path, follow_links=False)
            if not data:
                continue
            lowered = data.lower()
            if len(data) > _LARGE_FILE and sum(map(lowered.count, [*markers, b"decis"])) > _MOST_MENTIONS:
                workspace.skipped[path] = f"more than {_MOST_MENTIONS:,} mentions of records"
                continue
            # A NUL may be UTF-16, where no marker would be found.
            mentions = any(f.search(lowered) for f in (*finders, _DECISION_IN_A_PATH)) or b"\0" in data
            if not is_buffer:
                on_disk[path] = mentions
        if (mentions or log.home_holding(path)) and (file := workspace.text(path, data=data)):
            files.append(file)
    return files


def _finder(marker: bytes) -> re.Pattern[bytes]:
    """Skipping to a rare character is up to twice as fast as `in`, and a vowel is not rare."""
    rare = marker[-1:] if marker.endswith(b"/") else marker.lstrip(b"aeiou")
    return lazy_regex(b"%b(?<=%b)" % (re.escape(rare), re.escape(marker)))


class Citations:
    """Those of one text. Most are plain ids of records, which are only counted unless `all` is asked for."""

    def __init__(self, file: TextFile, finds: list[Find], log: Log) -> None:
        self.file = file
        self._plain: list[tuple[Find, Resolution]] = []
        ids, others = log.resolver.ids, []
        place = ids.place_of(file.path)
        for find in finds:
            if isinstance(find[2], Id) and (found := ids.by_id(find[2], place)).record:
                self._plain.append((find, found))
            elif meaning := _meaning(reference := reference_of(file, find), log):
                others.append(Citation(reference, meaning))
        self.definitions = {c.span for c in others if _is_definition(c.reference)}
        used = {c.reference.target_span for c in others if c.span not in self.definitions} & self.definitions
        self.fallible = [c for c in others if c.span not in used]
        """Those that have a path, or find no record."""
        self.records = [found.record for _, found in (*self._plain, *self.fallible) if found.record]
        """One for each that finds a record."""

    @cached_property
    def candidates(self) -> set[Record | None]:
        """Every record that one of them means, or could as well mean."""
        resolutions = (found for _, found in (*self._plain, *self.fallible))
        return {record for found in resolutions for record in (found.record, *found.rivals)}

    @cached_property
    def all(self) -> list[Citation]:
        plain = [Citation(reference_of(self.file, find), found) for find, found in self._plain]
        return sorted([*plain, *self.fallible], key=attrgetter("reference.span.start"))


def citations_of(file: TextFile, log: Log) -> Citations:
    """Those of a whole file, kept for as long as the file and the log both last."""
    if file.path not in log.cited or log.cited[file.path].file is not file:
        log.cited[file.path] = _read(file, log)
    return log.cited[file.path]


def find_citations(file: TextFile, log: Log, within: Span | None = None) -> list[Citation]:
    """Code blocks and comments are searched too: whether they count is for the verifier to say."""
    if not within:
        return _read(file, log).all
    needs_parser = file.path in log.by_key or is_prose(file.path)
    return Citations(file, _scan(within, log.scanner, needs_parser), log).all


def _read(file: TextFile, log: Log) -> Citations:
    needs_parser = file.path in log.by_key or file.path.lower().endswith((".rst", ".adoc", ".asciidoc"))
    found = Citations(file, _scan_file(file, log.scanner, needs_parser), log)
    if found.definitions and not needs_parser and is_prose(file.path):
        return Citations(file, _scan_parsed(file, log.scanner), log)
    return found


@latest_per_file
def _scan_file(file: TextFile, scanner: Scanner, needs_parser: bool) -> list[Find]:
    return _scan(file.span(0, len(file.text)), scanner, needs_parser)


@latest_per_file
def _scan_parsed(file: TextFile, scanner: Scanner) -> list[Find]:
    return _scan(file.span(0, len(file.text)), scanner, needs_parser=True)


def _scan(span: Span, scanner: Scanner, needs_parser: bool) -> list[Find]:
    """What may be citations. It depends on a log only through its scanner."""
    links = parse(span.file).links if needs_parser else None
    return scanner.find(span, span.file.text, links, every_path=False)


def _meaning(reference: Reference, log: Log) -> Resolution | None:
    """None for what is not even written like a reference to a record."""
    if not reference.prefix and not log.scanner.may_mean_a_record(reference.target or ""):
        return None
    resolution = log.resolver.resolve(reference)
    return resolution if resolution.record or log.resolver.names_a_record(reference) else None


def _is_definition(reference: Reference) -> bool:
    """The target of a reference-style link. The citation is where that link is used."""
    file, start, _ = reference.span
    is_bare_path = reference.span == reference.target_span
    return is_bare_path and file.text[max(start - 8, 0) : start].rstrip(" \n<").endswith("]:")
