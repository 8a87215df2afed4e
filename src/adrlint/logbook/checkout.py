"""Where git keeps its data, and what is checked out. Reading its files is faster than asking it."""

import os
from typing import NamedTuple

from adrlint.files import git
from adrlint.logbook.plain_files import read_plain

_BRANCHES = "refs/heads/"
# What HEAD holds when the refs are kept in a reftable, which only git can read.
_REFTABLE_STUB = "refs/heads/.invalid"


class Checkout(NamedTuple):
    top: str
    root: str
    """The linted directory as a path from `top`; usually "."."""
    git_directory: str
    common_directory: str
    """Shared by all linked worktrees."""

    def position(self) -> tuple[str | None, str | None]:
        """The branch, unless HEAD is detached, and the commit, unless there is none yet."""
        head = _text(self.git_directory, "HEAD")
        if not head.startswith("ref:"):
            return None, _commit(head)
        ref = head.removeprefix("ref:").strip()
        if ref == _REFTABLE_STUB:
            ref, commit = self._ask("symbolic-ref", "-q", "HEAD"), self._ask("rev-parse", "--verify", "HEAD")
        else:
            commit = _text(self.common_directory, ref) or self._packed(ref)
        return ref.removeprefix(_BRANCHES) if ref.startswith(_BRANCHES) else None, _commit(commit)

    def branch_times(self) -> dict[str, int]:
        """When each local branch last got a commit."""
        rows = self._ask("for-each-ref", "--format=%(refname) %(committerdate:unix)", _BRANCHES)
        pairs = (row.removeprefix(_BRANCHES).partition(" ") for row in rows.split("\n"))
        return {name: int(time) for name, _, time in pairs if time.isdecimal()}

    def default_branch(self) -> str | None:
        """The branch that `origin` checks out, as noted when it was cloned."""
        ref = self._ask("symbolic-ref", "-q", "refs/remotes/origin/HEAD")
        return ref.removeprefix("refs/remotes/origin/") or None

    def _packed(self, ref: str) -> str:
        before, found, _ = (_text(self.common_directory, "packed-refs") + "\n").partition(f" {ref}\n")
        return before.rpartition("\n")[2] if found else ""

    def _ask(self, *arguments: str) -> str:
        return os.fsdecode(git.answer(self.top, *arguments)).strip()


def find_checkout(root: str) -> Checkout | None:
    top = git.top_level(root)
    if top is None:
        return None
    directory = os.path.join(top, ".git")
    if not os.path.isdir(directory):
        directory = os.path.join(top, _text(directory).removeprefix("gitdir:").strip())
    common = os.path.join(directory, _text(directory, "commondir"))
    # Both pointers are plain text, and could name any directory.
    if not (_text(directory, "HEAD") and all(os.path.isdir(f"{common}/{n}") for n in ("objects", "refs"))):
        return None
    from_top = os.path.relpath(root, top).replace(os.sep, "/")
    return Checkout(top, from_top, os.path.realpath(directory), os.path.realpath(common))


def _text(*parts: str) -> str:
    try:
        return os.fsdecode(read_plain(os.path.join(*parts))).strip()
    except (OSError, ValueError):
        return ""


def _commit(text: str) -> str | None:
    return text if len(text) in (40, 64) and not text.strip("0123456789abcdef") else None
