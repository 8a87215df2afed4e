"""Class 4: libraries that records choose, against manifests and lockfiles."""

from collections.abc import Iterator

from adrlint.choices.evidence import in_another_app, replacement
from adrlint.choices.model import Choice, choices, undeclared_choices
from adrlint.claims.base import Candidate, Label, State, Survey
from adrlint.claims.packages import LacksChosenPackage
from adrlint.dependencies.inventory import inventory_of
from adrlint.detectors.surveys import count, nothing_to_check
from adrlint.repository import Repository


def survey(repo: Repository) -> Survey:
    if reason := nothing_to_check(repo):
        return reason
    inventory = inventory_of(repo.workspace)
    if not inventory.manifests:
        return Survey(State.NOT_APPLICABLE, "no manifest")
    chosen = sum(choice.binds(repo) for choice in choices(repo))
    detail = f"{count(chosen, 'chosen package')}, {count(len(inventory.manifests), 'manifest')}"
    if any(choice.binds(repo) for choice in undeclared_choices(repo)) and (broken := inventory.broken):
        detail += f"; absence is not proven: {count(len(broken), 'manifest')} could not be read"
    return Survey(State.CHECKED, detail)


def chosen_option_absent(repo: Repository) -> Iterator[Candidate]:
    for choice in undeclared_choices(repo):
        yield _candidate(repo, choice)


def _candidate(repo: Repository, choice: Choice) -> Candidate:
    record, name = choice.record, " ".join(choice.mention.span.text.split())
    where = "" if choice.scope == "." else f" in {choice.scope}"
    message = f"{record.id} names {name}, which no manifest{where} declares"
    related = []
    if choice.binds(repo):
        message = f"{record.id} chooses {name}, but no manifest or lockfile{where} has it"
        if instead := replacement(repo, choice):
            related.append(Label(*instead))
        if elsewhere := in_another_app(repo, choice):
            message += f"; only another app does, in {elsewhere.span.path}"
            related.append(Label(elsewhere.span, "another app declares it here"))
    if record.statements:
        related.append(Label(record.status_span, "its status"))
    return Candidate(
        message,
        LacksChosenPackage(choice),
        at=choice.mention.span,
        related=tuple(related),
        records=(record,),
        subject=choice.library.name,
    )
