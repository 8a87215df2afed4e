"""Proves unreadable files and duplicate numbers, and tries to refute them."""

import re

from adrlint.base.regexes import lazy_regex
from adrlint.files.blobs import NOT_FETCHED
from adrlint.model.records.likeness import has_the_form, is_named_like_a_companion, why_no_decision
from adrlint.model.records.model import Record, Status
from adrlint.model.records.names import name_of
from adrlint.model.repository import Repository
from adrlint.syntax.documents.conflicts import markers_in
from adrlint.topics.integrity.claim import HoldsConflict, IsUnreadable, NumberTakenMeanwhile, SharesNumber
from adrlint.topics.integrity.damage import files_that_matter
from adrlint.topics.integrity.sameness import why_one_decision
from adrlint.topics.integrity.series import (
    count_apart,
    folder_of,
    id_of,
    shares_by_custom,
    shelf_of,
    size_of_series,
    spelling_of,
)
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute

_REST_OF_AN_ID = lazy_regex(r"(?:[a-z]?\d+|[a-z]|(?=[a-f]*\d)[\da-f]{4,})(?=-|$)")
_FEWEST_TO_REACH_A_YEAR = 200


@confirm(IsUnreadable)
def was_skipped(claim: IsUnreadable, repo: Repository) -> Ruling:
    """The file is a record or is always loaded, and reading it failed for a cause that every clone shares."""
    workspace, path = repo.workspace, claim.path
    if path not in files_that_matter(repo):
        return refute("it is neither a record nor always loaded")
    workspace.text(path)
    cause, target = workspace.skipped.get(path), workspace.source.link_target(path)
    if cause == NOT_FETCHED:
        return harmless("only this clone lacks it")
    if cause and (workspace.read(path) or b"").startswith(b"\0GITCRYPT"):
        return harmless("it is encrypted, and only this clone is locked")
    if target and target.startswith(("/", "../")) and workspace.resolve(path) is None:
        return doubt("links out of the repository are never followed; check its target yourself")
    return prove(f"reading it failed: {cause}") if cause else refute("it can be read")


@confirm(HoldsConflict)
def has_all_markers(claim: HoldsConflict, repo: Repository) -> Ruling:
    """A record or always-loaded file has git's three markers in order, the first outside a code block."""
    path = claim.marker.path
    file = repo.workspace.text(path) if path in files_that_matter(repo) else None
    markers = markers_in(file) if file else []
    if not markers or markers[0].start != claim.marker.start:
        return refute("no conflict starts there in a record or an always-loaded file")
    if re.match(r"<=+>", "".join(marker.text[0] for marker in markers)):
        return prove("git's three conflict markers follow each other")
    return doubt("the other markers are missing; remove this one if a merge left it")


@confirm(SharesNumber)
def both_have_the_number(claim: SharesNumber, repo: Repository) -> Ruling:
    """Two records of one home have the same prefix and number, and nothing else in their ids.

    Each is a decision in its own right, written as the rest of the log is.
    """
    return _same_id(claim.record, repo, claim.holder, repo)


@confirm(NumberTakenMeanwhile)
def taken_on_the_ref(claim: NumberTakenMeanwhile, repo: Repository) -> Ruling:
    """The same, where one of the two is only on the ref of `--since`."""
    tip = repo.change.tip if repo.change else None
    if tip is None:
        return refute("the other branch has not moved on")
    return _same_id(claim.record, repo, claim.holder, tip)


def _same_id(record: Record, ours: Repository, holder: Record, theirs: Repository) -> Ruling:
    if ours.log.by_key.get(record.key) is not record or theirs.log.by_key.get(holder.key) is not holder:
        return refute("one of the two is no record")
    if record is holder or not record.number or id_of(record) != id_of(holder):
        return refute("they are not two records with one id")
    rests = [_rest_of_id(record), _rest_of_id(holder)]
    if rests[0] != rests[1]:
        return refute("the id goes on after the number, and differs there")
    for one in () if record.home.is_file else (record, holder):
        name = name_of(one.path)
        if not name.digits and re.search(r"\d", name.stem):
            return doubt(f"only its title gives {one.path} this id; its name may put it in another series")
    if reason := why_no_decision(ours, record, record.home) or why_no_decision(theirs, holder, holder.home):
        return doubt(f"{reason}; if it is a decision, give it a number of its own")
    return prove(f"both are records of {record.home.path}, and both are {record.id}")


def _rest_of_id(record: Record) -> str:
    """As the `02` of `007-02-slug`, if the title joins it to the number too, or it is padded as one is."""
    rest = _REST_OF_AN_ID.match(record.slug)
    if rest is None:
        return ""
    is_in_title = re.search(rf"{record.number}[-_.]{rest[0]}[:\s.\]]", record.title_span.text.lower())
    return rest[0] if is_in_title or re.fullmatch(r"0\d+", rest[0]) else ""


@check(SharesNumber, Gate.IDENTITY, "own series")
def own_series(claim: SharesNumber, repo: Repository) -> Ruling | None:
    """A folder, or another way of writing the number, starts the numbers again and is a log of its own."""
    record, holder = claim.record, claim.holder
    folders = f"{shelf_of(record)} and {shelf_of(holder)}"
    is_apart = folder_of(record) != folder_of(holder)
    if count_apart(repo, shelf_of, record, holder) or (is_apart and record.number in ("0", "1")):
        return refute(f"{folders} each have their own numbers")
    if count_apart(repo, spelling_of, record, holder):
        if record.id != holder.id:
            return refute(f"{record.id} and {holder.id} belong to two series")
        return doubt("two series may share the folder; if so, give one a prefix or a folder of its own")
    return doubt(f"do {folders} share one series of numbers?") if is_apart else None


@check(SharesNumber, Gate.IDENTITY, "same record")
def same_record(claim: SharesNumber, repo: Repository) -> Ruling | None:
    """A translation, another format, a part or a later version of a record keeps its number.

    Two decisions share their language, and little of their names, words, code and links.
    """
    record, holder = claim.record, claim.holder
    if isinstance(claim, NumberTakenMeanwhile) and record.title == holder.title:
        return refute("both branches have the same record")
    reason = why_one_decision(record, holder)
    return doubt(f"{reason}; if they are two decisions, give each a number") if reason else None


@check(SharesNumber, Gate.IDENTITY, "companion")
def companion(claim: SharesNumber, repo: Repository) -> Ruling | None:
    """A summary, plan or addendum borrows its record's number. It is named so, or names its file."""
    pairs = (claim.record, claim.holder), (claim.holder, claim.record)
    notes = [
        note
        for note, main in pairs
        if is_named_like_a_companion(note)
        or (main.slug and not main.home.is_file and name_of(main.path).stem in note.span.text)
    ]
    for note in notes:
        if note.key in repo.log.by_key and not has_the_form(note, note.home, repo):
            return refute(f"{note.key} is a page about a record")
    return doubt("one may be a note on the other; if it is a decision, give it a number") if notes else None


@check(SharesNumber, Gate.PRECEDENT, "not an id")
def not_an_id(claim: SharesNumber, repo: Repository) -> Ruling | None:
    """Proposals may wait under a placeholder, and some logs number by year, chapter or ticket."""
    record = claim.record
    is_placeholder = re.fullmatch(r"0|9{3,}", record.number or "")
    if is_placeholder and Status.PROPOSED in (record.status, claim.holder.status):
        return harmless("a proposal waits under a placeholder")
    records, numbers = size_of_series(repo, record)
    if re.fullmatch(r"20[1-3]\d(?:[01]\d)?", record.number or "") and numbers < _FEWEST_TO_REACH_A_YEAR:
        return refute("the number is a year or a month")
    if records >= 6 and 2 * numbers <= records:
        return harmless("this log shares its numbers by habit")
    if shares_by_custom(repo, record):
        return doubt("this log may share its numbers on purpose; if not, give each record its own")
    return None
