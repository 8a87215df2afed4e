"""The parts of a record that may state a link. They depend on its file alone."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span
from adrlint.model.records.fields import is_in_links_section, is_label, outline
from adrlint.model.records.grammar import label_relation, phrase
from adrlint.model.records.model import Field, Shape
from adrlint.model.records.signs import signs_in
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import sentences

_LINE_OF_ITS_OWN = lazy_regex(r"\n(?=[ *_]*(?:Super[sc]ede|Amend|Replace|Partially ))")
_LONGEST_SENTENCE = 3000


class Passage(NamedTuple):
    """A sentence with a verb such as "supersedes", outside the link fields."""

    sentence: Span
    block: Block
    is_header: bool


def is_link_field(field: Field) -> bool:
    is_typed = field.shape is Shape.FRONT_MATTER and field.name == "links"
    return (
        is_typed
        or field.name == "title"
        or is_label(field.name, "status")
        or bool(label_relation(field.name))
    )


@per_span
def passages(record: Span) -> list[Passage]:
    """The header's first. Most records have few or none, so the verbs are looked for before the blocks."""
    document = parse(record.file)
    blocks = dict.fromkeys(map(document.block_at, _verbs_in(record)))
    if not blocks:
        return []
    _, header, fields = outline(record)
    read, top = [field.value for field in fields if is_link_field(field)], set(header)
    found = [
        Passage(sentence, block, block in top or is_in_links_section(block))
        for block in blocks
        if block and block.kind not in (Kind.CODE, Kind.FIELD) and not is_hypothetical(block)
        for part in _unread_parts(block.span, fields, read)
        for sentence in sentences_with_verbs(document, part)
    ]
    return sorted(found, key=lambda passage: passage.block not in top)


@per_file
def _verb_offsets(file: TextFile) -> list[int]:
    return signs_in(parse(file).visible)


def _verbs_in(span: Span) -> list[int]:
    offsets = _verb_offsets(span.file)
    return offsets[bisect_left(offsets, span.start) : bisect_left(offsets, span.end)]


def sentences_with_verbs(document: Document, span: Span) -> list[Span]:
    found = link_sentences(document, span) if _verbs_in(span) else []
    return [sentence for sentence in found if len(found) == 1 or _verbs_in(sentence)]


def link_sentences(document: Document, span: Span) -> list[Span]:
    """Header lines often have no full stop, so a line that starts with a verb starts a sentence."""
    lines = _LINE_OF_ITS_OWN.finditer(document.visible, span.start, span.end)
    return [shortened(s) for s in sentences(document, span, cuts=[line.end() for line in lines])]


def shortened(span: Span) -> Span:
    """Reading a sentence costs the square of its length, and no written one is this long."""
    return span._replace(end=min(span.end, span.start + _LONGEST_SENTENCE))


def is_hypothetical(block: Block) -> bool:
    """Options that were only weighed say what they would have done."""
    headings = [block] * (block.kind is Kind.HEADING) + block.headings[:-1]
    return any(phrase("weighed").search(heading.span.text.lower()) for heading in headings)


def _unread_parts(span: Span, fields: Sequence[Field], read: Sequence[Span]) -> Iterator[Span]:
    """A block cut at its fields, less the values that were read already."""
    labels = (field.label.start for field in fields if field.shape is Shape.FIELD)
    starts = sorted({span.start, *filter(span.holds, labels)})
    for start, end in zip(starts, [*starts[1:], span.end], strict=True):
        if not any(value.start < end and start < value.end for value in read):
            yield span.file.span(start, end)
