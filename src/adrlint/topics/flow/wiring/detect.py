"""FLOW: calls and signals between installed skills."""

from collections.abc import Iterator
from difflib import get_close_matches

from adrlint.model.repository import Repository
from adrlint.topics.flow.calls import is_outside, missing_calls, partial_toolkits
from adrlint.topics.flow.skills import Direction, short_name, skills
from adrlint.topics.flow.wiring.claim import CallsMissingSkill, IsListedOneWay, ListensInVain
from adrlint.verifier.claims import Candidate, Label

_NAMES_SHOWN = 5


def missing_skill(repo: Repository) -> Iterator[Candidate]:
    for entry, skill in missing_calls(repo).items():
        claim = CallsMissingSkill(skill, entry)
        lacking = partial_toolkits(repo).get(skill.toolkit)
        if lacking and not is_outside(entry):
            shown = ", ".join(lacking[:_NAMES_SHOWN]) + ", ..." * (len(lacking) > _NAMES_SHOWN)
            message = f"the skills in {skill.toolkit} call {len(lacking)} that are not installed: {shown}"
            yield Candidate(message, claim, entry.span, subject=skill.toolkit, group=skill.toolkit)
            continue
        alike = get_close_matches(
            short_name(entry.name), [other.name for other in skills(repo).every], 1, 0.8
        )
        yield Candidate(
            f"{skill.name} calls {entry.name}, which is not installed",
            claim,
            at=entry.span,
            subject=entry.name,
            help=f"Did you mean {alike[0]}?" if alike else "",
        )


def one_way_call(repo: Repository) -> Iterator[Candidate]:
    installed = skills(repo)
    listed = (
        (skill, way, entry) for skill in installed.wired for way in Direction for entry in skill.entries(way)
    )
    for skill, way, entry in listed:
        other = installed.named(entry.name, skill)
        if other and other is not skill and not other.lists_skill(skill, way.opposite):
            lacking = other.lists.get(way.opposite)
            other_end = lacking.heading.span if lacking else other.file.line_span(1)
            yield Candidate(
                f"{skill.name} lists {other.name} under {way}, but is not in its {way.opposite}",
                IsListedOneWay(skill, way, entry, other),
                at=entry.span,
                related=(Label(other_end, f"no {skill.name} here"),),
                subject=other.name,
                help=f"Add {skill.name} to {way.opposite} in {other.file.path}, or remove this line.",
                group=f"{skill.file.path}:{way}:{other.name}",
            )


def unheard_signal(repo: Repository) -> Iterator[Candidate]:
    installed = skills(repo)
    awaited = [(skill, signal) for skill in installed.wired for signal in skill.signals("listen")]
    for skill, signal in awaited:
        if signal.text.lower() not in installed.emitted:
            alike = get_close_matches(signal.text.lower(), installed.emitted, 1, 0.85)
            yield Candidate(
                f"{skill.name} listens for {signal.text}, which no installed skill emits",
                ListensInVain(skill, signal.text),
                at=signal,
                subject=signal.text,
                help=f"Did you mean {alike[0]}?" if alike else "",
            )
