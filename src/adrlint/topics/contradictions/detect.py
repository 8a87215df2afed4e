"""ADR: two statuses of a record disagree, or its title and its file's name, or a link's text and target."""

from collections.abc import Iterator

from adrlint.model.records.model import Record, Status
from adrlint.model.repository import Repository
from adrlint.topics.contradictions.claim import StatusesDisagree, TextNamesOtherRecord, TitleHasOtherNumber
from adrlint.topics.contradictions.numbers import differs, title_number
from adrlint.verifier.claims import Candidate, Label


def contradiction(repo: Repository) -> Iterator[Candidate]:
    for record in repo.log.records:
        yield from _statuses(record)
        yield from _title(record)
    yield from _links(repo)


def _statuses(record: Record) -> Iterator[Candidate]:
    others = (s for s in record.statements if s.status not in (record.status, Status.UNKNOWN))
    if not record.declared and (other := next(others, None)):
        yield Candidate(
            f"{record.id} is {other.status} here, and {record.status} in another place",
            StatusesDisagree(record, other),
            at=other.word,
            related=(Label(record.status_span, f"read as {record.status}"),),
            records=(record,),
            help="Correct whichever of the two is out of date.",
        )


def _title(record: Record) -> Iterator[Candidate]:
    title = title_number(record)
    if title and differs(title.number, record):
        yield Candidate(
            f"the title has the number {title.number}, and the file's name {record.number}",
            TitleHasOtherNumber(record),
            at=record.title_span,
            records=(record,),
            help="Give the title the file's number, or rename the file.",
        )


def _links(repo: Repository) -> Iterator[Candidate]:
    for reference, found in repo.fallible_citations(repo.searched):
        record = found.record
        if found.by == "path" and reference.number and record and differs(reference.number, record):
            yield Candidate(
                f"the text names number {reference.number}, but the link opens {record.id}",
                TextNamesOtherRecord(reference),
                at=reference.span,
                related=(Label(record.title_span, "it opens this record"),),
                records=(record,),
                help="Correct the link's text or its target.",
                group=f"{reference.number} → {record.key}",
            )
