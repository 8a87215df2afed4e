"""Links as front matter keys. Lines are edited in place, so comments, order and quoting stay."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from adrlint.base.grouping import group
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.edits.base import Edit
from adrlint.edits.layout import insert, lead_of, line_at
from adrlint.edits.pointing import digits_like
from adrlint.edits.references import means
from adrlint.edits.targets import escaped, path_from, target_like
from adrlint.model.records.grammar import is_empty_value
from adrlint.model.records.log import Log
from adrlint.model.records.model import Home, Record, RecordLink, Relation
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.front_matter import Field, FrontMatter

_PLAIN = lazy_regex(r"(?!0\d+$)[\w.][\w ./%-]*(?<! )")
_SEPARATOR = lazy_regex(r"""[^:：=]*(?:[:：]|=)[ \t]*""")


class KeyedLink(NamedTuple):
    """A link under a key of its own, as a model for others."""

    link: RecordLink
    field: Field


def is_toml(front: FrontMatter) -> bool:
    return front.span.file.text[: front.span.start].strip() == "+++"


def scalar(text: str, quote: str = "") -> str:
    """Text as a YAML value. With double quotes it is TOML as well."""
    if quote == "'":
        return "'" + text.replace("'", "''") + "'"
    return text if not quote and _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def quote_before(span: Span) -> str:
    mark = span.file.text[span.start - 1 : span.start]
    return mark if mark in ("'", '"') else ""


def field_at(front: FrontMatter, offset: int) -> Field | None:
    """The innermost field around an offset."""
    return next((field for field in reversed(front.fields) if field.span.holds(offset)), None)


def raw_value(field: Field) -> Span:
    """The value with its quotes."""
    separator = _SEPARATOR.match(field.span.file.text, field.span.start, field.span.end)
    return field.span._replace(start=separator.end() if separator else field.span.end)


def is_list(field: Field) -> bool:
    return raw_value(field).text.lstrip()[:1] in ("[", "-")


def with_value(field: Field, text: str) -> Edit:
    raw = raw_value(field)
    return Edit(raw, " " * bool(text and raw.file.text[raw.start - 1] != " ") + text)


def plain_reference(log: Log, record: Record, origin: str) -> str:
    """An id, or a path where that would not do. Neither needs quoting inside a longer value."""
    return record.id if means(log, record.id, origin, record) else escaped(path_from(origin, record.path))


def model_for(repo: Repository, record: Record, relation: Relation) -> KeyedLink | None:
    """How this record's log writes such a link in front matter, if it does."""
    if not record.document.front_matter.fields or record.home.is_file:
        return None
    wishes = product((relation, None), (record, record.home))
    return next(filter(None, map(_models(repo).get, wishes)), None)


@derived
def _models(repo: Repository) -> dict[tuple[Relation | None, object], KeyedLink]:
    """By relation (None for any) and by source or its home: the first of the home's commonest kind."""
    first: dict[tuple[Relation | None, object], KeyedLink] = {}
    for model in chain(*sorted(group(_keyed_links(repo), _kind).values(), key=len, reverse=True)):
        for wish in product((model.link.relation, None), (model.link.source, model.link.source.home)):
            first.setdefault(wish, model)
    return first


def _keyed_links(repo: Repository) -> Iterator[KeyedLink]:
    for link in repo.log.links(*Relation):
        front = link.source.document.front_matter
        field = field_at(front, link.span.start) if front.span.holds(link.span.start) else None
        if field and (field.key == "target" or field.span.start == link.verb.start):
            yield KeyedLink(link, field)


def _kind(model: KeyedLink) -> tuple[Home, bool, bool]:
    """A home's numbers, ids or names."""
    return model.link.source.home, model.link.span.text.isdecimal(), model.link.reference.target is None


def _items(repo: Repository, record: Record, relation: Relation, others: Sequence[Record]) -> list[str]:
    model = model_for(repo, record, relation)
    quote = '"' if is_toml(record.document.front_matter) else quote_before(model.link.span) if model else ""
    return [scalar(_imitate(repo.log, model, other, record.path), quote) for other in others]


def _imitate(log: Log, model: KeyedLink | None, record: Record, origin: str) -> str:
    span, target = (model.link.span, model.link.reference.target) if model else (None, None)
    if span and target and not record.home.is_file:
        name = target_like(target, origin, record.path, is_link=False)
        if name:
            return f"[[{name}]]" if "[[" in span.file.text[span.start - 2 : span.start + 2] else name
    number = digits_like(span.text, record) if span and span.text.isdecimal() else ""
    return number if number and means(log, number, origin, record) else plain_reference(log, record, origin)


def add_key(repo: Repository, record: Record, relation: Relation, others: Sequence[Record]) -> Edit:
    """A new key under the status, or at the end."""
    front, model = record.document.front_matter, model_for(repo, record, relation)
    if model and model.field.key == "target" and (typed := _add_typed(front, relation, others)):
        return typed
    top_level = [field for field in front.fields if not field.depth]
    anchor = front.get("status") or (top_level or front.fields)[-1]
    items = _items(repo, record, relation, others)
    value = f"[{', '.join(items)}]" if len(items) > 1 or (model and is_list(model.field)) else items[0]
    line = f"{' ' * anchor.depth}{_key(front, relation, model)}{' =' if is_toml(front) else ':'} {value}"
    return line_after(anchor, line)


def line_after(field: Field, line: str) -> Edit:
    file = field.span.file
    return insert(file, line_at(file, field.span.end).end, "\n" + line)


def _key(front: FrontMatter, relation: Relation, model: KeyedLink | None) -> str:
    if model and model.link.relation is relation and model.field.key != "target":
        return model.link.verb.text
    keys = [field.span.text[: len(field.key)] for field in front.fields]
    key = relation.value.replace("_", "-") if any("-" in key for key in keys) else relation.value
    return key.capitalize() if all(key[0].isupper() for key in keys) else key


def _add_typed(front: FrontMatter, relation: Relation, others: Sequence[Record]) -> Edit | None:
    """An entry of the adrs tool's `links`."""
    links = front.get("links")
    if is_toml(front) or not all((other.number or "").isdecimal() for other in others):
        return None
    if links and not links.value.text.lstrip().startswith("- ") and links.text not in ("", "[]"):
        return None
    dash = re.search(r"(?m)^ *- ", links.span.text) if links else None
    lead, kind = dash[0] if dash else "  - ", relation.value.replace("_", "")
    entries = "\n".join(f"{lead}target: {other.number}\n{' ' * len(lead)}kind: {kind}" for other in others)
    if links is None:
        return line_after(front.fields[-1], "links:\n" + entries)
    if links.text == "[]":
        return Edit(links.span, "links:\n" + entries)
    return line_after(links, entries)


def extend_key(
    repo: Repository, record: Record, label: Span, relation: Relation, others: Sequence[Record]
) -> Edit | None:
    """Fills the key at `label`, or adds to what it lists."""
    field = field_at(record.document.front_matter, label.start)
    if field is None:
        return None
    raw, items = raw_value(field), _items(repo, record, relation, others)
    text, joined = raw.text.strip(), ", ".join(items)
    if is_placeholder(field.value.text):
        return with_value(field, f"[{joined}]" if text.startswith("[") or len(items) > 1 else joined)
    if text.startswith("- "):
        indentation = lead_of(raw.stripped())
        return line_after(field, "\n".join(f"{indentation}- {item}" for item in items))
    if text.startswith("[") and text.endswith("]") and not text.startswith("[["):
        return insert(raw.file, raw.start + len(raw.text[:-1].rstrip().rstrip(",")), f", {joined}")
    if "\n" in raw.text or is_empty_value(field.value.text):
        return None
    is_quoted = quote_before(field.value) != ""
    return Edit(raw, f"[{text if is_quoted else ', '.join(map(scalar, field.items))}, {joined}]")


def is_placeholder(value: str) -> bool:
    """Nothing but a way to say "none"."""
    return (
        is_empty_value(value) and len(re.findall(r"[^\W_]{2,}", value)) <= 1 and not re.search(r"\d", value)
    )
