"""Class 4: a record chose a library that the code does not have."""

from adrlint.choices.model import Choice
from adrlint.claims.base import Claim


class LacksChosenPackage(Claim):
    choice: Choice
