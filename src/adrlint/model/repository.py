"""The model that rules read. Nothing in it is computed before a rule asks."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple

from adrlint.base.places import PROSE_EXTENSIONS, is_foreign, is_prose
from adrlint.base.text import UNKNOWN, Span, TextFile
from adrlint.files.files import Workspace
from adrlint.files.source import is_listed
from adrlint.model.agents.files import AgentFiles
from adrlint.syntax.documents.model import Document
from adrlint.syntax.documents.parse import parse

# A harmless change reads no log, so these are imported where they are used.
if TYPE_CHECKING:
    from adrlint.model.records.citations import Citation, Citations
    from adrlint.model.records.log import Log
    from adrlint.model.records.model import Reference

T = TypeVar("T")
Keys = TypeVarTuple("Keys")


class Change(NamedTuple):
    """What a run on a change compares with."""

    parents: tuple[Repository, ...]
    """One, two in a merge, or none for a first commit."""
    paths: frozenset[str]
    """Added, modified, renamed and deleted files."""
    renames: Mapping[str, str]
    """Old path to new."""
    tip: Repository | None = None
    """With `--since`, the ref as it stands now, if it has moved past the merge base."""


class Repository:
    def __init__(self, workspace: Workspace, change: Change | None = None) -> None:
        self.workspace = workspace
        self.config = workspace.config
        self.change = change
        self.focus: Collection[str] | None = None
        """If it is set, only results in these files are wanted."""
        self._citations: dict[TextFile, Citations] = {}
        self.derived: dict[object, Any] = {}

    def narrowed(self, focus: Collection[str]) -> Repository:
        narrow = Repository(self.workspace, self.change)
        narrow.focus = focus
        vars(narrow).update({part: value for part, value in vars(self).items() if part in ("log", "agents")})
        return narrow

    @cached_property
    def today(self) -> date:
        return self.workspace.services.now().astimezone().date()

    @cached_property
    def log(self) -> Log:
        from adrlint.model.records.lasting import log_of

        return log_of(self.workspace)

    @property
    def notes(self) -> dict[str, str]:
        """The files that were read so far in spite of a flaw, with the flaw."""
        return self.workspace.notes | (self.log.notes if "log" in vars(self) else {})

    @cached_property
    def agents(self) -> AgentFiles:
        return AgentFiles(self.workspace)

    @cached_property
    def mentioning(self) -> list[TextFile]:
        """Prose and agent files whose bytes could be about a decision. No other needs a second look."""
        return self._mentioning_among(self.agents.paths, self.workspace.with_extension(*PROSE_EXTENSIONS))

    @cached_property
    def searched(self) -> list[TextFile]:
        """Those of them that a detector looks in. Evidence for a verdict may lie in any."""
        if self.focus is None:
            return self.mentioning
        listed = [path for path in self.focus if is_listed(self.workspace.paths, path)]
        return self._mentioning_among(filter(self.agents.kind_of, listed), filter(is_prose, listed))

    def _mentioning_among(self, agent_files: Iterable[str], prose: Iterable[str]) -> list[TextFile]:
        from adrlint.model.records.citations import read_mentioning

        paths = set(agent_files)
        paths.update(p for p in prose if p not in paths and (not is_foreign(p) or p in self.log.by_key))
        return read_mentioning(self.workspace, self.log, sorted(paths))

    @cached_property
    def citations(self) -> list[Citation]:
        """Every reference to a record in those files, resolved or not, records' own included."""
        return [citation for file in self.mentioning for citation in self.citations_in(file)]

    def fallible_citations(self, files: Iterable[TextFile]) -> Iterator[Citation]:
        """Those that have a path, or find no record."""
        return (citation for file in files for citation in self.cited_in(file).fallible)

    def citations_in(self, file: TextFile) -> list[Citation]:
        return self.cited_in(file).all

    def cited_in(self, file: TextFile) -> Citations:
        if file not in self._citations:
            from adrlint.model.records.citations import citations_of

            self._citations[file] = citations_of(file, self.log)
        return self._citations[file]

    def citations_within(self, span: Span) -> list[Citation]:
        """Those that start in a span."""
        citations = self.citations_in(span.file)
        first, last = (bisect_left(citations, at, key=lambda c: c.span.start) for at in span[1:])
        return citations[first:last]

    def document(self, path: str) -> Document | None:
        file = self.workspace.text(path)
        return parse(file) if file else None


def derived(compute: Callable[[Repository, *Keys], T]) -> Callable[[Repository, *Keys], T]:
    """Adds a lazy part to the model: `compute` runs once for each repository and further arguments."""

    @wraps(compute)
    def cached(repo: Repository, /, *keys: *Keys) -> T:
        key = (compute, keys)
        value: T = repo.derived.get(key, UNKNOWN)
        if value is UNKNOWN:
            value = repo.derived[key] = compute(repo, *keys)
        return value

    return cached


def per_wording(compute: Callable[[Repository, Reference], T]) -> Callable[[Repository, Reference], T]:
    """As `derived`, for what is the same wherever a file repeats a link or a path."""

    @wraps(compute)
    def cached(repo: Repository, reference: Reference, /) -> T:
        file, start, end = reference.span
        key = (compute, file, file.text[start:end], reference.target)
        value: T = repo.derived.get(key, UNKNOWN)
        if value is UNKNOWN:
            value = repo.derived[key] = compute(repo, reference)
        return value

    return cached
