"""Class 4's line of the coverage block. It loads nothing where there is no record or no manifest."""

from adrlint.base.counting import count
from adrlint.model.repository import Repository
from adrlint.topics.surveys import nothing_to_check
from adrlint.verifier.claims import State, Survey


def survey(repo: Repository) -> Survey:
    if reason := nothing_to_check(repo):
        return reason
    from adrlint.model.dependencies import inventory_of

    inventory = inventory_of(repo)
    if not inventory.manifests:
        return Survey(State.NOT_APPLICABLE, "no manifest")
    from adrlint.model.choices.model import choices, undeclared_choices

    chosen = sum(choice.binds(repo) for choice in choices(repo))
    detail = f"{count(chosen, 'chosen package')}, {count(len(inventory.manifests), 'manifest')}"
    if absent := [choice for choice in undeclared_choices(repo) if choice.binds(repo)]:
        from adrlint.topics.packages.evidence import unread_manifests

        if broken := {path for choice in absent for path in unread_manifests(repo, choice)}:
            detail += f"; absence is not proven: {count(len(broken), 'manifest')} could not be read"
    return Survey(State.CHECKED, detail)
