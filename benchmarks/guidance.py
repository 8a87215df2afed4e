"""Times `adrlint for`, and a hook after a read, against the floor on any git repositories.

Each round asks about another source file, with an empty cache. Times are CPU seconds, with git's.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from adrlint.syntax.code.languages import language_of
from benchmarks.repositories import ENVIRONMENT
from benchmarks.scoring import markdown_table

_ADRLINT = [sys.executable, "-P", "-m", "adrlint"]
_HOOK = [*_ADRLINT, "hook", "claude"]
_FLOOR = [sys.executable, str(Path(__file__).resolve().with_name("floor.py"))]
_TARGET = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="+", type=Path, metavar="TREE")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    args = parser.parse_args()
    rows = [_row(tree.resolve(), args.rounds) for tree in args.trees]
    print(markdown_table(["Repository", "Floor (s)", "`for`", "Hook", f"At most {_TARGET}×"], rows))


def _row(tree: Path, rounds: int) -> list[str]:
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=tree, capture_output=True, text=True).stdout
    sources = list(filter(language_of, listed.split("\0")))
    if not sources:
        raise SystemExit(f"{tree}: git lists no source file there")
    # This fills the page cache and compiles the modules.
    _round(tree, sources[0])
    floors, *ratios = zip(*(_round(tree, path) for path in Random(1).choices(sources, k=rounds)), strict=True)
    medians = list(map(median, ratios))
    verdict = "met" if max(medians) <= _TARGET else "**missed**"
    return [tree.name, f"{median(floors):.3f}", *(f"{ratio:.1f}×" for ratio in medians), verdict]


def _round(tree: Path, path: str) -> tuple[float, float, float]:
    event = {"hook_event_name": "PostToolUse", "session_id": "one", "cwd": str(tree), "tool_name": "Read"}
    read = json.dumps(event | {"tool_input": {"file_path": str(tree / path)}})
    with tempfile.TemporaryDirectory() as empty:
        floor = _seconds(_FLOOR, tree, empty)
        asked = _seconds([*_ADRLINT, "for", path], tree, empty)
        return floor, asked / floor, _seconds(_HOOK, tree, empty, read) / floor


def _seconds(command: list[str], tree: Path, cache: str, given: str = "") -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = ENVIRONMENT | {"XDG_CACHE_HOME": cache}
    done = subprocess.run(command, cwd=tree, env=environment, input=given, capture_output=True, text=True)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    # A hook exits 0 even when it fails.
    if done.returncode or "systemMessage" in done.stdout:
        raise SystemExit(f"{tree}: {done.stderr.strip()}")
    return seconds


if __name__ == "__main__":
    main()
