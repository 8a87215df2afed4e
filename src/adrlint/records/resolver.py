"""Decides which record a reference means: by its path, then its slug, then its number in the nearest home."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence

from adrlint.records.homes import is_named_like_a_home
from adrlint.records.model import Home, Record, Reference, Resolution
from adrlint.records.names import Name, is_front_page, name_of
from adrlint.resources import load_data
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_within, parent

_NOTHING = Resolution(None)


class Resolver:
    def __init__(self, workspace: Workspace, homes: Sequence[Home], records: Sequence[Record]) -> None:
        self._workspace = workspace
        self._homes = homes
        self._by_path: dict[str, Record] = {}
        self._by_stem: dict[str, list[Record]] = defaultdict(list)
        self._by_slug: dict[str, list[Record]] = defaultdict(list)
        self._by_number: dict[str | None, list[Record]] = defaultdict(list)
        for record in records:
            self._by_number[record.number].append(record)
            if not record.home.is_file:
                self._by_path[_without_extension(record.path)] = record
                self._by_stem[name_of(record.path).stem.lower()].append(record)
                self._by_slug[record.slug.replace("-", "")].append(record)
                if is_front_page(record.path):
                    self._by_path[parent(record.path)] = record

    def resolve(self, reference: Reference) -> Resolution:
        origin = reference.span.path
        if reference.target:
            resolution = self._by_target(reference, origin)
            if resolution.record or "://" in reference.target:
                return resolution
        number, prefix = reference.number, reference.prefix
        if reference.target and self.names_a_record(reference):
            name = _name(reference.target)
            if self.existing_target(reference) and not prefix:
                return _NOTHING
            number, prefix = number or name.number, prefix or name.prefix
        elif reference.target and not prefix:
            return _NOTHING
        return self._by_id(number, prefix, origin) if number else _NOTHING

    def names_a_record(self, reference: Reference) -> bool:
        """Whether it is written like a reference to a record, found or not."""
        if reference.prefix or reference.target is None:
            return True
        name = _name(reference.target)
        if not (name.digits or name.date) or "://" in reference.target:
            return False
        if not _without_extension(reference.target).endswith(name.stem) and not is_front_page(
            reference.target
        ):
            return False
        folders = [parent(location) for location in _locations(reference.target, reference.span.path)]
        in_home = any(
            home.path in (folder, parent(folder)) and (home.path != "." or name.prefix)
            for folder in folders
            for home in self._homes
        )
        return in_home or "ADR" in name.prefix or is_named_like_a_home(folders[0])

    def existing_target(self, reference: Reference) -> str | None:
        """The file or directory that a reference's path leads to, in exact letter case."""
        workspace = self._workspace
        for location in _locations(reference.target or "", reference.span.path):
            for path in (location, workspace.resolve(location)):
                if path and (workspace.is_file(path) or workspace.is_directory(path)):
                    return path
        return None

    def _by_target(self, reference: Reference, origin: str) -> Resolution:
        target = reference.target or ""
        is_url = "://" in target
        for location in () if is_url else _locations(target, origin):
            if record := self._by_path.get(_without_extension(location)):
                return Resolution(record, "path")
        name = _name(target)
        has_id = bool(name.digits or name.date)
        same_name = self._by_stem.get(name.stem.lower(), [])
        same_slug = (
            self._by_slug.get(name.slug.replace("-", ""), []) if has_id and name.slug and not is_url else []
        )
        if not same_name and not same_slug:
            return _NOTHING
        if is_url:
            # Only a full name shows that a URL leads into this repository.
            return self._nearest(same_name, origin, "path") if name.slug and has_id else _NOTHING
        if existing := self.existing_target(reference):
            record = self._by_path.get(_without_extension(existing))
            return Resolution(record, "path") if record else _NOTHING
        is_bare = "/" not in target.removeprefix("./")
        if same_name and ((has_id and name.slug) or (is_bare and has_id) or self.names_a_record(reference)):
            return self._nearest(same_name, origin, "slug")
        if same_name and is_bare and any(is_within(origin, record.home.path) for record in same_name):
            return self._nearest(same_name, origin, "slug")
        return self._nearest(same_slug, origin, "slug") if self.names_a_record(reference) else _NOTHING

    def _by_id(self, number: str, prefix: str, origin: str) -> Resolution:
        records = self._by_number.get(number) or self._by_number.get(
            number.partition(".")[0].rstrip("abcdefgh"), []
        )
        exact = [record for record in records if record.prefix == prefix]
        records = exact or (records if prefix in ("", "ADR") else [])
        homes = self._homes_seen_from(origin)
        return self._nearest([record for record in records if record.home in homes], origin, "number")

    def _homes_seen_from(self, origin: str) -> Sequence[Home]:
        """An app's files see its own log and those above it. Files outside every app see them all."""
        above = [home for home in self._homes if is_within(origin, home.scope)]
        return above if any(home.scope != "." for home in above) else above or self._homes

    def _nearest(self, records: Sequence[Record], origin: str, by: str) -> Resolution:
        if len(records) < 2:
            return Resolution(records[0], by) if records else _NOTHING
        own_series = series_folder(origin)

        def distance(record: Record) -> tuple[bool, bool, int]:
            home = record.home
            depth = len(home.scope) if is_within(origin, home.scope) else -1
            return not is_within(origin, home.path), series_folder(record.path) != own_series, -depth

        least = min(map(distance, records))
        best, *rivals = sorted((r for r in records if distance(r) == least), key=lambda r: r.status.is_dead)
        return Resolution(best, by, tuple(rivals))


def series_folder(path: str) -> str:
    """The folder within which numbers are unique: folders that only sort records by state do not count."""
    folder = parent(path)
    name = folder.rpartition("/")[2]
    is_own_folder = name_of(path).digits is not None and name_of(name + ".md").number == name_of(path).number
    return parent(folder) if is_own_folder or name.lower() in load_data("homes")["state_folders"] else folder


def _name(target: str) -> Name:
    return name_of(_unquoted(target).rstrip("/"))


def _unquoted(target: str) -> str:
    if "%" not in target:
        return target
    from urllib.parse import unquote

    return unquote(target)


def _locations(target: str, origin: str) -> list[str]:
    """Where a path may lead: from its file, or from the root, as prose often writes it."""
    target = _unquoted(target).replace("\\", "/").lstrip("@")
    from_root = posixpath.normpath(target.lstrip("/") or ".")
    if target.startswith("/"):
        return [from_root]
    return [posixpath.normpath(posixpath.join(parent(origin), target)), from_root]


def _without_extension(path: str) -> str:
    stem, _, extension = path.rpartition(".")
    is_page = extension.lower() in ("md", "mdx", "markdown", "rst", "adoc", "asciidoc", "txt", "html")
    return stem if is_page else path.rstrip("/")
