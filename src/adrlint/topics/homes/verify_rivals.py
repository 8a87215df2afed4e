"""Proves that a directory competes with the home, and tries to refute it."""

from itertools import permutations

from adrlint.base.places import is_prose
from adrlint.model.records.directories import qualifier_of, says, subject_of
from adrlint.model.records.likeness import why_no_decision
from adrlint.model.records.model import Home
from adrlint.model.records.names import is_front_page
from adrlint.model.records.sorting import is_index
from adrlint.model.repository import Repository, derived
from adrlint.topics.homes.claim import CompetesWithHome
from adrlint.topics.homes.rivals import (
    invitation,
    other_subject,
    rivals,
    twins,
    why_archived,
    why_declared,
    why_own_scope,
    why_pointer,
)
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute


@confirm(CompetesWithHome)
def competes(claim: CompetesWithHome, repo: Repository) -> Ruling:
    """The directory serves the same part of the repository as the home. One of its records has an id that the
    home has too, or it has none and a template or the opening of its README asks for them.
    """
    rival = rivals(repo).get(claim.directory)
    if rival is None or rival.home != claim.home:
        return refute(f"it is no ADR directory in the scope of {claim.home.path}")
    if rival.records:
        taken = _ids_in(repo, rival.home)
        clashes = [record for record in rival.records if (record.prefix, record.number) in taken]
        if clash := next((r for r in clashes if not why_no_decision(repo, r, rival.home)), None):
            return prove(f"both directories have a record {clash.id}")
        if clashes:
            return doubt(f"{why_no_decision(repo, clashes[0], rival.home)}; it may only discuss a record")
        return doubt("the two share no id; if they are separate logs, list both under `homes`")
    if path := invitation(rival, repo):
        return prove(f"{path} invites records there")
    if title := other_subject(rival, repo):
        return refute(f"it has no record, and is for '{title}'")
    paths = [path for path in repo.workspace.under(claim.directory) if is_prose(path)]
    pages = (repo.workspace.text(path) for path in paths if is_index(path))
    is_mentioned = any(page and says("about_records", page.text) for page in pages)
    if is_mentioned or (paths and all(map(is_front_page, paths))):
        return doubt("only its name says that it is for records; its README should say what belongs there")
    return refute("it has no record, no template and no README about records")


@derived
def _ids_in(repo: Repository, home: Home) -> set[tuple[str, str | None]]:
    return {(record.prefix, record.number) for record in repo.log.records_in(home) if record.number}


@check(CompetesWithHome, Gate.CURRENT, "archived-log")
def archived(claim: CompetesWithHome, repo: Repository) -> Ruling | None:
    """An archive. The directory's name or the opening of its README says so, or all its records are dead."""
    reason = why_archived(rivals(repo)[claim.directory], repo)
    return refute(reason) if reason else None


@check(CompetesWithHome, Gate.PRECEDENT, "declared-log")
def declared(claim: CompetesWithHome, repo: Repository) -> Ruling | None:
    """Declared on purpose. The configuration or an ADR tool's file names both directories."""
    reason = why_declared(rivals(repo)[claim.directory], repo)
    return refute(reason) if reason else None


@check(CompetesWithHome, Gate.PRECEDENT, "pointer")
def pointer(claim: CompetesWithHome, repo: Repository) -> Ruling | None:
    """A pointer. Its README leads to the home, or the home's README explains the other log."""
    reason = why_pointer(rivals(repo)[claim.directory], repo)
    return refute(reason) if reason else None


@check(CompetesWithHome, Gate.PRECEDENT, "own-scope")
def own_scope(claim: CompetesWithHome, repo: Repository) -> Ruling | None:
    """A log with its own scope. Its path names an app, a team or a subject, or its ids have a prefix."""
    rival = rivals(repo)[claim.directory]
    if reason := why_own_scope(rival, repo):
        return refute(reason)
    if twins(rival, repo):
        return None
    for one, other in permutations((claim.home.path, claim.directory)):
        if subject := subject_of(one, other) or qualifier_of(one, other):
            return doubt(f"{one} may be only for '{subject}'; if so, list both under `homes`")
    return None


@check(CompetesWithHome, Gate.MISLEADS, "copied-log")
def copy_of_the_home(claim: CompetesWithHome, repo: Repository) -> Ruling | None:
    """A copy. Most of its records are also in the home, which is harmless for as long as the two agree."""
    rival = rivals(repo)[claim.directory]
    pairs = twins(rival, repo)
    if not pairs:
        return None
    sizes = {len(pairs), len(rival.records), len(repo.log.records_in(claim.home))}
    if len(sizes) == 1 and all(copy.status is original.status for copy, original in pairs):
        return harmless(f"it is a copy of {claim.home.path}, and the two agree")
    return doubt(f"it and {claim.home.path} are copies that differ; name the source under `homes`")
