"""Applies fixes in memory and lints again, until nothing changes.

A fix is kept only if its result is then gone and no finding is new. One may need another to finish its work,
as a changed status needs its index row, so new findings get their own fixes before that is judged.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from adrlint.edits.apply import EditError, chained, contents, overlap, real_path, rewrites_of
from adrlint.edits.base import Edit, Fix
from adrlint.engine.identity import Identity
from adrlint.engine.results import Report, Result
from adrlint.files.writing import Rewrite, write_together
from adrlint.model.repository import Repository
from adrlint.verifier.claims import Verdict

Lint = Callable[[Repository], Report]
Obstacle = Callable[[str], str | None]
"""Why a file must not be changed, if it must not."""

_MOST_ROUNDS = 1000
_MOST_FOLLOW_UPS = 20
_STRETCH = 256


class Declined(NamedTuple):
    site: Result
    reason: str


class Repair(NamedTuple):
    rewrites: dict[str, Rewrite]
    applied: list[Result]
    report: Report
    """What is left."""
    declined: tuple[Declined, ...] = ()

    @property
    def changes(self) -> dict[str, bytes | None]:
        """New contents by path; None for a file that a rename removed."""
        return contents(self.rewrites)

    def write(self) -> None:
        write_together(self.report.repo.workspace.root, self.rewrites)


class _UnsoundError(Exception):
    """The fixes that were tried together must not be kept."""


def fix_until_stable(report: Report, lint: Lint, unsafe: bool, obstacle: Obstacle | None = None) -> Repair:
    return _Loop(report, lint, unsafe, obstacle or (lambda _: None)).run()


class _Loop:
    def __init__(self, report: Report, lint: Lint, unsafe: bool, obstacle: Obstacle) -> None:
        self._start = report
        self._lint = lint
        self._unsafe = unsafe
        self._obstacle = obstacle
        self._refused: dict[object, str] = {}

    def run(self) -> Repair:
        state = Repair({}, [], self._start)
        limit = None
        retried_after = 0
        for _ in range(_MOST_ROUNDS):
            batch = self._compatible(_sites(state.report))[:limit]
            if not batch:
                if not self._refused or retried_after == len(state.applied):
                    break
                # Later fixes may have cleared the way, and a second run must find nothing to do.
                retried_after, self._refused = len(state.applied), {}
                continue
            try:
                state = self._settle(state, batch)
                limit = limit and 2 * limit
            except (_UnsoundError, EditError) as error:
                # Halving finds the fix at fault without a run for each.
                limit = max(len(batch) // 2, 1)
                if len(batch) == 1:
                    self._refused[_attempt(batch[0])] = str(error)
        reasons = ((site, self._objection(site)) for site in _sites(state.report) if self._fix_of(site))
        return state._replace(
            declined=tuple(Declined(site, why or "too many rounds") for site, why in reasons)
        )

    def _fix_of(self, site: Result) -> Fix | None:
        fix = site.own_fix
        return fix if fix and (fix.is_safe or self._unsafe) else None

    def _objection(self, site: Result) -> str | None:
        fix = site.own_fix
        paths = [*(edit.span.path for edit in fix.edits), *sum(fix.renames, ())] if fix else []
        for path in dict.fromkeys(map(self._real, paths)):
            if cause := self._obstacle(path):
                return f"{path}: {cause}"
        return self._refused.get(_attempt(site))

    def _real(self, path: str) -> str:
        return real_path(path, self._start.repo.workspace)

    def _compatible(self, sites: Iterable[Result]) -> list[Result]:
        """A fix that overlaps an earlier one waits for the next round."""
        chosen = []
        # By file and stretch of text, so that an edit is compared only with those near it.
        taken: dict[tuple[str, int], list[tuple[Edit, int]]] = defaultdict(list)
        moved: set[str] = set()
        for site in sites:
            fix = self._fix_of(site)
            if not fix or self._objection(site) or moved.intersection(sum(fix.renames, ())):
                continue
            placed = [
                (taken[self._real(edit.span.path), stretch], edit)
                for edit in fix.edits
                for stretch in range(edit.span.start // _STRETCH, edit.span.end // _STRETCH + 1)
            ]
            rivals = (
                (edit, other) for others, edit in placed for other, rank in others if not (rank and fix.rank)
            )
            if not any(overlap(*pair) for pair in rivals):
                chosen.append(site)
                moved.update(*fix.renames)
                for others, edit in placed:
                    others.append((edit, fix.rank))
        return chosen

    def _settle(self, before: Repair, batch: list[Result]) -> Repair:
        """Applies a batch, then the fixes of whatever findings it brings."""
        state = before
        tolerated = Counter(map(_identity, _findings(before.report)))
        for _ in range(_MOST_FOLLOW_UPS):
            state = self._apply(state, batch)
            tolerated -= Counter(_identity(site) for site in batch if site.verdict is Verdict.FINDING)
            tolerated = _moved(tolerated, batch)
            added = Counter(map(_identity, _findings(state.report))) - tolerated
            fresh = [site for site in _findings(state.report) if _identity(site) in added]
            if not fresh:
                return state
            batch = self._compatible(fresh)
            if not batch:
                break
        raise _UnsoundError(f"the fix would bring a finding of {fresh[0].rule.id} in {fresh[0].at.path}")

    def _apply(self, state: Repair, batch: list[Result]) -> Repair:
        repo, origin = state.report.repo, self._start.repo
        step = rewrites_of([site.own_fix for site in batch if site.own_fix], repo.workspace)
        rewrites = chained(state.rewrites, step)
        report = self._lint(Repository(origin.workspace.with_changes(contents(rewrites)), origin.change))
        was_open, is_open = (Counter(map(_identity, _sites(each))) for each in (state.report, report))
        may_stay = _moved(was_open - Counter(map(_identity, batch)), batch)
        if any(is_open[key] > may_stay[key] for key in _moved(Counter(map(_identity, batch)), batch)):
            raise _UnsoundError("the fix would not settle it")
        for path in step:
            flaw = report.repo.notes.get(path) or report.repo.workspace.skipped.get(path)
            if flaw and path not in repo.notes:
                raise _UnsoundError(f"after the fix, {path}: {flaw}")
        if report.is_blocked and not state.report.is_blocked:
            raise _UnsoundError("the fix would block a check")
        return Repair(rewrites, [*state.applied, *batch], report)


def _sites(report: Report) -> Iterator[Result]:
    return (site for result in report.results for site in result.sites if site.verdict.is_open)


def _findings(report: Report) -> Iterator[Result]:
    return (site for site in _sites(report) if site.verdict is Verdict.FINDING)


def _identity(site: Result) -> Identity:
    return site.identity.fault


def _attempt(site: Result) -> object:
    """Tells apart the sites of one identity, so that refusing one fix does not refuse them all."""
    edits = site.own_fix.edits if site.own_fix else ()
    return _identity(site), tuple((edit.span.whole_line.text, edit.span.column, edit.text) for edit in edits)


def _moved(counts: Counter[Identity], batch: list[Result]) -> Counter[Identity]:
    """The same results under the names that a batch gives their files."""
    names = dict(rename for site in batch if site.own_fix for rename in site.own_fix.renames)
    return Counter(key.renamed(names) for key in counts.elements())
