"""Where a verb or a label of a link starts. Most of a record has none, and needs no closer look."""

import re
from collections.abc import Iterator
from functools import cache

from adrlint.base.regexes import lazy_regex
from adrlint.model.records import words
from adrlint.model.records.grammar import verb_forms
from adrlint.model.records.model import Relation
from adrlint.model.records.references import occurrences
from adrlint.syntax.documents.sentences import lowered

_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()
_LABEL_END = lazy_regex(r"[a-z]++[^\w\n]*?[:|<\]\n：]")
_LONGEST_VERB = 250


def signs_in(text: str) -> list[int]:
    return sorted(_signs(text))


def _signs(text: str) -> Iterator[int]:
    labels, in_ascii, others, their_letters = _sign_words()
    # Offset for offset, and many times faster than lowering a text that has one dash or arrow.
    for hit in in_ascii.finditer(b" " + text.encode("ascii", "replace").translate(_LETTERS_ONLY)):
        rest = lowered(text[hit.start() : hit.start() + _LONGEST_VERB]).replace("_", " ")
        is_label = rest.startswith(labels) and _LABEL_END.match(rest)
        # A key may be written `supersededBy`.
        if is_label or verb_forms().match(rest.replace("by", " by")):
            yield hit.start()
    if any(map(text.__contains__, their_letters)):
        yield from (at for at, _ in occurrences(lowered(text), others, 0, len(text)))


@cache
def _sign_words() -> tuple[tuple[str, ...], re.Pattern[bytes], list[str], set[str]]:
    labels = tuple(label for relation in Relation for label in words.labels(relation.value))
    signs = {*labels, *words.verb_stems()}
    plain = list(filter(str.isascii, signs))
    # Most words are turned down twice as fast by their first letters as by a list.
    opening = "".join(f"[{''.join(sign[index] for sign in plain)}]" for index in range(3))
    in_ascii = re.compile(f" {opening}(?<=(?={'|'.join(plain)})...)".encode())
    others = [sign for sign in signs if not sign.isascii()]
    return labels, in_ascii, others, {letter for sign in others for letter in (max(sign), max(sign).upper())}
