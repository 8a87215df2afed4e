"""Attempts to refute class 3."""

import re

from adrlint.claims.base import Ruling
from adrlint.claims.citations import CitesDeadRecord
from adrlint.documents.parse import parse
from adrlint.documents.sentences import sentence_at
from adrlint.repository import Repository
from adrlint.verifier.gates import Gate, check, refute


@check(CitesDeadRecord, Gate.PRECEDENT, "P-14")
def history_marked(claim: CitesDeadRecord, repo: Repository) -> Ruling | None:
    """History-marked. The sentence marks the record as past, or names its successor."""
    span = claim.citation.span
    text = sentence_at(parse(span.file), span.start).text
    if re.search(r"(?i)supersed|replaced|deprecated", text) or any(
        r.id in text for r in repo.log.descendants(claim.record)
    ):
        return refute("the sentence marks it as past")
    return None
