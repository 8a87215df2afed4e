"""The records that a sentence about superseding names. There, a bare number or a file's stem will do."""

import re
from itertools import chain

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.model.records.ids import whole_number
from adrlint.model.records.model import Record, Reference
from adrlint.model.records.names import stem_of
from adrlint.model.records.references import Scanner, bare_numbers, occurrences
from adrlint.model.records.resolver import Resolver
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import lowered

_FILE_STEM = lazy_regex(r"(?<![\w./])[\w./]++(?:-[\w.]++)++")
_LONGEST_OPENING = 300


class Naming:
    def __init__(self, scanner: Scanner, resolver: Resolver) -> None:
        self._scanner = scanner
        self._resolver = resolver

    def references(
        self, record: Record, span: Span, is_list: bool = False
    ) -> tuple[list[Reference], list[Span]]:
        """References to records, and the places of other links. In a list, a number or a name will do."""
        document, resolver = record.document, self._resolver
        if record.number and not re.search(r"[\d\[/<]|\.md", span.text):
            return [], []
        found = self._scanner.in_document(span)
        references = [r for r in found if resolver.names_a_record(r) or resolver.resolve(r).record]
        taken = [reference.span for reference in found]
        for token in _FILE_STEM.finditer(document.visible, span.start, span.end):
            place = span.file.span(*token.span())
            name = Reference(place, target=token[0].rstrip("."), target_span=place)
            if not any(other.holds(place.start) for other in taken) and resolver.resolve(name).record:
                references.append(name)
                taken.append(place)
        for number in bare_numbers(span, document.visible):
            lead = document.visible[max(span.start, number.span.start - 200) : number.span.start]
            is_alone = (
                re.fullmatch(r"(?:[\W\d]|and)*", lead)
                if is_list
                else re.search(r"(?:ed by|uper[sc]edes)\W*$", lead)
            )
            is_padded = re.fullmatch(r"0\d\d+", number.span.text)
            if (is_padded or is_alone) and not any(other.holds(number.span.start) for other in taken):
                references.append(number)
        kept = sorted(
            (r for r in references if not document.is_struck(r.span.start)), key=lambda r: r.span[1:]
        )
        return kept, [reference.span for reference in found if reference not in kept]

    def subject_of(self, record: Record, span: Span) -> Record | None:
        """The other record whose id or link a text opens with."""
        opening = span._replace(end=min(span.end, span.start + _LONGEST_OPENING))
        for reference in self.references(record, opening)[0][:1]:
            other = self._resolver.resolve(reference).record
            if other is not record and not re.search(
                r"[^\W_]", span.file.text[span.start : reference.span.start]
            ):
                return other
        return None

    def mentions(self, record: Record, other: Record) -> bool:
        """Only the blocks that hold the other's number or name are read."""
        document = record.document
        names = frozenset({other.slug, stem_of(other.path).lower(), whole_number(other.number or "")}) - {""}
        has_slug, offsets = _search(record.span, other.slug, names)
        if has_slug and other.slug.count("-") > 1 and other.slug not in record.slug:
            return True
        blocks = dict.fromkeys(map(document.block_at, offsets))
        spans = [block.span for block in blocks if block]
        # A link by reference has its target outside any block.
        if None in blocks:
            spans = [record.span]
        for span in spans:
            padded = (r for r in bare_numbers(span, document.visible) if re.match(r"0\d\d", r.span.text))
            for reference in chain(self._scanner.in_document(span), padded):
                found = self._resolver.resolve(reference)
                if found.record is other or other in found.rivals:
                    return True
        return False


@per_span
def _search(span: Span, slug: str, names: frozenset[str]) -> tuple[bool, list[int]]:
    """Whether a part of a file has a slug, and where it has any of the names with no digit after it."""
    text, start = lowered(parse(span.file).text_of(span)), span.start
    found = occurrences(text, names, 0, len(text))
    offsets = [start + at for at, name in found if not text[at + len(name) : at + len(name) + 1].isdigit()]
    return slug in text, offsets
