"""The words of a sentence that may be a library's name. This runs on every record, so it does little."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count
from operator import add

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.choices.choosing import Wording, grammar
from adrlint.model.choices.libraries import Spelling, key_of
from adrlint.syntax.documents.model import Document

# Addresses and the rest of a code span are matched only to be passed over: `zod@4` names Zod, `npm i zod`
# does not. A slash joins a name only in code or after a scope.
_WORD = lazy_regex(
    r"\]\([^()\s]*|https?://[^\s\[)]*"
    r"|`+(?:(@?\w(?:[\w.:/-]*\w)?)(?=[`@<>=~\[]|\ v?\d))?[^`]*`+"
    r"|(@[\w.-]+/[\w.-]*\w|[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)",
    re.ASCII,
)
_SUFFIX = lazy_regex(r"-(?:based|style|like|inspired|compatible|powered|backed|first|only|free)$")
_PURPOSE = lazy_regex(r"\.?$| (?:for|as|over|instead of)\b")
_OPENS_AN_ENTRY = lazy_regex(r" (?:for |as |over |\+|v?\d)")
_LONGEST_NAME = 3
_MARKS = ("``", "**", "[]", '""', "''", "“”")


def names_in(
    document: Document, sentence: Span, catalog: Mapping[str, Spelling], is_title: bool
) -> Iterator[tuple[Span, Spelling | None]]:
    """Known spellings, the longest first, and other words that are written as names are."""
    text = document.visible
    words = list(_words(text, sentence, is_title))
    keys = [key_of(word) for _, word in words]
    long_names = dict(_long_names(words, keys, text, catalog))
    following = 0
    for index, ((start, word), key) in enumerate(zip(words, keys, strict=True)):
        if index < following:
            continue
        spelling = catalog.get(key) or catalog.get(key.removesuffix("js").rstrip("0123456789"))
        size, spelling = long_names.get(index) or (1, spelling)
        following = index + size
        is_plain = word.isalpha() and word.islower() and text[start - 1 : start].isspace()
        if (
            spelling
            or not is_plain
            or text.startswith((" gem", " crate", " Gem", " Crate"), start + len(word))
        ):
            last_start, last = words[following - 1]
            yield sentence.file.span(start, last_start + len(last)), spelling


def is_marked(name: Span) -> bool:
    """In code, emphasis, quotes or a link."""
    text = name.file.text
    return text[name.start - 1 : name.start] + text[name.end : name.end + 1] in _MARKS


def is_meant(name: Span, spelling: Spelling, wording: Wording) -> bool:
    """Whether a known spelling is meant as the library, and not as the words that it is made of."""
    written, (before, after) = " ".join(name.text.split()), wording
    if written.isupper() and not spelling.text.isupper():
        return False
    if written[0].islower() and not written.islower() and written.lower() != spelling.text.lower():
        # `leftPad` is a function.
        return False
    if "-" in written and written.islower() and spelling.text.isalpha() and spelling.text.istitle():
        # "auto-merge" is not Automerge.
        return False
    runs_on = after[1:2].isupper() and not grammar("boundary").match(after.lower())
    if " " in written:
        if written.islower():
            return is_marked(name) and wording.is_object
        return wording.is_object or (not runs_on and written[0] == spelling.text[0] and " " in spelling.text)
    if not spelling.is_ordinary_word or key_of(written) != key_of(spelling.text):
        return True
    if any(map(str.isdigit, written)):
        # Records number their parts D1, D2, D3.
        return wording.is_object and not re.search(rf"\b{written[0]}[124]\b", name.file.text)
    if written == spelling.text:
        ends_a_name = re.search(r" [A-Z][a-z]+ $", before) and not wording.is_object
        # At the start of a sentence, the capital says nothing.
        return not (runs_on or ends_a_name) and bool(before or _OPENS_AN_ENTRY.match(after))
    is_all_that_is_chosen = not before.lower().endswith("the ") and _PURPOSE.match(after)
    return wording.is_object and (is_marked(name) or bool(is_all_that_is_chosen))


def _words(text: str, sentence: Span, is_title: bool) -> Iterator[tuple[int, str]]:
    for match in _WORD.finditer(text, sentence.start, sentence.end):
        if not match.lastindex:
            continue
        start, word = match.start(match.lastindex), match[match.lastindex]
        if is_title and word.startswith("use-"):
            # adr-tools keeps a title that was typed as a slug: "use-sidekiq-for-jobs".
            yield from ((start + part.start(), part[0]) for part in re.finditer("[^-]+", word))
        else:
            yield start, _SUFFIX.sub("", word) if "-" in word else word


def _long_names(
    words: Sequence[tuple[int, str]], keys: list[str], text: str, catalog: Mapping[str, Spelling]
) -> Iterator[tuple[int, tuple[int, Spelling]]]:
    """Where each known name of several words starts, with its size and spelling. The longest come last."""
    joined = keys
    for size in range(2, _LONGEST_NAME + 1):
        joined = list(map(add, joined, keys[size - 1 :]))
        for index in compress(count(), map(catalog.get, joined)):
            between = text[words[index][0] : words[index + size - 1][0]]
            if between.replace("/", " ").split() == [word for _, word in words[index : index + size - 1]]:
                yield index, (size, catalog[joined[index]])
