"""The words and other citations around a citation."""

import re
from functools import cached_property

from adrlint.documents.model import Block, Document, Kind
from adrlint.documents.parse import is_prose, parse
from adrlint.documents.sentences import passage_at, sentence_at
from adrlint.records.citations import find_citations
from adrlint.records.log import Log
from adrlint.records.model import Record
from adrlint.records.references import bare_numbers
from adrlint.verifier.wording import wording
from adrlint.workspace.text import Span

# A marker counts up to four wrapped lines away.
_NEIGHBOURHOOD = 420
_LIST_GAP = re.compile(r"(?:[\W\d]|and|or|adrs?|through|to)*")


class Surroundings:
    def __init__(self, span: Span, log: Log) -> None:
        self.span = span
        self._log = log
        self.document: Document | None = (
            parse(span.file) if is_prose(span.path) or "." not in span.path[1:] else None
        )
        self.block: Block | None = self.document.block_at(span.start) if self.document else None

    @cached_property
    def passage(self) -> Span:
        """The paragraph, item or row, as far as a reader would connect it with the citation."""
        span, file = self.span, self.span.file
        if not self.document:
            return file.span(file.line_span(span.line - 2).start, file.line_span(span.line + 2).end)
        return passage_at(self.document, span.start)

    @cached_property
    def sentence(self) -> Span:
        return sentence_at(self.document, self.span.start) if self.document else self.passage

    @cached_property
    def frames(self) -> list[Span]:
        """What the passage stands under: its heading, and the items or line that introduce it."""
        frames, block = [], self.block
        while block and block.lead:
            block = block.lead
            if block.kind is Kind.ITEM or block.span.text.rstrip("*_").endswith(":"):
                frames.append(block.span)
        return frames + ([self.block.section.span] if self.block and self.block.section else [])

    def records_in(self, span: Span) -> list[tuple[Span, Record]]:
        cited = [(c.span, c.record) for c in find_citations(span.file, self._log, span) if c.record]
        for number in bare_numbers(span, span.file.text):
            is_padded = number.span.text.startswith("0") and len(number.span.text) > 2
            if is_padded and not any(place.holds(number.span.start) for place, _ in cited):
                record = self._log.resolve(number).record
                cited += [(number.span, record)] if record else []
        return sorted(cited, key=lambda pair: pair[0].start)

    def words_of(self, span: Span) -> str:
        """Lower-case text, offset for offset, with link targets and paths blanked."""
        text = re.sub(
            r"\]\([^()]*\)|\S*/\S*\.\w+", lambda match: " " * len(match[0]), span.text.replace("\n", " ")
        )
        lowered = text.lower()
        return lowered if len(lowered) == len(text) else text

    def distance(self, place: Span) -> int:
        """In characters that a reader sees."""
        first, last = min(place.end, self.span.end), max(place.start, self.span.start)
        return len(" ".join(self.words_of(self.span.file.span(first, max(first, last))).split()))

    def is_near(self, place: Span) -> bool:
        return self.sentence.holds(place.start) or self.distance(place) <= _NEIGHBOURHOOD

    def speaks_of(self, marker: Span, record: Record) -> bool:
        """Whether a marker is in the citation's sentence, or in one that refers to the same record."""
        if not self.document or self.sentence.holds(marker.start):
            return True
        sentence = sentence_at(self.document, marker.start)
        is_named = any(other is record for _, other in self.records_in(sentence))
        return is_named or wording("refers_back").search(self.words_of(sentence)) is not None

    def markers(self, pattern: re.Pattern[str], within: Span, record: Record) -> list[Span]:
        """Words of a pattern that are about this record, rather than another one nearer to them."""
        cited = self.records_in(within)
        found = []
        for match in pattern.finditer(self.words_of(within)):
            marker = within.file.span(within.start + match.start(), within.start + match.end())
            if self.is_near(marker) and record in self._subjects(marker, cited, record):
                found.append(marker)
        return found

    def _subjects(self, marker: Span, cited: list[tuple[Span, Record]], default: Record) -> set[Record]:
        """The dead records nearest to a marker, with those listed together with them."""
        dead = [index for index, (_, record) in enumerate(cited) if self._log.is_dead(record)]
        if not dead:
            return {default}

        def gap(index: int) -> int:
            place = cited[index][0]
            between = marker.file.span(min(place.end, marker.end), max(place.start, marker.start))
            return len(" ".join(self.words_of(between).split()))

        first = last = min(dead, key=gap)
        while first > 0 and self._are_listed(cited[first - 1][0], cited[first][0]):
            first -= 1
        while last + 1 < len(cited) and self._are_listed(cited[last][0], cited[last + 1][0]):
            last += 1
        return {record for _, record in cited[first : last + 1]}

    def _are_listed(self, first: Span, second: Span) -> bool:
        between = self.words_of(first.file.span(first.end, max(first.end, second.start)))
        return bool(_LIST_GAP.fullmatch(re.sub(r"\([^()]*\)", "", between))) and ". " not in between
