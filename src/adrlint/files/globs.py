"""Path patterns, in the syntax of .gitignore."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from adrlint.base.regexes import lazy_regex

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_CLASS = lazy_regex(r"(?<!\\)\[[^\]/]+\]")
_NOT_PLAIN = lazy_regex(r"\[.*\]|[*?\\\s]")
_WILDCARD = lazy_regex(r"[*?\[{\\\s]")
_RANGE = lazy_regex(r"(.)-([^\]])")


@lru_cache(maxsize=4096)
def spec_of(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    """Raises ValueError for a pattern that is not valid."""
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(_CLASS.sub(_as_meant, pattern) for pattern in patterns)
    except re.error as error:
        raise ValueError(error.msg) from None


def _as_meant(brackets: re.Match[str]) -> str:
    """What cannot be a class of characters, as "r-i" runs backwards in `[user-id]`, is a name."""
    is_name = any(first > last for first, last in _RANGE.findall(brackets[0][1:]))
    return f"\\{brackets[0][:-1]}\\]" if is_name else brackets[0]


def is_valid(pattern: str) -> bool:
    try:
        spec_of((pattern,))
    except ValueError:
        return False
    return True


def is_ignored_by(rules: str, path: str) -> bool:
    """Whether the text of a .gitignore covers a file or directory. One that is not valid covers nothing."""
    lines = rules.split("\n")
    try:
        return _may_match(lines, path) and (matches(lines, path) or matches(lines, f"{path}/"))
    except ValueError:
        return False


def _may_match(patterns: Iterable[str], path: str) -> bool:
    """A pattern's plain pieces must all be in the path. Loading the matcher costs a tenth of a small run."""
    meant = (p.rstrip().strip("/") for p in patterns if p.strip() and p[0] not in "#!")
    return any(all(piece in f"/{path}/" for piece in _NOT_PLAIN.split(f"/{p}/")) for p in meant)


def matches(patterns: Iterable[str], path: str) -> bool:
    """Raises ValueError for a pattern that is not valid."""
    patterns = tuple(patterns)
    return bool(patterns) and spec_of(patterns).match_file(path)


def starting_like(patterns: Iterable[str], paths: Sequence[str]) -> Sequence[str]:
    """Of sorted paths, those that start as some pattern does. No other can match, and matching is slow."""
    starts = {start_of(pattern) for pattern in patterns if not pattern.startswith("!")}
    if "" in starts:
        return paths
    runs = (paths[bisect_left(paths, start) : bisect_left(paths, f"{start}\U0010ffff")] for start in starts)
    return sorted(set().union(*runs))


@lru_cache(maxsize=4096)
def start_of(pattern: str) -> str:
    """What every match starts with. A pattern with no slash before its end matches at any depth."""
    return _WILDCARD.split(pattern)[0].strip("/").rstrip(".") if "/" in pattern.rstrip().rstrip("/") else ""
