"""Class 4: libraries that records choose, against manifests and lockfiles."""

from collections.abc import Iterator

from adrlint.model.choices.model import Choice, undeclared_choices
from adrlint.model.repository import Repository
from adrlint.topics.packages.claim import LacksChosenPackage
from adrlint.verifier.claims import Candidate, Label


def chosen_option_absent(repo: Repository) -> Iterator[Candidate]:
    for choice in undeclared_choices(repo):
        yield _candidate(repo, choice)


def _candidate(repo: Repository, choice: Choice) -> Candidate:
    record, name = choice.record, " ".join(choice.mention.span.text.split())
    where = "" if choice.scope == "." else f" in {choice.scope}"
    message = f"{record.id} names {name}, which no manifest{where} declares"
    related = []
    if choice.binds(repo):
        from adrlint.topics.packages.evidence import in_another_app, replacement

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
