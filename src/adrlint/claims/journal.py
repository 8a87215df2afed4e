"""JOURNAL: a file of the journal holds a credential."""

from adrlint.claims.base import Claim
from adrlint.credentials import Secret


class HoldsSecret(Claim):
    secret: Secret
