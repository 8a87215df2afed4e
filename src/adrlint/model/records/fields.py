"""A record's labelled values, in every shape that people write them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.model.records import words
from adrlint.model.records.model import Field, Shape
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import plain

_NAME = r"[^\W\d_](?:[^\W\d]|[ /-]){0,40}?(?: ?\([^()\n]{1,60}\))?"
_OPEN, _CLOSE = r"(?:\*\*|__|<b>|<strong>)", r"(?:\*\*|__|</b>|</strong>)"
# The first test only repeats the others, but rules out the inside of a word at once.
_FIELD_START = (
    r"(?<![a-z])(?:^|(?<=[·|•；｜\u3000])|(?<=<br>)|(?<=<br/>)|(?<=[.,;—–/\d -] )(?=Status:)"
    r"|(?<=[ .])(?=\*\*[A-Z][^*\n]{1,30}(?::\*\*|\*\*:)))"
)
_BOLD_LABEL = rf"{_OPEN}({_NAME})(?: ?[:：]{_CLOSE}|{_CLOSE}(?:\s?[:：]|(?= )))"
_PLAIN_LABEL = rf"[*_]?({_NAME})[*_]?[ \xa0]?(?<!\blink)(?<!\bxref)(?::(?!//):?(?:[*_]+(?=\s))?|：)"
_LABEL = lazy_regex(
    rf"{_FIELD_START}[^\w\n\[(`\"]{{0,8}}?(?:{_BOLD_LABEL}|{_PLAIN_LABEL})[ \t\xa0]*", re.MULTILINE
)
# A status inside markup, by a piece of text that it needs: an attribute, table cells, an admonition's title.
_IN_MARKUP = {
    "=": lazy_regex(r"""(?i)<\w[^<>]{0,500}?\b(status)=["']([^"'<>]+)["']"""),
    "<td": lazy_regex(r"(?i)>\s*+(status):?\s*+(?:</\w+>\s*+)++<td[^<>]*+>\s*+(?:<\w[^<>]*+>\s*+)*+([^<>]+)"),
    "<span": lazy_regex(r"(?i)>((?:\w+ )?status):?</\w+>\s*+<span[^<>]*+>([^<>]+)"),
    ' "': lazy_regex(r'(?i)\A(?:[!?]{3}\+? )?\w+ "(status): ([^"\n]+)"'),
}
_LINK_HEADING = lazy_regex(r"(?:partially )?(?:super[sc]ede[sd]|amend(?:s|ed by)|replace[sd])(?: by)?")
_LONGEST_LABEL = 200
_METADATA_HEADINGS = ("metadata", "meta", "date", "deciders", "authors", "author", "info", "tags", "title")


@lru_cache(maxsize=1024)
def label_name(text: str) -> str:
    """A label or heading without markup, numbering or decoration."""
    name = plain(text[:_LONGEST_LABEL]).lower().replace("_", " ").replace("-", " ")
    return re.sub(r"^[\W\d]+|[^\w)]+$", "", name)


def is_label(name: str, kind: str) -> bool:
    """Also where a translation stands beside it: "ステータス (Status)", "Status / Estado"."""
    known = words.labels(kind)
    return name in known or (
        ("(" in name or "/" in name or "（" in name) and re.split(r" ?[(/（]", name)[0] in known
    )


def is_in_links_section(block: Block) -> bool:
    return block.section is not None and label_name(block.section.span.text) in words.labels("links")


@per_span
def outline(record: Span) -> tuple[tuple[Block, ...], list[Block], tuple[Field, ...]]:
    """A record's blocks, those of its header, and its fields."""
    document = parse(record.file)
    blocks = tuple(document.blocks_in(record))
    header = header_blocks(document, blocks)
    return blocks, header, tuple(read_fields(document, header))


def header_blocks(document: Document, blocks: Sequence[Block]) -> list[Block]:
    """What stands before the first section of substance, and status sections wherever they are."""
    title = next((block for block in blocks if block.kind is Kind.HEADING), None)
    header = []
    in_header, before_body = True, True
    for block in blocks:
        if block.kind is Kind.HEADING:
            name = label_name(
                document.text_of(block.span).replace(" - ", ":").replace(" — ", ":").partition(":")[0]
            )
            is_nested = block.section is not None and block.section is not title and not before_body
            in_header = (is_label(name, "status") or bool(_LINK_HEADING.fullmatch(name))) and not is_nested
            if before_body and not in_header:
                is_body = is_label(name, "context") or is_label(name, "decision")
                is_notice = "super" in name or "deprecated" in name
                in_header = before_body = (
                    (block is title and not is_body) or is_notice or name in _METADATA_HEADINGS
                )
        if in_header and block.kind is not Kind.CODE:
            header.append(block)
    return header


def read_fields(document: Document, header: Sequence[Block]) -> Iterator[Field]:
    if header and header[0].kind is Kind.FIELD:
        uses = Counter(field.key for field in document.front_matter.fields)
        for field in document.front_matter.fields:
            # A nested key that is repeated, or also stands at the top, belongs to a list: options, a history.
            if field.depth and uses[field.key] > 1:
                continue
            label = field.span._replace(end=field.span.start + len(field.key))
            name = label_name(re.sub(r"(?<=[a-z])By$", " by", label.text))
            yield Field(name, label, field.value, Shape.FRONT_MATTER)
    for index, block in enumerate(header):
        if block.kind is Kind.ROW:
            yield from row_fields(document, block)
        elif block.kind is Kind.HEADING:
            yield from _heading_fields(document, header, index)
        elif block.kind is not Kind.FIELD:
            yield from _with_nested_value(list(inline_fields(document, block.span)), header, index)


def inline_fields(document: Document, span: Span) -> Iterator[Field]:
    text = document.text_of(span)
    if not any(map(text.__contains__, (":", "*", "：", "=", "<td", "<span"))):
        return
    matches = [match for match in _LABEL.finditer(text) if _is_field(match)]
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        value = text[match.end() : following.start() if following else None].rstrip(" \n·|•；｜\u3000\\")
        group = 1 if match[1] else 2
        label = span.file.span(span.start + match.start(group), span.start + match.end(group))
        start = span.start + match.end()
        yield Field(
            label_name(match[group]), label, span.file.span(start, start + len(value)).stripped(), Shape.FIELD
        )
    patterns = [pattern for sign, pattern in _IN_MARKUP.items() if sign in text and "status" in text.lower()]
    for match in (match for pattern in patterns for match in pattern.finditer(text)):
        label, quoted = (
            span.file.span(span.start + match.start(n), span.start + match.end(n)) for n in (1, 2)
        )
        yield Field("status", label, quoted, Shape.FIELD)


def _is_field(match: re.Match[str]) -> bool:
    """A bold word with no colon is a label only if we know it."""
    if ":" in match[0] or "：" in match[0]:
        return True
    name = label_name(match[1])
    return is_label(name, "status") or name == "date" or bool(_LINK_HEADING.fullmatch(name))


def _with_nested_value(fields: list[Field], header: Sequence[Block], index: int) -> list[Field]:
    """A label with nothing after it takes the list under it, or the next paragraph."""
    if not fields or fields[-1].value.text:
        return fields
    end = index + 1
    while end < len(header) and header[end].lead is header[index]:
        end += 1
    is_bare_status = is_label(fields[-1].name, "status") and header[index].kind is Kind.PARAGRAPH
    if end == index + 1 < len(header) and is_bare_status and header[end].kind is Kind.PARAGRAPH:
        end += ":" not in header[end].span.text
    if end > index + 1:
        value = header[index + 1].span._replace(end=header[end - 1].span.end)
        fields[-1] = fields[-1]._replace(value=value)
    return fields


def _heading_fields(document: Document, header: Sequence[Block], index: int) -> Iterator[Field]:
    heading = header[index]
    inline = [field for field in inline_fields(document, heading.span) if field.value.text]
    if inline:
        yield from inline
        return
    if dashed := re.match(r"(.{1,30}?) [-—] (?=\S)", heading.span.text):
        file, start, end = heading.span
        if is_label(name := label_name(dashed[1]), "status"):
            yield Field(
                name,
                file.span(start, start + dashed.end(1)),
                file.span(start + dashed.end(), end),
                Shape.FIELD,
            )
            return
    end = index + 1
    while end < len(header) and header[end].kind is not Kind.HEADING:
        end += 1
    name = label_name(document.text_of(heading.span))
    if end > index + 1 and (index > 0 or is_label(name, "status")):
        yield Field(
            name, heading.span, header[index + 1].span._replace(end=header[end - 1].span.end), Shape.SECTION
        )


def row_fields(document: Document, row: Block) -> Iterator[Field]:
    names = [label_name(document.text_of(cell)) for cell in (row.header or row).cells]
    has_columns = any(is_label(name, "status") for name in names[1:]) or (
        len(names) > 1
        and is_label(names[0], "status")
        and _starts_with_a_status_column(document, row.header or row)
    )
    if has_columns and row.header:
        for name, label, cell in zip(names, row.header.cells, row.cells, strict=False):
            yield Field(name, label, cell, Shape.COLUMN)
    elif not has_columns and len(row.cells) > 1:
        yield Field(label_name(document.text_of(row.cells[0])), row.cells[0], row.cells[1], Shape.ROW)


def _starts_with_a_status_column(document: Document, first_row: Block) -> bool:
    """As in "| Status | Owner |" heads columns, where "| Status | Accepted |" is itself a field."""
    below = document.blocks[document.index_at(first_row.span.start) + 1 :][:1]
    first_cell = label_name(below[0].cells[0].text) if below and below[0].header is first_row else ""
    if len(first_row.cells) > 2:
        return True
    # The row below may be a field too: "| Superseded by | ADR-2 |".
    is_a_field = label_name(first_row.cells[1].text).partition(" ")[0] in words.status_words()
    return not is_a_field and first_cell.partition(" ")[0] in words.status_words()
