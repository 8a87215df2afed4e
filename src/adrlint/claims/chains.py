"""Class 2: the two ends of a supersede link disagree."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.records.model import Record, RecordLink


@dataclass(frozen=True)
class LinkClaim(Claim):
    link: RecordLink


@dataclass(frozen=True)
class OneWayLink(LinkClaim):
    """One of `old` and `new` states `link`, and the other does not answer it."""

    old: Record
    new: Record


class LacksBacklink(OneWayLink):
    """Old names its successor, which is silent."""


class ForwardLink(OneWayLink):
    """New names old, which is silent."""


class IsUnmarked(ForwardLink):
    """New supersedes old in whole."""


class IsUnmarkedAmendment(ForwardLink):
    """New supersedes a part of old."""


class Dangles(LinkClaim):
    """The link names a file or number that is not there."""


@dataclass(frozen=True)
class LacksSuccessor(Claim):
    record: Record


@dataclass(frozen=True)
class FormsCycle(Claim):
    records: tuple[Record, ...]
