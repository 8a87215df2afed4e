"""CONTRACT: holds constraints against manifests, imports and text."""

from collections.abc import Iterable, Iterator

from adrlint.base.text import Span
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository
from adrlint.topics.contracts.claim import Breach, BreachInText, DeclaresPackage, LacksPackage, NothingInScope
from adrlint.topics.contracts.facts import manifests_in_scope, offences
from adrlint.topics.contracts.model import Constraint, Demand
from adrlint.verifier.claims import BlockedError, Candidate, Label

_MOST_MANIFESTS_SHOWN = 5


def breaches(constraints: Iterable[Constraint], repo: Repository) -> Iterator[Candidate]:
    """A runaway pattern blocks the rule, though only after the other constraints are checked."""
    runaways: list[str] = []
    for constraint in constraints:
        claims, runaway = offences(repo, constraint)
        for claim in claims:
            match claim:
                case BreachInText():
                    yield _candidate(claim, claim.span, claim.record)
                case DeclaresPackage():
                    yield _candidate(claim, claim.dependency.span)
                case LacksPackage():
                    yield _lacking(claim, repo)
                case NothingInScope() if constraint.span:
                    yield _candidate(claim, constraint.span)
        runaways += [f"{runaway} ({constraint.author})"] * bool(runaway)
    if runaways:
        raise BlockedError("; ".join(runaways))


def _lacking(claim: LacksPackage, repo: Repository) -> Candidate:
    constraint = claim.constraint
    paths = manifests_in_scope(constraint, repo)[:_MOST_MANIFESTS_SHOWN]
    searched = [repo.workspace.first_line(path) for path in paths]
    # A rule's own file is no place to send someone whose manifest lacks a package.
    at = constraint.span if constraint.record and constraint.span else searched[0]
    candidate = _candidate(claim, at)
    others = tuple(Label(span, "searched") for span in searched if span != at)
    return candidate._replace(related=candidate.related + others)


def _fact(claim: Breach) -> str:
    if isinstance(claim, DeclaresPackage):
        return f"`{claim.dependency.name}` is declared"
    scope, subject = claim.constraint.scope, f"`{claim.constraint.subject}`"
    part = f"{scope.section} section" if scope.section else scope.field and f"{scope.field} field"
    if isinstance(claim, BreachInText) and claim.lacks_part:
        return f"there is no {part}"
    place = f" in the {part}" if part else ""
    return {
        Demand.REQUIRED_PACKAGE: f"no manifest declares {subject}",
        Demand.FORBIDDEN_IMPORT: f"{subject} is imported",
        Demand.FORBIDDEN_PATTERN: f"{subject} occurs{place}",
        Demand.REQUIRED_PATTERN: f"nothing matches {subject}{place}",
    }[claim.constraint.demand]


def _candidate(claim: Breach, at: Span, record: Record | None = None) -> Candidate:
    constraint, written, fact = claim.constraint, claim.constraint.span, _fact(claim)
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
