"""Whether a file is a decision in its own right, judged by how the rest of its log is written."""

import re
from collections import Counter

from adrlint.base.regexes import lazy_regex
from adrlint.base.words import pattern, words
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.model import Home, Record
from adrlint.model.records.names import slugify
from adrlint.model.records.sections import has_decision_section
from adrlint.model.records.translations import untagged_stem
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.model import Kind

_SAMPLE_SIZE = 40
_BLANK = lazy_regex(r"[*_]*(?:\[[^\]]*\]|\{[^}]*\}+|<[^>/]*>|\([^)]*\)|\.{3}|…|TBD|TODO)[*_.]*")


@derived
def why_no_decision(repo: Repository, record: Record, home: Home) -> str | None:
    """Why a file may be a template, or a page about a record, rather than one of this home's kind."""
    if may_be_a_template(record):
        return f"{record.key} may be a template"
    if not has_the_form(record, home, repo):
        return f"{record.key} lacks the sections that the records of {home.path} have"
    return None


def may_be_a_template(record: Record) -> bool:
    title = record.title.lower()
    last_words = {slug.rpartition("-")[2] for slug in (slugify(title), slugify(untagged_stem(record.path)))}
    is_called_so = pattern("homes.blank_title").search(title) or last_words & words("homes.templates")
    return bool(is_called_so) or _is_unfilled(record)


def _is_unfilled(record: Record) -> bool:
    """Its title has a blank for the number, or half of its paragraphs are blanks in brackets."""
    if re.match(r"\W*(?:[A-Z]+[-_ ]?)?(?:X{3,}|N{3,})\b", record.title_span.text):
        return True
    texts = [block.span.text.strip() for block in record.blocks if block.kind is Kind.PARAGRAPH]
    blanks = sum(_BLANK.fullmatch(text) is not None for text in texts)
    return blanks > 1 and 2 * blanks >= len(texts)


def has_the_form(record: Record, home: Home, repo: Repository) -> bool:
    """It has a Decision section, or most of the sections that are usual in the log, in any language."""
    if has_decision_section(record):
        return True
    usual = _usual_sections(repo, home)
    return not usual or 2 * len(usual & _sections(record)) > len(usual)


def is_named_like_a_companion(record: Record) -> bool:
    is_note = record.slug.rpartition("-")[2] in words("homes.side_notes")
    return is_note or pattern("homes.companion").search(record.slug) is not None


def _sections(record: Record) -> set[str]:
    headings = (b.span for b in record.blocks if b.kind is Kind.HEADING and b.span != record.title_span)
    names = (re.sub(r"^[\W\d]+", "", label_name(span.text)) for span in headings)
    return {name for name in names if not is_label(name, "status")}


@derived
def _usual_sections(repo: Repository, home: Home) -> frozenset[str]:
    """Those of half the log. A number counts once, so that companions cannot outvote the records."""
    records = repo.log.records_in(home)
    by_number: dict[str, set[str]] = {}
    for record in records[:: len(records) // _SAMPLE_SIZE + 1]:
        by_number.setdefault(record.number or record.key, set()).update(_sections(record))
    counts = Counter(name for names in by_number.values() for name in names)
    return frozenset(name for name, count in counts.items() if count > 1 and 2 * count >= len(by_number))
