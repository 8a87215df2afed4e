"""Front matter, read line by line so that every value keeps its span and invalid YAML is still read."""

import re
from typing import Any, NamedTuple

from adrlint.base.errors import UnreadableError
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span

_FENCED = lazy_regex(r"\s*?(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEY = lazy_regex(r"""([ \t]*(?:- +)?)["']?(\w[\w .-]{0,60}?)["']?[ \t]*(?::(?!//)|：| =)[ \t]*""")
_QUOTED = lazy_regex(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""")
_COMMENT = lazy_regex(r"(?:^|(?<=\s))#(?!\d).*")
_LIST_ITEM = lazy_regex(r""""((?:[^"\\]|\\.)*)"|'([^']*)'|([^,\s][^,\n]*)""")
_QUOTED_WORDS = r""""(?:[^"\\\n]++|\\["\\])*+"|(?:'[^'\n]*')++"""
_WORDS = rf"(?:[\w~./](?:[^:\t\n]|:(?=\S))*+|{_QUOTED_WORDS})"
_FLOW_ITEM = rf"(?:\w[\w .-]*+|{_QUOTED_WORDS})"
_FLOW_LIST = rf"\[(?:{_FLOW_ITEM}(?:, ?{_FLOW_ITEM})*+)?\]"
# Keys with a scalar, or a list of scalars. Loading a YAML parser costs a tenth of a small run.
_SURELY_VALID = lazy_regex(
    rf"(?:[\w-]+:\n( *)- {_WORDS}\n(?:\1- {_WORDS}\n)*+|(?:[\w-]+:(?: +(?:{_WORDS}|{_FLOW_LIST})?)?|#.*|)\n)*"
)
# A field holds the text of all those nested in it, so deeper keys count only as such text.
_MOST_DEPTH = 32


class Field(NamedTuple):
    key: str
    """In lower case."""
    span: Span
    """From the key to the end of the value, nested lines included."""
    value: Span
    """Without quotes around a scalar, and without a trailing comment."""
    depth: int
    """The key's indentation."""

    @property
    def text(self) -> str:
        return " ".join(re.sub(r"^[>|][+-]?\n", "", self.value.text).split())

    @property
    def items(self) -> list[str]:
        """The value as a list: YAML's two forms, or a scalar split at commas."""
        text = self.value.text.strip()
        if text.startswith("- "):
            lines = (_COMMENT.sub("", line).strip() for line in text.split("\n"))
            return [line.removeprefix("- ").strip().strip("\"'") for line in lines if line]
        if text.startswith("[") and text.endswith("]"):
            text = text[1:-1]
        return [match[match.lastindex or 0].strip() for match in _LIST_ITEM.finditer(text)]


class FrontMatter(NamedTuple):
    span: Span
    """Between the fences; empty where the file has none."""
    end: int
    """Where the body starts."""
    fields: tuple[Field, ...] = ()
    comments: tuple[Span, ...] = ()

    def get(self, key: str) -> Field | None:
        """The shallowest field with this key."""
        return min((f for f in self.fields if f.key == key), key=lambda f: f.depth, default=None)

    def load(self) -> Any:
        """The whole as YAML, for nested values. Raises UnreadableError."""
        from adrlint.base.yaml_loader import load_yaml

        return load_yaml("\n" * (self.span.line - 1) + self.span.text)

    def flaw(self) -> str | None:
        """Why this is not valid YAML, if it is not."""
        return _flaw(self.span)


@per_span
def _flaw(span: Span) -> str | None:
    file, start, end = span
    is_toml = file.text[:start].strip() == "+++"
    if is_toml or start == end or _SURELY_VALID.fullmatch(file.text, start, end):
        return None
    try:
        read_front_matter(file).load()
    except UnreadableError as error:
        return str(error)
    return None


@per_file
def read_front_matter(file: TextFile) -> FrontMatter:
    match = _FENCED.match(file.text)
    if not match:
        return FrontMatter(file.span(0, 0), 0)
    fields: list[Field] = []
    comments = []
    open_fields: list[int] = []
    position = last_end = match.start(2)
    for line in match[2].split("\n"):
        key = _KEY.match(line)
        value_start = key.end() if key else 0
        quoted = _QUOTED.match(line, value_start)
        comment = _COMMENT.search(line, quoted.end() if quoted else value_start)
        end = position + len(line[: comment.start() if comment else None].rstrip())
        if comment:
            comments.append(file.span(position + comment.start(), position + len(line)))
        if key:
            depth = len(key[1])
            while open_fields and fields[open_fields[-1]].depth >= depth:
                _close(fields, open_fields.pop(), last_end)
        if key and len(open_fields) < _MOST_DEPTH:
            value = file.span(min(position + value_start, end), end)
            if quoted and position + quoted.end() == end:
                value = file.span(value.start + 1, end - 1)
            open_fields.append(len(fields))
            fields.append(Field(key[2].lower(), file.span(position + depth, end), value, depth))
        if end > position:
            last_end = end
        position += len(line) + 1
    for index in open_fields:
        _close(fields, index, last_end)
    if not fields and not comments and match[2].strip():
        # Two rules around prose, not front matter.
        return FrontMatter(file.span(0, 0), 0)
    return FrontMatter(file.span(*match.span(2)), match.end(), tuple(fields), tuple(comments))


def _close(fields: list[Field], index: int, end: int) -> None:
    """Extends a field over the lines nested in it."""
    field = fields[index]
    if end > field.span.end:
        fields[index] = field._replace(span=field.span._replace(end=end), value=field.value._replace(end=end))
