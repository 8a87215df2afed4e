"""Tells the records in a directory from its templates, indexes and side notes."""

import re
from collections import Counter
from collections.abc import Sequence

from adrlint.documents.model import Kind
from adrlint.records.fields import is_label, label_name
from adrlint.records.model import Record, Status
from adrlint.records.names import Name, is_front_page, name_of, read_name
from adrlint.resources import load_data
from adrlint.workspace.places import parent


def _words(name: str) -> list[str]:
    return list(load_data("homes")[name])


def is_template(path: str) -> bool:
    name = name_of(path)
    slug_words = name.slug.split("-")
    templates = _words("templates")
    if parent(path).rpartition("/")[2].lower().strip("_.") in templates and not (name.number or "0").strip(
        "0"
    ):
        return True
    if re.match(r"(?i)(?:adr[-_]?)?(?:n{3,}|x{3,}|y{4})(?![a-z])", name.stem):
        return True
    rest = [word for word in slug_words if word not in templates]
    if len(rest) == len(slug_words):
        return False
    # "0014-no-template-engine" is a decision about templates.
    is_real_number = name.date or (name.number or "").strip("09")
    return not is_real_number or all(word in ("adr", "madr") for word in rest)


def is_index(path: str) -> bool:
    name = name_of(path)
    is_unnumbered = not name.date and not (name.number or "").strip("0")
    return is_unnumbered and ((is_front_page(path) and not name.digits) or name.slug in _words("indexes"))


def may_be_record(path: str, home: str) -> bool:
    """What the path alone can rule out."""
    inner = path if home == "." else path[len(home) + 1 :]
    *folders, file_name = inner.lower().split("/")
    if file_name.startswith((".", "_")) and not name_of(path).digits:
        return False
    if (
        is_template(path)
        or is_index(path)
        or (name_of(path).slug in _words("never_records") and not name_of(path).digits)
    ):
        return False
    return not any(folder.strip("_.") in _words("side_folders") for folder in folders)


def has_decision_section(record: Record) -> bool:
    headings = (block.span.text for block in record.blocks if block.kind is Kind.HEADING)
    return any(is_label(label_name(text.partition(":")[0]), "decision") for text in headings)


def looks_like_a_record(record: Record) -> bool:
    has_status = record.status not in (Status.MISSING, Status.UNKNOWN)
    return has_status or has_decision_section(record)


def keep_records(records: Sequence[Record]) -> list[Record]:
    """Drops what only its neighbours show to be no record."""
    names = {record: name_of(record.path) for record in records}
    mostly_named = 2 * sum(map(_has_id, names.values())) > len(records)
    numbers = Counter((parent(record.path), record.number) for record in records)
    own_folders = {parent(record.path) for record in records if _owns_folder(record, names[record])}
    plain_ones = sum(map(looks_like_a_record, records))
    kept = []
    for record in records:
        if parent(record.path) in own_folders and not _owns_folder(record, names[record]):
            continue
        if _is_stub(record) or (numbers[parent(record.path), record.number] > 1 and _is_side_note(record)):
            continue
        if _has_id(names[record]) or record.number:
            kept.append(record)
        elif mostly_named:
            is_beside = parent(record.path) == record.home.path
            is_plain = record.statements and has_decision_section(record)
            kept += [record] * bool(
                is_plain
                or (
                    is_beside
                    and record.path.rpartition("/")[2].lower().startswith("adr-")
                    and looks_like_a_record(record)
                )
            )
        elif looks_like_a_record(record) or 2 * plain_ones > len(records):
            kept.append(record)
    return kept


def _has_id(name: Name) -> bool:
    return bool(name.digits or name.date)


def _owns_folder(record: Record, name: Name) -> bool:
    if parent(record.path) == record.home.path:
        return False
    folder = read_name(parent(record.path).rpartition("/")[2])
    return _has_id(folder) and (folder.number, folder.date) == (name.number, name.date)


def _is_side_note(record: Record) -> bool:
    """A review, plan or amendment that borrows the number of the record it is about."""
    slug_words = record.slug.split("-")
    return bool(record.number) and bool({slug_words[0], slug_words[-1]} & set(_words("side_notes")))


def _is_stub(record: Record) -> bool:
    text = record.span.text
    is_redirect = re.search(
        r"(?i)\b(?:moved|relocated|renumbered|renamed) (?:to|as)\b|\bhas (?:been )?moved\b", text[:500]
    )
    return len(text) < 500 and bool(is_redirect) and not looks_like_a_record(record)
