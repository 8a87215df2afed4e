"""Writes the events of one invocation."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from adrlint import __version__
from adrlint.engine.results import Report, Result
from adrlint.files.config import Config
from adrlint.files.files import Workspace
from adrlint.files.git import GitError
from adrlint.files.source import is_listed
from adrlint.files.worktree import WorkTree
from adrlint.logbook import surroundings
from adrlint.logbook.checkout import Checkout
from adrlint.logbook.cleanliness import HeadComparison
from adrlint.logbook.epochs import changed_keys, digest, epoch_of, pin_moves, pins_of
from adrlint.logbook.store import Event, Store
from adrlint.logbook.summary import summarise_fixes, summarise_report

# Runs that differ only in these ask the same question of the same files.
_INCIDENTAL_OPTIONS = ("root", "format", "output", "show", "fix", "unsafe_fixes")


class Recorder:
    def __init__(
        self, checkout: Checkout, config: Config, command: str, options: Mapping[str, object]
    ) -> None:
        self.store = Store(checkout)
        self._checkout = checkout
        self._config = config
        self._options = options
        self._started = time.perf_counter()
        self._comparison: HeadComparison | None = None
        branch, head = checkout.position()
        self._identity: Event = {
            "invocation": os.urandom(8).hex(),
            "adrlint": __version__,
            "command": command,
            "surface": surroundings.surface(),
            "agent": surroundings.agent_hint(),
            "root": checkout.root,
            "branch": branch,
            "head": head,
            "epoch": epoch_of(config),
        }

    def begin(self) -> None:
        self.store.append("begin", self._identity)
        head = self._identity["head"]
        if head and self._identity["command"] == "check" and not self._options.get("staged"):
            with suppress(GitError):
                self._comparison = HeadComparison(self._checkout, head)

    def close(self) -> None:
        if self._comparison:
            self._comparison.close()

    def end(self, outcome: str, report: Report | None, fixed: Sequence[Result], listing: float) -> None:
        event = self._identity | {
            "outcome": outcome,
            "seconds": round(time.perf_counter() - self._started, 4),
        }
        if report is not None:
            workspace = report.repo.workspace
            asked = {key: value for key, value in self._options.items() if key not in _INCIDENTAL_OPTIONS}
            event |= {
                "clean": False if fixed else self._is_clean(workspace),
                "options": digest({key: value for key, value in asked.items() if value}),
                "pins": pins_of(workspace),
                "stages": {k: round(v, 4) for k, v in {"list": listing, **report.seconds}.items()},
                "fixing": bool(self._options.get("fix")) and not self._options.get("diff"),
                **summarise_fixes(fixed),
                **summarise_report(report),
            }
            self._note_configuration(event, workspace)
        self.store.append("end", event)

    def advice(self) -> str | None:
        """After `end`, for a check that failed."""
        from adrlint.logbook.advice import advise

        return advise(self.store, self._identity["invocation"], self._config)

    def _is_clean(self, workspace: Workspace) -> bool | None:
        if self._comparison is None or not isinstance(workspace.source, WorkTree):
            return None
        stamps, listed = workspace.source.stamps, workspace.source.paths
        read = {path: stamps.get(path) for path in workspace.paths_read}
        # Rules also try names that are not there, and those are no files at all.
        for path in [path for path, stamp in read.items() if not (stamp or is_listed(listed, path))]:
            if os.path.isfile(os.path.join(workspace.root, path)):
                return False
            del read[path]
        if workspace.config.path:
            read.setdefault(workspace.config.path, None)
        return self._comparison.matches(read)

    def _note_configuration(self, event: Event, workspace: Workspace) -> None:
        before = self._predecessor()
        if before is None:
            return
        if sections := changed_keys(before["epoch"], event["epoch"]):
            self.store.append("epoch", self._identity | {"sections": sections})
        for move in pin_moves(before["pins"], event["pins"], workspace):
            self.store.append("pin", self._identity | move)

    def _predecessor(self) -> Event | None:
        """Each branch has its own configuration; a new one starts with that of the commit it was made at."""
        mine, at_same_commit = self._identity, None
        for event in self.store.recent("end"):
            is_check = all(isinstance(event.get(key), dict) for key in ("epoch", "pins"))
            if is_check and event.get("root") == mine["root"]:
                if event.get("branch") == mine["branch"]:
                    return event
                if at_same_commit is None and event.get("head") == mine["head"]:
                    at_same_commit = event
        return at_same_commit
