"""Calls that lead nowhere."""

import re
from collections import defaultdict

from adrlint.base.words import pattern
from adrlint.model.repository import Repository, derived
from adrlint.topics.flow.skills import Direction, Entry, Skill, short_name, skills

# One or two missing names are slips. More mean that only a part of the toolkit was installed.
_FEWEST_FOR_A_PART = 3


@derived
def missing_calls(repo: Repository) -> dict[Entry, Skill]:
    installed = skills(repo)
    calls = ((skill, entry) for skill in installed.wired for entry in skill.entries(Direction.CALLS))
    return {entry: skill for skill, entry in calls if not installed.named(entry.name, skill)}


def is_outside(entry: Entry) -> bool:
    """Whether the list marks a call as external or optional."""
    block = entry.block
    remarks = re.findall(r"\([^()]*\)", block.span.text)
    tags = [
        cell.text for cell in block.cells if len(cell.text.split()) == 1 and not cell.holds(entry.span.start)
    ]
    frames = [frame.span.text for frame in (block.lead, block.section) if frame]
    is_marked = pattern("flow.wording.outside").search(" ".join([*remarks, *tags, *frames]))
    return bool(is_marked or pattern("flow.wording.optional").search(block.span.text))


@derived
def partial_toolkits(repo: Repository) -> dict[str, list[str]]:
    """Each partly installed toolkit, with the skills that it lacks."""
    lacking = defaultdict(set)
    for entry, skill in missing_calls(repo).items():
        if not is_outside(entry):
            lacking[skill.toolkit].add(short_name(entry.name))
    return {toolkit: sorted(names) for toolkit, names in lacking.items() if len(names) >= _FEWEST_FOR_A_PART}
