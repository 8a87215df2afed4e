"""Reads a file, or one entry of a single-file log, as a record."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from adrlint.base.places import parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span
from adrlint.model.records.fields import header_blocks, is_label, label_name, outline, read_fields
from adrlint.model.records.model import Body, Field, Home, Record, Shape
from adrlint.model.records.names import Name, folder_name, is_front_page, name_of, normal_number, slugify
from adrlint.model.records.statements import StatementFinder
from adrlint.model.records.status import OwnWords, StatusReader, reader_of
from adrlint.syntax.documents.literal import as_read, literal
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.parse import opening_heading, parse
from adrlint.syntax.documents.sentences import plain

_TITLE_ID = lazy_regex(
    r"\[?((?:[A-Z]+-){0,2}(?i:adr|decision)(?:-[A-Za-z]+){0,2}|[A-Z]{1,4}(?=-\d| ?0\d)|D(?=\d))?[-‑ #:]*"
    r"(\d{1,6}(?:\.\d{1,2})?[a-z]?)(?![\w-]|\.\d)\]?[\s.:：)—–-]*"
)
_DATE = lazy_regex(r"(?<!\d)((?:19|20)\d\d)[-/.](0?[1-9]|1[0-2])[-/.](0?[1-9]|[12]\d|3[01])(?!\d)")


def read_record(file: TextFile, home: Home, statuses: StatusReader) -> Record:
    return _read_record(file, home, statuses.own_words)


@per_file
def _read_record(file: TextFile, home: Home, own_words: OwnWords) -> Record:
    name = name_of(file.path)
    if is_front_page(file.path) and not (name.digits or name.date):
        name = folder_name(parent(file.path))
    title_span, title = _own_title(file)
    if written := _TITLE_ID.match(title):
        prefix = (written[1] or "").upper()
        is_same_number = normal_number(written[2]) == name.number
        is_id = bool(prefix) and ("ADR" in prefix or written[2].startswith("0") or is_same_number)
        if is_id and not name.prefix and not name.date and prefix != "DECISION":
            name = name._replace(prefix=prefix, digits=name.digits or written[2])
        if is_id or is_same_number or written[0].rstrip()[-1] in ".:":
            title = title[written.end() :]
    identifier = f"{name.prefix or 'ADR'}-{name.digits}" if name.digits else name.stem
    whole = file.span(0, len(file.text))
    title = title or name.slug.replace("-", " ")
    return _record(file.path, identifier, name, home, whole, title, title_span, own_words)


def _own_title(file: TextFile) -> tuple[Span, str]:
    heading = opening_heading(file)
    if heading and not _is_section_name(label_name(heading.text)):
        return heading, as_read(heading.text)
    span = _title_span(parse(file))
    return span, _title(parse(file), span)


def _title(document: Document, span: Span) -> str:
    """A value of the front matter is no markup."""
    front = document.front_matter.get("title")
    if front is None or front.value != span:
        return as_read(document.text_of(span))
    quote = span.file.text[span.start - 1]
    text = re.sub(r'\\(["\\])', r"\1", front.text) if quote == '"' else front.text
    return as_read(literal(text.replace("''", "'") if quote == "'" else text, "markdown"))


def _title_span(document: Document) -> Span:
    headings = [h for h in document.headings[:3] if not _is_section_name(label_name(h.span.text))]
    front = document.front_matter.get("title")
    if top := next((heading for heading in headings if heading.level == 1), None):
        return top.span
    if front:
        return front.value
    if headings and headings[0] is document.headings[0]:
        return headings[0].span
    first = next((block for block in document.blocks if block.kind is not Kind.FIELD), None)
    return document.file.line_span(first.span.line if first else 1)


def _is_section_name(name: str) -> bool:
    return any(is_label(name, kind) for kind in ("status", "context", "decision"))


def _record(
    key: str,
    identifier: str,
    name: Name,
    home: Home,
    span: Span,
    title: str,
    title_span: Span,
    own_words: OwnWords,
) -> Record:
    read_body = partial(_read_body, span, title_span, home.is_file, name.date, own_words)
    return Record(key, identifier, name.number, name.slug, home, span, title, title_span, read_body)


@per_span
def _read_body(
    span: Span, title_span: Span, is_entry: bool, named_date: str | None, own_words: OwnWords
) -> Body:
    document = parse(span.file)
    blocks, header, fields = outline(span)
    is_row = is_entry and blocks[0].kind is Kind.ROW
    fields = tuple(_columns(document, blocks[0])) if is_row else fields
    statements = StatementFinder(document, reader_of(own_words)).find(title_span, header, fields, blocks)
    return Body(_date(fields) or named_date, fields, tuple(statements))


def _date(fields: Sequence[Field]) -> str | None:
    for kind in ("date", "status"):
        for field in fields:
            if is_label(field.name, kind) and (date := _first_date(field.value.text)):
                return date
    return None


def _first_date(text: str) -> str | None:
    match = _DATE.search(text)
    return f"{match[1]}-{match[2]:0>2}-{match[3]:0>2}" if match else None


def _columns(document: Document, row: Block) -> Iterator[Field]:
    for label, cell in zip((row.header or row).cells, row.cells, strict=False):
        yield Field(label_name(document.text_of(label)), label, cell, Shape.COLUMN)


def read_entries(document: Document, home: Home, statuses: StatusReader) -> list[Record]:
    """The decisions of a log kept in one file: a heading each, or a table row each."""
    return list(_read_entries(document.file, home, statuses.own_words))


@per_file
def _read_entries(file: TextFile, home: Home, own_words: OwnWords) -> list[Record]:
    document = parse(file)
    entries: dict[str, Record] = {}
    for span, title_span, id_text in list(_heading_entries(document)) or list(_row_entries(document)):
        title = _title(document, title_span)
        date = _first_date(id_text[:30])
        written = None if date and not id_text[:1].isalpha() else _TITLE_ID.match(id_text)
        if written:
            identifier = id_text[: written.end(2)].lstrip("[")
            title = title[written.end() :] if title == id_text else title
        else:
            identifier = title = re.sub(r"^[\W\d]*(?i:decision:)?\s*", "", title) or title
        name = Name(identifier, slugify(title), "", written[2] if written else None, date)
        key = f"{home.path}::{identifier}"
        if key in entries:
            key = f"{key}@{span.line}"
        entries[key] = _record(key, identifier, name, home, span, title, title_span, own_words)
    return list(entries.values())


def _heading_entries(document: Document) -> Iterator[tuple[Span, Span, str]]:
    texts = {heading: plain(document.text_of(heading.span)) for heading in document.headings}
    with_id = [h for h, text in texts.items() if (match := _TITLE_ID.match(text)) and match[1]]
    marked = with_id or [h for h, text in texts.items() if re.match(r"[\[#]?\d|(?i:decision: )", text)]
    if not marked:
        marked = [h for h in texts if h.level > 1 and _states_a_decision(document, h)]
    level = min((heading.level for heading in marked), default=0)
    for heading in marked:
        if heading.level == level and (body := document.body_of(heading)):
            yield heading.span._replace(end=body[-1].span.end), heading.span, texts[heading]


def _states_a_decision(document: Document, heading: Block) -> bool:
    header = header_blocks(document, [heading, *document.body_of(heading)])
    names = [field.name for field in read_fields(document, header)]
    return any(is_label(name, kind) for name in names for kind in ("status", "decision"))


def _row_entries(document: Document) -> Iterator[tuple[Span, Span, str]]:
    for row in document.blocks:
        if row.header is None:
            continue
        cells = {field.name: field.value for field in _columns(document, row)}
        title = next(
            (cell for name, cell in cells.items() if is_label(name, "decision") or name == "title"), None
        )
        link = document.link_at(row.cells[0].start) or (title and document.link_at(title.start))
        # A table that links each row to a file is an index.
        if title and title.text and not (link and not link.target.startswith(("#", "http"))):
            yield row.span, title, plain(row.cells[0].text)
