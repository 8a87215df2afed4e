"""`version-1.jsonl` is a promise. Fields may be added to new events; never change that file."""

import json
import os
import re
from pathlib import Path

from adrlint.logbook.history import History

from support import PROJECT

SAMPLE = Path(__file__).with_name("version-1.jsonl").read_text()
EVENTS = [json.loads(line) for line in SAMPLE.splitlines()]


def shapes(events):
    """Each field of each kind of event, and of the rows in it, with its type."""
    found = set()
    for event in events:
        rows = [event, *event.get("results", []), *event.get("fixes", [])]
        found |= {(event["event"], key, type(value)) for row in rows for key, value in row.items()}
    return found


def test_version_1_is_still_read(project):
    project.write({".git/adrlint/2026-01.000001.jsonl": SAMPLE})
    assert project.json("patterns")["logbook"] == {"state": "healthy", "checks": 2, "skipped": 0}
    history = History(EVENTS)
    assert [(check.failed, len(check.findings), len(check.fixes)) for check in history.checks] == [
        (True, 1, 0),
        (False, 0, 1),
    ]
    assert [(pin.name, pin.old, pin.new) for pin in history.pins] == [("fail-on", "high", "low")]


def test_todays_events_have_every_field_of_version_1_and_all_are_documented(project):
    project.write({".git/adrlint/2020-01.000001.jsonl": "\n", "adrlint.toml": 'fail-on = "high"\n'})
    os.utime(project.logbook / "2020-01.000001.jsonl", (0, 0))
    project.spoil()
    project.run()
    project.write({"adrlint.toml": 'exclude = ["build"]\n'})
    project.run("--fix", CLAUDECODE="1")
    today = shapes(project.events())
    assert shapes(EVENTS) <= today
    documented = set(re.findall(r"`(\w+)`", (PROJECT / "docs/logbook.md").read_text(encoding="utf-8")))
    assert {key for _, key, _ in today} <= documented


def test_events_from_a_newer_release_are_accepted(project):
    newer = [event | {"schema_version": 2, "novelty": [1]} for event in EVENTS]
    newer += [newer[0] | {"event": "novelty"}, newer[-1] | {"seconds": {"wall": 1}}]
    project.write({".git/adrlint/2026-01.000001.jsonl": "".join(json.dumps(e) + "\n" for e in newer)})
    assert project.json("patterns")["logbook"] == {"state": "healthy", "checks": 2, "skipped": 1}
    assert project.json("logbook", "show")["events"] == newer
