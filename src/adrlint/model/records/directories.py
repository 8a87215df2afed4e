"""Directories of records, as text names them and as their paths describe them."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from adrlint.base.places import parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file
from adrlint.base.words import pattern, words
from adrlint.files.files import Workspace
from adrlint.model.records.folders import is_named_like_a_home
from adrlint.model.records.names import is_front_page, slugify

_LONGEST_PATH = 200
# More in one file would only repeat a result, and the fix loop reaches them in its next round.
_MOST_OF_ONE_DIRECTORY = 100
_PATH_RUN = lazy_regex(r"[\w./<>{}$*~@:-]*", re.ASCII)
# Starting at the slash lets the search skip ordinary prose at once.
_TELLING_SLASH = lazy_regex(
    r"/(?i:(?<=adr/)|(?<=adrs/)|(?<=decisions/)|(?<=record/)|(?<=records/)|(?<=log/)|[\w-]{0,30}?(?:adr|decis))"
)
_RECORDS_THEN_PATH = lazy_regex(
    r"`(?:(?<=to `)|(?<=in `)|(?<=under `))"
    r"((?:[\w.-]{1,40}/){1,5}[\w-]{1,40})/((?:N{3}|X{3}|[<{])[^`\s]{0,80}|)`"
)
_LONGEST_ORDER = 80
_MARKUP = lazy_regex(r"(?:\*\*(?!/)|\*(?!\*?/)|@|</?(?:code|b|em|strong|li|td|p)>|\w+:(?!//))*")
_ROOT = lazy_regex(r"(?i)[$<{][^/]*(?:root|project|repo|workspace|cwd|pwd)[^/]*/|/(?!/)")
_NEW_RECORD = lazy_regex(r"(?i)adr[-_]?(?:n{3}|x{3}|yyyy|[<{$*])")
_FILE_LIKE = lazy_regex(r"(?i)$|[\d<{$*]|n{3}|x{3}|yyyy|adr[-_\d]|.*\.(?:md|mdx|rst|adoc|txt)$")


class Mention(NamedTuple):
    """A path in some text that leads to a directory meant for records."""

    span: Span
    """The directory as written, without what stands for the root."""
    inside: str
    """The rest of the path."""

    @property
    def directory(self) -> str:
        """From the root. It starts with `..` if it lies outside."""
        written = self.span.text
        if not written.startswith("../"):
            return posixpath.normpath(written)
        resolved = posixpath.normpath(posixpath.join(parent(self.span.path), written))
        # A skill that was installed deeper than it was written stops short of the root.
        meant = written.lstrip("./")
        stops_short = re.match(r"\.\w", resolved) and meant.startswith(("docs/", "doc/"))
        return meant if stops_short else resolved

    def readings(self) -> list[str]:
        """What it may mean: a path is written from the root, from the file, or from a folder between."""
        folders = self.span.path.split("/")[:-1]
        bases = ("/".join(folders[:depth]) for depth in range(len(folders) + 1))
        return [self.directory, *(posixpath.normpath(posixpath.join(base, self.span.text)) for base in bases)]


@per_file
def mentions_in(file: TextFile) -> list[Mention]:
    text = file.text
    mentions = []
    seen: Counter[str] = Counter()
    for start, end in _likely_paths(text):
        if found := _read_path(text[start:end], text.endswith("`", 0, start)):
            span = file.span(start + found[0], start + found[1])
            seen[span.text] += 1
            mentions += [Mention(span, found[2])] * (seen[span.text] <= _MOST_OF_ONE_DIRECTORY)
    return mentions + [found for found in _ordered_directories(file) if found.span.text not in seen]


def _ordered_directories(file: TextFile) -> Iterator[Mention]:
    """Directories of any name that a sentence sends records to."""
    text = file.text
    for match in _RECORDS_THEN_PATH.finditer(text):
        start, end = match.span(1)
        is_order = says("ordering", text[max(start - _LONGEST_ORDER, 0) : start])
        if is_order and words("directories.tool_folders").isdisjoint(match[1].split("/")):
            yield Mention(file.span(start, end), match[2])


def _likely_paths(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while slash := _TELLING_SLASH.search(text, end):
        position = slash.start()
        before = _PATH_RUN.match(text[max(position - _LONGEST_PATH, 0) : position][::-1])
        after = _PATH_RUN.match(text, position)
        assert before and after
        start, end = position - before.end(), after.end()
        if end - start < _LONGEST_PATH and not text.endswith("\\", 0, start):
            yield start, end


@lru_cache(maxsize=4096)
def _read_path(run: str, is_quoted: bool) -> tuple[int, int, str] | None:
    """Where the directory starts and ends in a run of path characters, and what follows it."""
    markup = _MARKUP.match(run)
    start = markup.end() if markup else 0
    root = _ROOT.match(run, start)
    start = root.end() if root else start
    parts = re.sub(r"</\w+>.*|(?<!/)\*\*[.:]*$|[.:]+$", "", run[start:]).split("/")
    depth = _depth_of_log(parts)
    if not depth or parts[0].startswith("~") or not parts[0] or ":" in parts[0]:
        return None
    if not words("directories.tool_folders").isdisjoint(parts[:depth]):
        return None
    inside = "/".join(parts[depth:])
    leads_to_files = len(parts) > depth and _FILE_LIKE.match(parts[-1])
    # In prose a slash also means "or": specs/ADRs.
    is_plainly_a_path = is_quoted or parts[0] in ("docs", "doc") or parts[0].startswith(".")
    if leads_to_files or (depth > 1 and is_plainly_a_path and (is_quoted or parts[depth - 1].islower())):
        return start, start + len("/".join(parts[:depth])), inside
    return None


def _depth_of_log(parts: list[str]) -> int:
    """How many parts lead to the directory of records; 0 if none does."""
    for depth, part in enumerate(parts, 1):
        if is_named_like_a_home(part) and words("directories.log_words").issuperset(_words_of(part)):
            return depth
    return len(parts) - 1 if _NEW_RECORD.match(parts[-1]) else 0


def subject_of(directory: str, beside: str = "") -> str | None:
    """The first folder on the way to a directory that narrows it to one subject, if any does.

    Folders that it shares with the directory `beside` narrow nothing.
    """
    shared = posixpath.commonpath([directory, beside])
    general = (
        words("directories.general_words") | words("directories.log_words") | words("homes.documentation")
    )
    folders = directory[len(shared) :].strip("/").split("/")
    narrow = (
        name for name in folders if not name.startswith(".") and not general.issuperset(_words_of(name))
    )
    return next(narrow, None)


def qualifier_of(directory: str, beside: str) -> str | None:
    """A word of a directory's own name that says which decisions it holds, and that the other path lacks."""
    plain = words("directories.log_words") - words("directories.log_qualifiers")
    own = set(_words_of(posixpath.basename(directory)))
    return min(own.difference(plain, *map(_words_of, beside.split("/"))), default=None)


def is_archive(directory: str) -> bool:
    return not words("directories.archive_words").isdisjoint(_words_of(directory))


def front_page(workspace: Workspace, directory: str) -> str | None:
    pages = (path for path in workspace.under(directory) if parent(path) == directory and is_front_page(path))
    return min(pages, key=lambda path: "readme" not in path.lower(), default=None)


def _words_of(name: str) -> list[str]:
    return [word for word in slugify(name).split("-") if word and not word.isdigit()]


def says(wording: str, text: str) -> bool:
    """Whether text has one of the wordings of rules/data/directories.toml."""
    return pattern(f"directories.wording.{wording}").search(" ".join(text.lower().split())) is not None
