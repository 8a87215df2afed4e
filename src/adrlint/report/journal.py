"""The reports of `adrlint journal`, as text. Each function takes what the JSON report holds."""

from collections.abc import Iterable, Sequence
from typing import Any

from adrlint.report.escaping import one_line
from adrlint.report.layout import table

Content = dict[str, Any]


def decide(content: Content) -> list[str]:
    if not content["written"]:
        reasons = [f"  - {one_line(reason)}" for reason in content["reasons"]]
        return ["No record was written:", *reasons, content["advice"]]
    title = f"Recorded {content['id']} with a score of {content['score']['total']}: {content['title']}"
    return [one_line(title), *_table(("wrote", path) for path in content["files"])]


def risk(content: Content) -> list[str]:
    matrix = f"{content['severity']} severity, {content['likelihood']} likelihood".lower()
    rows = [("priority", f"{content['priority']} ({matrix})")]
    for action in content["actions"]:
        due = f", due {action['due']}" if action["due"] else ""
        rows.append(("action", f"{action['text']} ({action['owner']}{due})"))
    return [
        one_line(f"Recorded {content['id']}: {content['title']}"),
        *_table([*rows, ("wrote", content["path"])]),
    ]


def module(content: Content) -> list[str]:
    rows = [
        ("phase", content["phase"] or "not set"),
        ("module", content["module"]),
        ("status", _change(**content["status"])),
        ("health", _change(**content["health"])),
        *(("needs", f"{name}, which is not tracked") for name in content["untracked_dependencies"]),
        ("records", content["records"]),
        ("open risks", content["open_risks"]),
        ("files", ", ".join(content["files"]) or "none changed"),
        ("next module", content["next_module"] or "none pending"),
    ]
    return ["Journal updated", *_table(rows)]


def _change(before: object, after: object) -> str:
    return f"{after}" if before == after else f"{'new' if before is None else before} → {after}"


def resume(content: Content) -> list[str]:
    progress = content["progress"]
    sections: dict[str, Sequence[Sequence[object]]] = {
        "Progress": _progress(progress) if progress else [],
        "Health": [
            (row["name"], row["status"] or "?", _health(row))
            for row in (progress["modules"] if progress else ())
        ],
        "Open risks": [
            (
                row["priority"] or "unranked",
                row["id"],
                row["title"] + f" (due {row['due']})" * bool(row["due"]),
            )
            for row in content["risks"]
        ],
        "Live decisions": [
            (row["id"], row["title"]) if row["id"] != row["title"] else (row["date"] or "", row["title"])
            for row in content["decisions"]
        ],
        "Active plan phase": [
            (
                row["title"],
                f"phase {row['phase']}: {row['name']} ({row['status']})",
                row["file"] or row["path"],
            )
            for row in content["plans"]
        ],
        "Latest commits": [(row["hash"], row["date"], row["subject"]) for row in content["commits"]],
    }
    blocks = ([title, *(_table(rows) or ["  none"]), ""] for title, rows in sections.items())
    return [line for block in blocks for line in block][:-1]


def _progress(progress: Content) -> list[tuple[str, object]]:
    rows = {
        "started": progress["started"],
        "phase": progress["phase"],
        "current module": progress["current_module"],
        "next module": progress["next_module"],
        "modules": ", ".join(f"{n} {status}" for status, n in progress["counts"].items() if n) or None,
        "average health": progress["average_health"],
    }
    return [(label, value) for label, value in rows.items() if value is not None]


def _health(row: Content) -> str:
    return "?" if row["health"] is None else f"{row['health']} {'healthy' if row['healthy'] else 'broken'}"


def _table(rows: Iterable[Sequence[object]]) -> list[str]:
    return table([[one_line(str(cell)) for cell in row] for row in rows], "  ")
