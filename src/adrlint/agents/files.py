"""Which files agents read, and which of them are in every session."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from adrlint.agents.installs import Installs
from adrlint.documents.front_matter import read_front_matter
from adrlint.documents.parse import PROSE_EXTENSIONS, parse
from adrlint.resources import load_data
from adrlint.workspace import globs
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_foreign

_IMPORT = re.compile(r"(?<![^\s(*_])@([\w.][\w./-]*\w)")
_MOST_IMPORT_HOPS = 4
_TEXT_EXTENSIONS = (
    *PROSE_EXTENSIONS,
    "sh",
    "bash",
    "py",
    "js",
    "mjs",
    "ts",
    "json",
    "toml",
    "yml",
    "yaml",
    "ps1",
)


class AgentFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._loaders = load_data("loaders")
        self.installs = Installs(workspace)

    @cached_property
    def paths(self) -> list[str]:
        return sorted({*self._by_place, *self.always_loaded})

    def kind_of(self, path: str) -> str | None:
        """instructions, rule, skill, command, agent or hook; None for a file that is not for agents."""
        if path in self._by_place:
            return str(self._by_place[path]["kind"])
        return "instructions" if path in self.always_loaded else None

    def is_installed(self, path: str) -> bool:
        """Whether agents that work in this repository find the file, as opposed to one that it only ships."""
        top = path.partition("/")[0]
        return top.startswith(".") or top in ("docs", "doc") or self.kind_of(path) == "instructions"

    @cached_property
    def always_loaded(self) -> frozenset[str]:
        """With what they import, and the files that they are links to."""
        workspace = self._workspace
        level = {path for path, loader in self._by_place.items() if self._is_always(path, loader["always"])}
        if workspace.config.always_loaded:
            level |= {path for path in workspace.paths if globs.matches(workspace.config.always_loaded, path)}
        loaded: set[str] = set()
        for _ in range(_MOST_IMPORT_HOPS + 1):
            level |= {
                target for path in level if (target := workspace.resolve(path)) and workspace.is_file(target)
            }
            loaded |= level
            level = {imported for path in level for imported in self._imports(path)} - loaded
        return frozenset(loaded)

    @cached_property
    def _by_place(self) -> dict[str, Any]:
        workspace, loaders = self._workspace, self._loaders
        paths = {path for name in loaders["directories"] for path in workspace.under(name)}
        paths = {path for path in paths if path.rpartition(".")[2].lower() in _TEXT_EXTENSIONS}
        paths |= {*workspace.with_extension(*PROSE_EXTENSIONS), *workspace.named(*loaders["names"])}
        pattern = re.compile("|".join(f"({loader['path']})" for loader in loaders["files"]))
        matches = ((path, pattern.fullmatch(path.lower())) for path in paths)
        return {
            path: loaders["files"][match.lastindex - 1]
            for path, match in matches
            if match and match.lastindex and not is_foreign(path)
        }

    def _is_always(self, path: str, condition: Any) -> bool:
        if isinstance(condition, str):
            return condition == "yes"
        file = self._workspace.text(path)
        field = read_front_matter(file).get(condition["key"]) if file else None
        return any(value.lower() in condition["values"] for value in (field.items if field else [""]))

    def _imports(self, path: str) -> Iterator[str]:
        file = self._workspace.text(path)
        for match in _IMPORT.finditer(file.text) if file and "@" in file.text else ():
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[1]))
            if file and self._workspace.is_file(target):
                document, offset = parse(file), match.start()
                if document.visible[offset] == "@" and not document.in_code_span(offset):
                    yield target
