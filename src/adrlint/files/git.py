"""Every call to git. None of them lets the scanned repository run a program or reach a remote."""

import os
import subprocess
import sys

from adrlint.base.errors import AdrlintError

_SAFE_OPTIONS = (
    "--no-optional-locks",
    "--no-pager",
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "protocol.allow=never"),
    *("-c", "log.showSignature=false"),
)
_SAFE_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}
# Hooks inherit these, and they would point git at another repository than the root's.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_INDEX_FILE")


Process = subprocess.Popen[bytes]


class GitError(AdrlintError):
    """Git is missing or refused. The message is git's own."""


def start_git(root: str, *arguments: str, index: str | None = None, stderr: int = subprocess.PIPE) -> Process:
    """`index` is the file to use in place of the repository's own."""
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED}
    if index:
        environment["GIT_INDEX_FILE"] = index
    try:
        return subprocess.Popen(
            [_program(), *_SAFE_OPTIONS, "-C", root, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=environment | _SAFE_ENVIRONMENT,
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None


def _program() -> str:
    """Left to itself, Windows looks in the working directory first. So does a relative entry in PATH."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in filter(os.path.isabs, (entry.strip('"') for entry in os.get_exec_path())):
        if os.path.isfile(location := os.path.join(folder, name)) and os.access(location, os.X_OK):
            return location
    raise GitError("cannot run git: it is not on PATH")


def run_git(root: str, *arguments: str, index: str | None = None) -> bytes:
    return output_of(start_git(root, *arguments, index=index))


def answer(root: str, *arguments: str) -> bytes:
    """Empty where git is missing, refuses or finds nothing."""
    try:
        return run_git(root, *arguments)
    except GitError:
        return b""


def output_of(process: Process) -> bytes:
    with process:
        output, complaint = process.communicate()
    if process.returncode:
        raise GitError(complaint.decode(errors="replace").strip() or f"git exited with {process.returncode}")
    return output


def top_level(directory: str) -> str | None:
    """The nearest directory at or above this one that holds `.git`."""
    while not os.path.lexists(os.path.join(directory, ".git")):
        parent = os.path.dirname(directory)
        if parent == directory:
            return None
        directory = parent
    return directory


def is_bare(directory: str) -> bool:
    """Whether this is git's own storage, told as git tells it."""
    return os.path.isfile(os.path.join(directory, "HEAD")) and all(
        os.path.isdir(os.path.join(directory, name)) for name in ("objects", "refs")
    )


def list_output(root: str, *arguments: str, index: str | None = None) -> list[str]:
    return fields_of(run_git(root, *arguments, index=index))


def fields_of(output: bytes) -> list[str]:
    """What a command prints under `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def start_listing(root: str) -> Process:
    """Of tracked files, and untracked ones that are not ignored."""
    return start_git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")


def without_filters(root: str) -> list[str]:
    """Options to put before any command that compares the work tree: git would run its filters on it."""
    keys = list_output(root, "config", "-z", "--list", "--name-only")
    drivers = sorted({key.rpartition(".")[0] for key in keys if key.startswith("filter.")})
    if any("=" in driver for driver in drivers):
        raise GitError("the git configuration has a filter with '=' in its name, which cannot be turned off")
    settings = ("clean=", "smudge=", "process=", "required=false")
    return [word for driver in drivers for setting in settings for word in ("-c", f"{driver}.{setting}")]


def commit_named(root: str, ref: str) -> str | None:
    """The id of the commit that a name stands for, if there is one."""
    if ref.startswith("-"):
        return None
    return answer(root, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}").decode().strip() or None


def empty_tree(root: str) -> str:
    """What a first commit is compared with."""
    return run_git(root, "hash-object", "-t", "tree", "--no-filters", "--stdin").decode().strip()
