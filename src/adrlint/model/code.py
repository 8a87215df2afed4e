"""Reads imports and comments with the parser that a file's language needs."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from adrlint.base.errors import UnreadableError
from adrlint.base.text import Span, TextFile
from adrlint.files.files import Workspace, per_listing
from adrlint.syntax.code.fragments import Fragments, is_borrowed
from adrlint.syntax.code.languages import LANGUAGES, PYTHON, language_of
from adrlint.syntax.code.model import Import
from adrlint.syntax.code.python_imports import python_imports


@per_listing
def source_files(workspace: Workspace) -> list[str]:
    """The repository's own code in the languages that are read, tests included."""
    paths = workspace.with_extension(*LANGUAGES)
    return [path for path in paths if not path.endswith(".min.js") and not is_borrowed(path)]


def find_imports(
    workspace: Workspace,
    fragments: Iterable[str],
    paths: Iterable[str] | None = None,
    is_module: Callable[[str], bool] = bool,
) -> Iterator[Import]:
    """Imports whose module holds one of the fragments. Only files that seem to have one are parsed."""
    wanted = Fragments(fragments)
    for path in source_files(workspace) if paths is None else paths:
        imports = imports_near(workspace, path, wanted, is_module)
        yield from (found for found in imports if wanted.in_name(found.module) and is_module(found.module))


def imports_near(
    workspace: Workspace, path: str, wanted: Fragments, is_module: Callable[[str], bool] = bool
) -> list[Import]:
    """All of a file's imports, if an import statement holds a fragment and a word that `is_module` takes."""
    language = language_of(path)
    data = workspace.read(path, follow_links=False) if language else None
    if not (language and data and wanted.in_bytes(data)):
        return []
    statements = re.findall(language.import_statement, data.replace(b"\0", b""))
    words = (
        word for hit in filter(wanted.in_bytes, statements) for word in re.findall(rb"[\w@./:\\~-]+", hit)
    )
    file = workspace.text(path, data=data) if any(is_module(word.decode()) for word in words) else None
    try:
        return imports_in(file) if file else []
    except UnreadableError as error:
        workspace.skipped[path] = str(error)
        return []


def imports_in(file: TextFile) -> list[Import]:
    """Reads past syntax errors. Raises UnreadableError past a limit."""
    return list(python_imports(file)) if language_of(file.path) is PYTHON else _read("trees:imports", file)


def comments_in(file: TextFile) -> list[Span]:
    """Comments and docstrings in the file's order, marks included.

    Raises UnreadableError past a limit, and for Python that does not parse.
    """
    return _read("python:comments" if language_of(file.path) is PYTHON else "trees:comments", file)


def _read(reader: str, file: TextFile) -> list[Any]:
    from adrlint.syntax.isolation import read_isolated

    return list(read_isolated(f"syntax.code.{reader}", file)) if language_of(file.path) else []
