"""`adrlint graph`: records as nodes, with an arrow from each to what it supersedes or amends."""

from collections.abc import Iterator

from adrlint.base.grouping import group
from adrlint.edits.flowchart import FILLS, WIDEST_TITLE, chart, escaped, node
from adrlint.model.records.edges import edges_of
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record, Relation
from adrlint.report.escaping import one_line, printable
from adrlint.report.excerpts import cut
from adrlint.report.layout import as_text
from adrlint.report.listing import marked_status


class Graph:
    def __init__(self, log: Log, only_linked: bool) -> None:
        self._log = log
        self._edges = edges_of(log)
        linked = {record for edge in self._edges for record in (edge.new, edge.old)}
        records = [record for record in log.records if record in linked or not only_linked]
        # Ids repeat across homes and may hold any character, so nodes are named by position.
        self._names = {record: f"r{number}" for number, record in enumerate(records, 1)}
        self._homes = group(records, lambda record: record.home.path)

    def mermaid(self) -> str:
        lines = []
        for number, (home, records) in enumerate(self._homes.items(), 1):
            nodes = [node(self._names[record], record, _label(record, self._log)) for record in records]
            lines += self._grouped(f'subgraph home{number}["{escaped(printable(home))}"]', nodes, "end")
        return as_text(chart(lines, self._edges, self._names, self._log))

    def dot(self) -> str:
        lines = ["rankdir=LR;", 'node [shape=box, style="rounded,filled"];']
        for number, (home, records) in enumerate(self._homes.items(), 1):
            nodes = [self._names[record] + _dot_node(record, self._log) for record in records]
            lines += self._grouped(
                f"subgraph cluster_{number} {{ label={_dot_text(printable(home))};", nodes, "}"
            )
        for edge in self._edges:
            new, relation, old = edge
            style = "solid" if relation is Relation.SUPERSEDES else "dashed"
            looks = f'label="{edge.label(self._log)}", style={style}'
            lines.append(f"{self._names[new]} -> {self._names[old]} [{looks}];")
        return as_text(["digraph decisions {", *_indented(lines), "}"])

    def _grouped(self, opening: str, nodes: list[str], closing: str) -> list[str]:
        return [opening, *_indented(nodes), closing] if len(self._homes) > 1 else nodes


def _label(record: Record, log: Log) -> tuple[str, str]:
    """The status is written too, for readers who cannot tell the colours apart."""
    return f"{printable(record.id)} ({marked_status(record, log)})", cut(one_line(record.title), WIDEST_TITLE)


def _indented(lines: list[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _dot_node(record: Record, log: Log) -> str:
    return f' [label={_dot_text(*_label(record, log))}, fillcolor="{FILLS[record.status]}"];'


def _dot_text(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
