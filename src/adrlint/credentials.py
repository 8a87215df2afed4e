"""Finds tokens and keys in text, so that they can be reported and are never printed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = r"\b(?:gh[pousr]_[A-Za-z0-9]{30,}|AKIA[0-9A-Z]{16}|sk-[A-Za-z0-9_-]{24,})"


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secrets(text: str) -> Iterator[Secret]:
    for match in re.finditer(_TOKEN, text):
        yield Secret("an access token", *match.span())


def redact(text: str) -> str:
    """The text with every secret starred out. Lengths and line breaks stay, so offsets still hold."""
    for secret in list(find_secrets(text)):
        stars = re.sub(r"[^\r\n]", "*", text[secret.start : secret.end])
        text = text[: secret.start] + stars + text[secret.end :]
    return text
