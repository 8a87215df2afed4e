"""Patterns as text and as JSON."""

from collections import Counter

from adrlint.logbook.health import Health
from adrlint.logbook.patterns.base import Evidence
from adrlint.logbook.patterns.run import FIRED, INSUFFICIENT, QUIET, Pattern
from adrlint.logbook.settings import as_toml
from adrlint.report.escaping import printable
from adrlint.report.json import dump
from adrlint.report.layout import as_text, at_most, table

_MOST_DETAILS = 8


def as_json(patterns: list[Pattern], evidence: Evidence, health: Health) -> str:
    rows = [
        {
            "rule": rule.id,
            "scope": rule.header["scope"],
            "state": state,
            "summary": observation.summary,
            "counts": observation.counts,
            "details": observation.details,
            "thresholds": rule.header["thresholds"],
            "next_step": rule.help if state == FIRED else None,
            "instruction": rule.header.get("instruction") if state == FIRED else None,
            "configuration": [as_toml(setting) for setting in observation.settings],
        }
        for rule, state, observation in patterns
    ]
    logbook = {
        "state": health.state,
        "checks": len(evidence.history.checks),
        "skipped": _skipped(evidence, health),
    }
    return dump({"logbook": logbook, "branch": evidence.branch, "patterns": rows})


def as_prose(patterns: list[Pattern], evidence: Evidence, health: Health) -> str:
    lines = [line for pattern in patterns if pattern.state == FIRED for line in _advice(pattern)]
    for state in (QUIET, INSUFFICIENT):
        rows = [row for pattern in patterns if pattern.state == state for row in _brief(pattern)]
        lines += [f"{state}:", *table(rows, "  "), ""] if rows else []
    states = Counter(pattern.state for pattern in patterns)
    here = f"{len(evidence.on_branch)} on {evidence.branch or 'no branch'}"
    read = f"Checks: {len(evidence.history.checks)} ({here})"
    skipped = _skipped(evidence, health)
    parts = [read, *(f"{states[state]} {state}" for state in (FIRED, QUIET, INSUFFICIENT))]
    lines.append(" · ".join(parts + [f"unreadable events skipped: {skipped}"] * bool(skipped)))
    return as_text([printable(line) for line in lines])


def _advice(pattern: Pattern) -> list[str]:
    rule, _, observation = pattern
    lines = [*at_most(observation.details, _MOST_DETAILS), f"next: {rule.help}"]
    if "instruction" in rule.header:
        lines.append(f"for your agent instructions: {rule.header['instruction']}")
    if observation.settings:
        proposal = "; ".join(map(as_toml, observation.settings))
        lines.append(f"`adrlint patterns --apply {rule.name}` writes: {proposal}")
    return [
        f"{rule.id} ({rule.header['scope']}): {observation.summary}",
        *(f"  {line}" for line in lines),
        "",
    ]


def _brief(pattern: Pattern) -> list[tuple[str, str]]:
    details = at_most(pattern.observation.details, _MOST_DETAILS)
    return [(pattern.rule.name, pattern.observation.summary), *(("", detail) for detail in details)]


def _skipped(evidence: Evidence, health: Health) -> int:
    return health.contents.torn + health.contents.foreign + evidence.history.not_understood
