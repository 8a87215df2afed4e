"""A commit, read as its differences from the files at hand."""

from collections.abc import Iterator
from contextlib import suppress

from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile
from adrlint.base.words import words
from adrlint.files import git
from adrlint.files.blobs import Blobs, Entry
from adrlint.files.config import Config, load_config
from adrlint.files.disk import Disk
from adrlint.files.files import TEXT_LIMIT, Workspace
from adrlint.files.index import IndexSource, TreeSource, list_tree, read_if_same
from adrlint.files.source import FileSource, MemorySource, is_listed

_RAW = ("-z", "--raw", "--no-abbrev", "--relative", "--no-ext-diff", "--no-textconv")
_DIFF = ("diff-index", *_RAW)


class CommitSource:
    """`present` is the index or the work tree. It serves every file that is the same in the commit."""

    def __init__(self, root: str, commit: str, present: FileSource) -> None:
        self._present = present
        self._blobs = Blobs(root)
        self.differences: dict[str, Entry | None] = {}
        """What the commit has at each path that differs; None for a file added since."""
        self.renames: dict[str, str] = {}
        """Those that git sees, from old path to new."""
        if isinstance(present, TreeSource):
            self._note(_diff(root, ["diff-tree", "-r", *_RAW], [commit, present.commit]))
        elif isinstance(present, IndexSource):
            self._note(_diff(root, [*_DIFF, "--cached", "--ita-invisible-in-index"], [commit], present.index))
        else:
            self._compare_with_disk(root, commit)
        self.added = {path for path, entry in self.differences.items() if entry is None}
        self.removed = {path for path, entry in self.differences.items() if entry and not self._stays(path)}
        self.paths = present.paths
        if self.added or self.removed:
            unlisted = (path for path in self.removed if not is_listed(present.paths, path))
            self.paths = sorted([*(path for path in present.paths if path not in self.added), *unlisted])

    def _stays(self, path: str) -> bool:
        return is_listed(self._present.paths, path) and self._present.exists(path)

    def _note(self, fields: Iterator[str]) -> None:
        for details in fields:
            mode, _, object_id, _, status = details[1:].split(" ")
            path = next(fields)
            self.differences[path] = None if status == "A" else Entry(mode, object_id)
            if status.startswith("R"):
                self.renames[path] = next(fields)
                self.differences[self.renames[path]] = None

    def _compare_with_disk(self, root: str, commit: str) -> None:
        self._note(_diff(root, [*git.without_filters(root), *_DIFF, "--ignore-submodules=dirty"], [commit]))
        # Someone's personal instructions are no part of the change, so both sides have them.
        tracked = git.list_output(root, "ls-files", "-z")
        for path in set(self._present.paths).difference(tracked, words("loaders.personal")):
            self.differences.setdefault(path, None)
        # Git also lists files that were only touched.
        disk = Disk(root)
        for path, entry in list(self.differences.items()):
            if entry and read_if_same(disk, path, entry, TEXT_LIMIT) is not None and self._stays(path):
                del self.differences[path]
        buffers = self._present.files if isinstance(self._present, MemorySource) else {}
        if unsaved := sorted(buffers.keys() - self.differences.keys()):
            entries = list_tree(root, commit, unsaved)
            self.differences |= {path: Entry.from_listing(entries[path]) for path in entries}

    def exists(self, path: str) -> bool:
        return self.differences[path] is not None if path in self.differences else self._present.exists(path)

    def read(self, path: str, limit: int) -> bytes:
        if path not in self.differences:
            return self._present.read(path, limit)
        if entry := self.differences[path]:
            return self._blobs.read(entry, path, limit)
        raise FileNotFoundError(path)

    def link_target(self, path: str) -> str | None:
        if path not in self.differences:
            return self._present.link_target(path)
        entry = self.differences[path]
        return self._blobs.link_target(entry) if entry else None


def _diff(root: str, command: list[str], commits: list[str], index: str | None = None) -> Iterator[str]:
    try:
        return iter(git.list_output(root, *command, "--find-renames", *commits, "--", index=index))
    except git.GitError:
        # Finding renames reads contents, which a partial clone may lack.
        return iter(git.list_output(root, *command, "--no-renames", *commits, "--", index=index))


class CommitWorkspace(Workspace):
    """Shares each unchanged file, and so its parse, with the present workspace."""

    source: CommitSource

    def __init__(self, commit: str, present: Workspace) -> None:
        source = CommitSource(present.root, commit, present.source)
        super().__init__(present.root, source, present.config, present.services)
        self._present = present
        if source.paths is present.source.paths:
            self.of_listing = present.of_listing
        self.config = self._with_former_homes(present.config)

    def _with_former_homes(self, config: Config) -> Config:
        """Both sides are judged by today's settings, unless those name a home that has since moved."""
        homes = (self.resolve(home) or home for home in config.homes)
        if all(self.is_directory(home) or self.is_file(home) for home in homes):
            return config
        with suppress(AdrlintError):
            return config._replace(homes=load_config(self.source).homes)
        return config._replace(homes=())

    def text(self, path: str, limit: int = TEXT_LIMIT, *, data: bytes | None = None) -> TextFile | None:
        is_same = path not in self.source.differences and self.source.link_target(path) is None
        shared = self._present.text(path, limit, data=data) if is_same else None
        return shared or super().text(path, limit, data=data)
