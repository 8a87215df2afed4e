"""Build scripts as tokens. Their grammars reject some valid files, so only the brackets are relied on."""

from collections.abc import Iterator
from typing import NamedTuple

from adrlint.errors import UnreadableError
from adrlint.workspace.text import Span, TextFile

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MOST_DEPTH = 100


class Literal(NamedTuple):
    """A string in a script."""

    span: Span
    """Without its quotes."""
    after: str
    """The word before it: the function that it is given to, or its label."""
    inside: tuple[str, ...]
    """The word before each bracket that is still open, outermost first."""


def literals(file: TextFile, grammar: str) -> Iterator[Literal]:
    from adrlint.sourcecode.syntax import Syntax, unquoted

    syntax = Syntax(file, grammar)
    word = ""
    opened: list[tuple[str, Span]] = []
    for token in syntax.tokens():
        text = token.text
        if text[0] in "'\"":
            yield Literal(unquoted(token), word, tuple(name for name, _ in opened[-_MOST_DEPTH:]))
        elif text in _CLOSING:
            opened.append((word, token))
        elif opened and text == _CLOSING[opened[-1][1].text]:
            word = opened.pop()[0]
        elif text.isidentifier():
            word = text
    if opened and syntax.root.has_error and _is_unbalanced(file.text, opened[-1][1].text):
        bracket = opened[-1][1]
        raise UnreadableError(
            f"not valid {grammar.title()}: the {bracket.text} of line {bracket.line} is never closed"
        )


def _is_unbalanced(text: str, bracket: str) -> bool:
    """A second witness, since a grammar that has lost its way may also misread a bracket."""
    return text.count(bracket) > text.count(_CLOSING[bracket])
