"""Repairs a link whose record was renamed or moved."""

from adrlint.claims.links import IsBroken
from adrlint.fixes.base import Fix, fixer
from adrlint.fixes.pointing import retarget
from adrlint.repository import Repository


@fixer(IsBroken)
def repair_link(claim: IsBroken, repo: Repository) -> Fix | None:
    edits = retarget(claim.reference, claim.meant) if claim.meant else ()
    if not claim.meant or not edits:
        return None
    return Fix(f"Point the link at {claim.meant.path}", edits, is_safe=claim.is_certain)
