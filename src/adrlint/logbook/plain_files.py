"""Opens files in the git directory, where something else may have been put in their place."""

import errno
import os
import stat

_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class NotPlainError(OSError):
    """A link, pipe or device stands where a file or directory should."""

    def __init__(self, location: str, expected: str) -> None:
        super().__init__(errno.EINVAL, f"not a plain {expected}", location)


def open_plain(location: str, flags: int) -> int:
    """A descriptor for a regular file. One opened to append has no second name, so no other file grows."""
    try:
        info = os.lstat(location)
    except FileNotFoundError:
        pass
    else:
        if not stat.S_ISREG(info.st_mode) or (flags & os.O_APPEND and info.st_nlink > 1):
            raise NotPlainError(location, "file")
    return os.open(location, flags | _FLAGS, 0o666)


def read_plain(location: str, last: int | None = None) -> bytes:
    """The whole file, or only its last bytes."""
    with open(open_plain(location, os.O_RDONLY), "rb") as stream:
        if last is not None:
            stream.seek(max(0, stream.seek(0, os.SEEK_END) - last))
        return stream.read()
