"""The repositories that the editor has open, and the buffers that lie over their files."""

import os
from collections.abc import Iterable, Mapping, Sequence
from threading import Event
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from adrlint.api.project import Project
from adrlint.base.errors import AdrlintError
from adrlint.base.text import Span, TextFile
from adrlint.engine.results import Report
from adrlint.files.git import top_level
from adrlint.files.source import is_listed
from adrlint.lsp.positions import Positions


class Buffer(NamedTuple):
    uri: str
    version: int
    text: str


class View:
    """A repository as the editor shows it between two edits, and what a check of that found."""

    def __init__(self, folder: "Folder", buffers: Mapping[str, Buffer]) -> None:
        self.folder = folder
        self.project = folder.project
        self.buffers = buffers
        """By path from the root, the last edited last."""
        self.report: Report | None = None
        self.is_stale = Event()
        self.is_settled = Event()
        """It has been checked, or never will be."""

    def file(self, path: str) -> TextFile:
        """An open one, even if a check leaves it out."""
        text = self.buffers[path].text
        raw = text.removeprefix("\ufeff")
        return TextFile(path, raw, bom=text.removesuffix(raw).encode())

    def uri_of(self, path: str) -> str:
        if path in self.buffers:
            return self.buffers[path].uri
        return from_fs_path(os.path.join(self.folder.spelling, *path.split("/"))) or ""

    def range_of(self, span: Span) -> types.Range:
        return self.folder.positions.range_of(span, span.path in self.buffers)

    def location_of(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(span.path), self.range_of(span))


class Folder:
    """One repository. Only the thread that reads the editor's messages changes it."""

    def __init__(self, spelling: str, homes: Sequence[str], positions: Positions) -> None:
        self.spelling = spelling
        """The root as the editor writes it, which may be through a link."""
        self.project = Project(spelling, homes)
        self.positions = positions
        self.shown: Sequence[str] = ()
        """The directories whose closed files get diagnostics, from the root."""
        self.view = View(self, {})
        self._ignored: set[str] = set()

    def path_of(self, location: str) -> str | None:
        """`location` is absolute, and has no links."""
        root = os.path.join(self.project.root, "")
        is_inside = os.path.normcase(os.path.join(location, "")).startswith(os.path.normcase(root))
        return (location[len(root) :].replace(os.sep, "/") or ".") if is_inside else None

    def put(self, path: str, buffer: Buffer | None) -> None:
        """None closes it."""
        stale = self.view
        stale.is_stale.set()
        if path not in stale.buffers:
            # Opening a file that git ignores must not make it part of the repository.
            is_ignored = self._is_on_disk(path) and not self.has_file(path)
            (self._ignored.add if is_ignored else self._ignored.discard)(path)
        if path not in self._ignored:
            self.project.update({path: buffer.text if buffer else None})
        others = {other: kept for other, kept in stale.buffers.items() if other != path}
        self.view = View(self, others | ({path: buffer} if buffer else {}))
        stale.is_settled.set()

    def reconsider(self, paths: Iterable[str]) -> None:
        """Git may have begun or ceased to ignore those that are open. Of a deleted one it says nothing."""
        for path in paths:
            buffer = self.view.buffers.get(path)
            if buffer and self._is_on_disk(path) and self.has_file(path) == (path in self._ignored):
                self.put(path, None)
                self.put(path, buffer)

    def _is_on_disk(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.project.root, path))

    def has_file(self, path: str) -> bool:
        try:
            return is_listed(self.project.state.tree.paths, path)
        except AdrlintError:
            return False

    def retire(self) -> None:
        self.view.is_stale.set()
        self.view.is_settled.set()


def location_of(uri: str) -> str | None:
    """With every link followed. None for what is not a file, such as an untitled buffer."""
    path = to_fs_path(uri)
    return os.path.realpath(path) if path and "\0" not in path else None


def repositories_of(directories: Iterable[str]) -> dict[str, list[str]]:
    """Each root, as the editor would write it, with those of the directories that lie in it."""
    spellings: dict[str, str] = {}
    roots: dict[str, list[str]] = {}
    for directory in filter(os.path.isdir, directories):
        real = os.path.realpath(directory)
        root = top_level(real) or real
        written = os.path.normpath(os.path.join(directory, os.path.relpath(root, real)))
        spelling = spellings.setdefault(root, written if os.path.realpath(written) == root else root)
        roots.setdefault(spelling, []).append(real)
    return roots
