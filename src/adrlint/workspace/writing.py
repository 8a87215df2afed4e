"""Atomic writes: a file is either as it was or as it should be."""

import contextlib
import os
import stat
import tempfile

from adrlint.errors import AdrlintError


class WriteError(AdrlintError):
    """Nothing was written to this file."""


def write_file(root: str, path: str, data: bytes, *, expected: bytes | None) -> None:
    """Replaces a file that still holds `expected`, or with None creates one that must not exist yet."""
    location = _locate(root, path)
    try:
        if expected is None:
            os.makedirs(os.path.dirname(location), exist_ok=True)
            _publish(location, data, _default_mode(), replace=False)
        else:
            _publish(location, data, _unchanged_mode(path, location, expected), replace=True)
    except FileExistsError:
        raise WriteError(f"{path}: already exists; it is left as it was") from None
    except OSError as error:
        raise WriteError(f"{path}: cannot write: {error.strerror}; it is left as it was") from None


def remove_file(root: str, path: str, *, expected: bytes) -> None:
    """The second half of a rename."""
    try:
        _unchanged_mode(path, _locate(root, path), expected)
        os.unlink(os.path.join(root, path))
    except OSError as error:
        raise WriteError(f"{path}: cannot remove: {error.strerror}; it is left as it was") from None


def _locate(root: str, path: str) -> str:
    """Writing at a link's target keeps the link."""
    location = os.path.realpath(os.path.join(root, path))
    if not location.startswith(os.path.join(os.path.realpath(root), "")):
        raise WriteError(f"{path}: lies outside the repository; nothing was written")
    return location


def _unchanged_mode(path: str, location: str, expected: bytes) -> int:
    mode = stat.S_IMODE(os.stat(location).st_mode)
    # A rename would get past the permission bits, so they are honoured here.
    if not mode & stat.S_IWUSR:
        raise WriteError(f"{path}: is read-only; it is left as it was")
    with open(location, "rb") as stream:
        if stream.read() != expected:
            raise WriteError(f"{path}: changed since it was read; it is left as it is")
    return mode


def _default_mode() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return 0o666 & ~mask


def _publish(location: str, data: bytes, mode: int, *, replace: bool) -> None:
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(location), prefix=".adrlint-", suffix=".tmp")
    try:
        with open(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(descriptor)
        os.chmod(temporary, mode)
        if replace:
            os.replace(temporary, location)
        else:
            # Unlike a rename, a link fails if someone else took the name meanwhile.
            os.link(temporary, location)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
