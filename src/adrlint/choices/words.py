"""Look-ups in rules/data/choices.toml."""

import re
from functools import cache

from adrlint.resources import load_data


@cache
def phrase(table: str, key: str) -> re.Pattern[str]:
    return re.compile(load_data("choices")[table][key], re.IGNORECASE | re.MULTILINE)
