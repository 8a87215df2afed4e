"""Proves or refutes class 1."""

import re
from itertools import pairwise
from typing import NamedTuple

from adrlint.base.places import parent
from adrlint.base.words import pattern
from adrlint.model.records import words
from adrlint.model.records.certainty import CONFLICT
from adrlint.model.records.fields import is_label
from adrlint.model.records.ids import series_folder, whole_number
from adrlint.model.records.likeness import is_named_like_a_companion, why_no_decision
from adrlint.model.records.model import Field, Home, Record, Status
from adrlint.model.records.names import name_of
from adrlint.model.records.sections import has_decision_section
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.conflicts import markers_in
from adrlint.syntax.documents.model import Kind
from adrlint.topics.statuses.claim import HasUnknownStatus, LacksStatus
from adrlint.topics.statuses.slips import slip_in
from adrlint.topics.statuses.traces import possible_statuses
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute

_LONGEST_STUB = 500


@confirm(LacksStatus)
def lacks_status(claim: LacksStatus, repo: Repository) -> Ruling:
    """The file is a decision in its own right, and its neighbours state a status.

    Nothing in it could be one in a shape that adrlint does not know.
    """
    record = repo.log.by_key.get(claim.record.key)
    if not record or record.status is not Status.MISSING:
        return refute("it states a status" if record else "it is no record")
    if markers_in(record.document.file):
        return doubt(f"{CONFLICT}; resolve them")
    if len(record.blocks) != 1 and all(block.kind is Kind.HEADING for block in record.blocks):
        return doubt("the file has no text; write the record, or remove it")
    if line := next(possible_statuses(record, repo), None):
        return doubt(f"line {line} may give it; write it as 'Status: ...' under the title")
    if reason := why_no_decision(repo, record, record.home) or _why_set_apart(record, repo):
        return doubt(f"{reason}; if it is a decision, give it a status")
    return prove("no field, section, banner or front matter gives one")


def _why_set_apart(record: Record, repo: Repository) -> str | None:
    """How a file differs from the records with a status in more than lacking one."""
    stated = _with_a_status(repo)
    if (record.home, series_folder(record.path)) not in stated.folders:
        return "no record beside it states one"
    if record in _in_a_run(repo):
        return "its neighbour and most records of the repository state none either"
    if record.path.lower().split(".")[-2:][0] in words.status_words():
        return "its file's name may give it"
    if labels := {f.name for f in record.fields if _could_be_a_status(f)} - stated.labels:
        return f"its field '{min(labels)}' may stand for one"
    if record.number and (record.home, record.prefix, whole_number(record.number)) in stated.numbers:
        return "it may belong to the other record with its number"
    if record.number and re.fullmatch(r"0|9{3,}", record.number):
        return "its number is one that templates and introductions have"
    if is_named_like_a_companion(record) and not has_decision_section(record):
        return "it is named like a note on a record"
    if not (record.number or name_of(record.path).date) and record.home in stated.numbered_homes:
        return "it has no number, as the records beside it do"
    if pattern("homes.stub").search(record.span.text) and len(record.span.text) < _LONGEST_STUB:
        return "it may only hold a place, or point elsewhere"
    if parent(record.path).rpartition("/")[2].lower().removesuffix("s") in words.status_words():
        return "its folder may give it"
    return None


def _could_be_a_status(field: Field) -> bool:
    is_known = field.name == "title" or is_label(field.name, "status")
    return not is_known and re.fullmatch(r"[^\W\d]+", field.value.text) is not None


class _Stated(NamedTuple):
    labels: set[str]
    folders: set[tuple[Home, str]]
    numbers: set[tuple[Home, str, str]]
    numbered_homes: set[Home]


@derived
def _with_a_status(repo: Repository) -> _Stated:
    records = [record for record in repo.log.records if record.status is not Status.MISSING]
    return _Stated(
        {field.name for record in records for field in record.fields},
        {(record.home, series_folder(record.path)) for record in records},
        {(record.home, record.prefix, record.number) for record in records if record.number},
        {record.home for record in records if record.number},
    )


@derived
def _in_a_run(repo: Repository) -> set[Record]:
    """Neighbours with no status, where most records of the repository have none.

    Elsewhere a run is as a rule one slip, copied from record to record.
    """
    records = repo.log.records
    without = {record for record in records if record.status is Status.MISSING}
    if 2 * len(without) <= len(records):
        return set()
    pairs = (pair for pair in pairwise(records) if pair[0].home == pair[1].home)
    return {record for pair in pairs if without.issuperset(pair) for record in pair}


@check(LacksStatus, Gate.MISLEADS, "house convention")
def house_convention(claim: LacksStatus, repo: Repository) -> Ruling | None:
    """Where most of a log states no status, a record counts as adopted by being there.

    A folder needs three records to show such a habit.
    """
    if repo.log.omits_statuses(claim.record.home):
        return harmless("most records of this log state no status")
    return None


@check(LacksStatus, Gate.MISLEADS, "filed by status")
def filed_by_status(claim: LacksStatus, repo: Repository) -> Ruling | None:
    """A folder named for a status tells a reader where its records stand."""
    folder = parent(claim.record.path).rpartition("/")[2].lower()
    return harmless(f"it is filed under {folder}/") if folder in words.status_words() else None


@confirm(HasUnknownStatus)
def has_unknown_status(claim: HasUnknownStatus, repo: Repository) -> Ruling:
    """The status is a placeholder, or one slip of the keys away from a lifecycle word.

    Any other word may be the team's own, or another language's.
    """
    record = repo.log.by_key.get(claim.record.key)
    if not record or record.status is not Status.UNKNOWN:
        return refute("its status is no unknown word")
    if markers_in(record.document.file):
        return doubt(f"{CONFLICT}; resolve them")
    if slip := slip_in(record):
        reason = why_no_decision(repo, record, record.home)
        return doubt(f"{reason}; if it is a decision, give it a status") if reason else prove(slip)
    return doubt("it may be your own word, or another language's; add it to `status-words` if it is")
