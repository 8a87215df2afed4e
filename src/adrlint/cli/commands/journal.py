"""Record a decision, a risk or a module's progress, or show where the work stands."""

import argparse
from typing import Any

from adrlint.cli.main import BLOCKED
from adrlint.cli.output import say, tell
from adrlint.cli.session import Session
from adrlint.report import journal, json

_REPEATABLE: dict[str, Any] = {"action": "append", "default": []}


def add_arguments(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    commands = parser.add_subparsers(dest="subcommand", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.add_argument("--format", choices=["text", "json"], default="text")
        return sub

    _decide_arguments(command("decide", "write a record, if the decision passes the gate"))
    _risk_arguments(command("risk", "write the next risk and print its priority"))
    _module_arguments(command("module", "update a module in the three progress files"))
    command("resume", "show progress, open risks, live decisions, the plan and the latest commits")
    return commands.choices


def _decide_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("title", metavar="TITLE")
    add(
        "--score",
        metavar="R,S,T",
        required=True,
        help="reversibility, surprisingness, trade-off; each 1 to 5",
    )
    add("--rejected", metavar='"NAME: why"', help="an alternative that lost; repeatable", **_REPEATABLE)
    add("--status", default="accepted", help="accepted (default) or proposed")
    add("--workflow", metavar="NAME", help="what led to the decision")
    add("--scope", metavar="TEXT", help="what it governs")
    for section in ("context", "decision", "rationale", "consequences"):
        add(f"--{section}", metavar="TEXT", help=f"the {section.capitalize()} section")


def _risk_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("title", metavar="TITLE")
    add("--severity", metavar="S", required=True, help="critical, high, medium or low")
    add("--likelihood", metavar="L", required=True, help="high, medium or low")
    add("--status", default="open", help="open (default), mitigated, accepted or closed")
    add("--mitigation", metavar="ACTION", help="something to do about it; repeatable", **_REPEATABLE)
    add("--owner", metavar="NAME", help="who acts (default: who identified it)")
    add("--due", metavar="YYYY-MM-DD", help="the deadline of the actions (default: by priority)")
    add("--identified-by", metavar="NAME", help="default: git's user.name")
    for section in ("description", "impact", "trigger", "contingency"):
        add(f"--{section}", metavar="TEXT", help=f"the {section.capitalize()} section")


def _module_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME")
    add("--status", metavar="S", help="pending, in-progress, blocked or complete; a new module needs it")
    add("--health", metavar="N", help="0 to 100; a new module needs it")
    add("--depends-on", metavar="M", help="adds a dependency; repeatable", **_REPEATABLE)
    add("--phase", metavar="TEXT", help="the phase that the work is now in")


def run(args: argparse.Namespace, session: Session) -> int:
    project = session.project
    content = project.read_journal() if args.subcommand == "resume" else project.write_journal(args)
    say(
        json.dump(content) if args.format == "json" else "\n".join(getattr(journal, args.subcommand)(content))
    )
    for remark in (*content.get("notes", ()), *content.get("problems", ())):
        tell(f"adrlint: {remark}")
    return BLOCKED if content.get("problems") else int(content.get("written") is False)
