"""FLOW: installed skills that do not fit together."""

from adrlint.claims.base import Claim
from adrlint.flow.skills import Direction, Entry, Skill


class WiringFault(Claim):
    skill: Skill


class CallsMissingSkill(WiringFault):
    entry: Entry


class IsListedOneWay(WiringFault):
    direction: Direction
    """The list of `skill` that has the entry."""
    entry: Entry
    other: Skill


class ListensInVain(WiringFault):
    signal: str
