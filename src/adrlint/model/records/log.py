"""All the records of a repository, and what they say of each other."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from adrlint.base.places import ancestors
from adrlint.base.text import Span
from adrlint.files.files import Workspace
from adrlint.model.records.folders import index_files
from adrlint.model.records.homes import HomeSearch
from adrlint.model.records.ids import whole_number
from adrlint.model.records.links import LinkReader
from adrlint.model.records.model import (
    Home,
    Record,
    RecordLink,
    Reference,
    Relation,
    Resolution,
    Shape,
)
from adrlint.model.records.naming import Naming
from adrlint.model.records.overrules import declared_statuses
from adrlint.model.records.references import Scanner
from adrlint.model.records.resolver import Resolver
from adrlint.model.records.standing import Standing, by_key
from adrlint.model.records.status import StatusReader
from adrlint.model.records.ties import Ties
from adrlint.syntax.documents.front_matter import read_front_matter

if TYPE_CHECKING:
    from adrlint.model.records.citations import Citations


class Log:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.statuses = StatusReader(workspace.config.status_words)
        search = HomeSearch(workspace, self.statuses)
        read = [record for records in search.homes.values() for record in records]
        declared, self.setting_errors = declared_statuses(workspace.config.statuses, read)
        self._by_home = {
            home: [replace(r, declared=declared[r]) if r in declared else r for r in records]
            for home, records in search.homes.items()
        }
        self.homes = list(search.homes)
        """The main one first."""
        self.other_directories = search.others
        self.unreadable = search.unreadable
        """Files that would be records; `Workspace.skipped` has the cause."""
        self.records = [record for records in self._by_home.values() for record in records]
        self.by_key = {record.key: record for record in self.records}
        # What was read so far. An edit to one record leaves most of it true: see `lasting`.
        self.stated: dict[Record, list[RecordLink]] = {}
        self.cited: dict[str, Citations] = {}
        self._holding: dict[str, Home | None] = {}
        self._standings: dict[Record, Standing] = {}
        self.resolver = Resolver(workspace, self.homes, self.records)

    @cached_property
    def notes(self) -> dict[str, str]:
        """Only a report needs them, and they may take the YAML parser."""
        flaws = {record.path: read_front_matter(record.span.file).flaw() for record in self.records}
        return {
            p: f"its front matter is {flaw}, so it was read line by line" for p, flaw in flaws.items() if flaw
        }

    def records_in(self, home: Home) -> list[Record]:
        return self._by_home[home]

    def omits_statuses(self, home: Home) -> bool:
        """Whether stating no status is this log's convention."""
        return home in self._without_statuses

    @cached_property
    def _without_statuses(self) -> set[Home]:
        return {
            home
            for home, records in self._by_home.items()
            if (len(records) >= 3 or home.is_file)
            and 2 * sum(map(_has_no_status_field, records)) > len(records)
        }

    def home_for(self, path: str) -> Home | None:
        """The home that governs a path: its app's, else the repository's, else the main one."""
        nearest = next(filter(None, map(self._by_scope.get, ancestors(path))), None)
        return self.home_holding(path) or nearest or next(iter(self.homes), None)

    def home_holding(self, path: str) -> Home | None:
        """The home that a file lies in. A home at the root holds only its records."""
        if path in self.by_key:
            return self.by_key[path].home
        if path not in self._holding:
            self._holding[path] = next(filter(None, map(self._by_place.get, ancestors(path)[:-1])), None)
        return self._holding[path]

    @cached_property
    def _by_scope(self) -> dict[str, Home]:
        return {home.scope: home for home in reversed(self.homes)}

    @cached_property
    def _by_place(self) -> dict[str, Home]:
        return {home.path: home for home in self.homes}

    def record_at(self, span: Span) -> Record | None:
        """The record whose text a span lies in."""
        home = self.home_holding(span.path)
        if home and home.is_file:
            entries = self._by_home[home]
            index = bisect_right(entries, span.start, key=lambda entry: entry.span.start)
            return entries[index - 1] if index and entries[index - 1].span.holds(span.start) else None
        return self.by_key.get(span.path)

    @cached_property
    def indexes(self) -> dict[Home, list[str]]:
        """Each home's README and index files."""
        pages = {home: index_files(self._workspace, home) for home in self.homes}
        return {home: [path for path in paths if path not in self.by_key] for home, paths in pages.items()}

    @cached_property
    def scanner(self) -> Scanner:
        ids = (record.id for record in self.records if record.number)
        extensions = {"." + record.path.rpartition(".")[2] for record in self.records}
        return Scanner(ids, {*extensions, *self._folder_names}, (record.path for record in self.records))

    @property
    def _folder_names(self) -> set[str]:
        return {home.path.rpartition("/")[2] + "/" for home in self.homes if home.path != "."}

    @property
    def markers(self) -> list[str]:
        """Lower-case text, one piece of which any citation holds, unless its path has "decision" in it."""
        words = {word.lower() for word in (*self.scanner.ids.other_prefixes, "[[")}
        words |= {name.lower() for name in self._folder_names if "decis" not in name.lower()}
        return ["adr", *sorted(word for word in words if "adr" not in word)]

    def resolve(self, reference: Reference) -> Resolution:
        return self.resolver.resolve(reference)

    def references_in(self, record: Record) -> list[Reference]:
        """Ids, paths and links in a record's text, outside code blocks and comments."""
        return self.scanner.in_document(record.span)

    def mentions(self, record: Record, other: Record) -> bool:
        """Whether a record names another in any way. A date or a list number names none."""
        is_linked = any(self.link(record, relation, other) for relation in Relation)
        return is_linked or Naming(self.scanner, self.resolver).mentions(record, other)

    @cached_property
    def ties(self) -> Ties:
        return Ties(self.records, LinkReader(self.scanner, self.resolver), self.stated)

    def _standing(self, record: Record) -> Standing:
        if record not in self._standings:
            family = self.ties.family_of(record)
            standing = Standing({member: self.ties.links_of(member) for member in family}, self.mentions)
            self._standings |= dict.fromkeys(family, standing)
        return self._standings[record]

    def link(self, source: Record, relation: Relation, target: Record) -> RecordLink | None:
        return self._standing(source).link(source, relation, target)

    def links(self, *relations: Relation) -> list[RecordLink]:
        self.ties.read_all()
        every = map(self.ties.links_of, self.records)
        return [link for links in every for link in links if link.relation in relations]

    def links_of(self, record: Record, *relations: Relation) -> list[RecordLink]:
        """What a record itself says; of these relations only, if any are given."""
        return [link for link in self.ties.links_of(record) if not relations or link.relation in relations]

    def targets(self, record: Record, relation: Relation) -> list[Record]:
        return by_key(link.target for link in self.links_of(record, relation) if link.target)

    def superseding_links(self, record: Record) -> list[RecordLink]:
        """Where adopted records say that they supersede this one in whole, and it does not disagree."""
        return self._standing(record).superseding.get(record, [])

    def successors(self, record: Record) -> list[Record]:
        """By the word of either end."""
        return self._standing(record).successors(record)

    def is_dead(self, record: Record) -> bool:
        """By any reading."""
        return record.status.is_dead or self._standing(record).is_dead(record)

    def doubt_about(self, record: Record) -> str | None:
        """Why its standing, dead or alive, is not certain."""
        return self._standing(record).doubt_about(record)

    def is_certainly_dead(self, record: Record) -> bool:
        return self.is_dead(record) and not self.doubt_about(record)

    def certain_successor(self, record: Record) -> Record | None:
        """The chain's one accepted end, when both ends certainly state each link of it."""
        return self._standing(record).certain_successors.get(record)

    def loop_of(self, record: Record) -> list[Record]:
        """The records that supersede it and that it supersedes, by any steps; empty outside a loop."""
        return self._standing(record).loop_of.get(record, [])

    def descendants(self, record: Record) -> list[Record]:
        """Its successors, theirs, and so on, nearest first."""
        found = [record]
        seen = {record}
        for current in found:
            fresh = [successor for successor in self.successors(current) if successor not in seen]
            seen.update(fresh)
            found += fresh
        return found[1:]

    def live_ends(self, record: Record) -> list[Record]:
        """The records that hold today in a dead one's place."""
        return self._standing(record).live_ends[record]

    def next_number(self, home: Home) -> int:
        """One past the highest, so that the number of a deleted record is not given out again."""
        numbers = (record.number for record in self._by_home.get(home, ()) if record.number)
        return 1 + max((int(whole_number(number)) for number in numbers), default=0)


def _has_no_status_field(record: Record) -> bool:
    """A banner on a retired record does not make stating a status the log's habit."""
    return all(statement.shape is Shape.BANNER for statement in record.statements)
