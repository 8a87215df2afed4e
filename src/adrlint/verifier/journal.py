"""Attempts to refute a secret."""

from adrlint.claims.base import Ruling
from adrlint.claims.journal import HoldsSecret
from adrlint.repository import Repository
from adrlint.verifier.gates import Gate, check, doubt


@check(HoldsSecret, Gate.MISLEADS, "plain value")
def plain_value(claim: HoldsSecret, repo: Repository) -> Ruling | None:
    """A password that is an ordinary word, or opens only localhost, may be prose or a development default."""
    if not claim.secret.is_certain:
        return doubt("the value may be a word or a local default; only its owner knows if it opens anything")
    return None
