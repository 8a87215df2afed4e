"""The steps that commands are made of. Each reads the draft back, and refuses unless it says what was meant.

Records are named by key, since every step makes new objects of them.
"""

from collections.abc import Callable, Iterable, Sequence

from adrlint.authoring.draft import Draft
from adrlint.authoring.retired import retired
from adrlint.authoring.upkeep import is_kept, update_indexes
from adrlint.base.errors import AdrlintError
from adrlint.edits.base import Edit
from adrlint.edits.linking import ways_to_link
from adrlint.edits.marking import ways_to_mark
from adrlint.edits.statuses import own_statements
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, Relation, Status
from adrlint.model.repository import Repository
from adrlint.syntax.documents.conflicts import markers_in


def refuse_if_replaced(record: Record, log: Log, by: Record | None = None) -> None:
    if (ends := log.live_ends(record)) and by not in log.successors(record):
        holding = ", ".join(end.id for end in ends)
        raise AdrlintError(f"{record.id} is superseded already; name the record that holds today: {holding}")


def says(record: Record, status: Status) -> bool:
    """In every copy of its status. Words for a dead record stand for one another."""
    copies = own_statements(record)
    return record.status is status and all(
        copy.status is status or (copy.status.is_dead and status.is_dead) for copy in copies
    )


def mark(draft: Draft, key: str, status: Status) -> None:
    repo, record = draft.repo, draft.repo.log.by_key[key]

    def objection(log: Log) -> str | None:
        after = log.by_key[key]
        if not says(after, status):
            return f"it would still read as {after.status}"
        if _linked(log, after) != _linked(repo.log, record):
            return "its links would be read differently"
        return log.doubt_about(after)

    _step(draft, record, status, ways_to_mark(repo, record, status), objection)
    if repo.log.omits_statuses(record.home) and not draft.repo.log.omits_statuses(record.home):
        draft.notes.append("Stating no status is no longer this log's habit, so the other records need one.")
    draft.done.append((record.id, status))


def _linked(log: Log, record: Record) -> set[tuple[Relation, str]]:
    return {(stated.relation, stated.target.key) for stated in log.links_of(record) if stated.target}


def link(draft: Draft, key: str, relation: Relation, old_keys: Sequence[str]) -> None:
    """Writes the ends that are missing. A proposal names what it would change, and leaves that as it is."""
    log = draft.repo.log
    new = log.by_key[key]
    unnamed = [old for old in old_keys if not log.link(new, relation, log.by_key[old])]
    for old_key in old_keys if new.status.is_adopted else ():
        log = draft.repo.log
        old = log.by_key[old_key]
        is_marked = relation is Relation.AMENDS or _is_marked_dead(old)
        if not (is_marked and log.link(old, relation.inverse, log.by_key[key])):
            _state(draft, old_key, relation.inverse, [key])
        elif old_key not in unnamed:
            continue
        draft.done.append((old.id, f"{relation.inverse.words} {new.id}"))
    # Last, because a claim on a record that still calls itself alive may be in doubt.
    if unnamed:
        _state(draft, key, relation, unnamed)


def _is_marked_dead(record: Record) -> bool:
    return record.status.is_dead and all(copy.status.is_dead for copy in own_statements(record))


def _state(draft: Draft, key: str, relation: Relation, keys: Sequence[str]) -> None:
    before = draft.repo.log
    record, others = before.by_key[key], [before.by_key[other] for other in keys]

    def objection(log: Log) -> str | None:
        after = log.by_key[key]
        for other in keys:
            stated = log.link(after, relation, log.by_key[other])
            if stated is None:
                return "the link would not be read"
            # What a proposal claims is in doubt until it is accepted.
            if stated.doubt and (after.status.is_adopted or not relation.is_forward):
                return stated.doubt
        if relation is not Relation.SUPERSEDED_BY:
            return None if before.doubt_about(record) else log.doubt_about(after)
        return log.doubt_about(after) if _is_marked_dead(after) else "it would still read as alive"

    what = f"{relation.words} {', '.join(other.id for other in others)}"
    _step(draft, record, what, ways_to_link(draft.repo, record, relation, others), objection, others)


def _step(
    draft: Draft,
    record: Record,
    what: str,
    ways: Iterable[tuple[Edit, ...]],
    objection: Callable[[Log], str | None],
    others: Sequence[Record] = (),
) -> None:
    before = draft.repo.log
    needed = {record.key, *(other.key for other in others)}

    def damage(repo: Repository) -> str | None:
        if lost := sorted(needed - repo.log.by_key.keys()):
            return f"{lost[0]} would no longer be read as a record"
        entries = [sum(each.path == record.path for each in log.records) for log in (before, repo.log)]
        if entries[0] != entries[1]:
            return "its file would be read as other entries"
        front = repo.log.by_key[record.key].document.front_matter
        if (flaw := front.flaw()) and not record.document.front_matter.flaw():
            return f"its front matter would be {flaw}"
        return None

    if markers_in(record.document.file):
        if not draft.bears_doubt:
            raise AdrlintError(f"{record.path}: holds merge conflict markers; nothing was written")
        draft.notes.append(
            f"Warning: {record.path} holds merge conflict markers; keep '{what}' as you merge."
        )
    ways = list(ways)
    why = draft.apply_first(ways, lambda repo: damage(repo) or objection(repo.log))
    if why and draft.bears_doubt and not draft.apply_first(ways, damage):
        draft.notes.append(f"Warning: {record.key} now says '{what}', but that is in doubt: {why}.")
    elif why:
        raise AdrlintError(
            f"{record.key}: there is no safe way to write '{what}' in it: {why}; nothing was written"
        )


def finish(draft: Draft, before: Repository, key: str, others: Sequence[str]) -> None:
    """Brings the indexes along, and finds what depended on the records that died."""
    if draft.rewrites:
        update_indexes(draft, [key, *others])
    log, earlier = draft.repo.log, before.log.by_key
    lost = {each.path for each in before.log.records} - {each.path for each in log.records}
    draft.notes += [f"{path} now reads as a note, not a record; give it a status." for path in sorted(lost)]
    draft.record = log.by_key[key]
    for each in dict.fromkeys([key, *others]):
        if log.by_key[each].status.is_dead and not (each in earlier and earlier[each].status.is_dead):
            found = retired(log.by_key[each], draft.repo)
            pages = [span for span in found.pages if not is_kept(span, draft.repo)]
            draft.retired.append(found._replace(pages=pages))
