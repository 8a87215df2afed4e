"""Reads a status from its words. It never guesses one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from adrlint.documents.model import Block, Document, Kind
from adrlint.documents.sentences import plain, sentences
from adrlint.records import words
from adrlint.records.fields import inline_fields, is_label
from adrlint.records.model import Field, Shape, Statement, Status
from adrlint.workspace.text import Span

_NOISE = re.compile(
    r"~~.*?~~|<(?:s|del|strike)>.*?</\w+>|:[a-z_]+:|\[!\w+\]|\[[xX]\]|\[ \][^\n\[]*|</?\w[^<>]*>|\]\([^()]*\)"
)
_WORD = re.compile(r"[^\W\d_]+")
_STEP = re.compile(r"→|->|=>|⇒|\n\W*\d{4}-\d\d-\d\d")
_NOTICE = re.compile(
    r"[\W\d]*(?:(?:note|notice|warning|important|caution|update|status(?: \w+)?)\b[\W\d]*)*"
    r"(?:this (?:adr|record|decision|document|proposal)(?: record)? (?:is|was|has been)(?: now)? \W*)?",
    re.IGNORECASE,
)
_WHOLE_TAIL = re.compile(
    r"[\s*_]*(?:$|[^\w\s]|\d|(?:by|as of|since|in favou?r|and|on \d|in (?:full|whole|v?\d))\b|on \d)"
)
_MOST_CHARACTERS = 600
_EMPTY_VALUES = ("", "n a", "none", "null", "tbd", "todo")


class StatusReader:
    def __init__(self, own_words: Mapping[str, str]) -> None:
        self._words = words.status_words() | {
            word.lower(): (status, "en") for word, status in own_words.items()
        }
        self._unspaced = sorted((word for word in self._words if word[:1] > "\u2e80"), key=len, reverse=True)

    def statements(
        self, document: Document, title: Span, header: Sequence[Block], fields: Sequence[Field]
    ) -> list[Statement]:
        """Every status that the header gives, the ruling one first."""
        stated = [
            statement
            for field in fields
            if is_label(field.name, "status")
            for statement in self._of_field(document, field)
        ]
        columns = [statement for statement in stated if statement.shape is Shape.COLUMN]
        stated = [statement for statement in stated if statement not in columns] + columns[-1:]
        taken = [field.value for field in fields if is_label(field.name, "status")]
        found = stated + list(self._banners(document, title, header, taken, has_status=bool(stated)))
        # Whoever retires a record rarely updates every copy of its status, so a dead word wins.
        return sorted(found, key=lambda s: (not s.status.is_dead, s.status is Status.UNKNOWN))

    def late_statements(self, document: Document, blocks: Sequence[Block]) -> list[Statement]:
        """A status field below the header counts if it is the only one and its word is known."""
        found = [
            statement
            for block in blocks
            if block.kind in (Kind.PARAGRAPH, Kind.ITEM) and len(block.headings) <= 2 and block.level <= 1
            if not re.search(
                r"amend|update|addend|option|alternative",
                block.section.span.text.lower() if block.section else "",
            )
            for field in inline_fields(document, block.span)
            if is_label(field.name, "status")
            for statement in self._of_field(document, field)
        ]
        return found if len(found) == 1 and found[0].status is not Status.UNKNOWN else []

    def _of_field(self, document: Document, field: Field) -> Iterator[Statement]:
        pieces = [field.value]
        if field.shape is Shape.SECTION:
            blocks = document.blocks_in(field.value)
            pieces = [block.span for block in blocks if block.kind is not Kind.ROW]
            if any(is_label(f.name, "status") for span in pieces for f in inline_fields(document, span)):
                return
        read = [s for span in pieces if (s := self.read(document, span, field.shape))]
        known = [statement for statement in read if statement.status is not Status.UNKNOWN]
        if len(known) > 1 and all(re.match(r"\W*\d{4}-\d\d", statement.span.text) for statement in known):
            known = known[-1:]
        yield from known[:1] or read[:1]
        # "Accepted", then a sentence that retires the record.
        for span in pieces if known and not known[0].status.is_dead else ():
            for sentence in _clauses(document, span):
                if sentence.start > known[0].word.start and (notice := self._notice(document, sentence)):
                    yield notice._replace(shape=field.shape)

    def read(self, document: Document, span: Span, shape: Shape) -> Statement | None:
        """The status in a value. None if it is empty, or a template's list of choices."""
        raw = document.visible[span.start : min(span.end, span.start + _MOST_CHARACTERS)]
        text = _NOISE.sub(lambda match: " " * len(match[0]), raw)
        if " ".join(_WORD.findall(text)).lower() in _EMPTY_VALUES or self._is_menu(text):
            return None
        found = self._word_at(text, 0)
        for step in _STEP.finditer(text) if found else ():
            if text.count("(", 0, step.start()) == text.count(")", 0, step.start()):
                found = self._word_at(text, step.end()) or found
        found = found or self._word_in_sentence(text)
        if not found:
            return Statement(Status.UNKNOWN, span, span, shape, "en")
        status, language, start, end = found
        if status.is_dead and _is_partial(text, start, end):
            status = Status.ACCEPTED
        return Statement(status, span, span.file.span(span.start + start, span.start + end), shape, language)

    def _word_at(self, text: str, position: int) -> tuple[Status, str, int, int] | None:
        """The status that the first words after a position make, longest phrase first."""
        tokens = [token for token, _ in zip(_WORD.finditer(text, position), range(3), strict=False)]
        for count in range(len(tokens), 0, -1):
            meaning, language = self._words.get(" ".join(t[0] for t in tokens[:count]).lower(), ("", ""))
            if meaning == "qualifier":
                return self._word_at(text, tokens[0].end())
            if meaning:
                return Status(meaning), language, tokens[0].start(), tokens[count - 1].end()
        if tokens and tokens[0][0] > "\u2e80":
            for word in self._unspaced:
                if tokens[0][0].startswith(word):
                    meaning, language = self._words[word]
                    return Status(meaning), language, tokens[0].start(), tokens[0].start() + len(word)
        return None

    def _word_in_sentence(self, text: str) -> tuple[Status, str, int, int] | None:
        """As in "This decision was accepted in May"."""
        lead = _NOTICE.match(text)
        return self._word_at(text, lead.end()) if lead else None

    def _is_menu(self, text: str) -> bool:
        choices = re.split(r"[|/,]", text.partition("\n")[0])
        short = (self._word_at(choice, 0) for choice in choices if len(choice.split()) <= 3)
        return len(choices) > 2 and len({found[0] for found in short if found}) > 2

    def _banners(
        self, document: Document, title: Span, header: Sequence[Block], taken: list[Span], has_status: bool
    ) -> Iterator[Statement]:
        for note in re.finditer(r"[(\[]([^()\[\]]+)[)\]]|^(?:\W*adr\W*\d+\W*)?([A-Z]{6,}):", title.text):
            group = note.lastindex or 1
            span = title.file.span(title.start + note.start(group), title.start + note.end(group))
            statement = self.read(document, span, Shape.BANNER)
            if statement and statement.status is not Status.UNKNOWN:
                is_alone = statement.word.text == plain(span.text)
                if (is_alone and not has_status) or (
                    statement.status is Status.SUPERSEDED and self._notice(document, span)
                ):
                    yield statement
        for block in header:
            if block.kind in (Kind.ROW, Kind.FIELD) or block.span.holds(title.start):
                continue
            for sentence in _clauses(document, block.span)[:4]:
                is_taken = any(value.start < sentence.end and sentence.start < value.end for value in taken)
                if not is_taken and (notice := self._notice(document, sentence)):
                    yield notice

    def _notice(self, document: Document, sentence: Span) -> Statement | None:
        """A sentence whose whole point is that this record is dead."""
        text = _NOISE.sub(lambda match: " " * len(match[0]), document.text_of(sentence)[:_MOST_CHARACTERS])
        found = self._word_in_sentence(text)
        if not found or not found[0].is_dead:
            return None
        status, language, start, end = found
        tail = text[end:]
        is_empty_field = re.match(
            r"(?i)[\s*_-]*(?:by)?[\s*_]*:[\W_]*(?:n/?a|none|null|nothing|no\b|not\b|tbd|$)", tail
        )
        is_label_only = re.match(r"(?i)[\s*_-]*by[\W_]*(?:n/?a|none|null|nothing|$)", tail)
        is_whole = (
            language != "en"
            or _WHOLE_TAIL.match(tail)
            or re.match(rf"\s*{words.pattern('verbs', 'by')}\s+(?!part)\W*(?:adr|\d)", tail, re.I)
        )
        if is_empty_field or is_label_only or not is_whole or _is_partial(text, start, end):
            return None
        word = sentence.file.span(sentence.start + start, sentence.start + end)
        return Statement(status, sentence.stripped(), word, Shape.BANNER, language)


def _clauses(document: Document, span: Span) -> list[Span]:
    """Sentences, cut again where a line starts with a capital: headers are often lines with no full stop."""
    cuts = {sentence.start for sentence in sentences(document, span)}
    cuts |= {
        m.end()
        for m in re.compile(r"\n(?=[ *_]*[A-Z][a-z])").finditer(document.visible, span.start, span.end)
    }
    starts = sorted(cuts)
    return [span.file.span(a, b) for a, b in zip(starts, [*starts[1:], span.end], strict=False)]


@cache
def _partial() -> re.Pattern[str]:
    return re.compile(words.pattern("partial"))


def _is_partial(text: str, start: int, end: int) -> bool:
    """Whether the words around a dead status limit it to a part of the record."""
    tail = re.split(r"[.;:—,\n]\s|\((?!(?:in )?part)", text[end : end + 80].lower())[0]
    return bool(_partial().search(text[max(start - 16, 0) : start].lower() + " " + tail))
