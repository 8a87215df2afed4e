"""What a proof about a chain stands on: real records, their primary statements, no record brought back."""

from collections.abc import Sequence

from adrlint.model.records.fields import outline
from adrlint.model.records.grammar import phrase
from adrlint.model.records.likeness import may_be_a_template, why_no_decision
from adrlint.model.records.links import FILE_IS_GONE
from adrlint.model.records.model import Record, RecordLink, Relation, Shape
from adrlint.model.records.names import name_of
from adrlint.model.records.sections import has_decision_section
from adrlint.model.repository import Repository
from adrlint.syntax.documents.model import Kind


def why_no_record(records: Sequence[Record], repo: Repository) -> str | None:
    """Why one of these files may be a template, a fragment or a page about records."""
    for record in records:
        has_an_id = record.number or name_of(record.path).date
        has_a_status_field = any(statement.shape is not Shape.BANNER for statement in record.statements)
        has_a_title = record.field("title") or any(
            block.kind is Kind.HEADING and block.level == 1 for block in record.blocks
        )
        if not (has_an_id or has_decision_section(record) or (has_a_title and has_a_status_field)):
            return f"{record.key} has no id and no decision, so it may be no record"
        if not _is_a_tombstone(record, repo) and (reason := why_no_decision(repo, record, record.home)):
            return reason
    return None


def _is_a_tombstone(record: Record, repo: Repository) -> bool:
    """A retired record may be cut down to its number and a pointer to its successor."""
    is_retired = record.status.is_dead and repo.log.targets(record, Relation.SUPERSEDED_BY)
    return bool(record.number and is_retired) and not may_be_a_template(record)


def why_not_primary(link: RecordLink) -> str | None:
    """Why a link is no certain part of the ruling status, or of the header above the first section."""
    record, at = link.source, link.span.start
    blocks, header, _ = outline(record.span)
    in_header = set(header)
    body = next((block.span.start for block in blocks if block not in in_header), record.span.end)
    is_in_the_status = any(statement.span.holds(at) for statement in record.statements[:1])
    if not link.in_header or not (at < body or is_in_the_status):
        return "the link is not in the record's status or header"
    return None if link.doubt == FILE_IS_GONE else link.doubt


def possible_reinstatement(loop: Sequence[Record]) -> str | None:
    """A loop is true history where a record was replaced and then brought back."""
    living = [record for record in loop if not record.status.is_dead]
    if len(living) == 1:
        return f"{living[0].id} alone is not retired"
    for record in loop:
        if said := phrase("reinstated").search(record.span.text.lower()):
            return f"{record.id} says '{said[0]}'"
    return None
