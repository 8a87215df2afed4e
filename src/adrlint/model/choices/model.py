"""The libraries that a repository's records name as their choice, and which of them no manifest has."""

from typing import NamedTuple

from adrlint.base.grouping import group
from adrlint.base.text import Span, TextFile, latest_per_file
from adrlint.model.choices.libraries import Catalog, Library, catalog
from adrlint.model.choices.mentions import Mention, MentionReader
from adrlint.model.choices.naming import fragments, is_package_of
from adrlint.model.dependencies import Inventory, inventory_of
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.fragments import Fragments


class Choice(NamedTuple):
    record: Record
    mention: Mention

    @property
    def library(self) -> Library:
        return self.mention.library

    @property
    def scope(self) -> str:
        return self.record.home.scope

    def binds(self, repo: Repository) -> bool:
        """The record holds today, and its words choose the library."""
        is_in_force = self.record.status.is_adopted and not repo.log.is_dead(self.record)
        return is_in_force and self.mention.role.is_choice


@derived
def known_names(repo: Repository) -> Catalog:
    return catalog(repo.config.packages)


@derived
def choices(repo: Repository) -> list[Choice]:
    return [choice for record in repo.log.records for choice in choices_of(repo, record)]


def choices_of(repo: Repository, record: Record) -> list[Choice]:
    """Every library that a record's decision names. Those that it chose are the ones that `binds`."""
    known, place = _mentions(record.span.file, known_names(repo)), (record.span, record.title_span)
    if place not in known:
        known[place] = MentionReader(record, known_names(repo)).in_decision()
    return [Choice(record, mention) for mention in known[place]]


@latest_per_file
def _mentions(file: TextFile, names: Catalog) -> dict[tuple[Span, Span], list[Mention]]:
    """Of each record in a file that was read so far. They depend on its text alone."""
    return {}


@derived
def undeclared_choices(repo: Repository) -> list[Choice]:
    """Those that no manifest in their record's scope has. Lockfiles are opened only for one that binds."""
    inventory = inventory_of(repo)
    undeclared = []
    for scope, in_scope in group(choices(repo), lambda choice: choice.scope).items():
        absent = _absent(inventory, {choice.library for choice in in_scope}, scope, with_lockfiles=False)
        needed = {choice.library for choice in in_scope if choice.library in absent and choice.binds(repo)}
        absent -= needed - _absent(inventory, needed, scope, with_lockfiles=True)
        undeclared += [choice for choice in in_scope if choice.library in absent]
    return undeclared


def _absent(inventory: Inventory, libraries: set[Library], scope: str, with_lockfiles: bool) -> set[Library]:
    """The search goes on without each library that it finds, so that a common one opens one file."""
    pending, wanted = set(libraries), None
    for path in inventory.paths_under(scope, with_lockfiles):
        if not pending:
            break
        wanted = wanted or Fragments(fragment for library in pending for fragment in fragments(library))
        for dependency in inventory.find_in(path, wanted):
            if found := {library for library in pending if is_package_of(library, dependency)}:
                pending, wanted = pending - found, None
    return pending
