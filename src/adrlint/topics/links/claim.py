"""ADR: a link or an id that leads nowhere."""

from functools import cached_property

from adrlint.model.records.model import Reference
from adrlint.model.records.unresolved import real_link
from adrlint.syntax.documents.model import Link
from adrlint.verifier.claims import Claim


class LeadsNowhere(Claim):
    reference: Reference

    @cached_property
    def link(self) -> Link | None:
        """Read from the file. None for an id, or a path in running text."""
        return real_link(self.reference)


class IsBroken(LeadsNowhere):
    """A link or a path whose file is not there."""


class LostHeading(LeadsNowhere):
    """A link whose page is there, and whose heading is not."""


class IsUnknown(LeadsNowhere):
    """An id that no record has."""
