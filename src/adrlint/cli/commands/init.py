"""Show what adrlint finds here, and set up hooks, CI and a baseline.

Where there is no log, it starts one. What is already there is kept.
With no option, on a terminal, it asks about each part.
"""

import argparse
import sys

from adrlint.api.adopting import AGENTS, Setup
from adrlint.cli.fixing import print_patch
from adrlint.cli.output import columns_of, say, tell, terminal_options
from adrlint.cli.progress import progress_line
from adrlint.cli.session import Session
from adrlint.report import setup
from adrlint.report.escaping import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, purpose in setup.PURPOSES.items():
        parser.add_argument(flag, action="store_true", help=purpose)
    parser.add_argument(
        "--agent", choices=list(AGENTS), action="append", default=[], help=f"{setup.FOR_AGENTS}; repeatable"
    )
    parser.add_argument(
        "--from",
        dest="source",
        metavar="OWNER/REPO@REF",
        help="the GitHub repository that the hook and the workflow install adrlint from",
    )
    parser.add_argument("--diff", action="store_true", help="print the changes as a patch and write nothing")


def run(args: argparse.Namespace, session: Session) -> int:
    project = session.project
    wanted = Setup(True, args.pre_commit, args.code_scanning, args.baseline, tuple(args.agent))
    if args.diff:
        print_patch(project.draft_setup(wanted, args.source).rewrites)
        return 0
    with progress_line() as progress:
        report = project.check(progress=progress)
    options = terminal_options()
    say(setup.findings(report, options))
    if wanted == Setup(log=True) and sys.stdin and None not in map(columns_of, (sys.stdin, sys.stdout)):
        wanted = _ask(*project.setup(), has_findings=bool(report.findings))
    with project.writing():
        draft = project.draft_setup(wanted, args.source)
        project.apply(draft)
    for path, rewrite in sorted(draft.rewrites.items()):
        say(f"{options.paint('Created' if rewrite.before is None else 'Updated', 'green')} {printable(path)}")
    say("\n" * bool(draft.rewrites) + setup.parts(*project.setup(), options))
    for note in draft.notes:
        tell(f"\n{note}" if note is draft.notes[0] else note)
    return 0


def _ask(present: Setup, agents: list[str], has_findings: bool) -> Setup:
    """Nothing is written until the last answer, so Ctrl-C leaves all as it was."""

    def wants(question: str, flag: str) -> bool:
        return _is_yes(f"{question} It {setup.PURPOSES.get(flag, setup.FOR_AGENTS)}.")

    wanted = Setup(
        not present.log and _is_yes("Start a log, with a first record?", default=True),
        not present.pre_commit and wants("Add the pre-commit hook?", "--pre-commit"),
        not present.code_scanning and wants("Add the workflow?", "--code-scanning"),
        has_findings and not present.baseline and wants("Write a baseline?", "--baseline"),
        tuple(name for name in agents if name not in present.agents and wants(f"Set up {name}?", "--agent")),
    )
    say("\n")
    return wanted


def _is_yes(question: str, default: bool = False) -> bool:
    while True:
        try:
            answer = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
        except EOFError:
            raise KeyboardInterrupt from None
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else default
