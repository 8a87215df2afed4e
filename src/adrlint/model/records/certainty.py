"""The closed grammar that makes a reading certain. Words that it leaves over may say "in part"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.records import words
from adrlint.model.records.grammar import FILL, OTHER, phrase, verb_forms
from adrlint.model.records.model import Statement, Status
from adrlint.syntax.documents.model import Document
from adrlint.syntax.documents.sentences import lowered, sentences

CONFLICT = "its file holds merge conflict markers"

_DECORATION = lazy_regex(
    r"~~.*?~~|<(?:s|del|strike)>.*?</\w+>|:[a-z_]+:|\[!\w+\]|\[[xX]\]|\[ \][^\n\[]*|</?\w[^<>]*>|\]\([^()]*\)"
)
_ID_OR_DATE = lazy_regex(r"(?<![\w./#‑-])(?=[\w./#‑-]*?(?:\d|\.md\b))[\w./#‑-]++", re.ASCII)
_WORD = lazy_regex(r"[^\W\d_]+|[§?]")
_REMARK = lazy_regex(
    r"[(（]([^()（）]*)[)）]?"
    r"|(?:[—–:：;；]| --? |, (?=which\b)|(?=\b(?:because|since|as|due to|after)\b))(.*)"
)
_LINE_OF_ITS_OWN = lazy_regex(r"\n(?=[ *_]*[A-Z][a-z]+(?: by)?[ *_]*[:\[A-Z\d])")
_MOST_CHARACTERS = 600
_MOST_WORDS_SHOWN = 8
_STEM = 5


def undecorated(document: Document, span: Span) -> str:
    """A value's text, offset for offset, without struck-out words, shortcodes, tags and unticked boxes."""
    text = document.visible[span.start : min(span.end, span.start + _MOST_CHARACTERS)]
    return _DECORATION.sub(lambda match: " " * len(match[0]), text)


def skeleton(document: Document, span: Span, references: Iterable[Span] = ()) -> str:
    """In lower case, offset for offset, with no markup and one mark for each reference."""
    text = re.sub(r"[*_`\n]", " ", lowered(undecorated(document, span)))
    for place in references:
        start, end = max(place.start - span.start, 0), min(place.end - span.start, len(text))
        if start < end:
            text = text[:start] + OTHER + FILL * (end - start - 1) + text[end:]
    return text


def left_over(text: str, known: frozenset[str] = frozenset()) -> list[str]:
    """The words of a skeleton that are no dead status, supersede verb or filler, in any language."""
    found = _WORD.findall(_unspaced_grammar().sub(" ", text) if words.NON_ASCII_LETTER.search(text) else text)
    return [
        word
        for word in found
        if word not in _grammar() and word not in known and not verb_forms().fullmatch(word)
    ]


def also_says(left: list[str]) -> str | None:
    return f"it also says '{' '.join(left[:_MOST_WORDS_SHOWN])}'" if left else None


def is_title(gloss: str, title: str, share: float = 1) -> bool:
    """Whether a gloss repeats a title: this share of its words are the title's, and not just a corner."""
    ours, theirs = ({word[:_STEM] for word in left_over(lowered(text))} for text in (gloss, title))
    common = len(ours & theirs)
    return common > 0 and common >= share * len(ours) and common >= share * len(theirs) / 2


def statement_doubt(document: Document, statement: Statement, titles: Iterable[str] = ()) -> str | None:
    """Why one statement is not certain by its own words. `titles` are those of the records that it names."""
    status, word = statement.status, statement.word
    if status is Status.UNKNOWN:
        return "its status is no lifecycle word"
    lead = _WORD.findall(lowered(document.visible[statement.span.start : word.start]))
    if status.is_dead and lead and lead[-1] in words.fillers("hedges"):
        return also_says(lead[-1:])
    rest = statement.span._replace(start=word.end, end=min(statement.span.end, word.end + _MOST_CHARACTERS))
    if not _WORD.search(rest.text) or not rest.holds(word.end) or document.link_at(word.start):
        return None
    first = first_sentence(document, word._replace(end=rest.end))
    rest_of_it = first._replace(start=word.end)
    text = _ID_OR_DATE.sub(OTHER, skeleton(document, rest_of_it, _links_in(document, first))).replace(
        FILL, ""
    )
    if not status.is_dead:
        # A dead word that the reader found limited to a part leaves the record alive whatever else is said.
        is_partial = word.text.lower() in words.status_words_for(*words.DEAD)
        return None if is_partial else _doubt_of_living(text, status)
    text = phrase("formerly").split(text)[0]
    if hedge := surviving_part(skeleton(document, rest._replace(end=_end_of_line_group(document, rest)))):
        return also_says([hedge])
    titles = list(titles)
    after = rest._replace(start=first.end, end=max(first.end, _end_of_line_group(document, rest)))
    further = skeleton(document, after, _links_in(document, after))
    further = phrase("formerly").split(further)[0]
    if left := foreign_words(further) or _asides_in_labels(document, rest_of_it, titles):
        return also_says(left)
    for part, opening in _parts(text):
        left = left_over(part, frozenset({"accepted"} if opening else ()))
        names_it = any(is_title(part, title, 0.5) for title in titles) and not phrase("piece").search(part)
        if left and not names_it and not (opening and _is_a_reason(part, opening, status)):
            return also_says(left)
    return None


def surviving_part(text: str) -> str | None:
    """Words that say that some of a record still holds. An open list, so it can only doubt."""
    found = phrase("remainder").search(text)
    return found[0].strip() if found else None


def foreign_words(text: str) -> list[str]:
    """The words of a further sentence in which we would not notice an "in part". A field is no sentence."""
    sentence = re.split(r"[.。](?:\s|$)", _ID_OR_DATE.sub(" ", text))[0]
    is_understood = phrase("english").search(sentence) or re.search(r"[:：]", sentence)
    return [] if is_understood else left_over(sentence, words.status_words_for("accepted", "proposed"))


def _asides_in_labels(document: Document, span: Span, titles: list[str]) -> list[str]:
    """What a link's label says in brackets, after a comma or with a word for "in part", beyond a title."""
    left = []
    for place in _links_in(document, span):
        link = document.link_at(place.start)
        label = _ID_OR_DATE.sub(" ", lowered(link.label.text)) if link else ""
        if aside := re.search(r"[(（,，].*", label) or phrase("partial").search(label):
            known = frozenset(word for title in titles for word in _WORD.findall(lowered(title)))
            is_named_so = any(aside[0].strip() in lowered(title) for title in titles)
            left += [] if is_named_so else left_over(aside[0], known)
    return left


def first_sentence(document: Document, span: Span) -> Span:
    """Header lines often have no full stop."""
    lines = _LINE_OF_ITS_OWN.finditer(document.visible, span.start, span.end)
    return next(iter(sentences(document, span, [line.end() for line in lines])), span)


def _end_of_line_group(document: Document, span: Span) -> int:
    block = document.block_at(span.start)
    return min(span.end, block.span.end) if block else span.end


def _links_in(document: Document, span: Span) -> Iterator[Span]:
    for bracket in re.finditer(r"[\[<`]|link:|xref:", span.text):
        if link := document.link_at(span.start + bracket.start()):
            yield link.span


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """The statement proper, and then each remark on it with its opening: a bracket, a dash, "because"."""
    # In "Superseded by: the gateway", the colon opens no remark.
    text = re.sub(rf"^[\s-]*{words.pattern('verbs', 'by')}\s*:", "", text)
    yield _REMARK.sub(" ", text), ""
    for remark in _REMARK.finditer(text):
        yield remark[1] or remark[2] or "", remark[0][:1]


def _is_a_reason(remark: str, opening: str, status: Status) -> bool:
    """A remark that tells why, and so does not name what is replaced. Only in words that we could doubt."""
    # Portuguese limits a link with "no", which here is English.
    is_scope = phrase("scope").match(remark) and not remark.lstrip().startswith("no ")
    if is_scope or phrase("piece").search(remark) or phrase("partial").search(remark):
        return False
    if status is Status.REJECTED and opening not in "(（":
        return True
    if phrase("loses").search(remark):
        return False
    is_plain_reason = status is not Status.SUPERSEDED and phrase("prose").search(remark)
    return bool(is_plain_reason or phrase("clause").search(remark))


def _doubt_of_living(text: str, status: Status) -> str | None:
    """A remark on a living status is a detail, unless it sets a condition or tells of an end."""
    own = verb_forms(forward=True).split(text)[0]
    if status is Status.ACCEPTED and (found := phrase("reservation").search(own)):
        return also_says([found[0]])
    # With a subject, as in "the cache rule is superseded", a dead word is about a part.
    for clause in re.split(r"[(),;—–]", own.partition("[")[0]):
        if not left_over(clause) and (
            dead := words.status_words_for(*words.DEAD) & set(_WORD.findall(clause))
        ):
            return also_says(sorted(dead))
    bare = _REMARK.sub(" ", re.split(r"[(\[（]", own)[0])
    return also_says(left_over(bare, words.status_words_for("accepted", "proposed")))


@cache
def _grammar() -> frozenset[str]:
    return words.fillers(
        "articles", "adverbs", "auxiliaries", "notices", "joints", "dates"
    ) | words.status_words_for(*words.DEAD)


@cache
def _unspaced_grammar() -> re.Pattern[str]:
    pieces = (word for word in _grammar() if word > words.FIRST_UNSPACED_SCRIPT)
    return re.compile("|".join(sorted(pieces, key=len, reverse=True)))
