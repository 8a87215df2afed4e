"""Fills a repository's logbook to its limit with variations on one real run."""

import subprocess
import sys
from pathlib import Path
from random import Random

from adrlint.logbook.checkout import find_checkout
from adrlint.logbook.store import MOST_SEGMENTS, SEGMENT_BYTES, Store
from benchmarks.repositories import ENVIRONMENT

_BRANCHES = ["main", *(f"topic-{number}" for number in range(30))]


def fill_logbook(root: Path) -> int:
    """Returns the number of checks that it then holds."""
    checkout = find_checkout(str(root))
    assert checkout, f"{root} is not in a git repository"
    store, random = Store(checkout), Random(1)
    store.reset()
    subprocess.run([sys.executable, "-m", "adrlint"], cwd=root, env=ENVIRONMENT, capture_output=True)
    begin, end = store.read().events
    checks = 1
    while not _is_full(store.segments()):
        run = {"invocation": f"{checks:016x}", "branch": random.choice(_BRANCHES)}
        results = end["results"][: random.choice([0, 0, 1, 3, None])]
        outcome = {"results": results, "outcome": "failed" if results else "passed"}
        store.append("begin", begin | run)
        store.append("end", end | run | outcome | {"counts": end["counts"] | {"finding": len(results)}})
        checks += 1
    return checks


def _is_full(segments: list[str]) -> bool:
    """Just short of the point at which the oldest segment would be pruned."""
    return len(segments) == MOST_SEGMENTS and Path(segments[-1]).stat().st_size > 0.98 * SEGMENT_BYTES
