"""Markdown, MDX and plain text."""

import re
from typing import Any

import pyromark

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile
from adrlint.syntax.documents.model import Block, Kind, Link, Parts
from adrlint.syntax.documents.offsets import Offsets, Place, Spans

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_WIKILINKS
)
_EMPHASES = frozenset({"Emphasis", "Strong"})
_INLINE_TAGS = _EMPHASES | {"Strikethrough", "Link", "Image"}
_WITHOUT_EFFECT = ("Paragraph", "List")
_WITHOUT_LEAVES = (Kind.ROW, Kind.CODE)
_COMMENT = lazy_regex(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MDX_COMMENT = lazy_regex(r"(?<![^\s>])\{/\*(?:(?!\{/\*).)*?\*/\}", re.DOTALL)
_ANCHOR = lazy_regex(r"""<a\s[^<>]*?href=["']([^"'<>]*)["'][^<>]*>(?:([^<]*)</a>)?""", re.IGNORECASE)
_DEFINITION = lazy_regex(r"^ {0,3}\[([^\]\n]{1,200})\]:[ \t]*\n?[ \t]*<?([^\s>]+)", re.MULTILINE)
_ADMONITION = lazy_regex(r"^( *)(?:!!! |\?\?\? |\?\?\?\+ )(?=\w)", re.MULTILINE)


def read_markdown(file: TextFile, start: int) -> Parts:
    return _Reader(file, start).read()


def _with_admonitions_as_items(source: str) -> str:
    """MkDocs indents an admonition's body as a list does an item's, so the parser is shown a bullet."""
    if "!!! " not in source and "???" not in source:
        return source
    return _ADMONITION.sub(lambda match: f"{match[1]}-   ".ljust(len(match[0]), "x"), source)


class _Reader:
    def __init__(self, file: TextFile, start: int) -> None:
        self.file = file
        self.source = _with_admonitions_as_items(file.text[start:])
        self.has_admonitions = not file.text.endswith(self.source)
        self.offsets = Offsets(file, start, self.source)
        self._span, self._stripped = self.offsets.span, self.offsets.stripped
        self.parts = Parts()
        self.definitions: dict[str, Span] | None = None
        self.list_depth = self.quote_depth = 0
        self.kind, self.heading_level = Kind.PARAGRAPH, 0
        self.header: Block | None = None
        self.cells: list[Place] = []
        self.open_until: dict[str, int] = {}

    def read(self) -> Parts:
        """The commonest events are asked for first: a page has thousands."""
        code_spans: list[Place] = []
        # The first and last inline event since the last block boundary. Tight items have no paragraph.
        first: Place | None = None
        last: Place = {"start": 0, "end": 0}
        event: Any
        for event, place in _PARSER.events_with_range(self.source):
            if type(event) is str:
                continue
            if "Text" in event:
                pass
            elif "Code" in event:
                code_spans.append(place)
            elif (opens := "Start" in event) or "End" in event:
                tag, detail = event["Start" if opens else "End"], None
                if type(tag) is not str:
                    tag, detail = tag.popitem()
                if tag not in _INLINE_TAGS:
                    if first and self.kind not in _WITHOUT_LEAVES:
                        self._leaf(self._stripped(first["start"], last["end"]))
                    first = None
                    if tag == "TableCell":
                        self.cells += [place] * opens
                    elif tag not in _WITHOUT_EFFECT:
                        self._boundary(opens, tag, detail, place["start"], place["end"])
                    continue
                if opens and tag not in _EMPHASES:
                    self._enclosing(tag, detail, place["start"], place["end"])
            elif "InlineHtml" in event:
                self._html(self._span(place["start"], place["end"]))
            first, last = first or place, place
        self.parts.code_spans = Spans(self.offsets, code_spans)
        if self.file.path.lower().endswith(".mdx"):
            self.parts.comments += [self.file.span(*m.span()) for m in _MDX_COMMENT.finditer(self.file.text)]
        return self.parts

    def _add(self, kind: Kind, span: Span) -> Block:
        level = self.heading_level if kind is Kind.HEADING else self.list_depth
        block = Block(kind, span, level, self.quote_depth > 0)
        self.parts.blocks.append(block)
        return block

    def _leaf(self, span: Span) -> None:
        comments = self.parts.comments
        if not comments or span != comments[-1]:
            self._add(self.kind, span)
            self.kind = Kind.PARAGRAPH

    def _boundary(self, opens: bool, tag: str, detail: Any, first: int, last: int) -> None:
        step = 1 if opens else -1
        if tag == "BlockQuote" or (self.has_admonitions and tag == "Item" and self._is_admonition(first)):
            self.quote_depth += step
        elif tag == "Item":
            self.list_depth += step
            self.kind = Kind.ITEM if opens else Kind.PARAGRAPH
        elif tag in ("Heading", "CodeBlock", "Table") and not opens:
            self.kind = Kind.PARAGRAPH
        elif tag == "Heading":
            self.kind, self.heading_level = Kind.HEADING, int(detail["level"][1])
        elif tag == "CodeBlock":
            self.kind = Kind.CODE
            block = self._add(Kind.CODE, self._span(first, last))
            block.language = detail["Fenced"] if isinstance(detail, dict) else ""
        elif tag == "Table":
            self.kind, self.header = Kind.ROW, None
        elif tag in ("TableHead", "TableRow") and opens:
            row = self._add(Kind.ROW, self._stripped(first, last))
            row.header = self.header
            self.header = self.header or row
        elif tag in ("TableHead", "TableRow"):
            self.parts.blocks[-1].cells, self.cells = Spans(self.offsets, self.cells), []
        elif tag == "HtmlBlock" and opens:
            self._html(self._span(first, last))

    def _is_admonition(self, first: int) -> bool:
        start = self.offsets.at(first)
        return self.file.text[start : start + 8].lstrip().startswith(("!!!", "???"))

    def _enclosing(self, tag: str, detail: Any, first: int, last: int) -> None:
        """One inside its like adds nothing, and thousands would each cost the length of all."""
        if first < self.open_until.get(tag, 0):
            return
        self.open_until[tag] = last
        if tag == "Strikethrough":
            self.parts.struck.append(self._span(first, last))
        else:
            self.parts.links.append(self._link(self._span(first, last), detail, is_image=tag == "Image"))

    def _html(self, span: Span) -> None:
        file = self.file
        self.parts.comments += [
            file.span(*m.span()) for m in _COMMENT.finditer(file.text, span.start, span.end)
        ]
        for match in _ANCHOR.finditer(file.text, span.start, span.end):
            label = file.span(*match.span(2)) if match[2] else file.span(match.end(), match.end())
            self.parts.links.append(
                Link(file.span(*match.span()), label, match[1], file.span(*match.span(1)))
            )

    def _link(self, span: Span, detail: Any, is_image: bool) -> Link:
        file, text, style, target = self.file, span.text, detail["link_type"], detail["dest_url"]
        if not isinstance(style, str):
            label = file.span(span.start + max(text.find("|") + 1, 2), span.end - 2)
            start = span.start + max(text.find(target), 0)
            return Link(span, label, target, file.span(start, start + len(target)), True, is_image)
        if style in ("Autolink", "Email"):
            inner = file.span(span.start + 1, span.end - 1)
            return Link(span, inner, "mailto:" * (style == "Email") + target, inner)
        split = text.rfind("](" if style == "Inline" else "][")
        label = file.span(span.start + 1 + is_image, span.start + split if split > 0 else span.end - 1)
        if style != "Inline":
            return Link(span, label, target, self._definition(detail["id"]), is_image=is_image)
        start = file.text.find(target, label.end, span.end)
        target_span = file.span(start, start + len(target)) if start >= 0 else None
        return Link(span, label, target, target_span, is_image=is_image)

    def _definition(self, name: str) -> Span | None:
        if self.definitions is None:
            matches = reversed(list(_DEFINITION.finditer(self.file.text)))
            self.definitions = {match[1].casefold(): self.file.span(*match.span(2)) for match in matches}
        return self.definitions.get(name.casefold())
