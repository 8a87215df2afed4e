"""The structure around a span: its passage and its clause, and their words without markup."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from adrlint.base.places import is_prose
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile, per_file, per_span
from adrlint.syntax.documents.model import Block, Document, Kind, span_at
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import lowered, passage_at, sentences

# Nobody reads a longer clause as one thought, and a bound keeps a huge one linear.
LONGEST = 700
_COMMENT_LINES = 6
_CUT = lazy_regex(
    r"[()]|;\s|；|,\s+(?=(?:but|because|since|while|whereas|although|though|so)\b)"
    r"|\n(?=[ >]*\*\*[^*\n]{1,40}(?::\*\*|\*\*:))"
)
_STOP = lazy_regex(r"(?<!\be\.g)(?<!\bi\.e)[.!?]\s")
_COMMENT_MARK = lazy_regex(r"(?:^|\s)(//+!?|/?\*+|#+|--|\"{3}|'{3})")
_LEADER = lazy_regex(r"(?m)^[ \t]*(?://+!?|/\*+|--(?= ))|\*/|\"{3}|'{3}")
_UNSPOKEN = lazy_regex(
    r"\]\([^()\s]*\)|\]\[[^\[\]]*\]|<!--.*?-->|adrlint: ?ignore.*|</?[a-z][^<>]{0,80}>|\\(?=\W)"
)
_BOLD_LINE = lazy_regex(r"\*\*[^*\n]{1,60}\*\*")
_CODE = lazy_regex(r"`([^`]*)`")
_PATH = lazy_regex(r"(?<![\w./:-])[\w.:-]*+/[\w./-]*\.[a-z]\w*|(?<![\w.-])[\w.-]+\.mdx?\b")
ID = lazy_regex(r"(?i)(?<![a-z])adrs?(?:\W{0,3}|&#?\w+;)\d[\d.]*(?<!\.)|(?<![\w.:-])0\d{2,}\b")
_TOKEN = lazy_regex(r"\w+(?:['.-]\w+)*|[^\w\s*`\[\]~>#\\]")


class Around(NamedTuple):
    """A clause's words on either side of a span, as `spoken` gives them."""

    before: str
    after: str
    is_too_long: bool = False
    """Then neither side is given."""


@per_file
def document_of(file: TextFile) -> Document | None:
    """None for source code. Instructions such as `.cursorrules` have no extension, and nor has a Makefile."""
    name = file.path.rpartition("/")[2]
    is_script = name.lower().endswith("file") or file.text.startswith("#!")
    return parse(file) if is_prose(name) or not ("." in name[1:] or is_script) else None


def block_of(span: Span) -> Block | None:
    document = document_of(span.file)
    return document.block_at(span.start) if document else None


def passage_of(span: Span) -> Span:
    """The paragraph, item or row around a span; in source code, the comment."""
    document = document_of(span.file)
    return passage_at(document, span.start) if document else _comment_around(span)


def _comment_around(span: Span) -> Span:
    file, line = span.file, span.whole_line
    opening = max(line.start, span.start - LONGEST)
    mark = _COMMENT_MARK.search(file.text[opening : span.start])
    if len(line.text) > LONGEST or (mark and file.text[opening : opening + mark.start(1)].strip()):
        return file.span(opening + (mark.start(1) if mark else 0), min(line.end, span.end + LONGEST))
    leader = mark[1].lstrip("/")[:1] or "/" if mark else ""

    def edge(step: int) -> Span:
        last = line
        for number in range(span.line + step, span.line + step * _COMMENT_LINES, step):
            other = file.line_span(number)
            text = other.text.strip()
            is_same = text.startswith(leader) if leader in ("/", "*", "#", "-") else not text.endswith(":")
            if not is_same or not text.strip("/*#-\"' ") or len(text) > LONGEST:
                break
            last = other
        return last

    return file.span(edge(-1).start, edge(1).end)


@per_span
def clauses_of(passage: Span) -> list[Span]:
    file, start, end = passage
    document = document_of(file)
    block = document.block_at(start) if document else None
    cuts = {cell.start for cell in block.cells[1:] if start < cell.start < end} if block else set()
    depth = 0
    for mark in _CUT.finditer(file.text, start, end):
        if mark[0] in "()":
            depth = max(depth + (1 if mark[0] == "(" else -1), 0)
        elif not depth and not (document and _is_markup(document, mark.start())):
            cuts.add(mark.end())
    if document:
        return sentences(document, passage, cuts)
    ends = sorted(cuts | {stop.end() for stop in _STOP.finditer(file.text, start, end)} | {end})
    return [file.span(*pair) for pair in zip([start, *ends], ends, strict=False)]


def _is_markup(document: Document, offset: int) -> bool:
    return document.in_code_span(offset) or document.link_at(offset) is not None


@per_span
def place_of(span: Span) -> tuple[list[Span], int]:
    """The clauses of a span's passage, and which of them it starts in."""
    clauses = clauses_of(passage_of(span)) or [span]
    return clauses, max(bisect_right(clauses, span.start, key=lambda clause: clause.start) - 1, 0)


def clause_of(span: Span) -> Span:
    """A sentence, cut at semicolons, at conjunctions such as "but", and at a table's cells."""
    clauses, index = place_of(span)
    return span.file.span(min(clauses[index].start, span.start), max(clauses[index].end, span.end))


def code_around(span: Span) -> Span | None:
    document = document_of(span.file)
    return span_at(document.code_spans, span.start) if document else None


@per_span
def around(span: Span) -> Around:
    sides = written_around(span)
    return Around(spoken(sides[0]), spoken(sides[1])) if sides else Around("", "", is_too_long=True)


def written_around(span: Span) -> tuple[str, str] | None:
    """The clause's text before and after a span, or the link or code that it is in. None if too long."""
    (file, start, end), document = span, document_of(span.file)
    clause, link = clause_of(span), document.link_at(start) if document else None
    if whole := (link.span if link else code_around(span)):
        start, end = min(start, whole.start), max(end, whole.end)
    if max(start - clause.start, clause.end - end) > LONGEST:
        return None
    return file.text[clause.start : start], file.text[end : clause.end]


@lru_cache(maxsize=256)
def spoken(text: str) -> str:
    """Lower-case tokens with one space between: `@` for a record's id, `¤` for a path or code."""
    # Each pattern is tried at every offset, so text that lacks its marks is spared.
    if any(map(text.__contains__, ("/", "--", '"""', "'''"))):
        text = _LEADER.sub(" ", text)
    text = _CODE.sub(_said_of_code, _UNSPOKEN.sub(" ", text))
    if ".md" in text or ("." in text and "/" in text):
        text = _PATH.sub(" ¤ ", text)
    if "0" in text or "adr" in text.lower():
        text = ID.sub(" @ ", text)
    tokens = _TOKEN.findall(lowered(text).replace("’", "'"))
    if "_" in text:
        tokens = [word for token in tokens if (word := token.strip("_"))]
    return " ".join(tokens).strip("| ")


def _said_of_code(code: re.Match[str]) -> str:
    return f" {code[1]} " if code[1].isalpha() or ID.fullmatch(code[1]) else " ¤ "


def lead_ins(span: Span) -> list[Span]:
    """What introduces a span's passage: parent items, a label or a line ending in a colon, its column."""
    block = block_of(span)
    found: list[Span] = []
    if block and block.header:
        column = bisect_right(block.cells, span.start, key=lambda cell: cell.start) - 1
        found += block.header.cells[column : column + 1]
    while block and (block := block.lead):
        is_label = _BOLD_LINE.fullmatch(span.file.text, block.span.start, block.span.end)
        if block.kind is Kind.ITEM or is_label or ":" in span.file.text[block.span.end - 3 : block.span.end]:
            tail = block.span._replace(start=max(block.span.start, block.span.end - LONGEST))
            found += clauses_of(tail)[-1:]
    return found
