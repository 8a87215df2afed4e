"""`--fix`, `--unsafe-fixes` and `--diff`."""

import argparse
from collections.abc import Callable

from adrlint.cli.session import Session
from adrlint.engine.fixing import fix_until_stable
from adrlint.engine.results import Report
from adrlint.repository import Repository
from adrlint.workspace.writing import remove_file, write_file


def run_fixes(
    report: Report, lint: Callable[[Repository], Report], args: argparse.Namespace, session: Session
) -> Report:
    """Returns the report that describes the files as they now are."""
    repair = fix_until_stable(report, lint, args.unsafe_fixes)
    if args.diff:
        return report
    for path, data in repair.changes.items():
        before = report.repo.workspace.read(path)
        if data is not None:
            write_file(session.root, path, data, expected=before)
        elif before is not None:
            remove_file(session.root, path, expected=before)
    session.fixed = repair.applied
    return repair.report
