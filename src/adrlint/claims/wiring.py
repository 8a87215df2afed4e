"""FLOW: installed skills that do not fit together."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.flow.skills import Direction, Entry, Skill


@dataclass(frozen=True)
class WiringFault(Claim):
    skill: Skill


@dataclass(frozen=True)
class CallsMissingSkill(WiringFault):
    entry: Entry


@dataclass(frozen=True)
class IsListedOneWay(WiringFault):
    direction: Direction
    """The list of `skill` that has the entry."""
    entry: Entry
    other: Skill


@dataclass(frozen=True)
class ListensInVain(WiringFault):
    signal: str
