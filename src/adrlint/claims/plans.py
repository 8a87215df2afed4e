"""FLOW: a plan disagrees with its phase files, or with a decision."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.flow.plans import Phase, Plan, Task
from adrlint.records.model import Record
from adrlint.workspace.text import Span


@dataclass(frozen=True)
class PlanDrifts(Claim):
    plan: Plan


@dataclass(frozen=True)
class LacksPhaseFile(PlanDrifts):
    phase: Phase


@dataclass(frozen=True)
class OmitsPhaseFile(PlanDrifts):
    path: str


@dataclass(frozen=True)
class HasTwoActivePhases(PlanDrifts):
    pass


@dataclass(frozen=True)
class LeftTasksOpen(PlanDrifts):
    tasks: tuple[Task, ...]


@dataclass(frozen=True)
class TakesUpRejected(Claim):
    mention: Span
    record: Record
