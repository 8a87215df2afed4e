"""A run on a change: which files are judged, and against what."""

import os
from collections.abc import Sequence

from adrlint.api.state import State
from adrlint.base.errors import AdrlintError
from adrlint.files import revisions
from adrlint.files.commits import CommitWorkspace
from adrlint.files.files import Workspace
from adrlint.files.index import IndexSource, TreeSource, index_in_use
from adrlint.files.renames import find_renames
from adrlint.model.repository import Change, Repository


def staged_repository(state: State) -> Repository:
    """The index, as a change from HEAD and from whatever is being merged."""
    root = state.root
    revisions.require_repository(root, "--staged")
    index, parents = index_in_use(root), revisions.next_parents(root)
    if index and parents and not os.path.isfile(index):
        raise AdrlintError(f"GIT_INDEX_FILE: no such file: {index}")
    repo = state.repository_of(IndexSource(root, index, next(iter(parents), None)))
    repo.change = _change(repo.workspace, parents)
    return repo


def repository_since(state: State, ref: str, until: str | None = None) -> Repository:
    """The work tree, or the commit `until`, as a change from its merge base with a ref."""
    root = state.root
    revisions.require_repository(root, "--since")
    judged = TreeSource(root, revisions.require_commit(root, until, until)) if until else None
    tip, bases = revisions.tip_and_bases(
        root, ref, [judged.commit] if judged else revisions.next_parents(root)
    )
    repo = state.repository_of(judged or state.source)
    moved_on = None if tip in bases else Repository(CommitWorkspace(tip, repo.workspace))
    repo.change = _change(repo.workspace, bases)._replace(tip=moved_on)
    return repo


def _change(workspace: Workspace, commits: Sequence[str]) -> Change:
    if not commits:
        return Change((), frozenset(workspace.paths), {})
    parents = [CommitWorkspace(commit, workspace) for commit in commits]
    # What a merge takes unaltered from one side is not its own work.
    paths = frozenset.intersection(*(frozenset(parent.source.differences) for parent in parents))
    renames = {old: new for parent in parents for old, new in find_renames(parent, workspace).items()}
    return Change(tuple(map(Repository, parents)), paths, renames)
