"""The default report: an entry for each cause of findings, then a line for each unconfirmed one."""

from collections import Counter

from adrlint.base.counting import count
from adrlint.engine.results import Report
from adrlint.files.config import LEVELS
from adrlint.report.causes import Cause, by_cause
from adrlint.report.entries import entry_lines
from adrlint.report.escaping import one_line, place, printable
from adrlint.report.layout import as_text, wrapped
from adrlint.report.options import RenderOptions
from adrlint.report.rows import listed, plain_reason
from adrlint.report.summary import summary
from adrlint.verifier.claims import Verdict

_MOST_ON_SCREEN = 10
_MOST_REASONS_ON_SCREEN = 3


def render(report: Report, options: RenderOptions) -> str:
    causes = by_cause(listed(report, options))
    lines = entry_lines(causes, options) if options.is_whole else _short(causes, options)
    return as_text([*lines, *summary(report, options)])


def _short(causes: list[Cause], options: RenderOptions) -> list[str]:
    findings, more_findings = _first(causes, Verdict.FINDING, options)
    doubts, more_doubts = _first(causes, Verdict.UNCONFIRMED, options)
    lines = entry_lines(findings, options)
    if doubts:
        lines += [*_unconfirmed(doubts, options), ""]
    left_out = [
        count(number, f"more {noun}")
        for number, noun in ((more_findings, "finding"), (more_doubts, "unconfirmed row"))
        if number
    ]
    if left_out:
        notice = f"{' and '.join(left_out)}. --verbose shows all; --statistics counts them."
        lines += [*wrapped([("Cut short:", "yellow"), (notice, "")], options), ""]
    return lines


def _first(causes: list[Cause], verdict: Verdict, options: RenderOptions) -> tuple[list[Cause], int]:
    """Those to show, and how many results that leaves out. A cut keeps the gravest and most widespread."""
    causes = [cause for cause in causes if cause.lead.verdict is verdict]
    if not options.is_on_screen or len(causes) <= _MOST_ON_SCREEN:
        return causes, 0
    # Rules take turns, so that one with many entries does not hide the others.
    turns: Counter[str] = Counter()
    ranked: list[tuple[int, int, int, Cause]] = []
    for cause in sorted(causes, key=lambda cause: -len(cause.results)):
        turns[cause.lead.rule] += 1
        ranked.append((-LEVELS.index(cause.lead.severity), turns[cause.lead.rule], len(ranked), cause))
    causes = [cause for *_, cause in sorted(ranked)]
    return causes[:_MOST_ON_SCREEN], sum(len(cause.results) for cause in causes[_MOST_ON_SCREEN:])


def _unconfirmed(causes: list[Cause], options: RenderOptions) -> list[str]:
    # Many reasons, wrapped on a terminal, would bury the rows.
    has_reasons = not options.is_on_screen or len(causes) <= _MOST_REASONS_ON_SCREEN
    meaning = "adrlint cannot be sure of these, so only --strict fails on them"
    why = "" if has_reasons else "(--verbose says why)"
    lines, last_reason = wrapped([("Unconfirmed:", "blue"), (meaning, ""), (why, "")], options), None
    for cause in causes:
        lead, places = cause.lead, len(cause.sites)
        reason = one_line(plain_reason(lead))
        parts = [
            (f"{place(lead.at)}:{lead.at.column}:", "bold"),
            (f"{printable(lead.rule.name)}:", "blue"),
            (one_line(lead.candidate.message), ""),
            (f"[{places} places]" * (places > 1), ""),
            (f"({'as above' if reason == last_reason else reason})" * has_reasons, "dim"),
        ]
        lines += wrapped(parts, options, indent="  ")
        last_reason = reason
    return lines
