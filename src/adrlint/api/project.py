"""The public class. docs/api.md says which of its members are a promise.

Most imports are in the methods: a command pays for what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, Self, TypeVar

from adrlint.api.paths import as_listed, from_root
from adrlint.api.state import State
from adrlint.base.errors import AdrlintError
from adrlint.files.config import Config
from adrlint.files.services import Clock, Services
from adrlint.files.worktree import WorkTree

if TYPE_CHECKING:
    from argparse import Namespace

    from adrlint.api.adopting import Setup
    from adrlint.authoring.draft import Draft
    from adrlint.authoring.renumbering import Renumbering
    from adrlint.engine.fixing import Repair
    from adrlint.engine.results import Report
    from adrlint.engine.rules import Rule
    from adrlint.guidance.model import Decision, Guidance, Match
    from adrlint.model.records.model import Record
    from adrlint.model.repository import Repository

Path = str | os.PathLike[str]
# A mapping with one type of key is no mapping with a union of them.
AnyPath = TypeVar("AnyPath", bound=Path)


def _several(names: Sequence[str]) -> Sequence[str]:
    """A type checker takes one string for a sequence of them, so it must not be read letter by letter."""
    return [os.fspath(names)] if isinstance(names, str | os.PathLike) else names


class Project:
    """A repository that can be checked again and again as it changes. Any thread may call any method."""

    def __init__(self, root: Path, homes: Sequence[str] = (), clock: Clock | None = None) -> None:
        """Reads nothing; `open` is the public way."""
        if not os.path.isdir(root):
            raise AdrlintError(f"{root}: {'not a' if os.path.exists(root) else 'no such'} directory")
        self.root = os.path.realpath(root)
        self.services = Services(clock)
        homes = [from_root(self.root, home, self.root) for home in _several(homes)]
        self.state = State(self.root, homes, self.services, WorkTree(self.root), {})
        # Apart from the lock on the model, so that an edit does not wait for a check.
        self._changing = Lock()
        self._is_writing = False

    @classmethod
    def open(cls, root: Path = ".", *, homes: Sequence[str] = (), clock: Clock | None = None) -> Self:
        """Reads the configuration. `homes` overrules it, and `clock` gives the time."""
        project = cls(root, homes, clock)
        project.state.config  # noqa: B018
        return project

    def close(self) -> None:
        """Frees the caches and ends the parser process. Both come back if the project is used again."""
        with self.services.lock:
            self.services.texts.clear()
            self.services.lock.close()
            self.refresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def update(self, buffers: Mapping[AnyPath, str | None]) -> None:
        """Lays unsaved text over files, which need not exist. None drops a buffer."""
        given = {from_root(self.root, path, self.root): text for path, text in buffers.items()}
        with self._changing:
            kept = {path: data for path, data in self.state.buffers.items() if path not in given}
            new = {path: text.encode(errors="replace") for path, text in given.items() if text is not None}
            self.state = self.state.after(self.state.tree, kept | new)

    def refresh(self) -> None:
        """Notices what changed on disk, the configuration included. Buffers stay."""
        with self._changing:
            self.state = self.state.after(WorkTree(self.root), self.state.buffers)

    def check(
        self,
        *,
        select: Sequence[str] | None = None,
        extend_select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        classes: Sequence[int] | None = None,
        paths: Sequence[str] = (),
        since: str | None = None,
        staged: bool = False,
        baseline: bool = True,
        cancel: Event | None = None,
        only_new: bool = False,
        until: str | None = None,
        only: tuple[str, int] | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> Report:
        """As `adrlint check` does with the options of these names. `until` is a commit to judge.

        With `only_new`, a run on a change leaves out what the change cannot affect.
        """
        from adrlint.api.checking import Request, run_check

        select = None if select is None else _several(select)
        extend_select, ignore, paths = map(_several, (extend_select, ignore, paths))
        request = Request(
            select, extend_select, ignore, classes, paths, only, since, until, staged, baseline, only_new
        )
        with self.services.lock:
            return run_check(self.state, request, cancel, progress)

    def records(self) -> list[Record]:
        with self.reading() as repo:
            return list(repo.log.records)

    def record(self, name: Path | int, *, near: str | None = None) -> Record:
        """By id, number, file name or path. An id of several homes means the one that governs `near`."""
        from adrlint.api.lookup import find_record

        with self.reading() as repo:
            return find_record(repo, str(name) if isinstance(name, int) else os.fspath(name), near)

    def holding(self, record: Record) -> list[Record]:
        """What holds today in a record's place: itself, its last successors, or nothing."""
        with self.reading() as repo:
            log, record = repo.log, self.record(record.key)
            return log.live_ends(record) if log.is_dead(record) else [record]

    def decisions_for(
        self,
        paths: Sequence[str] = (),
        *,
        since: str | None = None,
        staged: bool = False,
        related: bool = True,
    ) -> list[Guidance]:
        """As `adrlint for` does. Without `related` nothing is guessed, which reads fewer files."""
        from adrlint.api.guiding import decisions_for

        with self.services.lock:
            paths = list(map(self.relative, _several(paths)))
            return decisions_for(self.state, paths, since, staged, related)

    def decision(self, record: Record) -> Decision:
        """What a record decides in a sentence or two, with its amendments and constraints."""
        from adrlint.guidance.decisions import decision_of

        with self.reading() as repo:
            return decision_of(self.record(record.key), repo)

    def search(self, query: str) -> list[Match]:
        """The records whose title or text has any of the words, the best first."""
        from adrlint.guidance.search import search

        with self.reading() as repo:
            return search(query, repo)

    def plan_fixes(self, report: Report, *, unsafe: bool = False, spare: Mapping[str, str] = {}) -> Repair:
        """The fixes for a report, checked again until stable. `spare` has files to leave, each with why."""
        from adrlint.api.fixing import plan_fixes

        with self.services.lock:
            return plan_fixes(report, unsafe, spare)

    def draft_record(
        self,
        title: str,
        *,
        supersedes: Sequence[Record] = (),
        amends: Sequence[Record] = (),
        status: str | None = None,
        near: str = ".",
    ) -> Draft:
        """As `adrlint new` does, when it is run in the directory `near`."""
        from adrlint.authoring.new import draft_record

        with self.reading() as repo:
            old, amended = ([self.record(each.key) for each in some] for some in (supersedes, amends))
            return draft_record(repo, title, old, amended, status, near)

    def draft_status(self, record: Record, status: str) -> Draft:
        """As `adrlint accept`, `reject` and `deprecate` do, for `accepted`, `rejected` and `deprecated`."""
        from adrlint.authoring.lifecycle import draft_status

        with self.reading() as repo:
            return draft_status(repo, self.record(record.key), status)

    def draft_supersede(self, old: Record, new: Record, *, in_part: bool = False) -> Draft:
        """As `adrlint supersede` does."""
        from adrlint.authoring.lifecycle import draft_supersede

        with self.reading() as repo:
            return draft_supersede(repo, self.record(old.key), self.record(new.key), in_part)

    def draft_index(self, *, near: str = ".") -> tuple[Draft, str]:
        """As `adrlint index` does in the directory `near`: the draft, and the page as it would be."""
        from adrlint.authoring.index import draft_index

        with self.reading() as repo:
            return draft_index(repo, near)

    def apply(self, draft: Draft | Repair) -> None:
        """Writes every file or none. A file that has changed since the draft was made is an error."""
        from adrlint.files.writing import read_from_disk

        with self.writing():
            buffers = {path: data for path, data in self.state.buffers.items() if path in draft.rewrites}
            for path, data in buffers.items():
                if data != read_from_disk(self.root, path):
                    raise AdrlintError(f"{path}: has an unsaved buffer; nothing was written")
            draft.write()
            self.update(dict.fromkeys(buffers))

    # What follows serves adrlint's own commands and servers, and may change.

    @property
    def config(self) -> Config:
        return self.state.config

    @contextmanager
    def reading(self) -> Iterator[Repository]:
        """The model, for as long as no other thread uses it."""
        with self.services.lock:
            yield self.state.repo

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes turns with other writers. Read inside it what the write depends on."""
        from adrlint.files.locking import exclusive

        with self.services.lock, ExitStack() as stack:
            if not self._is_writing:
                stack.enter_context(exclusive(self.root))
                stack.callback(setattr, self, "_is_writing", False)
                self._is_writing = True
                self.refresh()
            stack.callback(self.refresh)
            yield

    def relative(self, path: str, start: str | None = None) -> str:
        """A path from the root, as git spells it. It may be written from `start` too."""
        relative = from_root(self.root, path, start or self.root, self.root)
        return as_listed(self.root, relative, self.state.source.paths)

    def rules(self, selector: str | None = None) -> list[Rule]:
        """Built-in and the user's own; or those that a family, id or name stands for."""
        from adrlint.engine.selection import all_rules, find_rules

        with self.services.lock:
            rules = all_rules(self.state.repo.workspace)
        return rules if selector is None else find_rules(selector, rules, "the command line")[1]

    def draft_renumbering(self, record: Record, number: int | None = None) -> Renumbering:
        from adrlint.authoring.renumbering import renumber

        with self.reading() as repo:
            return renumber(repo, self.record(record.key), number)

    def read_journal(self) -> dict[str, Any]:
        """What `adrlint journal resume` shows."""
        from adrlint.authoring.journal.resume import resume
        from adrlint.authoring.journal.saving import open_journal

        with self.services.lock:
            return resume(open_journal(self.root, self.state.repository_of))

    def write_journal(self, options: Namespace) -> dict[str, Any]:
        """Carries out `journal decide`, `risk` or `module` as it was parsed, and says what was done."""
        from adrlint.authoring.journal.requests import write_journal
        from adrlint.authoring.journal.saving import open_journal

        with self.writing():
            journal = open_journal(self.root, self.state.repository_of)
            return write_journal(options, journal, self.services.now())

    def try_example(self, rule: Rule, example: Mapping[str, Any]) -> list[str]:
        """What goes wrong with one of a rule's examples."""
        from adrlint.engine.examples import run_example

        return run_example(rule, example)

    def setup(self) -> tuple[Setup, list[str]]:
        """What `adrlint init` could add and is here already, and the agents that have files here."""
        from adrlint.api.adopting import setup_of

        with self.reading() as repo:
            return setup_of(repo)

    def draft_setup(self, wanted: Setup, source: str | None = None) -> Draft:
        """Adds the parts that are missing. `source` is where GitHub and pre-commit get adrlint."""
        from adrlint.api.adopting import draft_setup

        with self.reading() as repo:
            return draft_setup(repo, wanted, source)

    def unchecked_code(self, report: Report) -> list[str]:
        """Source files that name a dead record and that no rule read, if that is cheap to know."""
        from adrlint.api.unchecked_code import unchecked_code

        with self.services.lock:
            return unchecked_code(report)

    def draft_baseline(self, *, prune: bool = False) -> tuple[Draft, int, int]:
        """With the number of entries that it holds, and of those that it drops."""
        from adrlint.api.baseline import draft_baseline

        with self.services.lock:
            return draft_baseline(self.state, prune)
