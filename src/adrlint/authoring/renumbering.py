"""Gives a record another number, and moves the references that certainly mean it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from adrlint.authoring.draft import Draft
from adrlint.authoring.mentions import Mention, mentions_of
from adrlint.authoring.moving import Move, carry_out
from adrlint.authoring.naming import free_number, padded, with_number
from adrlint.authoring.upkeep import is_kept, rewrite_kept_parts
from adrlint.base.errors import AdrlintError
from adrlint.base.places import join, parent
from adrlint.base.text import Span, whole_file
from adrlint.base.words import words
from adrlint.edits.apply import real_path
from adrlint.edits.base import Edit
from adrlint.edits.layout import fitted, is_edited
from adrlint.edits.pointing import digits_like, retarget
from adrlint.edits.references import digits_of
from adrlint.model.records.ids import series_folder
from adrlint.model.records.model import Record, Reference
from adrlint.model.records.names import name_of
from adrlint.model.repository import Repository


class Renumbering(NamedTuple):
    draft: Draft
    record: Record
    """As it will be."""
    updated: list[Span]
    left: list[Mention]
    """References that may mean it, and were not changed."""


def renumber(repo: Repository, old: Record, number: int | None) -> Renumbering:
    """Nothing is written yet."""
    digits = padded(_checked(repo, old, number), repo.log, old.home)
    move = _move(old, digits)
    path = move.applied_to(old.path)
    identifier = with_number(old.id, digits_of(old), digits)
    new = replace(old, key=path, id=identifier, number=str(int(digits)), span=whole_file(path))
    own = list(_own_numbers(old, digits))
    edits, updated, left = list(own), [], []
    for mention in mentions_of(repo, old):
        span = mention.reference.span
        if is_edited(span, own):
            continue
        moved = () if mention.doubt else _moved(mention.reference, old, new)
        if moved:
            edits += moved
            updated.append(span)
        elif mention.doubt or mention.reference.target_span is None:
            left.append(mention._replace(doubt=mention.doubt or "it cannot be rewritten"))
    # A file that a symbolic link shows twice is edited once.
    edits = list(
        {(real_path(edit.span.path, repo.workspace), edit.span.start): edit for edit in edits}.values()
    )
    draft = Draft(repo)
    draft.edit(fitted(edits) or edits)
    carry_out(move, draft)
    after = draft.repo.log.by_key.get(path)
    if after is None or after.number != new.number:
        raise AdrlintError(f"{path}: would not be read as record {new.number}; nothing was written")
    rewrite_kept_parts(draft, [after.home.path])
    left = [mention for mention in left if not is_kept(mention.reference.span, repo)]
    return Renumbering(draft, draft.repo.log.by_key[path], updated, left)


def _checked(repo: Repository, old: Record, number: int | None) -> int:
    if old.home.is_file:
        raise AdrlintError(
            f"{old.path}: holds a whole log; only a record with a file of its own can be renumbered"
        )
    if not old.number:
        raise AdrlintError(f"{old.path}: has no number to change")
    if number is None:
        return free_number(repo.workspace, repo.log, old.home)
    if str(number) == old.number:
        raise AdrlintError(f"{old.path}: has the number {number} already")
    series = (r for r in repo.log.records_in(old.home) if series_folder(r.path) == series_folder(old.path))
    if holder := next((r for r in series if (r.number, r.prefix) == (str(number), old.prefix)), None):
        raise AdrlintError(f"{holder.path}: has the number {number}; leave N out to take the next free one")
    return number


def _move(old: Record, digits: str) -> Move:
    """Of the record's file, and of its own folder if it has one."""

    def renamed(path: str) -> str:
        name = path.rpartition("/")[2]
        is_numbered = name_of(name).number == old.number
        return with_number(name, name_of(name).digits or "", digits) if is_numbered else name

    folder = parent(old.path)
    new_folder = folder if folder == old.home.path else join(parent(folder), renamed(folder))
    return Move(old.path, join(new_folder, renamed(old.path)))


def _own_numbers(old: Record, digits: str) -> Iterator[Edit]:
    """Where a record says which number it has: the start of its title, and id fields."""
    names = words("authoring.id_fields") | words("authoring.numbered_fields")
    fields = [field.value for field in old.fields if field.name in names]
    for span in dict.fromkeys([old.title_span, *fields]):
        match = re.match(
            rf"(\W*(?:[A-Za-z]+[-‑ #:]*){{0,3}}?)(0*{re.escape(old.number or '')})(?!\d|\.\d)", span.text
        )
        if match and (
            not match[1][-2:-1].isalpha() or re.search(rf"(?i)adr|decision|{re.escape(old.prefix)}", match[1])
        ):
            place = span.file.span(span.start + match.start(2), span.start + match.end(2))
            yield Edit(place, with_number(match[2], digits_of(old), digits))


def _moved(reference: Reference, old: Record, new: Record) -> tuple[Edit, ...]:
    if reference.target:
        return retarget(reference, new, old)
    digits = reference.id_span
    if digits is None:
        return ()
    # "ADR-7.2" keeps its section.
    whole = re.match(rf"0*{re.escape(old.number or '')}", digits.text, re.IGNORECASE)
    digits = digits._replace(end=digits.start + whole.end()) if whole else digits
    return (Edit(digits, digits_of(new) if digits.text == digits_of(old) else digits_like(digits.text, new)),)
