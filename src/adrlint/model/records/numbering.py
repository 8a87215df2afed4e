"""Where else a number that no record has may be defined, and whether its log has reached it."""

from bisect import bisect_left
from collections import defaultdict
from enum import StrEnum

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file
from adrlint.base.words import pattern
from adrlint.model.records.ids import whole_number
from adrlint.model.records.model import Home, Reference
from adrlint.model.records.names import name_of, normal_number
from adrlint.model.repository import Repository, derived

_DATA = ("csv", "tsv", "json", "jsonl", "yaml", "yml", "toml")
# It starts at a set of characters, to which a search can skip: a line end, or the end of "id" or "number".
_ID_IN_DATA = lazy_regex(
    r"""[\ndDrR](?i:(?<=\n)[ \t"'-]*+|(?:(?<=\bid)|(?<=\bnumber))["']?\s*[:=]\s*["']?)"""
    r"(?i:adr\W?)?(\d{1,6})\b"
)
_ABOUT_RECORDS = lazy_regex(r"(?i)(?<![a-z])adrs?(?![a-z])|decision")
_OPENS_A_HEADING = lazy_regex(r"[#=]{1,6} [\W\d]*")
_OPENS_AN_ENTRY = lazy_regex(r"\s*(?:[-*+|]|\d+\.|\*\*|__)[^\w|]*")
_LONGEST_OPENING = 24
# How far the records on both sides of a gap may be for it to be a hole in a sequence.
_WIDEST_GAP = 12
_SEVERAL_HOLES = 3


class Reach(StrEnum):
    GAP = "gap"
    """Between two records of the log, or a record that the change removed."""
    APART = "apart"
    """Before the first record, or far from any."""
    BEYOND = "beyond"


def was_removed(reference: Reference, repo: Repository) -> bool:
    """Whether the record was there before the change that is being checked."""
    parents = repo.change.parents if repo.change else ()
    return any(parent.log.resolve(reference).record for parent in parents)


@derived
def why_holes_are_usual(repo: Repository, home: Home | None) -> str | None:
    """Why a missing number is no departure from how this log is kept."""
    numbers = set(_numbers(repo, home))
    if numbers and max(numbers) - min(numbers) + 1 - len(numbers) >= _SEVERAL_HOLES:
        return "the log leaves out several numbers, so this one may be kept free or retired"
    pages = filter(None, map(repo.workspace.text, repo.log.indexes[home] if home else ()))
    page = next((page for page in pages if pattern("integrity.reserves").search(page.text.lower())), None)
    return f"{page.path} may reserve or skip numbers" if page else None


def reach_of(number: str, reference: Reference, repo: Repository) -> Reach:
    if was_removed(reference, repo):
        return Reach.GAP
    numbers = _numbers(repo, repo.log.home_for(reference.span.path))
    position = bisect_left(numbers, wanted := int(whole_number(number)))
    if position == len(numbers):
        return Reach.BEYOND
    below = numbers[position - 1] if position else None
    is_first = below is None and wanted == 1 and numbers[0] == 2
    is_hole = below is not None and numbers[position] - below <= _WIDEST_GAP
    return Reach.GAP if is_first or is_hole or numbers[position] == wanted else Reach.APART


@derived
def _numbers(repo: Repository, home: Home | None) -> list[int]:
    records = repo.log.records_in(home) if home else ()
    return sorted(int(whole_number(record.number)) for record in records if record.number)


def holder_of(number: str, repo: Repository) -> str | None:
    """A file that has this number: another log's record, one not read as a record, a table of data."""
    return _numbered_files(repo).get(number) or _numbers_in_data(repo).get(number)


@derived
def _numbered_files(repo: Repository) -> dict[str | None, str]:
    log, workspace = repo.log, repo.workspace
    homes = [home.path for home in log.homes]
    folders = tuple(f"{path}/" for path in (*homes, *(other.path for other in log.other_directories)))
    paths = [p for p in workspace.source.paths if p.startswith(folders) or "adr" in p or "ADR" in p]
    named = ((path, name_of(path)) for path in paths if workspace.is_file(path))
    files = {name.number: path for path, name in named if path.startswith(folders) or "ADR" in name.prefix}
    return files | {record.number: record.key for record in log.records}


@derived
def _numbers_in_data(repo: Repository) -> dict[str, str]:
    workspace = repo.workspace
    paths = (p for p in workspace.with_extension(*_DATA) if _ABOUT_RECORDS.search(p))
    files = filter(None, map(workspace.text, paths))
    return {normal_number(digits): file.path for file in files for digits in _ids_in_data(file)}


@per_file
def _ids_in_data(file: TextFile) -> list[str]:
    return list(dict.fromkeys(_ID_IN_DATA.findall(f"\n{file.text}")))


@derived
def unknown_ids(repo: Repository) -> dict[str, list[Reference]]:
    """Every cited id that finds no record, by its number."""
    found = defaultdict(list)
    for reference, resolution in repo.fallible_citations(repo.mentioning):
        if not resolution.record and reference.number and reference.prefix:
            found[reference.number].append(reference)
    return found


def _opening(span: Span) -> str:
    before = span.file.text[max(span.start - _LONGEST_OPENING, 0) : span.start]
    return before.rpartition("\n")[2] if "\n" in before or span.start <= _LONGEST_OPENING else "too long"


def opens_a_heading(span: Span) -> bool:
    rest = span.file.text[span.end : span.end + 200].split("\n")
    is_underlined = not _opening(span) and len(rest) > 1 and rest[1].startswith(("===", "---", "~~~"))
    return is_underlined or _OPENS_A_HEADING.fullmatch(_opening(span)) is not None


def opens_an_entry(span: Span) -> bool:
    """A table row, a list item or a paragraph in bold."""
    return _OPENS_AN_ENTRY.fullmatch(_opening(span)) is not None
