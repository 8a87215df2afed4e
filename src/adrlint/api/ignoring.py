"""Writes an ignore comment in a file's own syntax, where it changes nothing else."""

import re

from adrlint.base.places import is_prose
from adrlint.base.text import Span, TextFile
from adrlint.base.words import entry
from adrlint.edits.base import Edit, Fix
from adrlint.syntax.documents.model import Kind
from adrlint.syntax.documents.parse import parse

_REASON = "TODO: say why"
_IN_PROSE = {"markdown": "<!-- {} -->", "rst": ".. {}", "asciidoc": "// {}"}
_IN_MDX = "{{/* {} */}}"
# What must stay last on a Markdown line: a hard break, or a row's border.
_LINE_CLOSER = r"(?:\\|(?<!\\)\|)?[ \t]*$"
_STRING = r"""(?P<mark>"{3}|'{3}|["`])(?:\\.?+|[^\\])*?(?:(?P=mark)|\Z)"""
_SINGLE_QUOTED = r"'(?:\\.|[^'\\\n])*+'"
# These also have here-documents, and single quotes around several lines.
_SCRIPTING = ("bash", "dockerfile", "php", "pl", "rb", "sh", "tf", "zsh")
_IN_A_SCRIPT = (
    r"""'[^']*+'?|<<[-~<]?(?: ?["']| (?=[A-Z]))?(?P<end>[A-Za-z_]\w*+).*?(?:\n[ \t]*+(?P=end)\b|\Z)"""
)
_OPENS_TEXT = r"(?<![=-])[|>][-+\d]{0,2}\s*+(?:#.*)?$"


def ignore_comment(at: Span, rule_name: str) -> Fix | None:
    """For the line if a comment fits there, else for the file. None for a file that takes no comments."""
    file = at.file
    shape = _shape_of(file)
    if not shape or not file.text:
        return None
    words = f"adrlint: ignore[{rule_name}] {_REASON}"
    place = _in_prose if _is_marked_up(file) else _in_code
    if edit := place(at.whole_line, shape, words):
        return Fix(f"Ignore {rule_name} on this line", (edit,))
    end = len(file.text)
    gap = "\n" if file.text.endswith("\n") else "\n\n"
    comment = shape.format(words.replace("ignore[", "ignore-file["))
    return Fix(f"Ignore {rule_name} in this file", (Edit(file.span(end, end), f"{gap}{comment}\n"),))


def _is_marked_up(file: TextFile) -> bool:
    return is_prose(file.path) and _ending(file) != "txt"


def _ending(file: TextFile) -> str:
    return file.path.rpartition("/")[2].rpartition(".")[2].lower()


def _shape_of(file: TextFile) -> str | None:
    ending = _ending(file)
    if _is_marked_up(file):
        return _IN_MDX if ending == "mdx" else _IN_PROSE[parse(file).syntax]
    return next((shape for shape, endings in entry("comments").items() if ending in endings.split()), None)


def _in_code(line: Span, shape: str, words: str) -> Edit | None:
    is_continued = line.file.text.endswith("\\\n", 0, line.start)
    must_open_the_file = line.start == 0 and line.text.startswith(("#!", "<?"))
    is_text = not shape.startswith("<!--") and (_is_in_a_string(line, shape) or _is_in_a_block_of_text(line))
    return None if is_continued or must_open_the_file or is_text else _above(line, shape.format(words))


def _is_in_a_string(line: Span, shape: str) -> bool:
    """Of several lines, a here-document included. A comment there would be part of the text."""
    ending, leader = _ending(line.file), re.escape(shape.partition(" ")[0])
    is_scripting = ending in _SCRIPTING
    tokens = [rf"(?<!\S){leader}[^\n]*", _STRING, _IN_A_SCRIPT if is_scripting else _SINGLE_QUOTED]
    found = re.finditer("|".join(tokens), line.file.text, re.DOTALL)
    return any(token.start() < line.start < token.end() for token in found)


def _is_in_a_block_of_text(line: Span) -> bool:
    """It is indented under YAML's `|` or `>`, or under a JSX tag."""
    depth = len(_indent_of(line.text))
    for outer in filter(str.strip, reversed(line.file.text[: line.start].split("\n"))):
        if len(_indent_of(outer)) < depth:
            depth = len(_indent_of(outer))
            if re.search(_OPENS_TEXT, outer):
                return True
    return False


def _indent_of(text: str) -> str:
    return text.removesuffix(text.lstrip())


def _in_prose(line: Span, shape: str, words: str) -> Edit | None:
    document, comment = parse(line.file), shape.format(words)
    if line.start < document.front_matter.end:
        has_key = any(field.span.line == line.line for field in document.front_matter.fields)
        return _above(line, f"# {words}") if has_key else None
    last = line.start + len(line.text.rstrip()) - 1
    if document.in_code_block(last):
        return None
    if document.syntax == "asciidoc":
        return Edit(line._replace(end=line.start), f"{comment}\n")
    block = document.block_at(last) or document.block_at(line.start)
    opens_block = block is not None and block.span.line == line.line
    if document.syntax == "rst":
        follows_gap = line.start == 0 or line.file.text.endswith("\n\n", 0, line.start)
        return _above(line, f"{comment}\n") if opens_block and follows_gap and line.text[0] != " " else None
    is_top_level = block and (block.kind is Kind.HEADING or (block.kind, block.level) == (Kind.PARAGRAPH, 0))
    if block and opens_block and is_top_level and not block.quoted:
        return _above(line, comment)
    # A line of its own would end the table, list or paragraph.
    closer = re.search(_LINE_CLOSER, line.text)
    end = line.start + len(line.text[: closer.start() if closer else None].rstrip())
    is_inside = document.in_code_span(end) or document.in_comment(end) or document.link_at(end)
    return Edit(line.file.span(end, end), f" {comment}") if block and not is_inside else None


def _above(line: Span, comment: str) -> Edit:
    return Edit(line._replace(end=line.start), f"{_indent_of(line.text)}{comment}\n")
