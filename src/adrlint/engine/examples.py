"""Runs the examples in a rule's file: they are its tests."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adrlint.engine.fixing import fix_until_stable
from adrlint.engine.results import Report, Result
from adrlint.engine.rules import Rule
from adrlint.engine.run import check
from adrlint.engine.selection import Selection
from adrlint.files.config import load_config
from adrlint.files.files import Workspace
from adrlint.files.source import MemorySource
from adrlint.model.repository import Change, Repository


def repository_of(files: Mapping[str, str | bytes], before: Mapping[str, str] | None = None) -> Repository:
    """A repository in memory. With `before`, it is a change from those files to these."""
    source = MemorySource({path: _bytes(content) for path, content in files.items()})
    change = None
    if before is not None:
        changed = frozenset(path for path in {*files, *before} if files.get(path) != before.get(path))
        change = Change((repository_of(before),), changed, {})
    return Repository(Workspace("", source, load_config(source)), change)


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def describe(result: Result) -> str:
    """A result as an example's `expect` writes it: VERDICT PATH:LINE, then the precedent that ruled."""
    words = [result.verdict, f"{result.at.path}:{result.at.line}", result.ruling.precedent]
    return " ".join(word for word in words if word)


def results_of(rule: Rule, example: Mapping[str, Any]) -> list[Result]:
    return _of_rule(check(*_set_up(rule, example)), rule).results


def run_example(rule: Rule, example: Mapping[str, Any], line_end: str = "\n") -> list[str]:
    """What went wrong; nothing if the example passes."""
    example = dict(example)
    for key in example.keys() & {"before", "files", "fixed"}:
        example[key] = {path: text.replace("\n", line_end) for path, text in example[key].items()}
    repo, selection = _set_up(rule, example)
    report = check(repo, selection)
    faults = _compare(example.get("expect", []), _of_rule(report, rule).results)
    faults += [f"blocked: {row.detail}" for row in report.coverage if row.state == "blocked"]
    return faults + _check_fix(rule, example, report, selection)


def _set_up(rule: Rule, example: Mapping[str, Any]) -> tuple[Repository, Selection]:
    repo = repository_of(example.get("files", {}), example.get("before"))
    selection = Selection(repo.workspace)
    selection.add(rule)
    return repo, selection


def _of_rule(report: Report, rule: Rule) -> Report:
    return replace(report, results=[result for result in report.results if result.rule.id == rule.id])


def _compare(expected: list[str], results: list[Result]) -> list[str]:
    """An expectation may stop early: after the verdict, the path or the line."""
    found = [describe(result) for result in results]
    faults = []
    for row in sorted(expected, key=len, reverse=True):
        match = next((text for text in found if f"{text} ".startswith((f"{row} ", f"{row}:"))), None)
        if match:
            found.remove(match)
        else:
            faults.append(f"missing: {row}")
    return faults + [f"unexpected: {text}" for text in found]


def _check_fix(rule: Rule, example: Mapping[str, Any], report: Report, selection: Selection) -> list[str]:
    """An example without `fixed` asserts that `--fix` changes nothing."""
    files, fixed, unsafe = example.get("files", {}), example.get("fixed", {}), bool(example.get("unsafe"))
    own = _of_rule(report, rule)
    repair = fix_until_stable(own, lambda repo: _of_rule(check(repo, selection), rule), unsafe)
    written = {path: data.decode() for path, data in repair.changes.items() if data is not None}
    faults = [
        f"{path} after the fix: expected {fixed.get(path, files.get(path))!r}, "
        f"got {written.get(path, 'no change')!r}"
        for path in sorted({*fixed, *written})
        if fixed.get(path) != written.get(path)
    ]
    if unsafe and any(result.fix and result.fix.is_safe for result in own.results):
        faults.append("the fix is offered as safe")
    before = {result.rule.id for result in report.findings}
    after = {result.rule.id for result in check(repair.report.repo, selection).findings}
    return faults + [f"the fix adds a finding of {rule_id}" for rule_id in sorted(after - before)]
