"""The texts that a pattern is held against."""

from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, is_binary
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.model import Record, Shape
from adrlint.model.repository import Repository
from adrlint.syntax.code.fragments import is_borrowed
from adrlint.syntax.documents.model import Kind
from adrlint.topics.contracts.model import Scope

# As in "Consequences / risks" and "Risks and consequences (accepted)".
_JOINT = lazy_regex(r"\s*(?:[/&,+:()—–]|\band\b)\s*")


class Target(NamedTuple):
    at: Span
    """Where to report that a pattern is missing."""
    text: Span | None
    """None for a section or field that the record lacks."""
    record: Record | None = None


def targets_in(scope: Scope, repo: Repository) -> Iterator[Target]:
    if scope.kind == "records":
        yield from (_part_of(record, scope) for record in repo.log.records if scope.holds(record.path))
        return
    workspace = repo.workspace
    for path in scope.among(repo.agents.paths if scope.kind else workspace.paths):
        data = None if is_borrowed(path) else workspace.read(path)
        if data is not None and not is_binary(data) and (file := workspace.text(path, data=data)):
            yield Target(file.line_span(1), file.span(0, len(file.text)))


def _part_of(record: Record, scope: Scope) -> Target:
    if scope.section:
        return _section_of(record, label_name(scope.section))
    if scope.field:
        field = record.field(label_name(scope.field))
        if field is None:
            return Target(record.title_span, None, record)
        # The label of a column is the whole table's, and no place in this record.
        return Target(field.value if field.shape is Shape.COLUMN else field.label, field.value, record)
    return Target(record.title_span, record.span, record)


def _section_of(record: Record, wanted: str) -> Target:
    """By its heading, or one name of a joint heading. Context, Decision and Status go by synonyms too."""
    document = record.document
    names = {block: label_name(block.span.text) for block in record.blocks if block.kind is Kind.HEADING}
    headings = [block for block, name in names.items() if name == wanted]
    if wanted in ("context", "decision", "status"):
        headings += [block for block, name in names.items() if is_label(name, wanted)]
    headings += [block for block, name in names.items() if wanted in _JOINT.split(name)]
    if not headings:
        return Target(record.title_span, None, record)
    heading, body = headings[0], document.body_of(headings[0])
    start = body[0].span.whole_line.start if body else heading.span.end
    return Target(heading.span, document.file.span(start, body[-1].span.end if body else start), record)
