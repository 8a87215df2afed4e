"""What a format is told besides the report."""

from typing import NamedTuple


class RenderOptions(NamedTuple):
    show_all: bool = False
    colour: bool = False
