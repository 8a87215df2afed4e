"""JOURNAL: a risk is written wrongly, or is not being dealt with."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.journal.risks import Risk


class IsUnreadable(Claim):
    pass


@dataclass(frozen=True)
class AboutRisk(Claim):
    risk: Risk


@dataclass(frozen=True)
class LacksRiskSections(AboutRisk):
    names: tuple[str, ...]


class IsUnmitigated(AboutRisk):
    pass


class IsOverdue(AboutRisk):
    pass
