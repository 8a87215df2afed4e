"""Writes one end of a link, and reads the record again to see that it says just that."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from adrlint.base.text import TextFile, per_file
from adrlint.edits.base import Edit
from adrlint.edits.layout import applied, fitted
from adrlint.edits.notes import Note
from adrlint.edits.references import LINK, Style, style_for
from adrlint.model.records.links import LinkReader
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, RecordLink, Relation
from adrlint.model.records.reader import read_entries, read_record
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Block
from adrlint.syntax.documents.parse import parse


def ways_to_link(
    repo: Repository,
    record: Record,
    relation: Relation,
    others: Sequence[Record],
    other_end: RecordLink | None = None,
) -> Iterator[tuple[Edit, ...]]:
    """Edits that make a record state a link, in each wording that would be understood; the best first."""
    for style in dict.fromkeys([style_for(repo, record, other_end), Style(), LINK]):
        for edits in map(fitted, _wordings(Note(repo, record, relation, others, style))):
            if edits and _reads_back(repo.log, record, edits, relation, others):
                yield edits


def _wordings(note: Note) -> Iterator[list[Edit]]:
    if not note.references:
        return
    if note.relation is Relation.SUPERSEDED_BY:
        from adrlint.edits.retiring import mark_superseded

        yield mark_superseded(note, in_the_status=True)
        yield mark_superseded(note, in_the_status=False)
        yield mark_superseded(note, in_the_status=True, apart=True)
    else:
        yield note.edits()
        yield note.under_the_title()


def _reads_back(
    log: Log, record: Record, edits: Sequence[Edit], relation: Relation, others: Sequence[Record]
) -> bool:
    end = _end_of_header(record, edits)
    after = _edited(log, record, edits, end)
    if after is None or (after.document.front_matter.flaw() and not record.document.front_matter.flaw()):
        return False
    is_retired = relation is Relation.SUPERSEDED_BY
    if not (after.status.is_dead if is_retired else after.status is record.status):
        return False
    said = {(link.relation, link.target) for link in LinkReader(log.scanner, log.resolver).read(after)}
    earlier = (link for link in log.links_of(record) if link.span.end <= end)
    kept = {(link.relation, link.target) for link in earlier if link.target not in others}
    return said >= kept | {(relation, other) for other in others}


def _end_of_header(record: Record, edits: Sequence[Edit]) -> int:
    """Fixes are proposed on every run, so the sections that an edit cannot affect are not read again."""
    places = (record.title_span, *(each.span for each in edits), *(each.span for each in record.statements))
    last = max(place.end for place in places)
    headings = record.document.headings
    after = bisect_right(headings, last, key=_line_start)
    return _line_start(headings[after]) if after < len(headings) else len(record.document.file.text)


def _line_start(block: Block) -> int:
    return block.span.whole_line.start


def _edited(log: Log, record: Record, edits: Sequence[Edit], end: int) -> Record | None:
    text = applied(record.document.file.span(0, end), edits)
    if not record.home.is_file:
        return read_record(TextFile(record.path, text), record.home, log.statuses)
    start, stop = _earlier_siblings(log, record)
    if any(edit.span.start < stop for edit in edits):
        stop = start
    document = parse(TextFile(record.path, text[:start] + text[stop:]))
    entries = read_entries(document, record.home, log.statuses)
    return next((entry for entry in entries if entry.span.start == record.span.start - (stop - start)), None)


def _earlier_siblings(log: Log, entry: Record) -> tuple[int, int]:
    """Where the entries above it in its section or table lie. Reading them for each fix is quadratic."""
    own = entry.blocks[0]
    firsts = (other.blocks[0] for other in log.records_in(entry.home))
    first = next(
        (block for block in firsts if (block.section, block.header) == (own.section, own.header)), own
    )
    # Elsewhere a heading's rank depends on the headings above it, and a link by reference on a definition.
    can_be_cut = entry.document.syntax == "markdown" and not _has_definitions(entry.span.file)
    return (_line_start(first), _line_start(own)) if can_be_cut else (0, 0)


@per_file
def _has_definitions(file: TextFile) -> bool:
    return re.search(r"(?m)^[ >]*\[[^\]\n]+\]:", file.text) is not None
