"""The few files that may be most like a path, going by their names and places."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from heapq import nlargest, nsmallest
from itertools import takewhile
from operator import eq

from adrlint.base.grouping import group
from adrlint.base.places import extension_of
from adrlint.guidance.wording import name_parts, split_words
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.languages import LANGUAGES

_NAMESAKES = 5
_NAMED = 6
_BESIDE = 30
_ELSEWHERE = 20
_LOOKED_AT = 200
_OPENING = 8_000
_LEAST_ALIKE = 0.15


def neighbours(path: str, data: bytes, repo: Repository) -> dict[str, float]:
    """The likeliest first, for a file with this text. A weight halves with every folder on the way."""
    peers, alike = _peers(repo, extension_of(path)), _namesakes(path, repo)
    elsewhere = peers[:: len(peers) // _ELSEWHERE + 1]
    found = [*alike, *_named_in(path, data, repo), *_beside(path, peers), *elsewhere]
    return {file: 0.5 ** _distance(path, file) + alike.get(file, 0) for file in found if file != path}


def _beside(path: str, peers: list[str]) -> list[str]:
    middle = bisect_left(peers, path)
    near = range(max(middle - _LOOKED_AT, 0), min(middle + _LOOKED_AT, len(peers)))
    nearest = nsmallest(_BESIDE, near, lambda i: (_distance(path, peers[i]), abs(i - middle)))
    return [peers[i] for i in nearest]


def _named_in(path: str, data: bytes, repo: Repository) -> list[str]:
    """Such as those that it imports. A name that many files have says little."""
    by_stem = _by_stem(repo, extension_of(path))
    written = by_stem.keys() & split_words(data[:_OPENING].replace(b"-", b"_"))
    named = (by_stem[stem] for stem in written if name_parts(stem.decode(errors="replace")))
    files = (file for files in named if len(files) <= 2 for file in files)
    return nsmallest(_NAMED, files, lambda file: (_distance(path, file), file))


def _namesakes(path: str, repo: Repository) -> dict[str, float]:
    """Such as a file's tests, wherever they lie. Each has a weight of at most 1."""
    extension = extension_of(path)
    own = set(name_parts(_stem(path)))
    sharing = {part: _named_with(repo, extension, part) for part in own}
    size = len(_peers(repo, extension)) + 1
    weights = {part: math.log(1 + size / (1 + len(files))) ** 2 for part, files in sharing.items()}

    def likeness(other: str) -> float:
        parts = set(name_parts(_stem(other)))
        share = math.fsum(weights[part] for part in own & parts) / math.fsum(weights.values())
        return (
            math.sqrt(len(own & parts) / len(parts or own)) * share * math.pow(0.85, _distance(path, other))
        )

    others = {other for files in sharing.values() for other in _nearest(path, files)} - {path}
    ranked = nlargest(_NAMESAKES, ((likeness(other), other) for other in others))
    return {other: weight for weight, other in ranked if weight >= _LEAST_ALIKE}


def _nearest(path: str, files: list[str]) -> Iterable[str]:
    middle = bisect_left(files, path)
    return files[max(middle - _LOOKED_AT // 4, 0) : middle + _LOOKED_AT // 4]


def _distance(path: str, other: str) -> float:
    """Going down into a folder costs half of going up."""
    own, theirs = path.split("/")[:-1], other.split("/")[:-1]
    same = sum(takewhile(bool, map(eq, own, theirs)))
    return len(own) - same + (len(theirs) - same) / 2


def _stem(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0]


@derived
def _peers(repo: Repository, extension: str) -> list[str]:
    """Files of one kind. Code is one kind, in whatever language."""
    return repo.workspace.with_extension(*(LANGUAGES if extension in LANGUAGES else [extension]))


@derived
def _by_stem(repo: Repository, extension: str) -> dict[bytes, list[str]]:
    return group(
        _peers(repo, extension), lambda path: _stem(path).lower().replace("-", "_").encode(errors="replace")
    )


@derived
def _named_with(repo: Repository, extension: str, part: str) -> list[str]:
    encoded = part.encode(errors="replace")
    stems = _by_stem(repo, extension)
    return sorted(path for stem in stems if encoded in stem for path in stems[stem])
