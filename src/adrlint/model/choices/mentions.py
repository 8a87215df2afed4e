"""The libraries that a record names where it states its choice."""

from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.text import Span
from adrlint.base.words import words
from adrlint.model.choices.choosing import Place, Role, Statement, role_of, wording_of
from adrlint.model.choices.libraries import Catalog, Library, key_of, only_letters
from adrlint.model.choices.names import is_meant, names_in
from adrlint.model.choices.passages import clipped
from adrlint.model.choices.signs import Signs, has_sign
from adrlint.model.choices.statements import statements
from adrlint.model.records.model import Record
from adrlint.syntax.documents.sentences import sentences


class Mention(NamedTuple):
    library: Library
    span: Span
    role: Role


class MentionReader:
    def __init__(self, record: Record, catalog: Catalog) -> None:
        self._record = record
        self._catalog = catalog
        self._signs = Signs(record)

    def in_decision(self) -> list[Mention]:
        """For each library, the mention that says most. A title may name what the text then removes."""
        if not self._may_name_any():
            return []
        found = []
        first: dict[Library, Span] = {}
        for statement in statements(self._record, self._may_name):
            for mention in self._read(statement):
                found.append(mention)
                if statement.place is Place.HEADLINE or mention.role is Role.LISTED:
                    first.setdefault(mention.library, mention.span)
        best: dict[str, Mention] = {}
        for mention in sorted(found, key=self._rank):
            # What the title chose is shown where the text first states it, beside its reasons.
            span = first.get(mention.library, mention.span) if self._is_in_title(mention) else mention.span
            best.setdefault(key_of(mention.library.name), mention._replace(span=span))
        return list(best.values())

    def in_text(self, span: Span) -> list[Mention]:
        """The libraries in any part of the record."""
        pieces = sentences(self._record.document, clipped(span))
        return [mention for piece in pieces for mention in self._read(Statement(piece))]

    def _is_in_title(self, mention: Mention) -> bool:
        return self._record.title_span.holds(mention.span.start)

    def _rank(self, mention: Mention) -> tuple[Role, bool]:
        is_in_title = self._is_in_title(mention)
        return Role.OPEN if is_in_title and mention.role is Role.LISTED else mention.role, is_in_title

    def _may_name_any(self) -> bool:
        """Spares the parser a record in which no passage can pass `_may_name`."""
        text = self._record.span.text
        # Most have this early on, which spares a pass over all their words.
        if "use" in text:
            return True
        lowered = text.lower()
        runs = set(only_letters(lowered).split())
        has_verb = not runs.isdisjoint(words("choices.signs.verbs"))
        return has_verb or self._catalog.may_be_in(runs) or has_sign(lowered, runs)

    def _may_name(self, span: Span) -> bool:
        """A test of a whole passage, which most fail."""
        lowered = clipped(span).text.lower()
        runs = set(only_letters(lowered).split())
        return (
            self._catalog.may_be_in(runs) or has_sign(lowered, runs) or self._signs.is_taken_in(lowered, runs)
        )

    def _read(self, statement: Statement) -> Iterator[Mention]:
        if not self._may_name(statement.span):
            return
        document = self._record.document
        is_title = statement.span.start == self._record.title_span.start
        for span, spelling in names_in(document, statement.span, self._catalog.spellings, is_title):
            if not (spelling or self._signs.may_show(span, statement)) or document.is_struck(span.start):
                continue
            wording = wording_of(document, span, statement.span)
            if spelling:
                library = spelling.library if is_meant(span, spelling, wording) else None
            else:
                library = self._signs.library(span, wording, statement)
            if library:
                yield Mention(library, span, role_of(span, wording, statement))
