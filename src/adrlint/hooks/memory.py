"""What a conversation has been told, kept in the user's cache directory.

An agent runs hooks side by side, so each fact is an empty file, which only one of them can create.
Without a usable directory nothing is remembered, and a hook only repeats itself.
"""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b

from adrlint.base.regexes import lazy_regex

_KEPT_FOR = 14 * 24 * 3600
_NAME = lazy_regex(r"[0-9a-f]{32}")
_LARGEST = 20_000_000


class Memory:
    """Each subagent has a context of its own, so it is told apart from the others."""

    def __init__(self, root: str, conversation: str, subagent: str = "") -> None:
        self._directory = _directory_for(root, conversation) if conversation else None
        self._listener = digest(subagent)

    def _file_of(self, kind: str, fact: str) -> str:
        return f"{self._directory}/{kind}-{digest(fact)}-{self._listener}"

    def knows(self, kind: str, fact: str) -> bool:
        return self._directory is not None and os.path.lexists(self._file_of(kind, fact))

    def learn(self, kind: str, fact: str) -> bool:
        """Whether it was new."""
        try:
            if self._directory:
                os.close(os.open(self._file_of(kind, fact), os.O_CREAT | os.O_EXCL, 0o600))
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True

    def forget(self, kind: str, but: Iterable[str] = ()) -> None:
        """Whoever was told."""
        if self._directory:
            _remove_files(self._directory, f"{kind}-", tuple(f"{kind}-{digest(fact)}" for fact in but))

    def load(self, name: str) -> dict[str, str] | None:
        """None if it was never saved, or is damaged."""
        path = f"{self._directory}/{name}.json"
        if self._directory and os.path.isfile(path):
            with suppress(OSError, ValueError, RecursionError), open(path, "rb") as stream:
                table = json.loads(stream.read(_LARGEST))
                if isinstance(table, dict) and all(isinstance(value, str) for value in table.values()):
                    return table
        return None

    def save(self, name: str, table: dict[str, str]) -> None:
        if self._directory:
            draft = f"{self._directory}/{name}.{os.getpid()}"
            with suppress(OSError):
                with open(draft, "w", encoding="ascii") as stream:
                    json.dump(table, stream)
                os.replace(draft, f"{self._directory}/{name}.json")


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def _directory_for(root: str, conversation: str) -> str | None:
    named = (os.environ.get(name, "") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
    cache = next(filter(os.path.isabs, named), os.path.expanduser("~/.cache"))
    hooks = os.path.realpath(os.path.join(cache, "adrlint", "hooks"))
    if not os.path.isabs(cache) or hooks.startswith(os.path.join(root, "")):
        return None
    directory = os.path.join(hooks, digest(f"{root}\0{conversation}"))
    try:
        os.makedirs(hooks, 0o700, exist_ok=True)
        if hasattr(os, "getuid") and os.stat(hooks).st_uid != os.getuid():
            return None
        with suppress(FileExistsError):
            os.mkdir(directory, 0o700)
            _prune(hooks)
        if os.path.islink(directory) or not os.path.isdir(directory):
            return None
        os.utime(directory)
    except OSError:
        return None
    return directory


def _prune(hooks: str) -> None:
    for entry in list(os.scandir(hooks)):
        with suppress(OSError):
            is_ours = _NAME.fullmatch(entry.name) and entry.is_dir(follow_symlinks=False)
            if is_ours and entry.stat().st_mtime < time.time() - _KEPT_FOR:
                _remove_files(entry.path)
                os.rmdir(entry.path)


def _remove_files(directory: str, prefix: str = "", spared: tuple[str, ...] = ()) -> None:
    with suppress(OSError):
        for name in os.listdir(directory):
            if name.startswith(prefix) and not name.startswith(spared):
                os.remove(os.path.join(directory, name))
