"""Reads and checks the configuration file."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from adrlint.base.errors import AdrlintError, UnreadableError, nearest_hint
from adrlint.base.text import decode
from adrlint.base.toml_loader import load_toml
from adrlint.files import globs, links
from adrlint.files.source import FileSource, IsLinkError

CONFIG_FILES = ("adrlint.toml", ".adrlint.toml", "pyproject.toml")
LEVELS = ("low", "medium", "high")
STATUSES = ("proposed", "accepted", "rejected", "deprecated", "superseded")
_SIZE_LIMIT = 5_000_000


class Config(NamedTuple):
    """A field per key, `-` written as `_`. `path` is the file it came from and `table` its content."""

    path: str | None = None
    table: Mapping[str, Any] = {}
    homes: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    per_file_ignores: Mapping[str, tuple[str, ...]] = {}
    severity: Mapping[str, str] = {}
    fail_on: str = "low"
    history: tuple[str, ...] = ()
    current: tuple[str, ...] = ()
    statuses: Mapping[str, str] = {}
    always_loaded: tuple[str, ...] = ()
    status_words: Mapping[str, str] = {}
    packages: Mapping[str, tuple[str, ...]] = {}
    rule_paths: tuple[str, ...] = ()
    logbook: bool = True
    journal_records: tuple[str, ...] = ()
    healthy_from: int = 70


def _strings(value: object) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(f"expected a list of strings, found {value!r}")
    return tuple(items)


def _globs(value: object) -> tuple[str, ...]:
    patterns = _strings(value)
    globs.matches(patterns, "")
    return patterns


def _one_of(allowed: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if str(value).lower() not in allowed:
            raise ValueError(f"expected one of {', '.join(allowed)}, found {value!r}")
        return str(value).lower()

    return read


def _table_of(
    read_value: Callable[[object], object], check_key: Callable[[object], object] = str
) -> Callable[[object], object]:
    def read(value: object) -> object:
        if not isinstance(value, dict):
            raise ValueError(f"expected a table, found {value!r}")
        for key in value:
            check_key(key)
        return {key: read_value(item) for key, item in value.items()}

    return read


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"expected true or false, found {value!r}")
    return value


def _percentage(value: object) -> int:
    if type(value) is not int or not 0 <= value <= 100:
        raise ValueError(f"expected a whole number from 0 to 100, found {value!r}")
    return value


_READERS: dict[str, Callable[[object], Any]] = {
    "homes": _strings,
    "exclude": _globs,
    "select": _strings,
    "extend-select": _strings,
    "ignore": _strings,
    "per-file-ignores": _table_of(_strings, _globs),
    "severity": _table_of(_one_of(LEVELS)),
    "fail-on": _one_of(LEVELS),
    "history": _globs,
    "current": _globs,
    "statuses": _table_of(_one_of(STATUSES)),
    "always-loaded": _globs,
    "status-words": _table_of(_one_of(STATUSES)),
    "packages": _table_of(_strings),
    "rule-paths": _strings,
    "logbook": _boolean,
    "journal-records": _globs,
    "healthy-from": _percentage,
}


def load_config(source: FileSource) -> Config:
    for path in CONFIG_FILES:
        table = _read_table(source, path)
        if table is not None:
            return parse_config(path, table)
    return Config()


def parse_config(path: str, table: Mapping[str, Any]) -> Config:
    values = {}
    for key, value in table.items():
        if key not in _READERS:
            raise AdrlintError(f"{path}: unknown key '{key}'{nearest_hint(key, _READERS)}")
        try:
            values[key.replace("-", "_")] = _READERS[key](value)
        except ValueError as error:
            raise AdrlintError(f"{path}: {key}: {error}") from None
    return Config(path, table, **values)


def _read(source: FileSource, path: str) -> bytes:
    try:
        return source.read(path, _SIZE_LIMIT)
    except IsLinkError:
        return source.read(links.follow(source, path), _SIZE_LIMIT)


def _read_table(source: FileSource, path: str) -> dict[str, Any] | None:
    is_shared = path == "pyproject.toml"
    try:
        text = decode(path, _read(source, path)).text
    except FileNotFoundError:
        return None
    except UnreadableError as error:
        if is_shared:
            return None
        raise AdrlintError(f"{path}: {error}") from None
    # A broken pyproject.toml that never configures us is only a broken manifest.
    if is_shared and "adrlint" not in text:
        return None
    try:
        table = load_toml(text)
    except UnreadableError as error:
        raise AdrlintError(f"{path}: {error}") from None
    tool = table.get("tool")
    section = tool.get("adrlint") if isinstance(tool, dict) else None
    if section is not None and not isinstance(section, dict):
        raise AdrlintError(f"{path}: tool.adrlint: expected a table, found {section!r}")
    return section if is_shared or section is not None else table
