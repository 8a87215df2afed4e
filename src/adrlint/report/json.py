"""JSON reports."""

from __future__ import annotations

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from adrlint.base.text import Span
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, Relation
from adrlint.model.repository import Repository
from adrlint.report.escaping import encodable
from adrlint.report.ledger import row_counts, status_counts
from adrlint.report.options import RenderOptions
from adrlint.verifier.claims import Verdict

if TYPE_CHECKING:
    from adrlint.edits.base import Fix
    from adrlint.engine.results import Report, Result

SCHEMA_VERSION = 1


def render(report: Report, options: RenderOptions) -> str:
    results = [_result(result) for result in report.results]
    return dump({"homes": homes(report.repo.log), "results": results} | summary(report))


def dump(content: dict[str, Any]) -> str:
    return to_json({"schema_version": SCHEMA_VERSION} | content)


def to_json(content: object) -> str:
    """Every string value is redacted on the way out."""
    clean_string = cache(encodable)

    def clean(value: object) -> object:
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [clean(item) for item in value]
        return clean_string(value) if isinstance(value, str) else value

    return json.dumps(clean(content), indent=2) + "\n"


def summary(report: Report) -> dict[str, Any]:
    counts = report.counts
    return {
        "ledger": ledger(report.repo),
        "verification": {"candidates": len(report.results)} | {v.value: counts[v] for v in Verdict},
        "coverage": [
            {"class": section.class_number, "family": section.family, "state": state, "detail": detail}
            for section, state, detail in report.coverage
        ],
    }


def homes(log: Log) -> list[dict[str, Any]]:
    return [
        {"path": home.path, "chosen_by": home.chosen_by, "records": len(log.records_in(home))}
        for home in log.homes
    ]


def ledger(repo: Repository) -> dict[str, Any]:
    return {
        "homes": [
            {
                "path": home.path,
                "chosen_by": home.chosen_by,
                "scope": home.scope,
                "records": len(repo.log.records_in(home)),
                "statuses": status_counts(repo, home),
                "indexes": [{"path": path, "rows": rows} for path, rows in row_counts(repo, home)],
            }
            for home in repo.log.homes
        ],
        "other_directories": [
            {"path": other.path, "records": other.records, "reason": other.why_not}
            for other in repo.log.other_directories
        ],
        "skipped": [{"path": path, "reason": why} for path, why in sorted(repo.workspace.skipped.items())],
        "notes": [{"path": path, "reason": why} for path, why in sorted(repo.notes.items())],
    }


def record_row(record: Record, log: Log) -> dict[str, Any]:
    return {
        "id": record.id,
        "key": record.key,
        "path": record.path,
        "title": record.title,
        "date": record.date,
        "status": record.status,
        "status_text": record.status_text,
        "line": record.status_span.line,
        "doubt": log.doubt_about(record),
        "doubtful_links": [
            {"relation": link.relation, "record": link.target.key, "doubt": link.doubt}
            for link in log.links_of(record)
            if link.target and link.doubt
        ],
    } | {relation.value: [target.key for target in log.targets(record, relation)] for relation in Relation}


def location(span: Span) -> dict[str, Any]:
    return {
        "path": span.path,
        "line": span.line,
        "column": span.column,
        "end_line": span.end_line,
        "end_column": span.end_column,
    }


def _result(result: Result) -> dict[str, Any]:
    fix = result.fix
    return {
        "rule": result.rule.id,
        "class": result.rule.class_number,
        "severity": result.severity,
        "verdict": result.verdict,
        "reason": result.ruling.reason,
        "message": result.candidate.message,
        **location(result.at),
        "records": result.record_keys,
        "subject": result.candidate.subject,
        "related": [{"path": span.path, "line": span.line, "message": text} for span, text in result.related],
        "other_sites": [location(site.at) for site in result.members],
        "help": result.help,
        "fix": fix and _fix(fix),
        "fingerprint": result.fingerprint,
    }


def _fix(fix: Fix) -> dict[str, Any]:
    from adrlint.report.edits import exported_edits

    return {
        "safety": fix.safety,
        "description": fix.description,
        "edits": [location(edit.span) | {"text": edit.text} for edit in exported_edits(fix)],
        "renames": [{"from": old, "to": new} for old, new in fix.renames],
    }
