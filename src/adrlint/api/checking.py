"""From what a caller asks for to a report."""

import os
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from adrlint.api.paths import as_listed, from_root
from adrlint.api.state import State
from adrlint.base.errors import AdrlintError, CancelledError
from adrlint.base.places import is_within
from adrlint.engine.baseline import read_baseline
from adrlint.engine.results import Report, Result
from adrlint.engine.run import Progress, check
from adrlint.engine.selection import Selection
from adrlint.model.repository import Repository

_CLASSES = set(range(5))


class Request(NamedTuple):
    select: Sequence[str] | None = None
    extend_select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    classes: Sequence[int] | None = None
    paths: Sequence[str] = ()
    only: tuple[str, int] | None = None
    since: str | None = None
    until: str | None = None
    staged: bool = False
    baseline: bool = True
    only_new: bool = False


def run_check(
    state: State, request: Request, cancel: Event | None = None, progress: Progress | None = None
) -> Report:
    def step(name: str) -> None:
        if cancel and cancel.is_set():
            raise CancelledError("the check was cancelled")
        if progress:
            progress(name)

    def lint(repo: Repository, step: Progress | None = None, only_new: bool = False) -> Report:
        report = check(repo, selection, step, entries, only_new)
        return replace(report, results=[r for r in report.results if _is_shown(r, paths, only)], lint=lint)

    if request.classes is not None and not set(request.classes) <= _CLASSES:
        raise AdrlintError(f"classes: expected numbers from 0 to 4, found {list(request.classes)}")
    step("listing files")
    repo = state.judged(request.since, request.staged, request.until)
    paths = [_existing(path, repo) for path in request.paths]
    only = request.only and (_existing(request.only[0], repo), request.only[1])
    selection = Selection(
        repo.workspace, request.select, request.extend_select, request.ignore, request.classes
    )
    entries = read_baseline(repo.workspace) if request.baseline else None
    return lint(repo, step, request.only_new)


def _is_shown(result: Result, paths: list[str], only: tuple[str, int] | None) -> bool:
    if paths and not any(is_within(end.path, path) for end in result.ends for path in paths):
        return False
    return not only or any(end.path == only[0] and end.line <= only[1] <= end.end_line for end in result.ends)


def _existing(path: str, repo: Repository) -> str:
    """On disk, among the files that are judged, or deleted by the change."""
    workspace = repo.workspace
    relative = as_listed(
        workspace.root, from_root(workspace.root, path, workspace.root), workspace.source.paths
    )
    is_changed = repo.change and any(is_within(changed, relative) for changed in repo.change.paths)
    is_judged = any(map(workspace.is_file, workspace.at_or_under(relative)))
    if not (is_changed or is_judged or os.path.lexists(os.path.join(workspace.root, relative))):
        raise AdrlintError(f"{path}: no such file or directory")
    return relative
