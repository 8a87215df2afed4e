"""Python through libcst. Import this module only when there is a file to parse: libcst is slow to load."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

import libcst as cst
from libcst.helpers import get_full_name_for_node
from libcst.metadata import MetadataWrapper, PositionProvider

from adrlint.errors import UnreadableError
from adrlint.sourcecode.model import Import
from adrlint.workspace.text import Span, TextFile

N = TypeVar("N", bound=cst.CSTNode)
_LONGEST_CHAIN = 1000
_TOO_DEEP = "Python that nests beyond the limit"


class PythonSyntax:
    """Raises UnreadableError for a file that does not parse."""

    def __init__(self, file: TextFile) -> None:
        self.file = file
        _check_depth(file.text)
        try:
            module = cst.parse_module(file.text)
            self._ranges = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
        except cst.ParserSyntaxError as error:
            raise UnreadableError(f"not valid Python (line {error.editor_line})") from None
        except cst.CSTValidationError as error:
            raise UnreadableError(f"not valid Python: {error}") from None
        except RecursionError:
            raise UnreadableError(_TOO_DEEP) from None

    def span(self, node: cst.CSTNode) -> Span:
        place, starts = self._ranges[node], self.file.line_starts
        return self.file.span(
            starts[place.start.line - 1] + place.start.column, starts[place.end.line - 1] + place.end.column
        )

    def nodes(self, kind: type[N]) -> list[N]:
        return [node for node in self._all_nodes if kind in type(node).__mro__]  # type: ignore[misc]

    @cached_property
    def _all_nodes(self) -> list[cst.CSTNode]:
        return list(self._ranges)

    def imports(self) -> Iterator[Import]:
        for plain in self.nodes(cst.Import):
            yield from (Import(alias.evaluated_name, self.span(alias.name)) for alias in plain.names)
        for node in self.nodes(cst.ImportFrom):
            module = "." * len(node.relative) + ((node.module and get_full_name_for_node(node.module)) or "")
            aliases = () if isinstance(node.names, cst.ImportStar) else node.names
            yield Import(module, self.span(node.module or node), tuple(a.evaluated_name for a in aliases))

    def comments(self) -> list[Span]:
        """With every string that is a statement by itself: docstrings, those of attributes too."""
        strings = [
            statement.value
            for statement in self.nodes(cst.Expr)
            if isinstance(statement.value, cst.SimpleString | cst.ConcatenatedString)
        ]
        return [self.span(node) for node in (*self.nodes(cst.Comment), *strings)]


def _check_depth(text: str) -> None:
    """libcst's native parser ends the process on very deep nesting, where Python's own reports it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (RecursionError, MemoryError):
        raise UnreadableError(_TOO_DEEP) from None
    except SyntaxError as error:
        # Any other error may be syntax that is newer than this interpreter.
        if "too many" in error.msg or _has_long_chain(text):
            raise UnreadableError(_TOO_DEEP) from None


def _has_long_chain(text: str) -> bool:
    """Whether one expression or one run of `elif` is long enough to nest deeply without brackets."""
    length = branches = 0
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            length = 0 if token.type == tokenize.NEWLINE or token.string == "," else length + 1
            branches += token.string == "elif"
            if max(length, branches) > _LONGEST_CHAIN:
                return True
    return False
