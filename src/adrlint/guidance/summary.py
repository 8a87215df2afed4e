"""A record's decision in a sentence or two of its own words."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from adrlint.base.credentials import redact
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.model.choices.options import entry_chosen_by
from adrlint.model.choices.passages import decision, first_blocks
from adrlint.model.records.fields import is_label
from adrlint.model.records.grammar import verb_forms
from adrlint.model.records.model import Record
from adrlint.syntax.documents.model import Block, Kind
from adrlint.syntax.documents.sentences import sentences

# Code spans keep their marks, and all that is in them: `**/*.py` is no emphasis.
_MARKUP = lazy_regex(r"(`[^`]*`)|!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])|\*\*|(?<![\w/.])\*(\w[^*`]*)\*")
_NUMBERING = lazy_regex(r"^[A-Z]?\d{1,2}(?:[.):]| [—–-])(?: |$)")
_LATER_NOTE = lazy_regex(r"[\W_]*(?:Amend|Update|Revis|Correct|Note)\w*\W{1,5}(?:on )?\d{4}-\d\d")
_REMARK = lazy_regex(r"[.;](?:\s|$)| ?[(（—]")
_SHORTEST_NAME = 2
_LONGEST_NAME = 120
_ENOUGH = 120
_LONGEST = 400
_ENDS = tuple(".!?。！？;")


def summary_of(record: Record) -> str:
    """The title, for a record that has no passage which states its decision."""
    text, is_list = "", False
    for piece in _pieces(record, first_blocks(list(dropwhile(_is_a_later_note, decision(record))))):
        is_complete = text.endswith(_ENDS)
        if is_complete and ((len(text) >= _ENOUGH and not is_list) or len(text) + len(piece) > _LONGEST):
            return text + " …" * is_list
        is_list |= text.endswith(":")
        text += (" " if is_complete or text.endswith((":", ",")) else "; ") * bool(text) + piece
        if len(text) > _LONGEST:
            last_space = text.rfind(" ", _ENOUGH, _LONGEST)
            return text[: last_space if last_space > 0 else _LONGEST].rstrip(" ,;:") + " …"
    return text or record.title


def _is_a_later_note(block: Block) -> bool:
    """Such as "Amended 2031-05-06: …", which may have been put above the decision."""
    return block.kind is Kind.PARAGRAPH and _LATER_NOTE.match(block.span.text) is not None


def _is_header(record: Record, sentence: Span) -> bool:
    """In a record without sections, its status, date and links stand among the prose."""
    return any(
        field.label.line == sentence.line
        and sentence.start <= field.value.start
        and (is_label(field.name, "status") or is_label(field.name, "date") or verb_forms().match(field.name))
        for field in record.fields
    )


def _with_option_named(sentence: str, record: Record, line: Block) -> str:
    """The opening of a line such as "Chosen option: B, because", which says nothing by itself."""
    entry = entry_chosen_by(record, line)
    if not entry or len(entry.option.name) < _SHORTEST_NAME:
        return sentence
    from textwrap import shorten

    bare = rf"(?i)^[^:：]*[:：][^,.]{{0,20}}?\b{entry.number}\b[*\"'”]*(?=[,.]|\s*$|\s+because)"
    # Half of a secret would not be known for one.
    text = redact(entry.text, "\0")[max(entry.text.find(entry.option.name), 0) :]
    name = shorten(_REMARK.split(text)[0], _LONGEST_NAME, placeholder=" …")
    return re.sub(bare, lambda number: f"{number[0]} ({name})", sentence)


def _pieces(record: Record, blocks: list[Block]) -> Iterator[str]:
    document = record.document
    for block in blocks:
        if block.kind is Kind.ROW:
            texts = [": ".join(document.text_of(cell) for cell in block.cells[:2])] if block.header else []
        elif block.kind is Kind.HEADING:
            # The first may be the decision itself. Later ones only sort its details.
            texts = [document.text_of(block.span).rstrip(".:") + "."] * (block is blocks[0])
        else:
            texts = [
                document.text_of(sentence)
                for sentence in sentences(document, block.span)
                if not _is_header(record, sentence)
            ]
        if texts and block is blocks[0]:
            texts[0] = _with_option_named(texts[0], record, block)
        # A secret is hidden before the text is cut, since half of one would not be known for it.
        # Its stars come last, or they would be taken for emphasis.
        unmarked = (_MARKUP.sub(r"\1\2\3", redact(text, "\0")).replace("\0", "*") for text in texts)
        cleaned = (" ".join(text.split()) for text in unmarked)
        yield from filter(None, (_NUMBERING.sub("", text) for text in cleaned))
