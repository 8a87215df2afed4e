"""Runs the fix loop on files in memory."""

from adrlint.engine.examples import repository_of
from adrlint.engine.fixing import fix_until_stable
from adrlint.engine.run import check
from adrlint.engine.selection import Selection

OLD, NEW = "docs/adr/0001-poll.md", "docs/adr/0002-push.md"


def repair(files, select="KN-28", unsafe=False):
    repo = repository_of(files)
    selection = Selection(repo.workspace, select.split(","))
    return fix_until_stable(check(repo, selection), lambda changed: check(changed, selection), unsafe)


def fixed(files, select="KN-28", unsafe=False):
    """The text of each file that changed."""
    return {path: data.decode() for path, data in repair(files, select, unsafe).changes.items()}


def tree(root):
    paths = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
