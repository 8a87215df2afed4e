"""The plans under `.rune/`: a master plan lists its phases, and each phase may have a file of tasks."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.progress import Progress, read_progress
from adrlint.model.records.fields import header_blocks, is_label, read_fields
from adrlint.model.records.names import normal_number
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.model import Block, Document, Kind
from adrlint.syntax.documents.sentences import plain

_PLAN = lazy_regex(r"\.rune/plan-[^/]+\.md", re.IGNORECASE)
_PHASE_FILE = lazy_regex(r"(.+)-(?:phase-?|p)(\d+(?:\.\d+)?[a-z]?)(?:-[^/]*)?\.md", re.IGNORECASE)
_FILE_NAME = lazy_regex(r"(?<![\w./:-])[\w./-]{1,200}\.md\b")
_CHECK_BOX = lazy_regex(r"\[([ xX])\](?!\()")
PHASE_ID = lazy_regex(r"\d+(?:\.\d+)*[a-z]?(?![a-z\d])", re.IGNORECASE)


class Phase(NamedTuple):
    id: str
    """In lower case: "2", "1a"."""
    name: str
    progress: Progress
    status: Span
    """Its cell in the master plan."""
    file: str | None
    """The path of its phase file, which may be missing."""
    file_span: Span | None
    """Where the row names that file; None if it is known only by its name."""


class Task(NamedTuple):
    block: Block
    is_ticked: bool


class Plan(NamedTuple):
    """A master plan, or a small plan that is one file with no table of phases."""

    document: Document
    title: str
    stated: Progress
    """By the plan's own status field."""
    phases: tuple[Phase, ...]

    @property
    def path(self) -> str:
        return self.document.file.path

    @property
    def paths(self) -> list[str]:
        """Its own, and those of its phase files."""
        return [self.path, *(phase.file for phase in self.phases if phase.file)]

    @property
    def active(self) -> list[Phase]:
        return [phase for phase in self.phases if phase.progress is Progress.ACTIVE]

    @property
    def current_phase(self) -> Phase | None:
        """The active phase, else the next one to start. None once the plan is finished."""
        waiting = [phase for phase in self.phases if phase.progress.is_open]
        return next(iter(self.active or waiting), None) if self.is_unfinished else None

    @property
    def is_unfinished(self) -> bool:
        if not self.stated.is_open:
            return False
        if self.phases:
            return any(phase.progress.is_open for phase in self.phases)
        tasks = tasks_of(self.document)
        return not all(task.is_ticked for task in tasks) if tasks else self.stated is not Progress.UNKNOWN


@derived
def plan_files(repo: Repository) -> dict[str, Document]:
    paths = filter(_PLAN.fullmatch, repo.workspace.under(".rune"))
    return {path: document for path in paths if (document := repo.document(path))}


@derived
def plans(repo: Repository) -> list[Plan]:
    """In the order of their paths. A phase file is no plan of its own."""
    documents = plan_files(repo)
    by_name = {key: path for path in documents if (key := phase_file_key(path))}
    read = [
        Plan(doc, _title(doc), _stated_progress(doc), tuple(_phases(doc, by_name)))
        for doc in documents.values()
    ]
    listed = {phase.file for plan in read for phase in plan.phases}
    return [plan for plan in read if plan.phases or not (plan.path in listed or phase_file_key(plan.path))]


def active_phases(repo: Repository) -> list[tuple[Plan, Phase]]:
    """Where work goes on: the phases marked active, else the next phase of each unfinished plan."""
    current = [(plan, phase) for plan in plans(repo) if (phase := plan.current_phase)]
    return [(plan, phase) for plan, phase in current if phase.progress is Progress.ACTIVE] or current


@derived
def unfinished_files(repo: Repository) -> frozenset[str]:
    """Unfinished plans, and the files of their phases that are still to be done."""
    unfinished = [plan for plan in plans(repo) if plan.is_unfinished]
    phases = (phase for plan in unfinished for phase in plan.phases if phase.progress.is_open)
    return frozenset([*(plan.path for plan in unfinished), *(phase.file for phase in phases if phase.file)])


@derived
def unlisted_phase_files(repo: Repository) -> dict[str, Plan]:
    """Each file that is named as a phase of a plan whose table lacks it."""
    masters = [plan for plan in plans(repo) if plan.phases]
    known = {path for plan in masters for path in plan.paths}
    # A plan may name its phase files by a shorter name than its own.
    by_stem = {key[0]: plan for plan in masters for path in plan.paths[1:] if (key := phase_file_key(path))}
    by_stem |= {plan.path[: -len(".md")]: plan for plan in masters}
    keys = ((path, phase_file_key(path)) for path in plan_files(repo) if path not in known)
    return {path: by_stem[key[0]] for path, key in keys if key and key[0] in by_stem}


def is_unfinished_plan(path: str, repo: Repository) -> bool:
    return path.startswith(".rune/") and path in unfinished_files(repo)


def phase_file_key(path: str) -> tuple[str, str] | None:
    """The plan's path without its extension and the phase's id, if the name is that of a phase file."""
    match = _PHASE_FILE.fullmatch(path)
    return (match[1], normal_number(match[2])) if match else None


def tasks_of(document: Document) -> list[Task]:
    return list(filter(None, map(task_of, document.blocks)))


def tasks_left_open(phase: Phase, repo: Repository) -> tuple[Task, ...]:
    """A done phase's unticked boxes under a heading about tasks; anywhere, if there is no such heading."""
    document = repo.document(phase.file) if phase.file and phase.progress is Progress.DONE else None
    tasks = tasks_of(document) if document else []
    listed = [task for task in tasks if any("task" in h.span.text.lower() for h in task.block.headings)]
    return tuple(task for task in listed or tasks if not task.is_ticked)


def task_of(block: Block) -> Task | None:
    span = block.span
    box = block.kind is Kind.ITEM and _CHECK_BOX.search(span.file.text, span.whole_line.start, span.start + 4)
    return Task(block, box[1] != " ") if box else None


def _title(document: Document) -> str:
    return plain(document.headings[0].span.text) if document.headings else document.file.path


def _stated_progress(document: Document) -> Progress:
    fields = read_fields(document, header_blocks(document, document.blocks))
    status = next((field for field in fields if is_label(field.name, "status")), None)
    text = status.value.text if status else ""
    # "Phase 2 done" is not about the whole plan.
    is_about_the_plan = not re.match(r"(?i)\W*(?:phases?\b|p?\d)", text)
    return read_progress(text) if is_about_the_plan else Progress.UNKNOWN


def _phases(document: Document, by_name: dict[tuple[str, str], str]) -> Iterator[Phase]:
    for row in document.blocks:
        if row.header is None:
            continue
        labels = [plain(cell.text).lower() for cell in row.header.cells]
        cells = dict(zip(labels, row.cells, strict=False))
        is_in_section = any(re.search(r"(?i)\bphases\b", heading.span.text) for heading in row.headings[:2])
        written = PHASE_ID.search(plain(row.cells[0].text)[:20])
        if (
            "status" not in cells
            or not written
            or not (is_in_section or "phase" in cells or "plan file" in cells)
        ):
            continue
        identifier = normal_number(written[0])
        name = next((cells[label] for label in ("name", "title", "phase") if label in cells), row.cells[0])
        column = next(
            (cells[label] for label in ("plan file", "phase file", "file", "plan") if label in cells), None
        )
        named = _file_in(column, document) if column else None
        implied = by_name.get((document.file.path[: -len(".md")], identifier))
        yield Phase(
            identifier,
            plain(name.text),
            read_progress(re.sub(r"~~[^~]*~~", "", cells["status"].text)),
            cells["status"],
            _from_root(named.text) if named else implied,
            named,
        )


def _file_in(cell: Span, document: Document) -> Span | None:
    """The last name in the cell, since a link's target follows its text."""
    names = list(_FILE_NAME.finditer(document.visible, cell.start, cell.end))
    return cell.file.span(*names[-1].span()) if names else None


def _from_root(written: str) -> str:
    from_plan = posixpath.normpath(f".rune/{written}")
    return written.lstrip("/") if ".rune/" in written[:7] and not written.startswith("..") else from_plan
