"""Where a record states its choice: its title, `Chosen option` line and the opening of its Decision."""

import re
from collections.abc import Sequence

from adrlint.base.text import Span
from adrlint.base.words import pattern
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.model import Record
from adrlint.syntax.documents.model import Block, Kind

# Room for a sentence and the list that it introduces. Further down come details and reasons.
_OPENING_BLOCKS = 12
_OPENING_LENGTH = 1200
# Text this short before a subsection only introduces it.
_PREAMBLE_LENGTH = 300


def phrase(name: str) -> re.Pattern[str]:
    return pattern(f"choices.{name}", re.IGNORECASE | re.MULTILINE)


def heading_name(record: Record, heading: Block) -> str:
    return label_name(record.document.text_of(heading.span)[:200])


def opening(record: Record) -> list[Block]:
    """The blocks that state the decision, in the order of the text. The title is not among them."""
    return first_blocks(decision(record))


def decision(record: Record) -> list[Block]:
    """The whole Decision section, or what stands in for one."""
    sections = {}
    for heading in record.blocks:
        if heading.kind is not Kind.HEADING or heading.span == record.title_span:
            continue
        name = sections[heading] = heading_name(record, heading).partition(":")[0].strip()
        if is_label(name, "decision") or phrase("headings.decision").fullmatch(name):
            has_summary = ":" in heading.span.text
            return [heading] * has_summary + record.document.body_of(heading)
    if line := next((block for block in record.blocks if is_chosen_line(record, block)), None):
        return [line, *(item for item in record.blocks if item.lead is line)]
    for heading, name in sections.items():
        if phrase("headings.proposal").fullmatch(name):
            return record.document.body_of(heading)
    if any(is_label(name, "context") for name in sections.values()):
        return []
    # The shortest records are a title and a paragraph.
    prose = (
        block for block in record.blocks if block.kind is Kind.PARAGRAPH and block.section not in sections
    )
    return [block for block in prose if not is_label(_label_of(block), "context")]


def later_notes(record: Record) -> list[Span]:
    """What may have been added since the decision: its status, and notes that are dated or say "update"."""
    updates = phrase("headings.updates")
    notes = [
        block.span
        for block in record.blocks
        if block.kind is not Kind.CODE
        and (
            any(updates.search(part.span.text[:30]) for part in (block, *block.headings[:-1]))
            or (block.quoted and re.search(r"\d{4}-\d\d-\d\d", block.span.text))
        )
    ]
    return [*(statement.span for statement in record.statements), *notes]


def is_chosen_line(record: Record, block: Block) -> bool:
    is_text = block.kind in (Kind.PARAGRAPH, Kind.ITEM)
    return is_text and bool(
        phrase("options.chosen_line").search(record.document.text_of(clipped(block.span)))
    )


def clipped(span: Span) -> Span:
    file, start, end = span
    return span if end - start <= _OPENING_LENGTH else Span(file, start, start + _OPENING_LENGTH)


def _label_of(block: Block) -> str:
    return label_name(block.span.text[:40].partition(":")[0])


def first_blocks(body: Sequence[Block]) -> list[Block]:
    blocks: list[Block] = []
    length = 0
    for block in body:
        is_next_topic = block.kind is Kind.HEADING and (
            length > _PREAMBLE_LENGTH or (length and phrase("headings.discussion").search(block.span.text))
        )
        if is_next_topic or len(blocks) == _OPENING_BLOCKS or length > _OPENING_LENGTH:
            break
        is_note = block.quoted and blocks
        if block.kind is not Kind.CODE and not is_note:
            blocks.append(block)
            length += block.span.end - block.span.start
    return blocks
