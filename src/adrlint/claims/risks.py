"""JOURNAL: a risk is written wrongly, or is not being dealt with."""

from adrlint.claims.base import Claim
from adrlint.journal.risks import Risk


class IsUnreadable(Claim):
    pass


class AboutRisk(Claim):
    risk: Risk


class LacksRiskSections(AboutRisk):
    names: tuple[str, ...]


class IsUnmitigated(AboutRisk):
    pass


class IsOverdue(AboutRisk):
    pass
