"""The options that a record weighed and did not take."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from adrlint.base.grouping import firsts
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.choices.passages import clipped, heading_name, opening, phrase
from adrlint.model.records.model import Record
from adrlint.syntax.documents.model import Block, Kind
from adrlint.syntax.documents.sentences import plain, sentences

_BOLD_LEAD = lazy_regex(r"\*\*[^*]{1,200}\*\*")
_NAME_END = lazy_regex(r"[:：;,(（]|\s[—–-]+\s|—|\.(?:\s|$)")
_CLAUSE_END = lazy_regex(
    r"[:;,()—–]|\.(?:\s|$)|\s(?:-|for|to|as|in|on|when|which|that|because|since|so|with)\s|$"
)
_OVER = lazy_regex(r"\bover\s", re.IGNORECASE)
_SEPARATOR = lazy_regex(r"\s(?:or|and|/)\s")


class Option(NamedTuple):
    name: str
    """As written, without markup, numbering or the remarks after it."""
    span: Span
    """The heading, item or cell that lists it, or its words in a sentence."""


class Listed(NamedTuple):
    option: Option
    number: str
    """The "2" or "b" of "Option B", in lower case."""
    text: str


def rejected_options(record: Record) -> list[Option]:
    """Listed options that lost, and the Y of "X instead of Y" and "X over Y". Each name comes once.

    A list that also holds the winner gives nothing unless the winner can be told from the rest.
    """
    passages = [clipped(record.title_span), *(clipped(block.span) for block in opening(record)[:3])]
    statements = [sentence for span in passages for sentence in sentences(record.document, span)]
    contrasted = [option for statement in statements for option in _contrasted(record, statement)]
    decision = " ".join(_winning_part(record, statement) for statement in statements)
    listed = [
        option
        for blocks, holds_winner in _option_lists(record)
        for option in _losers(list(_entries(record, blocks)), holds_winner, decision)
    ]
    options = firsts([*listed, *contrasted], lambda option: option.name.lower())
    return sorted(options, key=lambda option: option.span.start)


def option_chosen_by(record: Record, line: Block) -> Span | None:
    """The words of the listed option that a `Chosen option` line names only by its number."""
    entry = entry_chosen_by(record, line)
    if not entry:
        return None
    span = entry.option.span
    return span._replace(start=span.start + max(span.text.find(entry.option.name), 0))


def entry_chosen_by(record: Record, line: Block) -> Listed | None:
    said = plain(record.document.text_of(clipped(line.span)))
    label = phrase("options.chosen_line").match(said)
    number = label and phrase("options.number").match(said[label.end() :].lstrip(" \"'“"))
    if not number:
        return None
    lists = (blocks for blocks, holds_winner in _option_lists(record) if holds_winner)
    entries = (entry for blocks in lists for entry in _entries(record, blocks))
    return next((entry for entry in entries if entry.number == (number[1] or number[2]).lower()), None)


def contrast_in(record: Record, sentence: Span) -> re.Match[str] | None:
    """The "instead of" or "over" that parts the winner from the loser. Offsets are the file's."""
    text = record.document.visible
    if contrast := phrase("options.contrast").search(text, sentence.start, sentence.end):
        return contrast
    over = _OVER.search(text, sentence.start, sentence.end)
    if not over or phrase("options.carriers").match(text, over.end()):
        return None
    compares = phrase("options.comparing").search(text, sentence.start, over.start())
    return over if compares or record.title_span.holds(over.start()) else None


def _contrasted(record: Record, sentence: Span) -> Iterator[Option]:
    contrast = contrast_in(record, sentence)
    if not contrast:
        return
    text, start = record.document.visible, contrast.end()
    clause_end = _CLAUSE_END.search(text, start, sentence.end)
    end = clause_end.start() if clause_end else sentence.end
    cuts = [start, *(edge for match in _SEPARATOR.finditer(text, start, end) for edge in match.span()), end]
    for first, last in zip(cuts[::2], cuts[1::2], strict=True):
        if name := plain(text[first:last]).strip("\"'“”[]"):
            yield Option(name, sentence.file.span(first, last).stripped())


def _winning_part(record: Record, sentence: Span) -> str:
    text = record.document.visible
    stops = (
        contrast_in(record, sentence),
        phrase("options.reason").search(text, sentence.start, sentence.end),
    )
    end = min((stop.start() for stop in stops if stop), default=sentence.end)
    said = plain(text[sentence.start : end]).lower()
    return "" if phrase("options.lost").search(said) else said


def _option_lists(record: Record) -> Iterator[tuple[Sequence[Block], bool]]:
    """The blocks of each list of options, and whether its label says that the winner is among them."""
    for index, block in enumerate(record.blocks):
        is_label = block.kind is Kind.PARAGRAPH and block.span.text.rstrip("*_").endswith(":")
        if not (is_label or block.kind is Kind.HEADING) or block.span == record.title_span:
            continue
        name = heading_name(record, block)
        has_losers = phrase("headings.losers").search(name)
        if len(name) > 50 or phrase("options.number").match(name):
            continue
        if has_losers or phrase("headings.options").search(name):
            items = takewhile(lambda item: item.lead is not None, record.blocks[index + 1 :])
            yield list(items) if is_label else record.document.body_of(block), not has_losers


def _entries(record: Record, blocks: Sequence[Block]) -> Iterator[Listed]:
    for position, block in enumerate(_entry_blocks(blocks), 1):
        span = clipped(block.cells[0] if block.cells else block.span)
        written = record.document.text_of(span)
        bold = _BOLD_LEAD.match(written)
        name = plain(written)
        number = phrase("options.number").match(name)
        start = number.end() if number else 0
        name = (bold and plain(bold[0])[start:]) or name[start:]
        name = _NAME_END.split(name, maxsplit=1)[0].strip(" \"'“”✅❌")
        if name and not phrase("headings.aspects").match(name):
            label = (number[1] or number[2]).lower() if number else str(position)
            yield Listed(Option(name, span), label, plain(record.document.text_of(clipped(block.span))))


def _entry_blocks(blocks: Sequence[Block]) -> list[Block]:
    """Subheadings if there are any, else paragraphs that open in bold, else items, else table rows."""
    for kind in (Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM, Kind.ROW):
        found = [block for block in blocks if block.kind is kind]
        if kind is Kind.PARAGRAPH:
            found = [block for block in found if not block.level and block.span.text.startswith("**")]
        elif kind is Kind.ROW:
            found = [block for block in found if block.header]
        if found:
            top = min(block.level for block in found)
            return [block for block in found if block.level == top]
    return []


def _losers(entries: Sequence[Listed], holds_winner: bool, decision: str) -> list[Option]:
    marked = [entry for entry in entries if phrase("options.lost").search(entry.text)]
    winners = [entry for entry in entries if entry not in marked and _won(entry, decision)]
    if holds_winner and not winners:
        return [entry.option for entry in marked]
    return [entry.option for entry in entries if entry not in winners]


def _won(entry: Listed, decision: str) -> bool:
    name = re.escape(entry.option.name.lower().removeprefix("use "))
    is_named = re.search(rf"(?<![\w-])(?:{name}|(?:option|alternative) #?{entry.number})(?![\w-])", decision)
    return bool(is_named or phrase("options.won").search(entry.text[: len(entry.option.name) + 40]))
