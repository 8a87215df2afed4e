"""Decoded files, and spans in them."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from adrlint.base.errors import UnreadableError
from adrlint.base.places import is_prose
from adrlint.base.regexes import lazy_regex

T = TypeVar("T")
Keys = TypeVarTuple("Keys")
UNKNOWN: Any = object()
"""What a cache gives for a key that it lacks, since None may be a result."""

# UTF-32 LE starts with the UTF-16 LE mark, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# What editors write, without a mark, for the languages whose statuses we read.
_LEGACY_ENCODINGS = ["cp1252", "cp1251", "cp932", "gb18030", "cp949", "utf_16_le", "utf_16_be"]
# Pasting, or Option-Space on a Mac, leaves these unseen. Indentation is spared: it would become code.
_STRAY_NO_BREAK_SPACE = lazy_regex(r"(?<=\S)\xa0")


class TextFile:
    """A file's text with every line end read as LF, and in prose a no-break space after a word as a space.

    `raw`, `encoding` and `bom` restore its bytes.
    """

    def __init__(self, path: str, raw: str, encoding: str = "utf-8", bom: bytes = b"") -> None:
        self.path = path
        self.raw = raw
        self.encoding = encoding
        self.bom = bom
        self.text = raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in raw else raw
        if "\xa0" in raw and is_prose(path):
            self.text = _STRAY_NO_BREAK_SPACE.sub(" ", self.text)
        self.derived: dict[object, Any] = {}
        """What `per_file` functions made of it."""

    def __repr__(self) -> str:
        return f"TextFile({self.path!r})"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def span(self, start: int, end: int) -> "Span":
        return Span(self, start, end)

    def line_span(self, line: int) -> "Span":
        """A whole line, counted from 1, without its line end."""
        start = self.line_starts[min(max(line, 1), len(self.line_starts)) - 1]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)

    def encode(self) -> bytes:
        return self.bom + self.raw.encode(self.encoding)


def per_file(compute: Callable[[TextFile, *Keys], T]) -> Callable[[TextFile, *Keys], T]:
    """Keeps a result for as long as the file is unchanged. The other arguments must be plain values."""

    @wraps(compute)
    def cached(file: TextFile, /, *keys: *Keys) -> T:
        key = (compute, keys)
        value: T = file.derived.get(key, UNKNOWN)
        if value is UNKNOWN:
            value = file.derived[key] = compute(file, *keys)
        return value

    return cached


def per_span(compute: "Callable[[Span, *Keys], T]") -> "Callable[[Span, *Keys], T]":
    """As `per_file`, for one place in the file."""

    @wraps(compute)
    def cached(span: "Span", /, *keys: *Keys) -> T:
        known, key = span.file.derived, (compute, span, keys)
        value: T = known.get(key, UNKNOWN)
        if value is UNKNOWN:
            value = known[key] = compute(span, *keys)
        return value

    return cached


def latest_per_file(compute: Callable[[TextFile, *Keys], T]) -> Callable[[TextFile, *Keys], T]:
    """As `per_file`, for arguments that change with other files: only the last result is kept."""

    @wraps(compute)
    def cached(file: TextFile, /, *keys: *Keys) -> T:
        known: tuple[object, T] | None = file.derived.get(compute)
        if known is None or known[0] != keys:
            known = file.derived[compute] = (keys, compute(file, *keys))
        return known[1]

    return cached


class Span(NamedTuple):
    """Characters `start` to `end` of a file's text. Lines and columns count from 1."""

    file: TextFile
    start: int
    end: int

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.file.line_at(self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def end_line(self) -> int:
        return self.file.line_at(self.end)

    @property
    def end_column(self) -> int:
        return self.end - self.file.line_starts[self.end_line - 1] + 1

    @property
    def whole_line(self) -> "Span":
        return self.file.line_span(self.line)

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def stripped(self) -> "Span":
        file, start, end = self
        text = file.text[start:end]
        length = len(text.strip())
        if length == end - start:
            return self
        start += len(text) - len(text.lstrip())
        return Span(file, start, start + length)


def whole_file(path: str) -> Span:
    """An anchor for a file that has no text to quote."""
    return Span(TextFile(path, ""), 0, 0)


def is_binary(data: bytes) -> bool:
    return b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode(path: str, data: bytes) -> TextFile:
    """A guesser is asked last: given the chance, it takes some valid UTF-8 for a code page."""
    bom, encoding = next((pair for pair in _BYTE_ORDER_MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    try:
        raw = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError as error:
        if bom:
            raise UnreadableError(f"not valid {encoding} at byte {error.start + len(bom)}") from None
        return _decode_legacy(path, data)
    if b"\0" in data and "\0" in raw:
        return _decode_legacy(path, data)
    return TextFile(path, raw, encoding, bom)


def _decode_legacy(path: str, data: bytes) -> TextFile:
    from charset_normalizer import from_bytes

    for match in from_bytes(data, cp_isolation=_LEGACY_ENCODINGS):
        raw = str(match)
        # Records are lines of text; bytes that merely happen to decode have no line end.
        is_text = ("\n" in raw or "\r" in raw) and not re.search(r"[\x00-\x08]", raw)
        if is_text and raw.encode(match.encoding, "replace") == data:
            return TextFile(path, raw, match.encoding)
    raise UnreadableError("binary data, not text" if b"\0" in data else "unknown encoding; save it as UTF-8")
