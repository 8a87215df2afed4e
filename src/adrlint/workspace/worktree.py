"""The files on disk."""

import errno
import os
import stat
from collections.abc import Iterator
from typing import TYPE_CHECKING

from adrlint.errors import UnreadableError
from adrlint.workspace import git
from adrlint.workspace.source import IsLinkError, check_size

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
_READ_FLAGS = os.O_RDONLY | _NO_FOLLOW | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class WorkTree:
    def __init__(self, root: str) -> None:
        self._prefix = os.path.join(root, "")
        self._plain_directories = {"": True}
        self.paths = sorted(dict.fromkeys(_list(root)))

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._prefix + path)

    def read(self, path: str, limit: int) -> bytes:
        if not self._is_plain(path.rpartition("/")[0]):
            raise UnreadableError("its directory is a symbolic link")
        location = self._prefix + path
        try:
            # Looking before opening keeps devices and pipes closed.
            info = os.lstat(location)
            if stat.S_ISLNK(info.st_mode):
                raise IsLinkError(path)
            if stat.S_ISDIR(info.st_mode):
                raise FileNotFoundError(path)
            if not stat.S_ISREG(info.st_mode):
                raise UnreadableError("not a regular file")
            check_size(info.st_size, limit)
            descriptor = os.open(location, _READ_FLAGS)
            try:
                return os.read(descriptor, info.st_size)
            finally:
                os.close(descriptor)
        except OSError as error:
            if isinstance(error, FileNotFoundError) or error.errno == errno.ENOTDIR:
                raise FileNotFoundError(path) from None
            raise UnreadableError((error.strerror or "cannot be read").lower()) from None

    def link_target(self, path: str) -> str | None:
        try:
            return os.readlink(self._prefix + path).replace(os.sep, "/")
        except OSError:
            return None

    def _is_plain(self, directory: str) -> bool:
        """Git keeps listing files whose directory has since become a link, perhaps out of the root."""
        known = self._plain_directories.get(directory)
        if known is None:
            known = self._is_plain(directory.rpartition("/")[0]) and self.link_target(directory) is None
            self._plain_directories[directory] = known
        return known


def _list(root: str) -> list[str]:
    if git.top_level(root):
        try:
            # Nothing listed may mean a root that an enclosing repository ignores.
            if paths := git.list_files(root):
                return paths
        except git.GitError:
            pass
    return list(_walk(root))


def _walk(root: str) -> Iterator[str]:
    pending: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while pending:
        prefix, ignores = pending.pop()
        try:
            entries = list(os.scandir(os.path.join(root, prefix)))
        except OSError:
            continue
        for entry in entries:
            if entry.name == ".gitignore" and entry.is_file(follow_symlinks=False):
                ignores = [(prefix, _ignore_spec(entry.path)), *ignores]
        for entry in entries:
            path = prefix + entry.name + "/" * entry.is_dir(follow_symlinks=False)
            if entry.name == ".git" or _is_ignored(path, ignores):
                continue
            if path.endswith("/"):
                pending.append((path, ignores))
            else:
                yield path


def _ignore_spec(location: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        with open(location, encoding="utf-8-sig", errors="replace") as stream:
            return GitIgnoreSpec.from_lines(stream)
    except (OSError, ValueError):
        return GitIgnoreSpec.from_lines([])


def _is_ignored(path: str, ignores: "list[tuple[str, GitIgnoreSpec]]") -> bool:
    """The nearest ignore file that mentions the path decides."""
    verdicts = (spec.check_file(path[len(prefix) :]).include for prefix, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)
