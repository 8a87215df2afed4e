"""What manifests, imports and text hold of a constraint's subject."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from adrlint.base.grouping import grouped
from adrlint.model.code import imports_near, source_files
from adrlint.model.dependencies import inventory_of
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.fragments import Fragments
from adrlint.syntax.manifests.model import Dependency
from adrlint.topics.contracts.claim import Breach, BreachInText, DeclaresPackage, LacksPackage, NothingInScope
from adrlint.topics.contracts.model import Constraint, Demand, Scope
from adrlint.topics.contracts.names import is_module, module_fragments, packages_named
from adrlint.topics.contracts.patterns import Search
from adrlint.topics.contracts.presence import declarations
from adrlint.topics.contracts.targets import targets_in


class Offences(NamedTuple):
    claims: Collection[Breach]
    runaway: str | None
    """Why the search stopped early."""


def manifests_in_scope(constraint: Constraint, repo: Repository) -> list[str]:
    manifests = inventory_of(repo).manifests
    paths = (m.path for m in manifests if not m.is_lockfile and constraint.scope.holds(m.path))
    return sorted(paths, key=lambda path: path.count("/"))


def declared_in_scope(repo: Repository, constraint: Constraint) -> list[Dependency]:
    found = packages_named(constraint.subject, inventory_of(repo))
    return [dependency for dependency in found if constraint.scope.holds(dependency.span.path)]


def has_nothing_in_scope(constraint: Constraint, repo: Repository) -> bool:
    """Whether something is required, and no file could meet that."""
    if constraint.demand is Demand.REQUIRED_PACKAGE:
        return not manifests_in_scope(constraint, repo)
    is_of_files = constraint.demand is Demand.REQUIRED_PATTERN and bool(constraint.scope.paths)
    return is_of_files and not any(targets_in(constraint.scope, repo))


@derived
def offences(repo: Repository, constraint: Constraint) -> Offences:
    # An included requirements file is reached once from each file that includes it.
    claims: dict[Breach, None] = {}
    try:
        for claim in _offending(constraint, repo):
            claims[claim] = None
    except TimeoutError as error:
        return Offences(claims, str(error))
    return Offences(claims, None)


@derived
def _forbidden_in(repo: Repository) -> dict[Scope, list[str]]:
    """The modules that records forbid in each scope."""
    declared = (constraint for declaration in declarations(repo) for constraint in declaration.constraints)
    return grouped((each.scope, each.subject) for each in declared if each.demand is Demand.FORBIDDEN_IMPORT)


@derived
def _naming_one_of(repo: Repository, scope: Scope, modules: frozenset[str]) -> list[str]:
    """The code in a scope is read once for all that is forbidden there."""
    wanted = Fragments(chain.from_iterable(map(module_fragments, modules)))
    holds_one = repo.workspace.test_of_bytes("forbidden modules", modules, wanted.in_bytes)
    return list(filter(holds_one, scope.among(source_files(repo.workspace))))


def _offending(constraint: Constraint, repo: Repository) -> Iterator[Breach]:
    if has_nothing_in_scope(constraint, repo):
        yield NothingInScope(constraint)
    elif constraint.demand is Demand.REQUIRED_PACKAGE:
        if not any(dependency.is_direct for dependency in declared_in_scope(repo, constraint)):
            yield LacksPackage(constraint)
    elif constraint.demand is Demand.FORBIDDEN_PACKAGE:
        yield from (DeclaresPackage(constraint, found) for found in declared_in_scope(repo, constraint))
    elif constraint.demand is Demand.FORBIDDEN_IMPORT:
        wanted = Fragments(module_fragments(constraint.subject))
        modules = frozenset([constraint.subject, *_forbidden_in(repo).get(constraint.scope, ())])
        for path in _naming_one_of(repo, constraint.scope, modules):
            for found in imports_near(repo.workspace, path, wanted):
                if is_module(found, constraint.subject):
                    yield BreachInText(constraint, found.span)
    else:
        search = Search(constraint.subject)
        for at, text, record in targets_in(constraint.scope, repo):
            matches = search.matches(text) if text else iter(())
            if constraint.demand is Demand.FORBIDDEN_PATTERN:
                yield from (BreachInText(constraint, span, record) for span in matches)
            elif next(matches, None) is None:
                yield BreachInText(constraint, at, record, lacks_part=text is None)
