"""What an agent's event says, whichever agent sent it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from adrlint.base.errors import AdrlintError
from adrlint.base.loaded import items, strings, table
from adrlint.base.words import entry, words
from adrlint.hooks.hosts import HOSTS, Host, Moment

_MOST_MATCHES = 200


class Event(NamedTuple):
    host: Host
    name: str
    conversation: str
    subagent: str
    """One that shares the conversation's files, and not its context."""
    directory: str
    files: tuple[str, ...]
    """In full, as the agent wrote them. One that was edited may be gone."""
    written: str | None
    """What an edit put in. None for a read."""
    source: str
    """Why a session starts."""
    may_go_on: bool
    """At a stop: the agent finished by itself, and no hook has sent it back yet."""

    @property
    def moment(self) -> Moment | None:
        return self.host.events.get(self.name)


def read_event(agent: str, data: bytes) -> Event:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise AdrlintError(f"standard input is not JSON: {error}") from None
    if not isinstance(fields, dict) or not _text(fields, "hook_event_name"):
        raise AdrlintError("standard input is no hook event: it has no `hook_event_name`")
    host = HOSTS["cursor" if "cursor_version" in fields else agent]
    tool, given = _text(fields, "tool_name").lower(), table(fields, "tool_input")
    directory = _directory(fields, given, host)
    is_edit = tool in words("guidance.tools.edit")
    paths = _paths(tool, given, directory) if is_edit or tool in words("guidance.tools.read") else ()
    is_continued = fields.get("stop_hook_active") or fields.get("loop_count")
    located = (os.path.join(directory, path) for path in paths if path and "\0" not in path)
    return Event(
        host,
        _text(fields, "hook_event_name"),
        _text(fields, "conversation_id", "session_id"),
        _text(fields, "agent_id"),
        directory,
        tuple(dict.fromkeys(path for path in located if is_edit or os.path.isfile(path))),
        "\n".join(_written(given)) if is_edit else None,
        _text(fields, "source"),
        not is_continued and _text(fields, "status") in ("", "completed"),
    )


def _text(fields: Any, *keys: str) -> str:
    values = map(table(fields).get, keys)
    return next((value for value in values if value and isinstance(value, str)), "")


def _directory(fields: dict[str, Any], given: dict[str, Any], host: Host) -> str:
    """Of Cursor's workspace folders, the one that holds the file."""
    roots = strings(items(fields, "workspace_roots"))
    path = _text(given, *entry("guidance.tools.path_keys"))
    holding = [root for root in roots if path.startswith(os.path.join(root, ""))]
    places = [*holding, _text(fields, "cwd"), *roots, os.environ.get(host.root_variable, "")]
    return os.path.abspath(next(filter(os.path.isdir, places), "."))


def _paths(tool: str, given: dict[str, Any], directory: str) -> list[str]:
    command = _text(given, "command")
    if tool == "apply_patch":
        return re.findall(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)", command)
    if command:
        return [path for argument in _printed_by(command) for path in _expanded(argument, directory)]
    return [_text(given, *entry("guidance.tools.path_keys"))]


def _expanded(argument: str, directory: str) -> list[str]:
    """Brackets are more often part of a name, as in `app/[id]/page.tsx`."""
    if "*" not in argument or "\0" in argument:
        return [argument]
    from glob import iglob

    return sorted(islice(iglob(argument.replace("[", "[[]"), root_dir=directory), _MOST_MATCHES))


def _printed_by(command: str) -> Iterator[str]:
    """The arguments of programs that print files. Those that are no file drop out later."""
    import shlex

    lexer = shlex.shlex(command[:10_000].replace("\n", ";"), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.escape = True, ""
    program, folder = None, ""
    with suppress(ValueError):
        for word in lexer:
            if not word.strip("&|;()"):
                program = None
            elif program is None or word.startswith((">", "<<")):
                program = word.lower()
            elif word.startswith("-"):
                continue
            elif program == "cd":
                folder = os.path.join(folder, word)
            elif program.rpartition("/")[2] in words("guidance.tools.shells"):
                yield from (os.path.join(folder, path) for path in _printed_by(word))
            elif program in words("guidance.tools.printers"):
                yield os.path.normpath(os.path.join(folder, word))


def _written(given: dict[str, Any]) -> Iterator[str]:
    for edit in (given, *items(given, "edits")):
        yield _text(edit, *entry("guidance.tools.text_keys"))
    yield from re.findall(r"(?m)^\+(.*)", _text(given, "command"))
