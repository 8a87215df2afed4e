"""Reads imports and comments with the parser that a file's language needs."""

import re
from collections.abc import Iterable, Iterator

from adrlint.errors import UnreadableError
from adrlint.regexes import lazy_regex
from adrlint.sourcecode.fragments import Fragments, is_borrowed
from adrlint.sourcecode.languages import LANGUAGES, PYTHON, Language, language_of
from adrlint.sourcecode.model import Import
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_within
from adrlint.workspace.text import Span, TextFile

_PATH_TOKEN = lazy_regex(r"//.*|/\*(?s:.*?)(?:\*/|\Z)|\b(?:use|function|const)\s|\bas\s+\w+|([\w:\\]+|[{}])")


def source_files(workspace: Workspace, under: str = ".") -> list[str]:
    """The repository's own code in the languages that are read, tests included."""
    return [
        path
        for path in workspace.with_extension(*LANGUAGES)
        if is_within(path, under) and not path.endswith(".min.js") and not is_borrowed(path)
    ]


def find_imports(workspace: Workspace, fragments: Iterable[str], under: str = ".") -> Iterator[Import]:
    """Imports whose module holds one of the fragments. Only files that seem to have one are parsed."""
    wanted = Fragments(fragments)
    for path in source_files(workspace, under):
        yield from (found for found in imports_near(workspace, path, wanted) if wanted.in_name(found.module))


def imports_near(workspace: Workspace, path: str, wanted: Fragments) -> list[Import]:
    """All of a file's imports, if the bytes of its import statements hold a fragment."""
    language = language_of(path)
    data = workspace.read(path, follow_links=False) if language else None
    if not (language and data and wanted.in_bytes(data)):
        return []
    statements = re.findall(language.import_statement, data.replace(b"\0", b""))
    file = workspace.text(path, data=data) if any(map(wanted.in_bytes, statements)) else None
    try:
        return imports_in(file) if file else []
    except UnreadableError as error:
        workspace.skipped[path] = str(error)
        return []


def imports_in(file: TextFile) -> list[Import]:
    """Raises UnreadableError for Python that does not parse. Other grammars read past most errors."""
    language = language_of(file.path)
    if language is None:
        return []
    if language is PYTHON:
        from adrlint.sourcecode.python import PythonSyntax

        return sorted(PythonSyntax(file).imports(), key=lambda found: found.span.start)
    return list(_tree_imports(file, language))


def _tree_imports(file: TextFile, language: Language) -> Iterator[Import]:
    from adrlint.sourcecode.syntax import Syntax, unquoted

    syntax = Syntax(file, language.grammar)
    for node in syntax.captures(language.imports, "module"):
        span = unquoted(syntax.span(node))
        yield from _ungrouped(span) if language.grammar in ("rust", "php") else [Import(span.text, span)]


def _ungrouped(declaration: Span) -> Iterator[Import]:
    """`a::{b, c::d}` as `a::b` and `a::c::d`."""
    tokens = [
        m for m in _PATH_TOKEN.finditer(declaration.file.text, declaration.start, declaration.end) if m[1]
    ]
    prefixes = [""]
    module = ""
    for token, following in zip(tokens, [*(token[1] for token in tokens[1:]), ""], strict=False):
        if token[1] == "{":
            prefixes.append(module)
        elif token[1] == "}":
            prefixes = prefixes[:-1] or [""]
        else:
            module = prefixes[-1] + token[1]
            if following != "{":
                yield Import(module.removesuffix("::self").strip(":\\"), declaration.file.span(*token.span()))


def comments_in(file: TextFile) -> list[Span]:
    """Comments and docstrings in the file's order, marks included. Raises as `imports_in` does."""
    language = language_of(file.path)
    if language is None:
        return []
    if language is PYTHON:
        from adrlint.sourcecode.python import PythonSyntax

        return sorted(PythonSyntax(file).comments(), key=lambda span: span.start)
    from adrlint.sourcecode.syntax import Syntax

    return Syntax(file, language.grammar).comments()
