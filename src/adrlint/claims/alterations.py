"""ADR: a change deletes a record, or rewrites what it decided."""

from adrlint.claims.base import Claim
from adrlint.records.model import Record


class WasDeleted(Claim):
    record: Record
    """As it stood before the change."""

    is_about_the_past = True


class WasRewritten(Claim):
    before: Record
    after: Record
    removed_words: tuple[str, ...]
    added_words: tuple[str, ...]
