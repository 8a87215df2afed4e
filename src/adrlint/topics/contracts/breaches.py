"""CONTRACT: holds constraints against manifests, imports and text."""

from collections.abc import Iterable, Iterator

from adrlint.base.text import Span
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository
from adrlint.topics.contracts.claim import Breach, BreachInText, DeclaresPackage, LacksPackage, NothingInScope
from adrlint.topics.contracts.facts import (
    declared_in_scope,
    has_nothing_in_scope,
    manifests_in_scope,
    offences,
)
from adrlint.topics.contracts.model import Constraint, Demand
from adrlint.verifier.claims import BlockedError, Candidate, Label

_MOST_MANIFESTS_SHOWN = 5


def breaches(constraints: Iterable[Constraint], repo: Repository) -> Iterator[Candidate]:
    """A runaway pattern blocks the rule, though only after the other constraints are checked."""
    runaways: list[str] = []
    for constraint in constraints:
        if has_nothing_in_scope(constraint, repo):
            if constraint.span:
                yield _candidate(NothingInScope(constraint), constraint.span, _fact(constraint))
        elif constraint.demand is Demand.REQUIRED_PACKAGE:
            if not any(dependency.is_direct for dependency in declared_in_scope(repo, constraint)):
                yield _lacking(constraint, repo)
        elif constraint.demand is Demand.FORBIDDEN_PACKAGE:
            for found in declared_in_scope(repo, constraint):
                yield _candidate(
                    DeclaresPackage(constraint, found), found.span, f"`{found.name}` is declared"
                )
        else:
            places, runaway = offences(repo, constraint)
            for at, text, record in places.values():
                fact = _fact(constraint, has_text=text is not None)
                yield _candidate(BreachInText(constraint, at), at, fact, record)
            runaways += [f"{runaway} ({constraint.author})"] * bool(runaway)
    if runaways:
        raise BlockedError("; ".join(runaways))


def _lacking(constraint: Constraint, repo: Repository) -> Candidate:
    paths = manifests_in_scope(constraint, repo)[:_MOST_MANIFESTS_SHOWN]
    searched = [repo.workspace.first_line(path) for path in paths]
    # A rule's own file is no place to send someone whose manifest lacks a package.
    at = constraint.span if constraint.record and constraint.span else searched[0]
    candidate = _candidate(LacksPackage(constraint), at, _fact(constraint))
    others = tuple(Label(span, "searched") for span in searched if span != at)
    return candidate._replace(related=candidate.related + others)


def _fact(constraint: Constraint, *, has_text: bool = True) -> str:
    scope, subject = constraint.scope, f"`{constraint.subject}`"
    part = f"{scope.section} section" if scope.section else scope.field and f"{scope.field} field"
    place = f" in the {part}" if part else ""
    return {
        Demand.REQUIRED_PACKAGE: f"no manifest declares {subject}",
        Demand.FORBIDDEN_IMPORT: f"{subject} is imported",
        Demand.FORBIDDEN_PATTERN: f"{subject} occurs{place}",
        Demand.REQUIRED_PATTERN: f"nothing matches {subject}{place}" if has_text else f"there is no {part}",
    }[constraint.demand]


def _candidate(claim: Breach, at: Span, fact: str, record: Record | None = None) -> Candidate:
    constraint, written = claim.constraint, claim.constraint.span
    is_required = constraint.demand in (Demand.REQUIRED_PACKAGE, Demand.REQUIRED_PATTERN)
    verb, participle = ("requires", "required") if is_required else ("forbids", "forbidden")
    message = f"{fact[0].upper()}{fact[1:]}, but {constraint.author} {verb} it"
    return Candidate(
        f"{constraint.message.strip().rstrip('.')}: {fact}" if constraint.message else message,
        claim,
        at,
        related=(Label(written, f"{participle} here"),) if written and written != at else (),
        records=tuple(dict.fromkeys(filter(None, (constraint.record, record)))),
        subject=constraint.subject,
        severity=constraint.severity,
    )
