"""What a user may demand of a repository."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from adrlint.base.places import is_within, join
from adrlint.base.text import Span
from adrlint.files import globs
from adrlint.model.records.model import Record


class Demand(StrEnum):
    REQUIRED_PACKAGE = "required-package"
    FORBIDDEN_PACKAGE = "forbidden-package"
    FORBIDDEN_IMPORT = "forbidden-import"
    REQUIRED_PATTERN = "required-pattern"
    FORBIDDEN_PATTERN = "forbidden-pattern"

    @property
    def is_pattern(self) -> bool:
        return self in (Demand.REQUIRED_PATTERN, Demand.FORBIDDEN_PATTERN)


class Scope(NamedTuple):
    """Where a constraint holds."""

    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    kind: str | None = None
    """`records` or `agent-files`, for a pattern that holds only there."""
    section: str | None = None
    field: str | None = None
    directory: str = "."
    """What the record's home governs. `paths` take its place."""

    def holds(self, path: str) -> bool:
        is_chosen = globs.matches(self.paths, path) if self.paths else is_within(path, self.directory)
        return is_chosen and not globs.matches(self.exclude, path)

    def among(self, paths: Sequence[str]) -> Iterator[str]:
        """Of sorted paths, those that it holds."""
        patterns = self.paths or [f"/{join(self.directory, '*')}"]
        return filter(self.holds, globs.starting_like(patterns, paths))


@dataclass(frozen=True, repr=False)
class Constraint:
    demand: Demand
    subject: str
    """The package, module or pattern."""
    scope: Scope
    author: str = ""
    """What demands it, as a message names that: a record's id or a file."""
    span: Span | None = None
    """Where it is written. A rule's examples run where the rule's file is not."""
    record: Record | None = None
    message: str = ""
    severity: str | None = None


class Declaration(NamedTuple):
    """A front matter field or a fenced block that holds constraints."""

    span: Span
    record: Record | None
    constraints: tuple[Constraint, ...] = ()
    fault: str | None = None
    """Why it could not be read."""
