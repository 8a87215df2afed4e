"""Source lines with a span underlined."""

from collections.abc import Iterable
from typing import NamedTuple

from adrlint.base.text import Span
from adrlint.report.escaping import escape_controls, redacted_text, width_of

_MOST_LINES = 3
_CUT = "…"
_TAB = "    "


class Excerpt(NamedTuple):
    """One printable line, split where the span starts and ends."""

    line: int
    before: str
    marked: str
    after: str

    @property
    def text(self) -> str:
        return (self.before + self.marked + self.after).rstrip()

    def underline(self, mark: str) -> str:
        return " " * width_of(self.before) + mark * max(width_of(self.marked), 1)


def excerpts(span: Span, width: int) -> list[Excerpt]:
    """The first lines of a span that have text, each cut to `width` columns around it."""
    file, found = span.file, []
    for number in range(span.line, min(span.end_line, span.line + _MOST_LINES - 1) + 1):
        line = file.line_span(number)
        start, end = max(span.start, line.start), min(span.end, line.end)
        if number > span.line:
            start = end - len(file.text[start:end].lstrip())
        if start < end or (number == span.line and line.start < line.end):
            # A line may be megabytes long, and no more than this of it can be shown.
            reach = 4 * width
            before = redacted_text(file.span(max(line.start, start - reach), start))
            marked = redacted_text(file.span(start, min(end, start + reach)))
            after = redacted_text(file.span(end, min(line.end, end + reach)))
            found.append(_fitted(number, before, marked, after.rstrip(), width))
    return found


def _fitted(line: int, before: str, marked: str, after: str, width: int) -> Excerpt:
    """The span gets its room first. The sides share the rest, and each may use what the other leaves."""
    wanted_before, wanted_after = width_of(_shown(before)), width_of(_shown(after))
    marked = cut(marked, width - min(wanted_before, width // 4) - min(wanted_after, 1))
    room = width - width_of(marked)
    before = "".join(reversed(_fitting(reversed(before), max(room // 2, room - wanted_after))))
    after = "" if marked.endswith(_CUT) else cut(after, room - width_of(before))
    return Excerpt(line, before, marked, after)


def cut(text: str, width: int) -> str:
    """The start of some redacted text, printable and no wider than `width`."""
    return "".join(_fitting(text, width))


def _fitting(characters: Iterable[str], width: int) -> list[str]:
    cells: list[str] = []
    for character in characters:
        cells.append(_shown(character))
        width -= width_of(cells[-1])
        if width < 0:
            while cells and width < len(_CUT):
                width += width_of(cells.pop())
            return [*cells, _CUT]
    return cells


def _shown(text: str) -> str:
    return escape_controls(text.replace("\t", _TAB))
