"""The rows of an index: which record each stands for, and the status that it gives."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from adrlint.base.places import is_within, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import pattern
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.log import Log
from adrlint.model.records.model import Home, Record, Reference, Shape, Statement, Status
from adrlint.model.records.names import slugify
from adrlint.model.records.references import bare_numbers
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.sentences import plain

_LETTER = lazy_regex(r"[^\W\d_]")
_STATUS_IN_ITEM = lazy_regex(r"(?:[(\[:|]| [-–—]) ?[\W_]{0,6}(?=[^\W\d_])")
_RANGE = lazy_regex(r"\W{1,3}(?:(?:to|and) )?[A-Z]{1,4}[- ]?\d|[–~〜…-]0\d|\.\.+\d")
_SLUG = lazy_regex(r"(?:[-_][^\W_]+)+")
_AFTER_STATUS = lazy_regex(r"[*_`]*(?:[)\].]*\s*$|\)| by\b|,? \(?\d{4}-)")

_BARE_PAGE = 3
_MOST_ASIDES = 5


class Row(NamedTuple):
    """A table row or a list item that stands for one record."""

    block: Block
    reference: Reference
    record: Record | None
    status: Statement | None
    """From its own text, else from a heading such as "Superseded", whose shape is SECTION."""

    @property
    def listing(self) -> Block | None:
        """What the rows of one table or list have in common."""
        return self.block.header or self.block.section

    @property
    def lines(self) -> Span:
        """With its bullet or its bars."""
        span = self.block.span.stripped()
        return span._replace(start=span.whole_line.start, end=span.file.line_span(span.end_line).end)


@dataclass(frozen=True, eq=False, repr=False)
class Index:
    home: Home
    document: Document
    rows: tuple[Row, ...]

    @property
    def path(self) -> str:
        return self.document.file.path

    @property
    def is_outside(self) -> bool:
        return not is_within(self.path, self.home.path)

    @cached_property
    def status_cells(self) -> list[Statement]:
        """One of each wording."""
        cells = (row.status for row in self.rows if row.status and row.status.shape is Shape.COLUMN)
        return list({cell.span.text: cell for cell in cells}.values())

    @cached_property
    def listed(self) -> set[Record]:
        return {row.record for row in self.rows if row.record}

    @cached_property
    def has_links(self) -> bool:
        return any(row.reference.target for row in self.rows)

    def due(self, log: Log) -> list[Record]:
        """The records in its folder and below; all, for a page outside the home."""
        folder = "." if self.is_outside else parent(self.path)
        return [record for record in log.records_in(self.home) if is_within(record.path, folder)]


def read_index(
    document: Document, home: Home, log: Log, blocks: Iterable[Block] | None = None
) -> Index | None:
    """None for a page that has no table or list of records, among `blocks` if they are given."""
    listings: dict[object, list[Block]] = defaultdict(list)
    for block in document.blocks if blocks is None else blocks:
        if block.header or block.kind is Kind.ITEM:
            listings[block.header or (block.section, block.level)].append(block)
    rows: list[Row] = []
    for listing in listings.values():
        found = [row for block in listing if (row := _row(block, document, home, log))]
        if 2 * len(found) >= len(listing) and any(row.record and row.record.home == home for row in found):
            rows += found
    # One item among other text is a mention. Alone on its page, it is an index that has only just begun.
    is_listing = len(rows) > 1 or any(row.block.header for row in rows) or len(document.blocks) <= _BARE_PAGE
    rows.sort(key=lambda row: row.block.span.start)
    return Index(home, document, tuple(rows)) if rows and is_listing else None


def column_names(block: Block) -> list[str]:
    """The header of each of a row's cells."""
    names = [label_name(cell.text) for cell in block.header.cells] if block.header else []
    return (names + [""] * len(block.cells))[: len(block.cells)]


def _row(block: Block, document: Document, home: Home, log: Log) -> Row | None:
    references = _leading_references(block, document, log)
    reference = next(references, None)
    if reference is None:
        return None
    # A link says more than the number beside it.
    second = None if reference.target else next(references, None)
    if second and second.target and (not second.prefix or second.number == reference.number):
        reference = second
    found = log.resolve(reference)
    record, rivals = found.record, found.rivals
    if not reference.target and not reference.prefix and record and record.home != home:
        record = None
    if not record and not reference.target and _RANGE.match(document.visible, reference.span.end):
        return None
    if record and rivals and not reference.target:
        slug = _SLUG.match(document.visible, reference.span.end)
        record = next((r for r in rivals if slug and r.slug == slugify(slug[0])), record)
    return Row(block, reference, record, _status(block, reference, document, log))


def _leading_references(block: Block, document: Document, log: Log) -> Iterator[Reference]:
    """References that open an item or a cell. One further on is about another record."""
    for position, (span, column) in enumerate(
        zip(block.cells or [block.span], column_names(block) or [""], strict=True)
    ):
        if _is_about_others(column):
            continue
        found = log.scanner.in_document(span)
        found = [r for r in found if log.resolve(r).record or log.resolver.names_a_record(r)]
        if position == 0 and (number := next(bare_numbers(span, document.visible), None)):
            is_cell = (
                block.cells
                and plain(span.text) == number.span.text
                and pattern("integrity.id_column").fullmatch(column)
            )
            is_padded = number.span.text.startswith("0") and len(number.span.text) > 2
            if (is_cell or is_padded) and not any(r.span.holds(number.span.start) for r in found):
                found = sorted([number, *found], key=lambda r: r.span.start)
        end = span.start
        for reference in found[:2]:
            if _LETTER.search(re.sub(r":\w+:|\[[xX]\]", "", document.visible[end : reference.span.start])):
                break
            yield reference
            end = reference.span.end


@lru_cache(maxsize=1024)
def _is_about_others(column: str) -> bool:
    is_link = re.search(r"super[sc]ed|replac|amend|relat|depend|note", column)
    return bool(is_link) or is_label(column, "status")


def _status(block: Block, reference: Reference, document: Document, log: Log) -> Statement | None:
    def read(span: Span, shape: Shape) -> Statement | None:
        statement = log.statuses.read(document, span, shape)
        return statement if statement and statement.status is not Status.UNKNOWN else None

    # An item about a range of records gives the status of none.
    if not block.cells and _RANGE.match(document.visible, reference.span.end, block.span.end):
        return None
    for cell, column in zip(block.cells, column_names(block), strict=True):
        if is_label(column, "status"):
            return read(cell.stripped(), Shape.COLUMN)
    for span in () if block.cells else _asides(block.span, reference, document):
        statement = read(span, Shape.FIELD)
        if statement and _AFTER_STATUS.match(document.visible, statement.word.end, span.end):
            return statement
    return _status_of_heading(block.headings, document, log)


def _asides(item: Span, reference: Reference, document: Document) -> Iterator[Span]:
    """What follows each dash, colon or bracket after an item's link."""
    matches = _STATUS_IN_ITEM.finditer(document.visible, reference.span.end, item.end)
    # Further into a long item, a status word is about something in its summary.
    for match in islice(matches, _MOST_ASIDES):
        if not document.link_at(match.end()):
            yield item._replace(start=match.end())


def _status_of_heading(headings: Sequence[Block], document: Document, log: Log) -> Statement | None:
    for heading in headings:
        statement = log.statuses.read(document, heading.span, Shape.SECTION)
        if statement and statement.status is not Status.UNKNOWN:
            rest = label_name(document.visible[statement.word.end : heading.span.end])
            return statement if re.fullmatch(r"(?:adrs?|decisions?|records?| )*", rest) else None
    return None
