"""JOURNAL: a file of the journal holds a credential."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.credentials import Secret


@dataclass(frozen=True)
class HoldsSecret(Claim):
    secret: Secret
