"""Proves or refutes class 2."""

from itertools import pairwise

from adrlint.base.places import is_within
from adrlint.model.records.grammar import phrase
from adrlint.model.records.model import RecordLink, Relation, Status
from adrlint.model.records.names import name_of
from adrlint.model.records.unresolved import Presence, search_for
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.conflicts import markers_in
from adrlint.syntax.documents.sentences import sentence_at
from adrlint.topics.chains.absence import (
    is_bare,
    possible_claimants,
    possible_successor,
    says_what_replaced_it,
    where_it_may_be,
)
from adrlint.topics.chains.claim import (
    Dangles,
    FormsCycle,
    ForwardLink,
    IsUnmarked,
    IsUnmarkedAmendment,
    LacksBacklink,
    LacksSuccessor,
    OneWayLink,
)
from adrlint.topics.chains.grounds import possible_reinstatement, why_no_record, why_not_primary
from adrlint.topics.chains.hints import possible_backlink, why_it_may_stand, why_unsound
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute

_NO_SUCH_LINK = "the records state no such link"


@confirm(LacksBacklink)
def lacks_backlink(claim: LacksBacklink, repo: Repository) -> Ruling:
    """The old record is certainly dead and names this very successor, which states no link to it."""
    log, old, new = repo.log, claim.old, claim.new
    link = log.link(old, Relation.SUPERSEDED_BY, new)
    if not link or log.link(new, Relation.SUPERSEDES, old):
        return refute(f"{new.id} links back" if link else _NO_SUCH_LINK)
    # Once the old record is certainly dead, it matters only which record its link means.
    is_ambiguous = link.is_dangling or bool(log.resolve(link.reference).rivals) or not old.status.is_dead
    if reason := log.doubt_about(old) or (link.doubt if is_ambiguous or link.is_narrowed else None):
        return doubt(f"{old.id} may not be replaced by it in whole: {reason}")
    if reason := why_unsound(link, old, new, repo):
        return doubt(f"{reason}; check which record replaced {old.id}")
    if line := possible_backlink(old, new, repo):
        return doubt(f"line {line} of {new.id} may mean {old.id}; if so, name it by its id")
    return prove(f"{old.id} plainly names {new.id}, which has no id or link for it")


@confirm(IsUnmarked)
def is_unmarked(claim: IsUnmarked, repo: Repository) -> Ruling:
    """The new record supersedes the old one in a certain link, which the old one does not answer."""
    log, old, new = repo.log, claim.old, claim.new
    link = log.link(new, Relation.SUPERSEDES, old)
    if not link or log.link(old, Relation.SUPERSEDED_BY, new):
        return refute(f"{old.id} says so" if link else _NO_SUCH_LINK)
    if reason := link.doubt or log.doubt_about(old):
        return doubt(f"{reason}; write 'Amends' for a part, or mark {old.id} superseded")
    if reason := why_unsound(link, old, new, repo) or why_it_may_stand(link, old, new, repo):
        return doubt(f"{reason}; if {new.id} replaces it, mark {old.id} superseded")
    return prove(f"{new.id} plainly supersedes it")


@confirm(IsUnmarkedAmendment)
def is_unmarked_amendment(claim: IsUnmarkedAmendment, repo: Repository) -> Ruling:
    """Never proved: whether a partial change deserves a note in the old record is for its owner to say."""
    if not repo.log.link(claim.new, Relation.AMENDS, claim.old):
        return refute(_NO_SUCH_LINK)
    return doubt(f"would a reader of {claim.old.id} alone be misled? If so, add the note")


@confirm(LacksSuccessor)
def lacks_successor(claim: LacksSuccessor, repo: Repository) -> Ruling:
    """The status of a record is the bare word, and nothing in it tells of a replacement.

    Nor does its index or a later record hint at one.
    """
    log, record = repo.log, repo.log.by_key.get(claim.record.key)
    if (
        not record
        or record.declared
        or record.status is not Status.SUPERSEDED
        or log.links_of(record, Relation.SUPERSEDED_BY)
    ):
        return refute("it is not superseded, or names its successor")
    if line := possible_successor(record, repo):
        return doubt(f"line {line} may name it; if so, say it in the status")
    if reason := why_no_record([record], repo) or log.doubt_about(record):
        return doubt(f"it may be no superseded record: {reason}")
    if markers_in(record.document.file) or not all(s.status.is_dead for s in record.statements):
        return doubt("it also gives another status")
    if not all(is_bare(record, statement) for statement in record.statements):
        return doubt("its status may name it in words that adrlint does not know")
    if place := possible_claimants(repo).get(record):
        return doubt(f"{place} may show what replaced it; if so, say it in the status")
    return prove("nothing in the record, its index or a later record names a successor")


@confirm(Dangles)
def dangles(claim: Dangles, repo: Repository) -> Ruling:
    """A certain link in a record's status or header names a file that is not there, even on a built site.

    Or its id is a hole in an otherwise full log, and nothing else has that number.
    """
    link = next((k for k in repo.log.links_of(claim.link.source) if k.span == claim.link.span), None)
    if not link or not link.is_dangling:
        return refute("the link leads to a record" if link else _NO_SUCH_LINK)
    if repo.log.resolver.existing_target(link.reference):
        return refute("the link leads to a page that is there")
    if target := link.reference.target:
        presence, why = search_for(target, link.source.path, repo)
        # An address on a site is sound only if there is a record for it to show.
        if presence is Presence.FOUND and (link.target or not target.startswith("/")):
            return refute(why)
        if presence is not Presence.GONE:
            return doubt(f"{why}; check that it leads to the record")
    if reason := why_no_record([link.source], repo) or why_not_primary(link):
        return doubt(f"{reason}; if it is meant, link to the record")
    if link.reference.target and (link.target or link.reference.span != link.reference.target_span):
        return prove("no file has that path")
    if reason := where_it_may_be(link, repo) or link.doubt:
        return doubt(f"{reason}; link to the file")
    return prove("no record, file or heading has that number")


@confirm(FormsCycle)
def forms_cycle(claim: FormsCycle, repo: Repository) -> Ruling:
    """Every link of the loop is certain and between records, and none of them was brought back."""
    log = repo.log
    steps = [
        [*filter(None, (log.link(old, Relation.SUPERSEDED_BY, new), log.link(new, Relation.SUPERSEDES, old)))]
        for old, new in pairwise([*claim.records, claim.records[0]])
    ]
    if not all(steps):
        return refute(_NO_SUCH_LINK)
    if weak := next((link for links in steps for link in links if link.doubt), None):
        return doubt(f"the link in {weak.source.id} is not certain: {weak.doubt}")
    if reason := why_no_record(claim.records, repo):
        return doubt(reason)
    if sign := possible_reinstatement(claim.records):
        return doubt(f"{sign}; if a record was brought back, remove the link that retired it")
    return prove("every link of the loop is plainly stated")


@check(OneWayLink, Gate.IDENTITY, "shared number")
def shared_number(claim: OneWayLink, repo: Repository) -> Ruling | None:
    """A link by number alone may mean the other record with that number, if that one answers it."""
    rivals = repo.log.resolve(claim.link.reference).rivals
    if any(repo.log.mentions(rival, claim.link.source) for rival in rivals):
        return refute("another record with that number answers the link")
    return None


@check(OneWayLink, Gate.IDENTITY, "dangling link")
def dangling_link(claim: OneWayLink, repo: Repository) -> Ruling | None:
    """When a link's file is gone and only its number is left, that number may now be another record's."""
    reference = claim.link.reference
    if not claim.link.is_dangling or repo.log.resolve(reference).by != "number":
        return None
    if reference.number and isinstance(claim, LacksBacklink):
        return doubt(f"the linked file is not there; check that the link means {claim.new.id}")
    return refute("the linked file is not there, so the record that it meant is not known")


@check(ForwardLink, Gate.PRECEDENT, "P-7")
def proposed(claim: ForwardLink, repo: Repository) -> Ruling | None:
    """Proposed. A proposal binds nobody: it retires no record."""
    if not claim.new.status.is_adopted:
        return refute(f"{claim.new.id} is {claim.new.status}, so it changes nothing")
    return None


@check(IsUnmarked, Gate.PRECEDENT, "P-29")
def partial_supersede(claim: IsUnmarked, repo: Repository) -> Ruling | None:
    """Partial supersede. It is an amendment: the old record lives."""
    if claim.new in repo.log.targets(claim.old, Relation.AMENDED_BY):
        return refute(f"{claim.old.id} says that only a part of it is replaced")
    return None


@check(LacksBacklink, Gate.PRECEDENT, "mentioned")
def successor_mentions_it(claim: LacksBacklink, repo: Repository) -> Ruling | None:
    """Any real mention is a link back, with or without the word "supersedes"."""
    return (
        refute(f"{claim.new.id} mentions {claim.old.id}") if repo.log.mentions(claim.new, claim.old) else None
    )


@check(LacksBacklink, Gate.PRECEDENT, "end of chain")
def names_end_of_chain(claim: LacksBacklink, repo: Repository) -> Ruling | None:
    """An old record may name the end of its chain. The links in between lead back to it."""
    log = repo.log
    for between in log.successors(claim.old):
        if between is claim.new or not (
            log.mentions(between, claim.old) and log.mentions(claim.new, between)
        ):
            continue
        if claim.new in log.descendants(between):
            return refute(f"the chain leads back through {between.id}")
    return None


@check(ForwardLink, Gate.PRECEDENT, "already marked")
def already_marked(claim: ForwardLink, repo: Repository) -> Ruling | None:
    """The old record names the new one in its own words, or is dead and names another successor."""
    log, old, new = repo.log, claim.old, claim.new
    is_whole = isinstance(claim, IsUnmarked)
    if log.mentions(old, new) and (old.status.is_dead or not is_whole):
        return refute(f"{old.id} mentions {new.id}")
    if old.status.is_dead and (not is_whole or log.targets(old, Relation.SUPERSEDED_BY)):
        return harmless(f"{old.id} is already marked {old.status}")
    return None


@check(OneWayLink, Gate.PRECEDENT, "overruled")
def overruled(claim: OneWayLink, repo: Repository) -> Ruling | None:
    """The `statuses` setting keeps the old record alive, whatever a link says."""
    status = claim.old.declared
    return (
        refute(f"`statuses` says that {claim.old.id} is {status}") if status and not status.is_dead else None
    )


@check(IsUnmarkedAmendment, Gate.MISLEADS, "lapsed amendment")
def lapsed_amendment(claim: IsUnmarkedAmendment, repo: Repository) -> Ruling | None:
    """An amendment by a dead record changes nothing today."""
    return harmless(f"{claim.new.id} no longer holds itself") if repo.log.is_dead(claim.new) else None


@check(LacksSuccessor, Gate.PRECEDENT, "successor is no record")
def successor_is_no_record(claim: LacksSuccessor, repo: Repository) -> Ruling | None:
    """The successor may be a pull request, an issue, a release or another document."""
    record = claim.record
    if repo.log.superseding_links(record):
        return refute("another record claims it, which unmarked-predecessor reports")
    return refute("its status says what replaced it") if says_what_replaced_it(record, repo) else None


@check(Dangles, Gate.IDENTITY, "excluded")
def excluded(claim: Dangles, repo: Repository) -> Ruling | None:
    """A record that the `exclude` setting hides is still there."""
    workspace, link = repo.workspace, claim.link
    for path in workspace.source.paths if workspace.config.exclude and not link.reference.target else ():
        is_hidden = is_within(path, link.source.home.path) and path not in repo.log.by_key
        if is_hidden and name_of(path).number == link.reference.number:
            return refute(f"{path} is there, though not linted")
    return None


@check(Dangles, Gate.IDENTITY, "another project")
def another_project(claim: Dangles, repo: Repository) -> Ruling | None:
    """An id with a prefix that no record here has belongs to another project."""
    prefix = claim.link.reference.prefix
    if prefix not in ("", "ADR") and all(record.prefix != prefix for record in repo.log.records):
        return refute(f"no record here has the prefix {prefix}")
    return None


@check(Dangles, Gate.MISLEADS, "removed predecessor")
def removed_predecessor(claim: Dangles, repo: Repository) -> Ruling | None:
    """Some logs delete what they supersede. Without a link to follow, naming it sends nobody astray."""
    link = claim.link
    if not _names_a_lost_predecessor(link):
        return None
    sentence = sentence_at(link.source.document, link.span.start)
    if _lost_predecessors(repo) > 1 or phrase("deleted").search(sentence.text.lower()):
        return doubt("the old record may have been deleted on purpose; if not, correct the id")
    return None


@derived
def _lost_predecessors(repo: Repository) -> int:
    return sum(map(_names_a_lost_predecessor, repo.log.links(Relation.SUPERSEDES)))


def _names_a_lost_predecessor(link: RecordLink) -> bool:
    is_bare = link.reference.span == (link.reference.target_span or link.span)
    return link.relation is Relation.SUPERSEDES and link.is_dangling and is_bare
