"""Where a record could state a status in a shape that is not read. Comments, code and markup count too."""

import re
from collections.abc import Iterator

from adrlint.base.regexes import lazy_regex
from adrlint.base.words import pattern
from adrlint.model.records import words
from adrlint.model.records.fields import is_label, label_name, outline
from adrlint.model.records.model import Record, Shape
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Kind
from adrlint.syntax.documents.sentences import plain

_LONGEST_STATUS_LINE = 60
_LINES_NEAR_THE_TOP = 15
_TARGET_OR_TAG = lazy_regex(r"\]\([^()]*\)|\]\[[^\[\]]*\]|<[^<>]*>|(?:https?:|link:|xref:)[^\s\[|]*")
_END_OF_A_PART = lazy_regex(r"[|:：—–]| --? ")
_SYMBOL = lazy_regex(r"[\u231a-\u23ff\u2600-\u27bf\U0001f300-\U0001faff]|:[a-z]+(?:_[a-z]+)+:")


def possible_statuses(record: Record, repo: Repository) -> Iterator[int]:
    """The lines that may give one. A status field that was left empty gives none."""
    empty = [field.label.line for field in record.fields if is_label(field.name, "status")]
    yield from _signs_for_words(record)
    yield from (line for line in _labelled(record) if line not in empty)
    for field in record.fields:
        is_tag = field.shape is Shape.FRONT_MATTER and field.name != "title" and field.label.line not in empty
        if is_tag and any(map(repo.log.statuses.word_in_sentence, re.split(r"[,\n]", field.value.text))):
            yield field.label.line
    if not empty:
        yield from _short_lines_of_header(record, repo)
        yield from _lifecycle_words(record)
        yield from _sign_offs(record)


def _labelled(record: Record) -> Iterator[int]:
    labels = "|".join(map(re.escape, words.labels("status")))
    labelled = re.compile(
        rf"^[^\w\n]*(?:{labels})(?: \w+)?[*_ ]*[:：|=][^\w\n]*\w", re.IGNORECASE | re.MULTILINE
    )
    for match in labelled.finditer(record.document.visible, record.span.start, record.span.end):
        yield record.span.file.line_at(match.start())


def _signs_for_words(record: Record) -> Iterator[int]:
    """A status field or section that holds a symbol, a tag, a table, code or a heading of its own."""
    for field in record.fields:
        value = re.sub(r"(?s)<!--.*?-->", "", field.value.text)
        if is_label(field.name, "status") and re.search(r"[^\w\x00-\u206f]|<\w+ ?/>", value):
            yield field.label.line
    for heading, below in zip(record.blocks, record.blocks[1:], strict=False):
        if heading.kind is Kind.HEADING and is_label(label_name(heading.span.text), "status"):
            is_nested = below.kind is Kind.HEADING and len(below.headings) > len(heading.headings)
            if below.kind in (Kind.ROW, Kind.CODE) or is_nested:
                yield below.span.line


def _short_lines_of_header(record: Record, repo: Repository) -> Iterator[int]:
    for block in outline(record.span)[1]:
        for offset, line in enumerate(record.document.text_of(block.span).split("\n")):
            is_short = len(plain(line)) < _LONGEST_STATUS_LINE and not block.span.holds(
                record.title_span.start
            )
            if is_short and any(map(repo.log.statuses.word_in_sentence, re.split(r"[:：|=]", line))):
                yield block.span.line + offset


def _lifecycle_words(record: Record) -> Iterator[int]:
    """Above the first section, a label or a lifecycle word anywhere. Below, one that opens an entry."""
    file, start, end = record.span
    headings = [b.span for b in record.blocks if b.kind is Kind.HEADING and b.span != record.title_span]
    body = file.line_at(headings[0].start) if headings else record.title_span.line + 3
    labels, lifecycle = words.labels("status"), words.fillers("lifecycle")
    titles = {span.line for span in headings}
    for number, line in enumerate(file.text[start:end].lower().split("\n"), record.span.line):
        found = re.findall(r"[^\W\d_]+", line)
        if not found or number == record.title_span.line or found[0] == "title":
            continue
        if number < body:
            is_trace = not (lifecycle.isdisjoint(found) and labels.isdisjoint(found))
        elif number in titles:
            is_trace = found[1:] == ["status"] or found[:2] == ["status", "of"] or set(found) <= lifecycle
        else:
            is_trace = not lifecycle.isdisjoint(_openers(line, number < body + _LINES_NEAR_THE_TOP))
        if is_trace:
            yield number


def _openers(line: str, is_near_the_top: bool) -> Iterator[str]:
    """The first word of a short line or cell. Near the top or beside a date, that of each part of a line."""
    text = _TARGET_OR_TAG.sub(" ", line.replace("</td>", "|"))
    if is_near_the_top or re.search(r"\b\d{4}-\d\d", text):
        parts = _END_OF_A_PART.split(text)
    else:
        parts = [cell for cell in text.split("|") if len(cell.strip()) < _LONGEST_STATUS_LINE]
    return (word[0] for part in parts if (word := re.search(r"[^\W\d_]+", part)))


def _sign_offs(record: Record) -> Iterator[int]:
    """A section or field for the approval, and a symbol in the header or on a line of its own."""
    header = outline(record.span)[1]
    for block in record.blocks:
        text = block.span.text
        is_sign = _SYMBOL.search(text) and (block in header or not re.search(r"\w", text))
        is_label_line = block.kind is Kind.HEADING or ":" in text[:_LONGEST_STATUS_LINE]
        if (is_sign and block.kind is not Kind.CODE) or (
            is_label_line and pattern("homes.sign_off").fullmatch(label_name(text.partition(":")[0]))
        ):
            yield block.span.line
