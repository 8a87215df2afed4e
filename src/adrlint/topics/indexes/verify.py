"""Proves index drift from the page and the records, and tries to refute it."""

from adrlint.base.places import parent
from adrlint.base.text import TextFile, per_file
from adrlint.base.words import pattern
from adrlint.files import globs
from adrlint.model.indexes import every_index
from adrlint.model.prose.stance import Stance, stance_of
from adrlint.model.records.certainty import statement_doubt
from adrlint.model.records.indexes import Index, Row
from adrlint.model.records.model import Relation, Shape, Status
from adrlint.model.records.names import name_of, slugify
from adrlint.model.records.numbering import holder_of
from adrlint.model.records.unresolved import Presence, real_link, search_for
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.parse import parse
from adrlint.topics.indexes.claim import GivesOtherStatus, IndexClaim, LacksRow, ListsNothing
from adrlint.topics.indexes.coverage import coverage_of
from adrlint.topics.indexes.likeness import why_unlike
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute


@derived
def _rows_as_read(repo: Repository) -> dict[Index, set[Row]]:
    return {index: set(index.rows) for index in every_index(repo)}


@confirm(LacksRow)
def row_is_missing(claim: LacksRow, repo: Repository) -> Ruling:
    """The list is plainly meant to be whole: it has most of the log, or all of it up to some record.

    The record is like those that it lists, and the page has no trace of it.
    Outside the home, the page as a whole is the index: by its name or title, or the list is most of it.
    """
    index, record = claim.index, claim.record
    if index not in _rows_as_read(repo) or record in index.listed:
        return refute("the page lists it, or is no index")
    coverage = coverage_of(repo, index)
    if record not in coverage.due:
        return refute("the record is not among those that the page is for")
    if coverage.is_whole:
        if coverage.is_a_section:
            return doubt("a section of another page may be a summary; add the row if it is to list them all")
        if _is_added_to(index.document.file):
            return doubt("a build adds to the page; add the row if the built page lacks it")
        if why := why_unlike(record, index, repo):
            return doubt(f"{why}; add the row if it is a record of its own")
        return prove(f"the index lists {len(index.listed)} records, and not this one")
    if coverage.is_a_choice:
        return harmless("it is a choice of records, not an index of them all")
    return doubt("is this meant to list every record?")


@per_file
def _is_added_to(page: TextFile) -> bool:
    return bool(
        pattern("sites.include").search(parse(page).visible) or pattern("sites.continued").search(page.text)
    )


@confirm(ListsNothing)
def record_is_gone(claim: ListsNothing, repo: Repository) -> Ruling:
    """The row's link has no target, or the row calls a number accepted that no file has."""
    index, row = claim.index, claim.row
    reference = row.reference
    if row not in _rows_as_read(repo).get(index, ()) or row.record:
        return refute("the page has no such row without a record")
    if reference.target and real_link(reference):
        presence, reason = search_for(reference.target, index.path, repo)
        if presence is Presence.FOUND or repo.log.resolver.existing_target(reference):
            return refute(reason if presence is Presence.FOUND else "the target is there")
        return prove(reason) if presence is Presence.GONE else doubt(reason)
    number = reference.number or name_of(reference.target or "").number or "0"
    if repo.log.resolver.existing_target(reference) or holder_of(number, repo) or number == "0":
        return refute("the row stands for a template, or for a page that is no record")
    if coverage_of(repo, index).is_a_choice or stance_of(reference.span).stance is Stance.QUOTES:
        return refute("it has no link, and stands in a list of examples or a choice")
    # Where many rows have no file, the table itself is the record of those decisions.
    is_of_files = not index.has_links and not index.is_outside and coverage_of(repo, index).rows_have_files
    if row.status and row.status.shape is Shape.COLUMN and is_of_files:
        return prove("the row gives it a status, and no file has its number")
    return doubt("the row has no link; say so if the record is only planned, or is kept elsewhere")


@confirm(GivesOtherStatus)
def statuses_differ(claim: GivesOtherStatus, repo: Repository) -> Ruling:
    """The row means this record and no other, and both statuses are read with certainty."""
    index, row, record, given = claim.index, claim.row, claim.record, claim.given
    if row not in _rows_as_read(repo).get(index, ()) or (row.record, row.status) != (record, given):
        return refute("the page has no such row")
    if record.status in (given.status, Status.MISSING, Status.UNKNOWN):
        return refute("the record states no other status")
    if rivals := repo.log.resolve(row.reference).rivals:
        return doubt(f"the row could as well mean {rivals[0].key}; give it a link")
    if row.reference.target and (unsure := repo.log.resolve(row.reference).doubt):
        return doubt(f"the row may mean another record: {unsure}")
    if given.status is Status.PROPOSED and pattern("integrity.progress").fullmatch(given.word.text.lower()):
        return doubt(f"'{given.word.text}' may tell how far the work is; make the two agree if it does not")
    if not record.declared and any(statement.status is given.status for statement in record.statements):
        return doubt(f"the record also calls itself {given.status}; give it one status")
    own_doubt = given.shape is not Shape.SECTION and statement_doubt(index.document, given)
    if why := repo.log.doubt_about(record) or own_doubt:
        return doubt(f"a status is not read with certainty: {why}")
    if index.is_outside and not coverage_of(repo, index).gives_statuses:
        return doubt("few of the page's statuses are the records'; it may track their implementation")
    return prove(f"the row says {given.status} and the record says {record.status}")


@check(IndexClaim, Gate.CURRENT, "P-3")
def history(claim: IndexClaim, repo: Repository) -> Ruling | None:
    """History. An index that the configuration lists under `history` is not kept up."""
    is_past = globs.matches(repo.config.history, claim.index.path)
    return refute("the configuration lists this file under `history`") if is_past else None


@check(LacksRow, Gate.PRECEDENT, "listed elsewhere")
def listed_elsewhere(claim: LacksRow, repo: Repository) -> Ruling | None:
    """A log may split its index over several pages, or name a record outside its tables and lists."""
    index, record = claim.index, claim.record
    for other in () if index.is_outside else _indexes_in(repo, index):
        if record in other.listed and (
            parent(other.path) != parent(index.path) or len(other.listed) > len(index.listed) + 1
        ):
            is_twin = parent(other.path) == parent(index.path) and set(index.listed) <= set(other.listed)
            if is_twin and coverage_of(repo, index).is_whole:
                return doubt(
                    f"{other.path} lists it and all of these; point there if this list is not kept up"
                )
            return refute(f"{other.path} lists it")
    return (
        harmless("the page names it outside its rows") if record in coverage_of(repo, index).named else None
    )


@derived
def _indexes_in(repo: Repository, index: Index) -> list[Index]:
    return [other for other in every_index(repo) if other.home == index.home and not other.is_outside]


@check(LacksRow, Gate.PRECEDENT, "selection")
def selection(claim: LacksRow, repo: Repository) -> Ruling | None:
    """An index may list only one folder or one series, only what holds, or only what is decided."""
    record, coverage = claim.record, coverage_of(repo, claim.index)
    if repo.log.is_dead(record) and not any(status.is_dead for status in coverage.statuses):
        return harmless("it lists no dead record")
    if record in coverage.left_out:
        return harmless(f"it lists nothing of this kind from {parent(record.path)}")
    if record.status is Status.PROPOSED and Status.PROPOSED not in coverage.statuses:
        return doubt("it lists no proposal; add the row unless that is its habit")
    return None


@check(ListsNothing, Gate.PRECEDENT, "no file expected")
def no_file_expected(claim: ListsNothing, repo: Repository) -> Ruling | None:
    """A row may reserve a number, or keep the memory of a removed record."""
    row = claim.row
    text = " ".join(block.span.text for block in (row.block, *row.block.headings[:1])).lower()
    if real_link(row.reference):
        after = row.block.span.file.text[row.reference.span.end : row.block.span.end].lower()
        is_planned = (
            row.status.status is Status.PROPOSED if row.status else pattern("integrity.planned").search(after)
        )
        return doubt("the record may be only planned; unlink the row if it is") if is_planned else None
    if pattern("integrity.placeholder_path").search((row.reference.target or "").lower()):
        return refute("the row is a placeholder")
    is_noted = pattern("integrity.absent").search(text) or pattern("integrity.planned").search(text)
    if is_noted or (row.status and row.status.status is not Status.ACCEPTED):
        return harmless("the row says that there is no record to read")
    return None


@check(GivesOtherStatus, Gate.MISLEADS, "same standing")
def same_standing(claim: GivesOtherStatus, repo: Repository) -> Ruling | None:
    """Two words for a dead record mislead nobody, and a heading only sorts the living from the dead."""
    given, record, log = claim.given, claim.record, repo.log
    if given.status.is_dead and log.is_dead(record):
        return (
            harmless("both say that it no longer holds")
            if record.status.is_dead
            else refute("the index is right, and unmarked-predecessor reports the record")
        )
    if given.shape is Shape.SECTION and given.status.is_dead == record.status.is_dead:
        return harmless("the heading only sorts the living from the dead")
    said = claim.row.block.span if record.status.is_dead else given.span
    for own in (statement for statement in record.statements[:1] if statement.status is record.status):
        if f"-{slugify(own.word.text)}-" in f"-{slugify(said.text)}-":
            return harmless(f"the row also says that it is {record.status}")
        if slugify(own.span.text).startswith(slugify(f"{own.word.text} {given.word.text}")):
            return harmless("the row repeats a word of the record's status")
    if given.status.is_dead and log.links_of(record, Relation.AMENDED_BY):
        return doubt("only a part of it may be replaced; make the two agree")
    return None
