"""Answer a coding agent's hook with the decisions for its file, and the findings of its edit.

The event is read from standard input. The exit code is always 0, since others block the agent.
`adrlint init --agent NAME` installs the hooks.
"""

import argparse
import sys

from adrlint.base.errors import AdrlintError
from adrlint.cli.output import say, tell
from adrlint.cli.session import Session
from adrlint.hooks.hosts import HOSTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("agent", choices=list(HOSTS), help="whose form the event and the answer have")
    # It does nothing, but an agent's settings may have it.
    parser.add_argument("--no-cache", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace, session: Session) -> int:
    from adrlint.hooks.respond import respond

    if not sys.stdin or sys.stdin.isatty():
        raise AdrlintError("an agent runs this command, and gives it an event on standard input")
    root = session.root if hasattr(args, "root") else None
    homes = getattr(args, "home", ())
    answer, warning = respond(args.agent, sys.stdin.buffer.read(), root, homes)
    say(answer)
    if warning:
        tell(warning)
    return 0
