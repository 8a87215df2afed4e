"""What a record says about superseding and amending others."""

import re
from collections.abc import Iterable, Iterator

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.records.certainty import CONFLICT, left_over
from adrlint.model.records.clauses import Clause, Said
from adrlint.model.records.fields import label_name
from adrlint.model.records.grammar import is_empty_value, label_relation, phrase, verbs
from adrlint.model.records.hedges import predecessor_doubt, successor_doubt
from adrlint.model.records.model import Field, Record, RecordLink, Reference, Relation, Shape, Status
from adrlint.model.records.names import normal_number
from adrlint.model.records.naming import Naming
from adrlint.model.records.passages import (
    Passage,
    is_link_field,
    link_sentences,
    passages,
    sentences_with_verbs,
    shortened,
)
from adrlint.model.records.references import Scanner
from adrlint.model.records.resolver import Resolver
from adrlint.syntax.documents.conflicts import markers_in
from adrlint.syntax.documents.model import Kind
from adrlint.syntax.documents.sentences import lowered, plain, sentence_at

FILE_IS_GONE = "the file that it names is not there"

_TYPED_LINK = lazy_regex(r"target:\s*[\"']?(\d+)[\"']?[\s,]*kind:\s*[\"']?([\w -]+)")
_SUPERSEDE = lazy_regex(r"super[sc]ed\w+")


class LinkReader:
    def __init__(self, scanner: Scanner, resolver: Resolver) -> None:
        self._resolver = resolver
        self._naming = Naming(scanner, resolver)

    def read(self, record: Record) -> list[RecordLink]:
        """One link for each record named. Fields overrule the rest of the header, and that the prose."""
        links: dict[object, RecordLink] = {}
        for said, in_header in self._statements(record):
            if link := self._link(record, said, in_header):
                named = link.target or link.reference.number or link.reference.target
                key = (link.relation.is_forward, named)
                first = links.setdefault(key, link)
                if first.relation is Relation.SUPERSEDES and link.relation is Relation.AMENDS:
                    links[key] = _as_whole(first)
        is_superseded = bool(record.statements) and record.statements[0].status is Status.SUPERSEDED
        if is_superseded:
            # Successors that each take a part, of a record that calls itself superseded, take the whole.
            links |= {key: _as_whole(link) for key, link in links.items() if _states_the_status(link)}
        if not _has_successor(links.values()):
            for said in self._successors_without_verb(record):
                if link := self._link(record, said, in_header=True):
                    links[False, link.target or link.reference.number] = link
        if is_superseded and not _has_successor(links.values()):
            links |= {key: _as_whole(link) for key, link in links.items() if _is_in_the_status(link)}
        return list(links.values())

    def confirmations(self, new: Record) -> dict[Record, RecordLink]:
        """Once an old record names its successor, that one need only call it superseded, in any words."""
        found: dict[Record, RecordLink] = {}
        blocks = dict.fromkeys(passage.block.span for passage in passages(new.span))
        spans = [*blocks, *(statement.span for statement in new.statements)]
        for sentence in (sentence for span in spans for sentence in link_sentences(new.document, span)):
            text = lowered(new.document.text_of(sentence))
            verb = _SUPERSEDE.search(text)
            if not verb or phrase("partial").search(text) or phrase("negation").search(text, 0, verb.end()):
                continue
            place = sentence.file.span(sentence.start + verb.start(), sentence.start + verb.end())
            doubt = "its sentence is no plain 'Supersedes'"
            for reference in self._naming.references(new, sentence)[0]:
                if old := self._resolver.resolve(reference).record:
                    link = RecordLink(new, Relation.SUPERSEDES, old, reference, False, place, doubt=doubt)
                    found.setdefault(old, link)
        return found

    def _statements(self, record: Record) -> Iterator[tuple[Said, bool]]:
        for field in filter(is_link_field, record.fields):
            found = _typed_links(field.value) if field.name == "links" else self._of_field(record, field)
            yield from ((said, True) for said in found)
        for passage in passages(record.span):
            is_notice = passage.block.quoted or passage.block.kind is not Kind.PARAGRAPH
            for said in self._said(record, passage.sentence, passage.is_header):
                if not self._is_about_another(record, passage, said):
                    yield (
                        said,
                        passage.is_header and (is_notice or not _is_in_a_sentence(said, passage.sentence)),
                    )

    def _is_about_another(self, record: Record, passage: Passage, said: Said) -> bool:
        """An item, row or sentence that opens with another record's id goes on about that one."""
        if _is_in_a_sentence(said, passage.sentence):
            return False
        block, document = passage.block, record.document
        openings = [block.span, *([block.lead.span] if block.lead and block.level > 1 else [])]
        if passage.sentence.start > block.span.start:
            openings.append(sentence_at(document, passage.sentence.start - 1))
        subjects = (self._naming.subject_of(record, opening) for opening in openings)
        other = self._resolver.resolve(said.reference).record
        return any(s and s is not other for s in subjects) and said.verb.start < said.reference.span.start

    def _of_field(self, record: Record, field: Field) -> Iterator[Said]:
        document, relation = record.document, label_relation(field.name)
        if "/" in field.name and verbs().match(plain(document.text_of(shortened(field.value))).lower()):
            # Under "Supersedes / superseded by", the value says which.
            relation = None
        blocks = [] if field.shape is Shape.FRONT_MATTER else document.blocks_in(field.value)
        for span in [block.span for block in blocks] if len(blocks) > 1 else [field.value]:
            if not relation:
                yield from self._of_text(record, span)
            elif span.text and not is_empty_value(document.text_of(span)):
                first, *rest = [span] if field.shape is Shape.FRONT_MATTER else link_sentences(document, span)
                if clause := self._clause(record, first, is_list=True):
                    yield from clause.listed(relation, field.label)
                for sentence in rest:
                    yield from self._of_text(record, sentence)

    def _of_text(self, record: Record, span: Span) -> Iterator[Said]:
        for sentence in sentences_with_verbs(record.document, span):
            yield from self._said(record, sentence, is_header=True)

    def _said(self, record: Record, sentence: Span, is_header: bool) -> Iterator[Said]:
        clause = self._clause(record, sentence, is_list=False)
        # A verb in a code span is quoted from somewhere else.
        found = clause.said(is_header) if clause else ()
        return (
            said
            for said in found
            if not record.document.in_code_span(said.verb.start) or _is_a_value(record, said)
        )

    def _successors_without_verb(self, record: Record) -> Iterator[Said]:
        """As in "Superseded → ADR-9", "Deprecated in favour of ADR-9"."""
        for statement in record.statements:
            block = record.document.block_at(statement.word.start)
            if statement.status in (Status.SUPERSEDED, Status.DEPRECATED) and block:
                end = block.span.end if statement.shape is Shape.BANNER else statement.span.end
                rest = shortened(statement.span._replace(start=statement.word.end, end=end))
                for reference in self._naming.references(record, rest)[0][:1]:
                    lead = record.document.visible[rest.start : reference.span.start].lower()
                    says_see = statement.status is Status.SUPERSEDED and (
                        re.search(r"\bsee\W*$", lead) or not left_over(lead)
                    )
                    is_other = self._resolver.resolve(reference).record is not record
                    if is_other and (says_see or re.search(r"^[\W\d]*(?:by|see|in favou?r of)?\W*$", lead)):
                        yield Said(Relation.SUPERSEDED_BY, reference, statement.word, sentence=rest)

    def _clause(self, record: Record, span: Span, is_list: bool) -> Clause | None:
        span = shortened(span)
        references, other_links = self._naming.references(record, span, is_list)
        own = [r.span for r in references if self._resolver.resolve(r).record is record]
        others = [reference for reference in references if reference.span not in own]
        return Clause(span, record.document.visible, others, own, other_links) if others else None

    def _link(self, record: Record, said: Said, in_header: bool) -> RecordLink | None:
        reference, relation = said.reference, said.relation
        target = self._resolver.resolve(reference).record
        if not target and (_is_placeholder(reference) or "://" in (reference.target or "")):
            return None
        if not said.has_subject and not record.status.is_dead:
            relation = relation.partial
        is_dangling = not target or self._lacks_its_file(reference, target)
        link = RecordLink(record, relation, target, reference, in_header, said.verb, is_dangling)
        return link._replace(doubt=self._doubt(link, said.sentence))

    def _doubt(self, link: RecordLink, sentence: Span | None) -> str | None:
        record, found = link.source, self._resolver.resolve(link.reference)
        if markers_in(record.document.file):
            return CONFLICT
        if found.rivals:
            return f"its id could as well mean {found.rivals[0].key}"
        is_by_number_alone = link.is_dangling and found.by == "number"
        return self._hedge(link, sentence) or (FILE_IS_GONE if is_by_number_alone else None)

    def _hedge(self, link: RecordLink, sentence: Span | None) -> str | None:
        record = link.source
        if link.relation is link.relation.partial or not sentence:
            return None
        references = self._naming.references(record, sentence, is_list=not sentence.holds(link.verb.start))[0]
        named = {r.span: self._resolver.resolve(r).record for r in [*references, link.reference]}
        return (predecessor_doubt if link.relation.is_forward else successor_doubt)(link, sentence, named)

    def _lacks_its_file(self, reference: Reference, found: Record) -> bool:
        written, resolver = reference.target, self._resolver
        if not written or resolver.resolve(reference).by == "path" or resolver.existing_target(reference):
            return False
        # A bare name or a wiki link promises no folder.
        is_link = reference.span != reference.target_span and not reference.span.text.startswith(("[[", ":"))
        return is_link or written.rpartition("/")[2].lower() not in found.path.lower()


def _is_in_a_sentence(said: Said, span: Span) -> bool:
    """A link whose subject is "this decision" is prose, even before the first heading."""
    return (
        "this"
        in span.file.text[max(span.start, said.verb.start - 40) : said.verb.start]
        .lower()
        .replace("*", "")
        .split()
    )


def _states_the_status(link: RecordLink) -> bool:
    record = link.source
    is_status_word = link.verb.holds(record.statements[0].word.start)
    is_own_field = any(link.verb == field.label and field.name == "superseded by" for field in record.fields)
    return link.relation is Relation.AMENDED_BY and (is_status_word or is_own_field)


def _is_in_the_status(link: RecordLink) -> bool:
    is_inside = link.source.statements[0].span.holds(link.verb.start)
    is_a_badge = link.source.document.link_at(link.verb.start) is not None
    return link.relation is Relation.AMENDED_BY and is_inside and not is_a_badge


def _has_successor(links: Iterable[RecordLink]) -> bool:
    return any(link.relation is Relation.SUPERSEDED_BY for link in links)


def _as_whole(link: RecordLink) -> RecordLink:
    relation = Relation.SUPERSEDES if link.relation.is_forward else Relation.SUPERSEDED_BY
    return link._replace(relation=relation, is_narrowed=True, doubt="the record also speaks of only a part")


def _is_a_value(record: Record, said: Said) -> bool:
    return any(
        statement.word.holds(said.verb.start) or said.verb.holds(statement.word.start)
        for statement in record.statements
    )


def _typed_links(value: Span) -> Iterator[Said]:
    """The `links: [{target, kind}]` of the adrs tool."""
    file = value.file
    for match in _TYPED_LINK.finditer(file.text, value.start, value.end):
        if relation := label_relation(re.sub(r"(?<=d)by$", " by", label_name(match[2]))):
            number = file.span(*match.span(1))
            yield Said(
                relation, Reference(number, normal_number(match[1]), number), file.span(*match.span(2))
            )


def _is_placeholder(reference: Reference) -> bool:
    return not (reference.number or "1").strip("0") or "xxx" in (reference.target or "").lower()
