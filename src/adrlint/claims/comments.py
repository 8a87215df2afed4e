"""ADR: an ignore comment that does nothing."""

from dataclasses import dataclass
from typing import Protocol

from adrlint.claims.base import Claim
from adrlint.workspace.text import Span


class IgnoreComment(Protocol):
    """What the verifier read from one."""

    @property
    def span(self) -> Span: ...

    @property
    def selectors(self) -> tuple[str, ...]: ...

    @property
    def reason(self) -> str: ...

    def covers(self, rule_id: str, line: int) -> bool: ...


@dataclass(frozen=True)
class IsIdle(Claim):
    comment: Span
    rules_not_run: tuple[str, ...] = ()
    """Those that it names and that this run left out."""
