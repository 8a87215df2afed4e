"""CONTRACT: users' rules, and constraints in records and in .rune/contract.md.

The survey runs in every repository, so what only a constraint needs is imported where it is used.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from adrlint.base.counting import count
from adrlint.files.files import Workspace
from adrlint.model.repository import Repository
from adrlint.model.scopes import scope_of
from adrlint.topics.contracts.presence import declarations, is_binding
from adrlint.verifier.claims import Candidate, Context, State, Survey


def survey(repo: Repository, context: Context) -> Survey | None:
    found = declarations(repo)
    scoped = sum(bool(scope_of(record).globs) for record in repo.log.records)
    if not (found or scoped or context.user_rules or repo.config.rule_paths):
        return None
    binding = sum(
        len(declaration.constraints) for declaration in found if is_binding(declaration.record, repo)
    )
    idle = sum(len(declaration.constraints) for declaration in found) - binding
    parts = [
        count(len(context.user_rules), "rule") if context.user_rules else "",
        count(binding, "constraint") if found else "",
        f"{idle} more in dead or proposed records" if idle else "",
        count(scoped, "declared scope") if scoped else "",
    ]
    return Survey(State.CHECKED, ", ".join(filter(None, parts)) or "paths of rule files")


def user_rules(workspace: Workspace) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The detector is set here, after the table is checked: a repository's file never chooses code."""
    from adrlint.topics.contracts.rule_files import read_rules

    for path, table in read_rules(workspace):
        yield path, {**table, "detector": "contracts.detect:user_rule", "origin": path}


def user_rule(repo: Repository, context: Context) -> Iterator[Candidate]:
    from adrlint.topics.contracts.breaches import breaches
    from adrlint.topics.contracts.declarations import place_of
    from adrlint.topics.contracts.schema import read_constraints

    [rule] = context.user_rules
    path = rule["origin"]
    file = repo.workspace.text(path) if repo.workspace.is_file(path) else None
    constraints = [
        replace(
            constraint,
            author=path,
            span=place_of(constraint, file.span(0, len(file.text))) if file else None,
            message=rule["message"],
        )
        for constraint in read_constraints(rule["matcher"])
    ]
    return breaches(constraints, repo)


def record_constraint(repo: Repository) -> Iterator[Candidate]:
    return _declared(repo, in_records=True)


def project_constraint(repo: Repository) -> Iterator[Candidate]:
    return _declared(repo, in_records=False)


def _declared(repo: Repository, *, in_records: bool) -> Iterator[Candidate]:
    from adrlint.topics.contracts.breaches import breaches

    found = (d for d in declarations(repo) if bool(d.record) == in_records and is_binding(d.record, repo))
    return breaches([constraint for declaration in found for constraint in declaration.constraints], repo)


def invalid_constraint(repo: Repository) -> Iterator[Candidate]:
    from adrlint.topics.contracts.claim import InvalidConstraint

    for declaration in declarations(repo):
        if declaration.fault:
            yield Candidate(
                f"These constraints are not enforced: {declaration.fault}",
                InvalidConstraint(declaration),
                at=declaration.span.whole_line,
                records=(declaration.record,) if declaration.record else (),
            )


def empty_scope(repo: Repository) -> Iterator[Candidate]:
    from adrlint.topics.contracts.aims import aims, has_match, likely_meant
    from adrlint.topics.contracts.claim import MatchesNothing

    for glob, aim in aims(repo).items():
        if not has_match(glob, repo):
            effect = "the constraint checks" if aim.constraints else "the record governs"
            meant = likely_meant(repo, glob)
            yield Candidate(
                f"`{glob.pattern}` matches no file, so {effect} nothing there",
                MatchesNothing(glob),
                at=glob.span,
                records=(aim.record,) if aim.record else (),
                subject=glob.pattern,
                help=f"Did you mean `{meant}`?" if meant else "",
            )
