"""Rules and their families, as read from TOML."""

import os
from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, NamedTuple

from adrlint.base.resources import RULES_DIR, load_table, parse_resource, read_resource

_FAMILY_FILE = "_family.toml"


class Rule(str):
    """Equal to its id. Its file is parsed when it is first asked about, and its examples later still."""

    def __new__(cls, rule_id: str, *_: object, **__: object) -> "Rule":
        return super().__new__(cls, rule_id)

    def __init__(self, rule_id: str, table: Mapping[str, Any] | None = None, origin: str = "") -> None:
        self.id = rule_id
        self.family, _, self.name = rule_id.partition("/")
        self.origin = origin or f"rules/{rule_id}.toml"
        self._table = table

    @cached_property
    def header(self) -> Mapping[str, Any]:
        return self._table or load_table(f"{self.id}.toml")

    @cached_property
    def examples(self) -> list[Mapping[str, Any]]:
        table = self._table or parse_resource(read_resource(f"{self.id}.toml"))
        return list(table.get("examples", []))

    @property
    def class_number(self) -> int | None:
        return self.header.get("class")

    def belongs_to(self, section: "Section") -> bool:
        return self.family == section.family and self.class_number == section.class_number

    @cached_property
    def severity(self) -> str:
        return str(self.header["severity"])

    @property
    def message(self) -> str:
        """What the rule reports, in one line."""
        return str(self.header["message"])

    @property
    def explanation(self) -> str:
        return str(self.header.get("explanation", "")).strip()

    @property
    def help(self) -> str:
        return str(self.header.get("help", "")).strip()

    @cached_property
    def fix(self) -> str:
        """What `--fix` does about it; empty for a rule with no fix."""
        return str(self.header.get("fix", "")).strip()

    @property
    def is_default(self) -> bool:
        return bool(self.header.get("default", True))

    @property
    def is_built_in(self) -> bool:
        return self._table is None

    @property
    def has_detector(self) -> bool:
        """A rule without one is no part of a check: its file only explains a piece of advice."""
        return "detector" in self.header

    @property
    def is_late(self) -> bool:
        """Its detector runs after the others, so that its Context holds all their rulings."""
        return bool(self.header.get("late", False))


class Section(NamedTuple):
    """One line of the coverage block: a class, or a family that has none."""

    family: str
    class_number: int | None
    title: str
    survey: str


def detector_function(reference: str) -> Any:
    """The function that `module:name` names under adrlint.topics."""
    module, _, name = reference.partition(":")
    return getattr(import_module(f"adrlint.topics.{module}"), name)


@cache
def _family_tables() -> dict[str, dict[str, Any]]:
    names = (name for name in os.listdir(RULES_DIR) if os.path.isfile(f"{RULES_DIR}/{name}/{_FAMILY_FILE}"))
    tables = {name: load_table(f"{name}/{_FAMILY_FILE}") for name in names}
    return dict(sorted(tables.items(), key=lambda item: (item[1]["order"], item[0])))


def sections() -> list[Section]:
    return [
        Section(family, section.get("class"), section["title"], section["survey"])
        for family, table in _family_tables().items()
        for section in table.get("sections", [])
    ]


def family_functions(key: str) -> list[Any]:
    """A `provider` gives a repository's own rules. A `watch` says whether any change may reach its family."""
    return [detector_function(table[key]) for table in _family_tables().values() if key in table]


@cache
def built_in_rules() -> tuple[Rule, ...]:
    return tuple(
        Rule(f"{family}/{name.removesuffix('.toml')}")
        for family in _family_tables()
        for name in sorted(os.listdir(os.path.join(RULES_DIR, family)))
        if name.endswith(".toml") and name != _FAMILY_FILE
    )
