"""What the commands that change a record's standing share."""

import argparse
from collections.abc import Callable
from contextlib import nullcontext

from adrlint import Draft
from adrlint.cli.fixing import print_patch
from adrlint.cli.output import say, tell
from adrlint.cli.reading import find_record
from adrlint.cli.session import Session
from adrlint.report.drafts import outcome


def add_diff_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--diff", action="store_true", help="print the patch and write nothing")


def add_status_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="ID", help="an id, number, file name or path")
    add_diff_argument(parser)


def give_status(status: str, args: argparse.Namespace, session: Session) -> int:
    return carry_out(
        lambda: session.project.draft_status(find_record(args.record, session), status), args.diff, session
    )


def carry_out(drafted: Callable[[], Draft], only_diff: bool, session: Session) -> int:
    """With `only_diff`, standard output is the patch alone, and not even a lock is written."""
    with nullcontext() if only_diff else session.project.writing():
        draft = drafted()
        if only_diff:
            print_patch(draft.rewrites)
        elif draft.rewrites:
            session.project.apply(draft)
    if lines := "\n".join(outcome(draft, is_written=not only_diff)):
        (tell if only_diff else say)(lines)
    return 0
