"""Every call to git. None of them lets the scanned repository run a program or reach a remote."""

import os
import subprocess

from adrlint.errors import AdrlintError

_SAFE_OPTIONS = (
    "--no-optional-locks",
    "--no-pager",
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "protocol.allow=never"),
)
_SAFE_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}
# Hooks inherit these, and they would point git at another repository than the root's.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_INDEX_FILE")


class GitError(AdrlintError):
    """Git is missing or refused. The message is git's own."""


def start_git(root: str, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED}
    try:
        return subprocess.Popen(
            ["git", *_SAFE_OPTIONS, "-C", root, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment | _SAFE_ENVIRONMENT,
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None


def run_git(root: str, *arguments: str) -> bytes:
    with start_git(root, *arguments) as process:
        output, complaint = process.communicate()
    if process.returncode:
        raise GitError(complaint.decode(errors="replace").strip() or f"git {arguments[0]} failed")
    return output


def top_level(directory: str) -> str | None:
    """The nearest directory at or above this one that holds `.git`."""
    while not os.path.lexists(os.path.join(directory, ".git")):
        parent = os.path.dirname(directory)
        if parent == directory:
            return None
        directory = parent
    return directory


def list_files(root: str) -> list[str]:
    """Tracked files, and untracked ones that are not ignored."""
    output = run_git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return os.fsdecode(output).split("\0")[:-1]
