"""Which records link to which. A question about one reads only those that may be tied to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from adrlint.model.records.leads import leads_in, names_of
from adrlint.model.records.links import LinkReader
from adrlint.model.records.model import Record, RecordLink, Relation

# Each question looks through all unread records, so after this many it is cheaper to read them.
_MOST_QUESTIONS = 64


class Ties:
    def __init__(
        self, records: Sequence[Record], reader: LinkReader, stated: dict[Record, list[RecordLink]]
    ) -> None:
        self._position = {record: index for index, record in enumerate(records)}
        self._reader = reader
        self._confirmations = cache(reader.confirmations)
        self._unread = dict.fromkeys(records)
        self._asked: set[Record] = set()
        self._stated = stated
        self._sources: dict[tuple[Relation, Record | None], list[Record]] = defaultdict(list)
        self._links: dict[Record, list[RecordLink]] = {}

    def read_all(self) -> None:
        """For a caller that will ask about most records."""
        for record in list(self._unread):
            self._stated_by(record)

    def _stated_by(self, record: Record) -> list[RecordLink]:
        if record not in self._stated:
            self._stated[record] = self._reader.read(record)
        if record in self._unread:
            del self._unread[record]
            for link in self._stated[record]:
                self._sources[link.relation, link.target].append(record)
        return self._stated[record]

    def links_of(self, record: Record) -> list[RecordLink]:
        """What it states, and what it confirms of the records that name it as their successor."""
        if record not in self._links:
            stated = self._stated_by(record)
            named = {link.target for link in stated}
            unnamed = (old for old in self.sources(Relation.SUPERSEDED_BY, record) if old not in named)
            confirmed = (self._confirmations(record).get(old) for old in unnamed)
            self._links[record] = [*stated, *filter(None, confirmed)]
        return self._links[record]

    def sources(self, relation: Relation, target: Record) -> list[Record]:
        """The records that state this link. One that does so with no verb may be missed, unless confirmed."""
        if self._unread and target not in self._asked:
            self._asked.add(target)
            for record in self._suspects(target):
                self._stated_by(record)
        return self._in_order(self._sources.get((relation, target), ()))

    def _suspects(self, target: Record) -> list[Record]:
        """The unread records that may link to it, or whose link it may confirm."""
        # A log in one file is parsed already.
        if len(self._asked) > _MOST_QUESTIONS or target.home.is_file:
            return list(self._unread)
        names = names_of(target)
        files = {record.span.file for record in self._unread}
        naming = {file for file in files if (leads := leads_in(file)) and names.are_among(leads)}
        confirmed = self._confirmations(target)
        return [record for record in self._unread if record.span.file in naming or record in confirmed]

    def family_of(self, record: Record) -> list[Record]:
        """Those that supersede links join it to, by any steps. No other bears on its standing."""
        if record not in self._position:
            return [record]
        whole = (Relation.SUPERSEDES, Relation.SUPERSEDED_BY)
        family, waiting = {record}, [record]
        for member in waiting:
            named = {
                link.target for link in self._stated_by(member) if link.target and link.relation in whole
            }
            fresh = named.union(*(self.sources(relation, member) for relation in whole)) - family
            family |= fresh
            waiting += fresh
        return self._in_order(family)

    def _in_order(self, records: Iterable[Record]) -> list[Record]:
        return sorted(records, key=self._position.__getitem__)
