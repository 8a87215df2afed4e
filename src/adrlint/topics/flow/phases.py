"""Phases that the workflow's side files name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import entry
from adrlint.model.plans import PHASE_ID, Plan, plans
from adrlint.model.records.fields import read_fields
from adrlint.model.records.names import normal_number
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.model import Document
from adrlint.topics.flow.presence import PHASE_RULES, RESUME_NOTE

_HEADING = lazy_regex(r"\W{0,4}phases?\b[\s:*_]*", re.IGNORECASE)
_LEAD = lazy_regex(r"[\s*_`]*(?:phase\b)?[\s:*_#]*", re.IGNORECASE)
_JOINER = lazy_regex(r" ?(?:[,/&+–-]|and|to) ?")
_WORD = lazy_regex(r"[a-z]+", re.IGNORECASE)


class PhaseName(NamedTuple):
    """A phase's id, or its name where no id is given."""

    key: str
    span: Span


def workflow_phases() -> set[str]:
    """The ids and names of the workflow's own steps."""
    phases = entry("flow.phases")
    return {*phases, *filter(None, phases.values())}


@derived
def named_phases(repo: Repository) -> list[PhaseName]:
    rules = repo.document(PHASE_RULES) if repo.workspace.is_file(PHASE_RULES) else None
    note = resume_note(repo)
    return [*(phases_in_headings(rules) if rules else ()), *(_phases_in_note(note) if note else ())]


def resume_note(repo: Repository) -> Document | None:
    return repo.document(RESUME_NOTE) if repo.workspace.is_file(RESUME_NOTE) else None


def plans_of_note(repo: Repository) -> list[Plan]:
    """The master plans that the resume note names, else all of them."""
    masters = [plan for plan in plans(repo) if plan.phases] if resume_note(repo) else []
    return [plan for plan in masters if is_named_in_note(plan, repo)] or masters


def is_named_in_note(plan: Plan, repo: Repository) -> bool:
    note = resume_note(repo)
    return note is not None and any(path.rpartition("/")[2] in note.visible for path in plan.paths)


def phases_in_headings(document: Document) -> Iterator[PhaseName]:
    for heading in document.headings:
        label = _HEADING.match(heading.span.text)
        # "Phase rules" is the file's title, and "Phase: deploy" names one.
        if label and (heading.level > 1 or ":" in label[0] or PHASE_ID.match(heading.span.text, label.end())):
            yield from _names(heading.span._replace(start=heading.span.start + label.end()))


def _phases_in_note(document: Document) -> Iterator[PhaseName]:
    for field in read_fields(document, document.blocks):
        if field.name in ("phase", "current phase"):
            yield from _names(field.value)


def _names(span: Span) -> Iterator[PhaseName]:
    file = span.file
    lead = _LEAD.match(file.text, span.start, span.end)
    position = lead.end() if lead else span.start
    word = _WORD.match(file.text, position, span.end)
    if word and word[0].lower() not in ("rules", "specific"):
        yield PhaseName(word[0].lower(), file.span(*word.span()))
    while written := PHASE_ID.match(file.text, position, span.end):
        yield PhaseName(normal_number(written[0]), file.span(*written.span()))
        joiner = _JOINER.match(file.text, written.end(), span.end)
        # "2/5" is the second of five.
        if not joiner or joiner[0] == "/":
            break
        position = joiner.end()
