"""Tab-separated rows under a header, for `cut`, `awk` and spreadsheets."""

from collections.abc import Iterable, Sequence

from adrlint.base.credentials import redact
from adrlint.engine.results import Report, Result
from adrlint.report.escaping import escape_controls
from adrlint.report.layout import as_text
from adrlint.report.options import RenderOptions
from adrlint.report.rows import listed

_COLUMNS = (
    "path", "line", "column", "rule", "class", "severity", "verdict",
    "message", "reason", "related", "help", "fix", "fingerprint",
)  # fmt: skip
# A spreadsheet reads a cell that starts with one of these as a formula, or as a quoted field.
_ACTIVE_STARTS = ("=", "+", "-", "@", '"')


def render(report: Report, options: RenderOptions) -> str:
    return dump(_COLUMNS, map(_row, listed(report, options)))


def dump(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return as_text(["\t".join(map(_cell, row)) for row in (columns, *rows)])


def _row(result: Result) -> list[object]:
    at, rule, fix = result.at, result.rule, result.fix
    related = [f"{label.span.path}:{label.span.line}" for label in result.related]
    return [
        at.path, at.line, at.column, rule.id, rule.class_number, result.severity, result.verdict,
        result.candidate.message, result.ruling.reason, related, result.help, fix and fix.safety,
        result.fingerprint,
    ]  # fmt: skip


def _cell(value: object) -> str:
    value = ", ".join(value) if isinstance(value, list) else value
    text = "" if value is None else escape_controls(redact(str(value)).replace("\\", "\\\\"))
    return f"\\{text}" if text.lstrip().startswith(_ACTIVE_STARTS) else text
