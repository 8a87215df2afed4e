"""ADR: an ignore comment that does nothing."""

from typing import NamedTuple, Protocol

from adrlint.claims.base import Claim, Ruling
from adrlint.workspace.text import Span


class Ruled(NamedTuple):
    """A candidate of an earlier rule, with its verdict."""

    rule_id: str
    at: Span
    ruling: Ruling


class IgnoreComment(Protocol):
    """What the verifier read from one."""

    @property
    def span(self) -> Span: ...

    @property
    def selectors(self) -> tuple[str, ...]: ...

    @property
    def reason(self) -> str: ...

    def covers(self, rule_id: str, line: int) -> bool: ...


class IsIdle(Claim):
    comment: Span
    rules_not_run: tuple[str, ...] = ()
    """Those that it names and that this run left out."""
    covered: tuple[Ruled, ...] = ()
    """Candidates that it would hide, had the verifier not refuted them first."""
