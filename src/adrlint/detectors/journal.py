"""JOURNAL: whether there is a journal, and the secrets in it."""

from collections.abc import Iterator

from adrlint.claims.base import Candidate, State, Survey
from adrlint.claims.journal import HoldsSecret
from adrlint.credentials import find_secrets
from adrlint.detectors.surveys import count
from adrlint.journal.files import journal_files, journal_records
from adrlint.repository import Repository

_NOT_TEXT = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")


def survey(repo: Repository) -> Survey | None:
    files, records = journal_files(repo), journal_records(repo)
    if not files.every and not records:
        return None
    progress = len(files.pages) + bool(files.modules) + bool(files.graph)
    counts = (
        count(len(records), "record"),
        count(len(files.risks), "risk"),
        count(progress, "progress file"),
    )
    return Survey(State.CHECKED, ", ".join(counts))


def secret(repo: Repository) -> Iterator[Candidate]:
    from adrlint.journal.decisions import decisions, is_opted_in

    records = [decision.record for decision in decisions(repo) if is_opted_in(decision, repo)]
    for path in sorted({*journal_files(repo).every, *(record.path for record in records)}):
        file = None if path.lower().endswith(_NOT_TEXT) else repo.workspace.text(path)
        if file is None:
            continue
        for found in find_secrets(file.text):
            # Empty, because the fingerprint is a hash of it and would give a weak password away.
            at = file.span(found.start, found.start)
            yield Candidate(f"this line holds {found.kind}", HoldsSecret(found), at=at, subject=found.kind)
