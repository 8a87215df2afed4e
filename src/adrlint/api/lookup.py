"""Finds the record that a person means."""

import posixpath
from contextlib import suppress

from adrlint.api.paths import from_root
from adrlint.base.errors import AdrlintError
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record
from adrlint.model.records.names import read_name, slugify, stem_of
from adrlint.model.repository import Repository


def find_record(repo: Repository, name: str, near: str | None) -> Record:
    log = repo.log
    found = records_named(log, name)
    if not found and near:
        found = [r for r in log.records if r.key == posixpath.normpath(posixpath.join(near, name))]
    if not found:
        with suppress(AdrlintError):
            key = from_root(repo.workspace.root, name, repo.workspace.root)
            found = [record for record in log.records if record.key == key]
    if not found:
        unread = "".join(f"\n{path} is left out: {repo.workspace.skipped[path]}" for path in log.unreadable)
        raise AdrlintError(f"no record is called '{name}'; `adrlint list` shows them{unread}")
    home = log.home_for(near or ".")
    nearest = [record for record in found if record.home == home] or found
    if len(nearest) > 1:
        keys = ", ".join(record.key for record in nearest[:5]) + ", …" * (len(nearest) > 5)
        raise AdrlintError(f"'{name}' could mean {keys}; give one of these instead")
    return nearest[0]


def records_named(log: Log, name: str) -> list[Record]:
    """By the most exact reading that finds any: key, id, file name, number, slug."""
    if name in log.by_key:
        return [log.by_key[name]]
    lowered, parts = name.lower(), read_name(name.replace("#", ""))
    number = None if parts.slug else parts.number
    readings = (
        (r for r in log.records if r.id.lower() == lowered),
        (r for r in log.records if lowered in (posixpath.basename(r.path).lower(), stem_of(r.path).lower())),
        (r for r in log.records if number and r.number == number and parts.prefix in ("", "ADR", r.prefix)),
        (r for r in log.records if r.slug and r.slug == slugify(name)),
    )
    return next(filter(None, map(list, readings)), [])
