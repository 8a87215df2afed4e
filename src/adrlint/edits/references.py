"""Writes a new reference to a record, in the style of those around it."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, TextFile
from adrlint.edits.targets import escaped, path_from, target_like
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, RecordLink, Reference, Relation
from adrlint.model.records.names import name_of
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.literal import literal
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import plain

_ID = lazy_regex(r"(\D*)(\d{1,6}(?:\.\d{1,2})?[a-z]?)")


class Form(Enum):
    TEXT = "text"
    PATH = "path"
    LINK = "link"
    WIKI = "wiki"
    """`[[name]]`, or Sphinx's `:doc:` role."""


class Style(NamedTuple):
    form: Form = Form.TEXT
    label: str = "{id}"
    """A template over `id`, `digits`, `number`, `title`, `stem` and `name`."""
    target: str = "a.md"
    """A path to imitate."""
    is_xref: bool = False
    """AsciiDoc's `xref:`, not `link:`."""
    prefix: str | None = None
    """The series that the label was written for. A record of another is named by its own id."""


LINK = Style(Form.LINK)


def digits_of(record: Record) -> str:
    """A record's number as its id writes it; empty where it has none."""
    match = _ID.fullmatch(record.id) or re.search(r"()(\d+[a-z]?)$", record.id)
    return match[2] if match and record.number else ""


def style_of(reference: Reference, record: Record) -> Style:
    """How a reference to `record` is written."""
    return _style_of(reference, record)._replace(prefix=record.prefix if record.number else None)


def _style_of(reference: Reference, record: Record) -> Style:
    span, target = reference.span, reference.target or ""
    if not target:
        return Style(label=_template(span.text, reference.id_span, span, record))
    sample = "./" * target.startswith("./") + "a" + "".join(re.findall(r"\.[a-z]{2,8}$", target))
    if span == reference.target_span:
        return Style(Form.WIKI if span.file.text.endswith("[[", 0, span.start) else Form.PATH, "", sample)
    link = parse(span.file).link_at(span.end - 1)
    if link is None or "://" in target:
        return LINK
    label = "" if link.label == link.target_span else link.label.text
    template = label and _template(label, reference.id_span, link.label, record)
    if link.is_wiki:
        return Style(Form.WIKI, template, sample)
    is_whole = template and link.span.start == span.start
    return Style(Form.LINK, template if is_whole else "{id}", sample, span.text.startswith(("xref:", "<<")))


def _template(text: str, digits: Span | None, span: Span, record: Record) -> str:
    name = record.path.rpartition("/")[2]
    for key, value in (("name", name), ("stem", name_of(record.path).stem), ("title", record.title)):
        if plain(text) == value and value != digits_of(record):
            return f"{{{key}}}"
    if not digits or not span.holds(digits.start):
        return "{id}"
    before, after = text[: digits.start - span.start].lstrip("*`"), text[digits.end - span.start :]
    if not re.fullmatch(r"[\w #‑-]*", before):
        return "{id}"
    number = "{digits}" if digits.text == digits_of(record) else "{number}"
    joint = re.match(r"(?:[.:] | [-–—] | )(?=\S)", after)
    has_title = joint and plain(after[joint.end() :]).lower() == record.title.lower()
    return before + number + (f"{joint[0]}{{title}}" if joint and has_title else "")


def style_for(repo: Repository, record: Record, other_end: RecordLink | None) -> Style:
    """The style of a record's own links, else of the other end's, else the commonest in the log."""
    log = repo.log
    own = _commonest(log.links_of(record))
    return own or _commonest([other_end] if other_end else []) or _style_of_log(repo) or LINK


@derived
def _style_of_log(repo: Repository) -> Style | None:
    return _commonest(repo.log.links(*Relation))


def _commonest(links: Iterable[RecordLink]) -> Style | None:
    """Front matter has a style of its own, which does not suit prose."""
    styles = Counter(
        style_of(link.reference, link.target)
        for link in links
        if link.target and link.span.start >= link.source.document.front_matter.end
    )
    return styles.most_common(1)[0][0] if styles else None


def write_reference(log: Log, record: Record, origin: str, style: Style) -> str | None:
    """Text for the file `origin` that means this record and no other; None if there is none.

    An id that would be ambiguous there becomes a link.
    """
    if style.prefix not in (None, record.prefix) and re.search("{digits}|{number}", style.label):
        style = style._replace(label="{id}")
    title = literal(record.title, parse(TextFile(origin, "")).syntax).replace("|", "\\|")
    if style.form is Form.TEXT or record.home.is_file:
        label = _label(style.label if style.form is Form.TEXT else "{id}", record, title)
        # Without a link, a bare number tells a reader too little.
        text = record.id if label[:1].isdigit() else label
        if means(log, text, origin, record):
            return text
        if record.home.is_file:
            return None
        style = LINK
    path = target_like(style.target, origin, record.path, is_link=True) or ""
    if style.form is Form.PATH and "." in style.target.removeprefix("./"):
        return path
    label = _label(re.sub(r"[\[\]|<>`]", "", style.label or "{id}"), record, title)
    if origin.lower().endswith(".rst"):
        page = path_from(origin, record.path).removesuffix(".rst")
        if style.form is Form.WIKI and record.path.endswith(".rst"):
            return f":doc:`{label} <{page}>`" if style.label else f":doc:`{page}`"
        return f"`{label} <{path}>`__"
    if style.form is Form.WIKI and parse(record.span.file).syntax == "markdown":
        return f"[[{name_of(record.path).stem}{f'|{label}' if style.label else ''}]]"
    if style.form is not Form.LINK:
        path = escaped(path_from(origin, record.path))
    if origin.lower().endswith((".adoc", ".asciidoc")):
        return f"{'xref' if style.is_xref else 'link'}:{path}[{label}]"
    return f"[{label}]({path})"


def _label(template: str, record: Record, title: str) -> str:
    if not record.number and ("{digits}" in template or "{number}" in template):
        template = "{id}"
    return template.format(
        id=record.id,
        digits=digits_of(record),
        number=record.number,
        title=title,
        stem=name_of(record.path).stem,
        name=record.path.rpartition("/")[2],
    )


def means(log: Log, text: str, origin: str, record: Record) -> bool:
    """Whether an id, written in the file `origin`, would be read as this record and no other."""
    span = TextFile(origin, text).span(0, len(text))
    found = log.scanner.scan(span, text, ())
    if not found and text.isdecimal():
        found = [Reference(span, str(int(text)), span)]
    return [(r.record, r.rivals) for r in map(log.resolve, found)] == [(record, ())]
