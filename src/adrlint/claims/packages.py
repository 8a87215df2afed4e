"""Class 4: a record chose a library that the code does not have."""

from dataclasses import dataclass

from adrlint.choices.model import Choice
from adrlint.claims.base import Claim


@dataclass(frozen=True)
class LacksChosenPackage(Claim):
    choice: Choice
