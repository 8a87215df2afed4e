"""FLOW: the workflow's side files, and changes that record no decision."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.flow.phases import PhaseName
from adrlint.flow.plans import Plan
from adrlint.flow.rigor import Rigor


@dataclass(frozen=True)
class NamesUnknownPhase(Claim):
    phase: PhaseName


@dataclass(frozen=True)
class OutlivesPlan(Claim):
    """The resume note is still there."""

    plan: Plan
    is_named: bool


@dataclass(frozen=True)
class HasTooManyOverrides(Claim):
    active: int


@dataclass(frozen=True)
class RecordsNoDecision(Claim):
    rigor: Rigor

    is_about_the_past = True
