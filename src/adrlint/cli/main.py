"""Runs the command, and turns every failure into a message and an exit code."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

from adrlint import __version__
from adrlint.base.errors import AdrlintError
from adrlint.cli.output import is_closed_pipe, prepare_streams, say, tell
from adrlint.cli.parsing import is_hook, parse_command_line

BLOCKED = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141
_ALLOCATIONS_PER_COLLECTION = 2_000_000
_REPORT_IT = "Run again with ADRLINT_DEBUG=1 and report the traceback."
# Without a file name these come from a standard stream: every other writer reports its own failures.
_WRITE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def run_and_exit() -> NoReturn:
    """The command's entry point. A run keeps what it builds, so collecting or freeing it is wasted time."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        # No file name with an accent would equal a link to it, and Python fixes that encoding as it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    code = main()
    gc.freeze()
    sys.exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    argv = list(sys.argv[1:] if argv is None else argv)
    code = _run(argv)
    # An agent takes any other code of its hook for an order to stop.
    return 0 if code and is_hook(argv) else code


def _run(argv: list[str]) -> int:
    try:
        code = _dispatch(argv)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            return _BROKEN_PIPE
        message = _explanation(error)
        if message is None and os.environ.get("ADRLINT_DEBUG"):
            raise
        _settle(sys.stdout)
        with suppress(OSError):
            tell(
                f"adrlint: error: {message}"
                if message
                else f"adrlint: internal error: {error!r}\n{_REPORT_IT}"
            )
        return BLOCKED
    finally:
        _settle(sys.stdout)
        _settle(sys.stderr)


def _dispatch(argv: list[str]) -> int:
    if argv[:1] in (["--version"], ["-V"]):
        say(f"adrlint {__version__}")
        return 0
    try:
        name, command, args = parse_command_line(argv)
    except SystemExit:
        # The help has been printed.
        return 0

    from adrlint.cli.recording import run_recorded
    from adrlint.cli.session import Session

    session = Session(getattr(args, "root", None), getattr(args, "paths", ()), getattr(args, "home", ()))
    if hasattr(command, "prepare"):
        command.prepare(args, session)
    return run_recorded(lambda: command.run(args, session), name, args, session)


def _explanation(error: Exception) -> str | None:
    """None for a failure that is adrlint's own fault."""
    if isinstance(error, AdrlintError):
        return str(error)
    if not isinstance(error, OSError) or error.filename is not None:
        return None
    if error.errno in _WRITE_FAILURES:
        return f"cannot write to standard output: {error.strerror}"
    try:
        os.getcwd()
    except FileNotFoundError:
        return (
            "the working directory no longer exists; change to another, or give --root and any paths in full"
        )
    return None


def _settle(stream: TextIO) -> None:
    """Drops what cannot be written. Python flushes once more at exit, and would complain then."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        stream.flush()
