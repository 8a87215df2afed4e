"""Class 1: a record does not say where it stands."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.records.model import Record


@dataclass(frozen=True)
class LacksStatus(Claim):
    record: Record


@dataclass(frozen=True)
class HasUnknownStatus(Claim):
    record: Record
