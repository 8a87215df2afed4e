"""FLOW: a plan disagrees with its phase files, or with a decision."""

from adrlint.claims.base import Claim
from adrlint.flow.plans import Phase, Plan, Task
from adrlint.records.model import Record
from adrlint.workspace.text import Span


class PlanDrifts(Claim):
    plan: Plan


class LacksPhaseFile(PlanDrifts):
    phase: Phase


class OmitsPhaseFile(PlanDrifts):
    path: str


class HasTwoActivePhases(PlanDrifts):
    pass


class LeftTasksOpen(PlanDrifts):
    tasks: tuple[Task, ...]


class TakesUpRejected(Claim):
    mention: Span
    record: Record
