"""`journal decide`: applies the gate, and writes the record."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from adrlint.authoring.blanks import Facts
from adrlint.authoring.draft import Draft
from adrlint.authoring.first_home import first_home
from adrlint.authoring.journal import saving
from adrlint.authoring.journal.filling import filling
from adrlint.authoring.naming import NewName, next_name
from adrlint.authoring.review import open_sites, refuse_findings
from adrlint.authoring.starting import start_record, template_of
from adrlint.authoring.upkeep import update_indexes
from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile
from adrlint.edits.base import Edit
from adrlint.model.records.indexes import column_names
from adrlint.model.records.model import Home, Record, Status
from adrlint.model.records.names import name_of, stem_of
from adrlint.model.repository import Repository
from adrlint.syntax.documents.parse import parse
from adrlint.topics.journal.drafts import NewDecision, page
from adrlint.topics.journal.files import RECORDS
from adrlint.topics.journal.gate import AXES, is_about_run_time, shortfalls, sounds_deferred
from adrlint.topics.journal.reading import listed, quoted

_DIGITS = 3
_CONVENTION = "This is a convention, not a decision: put it in the agent instructions."
_DEFERRAL = "It belongs in the backlog. If something was decided, say that instead."


def decide(decision: NewDecision, repo: Repository, today: date) -> dict[str, Any]:
    score = dict(zip(AXES, decision.points, strict=True)) | {"total": sum(decision.points)}
    outcome = {"written": False, "title": decision.title, "score": score}
    reasons = shortfalls(decision.points)
    reasons += ["no alternative was rejected (--rejected 'NAME: why')"] * (not decision.rejected)
    if any(sounds_deferred(text) and not is_about_run_time(text) for text in decision.statements):
        return outcome | {"reasons": ["putting something off is no decision", *reasons], "advice": _DEFERRAL}
    if reasons:
        return outcome | {"reasons": reasons, "advice": _CONVENTION}

    home = next(iter(repo.log.homes), None) or first_home(
        RECORDS, repo.workspace.root, lambda place: _drafted(decision, place, repo, today)[0]
    )
    draft, key = _drafted(decision, home, repo, today)
    update_indexes(draft, [key])
    record, sites = draft.repo.log.by_key[key], open_sites(draft.repo)
    _refuse_other_status(record, decision, draft.repo)
    # What a template's own samples lack is for the author to fill in, and shows among the notes.
    template = template_of(repo, home, record.path)
    samples = set(template.text.splitlines()) if template else set()
    ours = [s for s in sites if s.rule.family == "JOURNAL" or s.at.whole_line.text not in samples]
    refuse_findings(ours, record.span)
    notes = [f"{site.rule.id}: {site.candidate.message}" for site in sites if key in site.record_keys]
    is_a_row = bool(record.blocks[0].cells)
    if untold := [name for name, text in decision.sections.items() if not text and not is_a_row]:
        notes.append(f"left for you to write: {listed(untold, 'and')}")
    if decision.borrows_rationale and not is_a_row:
        notes.append(
            "an accepted record needs a Rationale, so it repeats --rejected; --rationale gives your own"
        )
    written = {"written": True, "id": record.id, "path": record.path, "files": saving.save(draft)}
    return outcome | written | {"notes": notes}


def _refuse_other_status(record: Record, decision: NewDecision, repo: Repository) -> None:
    """A line of the user's text, such as "Status: rejected", may read as the record's own statement."""
    wanted = Status(decision.status.lower())
    others = [statement.span for statement in record.statements if statement.status is not wanted]
    if span := next(iter([*others, *(link.span for link in repo.log.links_of(record))]), None):
        raise AdrlintError(
            f"{quoted(span.whole_line.text)} would be read as the record's own status or link; "
            "reword it, or put it in backticks. Nothing was written"
        )


def _drafted(decision: NewDecision, home: Home, repo: Repository, today: date) -> tuple[Draft, str]:
    """The change, and the key of the new record."""
    name = next_name(repo.workspace, repo.log, home, decision.title, today)
    facts = Facts(name, decision.title, Status(decision.status.lower()), today, must_say_status=True)
    if home.is_file:
        draft, entry = start_record(repo, home, facts, {})
        saving.edit(draft, entry.span.file, _entry_splices(entry, decision, today))
        return draft, entry.key
    has_records = any(record.home == home for record in repo.log.records)
    if home.path == RECORDS and not has_records:
        digits = name.digits.lstrip("0").zfill(_DIGITS)
        name = NewName(name.path.replace(name.digits, f"ADR-{digits}", 1), f"ADR-{digits}", digits)
    path = _with_suffix(name.path, sum(decision.points))
    if repo.workspace.source.exists(path):
        raise AdrlintError(f"{path}: already exists; choose another title")
    if template_of(repo, home, path) or (has_records and home.path != RECORDS):
        draft, blank = start_record(repo, home, facts._replace(name=name._replace(path=path)), {})
        saving.edit(draft, blank.document.file, filling(blank, decision))
        return draft, path
    title = f"{name.id}: {decision.title}" if name.digits else decision.title
    syntax = parse(TextFile(path, "")).syntax
    draft = Draft(repo)
    draft.create(path, page(title, decision.fields(today), decision.sections, syntax))
    if path not in draft.repo.log.by_key:
        raise AdrlintError(f"{path}: would not be read as a record; choose another title")
    return draft, path


def _with_suffix(path: str, total: int) -> str:
    """Not where the file is named by its number alone, or by its folder."""
    name, (base, _, extension) = name_of(path), path.rpartition(".")
    return f"{base}-s{total}.{extension}" if name.slug and name.stem == stem_of(path) else path


def _entry_splices(entry: Record, decision: NewDecision, today: date) -> Iterator[Edit]:
    """Fills in a blank entry of a single-file log. A table gets what it has a column for."""
    first = entry.blocks[0]
    if not first.cells:
        text = page("", decision.fields(today), decision.sections, entry.document.syntax, first.level)
        start = entry.span.file.text.find("\n\n", first.span.end, entry.span.end)
        body = entry.span._replace(start=start if start >= 0 else first.span.whole_line.end)
        yield Edit(body, text[text.index("\n\n") :].rstrip())
        return
    columns = column_names(first)
    for column, cell in zip(columns, first.cells, strict=True):
        if text := decision.cell(column, columns):
            line = cell.whole_line
            start = line.start + line.text.rfind("|", 0, cell.start - line.start) + 1
            end = line.text.find("|", cell.end - line.start)
            yield Edit(cell.file.span(start, line.end if end < 0 else line.start + end), f" {text} ")
