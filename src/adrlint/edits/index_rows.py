"""Writes a row for an index, in the shape of those that it has."""

import re
from collections.abc import Iterator

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import pattern
from adrlint.edits.base import Edit
from adrlint.edits.layout import applied, is_edited
from adrlint.edits.phrases import cased_like, status_word
from adrlint.edits.pointing import digits_like, link_of, retarget
from adrlint.model.records.fields import is_label
from adrlint.model.records.indexes import Index, Row, column_names
from adrlint.model.records.model import Record, Shape, Statement, Status
from adrlint.model.records.words import status_words
from adrlint.syntax.documents.literal import as_read, literal

_DATE = lazy_regex(r"(?<![\w/-])\d{4}-\d\d(?:-\d\d)?(?![\w/-])")
_LABEL = lazy_regex(r"[*`]*(?:(?:[A-Z]{1,4}[- ]?)?\d[\d.]*[a-z]?\b[\s*`.:–—-]*)?(?=(.*?)[*]*$)", re.S)
_WORD = lazy_regex(r"[^\W_]+")
_SYMBOL = lazy_regex(r"[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f? ?|:[a-z_]+: ?")


def status_like(given: Statement, record: Record, index: Index) -> Edit:
    """Gives a row the record's status, as another row writes it, else in the record's own word."""
    whole = given.span.stripped()
    # The `statuses` setting may have overruled the record's own word.
    own = next((s.word.text for s in record.statements[:1] if s.status is record.status), record.status.value)
    alike = [cell for cell in index.status_cells if cell.status is record.status and _is_bare(cell)]
    if alike and given.shape is Shape.COLUMN and _is_bare(given):
        model = max(alike, key=lambda cell: cell.word.text.lower() == own.lower())
        return Edit(whole, model.span.stripped().text)
    # "Superseded in part" is accepted, but its word is not.
    is_partial = record.status is Status.ACCEPTED and status_words().get(own.lower(), ("",))[0] != "accepted"
    word = status_word(given, record.status) if is_partial else own.capitalize()
    word = cased_like(given.word.text, word)
    before = whole.file.span(whole.start, given.word.start)
    # A tick or a coloured dot would go on telling the old status.
    return Edit(before._replace(end=given.word.end), _SYMBOL.sub("", before.text) + word)


def _is_bare(statement: Statement) -> bool:
    return _WORD.findall(_SYMBOL.sub("", statement.span.text)) == _WORD.findall(statement.word.text)


class Draft:
    """A copy of one row, rewritten for another record. `gaps` counts what it could not fill in."""

    def __init__(self, model: Row, record: Record, index: Index) -> None:
        self._model, self._record, self._index = model, record, index
        self.gaps = 0
        self.text = ""
        self._pointers = self._pointer_edits()
        if self._pointers:
            block = model.block
            parts = zip(block.cells or [block.span], column_names(block) or [""], strict=True)
            edits = [self._rewritten(span.stripped(), column) for span, column in parts]
            self.text = applied(model.lines, [padded(edit) for edit in edits] if block.cells else edits)

    def _pointer_edits(self) -> list[Edit]:
        """The path and the number. A reference-style link would need a definition as well."""
        model, record = self._model, self._record
        reference, span = model.reference, model.block.span
        if reference.target and not (reference.target_span and span.holds(reference.target_span.start)):
            return []
        if not model.record or (model.record.prefix != record.prefix and record.number):
            return []
        edits = list(retarget(reference, record, model.record)) if reference.target else []
        if reference.target and not edits:
            return []
        if record.number and model.record.number:
            first = model.block.cells[0] if model.block.cells else span
            if match := re.search(rf"(?<![\d.])0*{re.escape(model.record.number)}(?!\d)", first.text[:24]):
                digits = span.file.span(first.start + match.start(), first.start + match.end())
                edits += _apart([Edit(digits, digits_like(match[0], record))], edits)
        return edits

    def _rewritten(self, span: Span, column: str) -> Edit:
        edits = [edit for edit in self._pointers if span.holds(edit.span.start)]
        title = literal(self._record.title, self._index.document.syntax)
        title = title.replace("|", "\\|") if self._model.block.cells else title
        if self._model.block.cells and not edits:
            return Edit(span, self._cell(span, column, title))
        given = self._model.status
        if given and given.shape is Shape.FIELD and self._record.statements:
            edits.append(status_like(given, self._record, self._index))
        edits += _apart(list(self._title_edits(span, title)), edits)
        dates = (
            span.file.span(*match.span()) for match in _DATE.finditer(span.file.text, span.start, span.end)
        )
        edits += _apart([Edit(date, self._date_like(date.text)) for date in dates], edits)
        rest = applied(span, [Edit(edit.span, " ") for edit in edits])
        known = {*_WORD.findall(self._record.prefix.lower()), "adr", "xref", "link", "doc"}
        # A tick or a strike-through tells the model's status.
        has_same_status = self._model.record and self._model.record.status is self._record.status
        is_marked = "~~" in rest or _SYMBOL.search(rest)
        if set(_WORD.findall(rest.lower())) <= known and (has_same_status or not is_marked):
            return Edit(span, applied(span, edits))
        # Whatever else the model says is about its own record.
        self.gaps += 1
        pointer = self._model.reference.span
        return Edit(span, applied(pointer, [edit for edit in edits if pointer.holds(edit.span.start)]))

    def _title_edits(self, span: Span, title: str) -> Iterator[Edit]:
        """The model's title; else the words of its link after the number, which stand for it."""
        text, old = span.file.text, self._model.record and self._model.record.title
        link = link_of(self._model.reference)
        if link and span.holds(link.span.start) and link.label != link.target_span:
            match = _LABEL.match(text, link.label.start, link.label.end)
            if match and re.search(r"[^\W\d]", match[1]) and not re.search(r"\.[a-z]{2,4}`?$", match[1]):
                yield Edit(span.file.span(*match.span(1)), title)
                return
        start = link.span.end if link and span.holds(link.span.start) else span.start
        if old and (found := re.compile(re.escape(old), re.I).search(text, start, span.end)):
            yield Edit(span.file.span(*found.span()), title)

    def _cell(self, span: Span, column: str, title: str) -> str:
        model, record = self._model, self._record
        if is_label(column, "status") and model.status and record.statements:
            edit = status_like(model.status, record, self._index)
            return applied(span, [edit]) if _is_bare(model.status) else edit.text.strip("*_` ")
        if pattern("integrity.title_column").fullmatch(column) or (
            model.record and as_read(span.text) == model.record.title
        ):
            return title
        if is_label(column, "date") and _DATE.fullmatch(span.text):
            return self._date_like(span.text)
        if not _WORD.search(span.text) and not _SYMBOL.search(span.text):
            return span.text
        self.gaps += 1
        return title if pattern("integrity.summary_column").fullmatch(column) else ""

    def _date_like(self, written: str) -> str:
        self.gaps += not self._record.date
        return (self._record.date or "")[: len(written)]


def _apart(edits: list[Edit], taken: list[Edit]) -> list[Edit]:
    return [edit for edit in edits if not is_edited(edit.span, taken)]


def padded(edit: Edit) -> Edit:
    """Keeps the bars of an aligned table where they are, as far as the text allows."""
    span, text = edit
    spaces = re.compile(r" *(?=\|)").match(span.file.text, span.end)
    if not spaces or len(spaces[0]) < 2 or not span.text:
        return edit
    return Edit(span._replace(end=spaces.end()), f"{text} ".ljust(spaces.end() - span.start))
