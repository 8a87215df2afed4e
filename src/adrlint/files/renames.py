"""Renames that git does not see: files that are not added yet, and short ones that changed as they moved."""

from adrlint.base.grouping import group
from adrlint.files.commits import CommitWorkspace
from adrlint.files.config import Config
from adrlint.files.files import Workspace

# Beyond this many files on a side, only their names are compared.
_MOST_COMPARED = 200


def find_renames(before: CommitWorkspace, after: Workspace) -> dict[str, str]:
    """Old path to new."""
    source = before.source
    renames = dict(source.renames)
    renames |= _by_name(source.removed - renames.keys(), source.added - {*renames.values()})
    removed, added = source.removed - renames.keys(), source.added - {*renames.values()}
    if removed and added and max(len(removed), len(added)) <= _MOST_COMPARED:
        renames |= _by_content(_lines(before, removed), _lines(after, added))
    return renames


def _by_name(removed: set[str], added: set[str]) -> dict[str, str]:
    """A file name that went from one directory and came to one other."""
    gone, arrived = group(removed, _name), group(added, _name)
    alone = (name for name in gone if len(gone[name]) == len(arrived.get(name, ())) == 1)
    return {gone[name][0]: arrived[name][0] for name in alone}


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _lines(workspace: Workspace, paths: set[str]) -> dict[str, set[bytes]]:
    # A workspace of its own keeps files that no rule wants out of the ledger.
    scratch = Workspace(workspace.root, workspace.source, Config())
    contents = ((path, scratch.read(path, follow_links=False)) for path in paths)
    return {path: {line.strip() for line in data.splitlines()} - {b""} for path, data in contents if data}


def _by_content(removed: dict[str, set[bytes]], added: dict[str, set[bytes]]) -> dict[str, str]:
    """Files that share at least half of their lines, the most alike first."""
    likeness = [
        (len(old_lines & new_lines) / max(len(old_lines), len(new_lines), 1), old, new)
        for old, old_lines in removed.items()
        for new, new_lines in added.items()
    ]
    renames: dict[str, str] = {}
    for share, old, new in sorted(likeness, reverse=True):
        if share >= 0.5 and old not in renames and new not in renames.values():
            renames[old] = new
    return renames
