"""Class 0: an agent is sent to a directory that is no home."""

from adrlint.claims.base import Claim
from adrlint.claims.second_homes import CompetesWithHome
from adrlint.records.directories import Mention
from adrlint.records.model import Home


class NamesWrongDirectory(Claim):
    mention: Mention
    home: Home
    """The one that governs the file."""
    rival: CompetesWithHome | None = None
    """Set if the directory exists and looks like a home."""
