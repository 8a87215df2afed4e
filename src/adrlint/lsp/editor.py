"""Follows what the editor opens, edits and closes, and has each change checked."""

import os
from collections.abc import Iterable, Sequence

from adrlint.base.grouping import grouped
from adrlint.lsp.checker import Checker
from adrlint.lsp.folders import Buffer, Folder, View, location_of, repositories_of
from adrlint.lsp.positions import Positions

# A burst of keystrokes is one check. A longer wait would save little, since a stale check is cancelled.
_AFTER_AN_EDIT = 0.03
_AFTER_A_DISK_CHANGE = 0.2


class Editor:
    def __init__(
        self, checker: Checker, positions: Positions, root: str | None, homes: Sequence[str]
    ) -> None:
        """With a `root`, the editor's own folders do not count."""
        self._checker = checker
        self._positions = positions
        self._root = root
        self._homes = homes
        self._folders: list[Folder] = []
        self._open: dict[str, tuple[Buffer, str]] = {}
        """By URI, each with where it lay when it was opened."""

    def set_folders(self, directories: Iterable[str]) -> None:
        roots = {self._root: [self._root]} if self._root else repositories_of(directories)
        known = {folder.spelling: folder for folder in self._folders}
        folders = [known.get(root) or Folder(root, self._homes, self._positions) for root in roots]
        # A file belongs to the deepest.
        self._folders = sorted(folders, key=lambda folder: -len(folder.project.root))
        for folder in set(known.values()) - set(folders):
            folder.retire()
        for folder in self._folders:
            folder.shown = [folder.path_of(directory) or "." for directory in roots[folder.spelling]]
            for path in folder.view.buffers:
                folder.put(path, None)
        for buffer, location in self._open.values():
            self._put(location, buffer)
        self._checker.serve(self._folders)

    def _place_of(self, location: str | None) -> tuple[Folder, str] | None:
        places = ((folder, folder.path_of(location)) for folder in self._folders if location)
        return next(((folder, path) for folder, path in places if path), None)

    def view_of(self, uri: str) -> tuple[View, str] | None:
        """With the path of an open file. None for one that lies outside every folder."""
        opened = self._open.get(uri)
        place = self._place_of(opened[1] if opened else None)
        view = place[0].view if place else None
        return (view, place[1]) if view and place and place[1] in view.buffers else None

    def open(self, buffer: Buffer) -> None:
        if location := location_of(buffer.uri):
            self._open[buffer.uri] = (buffer, location)
            # Not every editor watches files, so this is one of the few chances to notice the disk.
            self._refresh(location)
            self._put(location, buffer)

    def edit(self, buffer: Buffer) -> None:
        if buffer.uri in self._open:
            _, location = self._open[buffer.uri]
            self._open[buffer.uri] = (buffer, location)
            self._put(location, buffer)

    def close(self, uri: str) -> None:
        if uri in self._open:
            _, location = self._open.pop(uri)
            self._refresh(location)
            # The same file may still be open through a link.
            self._put(location, next((b for b, at in self._open.values() if at == location), None))

    def changed_on_disk(self, uris: Iterable[str]) -> None:
        """The check that is running goes on, or a build that never stops writing would starve it."""
        places = filter(None, (self._place_of(location_of(uri)) for uri in uris))
        for folder, paths in grouped(place for place in places if ".git" not in place[1].split("/")).items():
            folder.project.refresh()
            has_new_rules = any(path.endswith(".gitignore") for path in paths)
            folder.reconsider(folder.view.buffers if has_new_rules else paths)
            self._checker.request(folder, _AFTER_A_DISK_CHANGE, postpone=False)

    def _refresh(self, location: str) -> None:
        if place := self._place_of(location):
            place[0].project.refresh()
            self._checker.request(place[0], _AFTER_AN_EDIT, postpone=False)

    def _put(self, location: str, buffer: Buffer | None) -> None:
        place = self._place_of(location)
        if place and not os.path.isdir(location):
            place[0].put(place[1], buffer)
            self._checker.request(place[0], _AFTER_AN_EDIT, postpone=True)
