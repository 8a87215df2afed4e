"""What a run read: the facts behind the ledger, for every format."""

from collections import Counter

from adrlint.model.records.model import Home, Status
from adrlint.model.repository import Repository


def status_counts(repo: Repository, home: Home) -> dict[Status, int]:
    counts = Counter(record.status for record in repo.log.records_in(home))
    return {status: counts[status] for status in Status if counts[status]}


def row_counts(repo: Repository, home: Home) -> list[tuple[str, int]]:
    """Of each index. A record that is listed twice counts once; a row for one that is gone counts too."""
    from adrlint.model.indexes import indexes_of

    indexes = (index for index in indexes_of(repo) if index.home == home)
    return [(index.path, len({row.record or row.block for row in index.rows})) for index in indexes]
