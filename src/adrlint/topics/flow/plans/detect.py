"""FLOW: plans that drift from their phase files or from the decisions."""

import re
from collections.abc import Iterator
from itertools import islice

from adrlint.base.counting import count
from adrlint.model.plans import plan_files, plans, tasks_left_open, unfinished_files, unlisted_phase_files
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository
from adrlint.topics.flow.decisions import live_decisions, rejected_by
from adrlint.topics.flow.plans.claim import (
    HasTwoActivePhases,
    LacksPhaseFile,
    LeftTasksOpen,
    OmitsPhaseFile,
    TakesUpRejected,
)
from adrlint.verifier.claims import Candidate, Label

_TASKS_SHOWN = 3
_MOST_MENTIONS = 100


def plan_drift(repo: Repository) -> Iterator[Candidate]:
    for plan in plans(repo):
        if len(active := plan.active) > 1:
            yield Candidate(
                f"{len(active)} phases are active at once: {', '.join(phase.id for phase in active)}",
                HasTwoActivePhases(plan),
                at=active[1].status,
                related=tuple(
                    Label(phase.status, "also active") for phase in active if phase is not active[1]
                ),
                subject="active phases",
                help="Leave one phase active, so that work resumes in one place.",
            )
        for phase in plan.phases:
            if phase.file_span and phase.file and not repo.workspace.is_file(phase.file):
                message = f"phase {phase.id} names {phase.file}, which is not there"
                remedy = "Write the phase file, or correct its name."
                yield Candidate(
                    message, LacksPhaseFile(plan, phase), phase.file_span, subject=phase.file, help=remedy
                )
            elif unticked := tasks_left_open(phase, repo):
                left = count(len(unticked), "unticked task")
                yield Candidate(
                    f"phase {phase.id} is marked done, but {phase.file} has {left}",
                    LeftTasksOpen(plan, phase, unticked),
                    at=phase.status,
                    related=tuple(
                        Label(task.block.span.whole_line, "not ticked") for task in unticked[:_TASKS_SHOWN]
                    ),
                    subject=phase.file,
                    help="Tick the tasks that are done; move the others, or reopen the phase.",
                )
    for path, plan in unlisted_phase_files(repo).items():
        yield Candidate(
            f"{plan.path} does not list this phase file",
            OmitsPhaseFile(plan, path),
            at=plan_files(repo)[path].file.line_span(1),
            related=(Label(plan.phases[-1].status.whole_line, "its last phase"),),
            subject=path,
            help="Add a row for it to the plan, or remove it.",
        )


def plan_contradicts_decision(repo: Repository) -> Iterator[Candidate]:
    documents = [document for path in sorted(unfinished_files(repo)) if (document := repo.document(path))]
    lowered = {document: document.visible.lower() for document in documents}
    for record in live_decisions(repo) if documents else ():
        for name, rejection in rejected_by(repo, record).items():
            for document in (document for document in documents if name.lower() in lowered[document]):
                matches = re.finditer(rf"(?i)(?<![\w/.-]){re.escape(name)}(?![\w/])", document.visible)
                for match in islice(matches, _MOST_MENTIONS):
                    mention = document.file.span(*match.span())
                    yield Candidate(
                        f"the plan takes up {name}, which {_called(record)} rejected",
                        TakesUpRejected(mention, record),
                        at=mention,
                        related=(Label(rejection, "rejected here"),),
                        records=(record,),
                        subject=name,
                        group=f"{mention.path}:{record.key}:{name.lower()}",
                    )


def _called(record: Record) -> str:
    return record.id if record.number else f"the decision '{record.title}'"
