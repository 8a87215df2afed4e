"""What a fix is, and how a fixer is declared."""

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from adrlint.claims.base import Claim
from adrlint.repository import Repository
from adrlint.workspace.text import Span


class Edit(NamedTuple):
    span: Span
    text: str
    """With LF line ends; the file's own are put back when it is applied."""


class Fix(NamedTuple):
    description: str
    edits: tuple[Edit, ...]
    is_safe: bool = False
    renames: tuple[tuple[str, str], ...] = ()
    """Old path and new, done after the edits."""
    rank: int = 0
    """Fixes that only insert, and have a rank, may share a place: the lowest comes first."""

    @property
    def safety(self) -> str:
        return "safe" if self.is_safe else "unsafe"


C = TypeVar("C", bound=Claim)
Fixer = Callable[[C, Repository], Fix | None]

_FIXERS: dict[type[Claim], Fixer[Any]] = {}


def fixer(claim_type: type[C]) -> Callable[[Fixer[C]], Fixer[C]]:
    """Declares how a kind of claim is repaired. It returns None where it cannot be."""

    def register(function: Fixer[C]) -> Fixer[C]:
        _FIXERS[claim_type] = function
        return function

    return register


def propose_fix(claim: Claim, repo: Repository) -> Fix | None:
    _load_fixers(claim.topic())
    function = _FIXERS.get(type(claim))
    return function(claim, repo) if function else None


@cache
def _load_fixers(topic: str) -> None:
    if os.path.exists(os.path.join(os.path.dirname(__file__), f"{topic}.py")):
        import_module(f"adrlint.fixes.{topic}")
