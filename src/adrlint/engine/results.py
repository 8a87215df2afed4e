"""What a run produces. docs/api.md says which of it is public."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from adrlint.base.credentials import redact
from adrlint.base.text import Span
from adrlint.engine.identity import Identity, identity_of
from adrlint.engine.rules import Rule, Section
from adrlint.files.config import LEVELS
from adrlint.model.repository import Repository
from adrlint.verifier.claims import BlockedError, Candidate, Label, Ruling, State, Verdict

if TYPE_CHECKING:
    from adrlint.edits.base import Fix
    from adrlint.engine.baseline import Entry


class Fingerprints:
    """Those of one rule's results in one file, worked out when the first is asked for."""

    def __init__(self) -> None:
        self.sites: list[Result] = []

    @cached_property
    def by_candidate(self) -> dict[int, str]:
        seen: Counter[Identity] = Counter()
        fingerprints = {}
        for site in sorted(self.sites, key=lambda site: site.at.start):
            identity = site.identity._replace(message="")
            seen[identity] += 1
            fingerprints[id(site.candidate)] = identity.fingerprint(seen[identity])
        return fingerprints


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    rule: Rule
    candidate: Candidate
    ruling: Ruling
    severity: str
    fixer: "Callable[[], Fix | None] | None" = None
    members: "tuple[Result, ...]" = ()
    """The other sites of a grouped result."""
    fingerprints: Fingerprints | None = None

    def __repr__(self) -> str:
        return f"<{self.verdict} {self.rule} at {self.path}:{self.line}>"

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def reason(self) -> str:
        return redact(self.ruling.reason)

    @property
    def message(self) -> str:
        return redact(self.candidate.message)

    @property
    def help(self) -> str:
        return self.candidate.help or self.rule.help

    @property
    def at(self) -> Span:
        return self.candidate.at

    @property
    def path(self) -> str:
        return self.at.path

    @property
    def line(self) -> int:
        return self.at.line

    @property
    def column(self) -> int:
        return self.at.column

    @cached_property
    def identity(self) -> Identity:
        return identity_of(self.rule, self.candidate)

    @property
    def fingerprint(self) -> str:
        known = self.fingerprints.by_candidate if self.fingerprints else {}
        return known.get(id(self.candidate)) or self.identity.fingerprint(1)

    @property
    def sites(self) -> "tuple[Result, ...]":
        return (self, *self.members)

    @property
    def related(self) -> list[Label]:
        """The other ends, then the other sites; one label for each line."""
        labels = [*self.candidate.related, *(Label(site.at, "also here") for site in self.members)]
        by_line = {(label.span.path, label.span.line): label for label in reversed(labels)}
        return [label for label in labels if by_line[label.span.path, label.span.line] is label]

    @property
    def record_keys(self) -> list[str]:
        return list(dict.fromkeys(record.key for site in self.sites for record in site.candidate.records))

    @property
    def ends(self) -> list[Span]:
        return [span for site in self.sites for span in (site.at, *(r.span for r in site.candidate.related))]

    @property
    def own_fix(self) -> "Fix | None":
        return self.fixer() if self.fixer else None

    @property
    def fix(self) -> "Fix | None":
        """The fixes of all its sites as one: the safe ones if there are any, else the unsafe."""
        fixes = [fix for site in self.sites if (fix := site.own_fix)]
        fixes = [fix for fix in fixes if fix.is_safe] or fixes
        ranked = sorted(fixes, key=lambda fix: fix.rank)
        edits = tuple(dict.fromkeys(edit for fix in ranked for edit in fix.edits))
        renames = tuple(dict.fromkeys(rename for fix in fixes for rename in fix.renames))
        return fixes[0]._replace(edits=edits, renames=renames) if fixes else None

    def fails(self, fail_on: str, strict: bool) -> bool:
        is_failing = self.verdict is Verdict.FINDING or (strict and self.verdict is Verdict.UNCONFIRMED)
        return is_failing and LEVELS.index(self.severity) >= LEVELS.index(fail_on)


class Coverage(NamedTuple):
    section: Section
    state: State
    detail: str


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    repo: Repository
    rules: list[Rule]
    """Those that ran."""
    results: list[Result]
    surveys: list[Coverage]
    seconds: Mapping[str, float] = field(default_factory=dict)
    """Time spent in each stage."""
    crashes: Mapping[Rule, Exception] = field(default_factory=dict)
    """What stopped a rule. A fixer runs when it is asked, so this may still grow."""
    unmatched: "tuple[Entry, ...]" = ()
    """The baseline's entries that match nothing now."""
    is_partial: bool = False
    """What the change cannot affect was not looked at."""
    lint: "Callable[[Repository], Report] | None" = None
    """Asks the same question of other files."""

    @property
    def coverage(self) -> list[Coverage]:
        return [self._with_crashes(row) for row in self.surveys]

    def _with_crashes(self, row: Coverage) -> Coverage:
        causes = [
            f"{rule}: {cause_of(error)}"
            for rule, error in self.crashes.items()
            if rule.belongs_to(row.section)
        ]
        return Coverage(row.section, State.BLOCKED, "; ".join(causes)) if causes else row

    @property
    def internal_errors(self) -> list[Exception]:
        return [error for error in self.crashes.values() if not isinstance(error, BlockedError)]

    @property
    def findings(self) -> list[Result]:
        return [result for result in self.results if result.verdict is Verdict.FINDING]

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.results)

    @property
    def is_blocked(self) -> bool:
        return any(row.state is State.BLOCKED for row in self.coverage)


def cause_of(crash: Exception) -> str:
    """Why a rule could not finish."""
    return str(crash) if isinstance(crash, BlockedError) else f"internal error: {crash!r}"
