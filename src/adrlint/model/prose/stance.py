"""What a clause does with something that it names: an id, a path, a package."""

from enum import StrEnum
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span
from adrlint.base.words import pattern, words
from adrlint.model.prose.clauses import LONGEST, around, block_of, clause_of, lead_ins, place_of, spoken
from adrlint.model.prose.quoting import why_quoted
from adrlint.model.prose.retiring import (
    gap_to,
    is_attached,
    retirement_of,
    without_asides,
    without_subordinates,
)

__all__ = ["Stance", "StanceReading", "clause_of", "stance_of"]

_WORD = lazy_regex(r"[^\W\d]+")
_QUOTATION = lazy_regex(r'["“][^"“”◊]*["”]')
_INSIDE_A_QUOTATION = lazy_regex(r'["“][^"“”]*◊[^"“”]*["”]')
_FEW_WORDS = 4
_SAMPLE_OF_A_FILE = 4000


class Stance(StrEnum):
    RELIES = "relies"
    """An order, a rule in the present tense, or a bare pointer."""
    PAST = "tells the past"
    WARNS = "warns"
    """Against the named thing itself. A prohibition that only cites it relies on it."""
    QUOTES = "quotes"
    """As an example, or in a listing."""
    UNKNOWN = "unknown"


class StanceReading(NamedTuple):
    stance: Stance
    reason: str


@per_span
def stance_of(span: Span) -> StanceReading:
    """Read from its clause and from what introduces that. Only English, or a bare pointer, can rely."""
    before, after, is_too_long = around(span)
    if is_too_long:
        return StanceReading(Stance.UNKNOWN, "the sentence is too long to read")
    if reason := why_quoted(span):
        return StanceReading(Stance.QUOTES, reason)
    marker = retirement_of(span)
    if marker and marker.is_sure:
        return StanceReading(Stance.PAST, f"'{marker.word}' marks it as past")
    leads = [spoken(lead.text) for lead in lead_ins(span)]
    if any(map(pattern("stance.shunned").search, [before, *leads])) or pattern("stance.void").match(after):
        return StanceReading(Stance.WARNS, "the clause says not to follow it")
    clause = _main_part(f"{before} ◊ {after}".strip())
    if reason := _why_past(span, clause, after):
        return StanceReading(Stance.PAST, reason)
    if any(map(pattern("stance.past_label").fullmatch, leads)):
        return StanceReading(Stance.PAST, "it is listed as past")
    if marker:
        return StanceReading(Stance.UNKNOWN, f"'{marker.word}' may be about it")
    is_bare = words("stance.pointing").issuperset(_WORD.findall(f"{before} {after}"))
    for text in (clause, *map(_main_part, [*leads, *_backed(span, is_bare)])):
        if reason := _why_unsure(text, span.file):
            return StanceReading(Stance.UNKNOWN, reason)
    if _INSIDE_A_QUOTATION.search(clause) and not (
        before.endswith(('"', "“")) and after.startswith(('"', "”"))
    ):
        return StanceReading(Stance.UNKNOWN, "it may be in somebody else's words")
    return StanceReading(
        Stance.RELIES, "it is a bare pointer" if is_bare else "the clause is a rule or an order"
    )


def _main_part(clause: str) -> str:
    """Less what has a tense of its own: a condition, asides, quotations, and the making of a choice."""
    clause = without_subordinates(pattern("stance.condition").sub("", without_asides(clause)))
    clause = _QUOTATION.sub("¤", clause)
    return pattern("stance.choosing").sub("choose", pattern("stance.absolute").sub(", with ", clause))


def _why_past(span: Span, clause: str, after: str) -> str | None:
    block = block_of(span)
    if block and span.file.text.startswith(("[x]", "[X]"), block.span.start):
        return "the task is done"
    for word in pattern("stance.past").finditer(clause):
        is_before = word.start() < clause.index("◊")
        is_named = clause.endswith("the ", 0, word.start()) and pattern("stance.attaching").fullmatch(
            gap_to(word)
        )
        if (is_named or is_attached(word)) and (
            is_before or not pattern("stance.a_thing").match(clause, word.end())
        ):
            return f"'{word[0]}' marks it as past"
    if pattern("stance.for_the_past").match(after):
        return "it is offered as history"
    verb = pattern("stance.past_verb").search(clause)
    is_its_deed = verb and verb[0][0] == "◊" and not pattern("stance.a_thing").match(clause, verb.end())
    if verb and (is_its_deed or not pattern("stance.present").search(clause)):
        return f"'{verb[0].split()[-1]}' tells what happened"
    return None


def _backed(span: Span, is_bare: bool) -> list[str]:
    """What a bare pointer backs: the clause before it, and the first cell of its row."""
    clauses, index = place_of(span)
    block = block_of(span)
    cells = block.cells if block else ()
    backed = [*clauses[max(index - 1, 0) : index], *cells[:1]] if is_bare else []
    backed += [
        cell for cell in cells if pattern("genre.pages.finished_status").fullmatch(spoken(cell.text[:40]))
    ]
    return [spoken(part.text[:LONGEST]) for part in backed]


def _why_unsure(text: str, file: TextFile) -> str | None:
    if not _is_english(text, file):
        return "the clause is not in English"
    for name in ("past_verb", "perhaps_past_verb", "perhaps_past"):
        if word := pattern(f"stance.{name}").search(text):
            return f"'{word[0].strip('◊@¤ ')}' may tell the past"
    if not pattern("stance.present").search(text) and (
        word := pattern("stance.lone_participle").search(text)
    ):
        return f"'{word[0]}' may tell the past"
    if pattern("genre.pages.finished_status").fullmatch(text):
        return "the row may tell of finished work"
    word = pattern("stance.unsure").search(text)
    return f"'{word[0]}' leaves open whether it holds" if word else None


def _is_english(text: str, file: TextFile) -> bool:
    said = [word for word in _WORD.findall(text) if word not in words("stance.pointing")]
    if not all(map(str.isascii, said)) or not words("stance.foreign").isdisjoint(said):
        return False
    has_own_signs = not words("stance.english").isdisjoint(_WORD.findall(text))
    if has_own_signs or not said:
        return True
    english, other = _words_by_language(file)
    return english > other if english or other else len(said) <= _FEW_WORDS


@per_file
def _words_by_language(file: TextFile) -> tuple[int, int]:
    """For a clause too terse to show its language."""
    said, foreign = _WORD.findall(file.text[:_SAMPLE_OF_A_FILE].lower()), words("stance.foreign")
    english = sum(map(words("stance.english").__contains__, said))
    return english, sum(1 for word in said if word in foreign or not word.isascii())
