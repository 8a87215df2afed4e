"""Finds the ids of records in a text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.model.records.names import normal_number, slugify

AFTER_FIRST_DIGIT = r"\d{0,5}(?:\.\d{1,2}(?![\d.]\d))?(?:[a-z](?![a-z]))?(?![0-9A-Za-z])(?!-\d\d-\d\d)"
DIGITS = rf"(\d{AFTER_FIRST_DIGIT})"
# Markdown may write a hyphen with a backslash, or as a character reference.
_ESCAPED = r"\\[-_]|&(?:#0*(?:45|160|820[89]|8211)|#[xX]0*(?:2[dD]|[aA]0|201[013])|hyphen|dash|ndash|nbsp);"
_TAIL = lazy_regex(r"(?:-[A-Za-z\d]{1,40}){0,20}")
# Groups: a plural's "s", more words of the prefix, the digits, the tail, and a sign that a list may go on.
_AFTER_PREFIX = (
    r"(?=(s?)((?:-[A-Z][A-Za-z]*){0,2})"
    rf"(?:[-‑‐–_/]|{_ESCAPED}|[ \xa0]?(?:\n[ >]*(?!\d+[.)] ))?[\[#*`]{{0,2}}){DIGITS}({_TAIL.pattern})"
    r"(\]\(|[\s,/&+andor]{1,6}[\[#]?\d)?)"
)
# ADR, adr and Adr. A search skips to one plain character many times faster than to one of a set.
_USUAL_PREFIXES = ("DR(?<=ADR)", "dr(?<=[Aa]dr)")
_NEXT_IN_LIST = lazy_regex(rf"(?:\]\([^()\s]*\))?(?:\s?[/&+]\s?|,\s|,?\s(?:and|or)\s)[\[#]?{DIGITS}")
_ORGANISATION = lazy_regex(r"(?:-[A-Z0-9]*[A-Z](?![a-z])){1,2}")


class Id(NamedTuple):
    number: str
    prefix: str
    digits: str
    """As written."""
    tail: str
    """The words that a hyphen joins to it."""


class IdFinder:
    def __init__(self, ids: Iterable[str]) -> None:
        others = {_opening_of(identifier) for identifier in ids if "ADR" not in identifier.upper()}
        self.other_prefixes = sorted(others - {""})
        self._finders = [_finder(prefix, len("ADR")) for prefix in _USUAL_PREFIXES]
        for prefix in self.other_prefixes:
            letters = prefix.rstrip("-0123456789")
            pattern = f"{re.escape(letters)}(?={re.escape(prefix[len(letters) :])})"
            self._finders.append(_finder(pattern, len(letters)))

    def find(self, text: str, first: int, last: int) -> Iterator[tuple[int, int, Id]]:
        """Each with its start and end, in no order."""
        for finder, letters in self._finders:
            for match in finder.finditer(text, first, last):
                end = match.end()
                start = end - letters
                if start < first:
                    continue
                if text[start - 1 : start] == "-" and (
                    owner := _ORGANISATION.match(text[max(start - 30, 0) : start][::-1])
                ):
                    start -= owner.end()
                plural, suffix, digits, tail, may_go_on = match.groups()
                prefix, end = text[start:end] + suffix, match.end(3)
                yield start, end, _id(prefix, digits, tail)
                while may_go_on and (following := _NEXT_IN_LIST.match(text, end, last)):
                    if not plural and not (
                        len(following[1]) == len(digits) > 2 and following[1][0] == digits[0]
                    ):
                        break
                    start, end = following.span(1)
                    yield start, end, _id(prefix, following[1], tail_at(text, end))


def tail_at(text: str, end: int) -> str:
    """The words that hyphens join to an id that ends there."""
    joined = _TAIL.match(text, end) if text[end : end + 1] == "-" else None
    return joined[0] if joined else ""


def _finder(prefix: str, letters: int) -> tuple[re.Pattern[str], int]:
    """`prefix` is a pattern whose match ends after that many letters."""
    return lazy_regex(rf"{prefix}(?<![0-9A-Za-z].{{{letters}}}){_AFTER_PREFIX}"), letters


@lru_cache(maxsize=8192)
def _id(prefix: str, digits: str, tail: str) -> Id:
    return Id(normal_number(digits), prefix.upper(), digits, slugify(tail))


def _opening_of(identifier: str) -> str:
    """What every citation of an id starts with. One or two letters alone would be found everywhere."""
    letters = re.split(r"[\W\d]", identifier)[0]
    return letters if len(letters) > 2 or not letters else identifier[: len(letters) + 1]
