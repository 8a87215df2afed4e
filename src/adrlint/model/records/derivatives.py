"""Directories that look like logs, and only repeat, translate or discuss another."""

from collections import Counter, defaultdict

from adrlint.base.words import words
from adrlint.model.records.folders import is_named_like_a_home
from adrlint.model.records.ids import whole_number
from adrlint.model.records.model import Record
from adrlint.model.records.names import slugify
from adrlint.model.records.sections import has_decision_section
from adrlint.model.records.sorting import is_most
from adrlint.model.records.translations import precedence, without_language

Logs = dict[str, list[Record]]
_FEWEST_IN_A_COPY = 3
_MOST = 0.75
# A title that so many logs share, as the one about keeping records is, shows no copy.
_MOST_ORIGINALS = 20


def commentaries(declared: Logs, found: Logs) -> set[str]:
    """Tasks, reviews and notes that are named after the records of a log, and decide nothing themselves."""
    suspects = {path for path, records in found.items() if _may_comment(path, records)}
    logs = (records for path, records in (declared | found).items() if path not in suspects)
    taken = {record.number for records in logs for record in records if record.number}
    return {path for path in suspects if is_most(lambda record: record.number in taken, found[path])}


def _may_comment(path: str, records: list[Record]) -> bool:
    numbers = {int(whole_number(record.number)) for record in records if record.number}
    # Notes skip most records, where a log counts on from 1.
    is_scattered = bool(numbers) and min(numbers) > 1 and 2 * len(numbers) <= max(numbers) - min(numbers)
    is_in_doubt = bool(numbers) and (is_scattered or not is_named_like_a_home(path))
    return is_in_doubt and not is_most(has_decision_section, records)


def translations(declared: Logs, found: Logs) -> set[str]:
    """Directories whose paths differ from a log's by a language alone."""
    versions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for path, records in (declared | found).items():
        if records:
            place, language = without_language(path)
            versions[place].append((path, language))

    def rank(version: tuple[str, str]) -> tuple[bool, int, tuple[bool, bool]]:
        path, language = version
        return path not in declared, -len(found.get(path, ())), precedence(language)

    return {path for group in versions.values() for path, _ in sorted(group, key=rank)[1:] if path in found}


def copies(declared: Logs, found: Logs) -> dict[str, str]:
    """Each directory that repeats most of another, as a published site does, with its original."""

    def unusualness(path: str) -> tuple[bool, int, int, str]:
        return path.split("/")[0] not in words("homes.documentation"), path.count("/"), len(path), path

    logs = declared | {path: found[path] for path in sorted(found, key=unusualness)}
    holders: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    originals = {}
    for path, records in logs.items() if len(logs) > 1 else ():
        names = dict.fromkeys((record.number, slugify(record.title)) for record in records if record.title)
        shared = Counter(other for name in names for other in holders[name][:_MOST_ORIGINALS]).most_common(1)
        if path not in declared and shared and shared[0][1] >= max(_FEWEST_IN_A_COPY, _MOST * len(records)):
            originals[path] = shared[0][0]
        else:
            for name in names:
                holders[name].append(path)
    return originals
