"""What a run covered: one line of plain words, or the ledger and a line for each class."""

from collections.abc import Iterable

from adrlint.base.counting import count
from adrlint.base.grouping import grouped
from adrlint.engine.results import Coverage, Report
from adrlint.model.records.model import Home
from adrlint.model.repository import Repository
from adrlint.report.escaping import one_line, printable
from adrlint.report.layout import aligned, at_most, table
from adrlint.report.ledger import row_counts, status_counts
from adrlint.report.options import RenderOptions
from adrlint.verifier.claims import State

_MOST_HOMES = 12
_MOST_FILES = 5
_MOST_NOTES = 2
_STATE_STYLES = {State.CHECKED: "green", State.NOT_APPLICABLE: "dim", State.BLOCKED: "red"}
_PARTIAL = "only what this change can affect"


def coverage_lines(report: Report, options: RenderOptions) -> list[str]:
    """A partial run must not read the log, so it names no home and counts no record."""
    repo, paint = report.repo, options.paint
    if not (options.is_whole or report.is_blocked or repo.workspace.skipped):
        return [paint(f"Coverage: {'; '.join(_in_a_line(report))}.", "dim")]
    groups = {} if report.is_partial else log_rows(repo, options.is_whole)
    groups |= {
        "skipped": at_most(_files(repo.workspace.skipped.items()), _MOST_FILES, options.is_whole),
        "note": at_most(_files(repo.notes.items()), _MOST_NOTES, options.is_whole),
    }
    return [
        paint("Ledger:" if options.is_whole else "What was read:", "bold"),
        *table([(kind, line) for kind, lines in groups.items() for line in lines], indent="  "),
        paint("Coverage:", "bold") + f" {_PARTIAL}" * report.is_partial,
        *_block(report.coverage, options),
    ]


def _in_a_line(report: Report) -> list[str]:
    checked = ", ".join(row.section.title for row in report.coverage if row.state is State.CHECKED)
    if report.is_partial:
        parts = [f"{_PARTIAL} ({checked or 'nothing that adrlint checks'})"]
    else:
        parts = [_records(report.repo, checked), *_left_out(report.coverage, bool(checked))]
    if notes := _files(report.repo.notes.items()):
        parts.append(notes[0] + f" (--verbose has {count(len(notes) - 1, 'more note')})" * (len(notes) > 1))
    return list(filter(None, parts))


def _records(repo: Repository, checked: str) -> str:
    homes = repo.log.homes
    if not homes:
        return checked
    others = f" and {count(len(homes) - 1, 'more place')}" * (len(homes) > 1)
    where = "the root" if homes[0].path == "." else printable(homes[0].path)
    return f"{count(len(repo.log.records), 'record')} in {where}{others}" + f" ({checked})" * bool(checked)


def _left_out(coverage: list[Coverage], is_any_checked: bool) -> list[str]:
    left_out = (row for row in coverage if row.state is State.NOT_APPLICABLE)
    titles = grouped((one_line(row.detail), row.section.title) for row in left_out)
    if not is_any_checked:
        return [f"nothing was checked ({', '.join(titles)})"]
    return [f"not checked: {', '.join(some)} ({why})" for why, some in titles.items()]


def log_rows(repo: Repository, is_whole: bool = False) -> dict[str, list[str]]:
    homes = [_home(repo, h) for h in repo.log.homes] or ["none found; name one with --home or `homes`"]
    others = [
        f"{printable(other.path)} ({count(other.records, 'record')}): {one_line(other.why_not)}"
        for other in repo.log.other_directories
    ]
    return {
        "home": at_most(homes, _MOST_HOMES, is_whole),
        "not a home": at_most(others, _MOST_FILES, is_whole),
    }


def _home(repo: Repository, home: Home) -> str:
    statuses = status_counts(repo, home)
    text = f"{printable(home.path)} ({one_line(home.chosen_by)}): {count(sum(statuses.values()), 'record')}"
    if statuses:
        text += " = " + ", ".join(f"{number} {status}" for status, number in statuses.items())
    indexes = [
        f"{count(rows, 'index row')} in {printable(path.removeprefix(home.path + '/'))}"
        for path, rows in row_counts(repo, home)
    ]
    return "; ".join([text, *at_most(indexes, 2)])


def _files(causes: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{printable(path)}: {one_line(cause)}" for path, cause in sorted(causes)]


def _block(coverage: list[Coverage], options: RenderOptions) -> list[str]:
    names = [
        [section.family if section.class_number is None else f"class {section.class_number}"]
        * options.is_whole
        + [section.title, ""]
        for section, _, _ in coverage
    ]
    return [
        f"  {'  '.join(name)}{options.paint(row.state, _STATE_STYLES[row.state])} ({one_line(row.detail)})"
        for name, row in zip(aligned(names), coverage, strict=True)
    ]
