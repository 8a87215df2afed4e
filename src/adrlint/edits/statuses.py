"""Rewrites one copy of a status. Dates and remarks are kept."""

import re

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.edits import phrases
from adrlint.edits.base import Edit
from adrlint.edits.layout import insert, lead_of, line_at, row_after, sibling_after
from adrlint.edits.notes import Note
from adrlint.model.records.certainty import undecorated
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.grammar import verb_forms
from adrlint.model.records.model import Record, Shape, Statement, Status
from adrlint.syntax.documents.model import Block, Kind, Link

_SIGN = r"(?:[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff\ufe0f]+|:[a-z_]+:)"
_SIGN_BEFORE = lazy_regex(rf"{_SIGN}[ \xa0]*(?=[*_`]*$)")
_SIGN_AFTER = lazy_regex(rf"[ \xa0]*{_SIGN}")
_CLOSING_MARKS = lazy_regex(r"(?:[*_`]|</(?:b|i|em|strong|code|span|mark|kbd|[A-Z]\w*)>)*")
_NOTHING_MORE = lazy_regex(r"[^\w\n]*(?:$|\n(?![\s>]*[a-z(\d]))|[\s*_`]*[.。](?:\s|$)")
_DATED = lazy_regex(r"(\W*)\d{4}-\d\d-\d\d(\W*)")
_ARROW = lazy_regex(r"(→|->|=>|⇒)\W*$")
_MENU = lazy_regex(r"[*_]*( *[\[({](?:[^,|/\n\d]{1,16}[,|/]){2,12}[^,|/\n\d]{1,16}[\])}])\s*")
_SHIELD = lazy_regex(r"/badge/")
_LONGEST_INFLECTION = 2


def own_statements(record: Record) -> list[Statement]:
    """Beside a status of its own, a Status column with no dates is about other things."""
    statements = list({statement.word: statement for statement in record.statements}.values())
    is_dated = any(field.shape is Shape.COLUMN and is_label(field.name, "date") for field in record.fields)
    own = [statement for statement in statements if is_dated or statement.shape is not Shape.COLUMN]
    return own or statements


class Copy:
    """One place where a record gives its status."""

    def __init__(self, record: Record, statement: Statement, status: Status, when: str) -> None:
        self._document = document = record.document
        self._record = record
        self._statement = statement
        self._status = status
        self._when = when
        self._file = file = document.file
        self._block = document.block_at(statement.word.start)
        self._word = _whole_word(statement)
        self._value = statement.span
        if statement.shape is Shape.FRONT_MATTER:
            opening = re.match(r"(?:[>|][^\n]*|\s*-\s|\[(?=[^]]*\]$))?[\s\"']*", self._value.text)
            self._value = self._value._replace(start=self._value.start + len(opening[0] if opening else ""))
        self._before = undecorated(document, file.span(self._value.start, self._word.start))
        self._after = undecorated(document, file.span(self._word.end, self._value.end))

    @property
    def is_one_word(self) -> bool:
        """The place takes a word and no more: an attribute, a list, a title's prefix, a cell with borders."""
        statement = self._statement
        if statement.shape is Shape.FRONT_MATTER:
            return statement.span.text.lstrip().startswith(("[", "- ", "{"))
        if statement.shape is Shape.BANNER and self._record.title_span.holds(self._word.start):
            return self._file.text.startswith(":", self._word.end)
        is_bordered = self._document.syntax == "rst" and statement.shape in (Shape.ROW, Shape.COLUMN)
        return is_bordered or lead_of(statement.span).endswith(('="', "='"))

    @property
    def says_how_it_ended(self) -> bool:
        """Then it stands, and the successor gets a line of its own."""
        status = self._statement.status
        has_words = re.search(r"[^\W\d_]", self._after.partition("\n")[0])
        return status.is_dead and (status is not Status.SUPERSEDED or bool(has_words))

    def references(self, note: Note) -> str:
        kind = self._block.kind if self._block else None
        if kind in (Kind.FIELD, Kind.HEADING):
            return note.plain_references()
        return note.in_cell() if kind is Kind.ROW else note.references

    def rewrite(self, references: str = "", *, apart: bool = False) -> list[Edit]:
        """With `apart`, the new status is a sentence of its own, which no old remark can qualify."""
        statement, block = self._statement, self._block
        if not references and (statement.status.is_dead or (statement.status is self._status and not apart)):
            return []
        word = phrases.status_word(statement, self._status)
        text = phrases.superseded_by(statement).format(references) if references else word
        link = self._document.link_at(self._word.start)
        if statement.status.is_dead:
            return self._replace_word(word, text, link)
        if block and (step := self._next_step(block, text, apart)):
            return [step]
        is_known = statement.status is not Status.UNKNOWN
        if is_known and link and self._shows_an_image(link):
            return self._replace_word(word, text, link)
        if is_known and not link and not re.search(r"\w", self._before) and _NOTHING_MORE.match(self._after):
            return self._tick_box(word, text) or [*self._drop_signs(), *self._replace_word(word, text, None)]
        if is_known and (menu := self._menu()):
            # Beside a dead status, its other words would put that in doubt.
            return [*self._replace_word(word, text, None), *[Edit(menu, "")] * self._status.is_dead]
        opens_with_a_link = not is_known and verb_forms().match(self._value.text.lower().lstrip("*_"))
        if opens_with_a_link or len(re.findall(r"[^\W\d]+", self._before)) > 1:
            return [insert(self._file, self._value.start, f"{text[0].upper()}{text[1:]}. ")]
        joint = phrases.formerly(statement.language, apart)
        return [insert(self._file, self._value.start, text + joint)]

    def _menu(self) -> Span | None:
        """A template's list of choices, left standing after the one that was made."""
        menu = _MENU.fullmatch(self._file.text, self._word.end, self._value.end)
        return self._file.span(*menu.span(1)) if menu and self._word.text.lower() in menu[1].lower() else None

    def _shows_an_image(self, link: Link) -> bool:
        return link.is_image or link.label.text.startswith("![")

    def _replace_word(self, word: str, text: str, link: Link | None) -> list[Edit]:
        """References go outside emphasis, code and badges, where a link might not work."""
        place = self._word
        if link and not self._shows_an_image(link):
            return [insert(self._file, link.span.end, text.removeprefix(word))]
        if link:
            if not _SHIELD.search(link.target) or not text.startswith(word):
                return [Edit(link.span, text)]
            return [
                *_reword_badge(link.span, place.text, word, self._status),
                insert(self._file, link.span.end, text[len(word) :]),
            ]
        if not text.startswith(word):
            return [Edit(place, text)]
        marks = _CLOSING_MARKS.match(self._file.text, place.end, self._value.end)
        is_opened = re.search(r"[*_`>]$", self._file.text[self._value.start : place.start])
        end = marks.end() if marks and is_opened else place.end
        named = [insert(self._file, end, text[len(word) :])] * (text != word)
        return named if self._statement.status.is_dead else [Edit(place, word), *named]

    def _drop_signs(self) -> list[Edit]:
        """A green tick beside "Superseded" would mislead."""
        file, value, word = self._file, self._value, self._word
        marks = _CLOSING_MARKS.match(file.text, word.end, value.end)
        before = _SIGN_BEFORE.search(file.text, value.start, word.start)
        after = _SIGN_AFTER.match(file.text, marks.end() if marks else word.end, value.end)
        return [Edit(file.span(*match.span()), "") for match in (before, after) if match]

    def _tick_box(self, word: str, text: str) -> list[Edit]:
        """In a list of boxes that has one for it."""
        file, start = self._file, self._word.start
        ticked = re.compile(r"\[[xX]\] *$").search(file.text, max(start - 6, 0), start)
        field = next((field for field in self._record.fields if field.value.holds(start)), None)
        empty = re.compile(rf"\[ \] *{re.escape(word)}(?= *(?:$|\[))", re.IGNORECASE | re.MULTILINE)
        box = empty.search(file.text, field.value.start, field.value.end) if ticked and field else None
        if not ticked or not box:
            return []
        return [
            Edit(file.span(ticked.start(), ticked.start() + 3), "[ ]"),
            Edit(file.span(*box.span()), f"[x] {text}"),
        ]

    def _next_step(self, block: Block, text: str, apart: bool) -> Edit | None:
        """Where the status is a history, its earlier steps stay."""
        file, word, shape = self._file, self._word, self._statement.shape
        if arrow := _ARROW.search(self._before):
            remark = re.compile(r"[*_`]*(?: \([^()\n]*\)| \d{4}-\d\d-\d\d)?").match(file.text, word.end)
            end = min(self._value.end, word.whole_line.end) if apart or not remark else remark.end()
            return insert(file, end, f" {arrow[1]} {text}")
        line = word.whole_line
        dated = _DATED.fullmatch(file.text, max(line.start, block.span.start), word.start)
        if dated and shape is Shape.SECTION:
            entry = f"{self._when}{re.sub(r'[*_`]', '', dated[2])}{text}"
            if line.start > block.span.start:
                return insert(file, line_at(file, block.span.end).end, "\n" + entry)
            return sibling_after(self._document, block, entry)
        if shape is Shape.COLUMN and block.header and self._is_history_table(block):
            names = (label_name(cell.text) for cell in block.header.cells)
            cells = (
                text if is_label(name, "status") else self._when * is_label(name, "date") for name in names
            )
            return row_after(self._document, block, cells)
        return None

    def _is_history_table(self, row: Block) -> bool:
        rows = sum(block.header is row.header for block in self._record.blocks)
        return rows > 1 and self._document.syntax != "rst"


def _whole_word(statement: Statement) -> Span:
    """Scripts without spaces add an ending to the word that was recognised."""
    word = statement.word
    ending = re.compile(r"[^\W\d_]*").match(word.file.text, word.end, statement.span.end)
    is_inflection = ending and len(ending[0]) <= _LONGEST_INFLECTION
    return word._replace(end=ending.end()) if ending and is_inflection else word


def _reword_badge(badge: Span, old: str, new: str, status: Status) -> list[Edit]:
    """The word in its text and in its address, and the colour after that."""
    colour = "-green" if status is Status.ACCEPTED else "-lightgrey"
    pattern = re.compile(rf"\b({re.escape(old)})\b(-\w+)?", re.IGNORECASE)
    return [
        Edit(
            badge.file.span(*match.span()),
            phrases.cased_like(match[1], new.capitalize()) + colour * bool(match[2]),
        )
        for match in pattern.finditer(badge.file.text, badge.start, badge.end)
    ]
