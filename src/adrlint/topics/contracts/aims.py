"""The paths that live records and constraints name, and whether any file answers to them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from adrlint.base.errors import AdrlintError
from adrlint.base.places import join
from adrlint.base.text import Span
from adrlint.files import globs
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived
from adrlint.model.scopes import DeclaredScope, Glob, scope_of
from adrlint.topics.contracts.model import Constraint
from adrlint.topics.contracts.presence import declarations, is_binding
from adrlint.topics.contracts.rule_files import read_rules
from adrlint.topics.contracts.schema import read_constraints

CONSTRAINT = "adrlint"
"""The `key` of a constraint's glob, whose syntax is that of .gitignore."""


class Aim(NamedTuple):
    record: Record | None
    beside: tuple[Glob, ...]
    """The whole list that it stands in."""
    constraints: tuple[Constraint, ...] = ()


@derived
def aims(repo: Repository) -> dict[Glob, Aim]:
    found: dict[Glob, Aim] = {}
    for record in repo.log.records:
        listed = tuple(glob for glob in scope_of(record).globs if not glob.is_negated)
        if listed and is_binding(record, repo):
            found |= dict.fromkeys(listed, Aim(record, listed))
    for source, author, constraints in _sources(repo):
        for paths in dict.fromkeys(constraint.scope.paths for constraint in constraints):
            listed = tuple(Glob(p, _place(p, source), CONSTRAINT) for p in paths if not p.startswith("!"))
            held = tuple(constraint for constraint in constraints if constraint.scope.paths == paths)
            found |= dict.fromkeys(listed, Aim(author, listed, held))
    return found


def _sources(repo: Repository) -> Iterator[tuple[Span, Record | None, tuple[Constraint, ...]]]:
    yield from ((d.span, d.record, d.constraints) for d in declarations(repo) if is_binding(d.record, repo))
    try:
        rules = read_rules(repo.workspace) if repo.config.rule_paths else []
    except AdrlintError:
        return  # Only an earlier commit gets here: a fault in today's rule files has stopped the run.
    for path, rule in rules:
        if rule.get("default", True) and (file := repo.workspace.text(path)):
            yield file.span(0, len(file.text)), None, tuple(read_constraints(rule["matcher"]))


def _place(pattern: str, source: Span) -> Span:
    written = re.compile(rf"(?<![\w*-]){re.escape(pattern)}(?![\w/*.-])")
    start = max(source.file.text.find("paths", source.start, source.end), source.start)
    match = written.search(source.file.text, start, source.end)
    return source.file.span(*match.span()) if match else source.file.span(start, start).whole_line


def matches(glob: Glob, path: str) -> bool:
    return globs.matches([glob.pattern], path) if glob.key == CONSTRAINT else glob.matches(path)


def stem_of(glob: Glob) -> str:
    """What stands before its first wildcard."""
    return re.split(r"[*?\[{\\]", glob.pattern)[0].strip("/")


def has_match(glob: Glob, repo: Repository) -> bool:
    """Excluded files count."""
    return any(matches(glob, path) for path in _possible(glob, repo.workspace.source.paths))


def _possible(glob: Glob, paths: Sequence[str]) -> Iterable[str]:
    """Rules out sorted paths by plain text, since matching is slow."""
    if glob.key == CONSTRAINT:
        paths = globs.starting_like([glob.pattern], paths)
    else:
        paths = DeclaredScope((glob,)).candidates(paths)
    fragment = max(re.split(r"[\[{].*[\]}]|[*?/\\]", glob.pattern), key=len)
    return (path for path in paths if fragment in path)


def in_other_case(glob: Glob, repo: Repository) -> str | None:
    """A file that it would match, were letter case ignored."""
    lowered, stem = glob._replace(pattern=glob.pattern.lower()), stem_of(glob).lower()
    paths = repo.workspace.source.paths if stem and stem in _lowered_paths(repo) else ()
    return next((path for path in paths if stem in path.lower() and matches(lowered, path.lower())), None)


@derived
def _lowered_paths(repo: Repository) -> str:
    return "\n".join(repo.workspace.source.paths).lower()


def moves(glob: Glob, repo: Repository) -> list[tuple[str, str]]:
    """The files that it matched before the change, with where the change moved them."""
    renames = repo.change.renames if repo.change else {}
    return [(old, renames[old]) for old in _possible(glob, sorted(renames)) if matches(glob, old)]


@derived
def likely_meant(repo: Repository, glob: Glob) -> str | None:
    """The pattern with its first absent name respelt as one that is there."""
    parts = glob.pattern.lstrip("/").split("/")
    for depth, part in enumerate(parts):
        folder = "/".join(parts[:depth])
        if not repo.workspace.is_directory(join(folder, part)):
            alike = get_close_matches(part, _names_in(repo, folder), 1, 0.65) if "*" not in part else []
            return "/".join([*parts[:depth], *alike, *parts[depth + 1 :]]) if alike else None
    return None


@derived
def _names_in(repo: Repository, folder: str) -> list[str]:
    return sorted(
        {path.removeprefix(f"{folder}/").partition("/")[0] for path in repo.workspace.under(folder)}
    )
