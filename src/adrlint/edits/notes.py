"""Adds "Supersedes", "Amended by" and their like to a record, in the shape of its own header."""

import re
from collections.abc import Sequence

from adrlint.base.regexes import lazy_regex
from adrlint.edits import front_matter, phrases
from adrlint.edits.base import Edit
from adrlint.edits.layout import (
    end_of,
    insert,
    last_within,
    lead_of,
    line_at,
    paragraph_after,
    row_after,
    sibling_after,
)
from adrlint.edits.references import Style, write_reference
from adrlint.model.records.fields import is_label
from adrlint.model.records.grammar import is_empty_value, label_relation, phrase
from adrlint.model.records.model import Field, Record, Relation, Shape
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Block, Kind

_FIELD_LEAD = lazy_regex(r"([\s>]*(?:(?:[-*+•]+|\d+[.)]) +)?)[^\w<\[(]*(?:<b>|<strong>|__?)?")
_HARD_BREAK = lazy_regex(r"(?: {2,}| ?\\| \+| ?<br ?/?>)$")


class Note:
    """What `record` is to say of `others`."""

    def __init__(
        self, repo: Repository, record: Record, relation: Relation, others: Sequence[Record], style: Style
    ) -> None:
        self.repo = repo
        self.record = record
        self._document = record.document
        self.relation = relation
        self.others = others
        written = [write_reference(repo.log, other, record.path, style) for other in others]
        self.references = ", ".join(filter(None, written)) if all(written) else ""
        """Empty if one of the others cannot be named from here, and then nothing can be written."""

    def plain_references(self) -> str:
        log, origin = self.repo.log, self.record.path
        return ", ".join(front_matter.plain_reference(log, other, origin) for other in self.others)

    def in_cell(self) -> str:
        return self.references.replace("|", r"\|")

    @property
    def has_own_key(self) -> bool:
        """Whether the log gives such a link a front matter key."""
        return front_matter.model_for(self.repo, self.record, self.relation) is not None

    def key(self) -> Edit:
        return front_matter.add_key(self.repo, self.record, self.relation, self.others)

    def edits(self) -> list[Edit]:
        """Into the fields that the record has for it, else as a new one. Empty if it cannot be written."""
        if self.fields:
            return self.into_fields()
        anchor = self._anchor()
        has_front_matter = bool(self._document.front_matter.fields) and not self.record.home.is_file
        if self.has_own_key or (anchor is None and has_front_matter):
            return [self.key()]
        return self._beside(anchor)

    def under_the_title(self) -> list[Edit]:
        return [] if self.fields else self._beside(None)

    @property
    def fields(self) -> list[Field]:
        """Those whose label is this relation, and says no more than that."""
        return [
            field
            for field in self.record.fields
            if label_relation(field.name) is self.relation and not self._is_about_a_part(field.name)
        ]

    def _is_about_a_part(self, name: str) -> bool:
        is_usual = name == (phrases.label(self.relation, phrases.language_of(self.record)) or "").lower()
        says_more = re.search("supers|superc|replac", name) or phrase("partial").search(name)
        return self.relation is self.relation.partial and bool(says_more) and not is_usual

    def into_fields(self) -> list[Edit]:
        return [edit for field in self.fields if (edit := self._extend(field))]

    def _extend(self, field: Field) -> Edit | None:
        if field.shape is Shape.FRONT_MATTER:
            return front_matter.extend_key(self.repo, self.record, field.label, self.relation, self.others)
        file, value = self._document.file, field.value
        text = self._document.text_of(value).rstrip()
        references = self.in_cell() if field.shape in (Shape.ROW, Shape.COLUMN) else self.references
        if front_matter.is_placeholder(text):
            is_cramped = not text and file.text[value.start - 1] not in " \t"
            padding = " " * file.text.startswith("|", value.start)
            return Edit(value._replace(end=value.start + len(text)), " " * is_cramped + references + padding)
        if is_empty_value(text):
            return None
        block = self._document.block_at(value.start)
        if block and block.kind is Kind.ITEM and block.span.start == value.start:
            return insert(file, line_at(file, value.end).end, f"\n{lead_of(block.span)}{references}")
        # At the front, no remark on another record can be taken to be about this one.
        is_plain_list = any(
            link.span.end == value.start + len(text) for link in self.repo.log.links_of(self.record)
        )
        if is_plain_list:
            return insert(file, value.start + len(text), f", {references}")
        return insert(file, value.start, f"{references}, ")

    def _anchor(self) -> Field | None:
        """The status in the body. With none anywhere, the header's last field."""
        fields = [field for field in self.record.fields if field.shape is not Shape.FRONT_MATTER]
        statuses = [field for field in fields if is_label(field.name, "status")]
        inline = [field for field in statuses if field.shape is not Shape.SECTION]
        if statuses or any(statement.shape is Shape.FRONT_MATTER for statement in self.record.statements):
            return next(iter(inline or statuses), None)
        labelled = [f for f in fields if f.shape is Shape.COLUMN or is_label(f.name, "date")]
        return next((field for field in reversed(labelled) if field.shape is not Shape.SECTION), None)

    def _beside(self, anchor: Field | None) -> list[Edit]:
        document, record = self._document, self.record
        language = phrases.language_of(record)
        sentence = phrases.sentence(self.relation, language, self.references)
        block = document.block_at(anchor.label.start if anchor else record.title_span.stripped().start)
        if block is None or (record.blocks[0].kind is Kind.ROW and record.home.is_file):
            return self._into_status_cell(language)
        if anchor and anchor.shape is Shape.SECTION:
            return [sibling_after(document, self._last_under(block), sentence)]
        label = anchor and phrases.label(self.relation, phrases.language_of_label(anchor.name, language))
        if anchor and anchor.shape is Shape.ROW and label and document.syntax != "rst":
            name = re.sub(
                r"[^\W_][\w ()/-]*(?<! )",
                lambda old: phrases.cased_like(old[0], label),
                anchor.label.text,
                count=1,
            )
            return [row_after(document, block, [name, self.in_cell(), *[""] * len(block.cells)])]
        if anchor and anchor.shape is Shape.FIELD and block.kind is not Kind.HEADING:
            return [self._field_after(anchor, block, label, sentence)]
        return [paragraph_after(document, block, sentence)]

    def _last_under(self, heading: Block) -> Block:
        """The last block of a section that is not nested in another, before any subsection."""
        last = heading
        for block in self._document.body_of(heading):
            if block.kind is Kind.HEADING:
                break
            if block.level == 0 or (block.level == 1 and block.kind is Kind.ITEM):
                last = block
        return last

    def _into_status_cell(self, language: str) -> list[Edit]:
        """An entry that is one row of a table has nowhere else."""
        cell = next((field.value for field in self.record.fields if is_label(field.name, "status")), None)
        if cell is None:
            return []
        sentence = phrases.sentence(self.relation, language, self.in_cell())
        return [insert(cell.file, cell.end, ". " * bool(cell.text) + sentence)]

    def _field_after(self, anchor: Field, block: Block, label: str | None, sentence: str) -> Edit:
        document, file = self._document, self._document.file
        inline = [f for f in self.record.fields if f.shape is Shape.FIELD and block.span.holds(f.label.start)]
        model = next(field for field in inline if field.label.line == anchor.label.line)
        lead = _FIELD_LEAD.fullmatch(lead_of(model.label))
        if not lead:
            return paragraph_after(document, block, sentence)
        line = self._field_like(model, label) if label else lead[1] + sentence
        later = [field.label for field in inline if field.label.line > anchor.value.end_line]
        if later:
            end = later[0].whole_line.start - 1
            return insert(file, end, f"\n{line}{_hard_break(line_at(file, end).text)}")
        if block.kind is Kind.ITEM:
            return insert(file, end_of(last_within(document, block)), "\n" + line)
        end = line_at(file, max(anchor.value.end, block.span.end)).end
        if anchor.value.end <= block.span.end:
            if own_break := _hard_break(line_at(file, end).text):
                return insert(file, end, f"\n{line}{own_break}")
            if model.label.line > block.span.line:
                return insert(file, end, f"{_hard_break(file.line_span(model.label.line - 1).text)}\n{line}")
            if document.syntax != "markdown" and re.search(r"^\s*:|::", line):
                return insert(file, end, "\n" + line)
        return insert(file, end, f"\n{lead[1].rstrip()}\n{line}")

    def _field_like(self, model: Field, label: str) -> str:
        """A line with the marks that stand around another field's label."""
        file = self._document.file
        before = lead_of(model.label)
        after = file.text[model.label.end : model.value.start].partition("\n")[0]
        after = after.rstrip() + " " * (not after.endswith("："))
        if self._document.syntax == "asciidoc" and before == ":":
            label = label.replace(" ", "-")
        closing = "**" * ((before + after).count("**") % 2)
        return f"{before}{phrases.cased_like(model.label.text, label)}{after}{self.references}{closing}"


def _hard_break(line: str) -> str:
    match = _HARD_BREAK.search(line[-8:])
    return match[0] if match else ""
