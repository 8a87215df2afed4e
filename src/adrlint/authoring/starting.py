"""Starts a record, and writes both ends of its links."""

from collections.abc import Mapping, Sequence

from adrlint.authoring.blanks import Blank, Facts
from adrlint.authoring.draft import Draft
from adrlint.authoring.habits import Habits
from adrlint.authoring.steps import finish, link, mark
from adrlint.base.errors import AdrlintError
from adrlint.base.places import is_prose, parent
from adrlint.base.resources import read_resource
from adrlint.base.text import TextFile
from adrlint.edits.apply import line_end_near
from adrlint.edits.base import Edit
from adrlint.edits.layout import insert, paragraph_after, row_after, row_like
from adrlint.model.records.model import Home, Record, Relation, Status
from adrlint.model.records.reader import read_record
from adrlint.model.records.sorting import is_template
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Kind
from adrlint.syntax.documents.parse import parse


def start_record(
    repo: Repository, home: Home, facts: Facts, links: Mapping[Relation, Sequence[Record]]
) -> tuple[Draft, Record]:
    """Nothing is written yet. A proposal names what it would change, and leaves that as it is."""
    draft = Draft(repo, bears_doubt=True)
    known = {record.id for record in repo.log.records if record.home == home}
    if home.is_file:
        draft.edit([_entry(repo, home, facts)])
    else:
        _create(draft, home, facts)
    records = draft.repo.log.records
    new = next(
        (r for r in records if r.path == facts.name.path and not (home.is_file and r.id in known)), None
    )
    if new is None:
        raise AdrlintError(f"{facts.name.path}: would not be read as a new record; choose another title")
    if new.status is Status.MISSING and (
        facts.must_say_status or not draft.repo.log.omits_statuses(new.home)
    ):
        mark(draft, new.key, facts.status)
    for relation, others in links.items():
        link(draft, new.key, relation, list(dict.fromkeys(other.key for other in others)))
    finish(draft, repo, new.key, [other.key for others in links.values() for other in others])
    return draft, draft.repo.log.by_key[new.key]


def _create(draft: Draft, home: Home, facts: Facts) -> None:
    """From the home's template, else in the outline of its records, else from adrlint's template."""
    repo, path = draft.repo, facts.name.path
    if repo.workspace.is_file(path):
        raise AdrlintError(f"{path}: already exists; choose another title")
    habits = Habits(repo.log, home)
    model, template = habits.model(), template_of(repo, home, path)
    if model and not template:
        source, text = model, Blank(model, model, facts).outline(habits)
    else:
        template = template or TextFile(path, read_resource("data", "record.md"))
        source = read_record(template, home, repo.log.statuses)
        text = Blank(source, model, facts).filled()
    draft.create(path, text, line_end_near((model or source).document.file))


def template_of(repo: Repository, home: Home, path: str) -> TextFile | None:
    """The home's own, in the format of the new record; the plainest name if it has several."""
    extension = path.rpartition(".")[2]
    paths = [
        other
        for other in repo.workspace.under(home.path)
        if other.endswith("." + extension) and is_prose(other) and other not in repo.log.by_key
        if home.path in (parent(other), parent(parent(other))) and is_template(other)
        if home.path != "." or parent(other) == "."
    ]
    files = (repo.workspace.text(other) for other in sorted(paths, key=lambda other: (len(other), other)))
    return next((file for file in files if file and parse(file).headings), None)


def _entry(repo: Repository, home: Home, facts: Facts) -> Edit:
    """At the end of a single-file log, or at its top where the newest comes first."""
    habits = Habits(repo.log, home)
    if not (model := habits.model()):
        raise AdrlintError(f"{home.path}: has no entry whose shape a new one could follow")
    entries, blank, document = repo.log.records_in(home), Blank(model, model, facts), model.document
    is_on_top = len(entries) > 1 and habits.peers[0] is entries[0]
    start = entries[0].span.whole_line.start
    if model.blocks[0].kind is Kind.ROW:
        row = (entries[0] if is_on_top else entries[-1]).blocks[0]
        if is_on_top:
            return insert(document.file, start, row_like(row, blank.cells()) + "\n")
        return row_after(document, row, blank.cells())
    text = blank.outline(habits)
    if len(parse(TextFile(home.path, text)).blocks) == 1:
        # A heading with nothing under it is no entry.
        text += f"\nStatus: {facts.status.title()}\n"
    if is_on_top:
        return insert(document.file, start, text + "\n")
    return paragraph_after(document, entries[-1].blocks[-1], text.rstrip())
