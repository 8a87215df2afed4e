"""Turns the Markdown parser's byte ranges into spans."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from adrlint.base.text import Span, TextFile

Place = Mapping[str, Any]
"""A range of bytes, from "start" to "end"."""
_bounds_of = itemgetter("start", "end")


class Offsets:
    """`source` is what was parsed, and lies at `start` in the file."""

    def __init__(self, file: TextFile, start: int, source: str) -> None:
        self._file = file
        self._start = start
        self._source = source
        self._data = None if source.isascii() else source.encode()
        self._byte, self._offset = 0, start

    def at(self, byte: int) -> int:
        """Positions move little from one to the next, so each is counted from the last."""
        if self._data is None:
            return self._start + byte
        if byte >= self._byte:
            self._offset += len(self._data[self._byte : byte].decode())
        else:
            self._offset -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._offset

    def span(self, first: int, last: int) -> Span:
        return Span(self._file, self.at(first), self.at(last))

    def stripped(self, first: int, last: int) -> Span:
        """Without the white space around it."""
        start = self.at(first)
        text = self._source[first:last] if self._data is None else self._data[first:last].decode()
        self._byte, self._offset = last, start + len(text)
        span = Span(self._file, start, self._offset)
        return span.stripped() if text[:1].isspace() or text[-1:].isspace() else span

    def texts(self, ranges: Iterable[tuple[int, int]]) -> list[str]:
        if self._data is None:
            return [self._source[first:last] for first, last in ranges]
        return [self._data[first:last].decode() for first, last in ranges]


class Spans(Sequence[Span]):
    """Made when they are first looked at, which most cells and code spans never are."""

    __slots__ = ("_bounds", "_offsets", "_spans")

    def __init__(self, offsets: Offsets, places: Iterable[Place]) -> None:
        self._offsets = offsets
        # The parser's own objects are forty times as large.
        self._bounds = array("I", chain.from_iterable(map(_bounds_of, places)))
        self._spans: Sequence[Span] = ()

    def __len__(self) -> int:
        return len(self._bounds) // 2

    def __getitem__(self, index: Any) -> Any:
        return (self._spans or self._made())[index]

    def __iter__(self) -> Iterator[Span]:
        return iter(self._spans or self._made())

    def texts(self) -> list[str]:
        """Without working out where they stand."""
        return list(map(str.strip, self._offsets.texts(self._ranges())))

    def _ranges(self) -> Iterator[tuple[int, int]]:
        return zip(self._bounds[::2], self._bounds[1::2], strict=True)

    def _made(self) -> Sequence[Span]:
        self._spans = [self._offsets.stripped(first, last) for first, last in self._ranges()]
        return self._spans
