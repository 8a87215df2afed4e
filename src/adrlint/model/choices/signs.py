"""How a record shows that a name which we do not know is a library."""

import re
import sys
from bisect import bisect_left
from functools import cached_property

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import entry, pattern, words
from adrlint.model.choices.choosing import Place, Statement, Wording
from adrlint.model.choices.libraries import Library, key_of
from adrlint.model.choices.names import is_marked
from adrlint.model.choices.passages import phrase
from adrlint.model.records.model import Record
from adrlint.syntax.documents.model import Kind

ONLY_CHOSEN = "the record chooses it by a name in code"
_ECOSYSTEM_OF_NOUN = {"gem": "gem", "crate": "cargo"}
_NOUN = lazy_regex(r"\b(?:[Gg]em|[Cc]rate|[Ll]ibrar[yi]|package)")
_PACKAGE_LIKE = lazy_regex(r"@|[a-z0-9.]+[-_/:]")
_SLUG = lazy_regex(r"[\w-]{3,}")
_CODE_NAME = lazy_regex(r"`[a-z][a-z0-9_-]+`")
_NOUN_REACH = 80
_SAMPLE_LIMIT = 20_000


def has_sign(lowered: str, runs: set[str]) -> bool:
    """A cheap test that most passages fail. `runs` are their runs of letters."""
    if any(map(lowered.__contains__, words("choices.signs.telltales"))):
        return True
    may_take_code = "`" in lowered and not runs.isdisjoint(words("choices.signs.takers"))
    return may_take_code and bool(pattern("choices.signs.taking_code").search(lowered))


class Signs:
    def __init__(self, record: Record) -> None:
        self._record = record

    def is_taken_in(self, lowered: str, runs: set[str]) -> bool:
        """Whether a passage has a choosing verb, and a name that the record installs."""
        has_verb = not runs.isdisjoint(words("choices.signs.verbs"))
        return has_verb and bool(self._installed) and any(map(key_of(lowered).count, self._installed))

    def may_show(self, span: Span, statement: Statement) -> bool:
        """A cheap test that most words fail."""
        name = span.text
        if len(name) < 3 or name[0].isdigit():
            return False
        if name[0] == "@" or (_PACKAGE_LIKE.match(name) and _by_shape(name)):
            return True
        if statement.place is Place.HEADLINE and _is_code_name(span):
            return True
        near = span.file.text[max(statement.span.start, span.start - 25) : span.end + _NOUN_REACH]
        return (
            bool(_NOUN.search(near) or _NOUN.search(statement.frame[-12:])) or key_of(name) in self._installed
        )

    def library(self, span: Span, wording: Wording, statement: Statement) -> Library | None:
        name = span.text
        # "net/http" is as standard as "net".
        key = key_of(name if name.startswith("@") else name.partition("/")[0])
        if len(key_of(name)) < 3 or key in words("choices.signs.common") or name in sys.stdlib_module_names:
            return None
        is_named = is_marked(span) or wording.is_object or not name.isalpha() or not name[1:].islower()
        if not is_named or phrase("signs.created").search(wording.before):
            return None
        library = _by_shape(name) or _by_noun(span, wording) or self._by_sample(name)
        library = library or _by_label(span, f"{statement.frame} {wording.before}")
        library = library or _by_choosing(span, wording, statement)
        if not library or key_of(name) in map(key_of, phrase("signs.program").findall(self._samples)):
            return None
        # A link's address often ends in the package's name.
        link = self._record.document.link_at(span.start)
        last = link.target.rstrip("/").rpartition("/")[2] if link else ""
        return library._replace(names=(name, last)) if _SLUG.fullmatch(last) else library

    def _by_sample(self, name: str) -> Library | None:
        ecosystem = self._installed.get(key_of(name))
        sign = "the record shows it installed or imported"
        return Library((name,), ecosystem, sign=sign) if ecosystem else None

    @cached_property
    def _installed(self) -> dict[str, str]:
        """The ecosystem of each name that the record shows being installed or imported, by its key."""
        found: dict[str, str] = {}
        samples = self._samples
        for ecosystem, habits in entry("naming").items():
            for hint in filter(samples.__contains__, habits["hints"]):
                lines = "\n".join([line for line in samples.split("\n") if hint in line])
                for match in pattern(f"naming.{ecosystem}.quoted", re.MULTILINE).finditer(lines):
                    found.setdefault(key_of(match[match.lastindex or 0]), ecosystem)
        return found

    @cached_property
    def _samples(self) -> str:
        """The record's code and links, which may install or import something."""
        record, document = self._record, self._record.document
        texts = [block.span.text for block in record.blocks if block.kind is Kind.CODE]
        texts += document.inline_code_in(record.span)
        first, last = (
            bisect_left(document.links, end, key=lambda link: link.span.start) for end in record.span[1:]
        )
        texts += [link.span.text for link in document.links[first:last]]
        return "\n".join([text.strip("`") for text in texts])[:_SAMPLE_LIMIT]


def _by_shape(name: str) -> Library | None:
    shaped = (each for each, habits in entry("naming").items() if "shape" in habits)
    ecosystem = next((each for each in shaped if pattern(f"naming.{each}.shape").fullmatch(name)), None)
    return Library((name,), ecosystem, sign="its name has the shape of a package's") if ecosystem else None


def _by_noun(span: Span, wording: Wording) -> Library | None:
    """Any adjective may stand before "library", and a repository has packages of its own."""
    found = phrase("signs.noun").match(wording.after) or phrase("signs.described").match(wording.after)
    if not found:
        return None
    name, noun, is_object = span.text, found[1], wording.is_object
    if noun == "package":
        fits = is_object and (is_marked(span) or not name.isalpha())
    elif noun.islower():
        fits = is_marked(span) or (
            is_object and (noun != "library" or not (name.islower() or name.isupper()))
        )
    else:
        # In a title with capitals, a name left in lower case is spelt as its package is.
        fits = name.islower() and noun.lower() != "library"
    ecosystem = _ECOSYSTEM_OF_NOUN.get(noun.lower())
    return Library((name,), ecosystem, sign=f"the record calls it a {noun}") if fits else None


def _by_label(span: Span, before: str) -> Library | None:
    label = phrase("signs.label").search(before)
    is_code = _is_code_name(span)
    return Library((span.text,), sign=f"the record calls it a {label[1]}") if label and is_code else None


def _by_choosing(span: Span, wording: Wording, statement: Statement) -> Library | None:
    """ "We use `name` for a job", as the decision's first sentence. Fields and modes are chosen so too."""
    is_plain = statement.place is Place.HEADLINE and _is_code_name(span) and "_" not in span.text
    if not (is_plain and phrase("signs.taking").fullmatch(wording.before)):
        return None
    is_for_a_job = phrase("signs.job").match(wording.after) and not phrase("signs.naming").search(
        wording.after
    )
    is_word = not words("framing.subjects").isdisjoint((span.text, span.text.removesuffix("s")))
    return Library((span.text,), sign=ONLY_CHOSEN) if is_for_a_job and not is_word else None


def _is_code_name(span: Span) -> bool:
    return bool(_CODE_NAME.fullmatch(span.file.text, span.start - 1, span.end + 1))
