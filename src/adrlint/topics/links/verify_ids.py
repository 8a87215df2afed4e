"""Proves that an id has no record anywhere, or finds where else it could belong."""

import re

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.base.words import pattern
from adrlint.model.indexes import indexes_of
from adrlint.model.prose.clauses import around
from adrlint.model.prose.genre import Genre, genre_of_file
from adrlint.model.prose.owners import Foreign, owner_of
from adrlint.model.prose.stance import clause_of
from adrlint.model.records.model import Reference
from adrlint.model.records.names import name_of
from adrlint.model.records.numbering import (
    Reach,
    holder_of,
    opens_a_heading,
    opens_an_entry,
    reach_of,
    unknown_ids,
    was_removed,
)
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import plain
from adrlint.topics.links.claim import IsUnknown
from adrlint.topics.links.holes import why_no_slip
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, prove, refute

# This many cited numbers that the log has not reached are another log's.
_ANOTHER_LOG = 3
_OF_DECISIONS = lazy_regex(r"(?i)\badrs?\b|decision")
BESIDE = 30
WHOLE_CLAUSE = 200


@confirm(IsUnknown)
def id_has_no_record(claim: IsUnknown, repo: Repository) -> Ruling:
    """The change deletes the record, or a governing file or a later record relies on a lone hole in the log.

    The id is spelled as the log spells it, and nothing defines, plans or reserves it.
    """
    reference = claim.reference
    span, number = reference.span, reference.number
    if not number or reference not in _uncited(repo, span.path):
        return refute("the text cites no id that lacks a record")
    if holder := holder_of(number, repo):
        return refute(f"{holder} has that number")
    if definition := _definition(repo, number):
        return refute(f"{definition.path} has a section for it")
    reach = reach_of(number, reference, repo)
    if reach is not Reach.GAP:
        return _outside_the_log(span, reach, repo)
    digits = reference.id_span.text if reference.id_span else number
    if digits.startswith("0") and len(digits) not in _widths(repo):
        return doubt("the log pads its numbers otherwise, so it may belong to another series")
    if why := _why_open(repo, number):
        return doubt(why)
    before, after, _ = around(span)
    if (
        not before
        and pattern("stance.about_it").match(after)
        and not pattern("stance.authority_after").match(after)
    ):
        return doubt("the sentence is about the number, and may say that it is kept free")
    beyond, their_files = _numbers_beyond(repo)
    has_another_log = len(beyond) >= _ANOTHER_LOG
    if has_another_log and span.path in their_files and span.path not in repo.agents.always_loaded:
        return refute("the file, like the repository, cites numbers that are another log's")
    if has_another_log or span.path in their_files:
        return doubt("numbers that the log has not reached are cited too, so this may be another log's")
    if was_removed(reference, repo):
        return prove("the change removes that record")
    if why := why_no_slip(reference, repo):
        return doubt(f"{why}; write the record, or say what became of it")
    return prove("the log has records on both sides of that number, and nothing defines it")


def _outside_the_log(span: Span, reach: Reach, repo: Repository) -> Ruling:
    if reach is Reach.BEYOND and span.path not in repo.agents.always_loaded:
        if len(_numbers_beyond(repo)[0]) >= _ANOTHER_LOG:
            return refute("the repository cites several numbers that its log has not reached")
        if repo.log.home_holding(span.path) or genre_of_file(repo, span.file).genre is Genre.UNKNOWN:
            return refute("a record or a plan may look ahead to a number that the log has not reached")
    return doubt("the log does not reach that number; say so if it is planned or another project's")


@derived
def _uncited(repo: Repository, path: str) -> set[Reference]:
    file = repo.workspace.text(path)
    return {c.reference for c in repo.cited_in(file).fallible if not c.record} if file else set()


@derived
def _widths(repo: Repository) -> set[int]:
    return {len(name_of(record.id).digits or "") for record in repo.log.records}


@derived
def _definition(repo: Repository, number: str) -> Span | None:
    """In a record or an agent's file, a heading that opens with an id only introduces a remark on it."""
    spans = (r.span for r in unknown_ids(repo).get(number, ()) if opens_a_heading(r.span))
    return next((s for s in spans if s.path not in repo.log.by_key and not repo.agents.kind_of(s.path)), None)


@derived
def _why_open(repo: Repository, number: str) -> str | None:
    """What is said of a number anywhere holds for each citation of it."""
    for reference in unknown_ids(repo).get(number, ()):
        span = reference.span
        is_plain_page = span.path not in repo.log.by_key and not repo.agents.kind_of(span.path)
        if opens_a_heading(span) or (is_plain_page and opens_an_entry(span)):
            return f"the entry at {span.path}:{span.line} may stand for the record"
        if "://" in (reference.target or "") or owner_of(reference, repo).foreign is not Foreign.NO:
            return f"{span.path}:{span.line} may give that number to another project"
        if pattern("integrity.planned").fullmatch(word_of_absence(span, BESIDE) or ""):
            return f"{span.path}:{span.line} may keep that number for a record that is planned"
    in_a_row = re.compile(rf"(?im)^\W?(?:adr\W?)?0*{re.escape(number)}\W?[,;\t]")
    for path in repo.workspace.with_extension("csv", "tsv"):
        file = repo.workspace.text(path)
        if file and _OF_DECISIONS.search(f"{path} {file.text[:WHOLE_CLAUSE]}") and in_a_row.search(file.text):
            return f"a row of {path} may stand for the record"
    return None


@derived
def _numbers_beyond(repo: Repository) -> tuple[set[str], set[str]]:
    """Cited numbers that the log has not reached, and the files that cite them."""
    beyond = [
        (number, reference.span.path)
        for number, references in unknown_ids(repo).items()
        if not pattern("integrity.placeholder_number").fullmatch(number)
        for reference in references
        if reach_of(number, reference, repo) is Reach.BEYOND
    ]
    return {number for number, _ in beyond}, {path for _, path in beyond}


@per_span
def word_of_absence(span: Span, reach: int) -> str | None:
    """A word of the clause that calls something missing or planned."""
    # The rest of a row is about what opens it.
    clause, text = span.whole_line if opens_an_entry(span) else clause_of(span), span.file.text
    before = text[max(clause.start, span.start - reach) : span.start].lower()
    after = text[span.end : min(clause.end, span.end + reach)].lower()
    # In "Deleted rows are kept, per ADR-7" the first word is about rows.
    is_basis = pattern("integrity.basis").search(before[-BESIDE:])
    words = plain(after[:BESIDE] if is_basis else f"{before} {after}")
    word = pattern("integrity.absent").search(words) or pattern("integrity.planned").search(words)
    return word[0] if word else None


@check(IsUnknown, Gate.CURRENT, "no citation")
def no_citation(claim: IsUnknown, repo: Repository) -> Ruling | None:
    """The number 0 stands for any, and so may one such as 999. An id in quotation marks shows a format."""
    span, number = claim.reference.span, claim.reference.number or ""
    is_placeholder = pattern("integrity.placeholder_number").fullmatch(number) or not number.strip("0x")
    if is_placeholder and reach_of(number, claim.reference, repo) is not Reach.GAP:
        return refute("the number is a placeholder")
    is_quoted = re.match("[\"`'“「]", span.file.text[span.start - 1 : span.start])
    if is_quoted and span.start >= parse(span.file).front_matter.end:
        return doubt("a quoted id may only show the format")
    return None


@check(IsUnknown, Gate.PRECEDENT, "reserved")
def reserved(claim: IsUnknown, repo: Repository) -> Ruling | None:
    """An index may keep a row for a number that has no file, and so answer for it."""
    path = _rows_without_a_file(repo).get(claim.reference.number)
    return refute(f"{path} has a row for it") if path else None


@derived
def _rows_without_a_file(repo: Repository) -> dict[str | None, str]:
    rows = (row.reference for index in indexes_of(repo) for row in index.rows if not row.record)
    return {reference.number: reference.span.path for reference in rows if not reference.target}
