"""How a record shows that a name which we do not know is a library."""

import sys
from functools import cached_property

from adrlint.choices.libraries import Library, key_of
from adrlint.choices.stance import Stance, is_object, stance_of
from adrlint.choices.words import habit, phrase, word_set
from adrlint.documents.model import Kind
from adrlint.records.model import Record

_ECOSYSTEM_OF_NOUN = {"gem": "gem", "crate": "cargo"}
_SAMPLE_LIMIT = 20_000


class Signs:
    def __init__(self, record: Record) -> None:
        self._record = record

    def library(self, name: str, before: str, after: str, is_marked: bool) -> Library | None:
        """`is_marked` says that the name is set in code, in bold or as a link."""
        key = key_of(name)
        if len(key) < 3 or key in word_set("signs", "common") or name.lower() in sys.stdlib_module_names:
            return None
        is_named = is_marked or is_object(before) or not name.isalpha() or not name[1:].islower()
        if not is_named or phrase("signs", "created").search(before):
            return None
        library = self._by_wording(name, before, after, is_marked) or self._by_sample(name)
        return None if library and key in self._programs else library

    def _by_wording(self, name: str, before: str, after: str, is_marked: bool) -> Library | None:
        if not name.isalpha() and (name[0] == "@" or stance_of(before, "") is Stance.CHOSEN):
            for ecosystem, shape in habit("shape").items():
                if shape.fullmatch(name):
                    return Library((name,), ecosystem, sign="its name has the shape of a package's")
        noun = phrase("signs", "noun").match(after) or phrase("signs", "described").match(after)
        if noun and self._fits(name, noun[1], before, is_marked):
            return Library((name,), _ECOSYSTEM_OF_NOUN.get(noun[1]), sign=f"the record calls it a {noun[1]}")
        return None

    def _by_sample(self, name: str) -> Library | None:
        key = key_of(name)
        if key in self._sample_keys and key in self._quoted:
            return Library((name,), self._quoted[key], sign="the record shows it installed or imported")
        return None

    @staticmethod
    def _fits(name: str, noun: str, before: str, is_marked: bool) -> bool:
        """Any adjective may stand before "library", and a repository has packages of its own."""
        if noun == "package":
            return is_object(before) and (is_marked or not name.isalpha())
        is_proper = is_marked or (is_object(before) and not (name.islower() or name.isupper()))
        return noun.islower() and (is_proper or (noun != "library" and is_object(before)))

    @cached_property
    def _samples(self) -> str:
        """The record's code and link targets."""
        record, document = self._record, self._record.document
        spans = [block.span for block in record.blocks if block.kind is Kind.CODE]
        spans += [span for span in document.code_spans if record.span.holds(span.start)]
        spans += [link.span for link in document.links if record.span.holds(link.span.start)]
        return "\n".join(span.text.strip("`") for span in spans)[:_SAMPLE_LIMIT]

    @cached_property
    def _sample_keys(self) -> str:
        return key_of(self._samples)

    @cached_property
    def _programs(self) -> set[str]:
        return set(map(key_of, phrase("signs", "program").findall(self._samples)))

    @cached_property
    def _quoted(self) -> dict[str, str]:
        return {
            key_of(match[match.lastindex or 0]): ecosystem
            for ecosystem, pattern in habit("quoted").items()
            for match in pattern.finditer(self._samples)
        }
