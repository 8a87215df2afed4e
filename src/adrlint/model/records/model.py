"""What is known of a record once it is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from adrlint.base.text import Span, per_span
from adrlint.syntax.documents.model import Block, Document
from adrlint.syntax.documents.parse import parse


class Status(StrEnum):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"
    MISSING = "missing"
    UNKNOWN = "unknown"

    @property
    def is_dead(self) -> bool:
        return self in _DEAD

    @property
    def is_adopted(self) -> bool:
        return self not in (Status.PROPOSED, Status.REJECTED)


_DEAD = frozenset({Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED})


class Shape(StrEnum):
    """Where a record writes a field."""

    FRONT_MATTER = "front matter"
    FIELD = "field"
    """`Label: value` in a paragraph, an item or a heading."""
    SECTION = "section"
    """The blocks under a heading that is the label."""
    ROW = "row"
    """A table row of label and value."""
    COLUMN = "column"
    """A table cell under the label."""
    BANNER = "banner"
    """No label: a notice near the top, or a note in the title."""


class Field(NamedTuple):
    name: str
    """The label in lower case, without markup."""
    label: Span
    value: Span
    shape: Shape


class Statement(NamedTuple):
    """One place where a record gives its status."""

    status: Status
    span: Span
    """The whole value."""
    word: Span
    """The words in it that decide the status."""
    shape: Shape
    language: str
    """Of the status word, as a table name in rules/data/languages.toml."""
    doubt: str | None = None
    """Why the reading is not certain."""


class Home(NamedTuple):
    path: str
    """A directory, "." for the root, or the file of a single-file log."""
    chosen_by: str
    scope: str = "."
    """The part of the repository that it governs: "." or an app's directory."""
    is_file: bool = False


class OtherDirectory(NamedTuple):
    """A directory that looks like a home and was not taken for one."""

    path: str
    records: int
    why_not: str
    contents: "tuple[Record, ...]" = ()
    """Those records, which no rule lints."""


class Body(NamedTuple):
    """What is known of a record only once its file is parsed."""

    date: str | None
    fields: tuple[Field, ...]
    statements: tuple[Statement, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    key: str
    id: str
    """As people cite it: ADR-0007, or the file's stem where the log has no numbers."""
    number: str | None
    """Without leading zeros: "7", "7.1"."""
    slug: str
    home: Home
    span: Span
    """The whole file, or one entry of a single-file log."""
    title: str
    title_span: Span
    read_body: Callable[[], Body]
    """An answer about one path needs the body of only a few records."""
    declared: Status | None = None
    """By the `statuses` setting, which overrules its statements."""

    @cached_property
    def document(self) -> Document:
        return parse(self.span.file)

    @cached_property
    def _body(self) -> Body:
        return self.read_body()

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(self.document.blocks_in(self.span))

    @property
    def date(self) -> str | None:
        return self._body.date

    @property
    def fields(self) -> tuple[Field, ...]:
        return self._body.fields

    @property
    def statements(self) -> tuple[Statement, ...]:
        """The ruling one first."""
        return self._body.statements

    @cached_property
    def path(self) -> str:
        return self.span.path

    @cached_property
    def status(self) -> Status:
        return self.declared or (self.statements[0].status if self.statements else Status.MISSING)

    @property
    def status_span(self) -> Span:
        """The first line of the ruling status, else the title."""
        if not self.statements:
            return self.title_span
        span = self.statements[0].span
        return span._replace(end=min(span.end, span.whole_line.end))

    @property
    def status_text(self) -> str:
        return " ".join(self.document.text_of(self.statements[0].span).split()) if self.statements else ""

    @property
    def status_word(self) -> str:
        """The first word of its status, in lower case."""
        return next(iter(re.findall(r"[^\W\d_]+", self.status_text.lower())), "")

    def field(self, *names: str) -> Field | None:
        return next((field for field in self.fields if field.name in names), None)

    @property
    def prefix(self) -> str:
        """The letters of its id: ADR, D, ORG-ADR-TEAM."""
        return self.id.rstrip("abcdefghijklmnopqrstuvwxyz").rstrip("0123456789.").rstrip("-‑ #").upper()

    def is_before(self, other: "Record") -> bool:
        """Only where their numbers, or else their dates, show it."""
        ours, theirs = self.number or "", other.number or ""
        if self.home == other.home and ours.isdecimal() and theirs.isdecimal():
            return int(ours) < int(theirs)
        return bool(self.date and other.date and self.date < other.date)

    def in_home(self, home: Home) -> "Record":
        """The same object each time, so that what is known of it can outlast a log."""
        return _in_home(self.span, self, home)

    def __repr__(self) -> str:
        return f"Record({self.key!r})"


@per_span
def _in_home(_: Span, record: Record, home: Home) -> Record:
    return replace(record, home=home)


class Reference(NamedTuple):
    """Text that may point at a record: an id, a path, or a link that has either or both."""

    span: Span
    number: str | None = None
    """Without leading zeros."""
    id_span: Span | None = None
    """The digits of the id."""
    prefix: str = ""
    """What stands before the digits, in upper case: ADR, ORG-ADR-TEAM, or nothing."""
    target: str | None = None
    """A path, URL or wiki name, without its fragment."""
    target_span: Span | None = None


class Resolution(NamedTuple):
    record: Record | None
    by: str = ""
    """path, slug or number; empty with no record."""
    rivals: tuple[Record, ...] = ()
    """Other records that the reference could as well mean."""
    doubt: str | None = None
    """Why it may not mean this record. Whether another project's name stands beside it is not looked at."""

    @property
    def is_certain(self) -> bool:
        """It is a link to the record, or the log's own spelling of its id with no rival."""
        return self.record is not None and not self.doubt


class Relation(StrEnum):
    SUPERSEDES = "supersedes"
    SUPERSEDED_BY = "superseded_by"
    AMENDS = "amends"
    AMENDED_BY = "amended_by"

    @property
    def words(self) -> str:
        return self.replace("_", " ")

    @property
    def is_forward(self) -> bool:
        """Stated by the newer record."""
        return self in (Relation.SUPERSEDES, Relation.AMENDS)

    @property
    def partial(self) -> "Relation":
        return Relation.AMENDS if self.is_forward else Relation.AMENDED_BY

    @property
    def inverse(self) -> "Relation":
        """The same link, as its other end would state it."""
        if self is self.partial:
            return Relation.AMENDED_BY if self.is_forward else Relation.AMENDS
        return Relation.SUPERSEDED_BY if self.is_forward else Relation.SUPERSEDES


class RecordLink(NamedTuple):
    """What `source` says about another record. A partial supersede is an amendment."""

    source: Record
    relation: Relation
    target: Record | None
    """None where the reference finds no record."""
    reference: Reference
    in_header: bool
    """Stated in the status, a banner or a field, rather than only in prose."""
    verb: Span
    is_dangling: bool = False
    """The file or number that it names is not there, even if its slug found the record."""
    is_narrowed: bool = False
    """It counts as whole, though some words of the record speak of only a part."""
    doubt: str | None = None
    """Why the reading is not certain."""

    @property
    def span(self) -> Span:
        return self.reference.span
