"""Proves or refutes the CONTRACT family."""

import re
from itertools import accumulate

from adrlint.base.places import is_within, join, parent
from adrlint.files.source import is_listed
from adrlint.model.dependencies import inventory_of
from adrlint.model.repository import Repository, derived
from adrlint.model.scopes import PATH_KEYS
from adrlint.topics.contracts.aims import (
    CONSTRAINT,
    aims,
    has_match,
    in_other_case,
    likely_meant,
    matches,
    moves,
    stem_of,
)
from adrlint.topics.contracts.claim import (
    Breach,
    BreachInText,
    DeclaresPackage,
    InvalidConstraint,
    LacksPackage,
    MatchesNothing,
    NothingInScope,
)
from adrlint.topics.contracts.facts import has_nothing_in_scope, manifests_in_scope, offences
from adrlint.topics.contracts.model import Constraint, Demand
from adrlint.topics.contracts.names import packages_named
from adrlint.topics.contracts.presence import CONTRACT_FILE, declarations, is_binding
from adrlint.topics.contracts.rule_files import is_rule_file
from adrlint.topics.contracts.standing import if_dead, unsure_status
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute


@confirm(Breach)
def is_breached(claim: Breach, repo: Repository) -> Ruling:
    """The constraint is declared and binds, and the manifests, imports or text in its scope go against it."""
    constraint = claim.constraint
    # Users' rules come with the run, and their examples run where their files are not.
    is_declared = constraint.record or constraint.author == CONTRACT_FILE
    if (is_declared and constraint not in _binding(repo)) or claim not in offences(repo, constraint).claims:
        return refute("the files break no such constraint here")
    if isinstance(claim, NothingInScope):
        if not constraint.scope.paths:
            return doubt("there is no manifest yet that could declare it")
        return doubt("no file that could meet it is in scope; check `paths`")
    return unsure_status(constraint.record, repo) or prove(
        f"the files in scope go against {constraint.author}"
    )


@derived
def _binding(repo: Repository) -> set[Constraint]:
    return {c for found in declarations(repo) if is_binding(found.record, repo) for c in found.constraints}


@confirm(InvalidConstraint)
def is_invalid(claim: InvalidConstraint, repo: Repository) -> Ruling:
    """The field or block, read again, is no valid list of constraints."""
    if claim.declaration.fault and claim.declaration in declarations(repo):
        return prove("it does not fit the constraints' schema")
    return refute("no constraint that cannot be read stands here")


@check(BreachInText, Gate.CURRENT, "dead-record")
def dead_record(claim: BreachInText, repo: Repository) -> Ruling | None:
    """The text is in a dead record, which is kept as it was written."""
    record = repo.log.record_at(claim.span)
    return if_dead(record, repo, "is history")


@check(BreachInText, Gate.PRECEDENT, "own-text")
def own_text(claim: BreachInText, repo: Repository) -> Ruling | None:
    """The pattern is found where a rule or a constraint spells it out."""
    span = claim.span
    is_declared_here = claim.constraint.demand is Demand.FORBIDDEN_PATTERN and any(
        found.span.path == span.path and found.span.holds(span.start) for found in declarations(repo)
    )
    if is_declared_here or is_rule_file(span.path, repo.config):
        return refute("this is the text of a rule or constraint")
    return None


@check(DeclaresPackage, Gate.PRECEDENT, "not-direct")
def not_direct(claim: DeclaresPackage, repo: Repository) -> Ruling | None:
    """The manifest only pins the package's version, or lists it because another package needs it."""
    return None if claim.dependency.is_direct else refute("it is only pinned, or needed by another package")


@check(LacksPackage, Gate.MISLEADS, "broken-manifest")
def broken_manifest(claim: LacksPackage, repo: Repository) -> Ruling | None:
    """A manifest in the constraint's scope could not be read, so absence is not proven."""
    manifests = manifests_in_scope(claim.constraint, repo)
    for path, cause in inventory_of(repo).broken_among(manifests).items():
        return doubt(f"absence is not proven until {path} can be read: {cause}")
    return None


@check(LacksPackage, Gate.MISLEADS, "inherited")
def inherited(claim: LacksPackage, repo: Repository) -> Ruling | None:
    """The package is declared outside the scope, where the manifests in scope may inherit it."""
    manifests = manifests_in_scope(claim.constraint, repo)
    for dependency in packages_named(claim.constraint.subject, inventory_of(repo)):
        path = dependency.span.path
        is_shared = path.endswith(".versions.toml") or any(is_within(m, parent(path)) for m in manifests)
        if dependency.is_direct and is_shared:
            return doubt(f"{path} declares it; add that file to `paths` if it counts")
    return None


@check(InvalidConstraint, Gate.CURRENT, "lapsed")
def lapsed(claim: InvalidConstraint, repo: Repository) -> Ruling | None:
    """The record is dead, so its constraints would not be enforced even if they could be read."""
    return if_dead(claim.declaration.record, repo, "is dead, and its constraints have lapsed")


@confirm(MatchesNothing)
def matches_nothing(claim: MatchesNothing, repo: Repository) -> Ruling:
    """No file matches, and the change moved its files away or they are there in another letter case."""
    glob = claim.glob
    aim = aims(repo).get(glob)
    if aim is None or has_match(glob, repo):
        return refute("it matches a file, or nothing that binds names it")
    if moved := moves(glob, repo):
        lost = [move for move in moved if not any(matches(other, move[1]) for other in aim.beside)]
        if not lost:
            return harmless("another path of the same list matches where its files went")
        return unsure_status(aim.record, repo) or prove(f"this change moves {lost[0][0]} to {lost[0][1]}")
    if path := in_other_case(glob, repo):
        return unsure_status(aim.record, repo) or prove(f"only its letter case keeps it from {path}")
    if aim.constraints and all(has_nothing_in_scope(constraint, repo) for constraint in aim.constraints):
        return refute("the constraint's own rule reports that")
    if meant := likely_meant(repo, glob):
        return doubt(f"did you mean `{meant}`, or is the code not written yet?")
    return doubt("the code may not be written yet; if it is, or is gone, correct the path")


@check(MatchesNothing, Gate.IDENTITY, "no-path")
def no_path(claim: MatchesNothing, repo: Repository) -> Ruling | None:
    """Under a key such as `scope`, words like `ci/cd` may name a subject and no folder."""
    glob = claim.glob
    if glob.key in (CONSTRAINT, *PATH_KEYS) or re.search(r"[*.]|/$", glob.pattern) or moves(glob, repo):
        return None
    top = glob.pattern.lstrip("/").partition("/")[0]
    is_folder = any(map(repo.workspace.is_directory, (top, join(glob.directory, top))))
    return None if is_folder else refute("nothing shows that it is a path")


@check(MatchesNothing, Gate.IDENTITY, "not-listed")
def not_listed(claim: MatchesNothing, repo: Repository) -> Ruling | None:
    """The path leads into a submodule or a linked folder, whose files are not listed."""
    folders = accumulate(stem_of(claim.glob).split("/"), join)
    entry = next((path for path in folders if is_listed(repo.workspace.source.paths, path)), None)
    return refute(f"the files in {entry} are not listed") if entry else None
