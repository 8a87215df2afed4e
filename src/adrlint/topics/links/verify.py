"""Proves dead links, and tries to refute whatever leads nowhere. Ids have their own steps in verify_ids."""

from adrlint.base.places import is_prose, is_within, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import pattern
from adrlint.files import globs
from adrlint.model.prose.genre import Genre, genre_of, genre_of_file
from adrlint.model.prose.owners import Foreign, owner_of
from adrlint.model.prose.stance import Stance, clause_of, stance_of
from adrlint.model.records.model import Reference
from adrlint.model.records.names import name_of
from adrlint.model.records.numbering import Reach, reach_of
from adrlint.model.records.resolver import locations
from adrlint.model.records.sorting import is_template
from adrlint.model.records.unresolved import Presence, ends_some_path, search_for
from adrlint.model.repository import Repository
from adrlint.model.sites import site_of
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import plain
from adrlint.topics.links import verify_intent
from adrlint.topics.links.anchors import anchors_in, has_anchor, has_likeness, page_of
from adrlint.topics.links.claim import IsBroken, IsUnknown, LeadsNowhere, LostHeading
from adrlint.topics.links.meaning import meaning_of
from adrlint.topics.links.served import why_not_served
from adrlint.topics.links.verify_ids import BESIDE, WHOLE_CLAUSE, word_of_absence
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute

__all__ = ["verify_intent"]

_LABEL = lazy_regex(r"\W*(?:[^:：]{1,24}[:：])?")
_WRITTEN_FOR_ANY_PROJECT = ("skill", "command", "agent", "hook")


@confirm(IsBroken)
def target_is_gone(claim: IsBroken, repo: Repository) -> Ruling:
    """A link that a reader can follow has no target, and no site, submodule or ignored file can supply one.

    A path in running text is proved only when its slug finds a record that is now elsewhere.
    """
    reference = claim.reference
    target, origin = reference.target or "", reference.span.path
    if not claim.link and not (target and target in reference.span.text):
        return refute("the text has no such link or path")
    if (not claim.link or origin not in repo.log.by_key) and repo.log.resolver.existing_target(reference):
        return refute("the target is there")
    if not claim.link:
        return _path_in_prose(reference, target, repo)
    presence, reason = search_for(target, origin, repo)
    if presence is Presence.FOUND and (why := why_not_served(reference, repo)):
        return doubt(why)
    if presence is not Presence.GONE:
        return refute(reason) if presence is Presence.FOUND else doubt(reason)
    if _is_not_reached(reference, repo) and origin not in repo.agents.always_loaded:
        return doubt("the log has not reached that number; remove the link if the record is only planned")
    return prove(reason)


def _path_in_prose(reference: Reference, target: str, repo: Repository) -> Ruling:
    span = reference.span
    meant, was_renamed = meaning_of(repo, reference)
    if pattern("integrity.placeholder_path").search(target.lower()):
        return refute("the path is a placeholder")
    if _is_a_failed_link(reference):
        return doubt("it is written like a link, and the path does not start from this file's folder")
    if ends_some_path(target, repo) or (meant and not is_prose(target)):
        return refute("it is a short form of a path that is there")
    folders = map(parent, locations(target, span.path) if "/" in target else ())
    is_in_a_home = any(repo.log.home_holding(f) and repo.workspace.is_directory(f) for f in folders)
    is_loaded = span.path in repo.agents.always_loaded
    is_absolute = target.lstrip("@").startswith(("/", "~"))
    if not is_prose(target) or not (is_in_a_home or (not is_absolute and (was_renamed or is_loaded))):
        return refute("it is no path into a home here")
    if meant and was_renamed and "/" in target and (is_loaded or _is_a_pointer(span)):
        return prove(f"the record with that slug is {meant.path}")
    if not (is_loaded or was_renamed):
        is_plan = span.path not in repo.log.by_key and genre_of_file(repo, span.file).genre is Genre.UNKNOWN
        if is_plan or _is_not_reached(reference, repo):
            return refute("no record has its slug, and it stands in a plan or past the end of the log")
        if owner_of(reference, repo).foreign is not Foreign.NO:
            return refute("no record has its slug, and another project's name may stand beside it")
    return doubt("a path in running text may be another repository's; make it a link if it is not")


def _is_a_failed_link(reference: Reference) -> bool:
    span = reference.target_span or reference.span
    if not is_prose(span.path) or not span.file.text[
        max(span.start - BESIDE, 0) : span.start
    ].rstrip().endswith("]("):
        return False
    document = parse(span.file)
    return bool(document.text_of(span).strip()) and not document.in_code_span(span.start)


def _is_a_pointer(span: Span) -> bool:
    """It opens its item or cell, or follows a label or "see", so no sentence tells a story about it."""
    before = span.file.text[clause_of(span).start : span.start].rpartition("|")[2][-200:].lower()
    return bool(_LABEL.fullmatch(plain(before)) or pattern("integrity.basis").search(before))


def _points_at_a_moved_record(reference: Reference, repo: Repository) -> bool:
    """Such a path is there to be followed, as a link is, whatever the words around it."""
    is_path = "/" in (reference.target or "") and meaning_of(repo, reference).was_renamed
    return is_path and _is_a_pointer(reference.span)


def _is_not_reached(reference: Reference, repo: Repository) -> bool:
    number = name_of(reference.target or "").number
    if not number or not repo.log.resolver.names_a_record(reference) or meaning_of(repo, reference).record:
        return False
    return reach_of(number, reference, repo) is Reach.BEYOND


@confirm(LostHeading)
def heading_is_gone(claim: LostHeading, repo: Repository) -> Ruling:
    """The fragment is no heading's slug and no anchor's name, and no site generator builds the page."""
    page = page_of(claim.reference.target or "", claim.reference.span.file, repo)
    if not claim.link or not page:
        return refute("it is no link to a Markdown page")
    fragment = claim.link.target.partition("#")[2]
    if has_anchor(page, fragment):
        return refute("the heading is there")
    if pattern("integrity.placeholder_path").search(fragment.lower()):
        is_own = not claim.reference.target and page.path in repo.log.by_key
        return (doubt if is_own else refute)("the fragment looks like a placeholder")
    site, is_alike = site_of(page.path, repo), has_likeness(page, fragment)
    if site and is_alike and is_within(page.path, parent(site)):
        return refute(f"a heading may have that slug on the site that {site} builds")
    if site or page.path.lower().endswith(".mdx"):
        return doubt("a site generator may add the anchor; follow the link on the built site")
    if not anchors_in(page) or pattern("sites.include").search(page.text):
        return doubt("the page may get its headings from another file; follow the link where it is read")
    if is_alike:
        return doubt("GitHub spells the heading's slug otherwise; follow the link where the page is read")
    return prove(f"{page.path} has no heading or anchor of that name")


@check(LeadsNowhere, Gate.CURRENT, "sample")
def sample(claim: LeadsNowhere, repo: Repository) -> Ruling | None:
    """Code samples, comments, templates and examples point at nothing."""
    reference = claim.reference
    span = reference.span
    if is_template(span.path) or "template" in parent(span.path).lower():
        return refute("it is in a template")
    if claim.link and span.path in repo.log.by_key:
        return None
    ruling = doubt if claim.link and meaning_of(repo, reference).was_renamed else refute
    # A record that is named by a date, or says that it is retired, has one genre from end to end.
    if span.path in repo.log.by_key and not parse(span.file).text_of(span).strip():
        return refute("it is in a code sample or a comment")
    genre, reason = genre_of(span, repo)
    if genre is Genre.SAMPLE:
        return ruling(reason)
    stance, reason = stance_of(span)
    is_shown = stance is Stance.QUOTES and not _points_at_a_moved_record(reference, repo)
    return ruling(reason) if is_shown else None


@check(LeadsNowhere, Gate.CURRENT, "P-3")
def history(claim: LeadsNowhere, repo: Repository) -> Ruling | None:
    """History. Old papers and dead records name files as they were, but their links are still followed."""
    reference = claim.reference
    span, is_link = reference.span, claim.link is not None
    if globs.matches(repo.config.history, span.path):
        return refute("the configuration lists this file under `history`")
    means_a_record = isinstance(claim, IsBroken) and meaning_of(repo, reference).record is not None
    if record := repo.log.record_at(span):
        is_past = repo.log.is_dead(record) and not (is_link and means_a_record)
        return harmless(f"{record.id} no longer holds") if is_past else None
    is_followed = is_link or _points_at_a_moved_record(reference, repo)
    genre, reason = genre_of_file(repo, span.file) if is_followed else genre_of(span, repo)
    if genre is Genre.HISTORICAL:
        return doubt(f"{reason}; mend the link or list it under `history`") if is_link else refute(reason)
    if genre is Genre.UNKNOWN and not (is_link and means_a_record):
        return doubt(f"{reason}; list it under `history` if it is")
    return None


@check(LeadsNowhere, Gate.IDENTITY, "another project")
def another_project(claim: LeadsNowhere, repo: Repository) -> Ruling | None:
    """An id or a path with a foreign prefix, beside a project's name or in an installed skill is not ours."""
    reference = claim.reference
    if claim.link and reference.span.path in repo.log.by_key:
        return None
    foreign, reason = owner_of(reference, repo)
    if foreign is Foreign.YES:
        return refute(reason)
    return doubt(reason) if foreign is Foreign.PERHAPS and not claim.link else None


@check(LeadsNowhere, Gate.PRECEDENT, "known to be absent")
def known_to_be_absent(claim: LeadsNowhere, repo: Repository) -> Ruling | None:
    """The text may say that a record was removed, skipped, or is still to be written."""
    reference = claim.reference
    span = reference.span
    if claim.link:
        if parse(span.file).is_struck(span.start):
            return refute("it is struck out")
        if isinstance(claim, LostHeading) or meaning_of(repo, reference).record:
            return None
        word = word_of_absence(span, BESIDE)
        return doubt(f"'{word}' may say that the target is not meant to be there") if word else None
    stance, reason = stance_of(span)
    if word := word_of_absence(span, WHOLE_CLAUSE):
        return refute(f"'{word}' says that it is not meant to be there now")
    if stance in (Stance.PAST, Stance.WARNS):
        # A log keeps the records that it replaces, so one that a record looks back on should be there.
        is_kept = isinstance(claim, IsUnknown) and stance is Stance.PAST and span.path in repo.log.by_key
        return doubt(reason) if is_kept or _points_at_a_moved_record(reference, repo) else refute(reason)
    before = plain(span.file.text[clause_of(span).start : span.start]).lower()
    if before.startswith("[ ]") or pattern("integrity.to_write").search(before):
        return refute("the text asks for it to be written")
    # A reader who is sent to it looks for it, whatever the tense of the rest.
    return None if stance is Stance.RELIES or pattern("integrity.basis").search(before) else doubt(reason)


@check(LeadsNowhere, Gate.MISLEADS, "reusable text")
def reusable_text(claim: LeadsNowhere, repo: Repository) -> Ruling | None:
    """Skills, commands and subagents are often written for any project, or copied from another."""
    reference = claim.reference
    is_reusable = repo.agents.kind_of(reference.span.path) in _WRITTEN_FOR_ANY_PROJECT
    if is_reusable and not (isinstance(claim, LostHeading) or meaning_of(repo, reference).was_renamed):
        return doubt("the file may come from another project; correct it if it does not")
    return None
