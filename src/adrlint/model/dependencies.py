"""Every manifest and lockfile of a repository. Each is read when it is first asked about."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from adrlint.base.errors import UnreadableError
from adrlint.base.places import is_within, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile, per_file
from adrlint.files.files import LOCKFILE_LIMIT, TEXT_LIMIT, Workspace
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.fragments import Fragments, is_borrowed
from adrlint.syntax.manifests.formats import EXTENSIONS, REQUIREMENTS, Format, format_of
from adrlint.syntax.manifests.model import Dependency, Entry, Manifest, Role

_CONFLICT = lazy_regex(r"^<{7} ", re.MULTILINE)
_MOST_LINES = 200_000


class Inventory:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._entries: dict[str, list[Entry]] = {}
        self._bytes: dict[str, bytes] = {}
        """Each name in question is looked for in every manifest. Lockfiles are too large to keep."""

    @cached_property
    def _formats(self) -> dict[str, Format]:
        found = ((path, format_of(path)) for path in self._workspace.with_extension(*EXTENSIONS))
        return {
            path: known
            for path, known in found
            if known and not is_borrowed(path) and self._workspace.is_file(path)
        }

    @cached_property
    def manifests(self) -> list[Manifest]:
        """Known by name alone. Lockfiles come last; vendored code and fixtures are left out."""
        found = (Manifest(path, known.ecosystem, known.is_lockfile) for path, known in self._formats.items())
        return sorted(found, key=lambda manifest: manifest.is_lockfile)

    def dependencies_of(self, path: str) -> list[Dependency]:
        """With those of the files that it includes. A broken file gives what could be read of it."""
        return self._dependencies(path, self._read(path))

    def _dependencies(self, path: str, entries: Iterable[Entry]) -> list[Dependency]:
        ecosystem = self._formats[path].ecosystem
        return [
            Dependency(entry.name, entry.ecosystem or ecosystem, entry.role is Role.DIRECT, entry.span)
            for entry in entries
            if entry.name and entry.role in (Role.DIRECT, Role.INDIRECT)
        ]

    def find(
        self, fragments: Iterable[str], under: str = ".", *, with_lockfiles: bool = True
    ) -> Iterator[Dependency]:
        """Dependencies whose name holds a fragment, lockfiles last. A file is parsed only on a hit."""
        wanted = Fragments(fragments)
        for path in self.paths_under(under, with_lockfiles):
            yield from self.find_in(path, wanted)

    def paths_under(self, directory: str, with_lockfiles: bool) -> list[str]:
        paths = (m.path for m in self.manifests if with_lockfiles or not m.is_lockfile)
        return [path for path in paths if is_within(path, directory)]

    def find_in(self, path: str, wanted: Fragments) -> list[Dependency]:
        entries = self._read(path) if path in self._entries or self._may_name(path, wanted) else []
        # A lockfile names one package many times.
        names = wanted.among({entry.name for entry in entries})
        return self._dependencies(path, (entry for entry in entries if entry.name in names)) if names else []

    @cached_property
    def own_packages(self) -> frozenset[str]:
        """Names that the repository itself builds. Asking parses every manifest but the lockfiles."""
        return self.own_packages_near([""])

    def own_packages_near(self, fragments: Iterable[str]) -> frozenset[str]:
        """Those from the manifests that may hold a fragment."""
        wanted = Fragments(fragments)
        paths = [manifest.path for manifest in self.manifests if not manifest.is_lockfile]
        paths = [path for path in paths if wanted.in_name(path) or self._may_name(path, wanted)]
        return frozenset(entry.name for path in paths for entry in self._read(path) if entry.role is Role.OWN)

    def broken_among(self, manifests: Iterable[str]) -> dict[str, str]:
        """Path to cause, for those that cannot be read in whole and any such file that they include.

        Asking reads each of them, so ask only before claiming absence.
        """
        paths = list(manifests)
        paths += [entry.name for path in paths for entry in self._read(path) if entry.role is Role.INCLUDE]
        return {path: self._workspace.skipped[path] for path in paths if path in self._workspace.skipped}

    def _may_name(self, path: str, wanted: Fragments) -> bool:
        known = self._formats[path]
        data = self._bytes.get(path) or self._workspace.read(path, _limit(known)) or b""
        if not known.is_lockfile:
            self._bytes[path] = data
        return wanted.in_bytes(data + known.implied) or any(mark in data for mark in known.include_marks)

    def _read(self, path: str) -> list[Entry]:
        if path not in self._entries:
            entries = self._parse(path, self._formats[path])
            seen = {path}
            # The list grows as it is walked, so that includes of includes are followed.
            for entry in entries:
                if entry.role is Role.INCLUDE and entry.name not in seen:
                    seen.add(entry.name)
                    # A file that is a manifest by name speaks for itself.
                    entries += [] if entry.name in self._formats else self._parse(entry.name, REQUIREMENTS)
            self._entries[path] = entries
        return self._entries[path]

    def _parse(self, path: str, known: Format) -> list[Entry]:
        file = self._workspace.text(path, _limit(known)) if self._workspace.is_file(path) else None
        entries, flaw = _entries_in(file, known) if file else ([], None)
        if flaw:
            self._workspace.skipped[path] = flaw
        return list(entries)


@per_file
def _entries_in(file: TextFile, known: Format) -> tuple[list[Entry], str | None]:
    """What could be read, and why the rest could not."""
    entries: list[Entry] = []
    if not file.text.strip():
        return entries, None
    try:
        if not known.is_lockfile and file.text.count("\n") > _MOST_LINES:
            raise UnreadableError(f"more than {_MOST_LINES:,} lines")
        for entry in known.read(file):
            entries.append(_from_root(entry) if entry.role is Role.INCLUDE else entry)
    except UnreadableError as error:
        return entries, _conflict_in(file) or str(error)
    return entries, _conflict_in(file)


@derived
def inventory_of(repo: Repository) -> Inventory:
    return Inventory(repo.workspace)


def _limit(known: Format) -> int:
    return LOCKFILE_LIMIT if known.is_lockfile else TEXT_LIMIT


def _from_root(include: Entry) -> Entry:
    return include._replace(name=posixpath.normpath(posixpath.join(parent(include.span.path), include.name)))


def _conflict_in(file: TextFile) -> str | None:
    match = _CONFLICT.search(file.text) if "<<<<<<< " in file.text else None
    return match and f"an unresolved merge conflict (line {file.line_at(match.start())})"
