"""Drafts the baseline file."""

from collections import Counter

from adrlint.api.checking import Request, run_check
from adrlint.api.state import State
from adrlint.authoring.draft import Draft
from adrlint.base.errors import AdrlintError
from adrlint.base.places import BASELINE
from adrlint.engine.baseline import Entry, baseline_text, read_baseline
from adrlint.engine.results import Report
from adrlint.files.writing import Rewrite, read_from_disk
from adrlint.verifier.claims import State as Coverage


def draft_baseline(state: State, prune: bool) -> tuple[Draft, int, int]:
    report = run_check(state, Request(baseline=prune))
    entries = open_entries(report)
    if prune:
        if (known := read_baseline(state.repo.workspace)) is None:
            raise AdrlintError(f"{BASELINE}: no such file; `adrlint baseline` writes one")
        entries = list((Counter(known) - Counter(report.unmatched)).elements())
    draft = Draft(state.repo)
    if not prune or report.unmatched:
        put_baseline(draft, entries)
    return draft, len(entries), len(report.unmatched)


def open_entries(report: Report) -> list[Entry]:
    if blocked := [row.detail for row in report.coverage if row.state is Coverage.BLOCKED]:
        raise AdrlintError(f"some checks were blocked, so {BASELINE} was not written: {'; '.join(blocked)}")
    sites = (site for result in report.results for site in result.sites if site.verdict.is_open)
    return [Entry(site.identity, site.verdict) for site in sites]


def put_baseline(draft: Draft, entries: list[Entry]) -> None:
    text = baseline_text(entries).encode(errors="backslashreplace")
    draft.add({BASELINE: Rewrite(read_from_disk(draft.repo.workspace.root, BASELINE), text)})
