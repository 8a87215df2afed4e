"""Reads who supersedes whom out of one sentence.

The sentence is first reduced to a skeleton of the same length: lower case, no markup, and a single mark for
each reference. Reading a partial link as whole kills a live record, so whatever is unusual counts as partial.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from adrlint.records import words
from adrlint.records.model import Reference, Relation
from adrlint.workspace.text import Span

_OTHER, _OWN, _FILL = "\ue000", "\ue001", "\ue002"
_ARTICLES = r"the|both|also|adrs?|records?|decisions?|earlier|previous|prior|original|former|old|our|l|el|la|o|a|das|den"
_WHOLLY = r"fully|entirely|completely|wholly|in full|in whole|in its entirety|hereby|now|also|formally|effectively|explicitly|therefore|thus|later|since|subsequently"
_CONNECTOR = re.compile(
    rf"(?:[\W\d]|\b(?:and|und|et|y|e|и|on|{_ARTICLES}|{_WHOLLY})\b|\bthe decisions? (?:made |recorded )?(?:in|of|from)\b)*"
)
_LIMITING_TAIL = re.compile(
    r"\s*(?:['’]s\b|[,(]?\s*(?:§|sections?\b|decisions? \w?\d|points?\b|items?\b|clause|rule\b|parts?\b|phase|option|"
    r"rev\b|revision|v\d|[a-z]\d\b|(?:for|on|where|as to|regarding|with respect|insofar|except|only|wherever|to the extent)\b(?! \d{4})))"
)
_AUXILIARY = (
    rf"is|are|was|were|has|have|been|being|and|but|which|that|wird|wurde|ist|est|a été|fue|foi|{_WHOLLY}"
)


class Said(NamedTuple):
    relation: Relation
    reference: Reference
    verb: Span
    is_partial: bool


@cache
def _compiled(*keys: str) -> re.Pattern[str]:
    return re.compile(words.pattern(*keys))


@cache
def _verbs() -> re.Pattern[str]:
    def verbs(relation: Relation) -> str:
        return words.pattern("verbs", relation.value)

    agent = rf"(?P<between>[^{_OTHER}.;]{{0,40}}?)\b{words.pattern('verbs', 'by')}\b(?! part| full| whole)"
    passive = rf"(?:(?P<superseded_by>{verbs(Relation.SUPERSEDED_BY)})|(?P<amended_by>{verbs(Relation.AMENDED_BY)}))\b{agent}"
    active = rf"(?P<supersedes>{verbs(Relation.SUPERSEDES)})\b|(?P<amends>{verbs(Relation.AMENDS)})\b"
    return re.compile(rf"\b(?:{passive}|{active})")


@cache
def _frames() -> list[tuple[Relation, re.Pattern[str]]]:
    references = rf"(?:{_OTHER}{_FILL}*[\s,、/と和及와과]*)+"
    relations = (Relation.SUPERSEDED_BY, Relation.SUPERSEDES)
    return [(r, re.compile(words.pattern("frames", r.value).replace("@", references))) for r in relations]


@cache
def _itself() -> re.Pattern[str]:
    """A subject that is the record: nothing, "this ADR", or its own status."""
    notices = "note|notice|update|warning|important|status|outcome|decision"
    statuses = "|".join(
        word
        for word, (meaning, _) in words.status_words().items()
        if word.isascii() and meaning != "qualifier"
    )
    return re.compile(
        rf"(?:[^\w{_OTHER}]|\d|\b(?:{words.pattern('this')}|{_AUXILIARY}|{notices}|{statuses})\b)*"
    )


@cache
def label_relation(name: str) -> Relation | None:
    """The relation that a field's label states. A label with more words than the verb states a partial one."""
    for relation in (Relation.AMENDS, Relation.AMENDED_BY):
        if name in words.labels(relation.value):
            return relation
    bare = name in ("superseded", "successor", "replacement")
    verb = _verbs().search("superseded by" if bare else name)
    if not verb or _compiled("negation").search(name):
        return None
    relation = _relation_of(verb)
    rest = "" if bare else name[: verb.start()] + (verb["between"] or "") + name[verb.end() :]
    if _CONNECTOR.fullmatch(rest):
        return relation
    return Relation.AMENDS if relation in (Relation.SUPERSEDES, Relation.AMENDS) else Relation.AMENDED_BY


def is_empty_value(text: str) -> bool:
    return (
        re.match(r"(?i)[\W_]*(?:$|(?:n/?a|none|null|nothing|no|not|tbd|keine|aucun|なし|无|없음)\b)", text)
        is not None
    )


def _relation_of(verb: re.Match[str]) -> Relation:
    return next(relation for relation in Relation if verb[relation.value])


class Clause:
    def __init__(
        self,
        span: Span,
        text: str,
        others: Sequence[Reference],
        own: Sequence[Reference],
        links: Sequence[Span],
    ) -> None:
        self._span = span
        characters = [
            c if len(c.lower()) > 1 else c.lower()
            for c in re.sub(r"[*_`~\n]", " ", text[span.start : span.end])
        ]
        marks = (
            [(link, "x") for link in links]
            + [(r.span, _OWN) for r in own]
            + [(r.span, _OTHER) for r in others]
        )
        for place, mark in marks:
            start, end = place.start - span.start, min(place.end, span.end) - span.start
            characters[start:end] = mark + _FILL * (end - start - 1)
        self._skeleton = "".join(characters)
        self._references = {r.span.start - span.start: r for r in others}

    @staticmethod
    def may_have_verb(text: str) -> bool:
        lowered = text.lower()
        return any(stem in lowered for stem in words.verb_stems())

    def listed(self, relation: Relation, label: Span) -> Iterator[Said]:
        """The value of a field whose label is the verb."""
        following = _verbs().search(self._skeleton, min(self._references, default=0))
        end = (
            following.start()
            if following and _OTHER in self._skeleton[following.end() :]
            else len(self._skeleton)
        )
        yield from self._objects(relation, label, 0, end, is_partial=False)
        if end < len(self._skeleton):
            yield from self.said(is_header=True, start=end)

    def said(self, is_header: bool, start: int = 0) -> Iterator[Said]:
        if not self._references:
            return
        verbs = list(_verbs().finditer(self._skeleton, start))
        for verb, following in zip(verbs, [*verbs[1:], None], strict=False):
            end = following.start() if following else len(self._skeleton)
            yield from self._of_verb(verb, start, end, is_header)
        if not self._span.text.isascii():
            yield from self._of_frames()

    def _words(self, start: int, end: int) -> str:
        return " ".join(self._skeleton[start:end].replace(_FILL, "").split())

    def _within(self, start: int, end: int) -> list[tuple[int, Reference]]:
        return sorted((at, reference) for at, reference in self._references.items() if start <= at < end)

    def _of_verb(self, verb: re.Match[str], start: int, end: int, is_header: bool) -> Iterator[Said]:
        skeleton = self._skeleton
        relation = _relation_of(verb)
        verb_span = self._span.file.span(self._span.start + verb.start(), self._span.start + verb.end())
        start = max(start, _clause_start(skeleton, verb.start()))
        end = _clause_end(skeleton, verb.end(), end)
        subject = self._words(start, verb.start())
        if _compiled("negation").search(" ".join(subject.split()[-4:])):
            return
        limits = _compiled("partial")
        between = (verb["between"] or "").replace(_FILL, "")
        is_partial = bool(limits.search(subject[-40:])) or not _CONNECTOR.fullmatch(between)
        actors = self._within(start, verb.start())
        is_passive = relation in (Relation.SUPERSEDED_BY, Relation.AMENDED_BY)
        if actors and not re.search(rf"\b(?:and|{words.pattern('this')})(?: (?:{_WHOLLY}|\w+ly))?$", subject):
            yield from self._of_other_subject(
                relation, verb_span, actors[-1], verb, end, is_header, is_partial
            )
            return
        bare_subject = limits.sub("", re.sub(r"\b\w+ly\b", "", subject)).replace(_OWN, " this ")
        is_itself = bool(_itself().fullmatch(bare_subject))
        names_itself = re.search(rf"\b{words.pattern('this')}\b|{_OWN}", subject)
        if is_passive:
            if (is_itself and (is_header or (names_itself and not subject.startswith("it ")))) or (
                is_header and not actors
            ):
                yield from self._objects(relation, verb_span, verb.end(), end, is_partial or not is_itself)
        elif (
            is_itself
            or (is_header and re.search(r"\band$|[,—–-]$", subject))
            or re.search(r"\bthis (?:adr|record|decision)\b(?:.* and)?(?: \w+ly| also)?$", subject)
        ):
            if is_header or names_itself or not subject.strip(" -"):
                yield from self._objects(relation, verb_span, verb.end(), end, is_partial)

    def _of_other_subject(
        self,
        relation: Relation,
        verb_span: Span,
        actor: tuple[int, Reference],
        verb: re.Match[str],
        end: int,
        is_header: bool,
        is_partial: bool,
    ) -> Iterator[Said]:
        """ "ADR-3 is superseded by this record", and "ADR-9 supersedes this record"."""
        position, reference = actor
        gap = self._words(position + 1, verb.start())
        target = self._words(verb.end(), end).replace(_OWN, "this adr")
        is_whole = bool(re.fullmatch(rf"(?:\W|\([^()]*\)|\b(?:{_AUXILIARY})\b)*", gap)) and not is_partial
        is_this = re.match(
            r"this(?: adr| record| decision| one| document)?\b(?!['’]s)(?:\W*$|[.,;)]| (?:and|in full)\b)",
            target,
        )
        mentions_this = re.search(r"\bthis (?:adr|record|decision)\b", target)
        flipped = {
            Relation.SUPERSEDES: Relation.SUPERSEDED_BY,
            Relation.SUPERSEDED_BY: Relation.SUPERSEDES,
            Relation.AMENDS: Relation.AMENDED_BY,
            Relation.AMENDED_BY: Relation.AMENDS,
        }[relation]
        is_active = relation in (Relation.SUPERSEDES, Relation.AMENDS)
        lead = self._words(_clause_start(self._skeleton, position), position)
        if is_this or (mentions_this and _OTHER not in target):
            is_whole = is_whole and bool(is_this) and bool(_CONNECTOR.fullmatch(lead))
            yield Said(flipped, reference, verb_span, not is_whole)
        elif (
            is_active
            and is_header
            and _OTHER not in target
            and len(gap.split()) < 3
            and len(target.split()) > 1
        ):
            yield Said(flipped, reference, verb_span, is_partial=True)

    def _objects(
        self, relation: Relation, verb: Span, start: int, end: int, is_partial: bool
    ) -> Iterator[Said]:
        """The references after a verb: the first, and those listed with it."""
        skeleton = self._skeleton
        objects = [(at, r) for at, r in self._within(start, end)]
        position = start
        is_forward = relation in (Relation.SUPERSEDES, Relation.AMENDS)
        for index, (at, reference) in enumerate(objects):
            gap = self._words(position, at)
            if index and gap.count("(") > gap.count(")"):
                continue
            lead = re.sub(r"\([^()]*\)|[“\"][^”\"]*[”\"]", "", gap) if index else gap
            if index:
                lead = re.split(r"[,;]|\band\b", lead)[-1]
                if re.search(
                    r"\b(?:see|per|cf|extends|builds|relate[sd]|refines|but|which|while|keeps|leaves)\b",
                    re.sub(r"\([^()]*\)", "", gap),
                ):
                    return
            is_direct = bool(_CONNECTOR.fullmatch(lead))
            if not is_direct and not _is_part_of(lead, is_forward):
                if index:
                    return
                continue
            position = at + 1
            tail_end = next(
                (
                    other
                    for other, _ in objects[index + 1 :]
                    if skeleton.count("(", at, other) <= skeleton.count(")", at, other)
                ),
                end,
            )
            tail = self._words(position, tail_end)
            is_limited = bool(_compiled("partial").search(tail[:100])) or (
                is_forward and bool(_LIMITING_TAIL.match(tail))
            )
            if not is_forward:
                is_limited = bool(
                    re.match(
                        r"[\s,(]*(?:in part|partial|partly|only|(?:for|on|where|as to|regarding)\b(?! \d{4}))",
                        tail,
                    )
                )
            yield Said(relation, reference, verb, is_partial or is_limited or (is_forward and not is_direct))

    def _of_frames(self) -> Iterator[Said]:
        skeleton = self._skeleton
        for relation, frame in _frames():
            match = frame.search(skeleton)
            if match and not _compiled("negation").search(skeleton, match.start(), match.end() + 6):
                verb = self._span.file.span(self._span.start + match.start(), self._span.start + match.end())
                is_partial = bool(_compiled("partial").search(skeleton))
                yield from (
                    Said(relation, reference, verb, is_partial)
                    for _, reference in self._within(*match.span())
                )
                return


def _is_part_of(lead: str, is_forward: bool) -> bool:
    """Whether words between a verb and a reference still lead to it: "the cache clause of"."""
    if len(lead.split()) > 14:
        return False
    if is_forward:
        return bool(re.search(r"\b(?:of|in|from|by)(?: the)?$|\($", lead)) and not re.search(
            r"\bwith\b", lead
        )
    return bool(re.search(r"(?:\b(?:of|in|see)|\()\W*$", lead))


def _clause_start(skeleton: str, position: int) -> int:
    """After the last semicolon or bar, or inside the bracket that is open here."""
    depth = 0
    for index in range(position - 1, -1, -1):
        depth += (skeleton[index] == ")") - (skeleton[index] == "(")
        if depth < 0 or (depth == 0 and skeleton[index] in ";|"):
            return index + 1
    return 0


def _clause_end(skeleton: str, position: int, limit: int) -> int:
    depth = 0
    for index in range(position, limit):
        depth += (skeleton[index] == "(") - (skeleton[index] == ")")
        if depth < 0 or (depth == 0 and skeleton[index] in ";|"):
            return index
    return limit
