"""Where a record states its choice: its title, `Chosen option` line and the opening of its Decision."""

from collections.abc import Sequence

from adrlint.choices.words import phrase
from adrlint.documents.model import Block, Kind
from adrlint.records.fields import is_label, label_name
from adrlint.records.model import Record
from adrlint.workspace.text import Span

# Room for a sentence and the list that it introduces. Further down come details and reasons.
_OPENING_BLOCKS = 12
_OPENING_LENGTH = 1200


def heading_name(record: Record, heading: Block) -> str:
    return label_name(record.document.text_of(heading.span)[:200])


def opening(record: Record) -> list[Block]:
    """The blocks that state the decision, in the order of the text. The title is not among them."""
    heading = next((block for block in record.blocks if _heads_decision(record, block)), None)
    if heading:
        has_summary = ":" in heading.span.text
        return [heading] * has_summary + _first_blocks(record.document.body_of(heading))
    line = next((block for block in record.blocks if is_chosen_line(record, block)), None)
    return _first_blocks([line, *(item for item in record.blocks if item.lead is line)]) if line else []


def is_chosen_line(record: Record, block: Block) -> bool:
    is_text = block.kind in (Kind.PARAGRAPH, Kind.ITEM)
    return is_text and bool(
        phrase("options", "chosen_line").search(record.document.text_of(clipped(block.span)))
    )


def clipped(span: Span) -> Span:
    return span._replace(end=min(span.end, span.start + _OPENING_LENGTH))


def _heads_decision(record: Record, block: Block) -> bool:
    if block.kind is not Kind.HEADING or block.span == record.title_span:
        return False
    name = heading_name(record, block).partition(":")[0].strip()
    return is_label(name, "decision") or bool(phrase("headings", "decision").fullmatch(name))


def _first_blocks(body: Sequence[Block]) -> list[Block]:
    blocks: list[Block] = []
    length = 0
    for block in body:
        is_next_topic = block.kind is Kind.HEADING and any(b.kind is not Kind.HEADING for b in blocks)
        if is_next_topic or len(blocks) == _OPENING_BLOCKS or length > _OPENING_LENGTH:
            break
        if block.kind is not Kind.CODE:
            blocks.append(block)
            length += block.span.end - block.span.start
    return blocks
