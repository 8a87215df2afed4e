"""The name of a home's next record, in the home's own scheme."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from adrlint.base.errors import AdrlintError, UnreadableError
from adrlint.base.places import is_prose, join, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import decode
from adrlint.edits.references import digits_of
from adrlint.files.files import Workspace
from adrlint.files.forge import content_in, paths_in, trunk_commits
from adrlint.model.records.ids import series_folder, whole_number
from adrlint.model.records.log import Log
from adrlint.model.records.model import Home, Record
from adrlint.model.records.names import folder_name, name_of, slugify, stem_of
from adrlint.model.records.reader import read_entries
from adrlint.syntax.documents.parse import parse

_DATE = lazy_regex(r"(?:19|20)\d\d([-_.]?)\d\d[-_.]?\d\d")
_DATE_AND_TIME = lazy_regex(rf"{_DATE.pattern}(?:[ T]\d\d:\d\d(?::\d\d)?)?")
_DEFAULT_WIDTH = 4
# Room for a prefix and an extension within the 255 bytes that file systems allow, in any script.
_LONGEST_SLUG = 70


class NewName(NamedTuple):
    path: str
    id: str
    digits: str
    """Empty where the home has no numbers."""


def by_recency(log: Log, home: Home) -> list[Record]:
    """The records that follow the home's usual scheme, newest first."""
    records = sorted(log.records_in(home) if home in log.homes else [], key=_age, reverse=True)
    schemes = Counter(map(_scheme, records)).most_common(1)
    return [record for record in records if _scheme(record) == schemes[0][0]]


def _age(record: Record) -> tuple[int, str, str, int]:
    return _whole(record.number), record.date or "", record.path, record.span.start


def _whole(number: str | None) -> int:
    return int(whole_number(number or "0"))


def _scheme(record: Record) -> tuple[object, ...]:
    name = name_of(record.path)
    return bool(record.number), bool(name.date), record.prefix if record.number else ""


def free_number(workspace: Workspace, log: Log, home: Home) -> int:
    """Past the highest record, and past any other file, here or on the trunk, that has the next number."""
    taken = {name_of(path).number for path in ([] if home.is_file else workspace.under(home.path))}
    return _first_free(log.next_number(home), taken | _on_the_trunk(workspace, log, home, home.path))


def _first_free(number: int, taken: set[str | None]) -> int:
    while str(number) in taken:
        number += 1
    return number


def _on_the_trunk(workspace: Workspace, log: Log, home: Home, place: str) -> set[str | None]:
    taken: set[str | None] = set()
    for commit in trunk_commits(workspace.root):
        if home.is_file:
            with suppress(UnreadableError):
                document = parse(decode(place, content_in(workspace.root, commit, place)))
                taken.update(entry.number for entry in read_entries(document, home, log.statuses))
            continue
        for path in filter(is_prose, paths_in(workspace.root, commit, place)):
            taken.add(name_of(path).number or folder_name(parent(path)).number)
    return taken


def padded(number: int, log: Log, home: Home) -> str:
    """As wide as most of the home's numbers."""
    written = [
        re.sub(r"\D.*", "", digits_of(record)) for record in by_recency(log, home)[:9] if record.number
    ]
    widths = Counter(len(digits) for digits in written if digits.startswith("0")).most_common(1)
    return str(number).zfill(widths[0][0] if widths else 1 if written else _DEFAULT_WIDTH)


def with_number(text: str, old: str, digits: str) -> str:
    """Text with the first writing of one number changed to another; an unpadded one stays unpadded."""
    bare = old.lstrip("0") or "0"

    def replacement(match: re.Match[str]) -> str:
        return digits if match[0] == old or match[0].startswith("0") else digits.lstrip("0") or "0"

    return re.sub(rf"(?<!\d)0*{re.escape(bare)}(?!\d)", replacement, text, count=1)


def with_date(text: str, today: date) -> str:
    """Text with its first date changed, and without the time of day that went with the old one."""
    return _DATE_AND_TIME.sub(lambda match: today.strftime(match[1].join(["%Y", "%m", "%d"])), text, count=1)


def slug_of(title: str) -> str:
    """Vowel signs and accents are part of a word, though a regular expression takes them for no letter."""
    letters = unicodedata.normalize("NFC", title.lower())
    words = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in letters).split()
    return "-".join(word for word in words if any(map(str.isalnum, word)))


def next_name(
    workspace: Workspace, log: Log, home: Home, title: str, today: date, like: Record | None = None
) -> NewName:
    """`like` is a record that the new one replaces."""
    if workspace.resolve(home.path) is None:
        raise AdrlintError(f"the home {home.path} lies outside the repository, or is a link that loops")
    slug = slug_of(title)
    if not slug:
        raise AdrlintError(f"the title '{title}' has no letter or digit to name the record by")
    if len(slug) > _LONGEST_SLUG:
        slug = slug[: _LONGEST_SLUG + 1].rpartition("-")[0] or slug[:_LONGEST_SLUG]
    records = by_recency(log, home)
    is_numbered = not records or records[0].number
    digits = padded(free_number(workspace, log, home), log, home) if is_numbered else ""
    if like and (series := _own_series(log, like, records[0])):
        taken = _on_the_trunk(workspace, log, home, series_folder(like.path))
        number = _first_free(_whole(series[0].number) + 1, taken)
        records, digits = series, str(number).zfill(len(digits_of(series[0])))
    if not records:
        return NewName(
            home.path if home.is_file else join(home.path, f"{digits}-{slug}.md"), f"ADR-{digits}", digits
        )
    model = records[0]
    path = home.path if home.is_file else _path_like(records, slug, digits, today)
    unnumbered = title if home.is_file else name_of(path).stem
    return NewName(path, with_number(model.id, digits_of(model), digits) if digits else unnumbered, digits)


def _own_series(log: Log, record: Record, usual: Record) -> list[Record]:
    """Newest first, where a team numbers its records under a folder and a prefix of its own."""
    folder = series_folder(record.path)
    if (
        not (record.number and usual.number)
        or record.prefix == usual.prefix
        or folder == series_folder(usual.path)
    ):
        return []
    peers = (peer for peer in log.records_in(record.home) if peer.number and peer.prefix == record.prefix)
    return sorted((peer for peer in peers if series_folder(peer.path) == folder), key=_age, reverse=True)


def _path_like(records: list[Record], slug: str, digits: str, today: date) -> str:
    model = records[0]
    folder = series_folder(model.path)
    if len({series_folder(record.path) for record in records}) > 1:
        folder = model.home.path
    stem, extension = stem_of(model.path), model.path.rpartition(".")[2]
    own_folder = parent(model.path).rpartition("/")[2]
    if model.number and parent(model.path) != model.home.path and name_of(own_folder).number == model.number:
        folder = join(folder, _stem_like(own_folder, slug, digits, today))
        is_named = name_of(stem).digits or slugify(stem) == model.slug
        return join(folder, f"{_stem_like(stem, slug, digits, today) if is_named else stem}.{extension}")
    # A model with a slug of several words shows what stands between them.
    stems = (stem_of(record.path) for record in records[:5] if "-" in record.slug)
    return join(folder, f"{_stem_like(next(stems, stem), slug, digits, today)}.{extension}")


def _stem_like(stem: str, slug: str, digits: str, today: date) -> str:
    name = name_of(stem + ".md")
    number = _DATE.search(stem) if name.date else re.search(re.escape(name.digits or "^"), stem)
    end = number.end() if number else 0
    head = with_date(stem[:end], today) if name.date else stem[: number.start()] + digits if number else ""
    words = stem[end:].lstrip("-_. ")
    joint = stem[end:].removesuffix(words)
    if head and not words:
        return head
    separator = next((mark for mark in "-_ " if mark in words), joint[:1] if joint in ("_", " ") else "-")
    parts = slug.split("-")
    if words.istitle() and separator in words:
        parts = [part.capitalize() for part in parts]
    elif words[:1].isupper() and words[1:2].islower():
        parts[0] = parts[0].capitalize()
    return head + joint + separator.join(parts)
