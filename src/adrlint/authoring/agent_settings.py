"""Adds adrlint's hooks and MCP server to a coding agent's project settings."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from adrlint.authoring.draft import Draft
from adrlint.base.agent_events import EVENTS
from adrlint.base.errors import AdrlintError, UnreadableError, nearest_hint
from adrlint.base.text import TextFile
from adrlint.base.toml_loader import load_toml
from adrlint.edits.apply import apply_edits, real_path
from adrlint.edits.base import Edit
from adrlint.files import git
from adrlint.files.writing import Rewrite
from adrlint.topics.journal.json_spans import Value, appended, read_json

_SERVER = {"command": "adrlint", "args": ["mcp"]}
_SECONDS = 30


class _Agent(NamedTuple):
    hooks_file: str
    servers_file: str
    tools: str
    timeout: int = _SECONDS


AGENTS = {
    "claude": _Agent(".claude/settings.json", ".mcp.json", "Read|Edit|Write|NotebookEdit"),
    "codex": _Agent(".codex/hooks.json", ".codex/config.toml", "Bash|Edit|Write"),
    "cursor": _Agent(".cursor/hooks.json", ".cursor/mcp.json", "Read|Write|Delete"),
    "gemini": _Agent(
        ".gemini/settings.json", ".gemini/settings.json", "read_file|write_file|replace", _SECONDS * 1000
    ),
}


def add_agent(draft: Draft, name: str) -> None:
    """An event that runs `adrlint hook`, and a server that runs or is called adrlint, stay as they are."""
    if name not in AGENTS:
        raise AdrlintError(f"unknown agent '{name}'{nearest_hint(name, AGENTS)}")
    agent = AGENTS[name]
    if name == "cursor":
        change_file(draft, agent.hooks_file, lambda file: _with_member(file, ["version"], 1))
    for event in EVENTS[name]:
        hook = _hook(name, agent.tools if event == EVENTS[name].tool else None)
        change_file(draft, agent.hooks_file, partial(_with_hook, event=event, hook=hook))
    is_toml = agent.servers_file.endswith(".toml")
    change_file(draft, agent.servers_file, _with_toml_server if is_toml else _with_json_server)
    root = draft.repo.workspace.root
    if (top := git.top_level(root)) not in (None, root):
        draft.notes.append(
            f"The commands for {name} check all of {top}. Add `--root DIR` to them to check only this folder."
        )


def runs_adrlint(command: str, settings: str) -> bool:
    """Through any launcher, with `--root` or `--home`, and as one string or with a list of arguments."""
    line = " ".join(re.findall(r"""[^\s\\"',\[\]]+""", re.sub(r'"args"\s*:', "", settings)))
    return (
        re.search(rf"adrlint\S* (?:--(?:root|home)[ =].{{1,200}}? )?{command}(?![\w/.-])", line) is not None
    )


def _hook(name: str, tools: str | None) -> dict[str, Any]:
    # A missing or older adrlint exits with a code that blocks the agent. This ending suits sh and PowerShell.
    handler = {"command": f"adrlint hook {name}; exit 0", "timeout": AGENTS[name].timeout}
    if name == "codex":
        handler["commandWindows"] = f"adrlint hook {name}"
    matcher = {"matcher": tools} if tools else {}
    return matcher | (handler if name == "cursor" else {"hooks": [{"type": "command"} | handler]})


def change_file(draft: Draft, path: str, edit_of: Callable[[TextFile], Edit | None]) -> None:
    workspace = draft.repo.workspace
    path = real_path(path, workspace)
    data = workspace.read(path)
    file = TextFile(path, "") if data is None else workspace.decode(path, data)
    if file is None or path in workspace.skipped:
        raise AdrlintError(f"{path}: {workspace.skipped[path]}")
    try:
        edit = edit_of(file)
    except (UnreadableError, ValueError, RecursionError) as error:
        raise AdrlintError(f"{path}: {error}; it is left as it was") from None
    if edit:
        draft.add({path: Rewrite(data, apply_edits(file, [edit]))})


def _with_hook(file: TextFile, event: str, hook: dict[str, Any]) -> Edit | None:
    if edit := _with_member(file, ["hooks", event], [hook]):
        return edit
    present = _read(file).members["hooks"].members[event]
    if not isinstance(present.data, list):
        raise ValueError(f"`hooks.{event}` is not a list")
    return None if runs_adrlint("hook", json.dumps(present.data)) else appended(present, [hook], file)


def _with_json_server(file: TextFile) -> Edit | None:
    edit = _with_member(file, ["mcpServers", "adrlint"], _SERVER)
    servers = _read(file).data.get("mcpServers") if file.text.strip() else None
    return None if runs_adrlint("mcp", json.dumps(servers)) else edit


def _with_member(file: TextFile, keys: Sequence[str], data: Any) -> Edit | None:
    """None if the keys have a value already."""
    if not file.text.strip():
        return Edit(file.span(0, len(file.text)), json.dumps(_nested(keys, data), indent=2) + "\n")
    table = _read(file)
    for depth, key in enumerate(keys):
        if not isinstance(table.data, dict):
            raise ValueError(f"{f'`{keys[depth - 1]}`' if depth else 'it'} is not a JSON object")
        if key not in table.data:
            return appended(table, _nested(keys[depth:], data), file)
        table = table.members[key]
    return None


def _nested(keys: Sequence[str], data: Any) -> Any:
    return {keys[0]: _nested(keys[1:], data)} if keys else data


def _read(file: TextFile) -> Value:
    """Comments, which Gemini CLI allows, are read as spaces."""
    bare = re.sub(
        r'"(?:[^"\\\n]|\\.)*+"|(//.*|/\*(?s:.)*?\*/)',
        lambda match: re.sub(".", " ", match[1]) if match[1] else match[0],
        file.text,
    )
    try:
        return read_json(TextFile(file.path, bare))
    except ValueError as error:
        raise ValueError(f"not valid JSON: {error}") from None


def _with_toml_server(file: TextFile) -> Edit | None:
    text = file.text
    servers = load_toml(text).get("mcp_servers", {})
    if not isinstance(servers, dict):
        raise ValueError("`mcp_servers` is not a table")
    if "adrlint" in servers or runs_adrlint("mcp", json.dumps(servers, default=str)):
        return None
    lines = [f"{key} = {json.dumps(value)}" for key, value in _SERVER.items()]
    # An inline table cannot be added to from outside its braces.
    if inline := re.search(r"""(?m)^[ \t]*["']?mcp_servers["']?[ \t]*=[ \t]*\{""", text):
        end, added = inline.end(), f" adrlint = {{ {', '.join(lines)} }}" + "," * bool(servers)
    else:
        gap = "\n" * (bool(text) and 1 + (not text.endswith("\n")))
        end, added = len(text), gap + "\n".join(["[mcp_servers.adrlint]", *lines, ""])
    if load_toml(text[:end] + added + text[end:]).get("mcp_servers", {}).get("adrlint") != _SERVER:
        raise ValueError("there is no safe place for `mcp_servers.adrlint`")
    return Edit(file.span(end, end), added)
