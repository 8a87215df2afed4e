"""How much of a file's wording is a record's, or another file's."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.words import words
from adrlint.guidance.citing import text_of
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived

_WORD_BYTES = bytes(c if c > 127 or chr(c).isalnum() or chr(c) == "_" else 32 for c in range(256)).lower()
_NAME_PART = lazy_regex(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])")
# All say early on what they are about.
_READ_OF_A_FILE = 40_000
_READ_OF_A_RECORD = 4_000
_COMPARED_OF_FILES = 8_000
# Two files as short as this are alike by chance.
_FEW_WORDS = 50


class Likeness(NamedTuple):
    cosine: float
    rare: list[str]
    """Shared words that few other records have, the most telling first."""


def name_parts(name: str) -> list[str]:
    """`RetryQueue`, `retry_queues` and `retry-queue` have the same."""
    parts = (part.lower() for part in _NAME_PART.findall(name))
    return [
        part.removesuffix("s") for part in parts if len(part) > 2 and part not in words("guidance.common")
    ]


def split_words(data: bytes) -> list[bytes]:
    return data.translate(_WORD_BYTES).split()


def resemblances(path: str, others: Iterable[str], repo: Repository) -> dict[str, float]:
    """A word counts as much as it is peculiar to the two files."""
    own = _opening_words(repo, path)
    shared = {other: own & _opening_words(repo, other) for other in others}
    spread = Counter(chain.from_iterable(shared.values()))
    return {
        other: math.fsum(1 / spread[word] for word in both)
        / math.sqrt(len(own) * len(_opening_words(repo, other)) + _FEW_WORDS**2)
        for other, both in shared.items()
    }


@derived
def _opening_words(repo: Repository, path: str) -> set[bytes]:
    return set(split_words(text_of(repo, path)[:_COMPARED_OF_FILES]))


def records_with(word: str, repo: Repository) -> int:
    encoded = word.encode(errors="replace")
    return sum(encoded in some or encoded + b"s" in some for some in _vocabularies(repo).values())


def likenesses(data: bytes, repo: Repository) -> dict[Record, Likeness]:
    """A word weighs more the fewer records have it, and the more often the file does."""
    vocabularies = _vocabularies(repo)
    counts = Counter(split_words(data[:_READ_OF_A_FILE]))
    common = words("guidance.common")
    own = {w for w in counts if len(w) > 2 and not w.isdigit() and w.decode(errors="replace") not in common}
    shared = {record: own & vocabulary for record, vocabulary in vocabularies.items()}
    spread = Counter(chain.from_iterable(shared.values()))
    size = len(vocabularies) + 1
    weights = {
        word: (math.log(size / (number - 0.5)) / math.log(2 * size)) ** 1.5 * math.log(1 + counts[word])
        for word, number in spread.items()
    }
    rare = {word for word, number in spread.items() if number <= 1 + size // 10}
    return {
        record: Likeness(
            math.fsum(map(weights.__getitem__, both)) / math.sqrt(len(own) * len(vocabularies[record])),
            [word.decode(errors="replace") for word in sorted(both & rare, key=lambda w: (-weights[w], w))],
        )
        for record, both in shared.items()
        if both
    }


@derived
def _vocabularies(repo: Repository) -> dict[Record, set[bytes]]:
    return {
        record: set(split_words(record.span.text[:_READ_OF_A_RECORD].encode(errors="replace")))
        for record in repo.log.records
    }
