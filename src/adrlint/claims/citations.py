"""Class 3: a dead record is cited as if it held."""

from adrlint.claims.base import Claim
from adrlint.records.citations import Citation
from adrlint.records.model import Record


class CitesDeadRecord(Claim):
    citation: Citation
    record: Record
