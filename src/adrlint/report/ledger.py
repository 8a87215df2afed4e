"""What a run read: the facts behind the ledger, for every format."""

from collections import Counter
from typing import NamedTuple

from adrlint.records.citations import find_citations
from adrlint.records.model import Home, Status
from adrlint.repository import Repository


class IndexCount(NamedTuple):
    path: str
    rows: int
    """Distinct records that it lists, whether they are there or not."""


class HomeEntry(NamedTuple):
    home: Home
    records: int
    statuses: dict[Status, int]
    indexes: list[IndexCount]


def home_entries(repo: Repository) -> list[HomeEntry]:
    entries = []
    for home in repo.log.homes:
        counts = Counter(record.status for record in repo.log.records_in(home))
        statuses = {status: counts[status] for status in Status if counts[status]}
        indexes = [IndexCount(path, _rows_in(path, repo)) for path in repo.log.indexes[home]]
        entries.append(HomeEntry(home, counts.total(), statuses, [index for index in indexes if index.rows]))
    return entries


def _rows_in(path: str, repo: Repository) -> int:
    file = repo.workspace.text(path)
    citations = find_citations(file, repo.log) if file else ()
    return len({citation.record or citation.span.text for citation in citations})
