"""The one way in which files are written: every file of a change, or none."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from adrlint.base.errors import AdrlintError
from adrlint.files.litter import draft_beside, temporary
from adrlint.files.locking import exclusive
from adrlint.files.signals import deferred_signals


class Symlink(bytes):
    """In place of a file's content: a symbolic link with this target. The link is written, not followed."""


class Rewrite(NamedTuple):
    """What a file must still hold, and what it will. None stands for no file."""

    before: bytes | None
    after: bytes | None
    moved_from: str | None = None
    """A new file takes this one's permissions."""


class WriteError(AdrlintError):
    """These files were not written, each for its cause."""

    def __init__(self, causes: Mapping[str, str]) -> None:
        super().__init__(
            "\n".join(f"{path}: {cause}; it is left as it was" for path, cause in causes.items())
        )
        self.causes = dict(causes)


def write_together(root: str, rewrites: Mapping[str, Rewrite]) -> None:
    """Writes every file or none, so that the two ends of a link never disagree.

    The new contents are all on the disk before the first file is replaced: a full disk stops it early.
    A signal takes effect afterwards. It takes the lock, which a caller should hold from before it reads.
    """
    if not rewrites:
        return
    root = os.path.realpath(root)
    with exclusive(root), deferred_signals():
        drafts = {path: draft_beside(_locate(root, path, rewrite)) for path, rewrite in rewrites.items()}
        # A folder goes if it was made in vain, or if its last file is removed.
        folders = {
            folder
            for path, draft in drafts.items()
            for folder in _folders_above(root, draft)
            if rewrites[path].after is None or not os.path.isdir(folder)
        }
        with temporary(root, [*drafts.values(), *folders]):
            _draft_all(root, rewrites, drafts)
            _publish_all(root, rewrites, drafts)


def _folders_above(root: str, location: str) -> Iterator[str]:
    while len(location := os.path.dirname(location)) > len(root):
        yield location


def _draft_all(root: str, rewrites: Mapping[str, Rewrite], drafts: Mapping[str, str]) -> None:
    causes: dict[str, str] = {}
    for path, rewrite in rewrites.items():
        try:
            _draft(root, path, rewrite, drafts[path])
        except WriteError as error:
            causes |= error.causes
    if causes:
        raise WriteError(causes)


def _publish_all(root: str, rewrites: Mapping[str, Rewrite], drafts: Mapping[str, str]) -> None:
    """New files first and removals last: wherever a kill stops this, no text is gone."""
    done: list[str] = []
    try:
        for path in sorted(
            rewrites, key=lambda p: (rewrites[p].after is None, rewrites[p].before is not None)
        ):
            _publish(root, path, rewrites[path], drafts[path])
            done.append(path)
    except BaseException:
        _undo(root, done, rewrites, drafts)
        raise


def _undo(root: str, done: list[str], rewrites: Mapping[str, Rewrite], drafts: Mapping[str, str]) -> None:
    moved_to = {rewrite.moved_from: path for path, rewrite in rewrites.items()}
    while done:
        path = done[-1]
        reverse = Rewrite(rewrites[path].after, rewrites[path].before, moved_to.get(path))
        try:
            _draft(root, path, reverse, drafts[path])
            _publish(root, path, reverse, drafts[path])
        except WriteError as error:
            raise AdrlintError(
                f"stopped halfway ({path}: {error.causes[path]}); every file is whole, "
                f"but these hold their new text: {', '.join(done)}"
            ) from None
        done.pop()


@contextlib.contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError({path: f"cannot write: {error.strerror or error}"}) from None


def _draft(root: str, path: str, rewrite: Rewrite, draft: str) -> None:
    """Puts the new contents in a temporary file beside the real one."""
    with _naming(path):
        _check_unchanged(root, path, rewrite.before)
        if rewrite.after is None:
            return
        os.makedirs(os.path.dirname(draft), exist_ok=True)
        if isinstance(rewrite.after, Symlink):
            os.symlink(os.fsdecode(rewrite.after), draft)
            return
        model = path if rewrite.before is not None else rewrite.moved_from
        mode = 0o600 if model else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(rewrite.after)
            stream.flush()
            os.fsync(stream.fileno())
        if model:
            _copy_permissions(os.path.join(root, model), draft)


def _publish(root: str, path: str, rewrite: Rewrite, draft: str) -> None:
    location = _locate(root, path, rewrite)
    with _naming(path):
        _check_unchanged(root, path, rewrite.before)
        if rewrite.after is None:
            os.unlink(location)
        elif rewrite.before is not None or isinstance(rewrite.after, Symlink):
            os.replace(draft, location)
        else:
            _create(draft, location)


def _create(draft: str, location: str) -> None:
    """Unlike a rename, a link fails if someone else took the name meanwhile."""
    try:
        os.link(draft, location)
    except FileExistsError:
        raise
    except OSError:
        # Some file systems have no hard links.
        os.replace(draft, location)


def _locate(root: str, path: str, rewrite: Rewrite | None = None) -> str:
    """Writing at a link's target keeps the link."""
    folder, name = os.path.split(os.path.join(root, path))
    location = os.path.join(os.path.realpath(folder), name)
    if rewrite is None or not (rewrite.after is None or isinstance(rewrite.after, Symlink)):
        location = os.path.realpath(location)
    if not location.startswith(os.path.join(os.path.realpath(root), "")):
        raise WriteError({path: "lies outside the repository"})
    return location


def _check_unchanged(root: str, path: str, expected: bytes | None) -> None:
    location = os.path.join(root, path)
    if expected is None:
        if os.path.lexists(location):
            raise WriteError({path: "already exists"})
        return
    if not os.path.lexists(location):
        raise WriteError({path: "is not on the disk (deleted, or outside the sparse checkout)"})
    if isinstance(expected, Symlink):
        if os.fsencode(os.readlink(location)) != expected:
            raise WriteError({path: "changed since it was read"})
        return
    if read_from_disk(root, path) != expected:
        raise WriteError({path: "changed since it was read"})
    # A rename would get past the permission bits, so they are honoured here.
    if not os.stat(location).st_mode & stat.S_IWUSR or not os.access(location, os.W_OK):
        raise WriteError({path: "is read-only"})


def read_from_disk(root: str, path: str) -> bytes | None:
    """What a write would replace. None if that is no regular file, or cannot be read."""
    with contextlib.suppress(OSError, WriteError):
        location = _locate(root, path)
        if os.path.isfile(location):
            with open(location, "rb") as stream:
                return stream.read()
    return None


def _copy_permissions(model: str, draft: str) -> None:
    status = os.stat(model)
    if hasattr(os, "chown"):
        # Only root may give a file away, and root in a container is who would otherwise take it.
        with contextlib.suppress(OSError):
            os.chown(draft, status.st_uid, status.st_gid)
    os.chmod(draft, stat.S_IMODE(status.st_mode))
