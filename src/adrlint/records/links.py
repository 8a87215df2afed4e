"""What a record says about superseding and amending others."""

import re
from collections.abc import Iterator

from adrlint.documents.model import Block, Kind
from adrlint.documents.sentences import sentences
from adrlint.records import words
from adrlint.records.clauses import Clause, Said, is_empty_value, label_relation
from adrlint.records.fields import header_blocks, is_label, label_name
from adrlint.records.model import Field, Record, RecordLink, Reference, Relation, Shape
from adrlint.records.names import name_of
from adrlint.records.references import Scanner, bare_numbers
from adrlint.records.resolver import Resolver
from adrlint.workspace.text import Span

_PARTIAL_OF = {Relation.SUPERSEDES: Relation.AMENDS, Relation.SUPERSEDED_BY: Relation.AMENDED_BY}
_TYPED_LINK = re.compile(r"target:\s*[\"']?(\d+)[\"']?[\s,]*kind:\s*[\"']?([\w -]+)")


class LinkReader:
    def __init__(self, scanner: Scanner, resolver: Resolver) -> None:
        self._scanner = scanner
        self._resolver = resolver

    def read(self, record: Record) -> list[RecordLink]:
        """One link for each record named. The header speaks before the prose, and may overrule it."""
        links: dict[object, RecordLink] = {}
        for said, in_header in self._statements(record):
            link = self._link(record, said, in_header)
            if link:
                is_forward = link.relation in (Relation.SUPERSEDES, Relation.AMENDS)
                links.setdefault(
                    (is_forward, link.target or link.reference.number or link.reference.target), link
                )
        return list(links.values())

    def _statements(self, record: Record) -> Iterator[tuple[Said, bool]]:
        document = record.document
        header = header_blocks(document, record.blocks)
        labelled = []
        for field in record.fields:
            if field.shape is Shape.FRONT_MATTER and field.name == "links":
                yield from ((said, True) for said in _typed_links(field.value))
            elif relation := label_relation(field.name):
                labelled.append(field.value)
                yield from ((said, True) for said in self._of_field(record, field, relation))
            elif is_label(field.name, "status") and field.shape is not Shape.SECTION:
                labelled.append(field.value)
                yield from ((said, True) for said in self._of_text(record, field.value, is_header=True))
        in_header = set(header)
        for block in sorted(record.blocks, key=lambda block: block not in in_header):
            if block.kind in (Kind.CODE, Kind.FIELD) or _is_hypothetical(block):
                continue
            is_header = block in in_header or _is_in_links_section(block)
            for span in _without(block.span, labelled, record.fields if block in in_header else ()):
                yield from ((said, is_header) for said in self._of_text(record, span, is_header))

    def _of_field(self, record: Record, field: Field, relation: Relation) -> Iterator[Said]:
        document = record.document
        spans = [field.value]
        if field.shape is not Shape.FRONT_MATTER and len(blocks := document.blocks_in(field.value)) > 1:
            spans = [block.span for block in blocks]
        for span in spans:
            if not is_empty_value(document.text_of(span)):
                first = span if field.shape is Shape.FRONT_MATTER else sentences(document, span)[0]
                yield from self._clause(record, first, any_number=True).listed(relation, field.label)

    def _of_text(self, record: Record, span: Span, is_header: bool) -> Iterator[Said]:
        document = record.document
        if not Clause.may_have_verb(document.text_of(span)):
            return
        for sentence in sentences(document, span):
            if Clause.may_have_verb(document.text_of(sentence)):
                yield from self._clause(record, sentence, any_number=False).said(is_header)

    def _clause(self, record: Record, span: Span, any_number: bool) -> Clause:
        document, resolver = record.document, self._resolver
        found = self._scanner.scan(span, document.visible, document.links)
        references = [r for r in found if resolver.names_a_record(r) or resolver.resolve(r).record]
        for number in bare_numbers(span, document.visible):
            digits = number.span.text
            is_padded = digits[0] == "0" and len(digits) > 2 and "." not in digits
            lead = document.visible[span.start : number.span.start]
            is_alone = re.fullmatch(r"(?:[\W\d]|and)*" if any_number else r"(?is).*\bby\W*", lead)
            if (is_padded or is_alone) and not any(other.span.holds(number.span.start) for other in found):
                references.append(number)
        if any_number and not references:
            references = _bare_names(span, resolver)
        references = [r for r in references if not document.is_struck(r.span.start)]
        own = [r for r in references if resolver.resolve(r).record is record]
        other_links = [r.span for r in found if r not in references]
        return Clause(span, document.visible, [r for r in references if r not in own], own, other_links)

    def _link(self, record: Record, said: Said, in_header: bool) -> RecordLink | None:
        reference, resolver = said.reference, self._resolver
        resolution = resolver.resolve(reference)
        target = resolution.record
        if not target and (_is_placeholder(reference) or "://" in (reference.target or "")):
            return None
        is_file = "." in (reference.target or "").rpartition("/")[2] and resolver.names_a_record(
            reference._replace(prefix="")
        )
        is_bare_name = reference.span == reference.target_span and "/" not in (reference.target or "")
        is_missing = is_file and resolution.by != "path" and not resolver.existing_target(reference)
        if is_bare_name and target and target.path.endswith("/" + (reference.target or "")):
            is_missing = False
        relation = _PARTIAL_OF.get(said.relation, said.relation) if said.is_partial else said.relation
        return RecordLink(record, relation, target, reference, in_header, said.verb, not target or is_missing)


def _bare_names(span: Span, resolver: Resolver) -> list[Reference]:
    """File names without their extension, as front matter lists them."""
    tokens = (
        span.file.span(*m.span())
        for m in re.compile(r"[\w./-]*\w-[\w-]+").finditer(span.file.text, span.start, span.end)
    )
    references = (Reference(token, target=token.text, target_span=token) for token in tokens)
    return [reference for reference in references if resolver.resolve(reference).record]


def _typed_links(value: Span) -> Iterator[Said]:
    """The `links: [{target, kind}]` of the adrs tool."""
    file = value.file
    for match in _TYPED_LINK.finditer(file.text, value.start, value.end):
        if relation := label_relation(re.sub(r"(?<=d)by$", " by", label_name(match[2]))):
            number = file.span(*match.span(1))
            reference = Reference(number, name_of(match[1]).number, number)
            yield Said(relation, reference, file.span(*match.span(2)), is_partial=False)


def _without(span: Span, taken: list[Span], fields: tuple[Field, ...]) -> Iterator[Span]:
    """A block cut at its fields, less the values that were read already."""
    inline = [field for field in fields if field.shape is Shape.FIELD and span.holds(field.label.start)]
    starts = sorted({span.start, *(field.label.start for field in inline)})
    for start, end in zip(starts, [*starts[1:], span.end], strict=True):
        value = next((value for value in taken if value.start < end and start < value.end), None)
        if value is None:
            yield span.file.span(start, end)


def _is_in_links_section(block: Block) -> bool:
    return block.section is not None and label_name(block.section.span.text) in words.labels("links")


def _is_hypothetical(block: Block) -> bool:
    """Options that were only weighed say what they would have done."""
    headings = [block] * (block.kind is Kind.HEADING) + block.headings[:-1]
    return any(
        re.search(r"(?i)\boption|alternative|rejected|example", heading.span.text) for heading in headings
    )


def _is_placeholder(reference: Reference) -> bool:
    return not (reference.number or "1").strip("0") or "xxx" in (reference.target or "").lower()
