"""The baseline: a file of the results that a repository has chosen to live with for now."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from adrlint.base.errors import AdrlintError
from adrlint.base.places import BASELINE
from adrlint.engine.identity import Identity
from adrlint.engine.pairing import pair_up
from adrlint.engine.results import Result
from adrlint.files.files import LOCKFILE_LIMIT, Workspace
from adrlint.verifier.claims import Verdict

_VERSION = 1
_REMEDY = "mend it, or write it again with `adrlint baseline`"


class Entry(NamedTuple):
    identity: Identity
    verdict: str


def read_baseline(workspace: Workspace) -> list[Entry] | None:
    """None where there is no such file."""
    file = workspace.text(BASELINE, LOCKFILE_LIMIT)
    if file is None:
        if cause := workspace.skipped.get(BASELINE):
            raise AdrlintError(f"{BASELINE}: {cause}; {_REMEDY}")
        return None
    try:
        content = json.loads(file.text)
        if content["schema_version"] != _VERSION:
            raise ValueError(
                f"this adrlint reads schema_version {_VERSION}, not {content['schema_version']!r}"
            )
        if not isinstance(content["entries"], list):
            raise ValueError("'entries' is not a list")
        return [_entry(number, row) for number, row in enumerate(content["entries"], 1)]
    except (KeyError, TypeError):
        cause = "expected an object with 'schema_version' and 'entries'"
    except (ValueError, RecursionError) as error:
        cause = "it holds merge conflict markers" if re.search("(?m)^<{7} ", file.text) else str(error)
    raise AdrlintError(f"{BASELINE}: {cause}; {_REMEDY}")


def _entry(number: int, row: Any) -> Entry:
    match row:
        case {
            "rule": str(rule),
            "path": str(path),
            "subject": str() | None as subject,
            "records": list(records),
            "quoted": str(quoted),
            "text": str(text),
            "message": str(message),
            "verdict": Verdict.FINDING | Verdict.UNCONFIRMED as verdict,
        } if all(isinstance(key, str) for key in records):
            return Entry(Identity(rule, path, subject, tuple(records), quoted, text, message), verdict)
    raise ValueError(f"entry {number} lacks a key, or has a wrong value")


def baseline_text(entries: Iterable[Entry]) -> str:
    """A line for each entry, and no total or date, so that branches rarely touch the same line."""
    rows = (
        {"path": site.path, "rule": site.rule, "verdict": verdict, "message": site.message, "text": site.line}
        | {"quoted": site.quoted, "subject": site.subject, "records": site.records}
        for site, verdict in entries
    )
    lines = ",\n".join(sorted(f"    {json.dumps(row, ensure_ascii=False)}" for row in rows))
    body = f"\n{lines}\n  " if lines else ""
    return f'{{\n  "schema_version": {_VERSION},\n  "entries": [{body}]\n}}\n'


def match_entries(
    entries: Sequence[Entry], open_sites: Sequence[Result], rules: Collection[str]
) -> tuple[list[Result], list[Entry]]:
    """The sites that the entries cover, and the entries of these rules that match nothing."""

    def covers(site: Result, old: int) -> bool:
        identity, verdict = entries[old]
        return verdict in (Verdict.FINDING, site.verdict) and _is_same_text(site.identity, identity)

    pairs = pair_up(open_sites, [entry.identity for entry in entries], covers)
    used = set(pairs.values())
    unmatched = [
        entry for old, entry in enumerate(entries) if old not in used and entry.identity.rule in rules
    ]
    return list(pairs), unmatched


def _is_same_text(one: Identity, other: Identity) -> bool:
    """An entry outlives its fault until it is pruned, and must not cover another sentence meanwhile."""
    if one.records and one.path in one.records and not one.subject:
        return True
    ours, theirs = ({*re.findall(r"\w+", site.line.replace(site.quoted, " "))} for site in (one, other))
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs))
