"""Writes a pattern's proposal into the configuration, and keeps everything else in the file."""

import json
from collections.abc import Sequence
from typing import Any

from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile, decode
from adrlint.engine.selection import Selection
from adrlint.files.config import CONFIG_FILES, load_config
from adrlint.files.files import Workspace
from adrlint.files.writing import Rewrite, write_together
from adrlint.logbook.patterns.base import Setting


def as_toml(setting: Setting) -> str:
    table, *names = setting.keys
    return f"{'.'.join([table, *map(json.dumps, names)])} = {json.dumps(setting.value)}"


def apply_settings(workspace: Workspace, settings: Sequence[Setting]) -> str | None:
    """Returns the file that was written; None if it already said so."""
    path = workspace.config.path or CONFIG_FILES[0]
    before = workspace.read(path)
    file = TextFile(path, "") if before is None else decode(path, before)
    after = TextFile(path, _edited(file, settings), file.encoding, file.bom).encode()
    if after == before:
        return None
    # The logbook may name a rule that has since been removed.
    source = workspace.with_changes({path: after}).source
    try:
        Selection(Workspace(workspace.root, source, load_config(source)))
    except AdrlintError as error:
        raise AdrlintError(f"the proposal would not be valid, so nothing was written: {error}") from None
    write_together(workspace.root, {path: Rewrite(before, after)})
    return path


def _edited(file: TextFile, settings: Sequence[Setting]) -> str:
    import tomlkit

    is_crlf = 0 < file.raw.count("\r\n") == file.raw.count("\n")
    document: Any = tomlkit.parse(file.text if is_crlf else file.raw)
    for setting in settings:
        table = document["tool"]["adrlint"] if "adrlint" in document.get("tool", ()) else document
        *parents, key = setting.keys
        for parent in parents:
            if parent not in table:
                table[parent] = tomlkit.inline_table()
            table = table[parent]
        _set(table, key, setting.value)
    text = tomlkit.dumps(document)
    return text.replace("\n", "\r\n") if is_crlf else text


def _set(table: Any, key: str, value: str | list[str]) -> None:
    present = table.get(key)
    if isinstance(value, str) or present is None:
        table[key] = value
    elif isinstance(present, str):
        table[key] = list(dict.fromkeys([str(present), *value]))
    else:
        for item in value:
            if item not in present:
                present.append(item)
