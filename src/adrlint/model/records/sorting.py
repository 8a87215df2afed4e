"""Tells the records in a directory from its templates, indexes and side notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from adrlint.base.places import parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.words import words
from adrlint.model.records.model import Record, Status
from adrlint.model.records.names import Name, folder_name, is_front_page, name_of, slugify
from adrlint.model.records.sections import has_decision_section, has_section
from adrlint.model.records.translations import originals
from adrlint.model.records.words import fillers
from adrlint.syntax.documents.model import Kind

T = TypeVar("T")

_PLACEHOLDER = lazy_regex(r"(?:adr[-_]?)?(?:n{3,}|x{3,}|0+(?:xx|nn)+|y{4})(?![a-z])", re.IGNORECASE)
_REDIRECT = lazy_regex(r"\b(?:moved|relocated|renumbered|renamed) (?:to|as)\b|\bhas (?:been )?moved\b", re.I)
_ENTRY = lazy_regex(r"\n[#=]{1,4} \W{0,3}ADR[- ]?(\d+)")
_LONGEST_STUB = 500
_SAMPLE_SIZE = 8


@lru_cache(maxsize=4096)
def is_template(path: str) -> bool:
    name, templates = name_of(path), words("homes.templates")
    has_real_id = bool(name.date or (name.number or "").strip("09"))
    in_templates = parent(path).rpartition("/")[2].lower().strip("_.") in templates
    if _PLACEHOLDER.match(name.stem) or (in_templates and not has_real_id):
        return True
    slug_words = set(name.slug.split("-"))
    # "0014-no-template-engine" is a decision about templates.
    other_words = slug_words - templates - {"adr", "madr"}
    is_short = len(other_words) <= (0 if has_real_id else 2 if name.number is None else len(slug_words))
    return bool(slug_words & templates) and is_short


def is_index(path: str) -> bool:
    name = name_of(path)
    if name.date or (name.number or "").strip("0"):
        return False
    return (is_front_page(path) and not name.digits) or name.slug in words("homes.indexes")


def may_be_record(path: str, home: str) -> bool:
    """What the path alone cannot rule out."""
    name = name_of(path)
    *folders, file_name = path.removeprefix(home + "/").lower().split("/")
    if not name.digits and (file_name.startswith((".", "_")) or name.slug in words("homes.never_records")):
        return False
    if "ADR" in name.prefix and words("homes.side_notes") & set(
        name.prefix.lower().partition("adr")[0].split("-")
    ):
        return False
    is_aside = any(folder.strip("_.") in words("homes.side_folders") for folder in folders)
    return not (is_aside or is_template(path) or is_index(path))


def looks_like_a_record(record: Record) -> bool:
    return has_decision_section(record) or record.status not in (Status.MISSING, Status.UNKNOWN)


def _has_a_form(record: Record) -> bool:
    return has_decision_section(record) or (
        sum(block.kind is Kind.HEADING for block in record.blocks) > 2 and looks_like_a_record(record)
    )


def _has_a_part_of_one(record: Record) -> bool:
    return has_section(record, "context", "decision") or bool(record.statements)


def _is_whole(record: Record) -> bool:
    return has_decision_section(record) and bool(record.statements)


def is_most(test: Callable[[T], bool], records: Sequence[T]) -> bool:
    """Whether at least half pass, of a few that are spread over the records."""
    sample = records[:: len(records) // _SAMPLE_SIZE + 1]
    passed = 0
    for tried, record in enumerate(sample):
        # A test may parse the record, so none is made once the outcome is sure.
        if 2 * passed >= len(sample) or 2 * (tried - passed) > len(sample):
            break
        passed += test(record)
    return 2 * passed >= len(sample)


def keep_records(files: Sequence[Record], is_dedicated: bool) -> list[Record]:
    """Drops what only its neighbours show to be no record. A dedicated directory is for nothing else."""
    names = {record: name_of(record.path) for record in files}
    schemes = Counter(scheme for name in names.values() if (scheme := _scheme(name)))
    usual = (
        "ADR" if "ADR" in schemes and not is_dedicated else max(schemes, key=schemes.__getitem__, default="")
    )
    is_by_slug = is_dedicated and 2 * schemes.total() < len(files)
    is_formless = is_by_slug and not is_most(looks_like_a_record, files)

    def belongs(record: Record) -> bool:
        name = names[record]
        scheme = _scheme(name)
        if scheme == usual and scheme:
            return True
        if is_dedicated and name.prefix in ("", "ADR") and (name.digits or "").startswith("00"):
            return True
        if scheme:
            has_id = is_dedicated or (scheme == "number" and "ADR" in record.title_span.text[:10])
        else:
            has_id = bool(record.number) or name.slug.startswith("adr-")
        if has_id:
            return looks_like_a_record(record)
        if is_by_slug:
            is_on_top = parent(record.path) == record.home.path
            return looks_like_a_record(record) or (is_on_top and (is_formless or _has_a_part_of_one(record)))
        is_invited = is_dedicated or not usual
        return is_invited and _is_whole(record)

    kept = [
        r
        for r in files
        if belongs(r) and not (_is_a_legend(r) or _is_stub(r) or _is_a_log(r) or _is_titled_template(r))
    ]
    return _without_side_notes(originals(_without_attachments(kept)))


def _scheme(name: Name) -> str:
    return "ADR" if "ADR" in name.prefix else "number" if name.digits else "date" if name.date else ""


def _without_attachments(records: list[Record]) -> list[Record]:
    by_folder: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_folder[parent(record.path)].append(record)
    kept = {record for folder, inside in by_folder.items() for record in _records_of_folder(folder, inside)}
    stems = ((r.path.rpartition(".")[0], r) for r in records if r.number)
    owners = {(stem, r.number) for stem, r in stems if stem in by_folder and looks_like_a_record(r)}
    # "0007-cache/" beside "0007-cache.md" holds that record's attachments.
    return [r for r in records if r in kept and (parent(r.path), r.number) not in owners]


def _records_of_folder(folder: str, files: list[Record]) -> list[Record]:
    """A folder with an id is one record's, with its README and attachments, or is a chapter of several."""
    name = folder_name(folder)
    if folder == files[0].home.path or not _scheme(name):
        return files
    ids = {file: (name_of(file.path).number, name_of(file.path).date) for file in files}
    owners = [file for file in files if ids[file] == (name.number, name.date)]
    pages = [file for file in owners if is_front_page(file.path)]
    if any(map(looks_like_a_record, pages)) and not any(
        looks_like_a_record(file) for file in owners if file not in pages
    ):
        return pages[:1]
    others = (file for file in files if file not in owners and _scheme(name_of(file.path)))
    if not owners or any(looks_like_a_record(o) or len(name_of(o.path).digits or "") > 2 for o in others):
        return [file for file in files if file not in pages]
    return [file for file in owners if file not in pages] or pages[:1]


def _without_side_notes(records: list[Record]) -> list[Record]:
    """A review, plan or analysis may borrow the number of the record that it is about."""
    sharing: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        if record.number:
            sharing[record.prefix, record.number].append(record)
    # A status alone makes no form: in a log of plain prose, a record gets one when it is retired.
    has_a_form = cache(lambda: is_most(_has_a_form, records))
    notes = set()
    for group in (group for group in sharing.values() if len(group) > 1):
        formless = [record for record in group if not _has_a_part_of_one(record)]
        if formless and has_a_form() and any(map(looks_like_a_record, group)):
            notes.update(formless)
        neighbours = Counter(parent(record.path) for record in group)
        outer = set(map(parent, neighbours))
        above = {parent(r.path) for r in group if parent(r.path) in outer and _is_whole(r)}
        notes |= {
            record
            for record in group
            if (parent(parent(record.path)) in above and not looks_like_a_record(record))
            or (neighbours[parent(record.path)] > 1 and _is_named_like_a_note(record))
        }
    return [record for record in records if record not in notes]


def _is_named_like_a_note(record: Record) -> bool:
    slug_words = record.slug.split("-")
    is_named_so = bool({slug_words[0], slug_words[-1]} & words("homes.side_notes"))
    return is_named_so and not _is_whole(record)


def _is_stub(record: Record) -> bool:
    text = record.span.text
    return len(text) < _LONGEST_STUB and bool(_REDIRECT.search(text)) and not looks_like_a_record(record)


def _is_a_legend(record: Record) -> bool:
    """With no id and none of a record's sections, a page that lists the statuses explains them."""
    if record.number or name_of(record.path).date or has_section(record, "context", "decision"):
        return False
    lines = (line for block in record.blocks for line in block.span.text.lower().split("\n"))
    first_words = {word[0] for line in lines if (word := re.search(r"[^\W\d_]+", line))}
    return len(first_words & fillers("lifecycle")) > 2 and bool(record.statements)


def shows_a_log(records: Sequence[Record]) -> bool:
    """A single page with no id needs a section of a record: any page may seem to have a status."""
    has_a_sign = any(r.number or r.date or has_section(r, "context", "decision") for r in records)
    return has_a_sign or sum(map(looks_like_a_record, records)) > 1


def _is_titled_template(record: Record) -> bool:
    if (record.number or "").strip("09") or record.number == "9":
        return False
    own_words = set(slugify(record.title).split("-")) - words("homes.record_words")
    return bool(own_words) and own_words <= words("homes.templates")


def _is_a_log(record: Record) -> bool:
    return not record.number and not _scheme(name_of(record.path)) and has_entries(record.span.text)


def has_entries(text: str) -> bool:
    """Whether several headings each start with another record's id."""
    return len(set(_ENTRY.findall(text))) > 1
