"""The record that a dead link or path was meant for."""

from typing import NamedTuple

from adrlint.base.grouping import group
from adrlint.base.places import is_prose
from adrlint.base.words import words
from adrlint.model.records.folders import is_named_like_a_home
from adrlint.model.records.model import Home, Record, Reference
from adrlint.model.records.names import name_of, shares_most_words
from adrlint.model.records.resolver import locations
from adrlint.model.repository import Repository, derived, per_wording


class Meaning(NamedTuple):
    record: Record | None = None
    was_renamed: bool = False
    """Its slug or git's rename leads there, and to no other record. A number alone may have been reused."""


@per_wording
def meaning_of(repo: Repository, reference: Reference) -> Meaning:
    target, renames = reference.target or "", repo.change.renames if repo.change else {}
    found = repo.log.resolve(reference)
    if found.record and found.record.key == reference.span.path:
        # A page rarely links to itself, while a successor often borrows its slug.
        return Meaning()
    if found.record and found.by != "number":
        is_sole = (
            is_prose(target) and not found.rivals and not _number_fits_another(target, found.record, repo)
        )
        return Meaning(found.record, is_sole and _folders_fit(reference, found.record, repo))
    for location in locations(target, reference.span.path):
        if renamed := repo.log.by_key.get(renames.get(location, "")):
            return Meaning(renamed, renamed is found.record)
    return Meaning(found.record if repo.log.resolver.names_a_record(reference) else None)


def _number_fits_another(target: str, record: Record, repo: Repository) -> bool:
    """Then the slug may be the slip, and the number right."""
    name = name_of(target)
    others = _by_number(repo, record.home).get(name.number, []) if name.number != record.number else []
    return any(shares_most_words(name.slug, other.slug) for other in others)


@derived
def _by_number(repo: Repository, home: Home) -> dict[str | None, list[Record]]:
    return group(repo.log.records_in(home), lambda record: record.number)


def _folders_fit(reference: Reference, record: Record, repo: Repository) -> bool:
    """`specs/0007-cache.md` shares its slug with a record, but was never that record.

    Nor was a namesake in a sibling checkout or in another app's log, so there every folder must fit.
    """
    target = reference.target or ""
    folders = target.lstrip("@").split("/")[:-1]
    location = locations(target, reference.span.path)[0]
    if repo.log.home_holding(location) not in (None, record.home):
        return False
    has_namesakes = len(repo.log.homes) > 1 or location.startswith("../")
    known = {".", "..", "", *record.path.split("/")[:-1], *words("homes.state_folders")}
    return all(f in known or is_named_like_a_home(f) for f in (folders if has_namesakes else folders[-1:]))
