"""FLOW: the workflow's side files, and changes that record no decision."""

from adrlint.claims.base import Claim
from adrlint.flow.phases import PhaseName
from adrlint.flow.plans import Plan
from adrlint.flow.rigor import Rigor


class NamesUnknownPhase(Claim):
    phase: PhaseName


class OutlivesPlan(Claim):
    """The resume note is still there."""

    plan: Plan
    is_named: bool


class HasTooManyOverrides(Claim):
    active: int


class RecordsNoDecision(Claim):
    rigor: Rigor

    is_about_the_past = True
