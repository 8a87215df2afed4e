"""`adrlint list`: a row for each record."""

from collections.abc import Sequence

from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, Relation, Status
from adrlint.model.repository import Repository
from adrlint.report import json
from adrlint.report.escaping import one_line, printable
from adrlint.report.excerpts import cut
from adrlint.report.layout import aligned, as_text
from adrlint.report.options import RenderOptions

STATUS_STYLES = {
    Status.PROPOSED: "cyan",
    Status.ACCEPTED: "green",
    Status.REJECTED: "dim",
    Status.DEPRECATED: "dim",
    Status.SUPERSEDED: "dim",
    Status.MISSING: "yellow",
    Status.UNKNOWN: "yellow",
}
_WIDEST_TITLE = 50
_TSV_COLUMNS = (
    "id",
    "status",
    "title",
    "path",
    "superseded_by",
    "supersedes",
    "amended_by",
    "amends",
    "date",
)


def as_json(records: Sequence[Record], repo: Repository) -> str:
    rows = [json.record_row(record, repo.log) for record in records]
    return json.dump({"homes": json.homes(repo.log), "records": rows, "ledger": json.ledger(repo)})


def as_tsv(records: Sequence[Record], log: Log) -> str:
    from adrlint.report import tsv

    rows = (json.record_row(record, log) for record in records)
    return tsv.dump(_TSV_COLUMNS, ([row[column] for column in _TSV_COLUMNS] for row in rows))


def as_table(shown: Sequence[Record], log: Log, options: RenderOptions, is_ranked: bool) -> str:
    """A table for each home, since each has its own numbers. A ranking is one table."""
    wanted = set(shown)
    by_home = ([record for record in log.records_in(home) if record in wanted] for home in log.homes)
    tables = []
    for records in filter(None, [shown] if is_ranked else by_home):
        header, *rows = aligned(
            [("ID", "STATUS", "TITLE", "FILE", "LINKS"), *(_row(r, log) for r in records)]
        )
        for record, row in zip(records, rows, strict=True):
            row[1] = options.paint(row[1], STATUS_STYLES[record.status])
        lines = [options.paint("  ".join(header), "bold"), *("  ".join(row).rstrip() for row in rows)]
        doubts = [f"? {printable(r.id)}: {one_line(doubt)}" for r in records if (doubt := log.doubt_about(r))]
        tables.append(as_text([*lines, "", *doubts] if doubts else lines))
    return "\n".join(tables)


def _row(record: Record, log: Log) -> tuple[str, ...]:
    links = [
        f"{relation.words} {', '.join(_marked(log, record, relation, t) for t in targets)}"
        for relation in Relation
        if (targets := log.targets(record, relation))
    ]
    title = cut(one_line(record.title), _WIDEST_TITLE)
    return (
        printable(record.id),
        marked_status(record, log),
        title,
        printable(record.path),
        printable("; ".join(links)),
    )


def marked_status(record: Record, log: Log) -> str:
    is_doubtful = log.doubt_about(record) and record.status is not Status.UNKNOWN
    return f"{record.status}?" if is_doubtful else record.status


def _marked(log: Log, record: Record, relation: Relation, target: Record) -> str:
    link = log.link(record, relation, target)
    return f"{target.id}?" if link and link.doubt else target.id
