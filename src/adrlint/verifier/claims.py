"""What a detector hands to the verifier, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from threading import Lock
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from adrlint.base.text import Span
from adrlint.model.records.model import Record

_COMPLETING = Lock()


@dataclass_transform(frozen_default=True)
class Claim:
    """A statement about the repository that can be tested against its files."""

    is_about_the_past: ClassVar[bool] = False
    """Its anchors may lie in files that a change removed."""

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """A kind of claim becomes a frozen dataclass when it is first made, since a run makes few kinds."""
        kind: type = cls
        with _COMPLETING:
            _as_dataclass(kind)
        return super().__new__(cls)

    @classmethod
    def topic(cls) -> str:
        """The package whose `verify` and `fix` modules deal with it."""
        return cls.__module__.rpartition(".")[0].removeprefix("adrlint.topics.")


@cache
def _as_dataclass(kind: type) -> None:
    for base in kind.__bases__ if kind is not Claim else ():
        _as_dataclass(base)
    if kind is not Claim and kind.__annotations__:
        dataclass(frozen=True, repr=False)(kind)


class Label(NamedTuple):
    span: Span
    message: str


class Candidate(NamedTuple):
    message: str
    claim: Claim
    at: Span
    related: tuple[Label, ...] = ()
    records: tuple[Record, ...] = ()
    subject: str | None = None
    help: str = ""
    """The remedy here; the rule's own help stands in for an empty one."""
    severity: str | None = None
    """Overrides the rule's default, though not the user's setting."""
    group: str | None = None
    """Candidates of one rule and group are verified one by one, then shown as one result."""


class Verdict(StrEnum):
    FINDING = "finding"
    UNCONFIRMED = "unconfirmed"
    HARDENING = "hardening"
    PRE_EXISTING = "pre-existing"
    REFUTED = "refuted"

    @property
    def is_open(self) -> bool:
        return self in _OPEN


_OPEN = frozenset({Verdict.FINDING, Verdict.UNCONFIRMED})


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str
    precedent: str | None = None
    """The name of the check that ruled."""
    suppression: Span | None = None
    """The ignore comment that refuted it."""


class Ruled(NamedTuple):
    """A candidate of an earlier rule, with its verdict."""

    rule_id: str
    at: Span
    ruling: Ruling


class Context(NamedTuple):
    """The run so far. A survey or detector that takes a second argument is given this."""

    user_rules: Sequence[Mapping[str, Any]]
    """The tables of the users' rules that it serves: a detector's one, or all those of a survey's family."""
    runs: Mapping[str, bool]
    """Whether each known rule is part of the run. Not yet settled when a survey is called."""
    earlier: Sequence[Ruled]


class State(StrEnum):
    CHECKED = "checked"
    NOT_APPLICABLE = "N/A"
    BLOCKED = "blocked"


class Survey(NamedTuple):
    """What a class of rules has to look at. Its detectors run only if it is checked."""

    state: State
    detail: str


class BlockedError(Exception):
    """Raised by a detector that cannot finish. What it yielded before still counts."""
