"""Whether a record has a section of some kind. Finding the log asks this, and should not need the parser."""

from collections.abc import Iterable, Iterator

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.model import Record
from adrlint.syntax.documents.front_matter import read_front_matter
from adrlint.syntax.documents.model import Kind

_HEADING_OR_OPENER = lazy_regex(r"\n(?:#{1,6} ([A-Za-z]++(?: [A-Za-z]++)*+)(?=\n)| {0,3}(?:```|~~~|<))")


def has_decision_section(record: Record) -> bool:
    return has_section(record, "decision")


def has_section(record: Record, *kinds: str) -> bool:
    plain = () if record.home.is_file else plain_headings(record.span.file)
    return _names_one(plain, kinds) or _names_one(
        (block.span.text for block in record.blocks if block.kind is Kind.HEADING), kinds
    )


def _names_one(headings: Iterable[str], kinds: tuple[str, ...]) -> bool:
    names = (label_name(text.partition(":")[0]) for text in headings)
    return any(is_label(name, kind) for name in names for kind in kinds)


def plain_headings(file: TextFile) -> Iterator[str]:
    """Markdown headings of mere words, up to the first fence or HTML: nothing else can hide one."""
    if file.path.lower().endswith(".md") and "\r" not in file.text:
        for match in _HEADING_OR_OPENER.finditer("\n" + file.text[read_front_matter(file).end :]):
            if not match[1]:
                return
            yield match[1]
