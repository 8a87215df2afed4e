"""The sentences, items and cells of a record that may name what it chose."""

from collections.abc import Callable, Container, Iterator
from itertools import islice
from typing import NamedTuple

from adrlint.base.text import Span
from adrlint.model.choices.choosing import Place, Statement, grammar
from adrlint.model.choices.options import option_chosen_by
from adrlint.model.choices.passages import clipped, decision, first_blocks, is_chosen_line, phrase
from adrlint.model.records.model import Record
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.sentences import plain, sentences

_MOST_BLOCKS = 80
# A cell this short may be a verdict on its row: "Rejected", "Later".
_VERDICT_LENGTH = 25


class _Frame(NamedTuple):
    """The headings within the decision that a block stands under, and the sentence that introduces it."""

    text: str
    lead: str
    is_discussion: bool
    is_stack: bool


def statements(record: Record, is_wanted: Callable[[Span], bool]) -> Iterator[Statement]:
    """The opening of the decision, then the stacks further down, the option it points at, the title."""
    document, body = record.document, decision(record)
    opens = first_blocks(body)
    first = next((block for block in opens if block.kind is not Kind.HEADING), None)
    inside = set(body)
    # The items of a list, and the rows of a table, share what frames them.
    frames: dict[object, _Frame] = {}

    def frame_of(block: Block) -> _Frame:
        place_in_text = (block.section, block.kind is not Kind.PARAGRAPH and block.lead)
        if place_in_text not in frames:
            frames[place_in_text] = _frame(document, block, inside)
        return frames[place_in_text]

    for block in islice(body, _MOST_BLOCKS):
        is_opening = block in opens
        if not is_opening and (block.quoted or block.kind in (Kind.CODE, Kind.PARAGRAPH)):
            continue
        is_mere_item = block.kind is Kind.ITEM and not (is_opening or frame_of(block).is_stack)
        if is_mere_item or not is_wanted(block.span):
            continue
        frame, lead, is_discussion, is_stack = frame_of(block)
        if is_discussion:
            continue
        if block.kind is Kind.ROW:
            yield from _cells(block, frame, is_opening or is_stack)
        elif is_opening:
            is_headline = is_chosen_line(record, block) or (block is first and block.kind is Kind.PARAGRAPH)
            place = Place.HEADLINE if is_headline else Place.ENTRY
            if not is_headline and not is_stack and (lead or block.kind is Kind.PARAGRAPH):
                place = Place.VALUE if grammar("label").match(plain(block.span.text[:80])) else Place.DETAIL
            for position, span in enumerate(sentences(document, clipped(block.span))):
                yield Statement(span, Place.DETAIL if position else place, frame)
        elif is_stack or block.kind is Kind.HEADING:
            for span in sentences(document, clipped(block.span))[:1]:
                yield Statement(span, Place.ENTRY, frame)
    if first and (option := option_chosen_by(record, first)):
        yield from (Statement(span, Place.HEADLINE) for span in sentences(document, option)[:1])
    yield Statement(clipped(record.title_span), Place.HEADLINE)


def _frame(document: Document, block: Block, inside: Container[Block]) -> _Frame:
    headings = [plain(clipped(heading.span).text) for heading in block.headings if heading in inside]
    if any(map(phrase("headings.discussion").search, headings)):
        return _Frame("", "", is_discussion=True, is_stack=False)
    lead = _lead(document, block)
    text = " ".join([*headings, lead])
    return _Frame(text, lead, is_discussion=False, is_stack=bool(grammar("stack").search(text.lower())))


def _lead(document: Document, block: Block) -> str:
    """The sentence that introduces a list or table."""
    if not block.lead or block.kind is Kind.PARAGRAPH:
        return ""
    pieces = sentences(document, clipped(block.lead.span))
    last = plain(document.text_of(pieces[-1])) if pieces else ""
    return "" if last.endswith(".") and block.lead.kind is Kind.PARAGRAPH else last


def _cells(row: Block, frame: str, is_stack: bool) -> Iterator[Statement]:
    if not row.header:
        return
    verdicts = " ".join(cell.text for cell in row.cells if len(cell.text) <= _VERDICT_LENGTH)
    verdict = grammar("verdict").search(verdicts.lower())
    for cell, column in zip(row.cells, row.header.cells, strict=False):
        name = plain(column.text).lower()
        if not grammar("remarks").search(name) and (is_stack or grammar("stack").search(name)):
            yield Statement(clipped(cell), Place.ENTRY, f"{frame} {name} {verdict[0] if verdict else ''}")
