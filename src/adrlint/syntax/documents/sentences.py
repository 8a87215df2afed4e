"""Sentences within a block, and text without its markup."""

from collections.abc import Iterable
from operator import itemgetter

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.syntax.documents.model import Document, Kind
from adrlint.syntax.documents.parse import parse

# How far a sentence is followed each way, so that a huge paragraph costs no more than a long one.
_REACH = 1500
# A huge paragraph is cut at fixed places, so that neighbours get the same passage and share the work on it.
_STEP = 500
# The mark comes first, so that the rest is tried only there.
_SENTENCE_END = lazy_regex(
    r"[.!?。！？](?:(?<=[。！？])|"
    r"(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\bcf.)(?<!\[\d.)(?<!\[\d\d.)(?<!\[\d{3}.)(?<!\[\d{4}.)"
    r"[*_)\"'”]{0,4}\s+(?![a-z]))"
)
_LINK = lazy_regex(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])")
_label = itemgetter(1)
_MARKS = lazy_regex(r"[*`~]+|(?<!\w)_+|_+(?!\w)|</?[a-zA-Z][^<>]{0,200}>")


def sentences(document: Document, span: Span, cuts: Iterable[int] = ()) -> list[Span]:
    """A span cut at sentence ends, and at any further `cuts`. A full stop inside a link ends nothing."""
    ends = [
        match.end()
        for match in _SENTENCE_END.finditer(document.visible, span.start, span.end)
        if not document.link_at(match.start())
    ]
    ends = sorted({*ends, *cuts})
    pieces = zip([span.start, *ends], [*ends, span.end], strict=True)
    return [span.file.span(start, end) for start, end in pieces if start < end]


def passage_at(document: Document, offset: int) -> Span:
    """The paragraph, item or row around an offset; in code or outside any block, its line."""
    block = document.block_at(offset)
    file = document.file
    span = block.span if block and block.kind is not Kind.CODE else file.line_span(file.line_at(offset))
    step = offset - offset % _STEP
    return file.span(max(span.start, step - _REACH), min(span.end, step + _STEP + _REACH))


def sentence_at(document: Document, offset: int) -> Span:
    passage = passage_at(document, offset)
    return next((piece for piece in _sentences_of(passage) if piece.holds(offset)), passage)


@per_span
def _sentences_of(passage: Span) -> list[Span]:
    return sentences(parse(passage.file), passage)


def plain(text: str) -> str:
    """Text as it is read: links as their labels, no emphasis, single spaces."""
    if "]" in text:
        text = _LINK.sub(_label, text)
    # Most text has no mark that needs a look at what stands beside it.
    text = _MARKS.sub("", text) if "_" in text or "<" in text else _without_plain_marks(text)
    return " ".join(text.split())


def _without_plain_marks(text: str) -> str:
    return text.replace("*", "").replace("`", "").replace("~", "")


def lowered(text: str) -> str:
    """Lower case, offset for offset: only the dotted capital I would grow."""
    return text.replace("İ", "i").lower()
