"""A project's files as they stand: the disk, with unsaved buffers over it."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from adrlint.base.errors import AdrlintError
from adrlint.files.config import Config, load_config
from adrlint.files.files import Workspace
from adrlint.files.services import Services
from adrlint.files.source import FileSource, MemorySource
from adrlint.files.worktree import WorkTree

if TYPE_CHECKING:
    from adrlint.model.repository import Repository


class State:
    """Nothing is read before it is asked for. An edit or a refresh makes a new one."""

    def __init__(
        self,
        root: str,
        homes: Sequence[str],
        services: Services,
        tree: WorkTree,
        buffers: Mapping[str, bytes],
    ) -> None:
        self.root = root
        self.homes = tuple(homes)
        self.services = services
        self.tree = tree
        self.buffers = buffers

    def after(self, tree: WorkTree, buffers: Mapping[str, bytes]) -> State:
        return State(self.root, self.homes, self.services, tree, buffers)

    @cached_property
    def source(self) -> FileSource:
        return MemorySource(self.buffers, self.tree) if self.buffers else self.tree

    @cached_property
    def config(self) -> Config:
        return load_config(self.source)

    @cached_property
    def repo(self) -> Repository:
        if not os.path.isdir(self.root):
            raise AdrlintError(f"{self.root}: no such directory")
        started = time.perf_counter()
        repo = self.repository_of(self.source)
        self.services.seconds_listing = time.perf_counter() - started
        self.services.forget_all_but(self.source.paths)
        if refusal := self.tree.git_refusal:
            repo.workspace.notes[".git"] = f"git could not list the files, so they were walked: {refusal}"
        return repo

    def judged(self, since: str | None, staged: bool, until: str | None = None) -> Repository:
        """With its change, if one is asked for."""
        if since is None and not staged:
            return self.repo
        from adrlint.api.changes import repository_since, staged_repository

        if since is not None and staged:
            raise AdrlintError("give `since` or `staged`, not both")
        return staged_repository(self) if since is None else repository_since(self, since, until)

    def repository_of(self, source: FileSource) -> Repository:
        """Raises AdrlintError for a setting that does not fit these files."""
        from adrlint.model.repository import Repository

        config = self.config if source is self.source else load_config(source)
        origin = "--home" if self.homes else f"{config.path}: homes"
        config = config._replace(homes=self.homes) if self.homes else config
        workspace = Workspace(self.root, source, config, self.services)
        for home in config.homes:
            home = os.path.normpath(home).replace(os.sep, "/")
            if not (workspace.is_directory(home) or os.path.lexists(os.path.join(self.root, home))):
                raise AdrlintError(f"{origin}: no such directory: {home}")
        repo = Repository(workspace)
        if config.statuses and not self.homes:
            for error in repo.log.setting_errors:
                raise AdrlintError(f"{config.path}: statuses: {error}")
        return repo
