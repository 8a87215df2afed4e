"""Decides which record a reference means: by its path, then its slug, then its number in the nearest home."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from adrlint.base.places import PROSE_EXTENSIONS, is_within, parent
from adrlint.files.files import Workspace
from adrlint.model.records.folders import is_named_like_a_home
from adrlint.model.records.ids import IdIndex
from adrlint.model.records.model import Home, Record, Reference, Resolution
from adrlint.model.records.names import (
    Name,
    is_front_page,
    name_of,
    shares_most_words,
    slugify,
)
from adrlint.model.records.written_ids import Id, tail_at

_NOTHING = Resolution(None)
_PAGE_EXTENSIONS = (*PROSE_EXTENSIONS, "html")


class Resolver:
    def __init__(self, workspace: Workspace, homes: Sequence[Home], records: Sequence[Record]) -> None:
        self._workspace = workspace
        self._home_paths = {home.path for home in homes}
        # Many files link to the same place, and following a path's links asks the disk about each part.
        self._existing = cache(self._look_for)
        # Many files also cite a record in the same words, and from the same folder.
        self._meanings: dict[object, Resolution] = {}
        self._is_record_path = cache(self._looks_like_a_record_path)
        self.ids = IdIndex(homes, records)
        self._by_path: dict[str, Record] = {}
        self._by_stem: dict[str, list[Record]] = defaultdict(list)
        self._by_slug: dict[str, list[Record]] = defaultdict(list)
        for record in records:
            if not record.home.is_file:
                self._by_path[_without_extension(record.path)] = record
                self._by_stem[name_of(record.path).stem.lower()].append(record)
                self._by_slug[record.slug.replace("-", "")].append(record)
                if is_front_page(record.path):
                    self._by_path[parent(record.path)] = record

    def resolve(self, reference: Reference) -> Resolution:
        (file, _, _), number, written, prefix, target, _ = reference
        digits, tail = "", ""
        if written:
            digits, tail = file.text[written.start : written.end], tail_at(file.text, written.end)
        place = self.ids.place_of(file.path)
        key = (number, prefix, digits, tail, place, target, target and parent(file.path))
        if key not in self._meanings:
            self._meanings[key] = self._resolve(reference, digits, slugify(tail))
        return self._meanings[key]

    def _resolve(self, reference: Reference, digits: str, tail: str) -> Resolution:
        number, prefix, origin = reference.number, reference.prefix, reference.span.path
        if reference.target:
            resolution = self._by_target(reference, reference.target)
            if resolution.record or "://" in reference.target:
                return resolution
            # Without "ADR" in its label, a link means a record only by a path that looks like one's.
            if not prefix and (not self.names_a_record(reference) or self.existing_target(reference)):
                return _NOTHING
            name = _name(reference.target)
            number, prefix = number or name.number, prefix or name.prefix
        if not number:
            return _NOTHING
        found = self.ids.by_id(Id(number, prefix, digits, tail), self.ids.place_of(origin))
        if (
            found.is_certain
            and found.record
            and reference.target
            and not _may_lead_to(reference.target, found.record)
        ):
            return found._replace(
                doubt=f"only its number fits {found.record.key}, and its link leads elsewhere"
            )
        return found

    def names_a_record(self, reference: Reference) -> bool:
        """Whether it is written like a reference to a record, found or not."""
        target = reference.target
        if reference.prefix or target is None:
            return not is_terse(reference)
        return self._is_record_path(target, parent(reference.span.path))

    def _looks_like_a_record_path(self, target: str, origin: str) -> bool:
        name = _name(target)
        if not (name.digits or name.date) or "://" in target or not _is_page(target):
            return False
        if "ADR" in name.prefix:
            return True
        folders = [parent(location) for location in _locations(target, origin)]
        places = (place for folder in folders for place in (folder, parent(folder)) if place != ".")
        return is_named_like_a_home(folders[0]) or not self._home_paths.isdisjoint(places)

    def existing_target(self, reference: Reference) -> str | None:
        """The file or directory that a reference's path leads to, in exact letter case."""
        places = locations(reference.target, reference.span.path) if reference.target else ()
        return next(filter(None, map(self._existing, places)), None)

    def _look_for(self, location: str) -> str | None:
        workspace = self._workspace
        if workspace.is_file(location) or workspace.is_directory(location):
            return location
        real = workspace.resolve(location)
        return real if real and (workspace.is_file(real) or workspace.is_directory(real)) else None

    def _by_target(self, reference: Reference, target: str) -> Resolution:
        origin, name = reference.span.path, _name(target)
        has_id = bool(name.digits or name.date)
        same_name = self._by_stem.get(name.stem.lower(), []) if _is_page(target) else []
        place = self.ids.place_of(origin)
        if "://" in target:
            # Only a full name shows that a URL leads into this repository.
            return self.ids.nearest(same_name, place, "path") if has_id and name.slug else _NOTHING
        same_slug = self._by_slug.get(name.slug.replace("-", ""), []) if has_id and name.slug else []
        if not same_name and not same_slug and not is_front_page(target):
            return _NOTHING
        for location in locations(target, origin):
            if record := self._by_path.get(_without_extension(location)):
                return Resolution(record, "path")
        if existing := self.existing_target(reference):
            record = self._by_path.get(_without_extension(existing))
            return Resolution(record, "path") if record else _NOTHING
        if self.names_a_record(reference):
            return self.ids.nearest(same_name or same_slug, place, "slug")
        is_bare = "/" not in target.removeprefix("./")
        is_neighbour = any(is_within(origin, record.home.path) for record in same_name)
        is_telling = (has_id and name.slug) or (is_bare and (has_id or is_neighbour))
        return self.ids.nearest(same_name, place, "slug") if is_telling else _NOTHING


def _may_lead_to(target: str, record: Record) -> bool:
    name = _name(target)
    return name.number == record.number and (not name.slug or shares_most_words(name.slug, record.slug))


def is_terse(reference: Reference) -> bool:
    """An id such as D3, which is also the name of many other things."""
    return re.fullmatch(r"[A-Z]{1,2}[1-9]\d*", reference.span.text) is not None


def _name(target: str) -> Name:
    return name_of(unquoted(target).rstrip("/"))


def unquoted(target: str) -> str:
    if "%" not in target:
        return target
    from urllib.parse import unquote

    return unquote(target)


def locations(target: str, origin: str) -> Sequence[str]:
    """Where a path may lead: from its file, or from the root, as prose often writes it."""
    return _locations(target, parent(origin))


@lru_cache(maxsize=4096)
def _locations(target: str, folder: str) -> tuple[str, ...]:
    target = unquoted(target).replace("\\", "/").lstrip("@")
    from_root = posixpath.normpath(target.lstrip("/") or ".")
    if target.startswith("/"):
        return (from_root,)
    return posixpath.normpath(posixpath.join(folder, target)), from_root


def _is_page(target: str) -> bool:
    """A document, or a name with no extension; not an image or a script."""
    _, dot, extension = target.rpartition("/")[2].rpartition(".")
    return not dot or not extension.isalpha() or len(extension) > 8 or extension.lower() in _PAGE_EXTENSIONS


def _without_extension(path: str) -> str:
    stem, _, extension = path.rpartition(".")
    return stem if extension.lower() in _PAGE_EXTENSIONS else path.rstrip("/")
