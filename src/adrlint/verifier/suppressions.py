"""Ignore comments."""

import re
from typing import NamedTuple

from adrlint.documents.parse import is_prose, parse
from adrlint.repository import Repository, derived
from adrlint.workspace.text import Span, TextFile

_COMMENT = re.compile(
    r"(?:<!--|/\*|//|#|\.\.|%%|--)[ \t]*adrlint:[ \t]*ignore(-file)?\[([^\]\n]*)\]([^\n]*?)(?:-->|\*/|$)",
    re.MULTILINE,
)


class Suppression(NamedTuple):
    span: Span
    selectors: tuple[str, ...]
    reason: str
    is_for_file: bool
    lines: tuple[int, ...]

    def covers(self, rule_id: str, line: int) -> bool:
        names = (rule_id.lower(), *rule_id.lower().split("/"))
        is_named = any(selector.lower() in names for selector in self.selectors)
        return is_named and (self.is_for_file or line in self.lines)


def suppressions_in(file: TextFile, repo: Repository) -> list[Suppression]:
    return _read(repo, file)


def suppressions_at(place: Span, repo: Repository) -> list[Suppression]:
    by_line = _by_line(repo, place.file)
    return [*by_line.get(place.line, ()), *by_line.get(None, ())] if by_line else []


@derived
def _by_line(repo: Repository, file: TextFile) -> dict[int | None, list[Suppression]]:
    """Those for the whole file are under None."""
    by_line: dict[int | None, list[Suppression]] = {}
    for suppression in _read(repo, file):
        for line in [None] if suppression.is_for_file else suppression.lines:
            by_line.setdefault(line, []).append(suppression)
    return by_line


@derived
def _read(repo: Repository, file: TextFile) -> list[Suppression]:
    matches = _COMMENT.finditer(file.text) if "adrlint:" in file.text else ()
    return [_suppression(file, match) for match in matches if not _is_sample(file, match.start())]


def _is_sample(file: TextFile, offset: int) -> bool:
    return is_prose(file.path) and (parse(file).in_code_block(offset) or parse(file).in_code_span(offset))


def _suppression(file: TextFile, match: re.Match[str]) -> Suppression:
    span = file.span(*match.span())
    # Formatters, and reStructuredText, put a blank line after a comment that stands alone.
    stands_alone = span.whole_line.text.strip(" \t{}") == span.text.strip()
    skips_blank = stands_alone and not file.line_span(span.line + 1).text.strip()
    selectors = tuple(name.strip() for name in match[2].split(",") if name.strip())
    lines = (span.line, span.line + 1 + skips_blank)
    return Suppression(span, selectors, match[3].strip(" \t:-—"), bool(match[1]), lines)
