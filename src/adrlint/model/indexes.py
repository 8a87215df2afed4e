"""The indexes of a repository's logs."""

from collections import defaultdict

from adrlint.base.places import is_prose
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile
from adrlint.base.words import pattern
from adrlint.model.prose.genre import Genre, genre_of_file
from adrlint.model.records.folders import is_named_like_a_home
from adrlint.model.records.indexes import Index, Row, read_index
from adrlint.model.records.model import Home, Record
from adrlint.model.records.names import name_of, shares_most_words
from adrlint.model.records.sorting import is_index
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.model import Block
from adrlint.syntax.documents.parse import parse

_FEWEST_ROWS_OUTSIDE = 3
_LONGEST_OPENING = 30
_OPENS_A_ROW = lazy_regex(r"\s*(?:[-*+|]|\d+[.)])[\W\d]*")


@derived
def indexes_of(repo: Repository) -> list[Index]:
    """Those in the homes."""
    files = filter(None, map(repo.workspace.text, _pages(repo)))
    return [index for file in files for index in indexes_in(repo, file)]


@derived
def every_index(repo: Repository) -> list[Index]:
    files = (file for file in repo.searched if file.path not in _pages(repo))
    return [*indexes_of(repo), *(index for file in files for index in indexes_in(repo, file))]


@derived
def _pages(repo: Repository) -> dict[str, list[Home]]:
    pages = defaultdict(list)
    for home, paths in repo.log.indexes.items():
        for path in paths:
            pages[path].append(home)
    return pages


@derived
def indexes_in(repo: Repository, file: TextFile) -> list[Index]:
    """Outside a home, a current page that lists half a log under a name or heading about decisions."""
    if homes := _pages(repo).get(file.path):
        return list(filter(None, (read_index(parse(file), home, repo.log) for home in homes)))
    if repo.log.home_holding(file.path) or len(set(repo.cited_in(file).records)) < _fewest_rows(repo):
        return []
    return list(filter(None, (_read_outside(file, home, repo) for home in _homes_listed(file, repo))))


@derived
def _fewest_rows(repo: Repository) -> float:
    return min((_rows_needed(home, repo) for home in repo.log.homes), default=_FEWEST_ROWS_OUTSIDE)


def _homes_listed(file: TextFile, repo: Repository) -> list[Home]:
    """By the look of the lines, which spares most pages the parser."""
    cited: dict[Home, set[Record]] = defaultdict(set)
    for citation in repo.citations_in(file) if is_prose(file.path) else ():
        start = citation.span.start
        before = file.text[max(start - _LONGEST_OPENING, 0) : start].rpartition("\n")[2]
        if (record := citation.record) and _OPENS_A_ROW.fullmatch(before):
            cited[record.home].add(record)
    return [home for home, records in cited.items() if not home.is_file and _is_much(records, home, repo)]


def _is_much(records: set[Record], home: Home, repo: Repository) -> bool:
    return len(records) >= _rows_needed(home, repo)


def _rows_needed(home: Home, repo: Repository) -> float:
    return max(_FEWEST_ROWS_OUTSIDE, len(repo.log.records_in(home)) / 2)


def _read_outside(file: TextFile, home: Home, repo: Repository) -> Index | None:
    if genre_of_file(repo, file).genre not in (Genre.GOVERNING, Genre.LIVING):
        return None
    document = parse(file)
    sections: set[Block] = set()
    for heading in document.headings:
        if heading.section in sections or _names_the_log(heading.span.text):
            sections.add(heading)
    is_named = is_named_as_an_index(file.path)
    blocks = (block for block in document.blocks if is_named or block.section in sections)
    index = read_index(document, home, repo.log, blocks)
    is_of_this_log = index and 2 * sum(map(_names_its_record, index.rows)) > len(index.rows)
    return index if index and is_of_this_log and _is_much(index.listed, home, repo) else None


def is_named_as_an_index(path: str) -> bool:
    """`adrs.md` or `decision-log.md`, but not `adr-review.md`."""
    slug = name_of(path).slug
    return _names_the_log(slug) and (is_index(path) or is_named_like_a_home(slug))


def _names_its_record(row: Row) -> bool:
    """By its file or its title. A table that only refers to numbers is about something else."""
    if row.record is None or row.reference.target:
        return row.record is not None
    return any(shares_most_words(part.text, row.record.title) for part in row.block.cells or [row.block.span])


def _names_the_log(text: str) -> bool:
    return pattern("integrity.names_the_log").search(text.lower()) is not None
