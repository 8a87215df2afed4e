"""Applies fixes in memory and lints again, until nothing changes."""

from collections.abc import Callable
from typing import NamedTuple

from adrlint.engine.results import Report, Result
from adrlint.fixes.apply import apply_edits, overlap
from adrlint.fixes.base import Edit, Fix
from adrlint.repository import Repository

_MOST_ROUNDS = 100


class Repair(NamedTuple):
    changes: dict[str, bytes | None]
    """New contents by path; None for a file that a rename removed."""
    applied: list[Result]
    report: Report
    """What is left."""


def fix_until_stable(report: Report, lint: Callable[[Repository], Report], unsafe: bool) -> Repair:
    original = report.repo
    changes: dict[str, bytes | None] = {}
    applied: list[Result] = []
    for _ in range(_MOST_ROUNDS):
        chosen = _compatible(report, unsafe)
        if not chosen:
            break
        changes |= _contents([fix for _, fix in chosen], report.repo)
        applied += [site for site, _ in chosen]
        report = lint(Repository(original.workspace.with_changes(dict(changes)), original.change))
    return Repair(changes, applied, report)


def _compatible(report: Report, unsafe: bool) -> list[tuple[Result, Fix]]:
    """A fix that overlaps an earlier one waits for the next round."""
    chosen = []
    taken: list[Edit] = []
    for site in (site for result in report.results for site in result.sites):
        fix = site.own_fix
        if fix and (fix.is_safe or unsafe) and not any(overlap(a, b) for a in fix.edits for b in taken):
            chosen.append((site, fix))
            taken += fix.edits
    return chosen


def _contents(fixes: list[Fix], repo: Repository) -> dict[str, bytes | None]:
    by_path: dict[str, list[Edit]] = {}
    for edit in (edit for fix in fixes for edit in fix.edits):
        by_path.setdefault(edit.span.path, []).append(edit)
    contents: dict[str, bytes | None] = {
        path: apply_edits(edits[0].span.file, edits) for path, edits in by_path.items()
    }
    for old, new in (rename for fix in fixes for rename in fix.renames):
        contents[new] = contents.get(old) or repo.workspace.read(old)
        contents[old] = None
    return contents
