"""The text of an index that adrlint keeps: what holds, the proposals, the dead, and their chains."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from adrlint.base.credentials import redact
from adrlint.base.grouping import group, grouped
from adrlint.base.regexes import UNPRINTABLE
from adrlint.edits.flowchart import WIDEST_TITLE, chart, node
from adrlint.edits.targets import escaped, path_from
from adrlint.model.records.edges import Edge, edges_of
from adrlint.model.records.ids import whole_number
from adrlint.model.records.log import Log
from adrlint.model.records.loops import components
from adrlint.model.records.model import Home, Record, Relation, Status
from adrlint.syntax.documents.literal import literal

# Mermaid draws nothing past 500 edges or 50,000 characters, and a reader gives up well before that.
_MOST_EDGES = 50


class IndexText:
    """For the Markdown file `path`. `address` is where the forge shows the root, if that is known."""

    def __init__(self, log: Log, home: Home, path: str, address: str) -> None:
        self._log, self._path, self._address = log, path, address
        self._records = sorted(log.records_in(home), key=_place)
        self._edges = [edge for edge in edges_of(log) if home in (edge.new.home, edge.old.home)]

    def render(self) -> str:
        log = self._log
        dead = {record: log.successors(record) for record in self._records if log.is_dead(record)}
        live = [record for record in self._records if record not in dead]
        proposed = {r: log.targets(r, Relation.SUPERSEDES) for r in live if r.status is Status.PROPOSED}
        amendments = grouped(
            (old, new)
            for new, relation, old in self._edges
            if relation is Relation.AMENDS and new.status.is_adopted and not log.is_dead(new)
        )
        holding = {record: amendments.get(record, []) for record in live if record not in proposed}
        parts = [
            *self._table("In force", "Amended by", holding),
            *self._table("Proposed", "Would supersede", proposed),
            *self._table("No longer in force", "Superseded by", dead),
            *(["## Chains"] if self._edges else []),
            *map(self._diagram, _batches(self._edges)),
        ]
        return "\n\n".join(parts or ["There is no record yet."])

    def _table(self, heading: str, relation: str, linked: dict[Record, list[Record]]) -> Iterator[str]:
        """A column that would be empty is left out."""
        columns = {
            "Record": [self._link(record) for record in linked],
            "Title": [_cell(record.title) for record in linked],
            "Status": [self._status(record).capitalize() for record in linked],
            "Date": [record.date or "" for record in linked],
            relation: [", ".join(map(self._link, others)) for others in linked.values()],
        }
        filled = [[name, "---", *cells] for name, cells in columns.items() if any(cells)]
        if linked:
            yield f"## {heading}"
            yield "\n".join(f"| {' | '.join(row)} |" for row in zip(*filled, strict=True))

    def _status(self, record: Record) -> str:
        """With a question mark where a record may still hold."""
        log = self._log
        if log.is_dead(record):
            status = record.status if record.status.is_dead else Status.SUPERSEDED
            return status + "?" * bool(log.doubt_about(record))
        return {Status.MISSING: "", Status.UNKNOWN: "unclear"}.get(record.status, record.status)

    def _link(self, record: Record) -> str:
        return f"[{_cell(record.id)}]({escaped(path_from(self._path, record.path))})"

    def _diagram(self, edges: Sequence[Edge]) -> str:
        records = dict.fromkeys(record for edge in edges for record in (edge.new, edge.old))
        names = {record: f"r{number}" for number, record in enumerate(records, 1)}
        nodes = [node(name, record, self._label(record)) for record, name in names.items()]
        clicks = [f'  click {name} "{self._target(record)}" _blank' for record, name in names.items()]
        return "\n".join(["```mermaid", *chart(nodes, edges, names, self._log), *clicks, "```"])

    def _label(self, record: Record) -> tuple[str, str]:
        status, title = self._status(record), _line(record.title)
        short = title if len(title) <= WIDEST_TITLE else title[: WIDEST_TITLE - 1] + "…"
        return _line(record.id) + f" ({status})" * bool(status), short

    def _target(self, record: Record) -> str:
        """A forge draws the chart in a frame of another address, where a relative link leads nowhere."""
        path = record.path if self._address else path_from(self._path, record.path)
        return self._address + quote(path, errors="replace")


def _place(record: Record) -> tuple[str, int, str, str, int]:
    series = record.prefix if record.number else ""
    order = record.number or record.date or ""
    return series, int(whole_number(record.number or "0")), order, record.path, record.span.start


def _line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", redact(text)).split())


def _cell(text: str) -> str:
    return literal(_line(text), "markdown").replace("|", r"\|")


def _batches(edges: Sequence[Edge]) -> list[list[Edge]]:
    """One for each diagram. A chain stays whole if it fits in one."""
    neighbours = grouped(pair for new, _, old in edges for pair in ((new, old), (old, new)))
    chain_of = {record: number for number, chain in enumerate(components(neighbours)) for record in chain}
    batches: list[list[Edge]] = []
    for chain in group(edges, lambda edge: chain_of[edge.new]).values():
        for piece in (chain[start : start + _MOST_EDGES] for start in range(0, len(chain), _MOST_EDGES)):
            if batches and len(batches[-1]) + len(piece) <= _MOST_EDGES:
                batches[-1] += piece
            else:
                batches.append(piece)
    return batches
