"""Gives a record a status that names no successor: in every copy, or in a new one where it has none."""

from collections import Counter
from collections.abc import Iterator

from adrlint.edits import front_matter, phrases
from adrlint.edits.base import Edit
from adrlint.edits.layout import fitted, insert, paragraph_after
from adrlint.edits.statuses import Copy, own_statements
from adrlint.model.records.fields import is_label
from adrlint.model.records.model import Field, Record, Shape, Status
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Block, Kind


def ways_to_mark(repo: Repository, record: Record, status: Status) -> Iterator[tuple[Edit, ...]]:
    """The most natural first. They are not read back."""
    peer, model = _usual(repo, record)
    word = phrases.plain_status(status, phrases.language_of(record if record.statements else peer or record))
    statements, today = own_statements(record), repo.today.isoformat()
    blanks = [
        filled(record, field, word.lower() if field.shape is Shape.FRONT_MATTER else word)
        for field in record.fields
        if is_label(field.name, "status") and _is_blank(record, field)
    ]
    if statements or blanks:
        # A status that is no lifecycle word has no language of its own.
        spoken = phrases.language_of(peer or record)
        told = (s._replace(language=spoken) if s.status is Status.UNKNOWN else s for s in statements)
        copies = [Copy(record, statement, status, today) for statement in told]
        for apart in (False, True):
            yield fitted([*blanks, *(edit for copy in copies for edit in copy.rewrite(apart=apart))])
    title = record.document.block_at(record.title_span.stripped().start)
    if not statements and title and title.kind is not Kind.ROW:
        if peer:
            word = phrases.status_word(peer.statements[0], status)
        if status.is_dead and repo.log.omits_statuses(record.home):
            # A notice does not make stating a status the log's habit.
            yield (paragraph_after(record.document, title, f"**{word}**"),)
        yield from ((edit,) for edit in _first_status(record, title, model, word))


def _is_blank(record: Record, field: Field) -> bool:
    """Empty, or still the template's list of choices."""
    value = field.value
    is_stated = any(value.start <= each.word.start <= value.end for each in record.statements)
    return not is_stated and not (record.statements and (value.text.strip() or field.shape is Shape.SECTION))


def filled(record: Record, field: Field, word: str) -> Edit:
    """Gives a field its value, in place of nothing or of a template's hint."""
    document, value = record.document, field.value
    text, front = document.file.text, document.front_matter
    if field.shape is Shape.FRONT_MATTER and (key := front_matter.field_at(front, field.label.start)):
        return front_matter.with_value(key, front_matter.scalar(word, '"' * front_matter.is_toml(front)))
    heading = document.block_at(field.label.start)
    if field.shape is Shape.SECTION and heading and not document.text_of(value).strip():
        return paragraph_after(document, heading, word)
    line = value._replace(end=min(value.end, value.whole_line.end))
    is_cramped = not line.text and text[line.start - 1] not in " \t："
    return Edit(line, " " * is_cramped + word + " " * (not line.text and text.startswith("|", line.start)))


def _usual(repo: Repository, record: Record) -> tuple[Record | None, Field | None]:
    """A status field of the commonest shape among the record's peers."""
    fields = [
        (peer, field)
        for peer in repo.log.records_in(record.home)
        if peer.status not in (Status.MISSING, Status.UNKNOWN)
        and peer.document.syntax == record.document.syntax
        for field in peer.fields
        if is_label(field.name, "status")
    ]
    shapes = Counter(field.shape for _, field in fields)
    return max(reversed(fields), key=lambda pair: shapes[pair[1].shape], default=(None, None))


def _first_status(record: Record, title: Block, model: Field | None, word: str) -> Iterator[Edit]:
    """As its peers write theirs, else as a line under the title."""
    document, file, front = record.document, record.document.file, record.document.front_matter
    label = model.label.text.strip("*_: ") if model else "Status"
    has_keys = bool(front.fields) and not record.home.is_file
    if has_keys and (title.kind is Kind.FIELD or (model and model.shape is Shape.FRONT_MATTER)):
        pair = f'status = "{word}"' if front_matter.is_toml(front) else f"status: {word}"
        yield front_matter.line_after(front.fields[-1], pair)
    section = next((b for b in record.blocks if b.kind is Kind.HEADING and b is not title), None)
    if model and model.shape is Shape.SECTION and section:
        lines = [model.label.whole_line.text]
        under = model.label.file.line_span(model.label.line + 1).text
        lines += [under] * (len(set(under)) == 1 and len(under) > 2)
        yield insert(file, section.span.whole_line.start, "\n".join([*lines, "", word, "", ""]))
    if model and model.shape is Shape.FIELD and model.label.line == model.value.line:
        lead = model.label.file.text[model.label.whole_line.start : model.value.start]
        if lead.lower().count(label.lower()) == 1 and not any(map(str.isalnum, lead.replace(label, ""))):
            yield paragraph_after(document, title, lead + word + "**" * (lead.count("**") % 2))
    yield paragraph_after(document, title, f"{label.capitalize()}: {word}")
