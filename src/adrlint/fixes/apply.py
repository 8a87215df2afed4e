"""Turns edits into bytes, leaving every byte outside them as it was."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from adrlint.fixes.base import Edit
from adrlint.workspace.text import TextFile


def overlap(first: Edit, second: Edit) -> bool:
    """Edits that touch count too: their order would be a guess."""
    one, other = first.span, second.span
    return one.path == other.path and one.start <= other.end and other.start <= one.end


def apply_edits(file: TextFile, edits: Iterable[Edit]) -> bytes:
    """Raises UnicodeEncodeError if the file's encoding cannot hold the new text."""
    # Offsets, in the LF text, of the line ends that are two characters long in the file.
    wide_ends = [match.start() - count for count, match in enumerate(re.finditer("\r\n", file.raw))]
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: edit.span[1:]):
        start, end = (offset + bisect_left(wide_ends, offset) for offset in edit.span[1:])
        pieces += [file.raw[position:start], edit.text.replace("\n", _line_end_near(file.raw, start))]
        position = end
    return file.bom + "".join([*pieces, file.raw[position:]]).encode(file.encoding)


def _line_end_near(raw: str, offset: int) -> str:
    line_end = re.compile(r"\r\n|\r|\n")
    match = line_end.search(raw, offset) or line_end.search(raw)
    return match[0] if match else "\n"
