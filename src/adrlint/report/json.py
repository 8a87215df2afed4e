"""JSON reports."""

import json
from typing import Any

from adrlint.claims.base import Verdict
from adrlint.engine.results import Report, Result
from adrlint.records.log import Log
from adrlint.records.model import Record, Relation
from adrlint.report.options import RenderOptions

SCHEMA_VERSION = 1


def render(report: Report, options: RenderOptions) -> str:
    return dump(
        {
            "homes": homes(report.repo.log),
            "results": [_result(result) for result in report.results],
            "verification": {"candidates": len(report.results)}
            | {v.value: report.counts[v] for v in Verdict},
            "coverage": [
                {"class": section.class_number, "family": section.family, "state": state, "detail": detail}
                for section, state, detail in report.coverage
            ],
        }
    )


def dump(content: dict[str, Any]) -> str:
    return json.dumps({"schema_version": SCHEMA_VERSION} | content, indent=2) + "\n"


def homes(log: Log) -> list[dict[str, Any]]:
    return [
        {"path": home.path, "chosen_by": home.chosen_by, "records": len(log.records_in(home))}
        for home in log.homes
    ]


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
    } | {relation.value: [target.key for target in log.targets(record, relation)] for relation in Relation}


def _result(result: Result) -> dict[str, Any]:
    fix = result.fix
    return {
        "rule": result.rule.id,
        "class": result.rule.class_number,
        "severity": result.severity,
        "verdict": result.verdict,
        "reason": result.ruling.reason,
        "message": result.candidate.message,
        "path": result.at.path,
        "line": result.at.line,
        "column": result.at.column,
        "records": result.record_keys,
        "subject": result.candidate.subject,
        "related": [{"path": span.path, "line": span.line, "message": text} for span, text in result.related],
        "help": result.help,
        "fix": fix and {"safety": fix.safety, "description": fix.description},
        "fingerprint": result.fingerprint,
    }
