"""ADR: an index and its records disagree."""

from adrlint.claims.base import Claim
from adrlint.documents.parse import parse
from adrlint.records.indexes import Index, Row, read_index
from adrlint.records.model import Record, Statement
from adrlint.repository import Repository, derived


@derived
def indexes_of(repo: Repository) -> list[Index]:
    files = ((home, repo.workspace.text(path)) for home, paths in repo.log.indexes.items() for path in paths)
    return [index for home, file in files if file and (index := read_index(parse(file), home, repo.log))]


class IndexClaim(Claim):
    index: Index


class LacksRow(IndexClaim):
    record: Record


class ListsNothing(IndexClaim):
    row: Row


class GivesOtherStatus(IndexClaim):
    row: Row
    record: Record
    given: Statement
