"""JOURNAL: a record falls short of the gate, or of the journal's shape."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.journal.decisions import Decision


@dataclass(frozen=True)
class AboutDecision(Claim):
    decision: Decision


class FallsShort(AboutDecision):
    """Only its author can put this right, and only while the record holds."""


class IsUnfinished(FallsShort):
    """A part is not written."""


class HasInvalidScore(FallsShort):
    pass


class HasWrongTotal(AboutDecision):
    pass


class HasWrongSuffix(AboutDecision):
    pass


class LacksSections(IsUnfinished):
    pass


class LacksAlternative(LacksSections):
    pass


@dataclass(frozen=True)
class PutsOff(FallsShort):
    wording: str
