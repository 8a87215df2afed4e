"""Reads who supersedes whom out of one sentence.

The sentence is first reduced to a skeleton of the same length: lower case, no markup, and one mark for each
reference. Reading a partial link as whole kills a live record, so whatever is unusual counts as partial.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.records import grammar, words
from adrlint.model.records.grammar import FILL, OTHER, OWN, is_filler, phrase
from adrlint.model.records.model import Reference, Relation
from adrlint.syntax.documents.sentences import lowered

_ASIDE = lazy_regex(r"\([^()]*\)|[“\"][^”\"]*[”\"]")
_SEPARATOR = lazy_regex(r"[,;]|\b(?:and|und|et|[ey])\b")
# As in "ADR-1 and, for the CLI, ADR-2".
_CONDITION = lazy_regex(r"\band, [^,]+,$")
_TWO_RELATIVE_CLAUSES = lazy_regex(rf", which [^{OTHER}]+, and {OTHER}(?:, which |\.?$)")
_LONGEST_LEAD = 14


class Said(NamedTuple):
    relation: Relation
    reference: Reference
    verb: Span
    has_subject: bool = True
    """False for a bare "Superseded by", which may continue a sentence about another record."""
    sentence: Span | None = None
    """None where no words are involved."""


class _Verb(NamedTuple):
    relation: Relation
    span: Span
    start: int
    """Where its objects may begin, in the skeleton."""
    end: int


class Clause:
    def __init__(
        self, span: Span, text: str, others: Sequence[Reference], own: Sequence[Span], links: Sequence[Span]
    ) -> None:
        self._span = span
        bare = re.sub(r"[*_`~\n]", " ", text[span.start : span.end])
        characters = list(lowered(bare))
        for mark, places in (("x", links), (OWN, own), (OTHER, [other.span for other in others])):
            for place in places:
                start, end = place.start - span.start, min(place.end, span.end) - span.start
                characters[start:end] = mark + FILL * (end - start - 1)
        self._skeleton = "".join(characters)
        self._references = sorted(((r.span.start - span.start, r) for r in others), key=lambda pair: pair[0])

    def listed(self, relation: Relation, label: Span) -> Iterator[Said]:
        """The sentence is the value of a field whose label is the verb."""
        following = grammar.verbs().search(self._skeleton, self._references[0][0])
        is_second_link = following and OTHER in self._skeleton[following.end() :]
        end = following.start() if following and is_second_link else len(self._skeleton)
        yield from (s._replace(sentence=self._span) for s in self._objects(_Verb(relation, label, 0, end)))
        if is_second_link:
            yield from self.said(is_header=True, start=end)

    def said(self, is_header: bool, start: int = 0) -> Iterator[Said]:
        return (said._replace(sentence=self._span) for said in self._of_verbs(is_header, start))

    def _of_verbs(self, is_header: bool, start: int) -> Iterator[Said]:
        matches = list(grammar.verbs().finditer(self._skeleton, start))
        for match, following in zip(matches, [*matches[1:], None], strict=False):
            end = self._clause_end(match.end(), following.start() if following else len(self._skeleton))
            yield from self._of_verb(match, max(start, self._clause_start(match.start())), end, is_header)
        if words.NON_ASCII_LETTER.search(self._skeleton):
            yield from self._of_frames()

    def _of_verb(self, match: re.Match[str], start: int, end: int, is_header: bool) -> Iterator[Said]:
        subject = self._words(start, match.start()).replace(OWN, " this adr ")
        if phrase("negation").search(" ".join(subject.split()[-4:])):
            return
        relation = grammar.relation_of(match)
        between = (match["between"] or "").replace(FILL, "")
        if phrase("partial").search(subject[-40:]) or not _is_itself(between):
            relation = relation.partial
        verb = _Verb(relation, self._place(*match.span()), match.end(), end)
        subject = re.sub(r"\b\w+ly\b", "", phrase("partial").sub("", subject)).strip()
        if OTHER in subject and not self._turns_to_itself(subject, is_header):
            yield from self._of_other_subject(verb, match.start())
        elif relation.is_forward:
            yield from self._of_active(verb, subject, is_header)
        elif not self._continues_a_reference(start):
            yield from self._of_passive(verb, subject, is_header)

    def _turns_to_itself(self, subject: str, is_header: bool) -> bool:
        """As in "Extends ADR-1 and supersedes ...", or "Unlike ADR-1, this record supersedes ..."."""
        before, *_, after = subject.split(OTHER)
        if re.search(rf"\b{words.pattern('this')}$", after):
            return not re.match(r"\W*which\b", after)
        is_joined = re.search(r"(?:\band|\bbut|,)$", after)
        return bool(is_joined) and (
            _names_itself(before) or (is_header and not is_filler(before, "articles"))
        )

    def _continues_a_reference(self, start: int) -> bool:
        """As in "ADR-3: Queues (superseded by ADR-9)" is about ADR-3."""
        return self._skeleton[start - 1 : start] == "(" and OTHER in self._skeleton[:start]

    def _of_active(self, verb: _Verb, subject: str, is_header: bool) -> Iterator[Said]:
        is_joined = re.search(r"(?:\band|[,—–·])$", subject) and (
            is_header or "super" in verb.span.text.lower()
        )
        is_bare = not subject.strip(" -") or (is_header and _is_itself(subject))
        if is_bare or is_joined or (_names_itself(subject) and _is_itself(subject.rpartition(",")[2])):
            yield from self._objects(verb)
        elif re.match(r"\W*this\b", subject):
            yield from self._objects(verb._replace(relation=verb.relation.partial))

    def _of_passive(self, verb: _Verb, subject: str, is_header: bool) -> Iterator[Said]:
        aside, _, rest = subject.rpartition("—")
        subject = rest.strip() if aside and _names_itself(rest) else subject
        is_named = _names_itself(subject) and not subject.startswith("it ")
        if _is_itself(subject) and (is_header or is_named):
            yield from (said._replace(has_subject=is_named) for said in self._objects(verb))
        elif is_header:
            yield from self._objects(verb._replace(relation=verb.relation.partial))

    def _of_other_subject(self, verb: _Verb, verb_start: int) -> Iterator[Said]:
        """As in "ADR-3 is superseded by this record" and "ADR-9 supersedes this record"."""
        position, reference = self._within(0, verb_start)[-1]
        lead = self._words(self._clause_start(position), position)
        gap = _ASIDE.sub("", self._words(position + 1, verb_start)).replace(OWN, "this adr")
        rest = self._words(verb.start, verb.end).replace(OWN, "this adr")
        this = words.pattern("this")
        if re.fullmatch(rf"\W*which {this}(?: \w+ly)?", gap) and verb.relation.is_forward:
            is_part = phrase("scope").match(rest)
            yield Said(verb.relation.partial if is_part else verb.relation, reference, verb.span)
        elif re.match(
            r"this(?: adr| record| decision| one| document)?(?:\W*$|[.,;)]| (?:and|in full)\b)", rest
        ):
            is_whole = is_filler(gap, "auxiliaries", "adverbs") and is_filler(lead, "articles", "notices")
            relation = verb.relation.inverse
            yield Said(relation if is_whole else relation.partial, reference, verb.span)
        elif OTHER not in rest and re.search(r"\bthis (?:adr|record|decision)\b", rest):
            yield Said(verb.relation.inverse.partial, reference, verb.span)

    def _objects(self, verb: _Verb) -> list[Said]:
        """The references after a verb: the first, and those listed with it."""
        objects = self._outside_brackets(verb)
        found: list[Said] = []
        position, shared, first_of_run = verb.start, verb.relation, 0
        for index, (at, reference) in enumerate(objects):
            gap = self._words(position, at)
            lead = _SEPARATOR.split(_ASIDE.sub("", gap))[-1] if index else gap
            resumes = lead.strip() == "by" or _TWO_RELATIVE_CLAUSES.match(self._words(position, verb.end))
            if index and phrase("turn").search(_ASIDE.sub("", gap)) and not resumes:
                break
            is_direct = is_filler(lead, "articles", "adverbs")
            if not is_direct and not _leads_to_reference(lead, verb.relation):
                break
            if not is_filler(gap, "articles", "adverbs"):
                # "The cache rules of ADR-1 and ADR-2" narrows both.
                is_part = verb.relation.is_forward and (not is_direct or bool(_CONDITION.search(gap)))
                shared, first_of_run = verb.relation.partial if is_part else verb.relation, index
            position = at + 1
            tail = self._tail(position, objects[index + 1][0] if objects[index + 1 :] else None, verb.end)
            found.append(Said(shared.partial if _narrows(tail, shared) else shared, reference, verb.span))
            # So does "ADR-1 and ADR-2 where they cache".
            if (
                tail[:1].islower()
                and phrase("scope").match(tail)
                and not phrase("partial").fullmatch(tail.strip(" ."))
            ):
                found[first_of_run:] = [s._replace(relation=shared.partial) for s in found[first_of_run:]]
        return found

    def _tail(self, start: int, next_object: int | None, end: int) -> str:
        """What is said of a reference before the next one's lead. A title keeps its capital."""
        tail = self._words(start, next_object or end)
        if next_object and (separators := list(_SEPARATOR.finditer(tail))):
            tail = tail[: separators[-1].start()]
        is_title = self._span.text[len(self._skeleton) - len(self._skeleton[start:].lstrip(FILL + " ")) :][
            :1
        ].isupper()
        return tail.capitalize() if is_title else tail

    def _outside_brackets(self, verb: _Verb) -> list[tuple[int, Reference]]:
        """The first reference, and the later ones that are not in an aside to it."""
        found = self._within(verb.start, verb.end)
        count = self._skeleton.count
        return [(at, r) for at, r in found if count("(", found[0][0], at) <= count(")", found[0][0], at)]

    def _of_frames(self) -> Iterator[Said]:
        skeleton = self._skeleton
        for relation, frame in grammar.frames():
            match = frame.search(skeleton)
            if match and not phrase("negation").search(skeleton, match.start(), match.end() + 6):
                if relation.is_forward and self._words(0, match.start()).endswith(OTHER):
                    return
                stated = relation.partial if phrase("partial").search(skeleton) else relation
                for _, reference in self._within(*match.span()):
                    yield Said(stated, reference, self._place(*match.span()))
                return

    def _place(self, start: int, end: int) -> Span:
        return self._span.file.span(self._span.start + start, self._span.start + end)

    def _words(self, start: int, end: int) -> str:
        return " ".join(self._skeleton[start:end].replace(FILL, "").split())

    def _within(self, start: int, end: int) -> list[tuple[int, Reference]]:
        return [(at, reference) for at, reference in self._references if start <= at < end]

    def _clause_start(self, position: int) -> int:
        """After the last semicolon or bar, or inside the bracket that is open here."""
        return self._boundary(range(position - 1, -1, -1), "(", ")", -1) + 1

    def _clause_end(self, position: int, limit: int) -> int:
        return self._boundary(range(position, limit), ")", "(", limit)

    def _boundary(self, indexes: range, leaving: str, entering: str, default: int) -> int:
        depth = 0
        for index in indexes:
            character = self._skeleton[index]
            depth += (character == entering) - (character == leaving)
            if depth < 0 or (depth == 0 and character in ";|"):
                return index
        return default


def _names_itself(subject: str) -> bool:
    return re.search(rf"\b{words.pattern('this')}\b", subject) is not None


def _is_itself(subject: str) -> bool:
    """Nothing, "this ADR", or the record's own status."""
    rest = re.sub(rf"\b{words.pattern('this')}\b", "", _ASIDE.sub("", subject))
    others = " ".join(word for word in re.findall(r"[^\W\d]+", rest) if word not in words.status_words())
    return is_filler(others, "auxiliaries", "adverbs", "notices", "dates")


def _leads_to_reference(lead: str, relation: Relation) -> bool:
    """Whether words between a verb and a reference still lead to it: "the cache clause of"."""
    if len(lead.split()) > _LONGEST_LEAD:
        return False
    if not relation.is_forward:
        return re.search(r"(?:\b(?:of|in|see)|\()\W*$", lead) is not None
    is_part = re.search(r"\b(?:of|in|from|by|von|de|du|do|da|na|aus)(?: the)?$|\($", lead) or phrase(
        "partial"
    ).search(lead)
    return bool(is_part) and not re.search(r"\bwith\b", lead)


def _narrows(tail: str, relation: Relation) -> bool:
    """Whether what follows a reference limits the link to a part."""
    words_only = tail.lower()
    if phrase("whole").match(words_only):
        return False
    if phrase("scope").match(words_only) and not tail[:1].isupper():
        return True
    own_clause = re.split(r"\b(?:which|because|since)\b", words_only)[0]
    is_bare_word = tail[:1].isalpha() and not tail[0].isupper() and not phrase("continuation").match(tail)
    is_named_part = phrase("part").match(words_only) or phrase("partial").search(own_clause[:100])
    return relation.is_forward and bool(is_bare_word or is_named_part)
