"""Puts rules/ into the wheel, with its TOML also parsed into one JSON file, which a run loads much faster."""

import json
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RulesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout, so that an edit takes effect at once.
        if version == "editable":
            return
        rules = Path(self.root, "rules")
        tables = {path.relative_to(rules).as_posix(): _table(path) for path in sorted(rules.rglob("*.toml"))}
        self._scratch = TemporaryDirectory()
        parsed = Path(self._scratch.name, "parsed.json")
        parsed.write_text(json.dumps(tables), encoding="ascii")
        build_data["force_include"] |= {str(rules): "adrlint/rules", str(parsed): "adrlint/rules/parsed.json"}


def _table(path: Path) -> dict[str, Any]:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    table.pop("examples", None)
    return table
