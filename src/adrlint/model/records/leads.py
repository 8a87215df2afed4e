"""Whom a record's links may lead to, going by its raw text, which is far cheaper than reading them.

A link's reference stands in the sentence of its verb, or in the blocks under its label.
"""

import re
from bisect import bisect_right
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile, per_file
from adrlint.model.records.model import Record
from adrlint.model.records.names import name_of, stem_of
from adrlint.model.records.resolver import unquoted
from adrlint.model.records.signs import signs_in
from adrlint.syntax.documents.front_matter import read_front_matter

_MARKS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
# What surely ends a sentence: a new item or row, or a full stop outside a link and a comment.
_BREAK = lazy_regex(
    r"\n(?: {0,3}[-*+] |(?<=\|\n)\|)"
    r"|\.(?<=[a-z)`*]{3}\.)[*)]{0,3}\s+(?=[A-Z*`\d])(?![^\[\]]{0,300}\]|[^<>]{0,300}-->)"
)
# In a block of HTML, a dash starts no item. A tag in a code span opens none.
_HTML = lazy_regex(r"(?m)^[^\w\n`]*<")
_HEADING_OR_COLUMNS = lazy_regex(r"[^\w\n]*(?:#|<h)|.*\n[ >|:]*[=-][-=|: ]*\n")
_WITHOUT_VALUE = lazy_regex(r"[\w /-]{1,41}(?:\([^()\n]*\))? ?[:：*_<](?:</?\w+>|[^\w\n]|_){0,20}(?:\n|!--)")
_NEXT_HEADING = lazy_regex(r"\n\n#+ ")
_DEFINITION = lazy_regex(r"\]:\s*.*")
# "Step 7" is no record: after a word, a number must be padded, start a file's name, or have the right word.
_OF_A_RECORD = (
    r"0+|(?<![A-Za-z§])(?<![A-Za-z][ _-])|(?=\d+(?:\.\d+)?[a-z]?(?:[-_/]|\.[a-z]))"
    r"|(?i:(?<=dr)|(?<=drs)|(?<=(?:dr|or|by).)|(?<=(?:drs|and|des).))"
)
_NUMBER = lazy_regex(rf"(?=\d)(?:(?:19|20)\d\d-\d\d-\d\d|(?:{_OF_A_RECORD})(\d+)(?:\.\d+)*|\d+(?:\.\d+)*)")
# Beyond these, finding the sentence of each sign costs more than it spares.
_MOST_SIGNS = 100
_LONGEST_PARAGRAPH = 20_000


class Leads(NamedTuple):
    numbers: set[str]
    """Without leading zeros."""
    letters: bytes
    """The text without its marks and spaces, since a slug may be spelt with any."""


class Names(NamedTuple):
    """A reference to a record has its number, or one of its spellings."""

    number: str | None
    spellings: set[bytes]

    def are_among(self, leads: Leads) -> bool:
        return self.number in leads.numbers or any(map(leads.letters.__contains__, self.spellings))


def names_of(record: Record) -> Names:
    names, number = {record.slug, stem_of(record.path), name_of(record.path).stem}, None
    if digits := re.search(r"0*(\d+)", record.number or record.id):
        number, prefix = digits[1], record.prefix.rpartition("-")[2]
        if prefix != "ADR":
            names |= {prefix + number, f"{prefix}s{number}"}
    spellings = {_squeezed(name) for name in names if name}
    return Names(number, {own for own in spellings if not any(other in own for other in spellings - {own})})


@per_file
def leads_in(file: TextFile) -> Leads | None:
    """Of every link that has a verb or a label. The status "Deprecated, see ADR-9" has neither."""
    text = f"{file.text}\n\n"
    if not (signs := signs_in(text)):
        return None
    if file.path.lower().endswith((".md", ".markdown", ".mdx")) and len(signs) <= _MOST_SIGNS:
        body = read_front_matter(file).end
        parts = {text[:body] if at < body else _part_around(text, at) for at in signs}
        if sum(map(len, parts)) < len(text):
            text = "\n".join([*parts, *_DEFINITION.findall(text)])
    text = f"{text} {unquoted(text)}" if re.search(r"%[\dA-Fa-f]", text) else text
    return Leads(set(_NUMBER.findall(text)), _squeezed(text))


def _part_around(text: str, at: int) -> str:
    first = text.rfind("\n\n", 0, at) + 1
    last = text.index("\n\n", at)
    if last - first > _LONGEST_PARAGRAPH or _HTML.search(text, first, last):
        return text
    cuts = [first, *(cut.end() for cut in _BREAK.finditer(text, first, last)), last]
    after = bisect_right(cuts, at, lo=1)
    start, end = cuts[after - 1 : after + 1]
    if _WITHOUT_VALUE.match(text, at) or _HEADING_OR_COLUMNS.match(text, text.rfind("\n", 0, at) + 1):
        heading = _NEXT_HEADING.search(text, at)
        section = text[start : heading and heading.start()]
        # In a code block or a comment, what looks like a heading is none.
        is_open = section.count("```") % 2 or section.count("~~~") % 2
        return text[start:] if is_open or section.rfind("<!--") > section.rfind("-->") else section
    return text[start:end]


def _squeezed(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _MARKS).lower()
