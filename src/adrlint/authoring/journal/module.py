"""`journal module`: updates the three progress files together."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from adrlint.authoring.draft import Draft
from adrlint.authoring.journal.saving import edit, save
from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile
from adrlint.edits.base import Edit
from adrlint.edits.layout import insert
from adrlint.model.repository import Repository
from adrlint.syntax.documents.parse import parse
from adrlint.topics.journal import files
from adrlint.topics.journal.drafts import field_lines, page
from adrlint.topics.journal.graph import Graph, edges_of
from adrlint.topics.journal.json_spans import appended, set_members
from adrlint.topics.journal.modules import BLOCKED, COMPLETE, IN_PROGRESS, PENDING, Module, Modules
from adrlint.topics.journal.page import (
    NO_PHASE,
    REMAINING,
    StatePage,
    module_in_prose,
    new_value,
    tabled_modules,
)
from adrlint.topics.journal.reading import quoted
from adrlint.topics.journal.register import risks

_COUNT_LABELS = {COMPLETE: "Completed Modules", PENDING: "Pending Modules"}


class ModuleUpdate(NamedTuple):
    """None keeps what the files say."""

    name: str
    status: str | None
    health: float | None
    depends_on: tuple[str, ...]
    phase: str | None


def update_module(update: ModuleUpdate, repo: Repository, now: datetime) -> dict[str, Any]:
    draft, present = Draft(repo), files.journal_files(repo)
    stamp = now.strftime("%Y-%m-%dT%H:%M:%SZ")
    pages = [draft.read(path) for path in present.pages]
    states = [StatePage(parse(file)) for file in pages]
    if present.modules:
        before = Modules(draft.read(present.modules))
    else:
        before = Modules(draft.create(files.MODULES, tabled_modules(states, stamp) + "\n"))
    data = Modules(edit(draft, before.file, _data_splices(before, update, stamp)))
    _refuse_faults(before, data)
    module, old = data.by_name[update.name], before.by_name.get(update.name)

    started = {"Started": str(now.astimezone().date()), "Phase": NO_PHASE}
    pages = pages or [draft.create(files.RESCUE_PAGE, page("Rescue state", started, {}))]
    phases = [_update_page(file, data, module, update.phase, draft) for file in pages]
    drawing = draft.read(present.graph) if present.graph else draft.create(files.GRAPH, "graph TD\n")
    _update_graph(Graph(drawing, data, repo.config.healthy_from), module, draft)

    next_up = data.next_up()
    return {
        "phase": phases[0],
        "module": module.name,
        "status": {"before": old.status if old else None, "after": module.status},
        "health": {"before": old.health if old else None, "after": module.health},
        "untracked_dependencies": [name for name in module.depends_on if name not in data.by_name],
        "records": len(repo.log.records),
        "open_risks": sum(risk.is_open for risk in risks(repo)),
        "files": save(draft),
        "next_module": next_up.name if next_up else None,
        "notes": [] if present.modules else list(_lost_counts(states, before)),
    }


def _lost_counts(states: list[StatePage], first: Modules) -> Iterator[str]:
    """A page that is older than the module data may count modules that it does not list."""
    for state in states:
        if counts := ", ".join(f"{count.span.text} {count.of}" for count in state.wrong_counts(first)):
            yield f"{state.document.file.path} had {counts}; add the modules that {files.MODULES} lacks"


def _data_splices(data: Modules, update: ModuleUpdate, stamp: str) -> list[Edit]:
    if data.root is None:
        return []
    old = data.by_name.get(update.name)
    if old is None and (update.status is None or update.health is None):
        raise AdrlintError(
            f"{quoted(update.name)} is a new module, so it needs --status and --health; nothing was written"
        )
    changes: dict[str, Any] = {"status": update.status, "healthScore": update.health}
    changes = {key: value for key, value in changes.items() if value is not None}
    if update.depends_on:
        changes["dependsOn"] = list(dict.fromkeys([*(old.depends_on if old else ()), *update.depends_on]))
    is_stamped = old and old.status == COMPLETE and old.value.data.get("completedAt")
    if update.status == COMPLETE and not is_stamped:
        changes["completedAt"] = stamp
    elif old and update.status not in (None, COMPLETE):
        changes["completedAt"] = None
    splices = set_members(data.root, {"lastUpdated": stamp})
    if old:
        return splices + set_members(old.value, changes)
    return [*splices, appended(data.root.members["modules"], [{"name": update.name} | changes])]


def _refuse_faults(before: Modules, after: Modules) -> None:
    """The update itself may repair a fault. The others are shown at their lines in the file on disk."""
    left = {fault.subject for fault in after.faults}
    faults = [fault for fault in before.faults if fault.subject in left] or after.faults
    if faults:
        raise AdrlintError("\n".join([*map(str, faults), "Correct the file first; nothing was written"]))


def _update_page(
    file: TextFile, data: Modules, module: Module, phase: str | None, draft: Draft
) -> str | None:
    """Returns the phase that the page then gives."""
    state = StatePage(parse(file))
    values = {"Phase": phase, "Current Module": module_in_prose(_current(data, module))}
    if state.current and not state.has_wrong_current(data) and not _takes_over(state, data, module):
        del values["Current Module"]
    absent = {label: text for label, text in values.items() if text and state.value(label) is None}
    counted = {*state.counts, *([PENDING] if REMAINING in state.counts else [])}
    absent |= {label: str(data.counts[of]) for of, label in _COUNT_LABELS.items() if of not in counted}
    healths = [entry.health for entry in state.entries() if entry.name == module.name and entry.health]
    splices = [
        *(new_value(span, text) for label, text in values.items() if text and (span := state.value(label))),
        *(Edit(count.span, str(count.actual(data))) for count in state.wrong_counts(data)),
        *(new_value(row.cell, str(row.module.status)) for row in state.wrong_rows(data)),
        *(Edit(cell, f"{module.health:g}") for cell in healths),
        *_new_fields(state, absent),
    ]
    return StatePage(parse(edit(draft, file, splices))).phase


def _takes_over(state: StatePage, data: Modules, module: Module) -> bool:
    return module.status == IN_PROGRESS and module not in state.current_modules(data)


def _current(data: Modules, module: Module) -> str | None:
    candidates = [*data.having(IN_PROGRESS), *data.having(BLOCKED)]
    if candidates and candidates[0].status == module.status:
        return module.name
    return candidates[0].name if candidates else None


def _new_fields(state: StatePage, fields: dict[str, str]) -> Iterator[Edit]:
    """Under the list that gives the phase, else under the title."""
    if not fields:
        return
    document, file, lines = state.document, state.document.file, "\n".join(field_lines(fields))
    anchor = state.current or state.value("Phase")
    block = document.block_at(anchor.start) if anchor else None
    if block and block.span.whole_line.text.startswith("- "):
        end = file.line_span(block.span.end_line).end
        yield insert(file, end, f"\n{lines}")
    elif document.headings and document.headings[0].span.whole_line.text.startswith("# "):
        end = document.headings[0].span.whole_line.end
        yield insert(file, end, f"\n\n{lines}" + "\n" * (file.text[end : end + 2] != "\n\n"))
    else:
        yield insert(file, document.front_matter.end, f"{lines}\n\n")


def _update_graph(graph: Graph, module: Module, draft: Draft) -> None:
    file = graph.chart.file
    if graph.chart.header is None:
        raise AdrlintError(
            f"{file.path}: expected a Mermaid flowchart that starts `graph TD`; nothing was written"
        )
    wrong = (one for one in graph.miscoloured if one.module is module or not one.has_own_colour)
    names = [undrawn.name for undrawn in graph.undrawn]
    additions = graph.additions(names, edges_of([module, *graph.undrawn]))
    edit(draft, file, [*map(graph.recolouring, wrong), *additions])
