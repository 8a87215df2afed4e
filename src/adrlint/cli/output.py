"""Standard output is for reports; everything else goes to standard error."""

import errno
import io
import os
import sys
from typing import TextIO

from adrlint.base.errors import AdrlintError
from adrlint.report.escaping import printable_lines
from adrlint.report.options import RenderOptions

_NARROWEST = 40


def say(text: str) -> None:
    """Writes text as it is: what came from a repository must have been through `report.escaping`."""
    try:
        sys.stdout.write(text if text.endswith("\n") or not text else text + "\n")
        # Where both streams go to one place, they then stay in the order in which they were written.
        sys.stdout.flush()
    except OSError as error:
        if is_closed_pipe(error):
            raise BrokenPipeError from None
        raise AdrlintError(f"cannot write to standard output: {error.strerror}") from None


def tell(text: str) -> None:
    """Secrets and control characters are taken care of here."""
    print(printable_lines(text.rstrip("\n")), file=sys.stderr)


def is_closed_pipe(error: BaseException) -> bool:
    """Windows calls writing to one an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8 and LF on every system, unless PYTHONIOENCODING says otherwise."""
    for name in ("stdout", "stderr"):
        # Python has None for a stream that was closed before it started.
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
                stream.reconfigure(encoding=encoding, newline="\n")
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)
    if sys.platform == "win32" and (is_terminal(sys.stdout) or is_terminal(sys.stderr)):
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def columns_of(stream: TextIO) -> int | None:
    """None for what is no terminal, and 0 for one of unknown width. On Windows NUL claims to be one."""
    try:
        return os.get_terminal_size(stream.fileno()).columns if stream.isatty() else None
    except OSError:
        return None


def is_terminal(stream: TextIO) -> bool:
    """Whether it takes colours and cursor movements."""
    return columns_of(stream) is not None and os.environ.get("TERM") != "dumb"


def terminal_options(show_all: bool = False) -> RenderOptions:
    """How to render for standard output. Only a terminal's own width changes the text."""
    wants_colour = bool(os.environ.get("FORCE_COLOR")) or is_terminal(sys.stdout)
    options = RenderOptions(show_all, colour=wants_colour and not os.environ.get("NO_COLOR"))
    columns = columns_of(sys.stdout)
    return options._replace(width=max(columns, _NARROWEST)) if columns else options
