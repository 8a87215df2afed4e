"""Lint the repository's decision records and the files that rely on them."""

from __future__ import annotations

import argparse
import os
from contextlib import nullcontext
from typing import TYPE_CHECKING

from adrlint.base.errors import AdrlintError
from adrlint.cli.output import tell
from adrlint.cli.progress import progress_line
from adrlint.cli.reporting import add_report_arguments, emit
from adrlint.cli.session import Session

if TYPE_CHECKING:
    from adrlint import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="show only results with an end in these")
    add_report_arguments(parser)
    rules = parser.add_argument_group("choosing rules and results")
    for flag, meaning in (("select", "run only"), ("extend-select", "also run"), ("ignore", "do not run")):
        rules.add_argument(
            f"--{flag}",
            metavar="RULES",
            type=_some_names if flag == "select" else _names,
            action="extend",
            help=f"{meaning} these families or rules",
        )
    rules.add_argument(
        "--classes",
        metavar="0,3",
        type=_classes,
        help="run only these: 0 homes, 1 statuses, 2 chains, 3 citations, 4 packages",
    )
    rules.add_argument("--only", metavar="FILE:LINE", type=_place, help="show only results with an end there")
    rules.add_argument("--no-baseline", action="store_true", help="also report what the baseline holds")
    change = parser.add_argument_group("judging a change").add_mutually_exclusive_group()
    change.add_argument(
        "--since", metavar="REF", help="fail only on what is new since the merge base with REF"
    )
    change.add_argument("--staged", action="store_true", help="fail only on what the staged files introduce")
    change.add_argument(
        "--changed", action="store_true", help="for hooks: the commit or push under way, else everything"
    )
    fixing = parser.add_argument_group("fixing")
    fixing.add_argument("--fix", action="store_true", help="apply safe fixes")
    fixing.add_argument(
        "--unsafe-fixes", action="store_true", help="with --fix or --diff: include unsafe fixes"
    )
    fixing.add_argument("--diff", action="store_true", help="print the fixes as a patch and write nothing")
    failing = parser.add_argument_group("exit code")
    failing.add_argument(
        "--fail-on", choices=["high", "medium", "low"], help="the lowest severity that fails (default: low)"
    )
    failing.add_argument("--strict", action="store_true", help="unconfirmed rows fail too")
    failing.add_argument("--exit-zero", action="store_true", help="findings never fail")


def prepare(args: argparse.Namespace, session: Session) -> None:
    """Git lists the files while the engine is still being imported."""
    if not (args.staged or args.changed or args.fix):
        session.project.state.tree.start_listing()


def run(args: argparse.Namespace, session: Session) -> int:
    if args.statistics and args.format != "text":
        raise AdrlintError(f"--statistics prints text, so it cannot go with --format {args.format}")
    with session.project.writing() if args.fix and not args.diff else nullcontext():
        report = _check(args, session)
        if args.fix or args.unsafe_fixes or args.diff:
            from adrlint.cli.fixing import run_fixes

            report = run_fixes(report, args, session)
    session.report = report
    if not args.diff:
        emit(report, args, _unchecked_code(report, args, session))
    return _exit_code(report, args)


def _check(args: argparse.Namespace, session: Session) -> Report:
    until = None
    if args.changed:
        args.since = os.environ.get("PRE_COMMIT_FROM_REF") or None
        until = (args.since and os.environ.get("PRE_COMMIT_TO_REF")) or None
        args.staged = not args.since and bool(os.environ.get("GIT_INDEX_FILE"))
    with progress_line() as progress:
        return session.project.check(
            select=args.select,
            extend_select=args.extend_select or (),
            ignore=args.ignore or (),
            classes=args.classes,
            paths=[session.relative(path) for path in args.paths],
            only=args.only and (session.relative(args.only[0]), args.only[1]),
            since=args.since,
            until=until,
            staged=args.staged,
            baseline=not args.no_baseline,
            only_new=not (args.format == "json" or args.show or args.verbose or args.fix or args.diff),
            progress=progress,
        )


def _unchecked_code(report: Report, args: argparse.Namespace, session: Session) -> int:
    """Only for a person who asked about everything."""
    is_narrowed = args.paths or args.only or args.select or args.ignore or args.classes
    return 0 if is_narrowed or args.format != "text" else len(session.project.unchecked_code(report))


def _exit_code(report: Report, args: argparse.Namespace) -> int:
    if report.internal_errors and os.environ.get("ADRLINT_DEBUG"):
        raise report.internal_errors[0]
    if report.is_blocked:
        tell("adrlint: error: some checks were blocked; the lines under `Coverage:` say why")
        if report.internal_errors:
            tell("Run again with ADRLINT_DEBUG=1 and report the traceback.")
        return 2
    fail_on = args.fail_on or report.repo.config.fail_on
    return int(not args.exit_zero and any(result.fails(fail_on, args.strict) for result in report.results))


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _some_names(text: str) -> list[str]:
    """An unset variable in a script would otherwise select nothing, and every run would pass."""
    if not _names(text):
        raise argparse.ArgumentTypeError("expected a family or a rule")
    return _names(text)


def _classes(text: str) -> list[int]:
    if not _names(text) or not set(_names(text)) <= set("01234"):
        raise argparse.ArgumentTypeError(f"expected numbers from 0 to 4 with commas between, found '{text}'")
    return [int(name) for name in _names(text)]


def _place(text: str) -> tuple[str, int]:
    path, _, line = text.rpartition(":")
    if not path or not line.isdecimal():
        raise argparse.ArgumentTypeError(f"expected FILE:LINE, found '{text}'")
    return path, int(line)
