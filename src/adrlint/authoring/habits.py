"""The fields and sections that most of a log's records have."""

from collections import Counter, defaultdict
from functools import cached_property
from statistics import median

from adrlint.authoring.naming import by_recency
from adrlint.base.text import TextFile
from adrlint.model.records.fields import is_label, label_name
from adrlint.model.records.grammar import label_relation
from adrlint.model.records.log import Log
from adrlint.model.records.model import Field, Home, Record, Shape, Status
from adrlint.model.records.sections import has_decision_section
from adrlint.syntax.documents.model import Block, Kind
from adrlint.syntax.documents.parse import parse

_RECENT = 10
_MOST_PEERS = 50


def sections_of(record: Record) -> list[Block]:
    headings = [b for b in record.blocks if b.kind is Kind.HEADING and b.span != record.title_span]
    top = min((heading.level for heading in headings), default=0)
    return [heading for heading in headings if heading.level == top]


def kind_of(heading: Block) -> str:
    """Its name; one for all the wordings of Context, and so for Decision and Status."""
    name = label_name(heading.span.text.partition(":")[0])
    return next((kind for kind in ("context", "decision", "status") if is_label(name, kind)), name)


class Habits:
    def __init__(self, log: Log, home: Home) -> None:
        recent = by_recency(log, home)[:_MOST_PEERS]
        self.peers = [record for record in recent if record.document.syntax == recent[0].document.syntax]
        """Newest first."""

    @cached_property
    def _fields(self) -> set[str]:
        counts = Counter(name for peer in self.peers for name in {field.name for field in peer.fields})
        return {name for name, count in counts.items() if 2 * count > len(self.peers)}

    def has_field(self, field: Field) -> bool:
        """One record alone shows no habit."""
        return len(self.peers) > 1 and field.name in self._fields and field.shape is not Shape.SECTION

    @cached_property
    def sections(self) -> dict[str, list[Block]]:
        """Every record's heading of each usual kind, the kinds in their usual order."""
        headings, places = defaultdict(list), defaultdict(list)
        for peer in self.peers:
            own = {kind_of(heading): heading for heading in sections_of(peer)}
            for place, (kind, heading) in enumerate(own.items()):
                headings[kind].append(heading)
                places[kind].append(place / len(own))
        usual = (k for k in headings if 2 * len(headings[k]) > len(self.peers) and not label_relation(k))
        return {kind: headings[kind] for kind in sorted(usual, key=lambda kind: median(places[kind]))}

    def model(self) -> Record | None:
        """The newest of the recent records that are most like the rest."""
        shapes = {record: frozenset(s.shape for s in record.statements) for record in self.peers[:_RECENT]}
        counts = Counter(shapes.values())

        def unfitness(record: Record) -> tuple[int, ...]:
            fields = self._fields - {field.name for field in record.fields}
            sections = self.sections.keys() - map(kind_of, sections_of(record))
            lacks = (not has_decision_section(record), not record.date, len(fields), len(sections))
            return record.status is Status.UNKNOWN, -counts[shapes[record]], *lacks, record.status.is_dead

        return min(shapes, key=unfitness, default=None)

    def completed(self, text: str, path: str) -> str:
        """An outline, with the usual headings that it lacks. A status or date is no empty section."""
        kinds = list(self.sections)
        for position, kind in enumerate(kinds):
            headings = parse(TextFile(path, text)).headings
            if kind == "status" or is_label(kind, "date") or kind in map(kind_of, headings):
                continue
            later = (h.span.whole_line.start for h in headings[1:] if kind_of(h) in kinds[position + 1 :])
            at = next(later, None)
            lines = Counter(map(_written, self.sections[kind])).most_common(1)[0][0]
            if at is None:
                text = f"{text}\n{lines}\n"
            else:
                start = text.rfind("\n\n", 0, at) + 2
                text = f"{text[:start]}{lines}\n\n{text[start:]}"
        return text


def _written(heading: Block) -> str:
    """With the rules above and below it, where it has those."""
    file, line = heading.span.file, heading.span.line
    above, own, below = (file.line_span(line + step).text.rstrip() for step in (-1, 0, 1))
    if len(set(below)) != 1 or own.startswith(("#", "=")):
        return own
    return "\n".join([above] * (above == below) + [own, below])
