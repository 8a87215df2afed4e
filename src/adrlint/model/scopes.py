"""The paths that a record says it governs, in the front matter keys of adrlint and of other ADR tools."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from adrlint.base.errors import UnreadableError
from adrlint.base.places import is_within, join
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file
from adrlint.files import globs
from adrlint.model.records.model import Record
from adrlint.syntax.documents.front_matter import Field, read_front_matter

PATH_KEYS = ("paths", "files")
_KEYS = (*PATH_KEYS, "applies_to", "applies-to", "applyto", "affects", "scope")
_ITEM = lazy_regex(r""""([^"\n]*)"|'([^'\n]*)'|#.*|- +|((?:\{[^{}\n]*\}|[^\s,])(?:\{[^{}\n]*\}|[^,\n#])*)""")
_TABLE_KEY = lazy_regex(r"\b(?:pattern|path)[\"']?:\s")
_ONE_PATH = lazy_regex(r"(?!(?i:n/a|none|null)$)!?[^\s:@~<>|`][^\s:<>|`]*")
_PATH_SIGN = lazy_regex(r"[/*]")
_MOST_EXPANSIONS = 200


class Glob(NamedTuple):
    pattern: str
    """As written, without `!` or `./`."""
    span: Span
    key: str
    """The front matter key that holds it."""
    is_negated: bool = False
    directory: str = "."
    """An app's record may write its paths from the root, or from this, the app's directory."""

    def matches(self, path: str) -> bool:
        """A folder covers all that is below it. Negation is the scope's to apply."""
        if globs.start_of(f"/{self.pattern}") not in path:
            return False
        forms = {path, path.removeprefix(f"{self.directory}/")}
        # Brackets may be part of a name, as in `app/[id]/page.tsx`.
        literal, lines = self.pattern.removesuffix("**").strip("/"), _gitignore_lines(self.pattern)
        return any((bool(literal) and is_within(f, literal)) or globs.matches(lines, f) for f in forms)


class DeclaredScope(NamedTuple):
    globs: tuple[Glob, ...] = ()

    def covering(self, path: str) -> Glob | None:
        """The first glob that takes the path in, unless a negated one leaves it out."""
        matching = [glob for glob in self.globs if glob.matches(path)]
        return None if any(glob.is_negated for glob in matching) else next(iter(matching), None)

    def candidates(self, paths: Sequence[str], start: str = ".") -> Sequence[str]:
        """Of sorted paths, those that it may cover when its globs are written from a folder."""
        forms = (f"/{join(base, g.pattern.lstrip('/'))}" for g in self.globs for base in (start, g.directory))
        return globs.starting_like(forms, paths) if len(paths) > 1 else paths


def scope_of(record: Record) -> DeclaredScope:
    """Levels, teams and packages, such as `scope: org`, are no paths."""
    fields = read_front_matter(record.span.file).fields
    if record.home.is_file or not any(field.key in _KEYS for field in fields):
        return DeclaredScope()
    return _scope_in(record.span.file, record.home.scope)


@per_file
def _scope_in(file: TextFile, directory: str) -> DeclaredScope:
    found = []
    for field in read_front_matter(file).fields:
        if field.key in _KEYS and not field.depth:
            items = _in_tables(field) if _TABLE_KEY.search(field.value.text) else _in_list(field)
            for written, span in items:
                pattern = written.removeprefix("!").removeprefix("./")
                found.append(Glob(pattern, span, field.key, written.startswith("!"), directory))
    return DeclaredScope(tuple(glob for glob in found if glob.pattern))


def _in_list(field: Field) -> list[tuple[str, Span]]:
    """Read by hand, since `- **/*.py` is what people write and is not valid YAML."""
    value = field.value.stripped()
    is_flow = value.text.startswith("[") and value.text.endswith("]")
    matches = _ITEM.finditer(value.file.text, value.start + is_flow, value.end - is_flow)
    items = [value.file.span(*match.span(match.lastindex)).stripped() for match in matches if match.lastindex]
    paths = [item for item in items if _ONE_PATH.fullmatch(item.text)]
    # A bare word is a folder only in a list that holds nothing but paths.
    is_all_paths = len(paths) == len(items) and (
        field.key in PATH_KEYS or any(_PATH_SIGN.search(path.text) for path in paths)
    )
    return [(path.text, path) for path in paths if is_all_paths or _PATH_SIGN.search(path.text)]


def _in_tables(field: Field) -> Iterator[tuple[str, Span]]:
    """adrkit's `{type: path, pattern: GLOB, negate: true}`. One with a `repo` is about another's files."""
    from adrlint.base.yaml_loader import load_yaml

    try:
        loaded = load_yaml(field.span.text)
    except UnreadableError:
        return
    value = next(iter(loaded.values())) if isinstance(loaded, dict) else None
    file, position = field.span.file, field.value.start
    for table in (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)):
        written = table.get("pattern", table.get("path"))
        if isinstance(written, str) and table.get("type", "path") == "path" and not table.get("repo"):
            start = file.text.find(written, position, field.span.end)
            span = file.span(start, start + len(written)) if start >= 0 else field.span.whole_line
            position = span.end
            yield "!" * (str(table.get("negate")).lower() == "true") + written, span


@cache
def _gitignore_lines(pattern: str) -> tuple[str, ...]:
    """A name is taken from the root, but `*.sql` holds at any depth. A broken pattern matches nothing."""
    import bracex

    try:
        forms = bracex.expand(pattern, keep_escapes=True, limit=_MOST_EXPANSIONS)
        lines = tuple(form if form.startswith(("*.", "/")) else f"/{form}" for form in forms)
        globs.matches(lines, "")
    except (ValueError, RecursionError, bracex.ExpansionLimitException):
        return ()
    return lines
