"""Which commits a change is compared with."""

import os

from adrlint.base.errors import AdrlintError
from adrlint.files import git

_DEEPEN = "this clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`"


def require_repository(root: str, flag: str) -> None:
    if not git.top_level(root):
        raise AdrlintError(f"{flag}: {root} is not in a git repository")
    try:
        git.run_git(root, "rev-parse", "--git-dir")
    except git.GitError as error:
        raise AdrlintError(f"{flag} needs git, which says: {error}") from None


def next_parents(root: str) -> list[str]:
    """The parents that a commit made now would have: none at first, several in a merge."""
    head = git.commit_named(root, "HEAD")
    merged = (git.commit_named(root, name) for name in _heads_being_merged(root))
    return list(dict.fromkeys(commit for commit in (head, *merged) if commit))


def _heads_being_merged(root: str) -> list[str]:
    location = os.fsdecode(git.run_git(root, "rev-parse", "--git-path", "MERGE_HEAD")).rstrip("\n")
    try:
        # An octopus merge has a line for each head, and git resolves only the first.
        with open(os.path.join(root, location), encoding="ascii", errors="replace") as stream:
            return stream.read().split()
    except OSError:
        # The pre-merge-commit hook runs before that file is written, but `git merge` names the heads here.
        return sorted(name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_"))


def require_commit(root: str, ref: str, given_as: str) -> str:
    if commit := git.commit_named(root, ref):
        return commit
    advice = _DEEPEN if _is_shallow(root) else "check its spelling, or fetch it"
    raise AdrlintError(f"{given_as}: no such commit here; {advice}")


def unmerged(root: str) -> list[str]:
    """Files with a conflict that is not resolved yet."""
    rows = git.fields_of(git.answer(root, "ls-files", "-z", "--unmerged"))
    return [row.partition("\t")[2] for row in rows]


def tip_and_bases(root: str, ref: str, heads: list[str]) -> tuple[str, list[str]]:
    """The commit that a ref names, and its merge bases with the work at hand."""
    tip = require_commit(root, ref, f"--since {ref}")
    try:
        return tip, git.run_git(root, "merge-base", "--all", tip, *heads).decode().split()
    except git.GitError:
        advice = _DEEPEN if _is_shallow(root) else "their histories are unrelated"
        raise AdrlintError(f"--since {ref}: no commit in common with HEAD; {advice}") from None


def _is_shallow(root: str) -> bool:
    return git.run_git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
