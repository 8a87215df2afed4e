"""Proves or refutes that a plan drifts, or goes against a decision."""

import re

from adrlint.base.credentials import redact
from adrlint.base.words import pattern
from adrlint.files import globs
from adrlint.model.plans import Task, plans, task_of, tasks_left_open, unfinished_files, unlisted_phase_files
from adrlint.model.progress import Progress, is_plain
from adrlint.model.prose.genre import Genre, genre_of
from adrlint.model.prose.stance import Stance, stance_of
from adrlint.model.repository import Repository
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import plain, sentence_at
from adrlint.topics.flow.decisions import live_decisions, rejected_by
from adrlint.topics.flow.plans.claim import (
    HasTwoActivePhases,
    LacksPhaseFile,
    LeftTasksOpen,
    OmitsPhaseFile,
    PlanDrifts,
    TakesUpRejected,
)
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute


@confirm(PlanDrifts)
def drifts(claim: PlanDrifts, repo: Repository) -> Ruling:
    """The plan's table and its phase files, read again, disagree. A status proves it only in a plain word."""
    if claim.plan not in plans(repo) or not _has_drifted(claim, repo):
        return refute("no plan has that fault")
    if isinstance(claim, LeftTasksOpen) and not is_plain(claim.phase.status.text):
        return doubt("the status says more than that the phase is done, and may account for them")
    if isinstance(claim, HasTwoActivePhases) and sum(is_plain(p.status.text) for p in claim.plan.active) < 2:
        return doubt("a status says more than that its phase is active; one word would settle it")
    return prove("the plan's table and the files show it")


def _has_drifted(claim: PlanDrifts, repo: Repository) -> bool:
    plan = claim.plan
    match claim:
        case LacksPhaseFile(phase=phase) if phase in plan.phases and phase.file and phase.file_span:
            return not repo.workspace.is_file(phase.file)
        case LeftTasksOpen(phase=phase) if phase in plan.phases:
            return claim.tasks == tasks_left_open(phase, repo) != ()
        case OmitsPhaseFile():
            return unlisted_phase_files(repo).get(claim.path) == plan
    return isinstance(claim, HasTwoActivePhases) and len(plan.active) > 1


@confirm(TakesUpRejected)
def takes_up_rejected(claim: TakesUpRejected, repo: Repository) -> Ruling:
    """Never proved: an unfinished plan names what a live decision rejected, but perhaps for another use."""
    mention, record = claim.mention, claim.record
    rejected = rejected_by(repo, record) if record in live_decisions(repo) else {}
    if mention.path not in unfinished_files(repo) or mention.text.lower() not in map(str.lower, rejected):
        return refute("no unfinished plan names here what a live decision rejected")
    return doubt("if the plan means the use that was rejected, change it or supersede the decision")


@check(PlanDrifts, Gate.CURRENT, "shelved-plan")
def shelved(claim: PlanDrifts, repo: Repository) -> Ruling | None:
    """A plan that nobody follows. Its status says that it was dropped, or it is listed under `history`."""
    if globs.matches(repo.config.history, claim.plan.path):
        return refute("the configuration lists the plan under `history`")
    return refute("the plan was set aside") if claim.plan.stated is Progress.SHELVED else None


@check(LacksPhaseFile, Gate.IDENTITY, "phase-file-not-due")
def not_due(claim: LacksPhaseFile, repo: Repository) -> Ruling | None:
    """No file is missing. Its path is written from the root, or the row says that it comes later or never."""
    span = claim.phase.file_span
    assert span
    if "/" in span.text and repo.workspace.is_file(span.text.lstrip("/")):
        return refute("the path is written from the root")
    rest_of_cell = span.file.text[span.end : span.whole_line.end].partition("|")[0]
    if claim.phase.progress is Progress.SHELVED or pattern("flow.wording.not_yet_written").search(
        rest_of_cell
    ):
        return refute("the row says that the phase is put off or not yet written")
    return None


@check(OmitsPhaseFile, Gate.PRECEDENT, "listed-elsewhere")
def listed_elsewhere(claim: OmitsPhaseFile, repo: Repository) -> Ruling | None:
    """Listed after all. The plan or one of its phase files names the file outside the table."""
    name = claim.path.rpartition("/")[2]
    documents = filter(None, map(repo.document, claim.plan.paths))
    naming = next((document for document in documents if name in document.visible), None)
    return refute(f"{naming.file.path} names it") if naming else None


@check(HasTwoActivePhases, Gate.PRECEDENT, "parallel-phases")
def parallel(claim: HasTwoActivePhases, repo: Repository) -> Ruling | None:
    """Parallel phases. The plan says that some run side by side."""
    if pattern("flow.wording.parallel").search(claim.plan.document.visible):
        return harmless("the plan has phases that run in parallel")
    return None


@check(LeftTasksOpen, Gate.PRECEDENT, "task-put-off")
def put_off(claim: LeftTasksOpen, repo: Repository) -> Ruling | None:
    """Left on purpose. Each unticked task is struck out, or marked as deferred or optional."""
    return refute("the open tasks are marked as put off") if all(map(_is_put_off, claim.tasks)) else None


def _is_put_off(task: Task) -> bool:
    block = task.block
    # "Support optional fields" is a task; "(optional)" is a remark on one.
    remarks = re.findall(r"(?:^|[(\[:]|\s[—–-]+\s)[\s*_]*([^()\[\]:]{1,14})", block.span.text)
    heading = [block.section.span.text] if block.section and block.section.level > 1 else []
    return "~~" in block.span.text or any(
        pattern("flow.wording.put_off").search(text) for text in (*remarks, *heading)
    )


@check(TakesUpRejected, Gate.CURRENT, "not-planned")
def not_planned(claim: TakesUpRejected, repo: Repository) -> Ruling | None:
    """Not part of the work ahead. It is in a finished task or phase, or in background, risks or non-goals."""
    mention = claim.mention
    document = parse(mention.file)
    block = document.block_at(mention.start)
    genre, reason = genre_of(mention, repo)
    if block is None or genre in (Genre.HISTORICAL, Genre.SAMPLE):
        return refute(reason if block else "it is no part of the text")
    task = task_of(block)
    closed = (phase for plan in plans(repo) for phase in plan.phases if not phase.progress.is_open)
    if (task and task.is_ticked) or any(phase.status.whole_line == mention.whole_line for phase in closed):
        return refute("that work is finished or put off")
    labels = [heading.span.text for heading in block.headings if heading.level > 1]
    labels += [block.lead.span.text] if block.lead and block.lead.span.text.rstrip("*").endswith(":") else []
    label = next((label for label in labels if pattern("flow.wording.aside").search(label)), None)
    return refute(f"it stands under '{plain(redact(label))[:40]}'") if label else None


@check(TakesUpRejected, Gate.PRECEDENT, "plan-declines")
def declines(claim: TakesUpRejected, repo: Repository) -> Ruling | None:
    """The plan agrees. Its sentence avoids, removes or replaces the rejected option."""
    mention = claim.mention
    stance, reason = stance_of(mention)
    if stance in (Stance.PAST, Stance.WARNS):
        return refute(reason)
    sentence, text = sentence_at(parse(mention.file), mention.start), mention.file.text
    clause = re.split(r"[;|]|\bthen\b|\bbut\b", text[sentence.start : mention.start])[-1]
    if pattern("flow.wording.declining").search(clause) or pattern("flow.wording.declined").search(
        text[mention.end : sentence.end]
    ):
        return refute("the sentence turns it down too")
    return None


@check(TakesUpRejected, Gate.MISLEADS, "chosen-elsewhere")
def chosen_elsewhere(claim: TakesUpRejected, repo: Repository) -> Ruling | None:
    """Rejected for one use only. Another live decision chose it."""
    chosen = re.compile(rf"(?i)(.*?)\b{re.escape(claim.mention.text)}\b")
    for record in live_decisions(repo):
        before = chosen.match(record.title)
        if record is not claim.record and before and not pattern("flow.wording.declining").search(before[1]):
            return refute(f"'{record.title}' chose it")
    return None
