"""Makes text from a repository fit to print: no secret, and nothing that a terminal would obey."""

import re
import unicodedata

from adrlint.base.credentials import KEY_MARK, redact
from adrlint.base.regexes import UNPRINTABLE, lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span

# A CI runner obeys "::" at the start of a line, and "##[" or "##vso[" anywhere in it.
_RUNNER_COMMAND = lazy_regex(r"(?m)^([^\S\n]*):(?=:)|(##(?:vso)?)\[")
_SURROGATE = lazy_regex("[\ud800-\udfff]")
_NAMED = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}


def printable(text: str) -> str:
    """One line that shows every character, as a path needs."""
    return escape_controls(redact(text))


def one_line(text: str) -> str:
    """Prose, with its line breaks and tabs read as spaces."""
    return escape_controls(" ".join(redact(text).split()))


def printable_lines(text: str) -> str:
    lines = redact(text).replace("\r\n", "\n").split("\n")
    return without_commands("\n".join(escape_controls(line.expandtabs(4)) for line in lines))


def without_commands(lines: str) -> str:
    """Whole lines, none of which a CI runner would take for a command to itself."""
    if "::" not in lines and "##" not in lines:
        return lines
    return _RUNNER_COMMAND.sub(lambda match: f"{match[2]}\\x5b" if match[2] else f"{match[1]}\\x3a", lines)


def encodable(text: str) -> str:
    """For JSON, which has its own escapes for control characters but none for bytes that are not UTF-8."""
    return _SURROGATE.sub(_escape, redact(text))


def place(span: Span) -> str:
    return f"{printable(span.path)}:{span.line}"


def redacted_text(span: Span) -> str:
    """Whole lines are redacted, since a secret may be known only by the words before it."""
    file = span.file
    whole = _holding_a_key(file) or file.span(span.whole_line.start, file.line_span(span.end_line).end)
    return _redacted(whole)[span.start - whole.start : span.end - whole.start]


@per_file
def _holding_a_key(file: TextFile) -> Span | None:
    """The one kind of secret that spans lines."""
    return file.span(0, len(file.text)) if KEY_MARK in file.text else None


@per_span
def _redacted(lines: Span) -> str:
    return redact(lines.text)


def escape_controls(text: str) -> str:
    return text if text.isprintable() else UNPRINTABLE.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    if 0xDC80 <= code <= 0xDCFF:
        code -= 0xDC00
    return _NAMED.get(match[0]) or (f"\\x{code:02x}" if code <= 0xFF else f"\\u{code:04x}")


def width_of(text: str) -> int:
    """The columns that printable text takes on a terminal."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
