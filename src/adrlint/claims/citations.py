"""Class 3: a dead record is cited as if it held."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.records.citations import Citation
from adrlint.records.model import Record


@dataclass(frozen=True)
class CitesDeadRecord(Claim):
    citation: Citation
    record: Record
