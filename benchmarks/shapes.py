"""Repositories that are large in one way only, and what a check must report of each."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks.planting import HOME, DecisionLog, Tree
from benchmarks.prose import Writer

Files = dict[str, str]
_STALE, _BROKEN = "KN-28/stale-citation", "ADR/broken-link"


class Shape(NamedTuple):
    count: int
    """Of whatever grows, at 1×."""
    build: Callable[[int], tuple[Files, dict[str, int]]]
    """The files for a count, and the open rows of each rule. Like faults in one file share a row."""
    is_fixable: bool = False
    has_baseline: bool = False
    must_print: tuple[str, ...] = ()


def _name(number: int) -> str:
    return f"{number:04}-keep-ledger-{number}.md"


def _link(number: int) -> str:
    return f"[ADR-{number:04}]({_name(number)})"


def _record(number: int, status: str = "Accepted", context: str = "Sums must add up.") -> str:
    sections = f"## Status\n\n{status}\n\n## Context\n\n{context}\n\n## Decision\n\nWe will keep a ledger.\n"
    return f"# ADR-{number:04}: Keep ledger {number}\n\n{sections}"


def _log(count: int, text: Callable[[int], str] = _record, home: str = HOME) -> Files:
    return {f"{home}/{_name(number)}": text(number) for number in range(1, count + 1)}


def _chain(count: int, home: str = HOME, is_loop: bool = False) -> Files:
    def text(number: int) -> str:
        after, before = number % count + 1, (number - 2) % count + 1
        status = f"Superseded by {_link(after)}" if number < count or is_loop else "Accepted"
        return _record(number, status + f"\n\nSupersedes {_link(before)}" * (number > 1 or is_loop))

    return _log(count, text, home)


def _orders(numbers: range | list[int]) -> str:
    return "".join(f"- Every ledger must follow ADR-{number:04}.\n" for number in numbers)


def _index(count: int, status: str) -> Files:
    rows = "".join(f"| {_link(n)} | Keep ledger {n} | {status} |\n" for n in range(1, count + 1))
    return {f"{HOME}/README.md": f"# Decisions\n\n| Record | Title | Status |\n|---|---|---|\n{rows}"}


def start_up(_: int) -> tuple[Files, dict[str, int]]:
    return _chain(2) | {"CLAUDE.md": _orders([1])}, {_STALE: 1}


def records(count: int) -> tuple[Files, dict[str, int]]:
    tree = Tree()
    DecisionLog(Writer(Random(1)), count, has_defects=True).write(tree)
    return tree.files, Counter(str(seed["rule"]) for seed in tree.seeds)


def homes(count: int) -> tuple[Files, dict[str, int]]:
    files = _chain(3) | {"CLAUDE.md": _orders([1])}
    for app in (f"apps/shop-{number}" for number in range(1, count)):
        files |= _chain(3, f"{app}/{HOME}") | {f"{app}/AGENTS.md": _orders([1]), f"{app}/package.json": "{}"}
    return files, {_STALE: count}


def chain(count: int) -> tuple[Files, dict[str, int]]:
    return _chain(count) | {"CLAUDE.md": _orders(range(1, count))}, {_STALE: count - 1}


def one_number(count: int) -> tuple[Files, dict[str, int]]:
    twins = {
        f"{HOME}/0001-keep-ledger-{n}.md": _record(1).replace(" 1\n", f" {n}\n") for n in range(1, count + 1)
    }
    # Without the others, sharing a number would be this log's habit.
    return _log(2 * count) | twins, {"ADR/duplicate-id": 1}


def loop(count: int) -> tuple[Files, dict[str, int]]:
    return _chain(count, is_loop=True), {"KN-28/supersede-cycle": 1}


def one_sentence(count: int) -> tuple[Files, dict[str, int]]:
    return _chain(2) | {"CLAUDE.md": f"Follow {', '.join(['ADR-0001'] * count)}.\n"}, {_STALE: 1}


def one_paragraph(count: int) -> tuple[Files, dict[str, int]]:
    return _chain(2) | {"CLAUDE.md": "Follow ADR-0001.\n" * count}, {_STALE: count}


def dead_links(count: int) -> tuple[Files, dict[str, int]]:
    links = "".join(f"- See [the notes](../notes/ledger-{number}.md).\n" for number in range(count))
    return _log(1, lambda number: _record(number, context=links)), {_BROKEN: 1}


def wrong_index(count: int) -> tuple[Files, dict[str, int]]:
    return _log(count) | _index(count, "Proposed"), {"ADR/index-drift": 1}


def missing_rows(count: int) -> tuple[Files, dict[str, int]]:
    return _log(3 * count) | _index(2 * count, "Accepted"), {"ADR/index-drift": 1}


def one_file(count: int) -> tuple[Files, dict[str, int]]:
    def entry(number: int) -> str:
        status = f"Superseded by ADR-{number + 1:04}" if number % 2 else "Accepted"
        return f"\n## ADR-{number:04}: Keep ledger {number}\n\nStatus: {status}\n\nWe will keep a ledger.\n"

    text = "# Decisions\n" + "".join(map(entry, range(1, count + 1)))
    return {"DECISIONS.md": text}, {"KN-28/missing-backlink": count // 2}


def unknown_ids(count: int) -> tuple[Files, dict[str, int]]:
    return _log(2) | {"CLAUDE.md": _orders(range(3, count + 3))}, {"ADR/unknown-citation": 1}


def baseline(count: int) -> tuple[Files, dict[str, int]]:
    return _chain(2) | {"CLAUDE.md": _orders([1] * count)}, {}


def cross_links(count: int) -> tuple[Files, dict[str, int]]:
    def text(number: int) -> str:
        return _record(
            number, context="".join(f"- See {_link(number * n % count + 1)}.\n" for n in range(20))
        )

    return _log(count, text) | _index(count - 1, "Accepted"), {"ADR/index-drift": 1}


def one_successor(count: int) -> tuple[Files, dict[str, int]]:
    def text(number: int) -> str:
        return _record(number, f"Superseded by {_link(count)}" if number < count else "Accepted")

    return _log(count, text), {"KN-28/missing-backlink": count - 1}


def unmarked(count: int) -> tuple[Files, dict[str, int]]:
    claims = "".join(f"\n\nSupersedes {_link(number)}" for number in range(1, count))
    last = {f"{HOME}/{_name(count)}": _record(count, f"Accepted{claims}")}
    return _log(count) | last, {"KN-28/unmarked-predecessor": count - 1}


def _modules(count: int) -> Files:
    names = ("index.ts", "README.md", "sums.ts", "rows.ts")
    return {f"src/m{number}/{name}": "export {};\n" for number in range(count) for name in names}


def constraints(count: int) -> tuple[Files, dict[str, int]]:
    def text(number: int) -> str:
        own = f"  - forbidden-import: moment\n    paths: src/m{number}/\n"
        shared = f"  - forbidden-import: clock{number}x\n" * (number % 10 == 0)
        return f"---\npaths: [src/m{number}/**]\nadrlint:\n{own}{shared}---\n{_record(number)}"

    breach = {"src/m1/dates.ts": "import moment from 'moment';\n"}
    return _log(count, text) | _modules(10 * count) | breach, {"CONTRACT/record-constraint": 1}


def namesakes(count: int) -> tuple[Files, dict[str, int]]:
    def text(number: int) -> str:
        return _record(number, context=f"See [the code](../../old/m{number}/x/index.ts).")

    return _log(count, text) | _modules(count), {_BROKEN: 1}


def refused_setup_py(count: int) -> tuple[Files, dict[str, int]]:
    files, rows = start_up(1)
    choice = _record(3).replace("keep a ledger", "use Django for the ledger")
    manifests = {"requirements.txt": "flask\n", "setup.py": "sizes = [1, 2]\n" * count}
    return files | {f"{HOME}/{_name(3)}": choice} | manifests, rows | {"KN-28/chosen-option-absent": 1}


START_UP = Shape(1, start_up, is_fixable=True)
SHAPES = {
    "records": Shape(500, records, is_fixable=True),
    "homes": Shape(50, homes, is_fixable=True),
    "chain": Shape(200, chain, is_fixable=True),
    "one-number": Shape(100, one_number),
    "loop": Shape(200, loop),
    "one-sentence": Shape(1_900, one_sentence),
    "one-paragraph": Shape(200, one_paragraph, is_fixable=True),
    "dead-links": Shape(300, dead_links),
    "wrong-index": Shape(500, wrong_index, is_fixable=True),
    "missing-rows": Shape(50, missing_rows, is_fixable=True),
    "one-file": Shape(100, one_file, is_fixable=True),
    "unknown-ids": Shape(300, unknown_ids),
    "baseline": Shape(300, baseline, has_baseline=True),
    "cross-links": Shape(100, cross_links, is_fixable=True),
    "one-successor": Shape(200, one_successor, is_fixable=True),
    "unmarked": Shape(200, unmarked, is_fixable=True),
    "constraints": Shape(40, constraints),
    "namesakes": Shape(200, namesakes),
    "refused-setup-py": Shape(20_000, refused_setup_py, must_print=("too large or too tangled",)),
}
