"""What a record's front matter says of a path: its scope, and its constraints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from adrlint.guidance.model import Ground, Reason
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived
from adrlint.model.scopes import DeclaredScope, scope_of
from adrlint.topics.contracts.presence import declarations

if TYPE_CHECKING:
    from adrlint.topics.contracts.model import Constraint


def declaring(path: str, repo: Repository) -> Iterator[Reason]:
    """A folder is taken in by what takes in any file below it."""
    places = repo.workspace.at_or_under(path)
    for record, scope in _scopes(repo):
        if glob := next(filter(None, map(scope.covering, scope.candidates(places))), None):
            yield Reason(Ground.DECLARED, f"{record.id} declares `{glob.pattern}`", glob.span, record)
    for record, constraints in _constraints(repo).items():
        first = next((each for each in constraints if _holds(each, places, repo)), None)
        # A dead record's constraints lapse, and its successor does not inherit them.
        if first and not repo.log.is_certainly_dead(record):
            at = first.span or record.title_span
            yield Reason(Ground.CONSTRAINT, f"{record.id} has a constraint on it", at, record)


def constraints_of(record: Record, repo: Repository, path: str | None) -> tuple[str, ...]:
    constraints = _constraints(repo).get(record, [])
    if constraints and path is not None:
        places = repo.workspace.at_or_under(path)
        constraints = [c for c in constraints if _is_on_packages(c) or _holds(c, places, repo)]
    return tuple(f"{c.demand} `{c.subject}`" + f": {c.message}" * bool(c.message) for c in constraints)


def _is_on_packages(constraint: Constraint) -> bool:
    return constraint.demand.endswith("-package")


def _holds(constraint: Constraint, places: Sequence[str], repo: Repository) -> bool:
    return any(_is_of_its_kind(constraint, path, repo) for path in constraint.scope.among(places))


def _is_of_its_kind(constraint: Constraint, path: str, repo: Repository) -> bool:
    """Without `paths`, one on packages is about manifests, and one on imports about code."""
    from adrlint.syntax.code.languages import language_of
    from adrlint.syntax.manifests.formats import format_of

    if kind := constraint.scope.kind:
        return bool(repo.log.home_holding(path) if kind == "records" else repo.agents.kind_of(path))
    if constraint.scope.paths or constraint.demand.is_pattern:
        return True
    return bool(format_of(path) if _is_on_packages(constraint) else language_of(path))


@derived
def _scopes(repo: Repository) -> list[tuple[Record, DeclaredScope]]:
    return [(record, scope) for record in repo.log.records if (scope := scope_of(record)).globs]


@derived
def _constraints(repo: Repository) -> dict[Record, list[Constraint]]:
    return {found.record: list(found.constraints) for found in declarations(repo) if found.record}
