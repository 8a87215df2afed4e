"""Whom a record's links may lead to, going by its raw text, which is far cheaper than reading them.

A link's reference stands in the paragraph of its verb, or in what follows its label.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.model.records import words
from adrlint.model.records.grammar import verb_forms
from adrlint.model.records.model import Record, Relation
from adrlint.model.records.names import name_of, stem_of
from adrlint.model.records.references import occurrences
from adrlint.model.records.resolver import unquoted
from adrlint.syntax.documents.front_matter import read_front_matter
from adrlint.syntax.documents.sentences import lowered

_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()
_MARKS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
# A heading, or a label with nothing after it.
_OPEN_LABEL = lazy_regex(
    r"[^\w\n]*(?:#|<h)|.*(?:<!--|[:：>*_][^\w\n:：>*.)]*$|\n[ >]*[=-]+ *$)", re.MULTILINE
)
# After a fence or a tag, what looks like a heading may be none.
_SECTION_END = lazy_regex(r"\n\n#+ |(```|~~~|<)")
_DEFINITION = lazy_regex(r"\]:\s*.*")
# "Step 7" is no record: after a word, a number must be padded, start a file's name, or have the right word.
_OF_A_RECORD = r"0+|(?<![A-Za-z§])(?<![A-Za-z][ _-])|(?=\d+(?:\.\d+)?[a-z]?(?:[-_/]|\.[a-z]))"
_NUMBER = lazy_regex(rf"(?=\d)(?:(?:19|20)\d\d-\d\d-\d\d|(?:{_OF_A_RECORD})(\d+)(?:\.\d+)*|\d+(?:\.\d+)*)")
_BEFORE_A_NUMBER = ("adr", "adrs", "and", "or", "by", "edes")
_LONGEST_VERB = 250
# With more, finding the paragraph of each would not be linear.
_MOST_SIGNS = 100


class Leads(NamedTuple):
    numbers: set[str]
    """Without leading zeros."""
    letters: bytes
    """The text without its marks and spaces, since a slug may be spelt with any."""


class Names(NamedTuple):
    """A reference to a record has its number, or one of its names."""

    number: str | None
    spellings: set[bytes]

    def are_among(self, leads: Leads) -> bool:
        return self.number in leads.numbers or any(map(leads.letters.__contains__, self.spellings))


def names_of(record: Record) -> Names:
    names, number = {record.slug, stem_of(record.path), name_of(record.path).stem}, None
    if digits := re.search(r"0*(\d+)", record.number or record.id):
        number, prefix = digits[1], record.prefix.rpartition("-")[2]
        names.update(word + number for word in (prefix, f"{prefix}s", *_BEFORE_A_NUMBER))
    return Names(number, {_squeezed(name) for name in names if name})


@per_span
def leads_in(span: Span) -> Leads | None:
    """Of every link that has a verb or a label. The status "Deprecated, see ADR-9" has neither."""
    text = span.text
    if not (signs := sorted(_signs(text))):
        return None
    if span.path.lower().endswith((".md", ".markdown", ".mdx")) and len(signs) <= _MOST_SIGNS:
        body = read_front_matter(span.file).end - span.start
        text = "\n".join([*_parts_around(signs, text, body), *_DEFINITION.findall(span.file.text)])
    else:
        text = span.file.text
    text = f"{text} {unquoted(text)}" if "%" in text else text
    return Leads(set(_NUMBER.findall(text)), _squeezed(text))


def _parts_around(signs: list[int], text: str, body: int) -> Iterator[str]:
    """The front matter, which ends at `body`, is one part."""
    end = body if signs[0] < body else 0
    yield text[:end]
    for line in dict.fromkeys(text.rfind("\n", 0, at) + 1 for at in signs if at >= body):
        start, stop = max(text.rfind("\n\n", end, line), end), text.find("\n\n", line)
        if _OPEN_LABEL.match(text, line):
            following = _SECTION_END.search(text, line)
            stop = following.start() if following and not following[1] else -1
        end = max(end, stop if stop >= 0 else len(text))
        yield text[start:end]


def _signs(text: str) -> Iterator[int]:
    """Where a verb or a label of a link starts."""
    labels, in_ascii, others = _sign_words()
    # Offset for offset, and many times faster than lowering a text that has one dash or arrow.
    for hit in in_ascii.finditer(b" " + text.encode("ascii", "replace").translate(_LETTERS_ONLY)):
        rest = lowered(text[hit.start() : hit.start() + _LONGEST_VERB]).replace("_", " ")
        # A key may be written `supersededBy`.
        if rest.startswith(labels) or verb_forms().match(rest.replace("by", " by")):
            yield hit.start()
    if present := [word for word in others if max(word) in text or max(word).upper() in text]:
        yield from (at for at, _ in occurrences(lowered(text), present, 0, len(text)))


@cache
def _sign_words() -> tuple[tuple[str, ...], re.Pattern[bytes], list[str]]:
    labels = tuple(label for relation in Relation for label in words.labels(relation.value))
    signs = sorted({*labels, *words.verb_stems()})
    in_ascii = re.compile(f" (?:{'|'.join(filter(str.isascii, signs))})".encode())
    return labels, in_ascii, [sign for sign in signs if not sign.isascii()]


def _squeezed(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _MARKS).lower()
