"""Picks the command, runs it, and turns every failure into a message and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from adrlint import __version__
from adrlint.cli.output import say, tell
from adrlint.errors import AdrlintError

BLOCKED = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141
_ALIASES = {"--list": ["list"], "--self-test": ["rule", "--test"]}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except AdrlintError as error:
        tell(f"adrlint: error: {error}")
        return BLOCKED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except Exception as error:
        if os.environ.get("ADRLINT_DEBUG"):
            raise
        tell(f"adrlint: internal error: {error!r}\nRun again with ADRLINT_DEBUG=1 and report the traceback.")
        return BLOCKED
    return code


def _dispatch(argv: list[str]) -> int:
    if argv[:1] in (["--version"], ["-V"]):
        say(f"adrlint {__version__}")
        return 0
    name, arguments = _split_command(argv)
    command = _command(name)
    parser = argparse.ArgumentParser(
        prog=f"adrlint {name}",
        description=command.__doc__,
        epilog=_overview() if argv[:1] in (["--help"], ["-h"]) else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add_common_arguments(parser)
    command.add_arguments(parser)
    has_subcommands = any(action.nargs == argparse.PARSER for action in parser._actions)
    args = parser.parse_args(arguments) if has_subcommands else parser.parse_intermixed_args(arguments)

    from adrlint.cli.session import Session

    session = Session(getattr(args, "root", None), getattr(args, "paths", ()), getattr(args, "home", ()))
    code: int = command.run(args, session)
    return code


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    """Commands with subcommands call this for each, so that the options work on either side of one."""
    parser.add_argument(
        "--root", metavar="DIR", default=argparse.SUPPRESS, help="the repository (default: the git top level)"
    )
    parser.add_argument(
        "--home", metavar="DIR", default=argparse.SUPPRESS, action="append", help="force a home; repeatable"
    )


def _split_command(argv: list[str]) -> tuple[str, list[str]]:
    position = 0
    while argv[position : position + 1] in (["--root"], ["--home"]):
        position += 2
    if argv[position:] and argv[position] in _command_names():
        name, argv = argv[position], argv[:position] + argv[position + 1 :]
    else:
        name = "check"
    for flag, (command, *arguments) in _ALIASES.items():
        if name == "check" and flag in argv:
            return command, arguments + [argument for argument in argv if argument != flag]
    return name, argv


def _command_names() -> list[str]:
    files = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
    return sorted(name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_")


def _command(name: str) -> ModuleType:
    return import_module(f"adrlint.cli.commands.{name}")


def _overview() -> str:
    rows = [f"  {name:10}{(_command(name).__doc__ or '').splitlines()[0]}" for name in _command_names()]
    shorthands = [f"  {flag:13}the same as `adrlint {' '.join(words)}`" for flag, words in _ALIASES.items()]
    return "\n".join(["commands (default: check; each has its own --help):", *rows, "", *shorthands])
