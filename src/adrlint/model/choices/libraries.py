"""The libraries that we know by name: rules/data/packages.toml, then the `packages` configuration key."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.resources import load_data

_PUNCTUATION = lazy_regex(r"[\W_]+")
_PART = lazy_regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\n")
_ONLY_LETTERS = bytes(byte if 97 <= byte <= 122 or byte == 10 else 32 for byte in range(256))
_EVERY_ECOSYSTEM = "any"
_NO_JOB = "other"


class Library(NamedTuple):
    names: tuple[str, ...]
    """The usual one first."""
    ecosystem: str | None = None
    """None where it is published in several, or the record does not say."""
    packages: tuple[str, ...] = ()
    """Patterns for its packages' names. With none, naming habits find them."""
    job: str | None = None
    """Listed libraries of one ecosystem and job are rivals."""
    sign: str | None = None
    """For one that is not listed, what in the record shows it to be a library."""

    @property
    def name(self) -> str:
        return self.names[0]


class Spelling(NamedTuple):
    text: str
    is_ordinary_word: bool
    library: Library


class Catalog:
    def __init__(self, spellings: dict[str, Spelling]) -> None:
        self.spellings = spellings
        keys = {key for key in spellings if key.isalpha() and key.isascii()}
        self._words = keys | {f"{key}js" for key in keys}
        # A name may also be written as several words. Each such form is filed under its longest.
        texts = (known.text for known in spellings.values())
        written = "\n".join([text for text in texts if not (text.isalpha() and text[1:].islower())])
        forms = "\n".join([*spellings.keys() - keys, written, " ".join(_PART.findall(written))])
        self._forms: dict[str, list[list[str]]] = defaultdict(list)
        for form in map(str.split, only_letters(forms.lower()).split("\n")):
            self._forms[max(form, key=len) if form else ""].append(form)
        self._hints = self._words.union(self._forms)

    def may_be_in(self, runs: set[str]) -> bool:
        """Whether a text with these runs of letters can hold a known name."""
        return "" in self._forms or any(
            run in self._words or any(map(runs.issuperset, self._forms[run])) for run in self._hints & runs
        )


def key_of(name: str) -> str:
    """A name without case, spaces or punctuation."""
    return (name if name.isalnum() else _PUNCTUATION.sub("", name)).lower()


def only_letters(lowered: str) -> str:
    """With a space for all but line ends and the letters from a to z."""
    return lowered.encode(errors="replace").translate(_ONLY_LETTERS).decode()


def catalog(configured: Mapping[str, tuple[str, ...]]) -> Catalog:
    """Every known spelling by its key. A configured name replaces the listed library of that name."""
    return _catalog(tuple(configured.items()))


@lru_cache(maxsize=4)
def _catalog(configured: tuple[tuple[str, tuple[str, ...]], ...]) -> Catalog:
    spellings = dict(_listed())
    for name, packages in configured:
        library = Library((name,), packages=packages)
        known = spellings.setdefault(key_of(name), Spelling(name, False, library))
        for key in set(map(key_of, known.library.names)):
            spellings[key] = spellings[key]._replace(library=library)
    return Catalog(spellings)


def rivals(library: Library) -> list[Library]:
    peers = (spelling.library for spelling in _listed().values())
    kind = (library.ecosystem, library.job)
    same_job = (peer for peer in peers if peer.job and (peer.ecosystem, peer.job) == kind)
    return [peer for peer in dict.fromkeys(same_job) if peer != library]


@cache
def _listed() -> dict[str, Spelling]:
    spellings = {}
    for ecosystem, jobs in load_data("packages").items():
        for job, entries in jobs.items():
            for entry in entries.split(","):
                written, _, packages = entry.strip().partition("=")
                names = written.split("|")
                library = Library(
                    tuple(written.replace("!", "").split("|")),
                    None if ecosystem == _EVERY_ECOSYSTEM else ecosystem,
                    tuple(packages.split()),
                    None if job == _NO_JOB else job,
                )
                for name in names:
                    spellings[key_of(name)] = Spelling(name.lstrip("!"), name[0] == "!", library)
    return spellings
