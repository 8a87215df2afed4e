"""A repository's files: listed once, read on demand, and never followed out of the root."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from itertools import chain
from typing import Any, TypeVar, TypeVarTuple

from adrlint.base.errors import UnreadableError
from adrlint.base.grouping import group
from adrlint.base.places import extension_of, is_prose
from adrlint.base.text import Span, TextFile, decode, whole_file
from adrlint.files import globs, links
from adrlint.files.config import Config
from adrlint.files.services import Services
from adrlint.files.source import FileSource, IsLinkError, MemorySource, holds_directory, is_listed
from adrlint.files.worktree import WorkTree

T = TypeVar("T")
Keys = TypeVarTuple("Keys")

TEXT_LIMIT = 5_000_000
LOCKFILE_LIMIT = 100_000_000
# Parsing prose costs by its lines and markup, not by its size.
MARKUP_LIMIT = 500_000
_MARKUP = "\n[]`*<>|"


def per_listing(compute: Callable[[Workspace, *Keys], T]) -> Callable[[Workspace, *Keys], T]:
    """Keeps a result that depends on the names of the files alone, for as long as those stay."""

    @wraps(compute)
    def cached(workspace: Workspace, /, *keys: *Keys) -> T:
        known, key = workspace.of_listing, (compute, *keys)
        if key not in known:
            known[key] = compute(workspace, *keys)
        value: T = known[key]
        return value

    return cached


class Workspace:
    """`root` is the directory on disk, or "" for files that exist only in memory."""

    def __init__(
        self, root: str, source: FileSource, config: Config, services: Services | None = None
    ) -> None:
        self.services = services or Services()
        self.root = root
        self.source = source
        self.config = config
        self._buffers = source.files if isinstance(source, MemorySource) else {}
        tree = source.base if isinstance(source, MemorySource) else source
        self._tree = tree if isinstance(tree, WorkTree) else None
        self._memory = self._tree.memory if self._tree else {}
        self.layout = _layout(self._buffers, self._tree) if self._tree else None
        """How its buffers change which files there are, or where links lead. None without a work tree."""
        self.of_listing = self.memory_of("listing", (config.exclude, self.layout))
        """What `per_listing` functions made of its paths."""
        self.paths: Sequence[str] = _not_excluded(self) if config.exclude else source.paths
        self.skipped: dict[str, str] = {}
        """Files that could not be read, with the cause."""
        self.notes: dict[str, str] = {}
        """Files that were read in spite of a flaw, with the flaw."""
        self.paths_read: set[str] = set()
        self._texts: dict[str, TextFile | None] = {}
        self._resolved: dict[str, str | None] = {}
        self._texts_on_disk: dict[str, TextFile] = self.memory_of("texts")

    def memory_of(self, kind: str, settings: object = None) -> dict[Any, Any]:
        """A place for facts about the files on disk. It lasts until a refresh, or until `settings` change."""
        if kind not in self._memory or self._memory[kind][0] != settings:
            self._memory[kind] = (settings, {})
        facts: dict[Any, Any] = self._memory[kind][1]
        return facts

    def is_buffer(self, path: str) -> bool:
        return path in self._buffers

    def test_of_bytes(
        self, kind: str, settings: object, test: Callable[[bytes], bool]
    ) -> Callable[[str], bool]:
        """Applies a test to a path's bytes, once for each file on disk. A link is left to its target."""
        on_disk: dict[str, bool] = self.memory_of(kind, settings)

        def passes(path: str) -> bool:
            if path in on_disk and path not in self._buffers:
                return on_disk[path]
            data = self.read(path, follow_links=False)
            if data is None or path in self._buffers:
                return test(data or b"")
            return on_disk.setdefault(path, test(data))

        return passes

    def with_changes(self, files: Mapping[str, bytes | None]) -> Workspace:
        return Workspace(self.root, MemorySource(files, self.source), self.config, self.services)

    def is_file(self, path: str) -> bool:
        """In exact letter case. Excluded files still exist."""
        return path in _listed(self) and self.source.exists(path)

    def holds(self, span: Span) -> bool:
        """Whether a file really has this text at this place."""
        quoted, start, end = span
        if not (self.is_file(quoted.path) and 0 <= start <= end <= len(quoted.text)):
            return False
        if start == end:
            return True
        file = self.text(quoted.path, LOCKFILE_LIMIT)
        return file is quoted or (file is not None and file.text.startswith(span.text, start))

    def is_directory(self, path: str) -> bool:
        return holds_directory(self.source.paths, path)

    def under(self, directory: str) -> Sequence[str]:
        """Every file at any depth below a directory."""
        if directory in ("", "."):
            return self.paths
        # "0" is the character after "/".
        return self.paths[bisect_left(self.paths, directory + "/") : bisect_left(self.paths, directory + "0")]

    def at_or_under(self, path: str) -> list[str]:
        """The path itself and every file below it, sorted."""
        return sorted([path, *self.under(path)])

    def named(self, *names: str) -> list[str]:
        """Files with one of these names, in any directory."""
        return sorted(path for name in set(names) for path in _ending_in(self, name))

    def with_extension(self, *extensions: str) -> list[str]:
        """Files by their last extension, given in lower case without the dot; "" for those with none."""
        groups = _by_extension(self)
        return sorted(chain.from_iterable(groups.get(extension, ()) for extension in extensions))

    def resolve(self, path: str) -> str | None:
        """The path with every link followed. None if that loops or leaves the root."""
        if path not in self._resolved:
            self._resolved[path] = links.resolve(self.source, path)
        return self._resolved[path]

    def read(self, path: str, limit: int = TEXT_LIMIT, *, follow_links: bool = True) -> bytes | None:
        """A file's bytes, not cached. None if it is not there, or cannot be read: see `skipped`."""
        self.paths_read.add(path)
        try:
            try:
                return self.source.read(path, limit)
            except IsLinkError:
                target = links.follow(self.source, path)
                return self.source.read(target, limit) if follow_links else None
        except FileNotFoundError:
            return None
        except UnreadableError as error:
            self.skipped[path] = str(error)
            return None

    def text(self, path: str, limit: int = TEXT_LIMIT, *, data: bytes | None = None) -> TextFile | None:
        """A decoded file, cached, so that spans in it compare equal. `data` saves reading it again."""
        if path not in self._texts:
            known = self._unchanged_text(path) if limit >= TEXT_LIMIT else None
            self._texts[path] = known or self._read_text(path, limit, data)
        return self._texts[path]

    def _unchanged_text(self, path: str) -> TextFile | None:
        file = None if path in self._buffers else self._texts_on_disk.get(path)
        if file is None or self.source.link_target(path):
            return None
        self.paths_read.add(path)
        return file

    def _read_text(self, path: str, limit: int, data: bytes | None) -> TextFile | None:
        data = self.read(path, limit) if data is None else data
        file = None if data is None else self.decode(path, data, self.services.decoded)
        # Any other is read again, since reading is what notes its flaw or its size.
        if file and file.encoding == "utf-8" and limit == TEXT_LIMIT and path not in self._buffers:
            self._texts_on_disk[path] = file
        return file

    def first_line(self, path: str) -> Span:
        """An anchor for a whole file, even one that cannot be read."""
        file = self.text(path)
        return file.line_span(1) if file else whole_file(path)

    def decode(
        self, path: str, data: bytes, decode: Callable[[str, bytes], TextFile] = decode
    ) -> TextFile | None:
        """Decodes bytes from `read` without keeping them."""
        try:
            file = decode(path, data)
            _check_markup(file)
        except UnreadableError as error:
            self.skipped[path] = str(error)
            return None
        if not file.bom and file.encoding != "utf-8":
            self.notes.setdefault(path, f"it is not UTF-8, so it was read as {file.encoding}, by a guess")
        return file


def _layout(buffers: Mapping[str, bytes | None], tree: WorkTree) -> dict[str, bool]:
    """Whether each path has a file, for the buffers that do more than change a file's text."""

    def is_plain_file(path: str) -> bool:
        return is_listed(tree.paths, path) and tree.exists(path) and tree.link_target(path) is None

    return {p: data is not None for p, data in buffers.items() if data is None or not is_plain_file(p)}


@per_listing
def _not_excluded(workspace: Workspace) -> list[str]:
    return [path for path in workspace.source.paths if not globs.matches(workspace.config.exclude, path)]


@per_listing
def _listed(workspace: Workspace) -> frozenset[str]:
    return frozenset(workspace.source.paths)


@per_listing
def _by_extension(workspace: Workspace) -> dict[str, list[str]]:
    # This is the one loop over every path of the repository, so it does as little as it can.
    by_ending = defaultdict(list)
    for path in workspace.paths:
        by_ending[path[path.rfind(".") :]].append(path)
    groups: dict[str, list[str]] = defaultdict(list)
    for ending, paths in by_ending.items():
        groups[extension_of(ending)] += paths
    return groups


@per_listing
def _by_name(workspace: Workspace, extension: str) -> dict[str, list[str]]:
    return group(workspace.with_extension(extension), lambda path: path.rpartition("/")[2])


@per_listing
def _by_folder(workspace: Workspace, name: str) -> dict[str, list[str]]:
    """Thousands of files may be called `index.ts`."""
    return group(_ending_in(workspace, name), lambda path: f"/{path}".split("/")[-2])


def _ending_in(workspace: Workspace, ending: str) -> list[str]:
    *folders, name = ending.split("/")
    if not folders:
        return _by_name(workspace, extension_of(name)).get(name, [])
    return [p for p in _by_folder(workspace, name).get(folders[-1], ()) if f"/{p}".endswith(f"/{ending}")]


def _check_markup(file: TextFile) -> None:
    text = file.text
    if len(text) > MARKUP_LIMIT and is_prose(file.path) and sum(map(text.count, _MARKUP)) > MARKUP_LIMIT:
        raise UnreadableError(f"more than {MARKUP_LIMIT:,} line ends and markup characters")
