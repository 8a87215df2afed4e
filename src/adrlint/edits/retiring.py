"""Marks a record as superseded, in every copy of its status."""

from adrlint.edits.base import Edit
from adrlint.edits.notes import Note
from adrlint.edits.statuses import Copy, own_statements
from adrlint.model.records.model import Status


def mark_superseded(note: Note, *, in_the_status: bool, apart: bool = False) -> list[Edit]:
    """The successors go in the status itself, or else beside it."""
    edits = note.into_fields()
    front_end = note.record.document.front_matter.end
    # Front matter is often not shown, so the body names the successor as well.
    has_key, has_field = (any((e.span.start < front_end) == side for e in edits) for side in (True, False))
    is_named = bool(edits)
    when = max(successor.date or "" for successor in note.others) or str(note.repo.today)
    for statement in own_statements(note.record):
        copy = Copy(note.record, statement, Status.SUPERSEDED, when)
        is_bare, is_key = copy.is_one_word or not in_the_status, statement.word.start < front_end
        if is_key and not has_key and (note.has_own_key or is_bare):
            edits += [*copy.rewrite(), note.key()]
            is_named = has_key = True
        elif (has_key if is_key else has_field) or is_bare or copy.says_how_it_ended:
            edits += copy.rewrite()
        else:
            edits += copy.rewrite(copy.references(note), apart=apart)
            is_named = True
    if is_named:
        return edits
    line = note.edits()
    return line and edits + line
