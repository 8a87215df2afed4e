"""Class 2: writes the end of a link that is missing, and repairs one whose record was renamed."""

from collections.abc import Sequence

from adrlint.edits.base import Edit, Fix
from adrlint.edits.layout import fitted
from adrlint.edits.linking import ways_to_link
from adrlint.edits.pointing import retarget
from adrlint.model.records.ids import whole_number
from adrlint.model.records.model import Record, Relation, Status
from adrlint.model.repository import Repository
from adrlint.topics.chains.claim import Dangles, IsUnmarked, IsUnmarkedAmendment, LacksBacklink, OneWayLink
from adrlint.topics.fixers import fixer


def _is_in_a_loop(claim: OneWayLink, repo: Repository) -> bool:
    """One of the loop's links is wrong, and answering it would make it look right."""
    loop = repo.log.loop_of(claim.old)
    return bool(loop) and loop is repo.log.loop_of(claim.new)


@fixer(LacksBacklink)
def add_supersedes(claim: LacksBacklink, repo: Repository) -> Fix | None:
    old, new = claim.old, claim.new
    if _is_in_a_loop(claim, repo):
        return None
    edits = next(ways_to_link(repo, new, Relation.SUPERSEDES, [old], claim.link), ())
    # Where another record claims the old one, the link may be a slip that the new line would hide.
    is_safe = not claim.link.doubt and old.status.is_dead and not _has_other_claimant(old, repo)
    # With a rank, all that go on one list are added in one round, and not in a round each.
    rank = 1 + int(whole_number(old.number or "0")) if _extends_a_list(edits, new, repo) else 0
    return Fix(f"Add 'Supersedes {old.id}'", edits, is_safe, rank=rank) if edits else None


def _extends_a_list(edits: Sequence[Edit], new: Record, repo: Repository) -> bool:
    lines = {link.span.end_line for link in repo.log.links_of(new, Relation.SUPERSEDES)} - {
        new.status_span.line
    }
    return all(not edit.span.text and edit.span.line in lines for edit in edits)


def _has_other_claimant(old: Record, repo: Repository) -> bool:
    claimants = (link.source for link in repo.log.superseding_links(old))
    return any(not repo.log.link(old, Relation.SUPERSEDED_BY, new) for new in claimants)


@fixer(IsUnmarked)
def mark_predecessor(claim: IsUnmarked, repo: Repository) -> Fix | None:
    old, links = claim.old, repo.log.superseding_links(claim.old)
    successors = list(dict.fromkeys(link.source for link in links))
    if claim.new not in successors or _is_in_a_loop(claim, repo):
        return None
    edits = next(ways_to_link(repo, old, Relation.SUPERSEDED_BY, successors, claim.link), ())
    description = f"Mark it 'Superseded by {', '.join(successor.id for successor in successors)}'"
    is_understood = all(statement.status is not Status.UNKNOWN for statement in old.statements)
    is_safe = len(successors) == 1 and is_understood and not (claim.link.doubt or repo.log.doubt_about(old))
    return Fix(description, edits, is_safe) if edits else None


@fixer(IsUnmarkedAmendment)
def add_amended_by(claim: IsUnmarkedAmendment, repo: Repository) -> Fix | None:
    old, new = claim.old, claim.new
    edits = next(ways_to_link(repo, old, Relation.AMENDED_BY, [new], claim.link), ())
    return Fix(f"Add 'Amended by {new.id}'", edits) if edits else None


@fixer(Dangles)
def repair_link(claim: Dangles, repo: Repository) -> Fix | None:
    link, log = claim.link, repo.log
    found = log.resolve(link.reference)
    if found.record is None or found.record is link.source or found.rivals:
        return None
    edits = fitted(retarget(link.reference, found.record))
    # A number may have gone to another record since; that record's answer shows that it has not.
    is_certain = found.by == "slug" or bool(log.link(found.record, link.relation.inverse, link.source))
    in_prose = (
        link.span == link.reference.target_span and link.span.start >= link.source.document.front_matter.end
    )
    return (
        Fix(f"Point the link at {found.record.path}", edits, is_certain and not in_prose) if edits else None
    )
