"""Class 1: a record does not say where it stands."""

from adrlint.claims.base import Claim
from adrlint.records.model import Record


class LacksStatus(Claim):
    record: Record


class HasUnknownStatus(Claim):
    record: Record
