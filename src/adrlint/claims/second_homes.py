"""Class 0: a directory competes with the home."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.records.model import Home, Record


@dataclass(frozen=True)
class CompetesWithHome(Claim):
    directory: str
    home: Home
    log: Home | None = None
    """The directory as a log of its own, if its records were read."""
    records: tuple[Record, ...] = ()
    holds_records: bool = False
