"""Finds the record that an id means, from where it stands."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from adrlint.base.places import ancestors, parent
from adrlint.base.regexes import lazy_regex
from adrlint.model.records.folders import only_sorts
from adrlint.model.records.model import Home, Record, Resolution
from adrlint.model.records.names import folder_name, name_of, normal_number
from adrlint.model.records.written_ids import Id

_SHORT_DATE = lazy_regex(r"(?i)(?:adr[-_])?(\d{6})(?!\d)")


class Place(NamedTuple):
    """All that matters of where a reference stands."""

    home: str | None
    series: str | None
    scopes: tuple[str, ...]
    """Those that it lies in, the nearest first."""


class IdIndex:
    def __init__(self, homes: Sequence[Home], records: Sequence[Record]) -> None:
        self._scopes = {home.scope for home in homes}
        self._home_paths = {home.path for home in homes}
        self.place_of = cache(self._find_place)
        self._surroundings = cache(self._find_surroundings)
        self.by_id = cache(self._find_by_id)
        self._by_number: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
        self._in_home: dict[tuple[str | None, str, str], list[Record]] = defaultdict(list)
        for record in records:
            # Six digits of a date are cited as a number is.
            date = None if record.number else _SHORT_DATE.match(record.id)
            if number := record.number or (date and normal_number(date[1])):
                self._by_number[number][record.home.scope].append(record)
                self._in_home[record.home.path, record.prefix, number].append(record)

    def _find_place(self, origin: str) -> Place:
        is_marked = origin in self._home_paths or origin in self._scopes
        place = self._surroundings(origin if is_marked else parent(origin))
        return Place(place.home, series_folder(origin), place.scopes) if place.home else place

    def _find_surroundings(self, path: str) -> Place:
        above = ancestors(path)
        home = next((path for path in above if path in self._home_paths), None)
        return Place(home, None, tuple(path for path in above if path in self._scopes))

    def _find_by_id(self, written: Id, place: Place) -> Resolution:
        seen = self._in_home.get((place.home, written.prefix, written.number)) or self._seen_from(
            place, written
        )
        if written.tail:
            seen = [r for r in seen if f"{r.slug}-".startswith(f"{written.tail}-")] or seen
        found = self.nearest(seen, place, "number")
        # Two series in one folder differ in their padding.
        padded = [r for r in (found.record, *found.rivals) if r and r.id.endswith(f"-{written.digits}")]
        if found.rivals and written.digits.startswith("0") and len(padded) == 1:
            found = Resolution(padded[0], "number")
        if found.record is None or found.doubt:
            return found
        return found._replace(doubt=_doubt_about(written, found.record, seen, place))

    def _seen_from(self, place: Place, written: Id) -> list[Record]:
        # "ADR-7.2" and "ADR-7b" may be a section of record 7.
        by_scope = self._by_number.get(written.number) or self._by_number.get(
            whole_number(written.number), {}
        )
        # A file sees the logs of the apps that it is in, and the repository's. With neither, it sees all.
        seen = [record for scope in place.scopes or by_scope for record in by_scope.get(scope, ())]
        exact = [record for record in seen if record.prefix == written.prefix]
        return exact or (seen if written.prefix in ("", "ADR") else [])

    def nearest(self, records: Sequence[Record], place: Place, by: str) -> Resolution:
        if len(records) < 2:
            return Resolution(records[0], by) if records else Resolution(None)

        def distance(record: Record) -> tuple[bool, bool, int]:
            home, scopes = record.home, place.scopes
            depth = scopes.index(home.scope) if home.scope in scopes else len(scopes)
            return home.path != place.home, series_folder(record.path) != place.series, depth

        least = min(map(distance, records))
        best, *rivals = sorted((r for r in records if distance(r) == least), key=lambda r: r.status.is_dead)
        doubt = f"it could as well mean {rivals[0].key}" if rivals else None
        return Resolution(best, by, tuple(rivals), doubt)


def _doubt_about(written: Id, record: Record, seen: list[Record], place: Place) -> str | None:
    """Why an id may not mean the nearest record that has its number."""
    other = next((other for other in seen if other.home != record.home), None)
    if other and place.home != record.home.path:
        return f"it could as well mean {other.key}"
    if not record.number:
        return None
    spellings = {
        written.number,
        *re.findall(r"\d+(?:\.\d+)?[a-z]?", f"{record.id} {record.title_span.text}".lower()),
    }
    is_padded_otherwise = bool(written.digits) and written.digits.lower() not in spellings
    if written.number != record.number or written.prefix not in ("", record.prefix) or is_padded_otherwise:
        return f"the log spells it {record.id}"
    return None


def whole_number(number: str) -> str:
    return number.partition(".")[0].rstrip("abcdefghijklmnopqrstuvwxyz")


def series_folder(path: str) -> str:
    """The folder within which numbers are unique: one that only sorts records does not count."""
    folder, number = parent(path), name_of(path).number
    is_own_folder = number is not None and folder_name(folder).number == number
    return parent(folder) if is_own_folder or only_sorts(folder) else folder
