"""From an agent's event to the answer that it understands."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from adrlint.api.paths import root_around
from adrlint.api.project import Project
from adrlint.base.errors import AdrlintError
from adrlint.hooks import findings
from adrlint.hooks.events import Event, read_event
from adrlint.hooks.hosts import HOSTS, Moment
from adrlint.hooks.memory import Memory
from adrlint.report.escaping import one_line

if TYPE_CHECKING:
    from adrlint.hooks.messages import Note


def respond(agent: str, data: bytes, root: str | None = None, homes: Sequence[str] = ()) -> tuple[str, str]:
    """What to write to standard output and to standard error. Either may be empty."""
    host, memory = HOSTS[agent], None
    try:
        event = read_event(agent, data)
        host = event.host
        if not _matters(event):
            return "", ""
        project = Project(root or _root_of(event), homes)
        memory = Memory(project.root, event.conversation, event.subagent)
        answer = _answer(event, project, memory)
        return json.dumps(answer) if answer else "", ""
    except Exception as error:
        cause = str(error) if isinstance(error, AdrlintError) else f"internal error: {error!r}"
        if memory and not memory.learn("warned", cause):
            return "", ""
        warning = f"adrlint hook: {one_line(cause)}"
        return json.dumps(host.for_the_user(warning)), warning


def _matters(event: Event) -> bool:
    if event.moment is Moment.TOOL:
        return bool(event.files)
    return event.moment is Moment.START or (event.moment is Moment.STOP and event.may_go_on)


def _root_of(event: Event) -> str:
    """The agent may have moved to a folder below the root, to another worktree, or to another repository."""
    root = root_around(event.directory)
    named = os.environ.get(event.host.root_variable)
    if named and not os.path.lexists(os.path.join(root, ".git")):
        return named
    is_inside = [os.path.realpath(path).startswith(os.path.join(root, "")) for path in event.files]
    return root_around(named) if named and is_inside and not any(is_inside) else root


def _answer(event: Event, project: Project, memory: Memory) -> dict[str, Any] | None:
    if event.moment is Moment.START:
        # A context that was cleared or compacted has lost what it was told.
        if event.source != "resume":
            memory.forget("told")
        if event.source != "compact":
            findings.note_the_start(project, memory)
        return None
    if event.moment is Moment.TOOL:
        project.state.tree.start_listing()
    from adrlint.hooks.messages import composed

    is_stop = event.moment is Moment.STOP
    notes = _at_the_stop(project, memory) if is_stop else _after_a_tool(event, project, memory)
    untold = {note.fact: note for note in notes if not memory.knows(note.kind, note.fact)}
    text = composed(list(untold.values()), lambda note: memory.learn(note.kind, note.fact))
    if text and is_stop:
        # What did not fit has been counted, and is no reason to hold the agent again.
        for note in untold.values():
            memory.learn(note.kind, note.fact)
        return event.host.follow_up(text)
    return event.host.context(event.name, text) if text else None


def _after_a_tool(event: Event, project: Project, memory: Memory) -> Iterator[Note]:
    from adrlint.hooks.messages import note_of, notes_on

    paths = []
    for path in event.files:
        # A file outside the repository is none of our business.
        with suppress(AdrlintError):
            paths.append(project.relative(path))
    if paths and event.written is not None:
        # A write through a link changes the link's target.
        with project.reading() as repo:
            edited = [*paths, *filter(None, map(repo.workspace.resolve, paths))]
        for site in findings.brought_by_edit(project, memory, edited, event.written):
            yield note_of(site, findings.AFTER_AN_EDIT, "The edited files have these new findings:")
    if not paths:
        return
    for answer in project.decisions_for(paths, related=False):
        yield from notes_on(answer)


def _at_the_stop(project: Project, memory: Memory) -> Iterator[Note]:
    from adrlint.hooks.messages import note_of

    for site in findings.since_the_start(project, memory):
        yield note_of(site, findings.AT_THE_STOP, "The work tree has these new findings:")
