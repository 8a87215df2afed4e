"""Record today's findings, so that only new ones fail."""

import argparse

from adrlint.base.counting import count
from adrlint.base.places import BASELINE
from adrlint.cli.output import say
from adrlint.cli.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--prune", action="store_true", help="only remove the entries that no longer match")


def run(args: argparse.Namespace, session: Session) -> int:
    project = session.project
    with project.writing():
        draft, kept, dropped = project.draft_baseline(prune=args.prune)
        project.apply(draft)
    if args.prune:
        say(f"Removed {count(dropped, 'row')} from {BASELINE}, which now holds {kept}.")
    else:
        say(f"{BASELINE} holds {count(kept, 'row')}. Commit it, and only new findings will fail.")
    return 0
