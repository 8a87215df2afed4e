"""What a clone knows of the place that it came from. Nothing here uses the network."""

import os
import re
from urllib.parse import quote

from adrlint.base.regexes import lazy_regex
from adrlint.files import git

_TRUNKS = (
    *("refs/remotes/origin/HEAD", "refs/remotes/upstream/HEAD"),
    *(
        f"refs/{place}/{name}"
        for place in ("heads", "remotes/origin", "remotes/upstream")
        for name in ("main", "master", "trunk")
    ),
)
# Leaves out the user, any password, and the port of anything but the web.
_REMOTE = lazy_regex(
    r"(?:https?://(?:[^/]*@)?([\w.-]+(?::\d+)?)|(?:\w+://)?(?:[^/]*@)?([\w.-]+)(?::\d+(?=/))?)"
    r"[:/]+([\w./-]+?)(?:\.git)?/?"
)
_FILE_VIEWS = {"github": "blob", "gitlab": "-/blob"}


def _ask(root: str, *arguments: str) -> bytes:
    """Empty without git, or without an answer."""
    return git.answer(root, *arguments) if git.top_level(root) else b""


def trunk_commits(root: str) -> list[str]:
    """The trunk as it stands here, and as it was last fetched."""
    return sorted(set(_ask(root, "for-each-ref", "--format=%(objectname)", *_TRUNKS).decode().split()))


def paths_in(root: str, commit: str, folder: str) -> list[str]:
    return git.fields_of(_ask(root, "ls-tree", "-r", "-z", "--name-only", commit, "--", folder))


def content_in(root: str, commit: str, path: str) -> bytes:
    return _ask(root, "cat-file", "blob", f"{commit}:./{path}")


def web_address(root: str) -> str:
    """Where GitHub or GitLab shows the root's files, with a closing slash. Empty for any other host."""
    remote = _REMOTE.fullmatch(os.fsdecode(_ask(root, "config", "remote.origin.url")).strip())
    host = (remote[1] or remote[2]) if remote else ""
    view = next((view for name, view in _FILE_VIEWS.items() if re.match(rf"{name}\.\w", host)), None)
    if not (remote and view):
        return ""
    folder = _ask(root, "rev-parse", "--show-prefix").rstrip(b"\n")
    return f"https://{host}/{remote[3]}/{view}/HEAD/{quote(folder)}"
