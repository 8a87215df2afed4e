"""The cheap tests that come before any parser."""

import re
from collections.abc import Iterable

from adrlint.base.places import is_foreign
from adrlint.base.regexes import lazy_regex

_TEST_DIRECTORY = lazy_regex(r"(?<![^/])(?:(?:[^/]*[-_.])?tests?_*|e2e)/", re.IGNORECASE)


def is_borrowed(path: str) -> bool:
    """Vendored code, a fixture or another worktree. Tests are the repository's own code."""
    return is_foreign(path) and is_foreign(_TEST_DIRECTORY.sub("", path))


class Fragments:
    """Parts of names to look for. Letter case and the choice among `-`, `_` and `.` do not matter."""

    def __init__(self, fragments: Iterable[str]) -> None:
        self._folded = {_fold(fragment) for fragment in fragments}
        # A file may spell a name in pieces, as Maven does, so its bytes are tested word by word.
        spelt = {tuple(re.findall(rb"[a-z0-9]+", name.encode(errors="replace"))) for name in self._folded}
        # Whatever holds "dayjs" holds "day" and "js".
        joined = {b"".join(words) for words in spelt if len(words) > 1}
        self._words = [sorted(words, key=len, reverse=True) for words in spelt if joined.isdisjoint(words)]

    def in_name(self, name: str) -> bool:
        return any(map(_fold(name).__contains__, self._folded))

    def among(self, names: set[str]) -> set[str]:
        """Those that hold a fragment. Of thousands, most often none does."""
        return set(filter(self.in_name, names)) if self.in_name("\n".join(names)) else set()

    def in_bytes(self, data: bytes) -> bool:
        lowered = data.lower().replace(b"\0", b"")  # UTF-16 has a NUL beside each ASCII letter.
        return any(all(map(lowered.__contains__, words)) for words in self._words)


def _fold(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")
