"""One run: survey, detect, verify, and compare with what was there before."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from adrlint.base.errors import AdrlintError
from adrlint.base.places import BASELINE
from adrlint.engine.grouping import grouped
from adrlint.engine.results import Coverage, Report, Result
from adrlint.engine.rules import Rule, Section, detector_function, sections
from adrlint.engine.selection import Selection
from adrlint.model.repository import Change, Repository
from adrlint.verifier.claims import BlockedError, Candidate, Context, Ruled, Ruling, State, Survey, Verdict
from adrlint.verifier.verify import verify

if TYPE_CHECKING:
    from adrlint.edits.base import Fix
    from adrlint.engine.baseline import Entry

Progress = Callable[[str], None]
"""Told of each step, and again for each candidate. It cancels the run by raising an AdrlintError."""


def check(
    repo: Repository,
    selection: Selection,
    progress: Progress | None = None,
    baseline: "Sequence[Entry] | None" = None,
    only_new: bool = False,
) -> Report:
    """With `only_new`, what a change cannot affect is left out, and so are its pre-existing rows."""
    rules = None
    if only_new and repo.change:
        from adrlint.engine.narrowing import narrowed

        repo, rules = narrowed(repo, selection)
    run = Run(repo, selection, progress)
    sites = run.verified_sites(rules)
    unmatched: list[Entry] = []
    with run.stage("compare"):
        open_sites = [site for site in sites if site.verdict.is_open]
        known: dict[Result, str] = {}
        if baseline:
            from adrlint.engine.baseline import match_entries

            # An entry of a file that was not looked at is not free to cover a copy of its line.
            entries = [e for e in baseline if repo.focus is None or e.identity.path in repo.focus]
            covered, unmatched = match_entries(
                entries, open_sites, run.settled_rules() if rules is None else ()
            )
            known = dict.fromkeys(covered, f"it is in {BASELINE}")
        if repo.change:
            # Else one old site could excuse two: one through its entry, and one through the parent.
            open_sites.sort(key=lambda site: site not in known)
            known = dict.fromkeys(_in_a_parent(open_sites, run, repo.change), _BEFORE) | known
    results = grouped(_pre_existing(s, known[s]) if s in known else s for s in sites)
    seconds, is_partial = dict(run.seconds), rules is not None
    return Report(repo, run.rules, results, run.surveys, seconds, run.crashes, tuple(unmatched), is_partial)


_BEFORE = "it was there before this change"


def _pre_existing(site: Result, why: str) -> Result:
    kind = "a finding" if site.verdict is Verdict.FINDING else "unconfirmed"
    return replace(site, ruling=Ruling(Verdict.PRE_EXISTING, f"{kind}, but {why}"), fixer=None)


class Run:
    def __init__(self, repo: Repository, selection: Selection, progress: Progress | None = None) -> None:
        self.repo = repo
        self.selection = selection
        self.progress = progress or (lambda _: None)
        self.rules: list[Rule] = []
        self.surveys: list[Coverage] = []
        self.crashes: dict[Rule, Exception] = {}
        self.seconds: dict[str, float] = defaultdict(float)
        self._fixes: dict[int, Fix | None] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[name] += time.perf_counter() - started

    @contextmanager
    def _guard(self, rule: Rule) -> Iterator[None]:
        """What stops a rule blocks that rule, and the others go on."""
        try:
            yield
        except AdrlintError:
            raise
        except Exception as error:
            self.crashes[rule] = error

    def verified_sites(self, rules: Collection[Rule] | None = None) -> list[Result]:
        """Every candidate in the repository's focus with its verdict, not yet grouped."""
        paths = self.repo.focus
        with self.stage("read"):
            self.rules = [rule for section in sections() for rule in self._survey(section, rules)]
        sites: list[Result] = []
        for rule in sorted(self.rules, key=lambda rule: rule.is_late):
            self.progress(f"checking {rule}")
            candidates: list[Candidate] = []
            # What a detector yielded before it stopped still counts.
            with self.stage("detect"), self._guard(rule):
                for candidate in self._call(rule.header["detector"], [rule], sites):
                    candidates.append(candidate)
            with self.stage("verify"), self._guard(rule):
                sites += [self._verify(rule, c) for c in candidates if paths is None or c.at.path in paths]
        return sites

    def settled_rules(self) -> set[str]:
        """The rules of which every result is known, if only because they have nothing to check."""
        blocked = {row.section for row in self.surveys if row.state is State.BLOCKED}
        return {
            rule
            for rule in self.selection.rules
            if self.selection.includes(rule)
            and rule not in self.crashes
            and not any(rule.belongs_to(section) for section in blocked)
        }

    def _survey(self, section: Section, among: Collection[Rule] | None) -> list[Rule]:
        """Fills in a line of the coverage block, and returns the rules to run for it."""
        family = [
            rule
            for rule in (self.selection.rules if among is None else among)
            if rule.family == section.family
        ]
        rules = (rule for rule in family if rule.belongs_to(section) and self.selection.includes(rule))
        first = next(rules, None)
        if first is None:
            if section.class_number is not None:
                why = "not selected" if among is None else "the change cannot affect it"
                self.surveys.append(Coverage(section, State.NOT_APPLICABLE, why))
            return []
        self.progress(f"reading for {section.title}")
        survey: Survey | None = Survey(State.BLOCKED, "")
        with self._guard(first):
            survey = self._call(section.survey, family)
        if survey:
            self.surveys.append(Coverage(section, *survey))
        return [first, *rules] if survey and survey.state is State.CHECKED else []

    def _call(self, reference: str, serves: Sequence[Rule], earlier: Sequence[Result] = ()) -> Any:
        """Calls a survey or a detector, with a Context if it takes one."""
        function = detector_function(reference)
        if function.__code__.co_argcount == 1:
            return function(self.repo)
        context = Context(
            # An example's files, or an earlier commit, may not name the rules that users wrote.
            [rule.header for rule in serves if not rule.is_built_in and self.selection.includes(rule)],
            {rule: rule in self.rules and rule not in self.crashes for rule in self.selection.rules},
            [Ruled(site.rule, site.at, site.ruling) for site in earlier],
        )
        return function(self.repo, context)

    def _verify(self, rule: Rule, candidate: Candidate) -> Result:
        self.progress(f"checking {rule}")
        anchors = [candidate.at, *(label.span for label in candidate.related)]
        ruling = verify(rule, candidate.claim, anchors, self.repo)
        pattern = self.selection.ignoring_pattern(rule, candidate.at.path)
        if pattern and ruling.verdict is not Verdict.REFUTED:
            ruling = Ruling(
                Verdict.REFUTED, f"per-file-ignores: '{pattern}' turns it off", "per-file-ignores"
            )
        severity = self.selection.severity_of(rule) or candidate.severity or rule.severity
        has_fix = ruling.verdict.is_open and rule.fix
        fixer = partial(self._fix, rule, candidate, ruling.verdict) if has_fix else None
        return Result(rule, candidate, ruling, severity, fixer)

    def _fix(self, rule: Rule, candidate: Candidate, verdict: Verdict) -> "Fix | None":
        from adrlint.topics.fixers import propose_fix

        with self.repo.workspace.services.lock, self._guard(rule):
            if id(candidate) not in self._fixes:
                self._fixes[id(candidate)] = propose_fix(candidate.claim, self.repo)
        fix = self._fixes.setdefault(id(candidate), None)
        return fix._replace(is_safe=False) if fix and verdict is not Verdict.FINDING else fix


def _in_a_parent(open_sites: list[Result], run: Run, change: Change) -> set[Result]:
    """Checks each parent, as far as is needed to tell which of the open sites it already had."""
    from adrlint.engine.parents import already_had, files_to_search

    known: set[Result] = set()
    for parent in change.parents:
        needed = {site.rule for site in open_sites if site not in known}
        if not needed:
            break
        run.progress("checking what was there before")
        focus = files_to_search(change, open_sites)
        # A late rule judges what the others found.
        is_late = any(rule.is_late for rule in needed)
        before = Run(parent.narrowed(focus), run.selection, run.progress)
        earlier = before.verified_sites([rule for rule in run.rules if is_late or rule in needed])
        run.crashes |= {rule: e for rule, e in before.crashes.items() if not isinstance(e, BlockedError)}
        known.update(already_had(earlier, open_sites, change))
    return known
