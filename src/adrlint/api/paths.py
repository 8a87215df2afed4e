"""Paths as people and programs give them, as paths from the root."""

import os
from collections.abc import Sequence
from contextlib import suppress

from adrlint.base.errors import AdrlintError
from adrlint.files import git
from adrlint.files.source import holds_directory, is_listed


def root_around(path: str) -> str:
    """The git top level; outside git, the working directory if the path lies in it."""
    start = os.path.abspath(path)
    start = os.path.realpath(start if os.path.isdir(start) else os.path.dirname(start))
    here = os.path.realpath(".")
    return git.top_level(start) or (here if start.startswith(os.path.join(here, "")) else start)


def from_root(root: str, path: str | os.PathLike[str], *starts: str) -> str:
    """A relative path may be written from any of `starts`: the first where it exists, else the first."""
    if "\0" in os.fspath(path):
        raise AdrlintError(f"{path!r}: no path has a NUL character")
    inside = []
    for location in (os.path.join(start, path) for start in starts):
        # The last part may be a link, and is meant as itself.
        real = os.path.join(os.path.realpath(os.path.dirname(location)), os.path.basename(location))
        # Windows has no relative path to another drive.
        with suppress(ValueError):
            if (relative := os.path.relpath(real, root)).split(os.sep)[0] != os.pardir:
                inside.append(relative)
    if not inside and os.path.realpath(path) == root:
        return "."
    if not inside:
        raise AdrlintError(f"{path}: lies outside the root, {root}")
    existing = (relative for relative in inside if os.path.lexists(os.path.join(root, relative)))
    return next(existing, inside[0]).replace(os.sep, "/")


def as_listed(root: str, path: str, paths: Sequence[str]) -> str:
    """In git's letter case, where the file system ignores case."""
    if (
        is_listed(paths, path)
        or holds_directory(paths, path)
        or not os.path.lexists(os.path.join(root, path))
    ):
        return path
    folded = f"{path}/".lower()
    spellings = {other[: len(path)] for other in paths if f"{other}/".lower().startswith(folded)}
    same = (other for other in sorted(spellings) if _is_same(*(os.path.join(root, p) for p in (path, other))))
    return next(same, path)


def _is_same(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)
