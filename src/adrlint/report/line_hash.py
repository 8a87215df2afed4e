"""`primaryLocationLineHash`, the one fingerprint by which GitHub follows an alert from commit to commit."""

import re
import struct
from collections import Counter
from itertools import accumulate

_WINDOW = 100
_END_OF_FILE = "\uffff"


class LineHashes:
    """GitHub reads every file as UTF-8 and counts in UTF-16 units, so this does too."""

    def __init__(self, data: bytes) -> None:
        text = re.sub(r"\r\n?", "\n", data.decode(errors="replace")).replace(" ", "").replace("\t", "")
        self._units = _utf16(text + _END_OF_FILE + "\0" * _WINDOW)
        self._starts = [0, *accumulate(len(_utf16(line + "\n")) for line in text.split("\n")[:-1])]
        seen: Counter[bytes] = Counter()
        self._occurrences = []
        for window in map(self._window, self._starts):
            seen[window] += 1
            self._occurrences.append(seen[window])

    def of_line(self, line: int) -> str:
        index = min(line, len(self._starts)) - 1
        value = 0
        for unit in struct.unpack(f"<{_WINDOW}H", self._window(self._starts[index])):
            value = (value * 37 + unit) % 2**64
        return f"{value:x}:{self._occurrences[index]}"

    def _window(self, start: int) -> bytes:
        return self._units[start : start + 2 * _WINDOW]


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le")
