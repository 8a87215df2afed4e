"""The rule files and word lists under rules/."""

import os
from functools import cache
from typing import Any

import tomli

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_IN_WHEEL = os.path.join(_PACKAGE, "rules")
_IN_CHECKOUT = os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), "rules")

RULES_DIR = _IN_WHEEL if os.path.isdir(_IN_WHEEL) else _IN_CHECKOUT


def read_resource(*parts: str) -> str:
    with open(os.path.join(RULES_DIR, *parts), "rb", buffering=0) as stream:
        return stream.read().decode().replace("\r\n", "\n")


@cache
def load_data(name: str) -> dict[str, Any]:
    """The table in rules/data/NAME.toml."""
    return tomli.loads(read_resource("data", f"{name}.toml"))
