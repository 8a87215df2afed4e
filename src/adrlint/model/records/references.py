"""Finds what may point at a record: ids, paths and links.

Most text mentions no record, so every search starts from a plain substring and looks around it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, latest_per_file
from adrlint.model.records.model import Reference
from adrlint.model.records.names import is_front_page, normal_number
from adrlint.model.records.written_ids import AFTER_FIRST_DIGIT, DIGITS, Id, IdFinder
from adrlint.syntax.documents.model import Link
from adrlint.syntax.documents.parse import parse

# With the digit first, the search skips to it.
_BARE_NUMBER = lazy_regex(rf"\d(?<![0-9A-Za-z#§/.:-]\d){AFTER_FIRST_DIGIT}(?![-/.:]\d)")
_PATH_HEAD = lazy_regex(r"""[^\s()\[\]<>`'"|*,;=（）、「」]*""")
_PATH_TAIL = lazy_regex(r"""[^\s()\[\]<>`'"|*,;#?:（）、。「」]*""")
# Backwards, the head of a path with no number or escape. It stands alone, or is the target of such a label.
_PLAIN_HEAD = r"[A-Za-z_./-]*+(?:[\s`]|\(\][^\[\]\d%\\]{0,300}+\[)"
_INLINE_LINK = lazy_regex(r"\[(?P<label>(?s:.){0,300}?)\]\(<?(?P<target>[^()\s<>]{1,500}+)>?[^()]{0,300}\)")
_LABEL_BACKWARDS = lazy_regex(r"(?:[^\[\]]++|\][^\[\]]*+\[)*+\[")
_WIKI_OPENING = lazy_regex(r"\[\[")
_WIKI_LINK = lazy_regex(r"\[\[(?P<target>[^\[\]|\n]{1,300}+)(?:\|(?P<label>[^\[\]]{0,300}))?\]\]")
_LABEL_NUMBER = lazy_regex(rf"[\s*`#]*{DIGITS}(?![-/]\d)")
_NUMBER_OR_ESCAPE = lazy_regex(r"[\d%\\]")
_REACH = 300
_link_start, _start, _end = attrgetter("span.start"), itemgetter(0), itemgetter(1)

Find = tuple[int, int, Id | str | Reference]
"""The start and end of an id, a path or a link. Most are only counted, and never made a reference."""


def occurrences(text: str, needles: Iterable[str], start: int, end: int) -> Iterator[tuple[int, str]]:
    for needle in needles:
        # One character is ruled out much sooner than a word, and most text has none of another script.
        if not needle.isascii() and text.find(max(needle), start, end) < 0:
            continue
        position = text.find(needle, start, end)
        while position >= 0:
            yield position, needle
            position = text.find(needle, position + len(needle), end)


def reference_of(file: TextFile, find: Find) -> Reference:
    start, end, found = find
    if isinstance(found, Reference):
        return found
    span = Span(file, start, end)
    if isinstance(found, str):
        return Reference(span, target=span.text, target_span=span)
    return Reference(span, found.number, Span(file, end - len(found.digits), end), found.prefix)


class Scanner:
    """`ids` are how a log's records are cited; `needles` are found in their `paths`."""

    def __init__(self, ids: Iterable[str], needles: Iterable[str], paths: Iterable[str]) -> None:
        names = {_bare_name(name) for path in paths for name in (path, _folder_named_by(path))}
        self._unnumbered = {name for name in names if not _NUMBER_OR_ESCAPE.search(name)}
        self.ids = IdFinder(ids)
        # These read backwards, since a path's needle is near its end.
        backwards = sorted({re.escape(needle[::-1]) for needle in needles})
        self._any_path = self._likely_path = list(map(lazy_regex, backwards))
        if not self._unnumbered:
            self._likely_path = [lazy_regex(rf"{n}(?!(?<=[\s)`]{n}){_PLAIN_HEAD})") for n in backwards]
        self._settings = repr((self.ids.other_prefixes, backwards, sorted(self._unnumbered)))

    def __eq__(self, other: object) -> bool:
        """Equal scanners find the same, so what one found in a file outlives its log."""
        return isinstance(other, Scanner) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(self._settings)

    def may_mean_a_record(self, path: str) -> bool:
        """A quick test that no record's path fails: it has a number or an escape, or a record's name."""
        return _NUMBER_OR_ESCAPE.search(path) is not None or _bare_name(path) in self._unnumbered

    def in_document(self, span: Span) -> list[Reference]:
        """References in a part of a page, outside code blocks and comments."""
        known = _scanned_parts(span.file, self)
        if span not in known:
            document = parse(span.file)
            known[span] = self.scan(span, document.visible, document.links)
        return known[span]

    def scan(self, span: Span, text: str, links: Sequence[Link] | None) -> list[Reference]:
        """References in a span of `text`, which is the file's own or has parts blanked."""
        return [reference_of(span.file, find) for find in self.find(span, text, links, every_path=True)]

    def find(self, span: Span, text: str, links: Sequence[Link] | None, *, every_path: bool) -> list[Find]:
        """Without the parser's `links`, inline and wiki links are recognised on the spot.

        Without `every_path`, one that can mean no record is left out, unless it may be the target of an id.
        """
        file, first, last = span
        ids = sorted(self.ids.find(text, first, last), key=_end)
        paths = list(self._paths(span, text, ids, every_path))
        if links is None:
            wiki_names = (opening.end() for opening in _WIKI_OPENING.finditer(text, first, last))
            links = _links_around(file, text, [*map(_start, paths), *wiki_names])
        links = links[bisect_left(links, first, key=_link_start) : bisect_left(links, last, key=_link_start)]
        linked = [_linked(link, ids) for link in links if not link.is_image]
        candidates: list[Find] = [*((r.span.start, r.span.end, r) for r in linked), *paths, *ids]
        found, covered = [], 0
        # Of those that start together, the longest comes first.
        for find in sorted(sorted(candidates, key=_end, reverse=True), key=_start):
            if find[0] >= covered:
                found.append(find)
                covered = find[1]
        return found

    def _paths(self, span: Span, text: str, ids: Sequence[Find], every_path: bool) -> Iterator[Find]:
        (_, first, last), end, last_kept = span, 0, -_REACH
        backwards = text[first:last][::-1]
        finders = self._any_path if every_path else self._likely_path
        hits = [(last - hit.end(), last - hit.start()) for f in finders for hit in f.finditer(backwards)]
        for position, after in sorted(hits):
            if position < end:
                continue
            head = _PATH_HEAD.match(backwards, last - position, last - position + _REACH)
            tail = _PATH_TAIL.match(text, after, min(position + _REACH, last))
            if head and tail:
                start, end = last - head.end(), tail.end()
                path = text[start:end].rstrip(".!")
                if every_path or self.may_mean_a_record(path) or _may_cover(text, start, end, ids, last_kept):
                    last_kept = end
                    yield start, start + len(path), path


@latest_per_file
def _scanned_parts(file: TextFile, scanner: Scanner) -> dict[Span, list[Reference]]:
    return {}


def _may_cover(text: str, start: int, end: int, ids: Sequence[Find], last_path: int) -> bool:
    """Whether a path is the target of a link whose text or fragment may hold an id or another path."""
    if not text.endswith(("](", "](<"), 0, start):
        return False
    if text[end : end + 1] != ")" or last_path > start - _REACH:
        return True
    index = bisect_right(ids, start, key=_end)
    return (ids[index - 1][1] if index else -_REACH) > start - _REACH


def _bare_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2].lower().partition(".")[0]


def _folder_named_by(path: str) -> str:
    return path.rpartition("/")[0] if is_front_page(path) else path


def bare_numbers(span: Span, text: str) -> Iterator[Reference]:
    """Numbers with no prefix, for places where only a record can be meant."""
    for match in _BARE_NUMBER.finditer(text, span.start, span.end):
        number = span.file.span(*match.span())
        yield Reference(number, normal_number(match[0]), number)


def _links_around(file: TextFile, text: str, starts: Iterable[int]) -> list[Link]:
    """The links whose targets start at these places."""
    links = []
    for start in starts:
        opening = text[max(start - 3, 0) : start].removesuffix("<")
        if opening.endswith("[["):
            match = _WIKI_LINK.match(text, start - 2)
        elif opening.endswith("]("):
            bracket = text.rfind("]", 0, start)
            label = _LABEL_BACKWARDS.match(text[max(bracket - _REACH, 0) : bracket][::-1])
            match = _INLINE_LINK.match(text, bracket - label.end()) if label else None
        else:
            continue
        if match:
            target = file.span(*match.span("target"))
            label_span = file.span(*match.span("label")) if match["label"] is not None else target
            links.append(
                Link(file.span(*match.span()), label_span, target.text, target, match.re is _WIKI_LINK)
            )
    return sorted(links, key=_link_start)


def _linked(link: Link, ids: Sequence[tuple[int, int, Id]]) -> Reference:
    """A link, joined with the id in or just before its label."""
    target, written = link.target.partition("#")[0].partition("?")[0], link.target_span
    target_span = written and Span(written.file, written.start, written.start + len(target))
    label = link.label
    index = bisect_right(ids, label.start, key=_end)
    for start, end, found in ids[index : index + 1]:
        if label.holds(digits := end - len(found.digits)):
            span = Span(label.file, min(link.span.start, start), link.span.end)
            return Reference(
                span, found.number, Span(label.file, digits, end), found.prefix, target, target_span
            )
    if match := _LABEL_NUMBER.match(label.file.text, label.start, label.end):
        number = label.file.span(*match.span(1))
        return Reference(link.span, normal_number(match[1]), number, "", target, target_span)
    return Reference(link.span, target=target, target_span=target_span)
