"""Generated repositories, committed to git and kept under the temporary directory."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.monorepo import SIZES, generate
from benchmarks.planting import DEAD_CITATION

CACHE = Path(tempfile.gettempdir()) / f"adrlint-benchmarks-{os.getuid()}"
# Neither the user's git settings nor whatever started the benchmarks may change what is timed.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("GIT_", "ADRLINT_", "PRE_COMMIT", "PYTHONDONTWRITEBYTECODE"))
} | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "NO_COLOR": "1"}
_GENERATOR = ("monorepo.py", "planting.py", "prose.py", "repositories.py", "words.toml")
_CHANGED_FILE = "README.md"


class Generated(NamedTuple):
    root: Path
    expected: dict[str, Any]
    """`seeds` and `decoys`, and under `staged` the seed that `staged_index` adds."""
    staged_index: Path
    """An index in which one file has changed, for GIT_INDEX_FILE."""


def repository(size: str, seed: int = 1) -> Generated:
    """Generates it unless this generator already has."""
    version = sha256(b"".join(Path(__file__).with_name(name).read_bytes() for name in _GENERATOR))
    directory = CACHE / f"{size}-{seed}-{version.hexdigest()[:8]}"
    root, finished, index = directory / "repository", directory / "expected.json", directory / "staged-index"
    CACHE.mkdir(mode=0o700, exist_ok=True)
    with open(f"{directory}.lock", "w") as lock:
        # Otherwise a second benchmark would take this one's half-made repository for a leftover.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            print(f"generating {directory}", file=sys.stderr)
            shutil.rmtree(directory, ignore_errors=True)
            expected = generate(root, SIZES[size], seed)
            _commit(root)
            finished.write_text(json.dumps(expected | {"staged": _stage_change(root, index)}))
    return Generated(root, json.loads(finished.read_text()), index)


def _commit(root: Path) -> None:
    _git(root, "init", "-q", "-b", "main")
    # With no threshold, objects go into one pack, as in a clone.
    _git(root, "-c", "core.bigFileThreshold=1", "add", "-A")
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com")
    _git(root, *identity, "-c", "gc.auto=0", "commit", "-q", "-m", "Generate")
    _git(root, "repack", "-q", "-d", "--window=0")


def _stage_change(root: Path, index: Path) -> dict[str, object]:
    text = (root / _CHANGED_FILE).read_text() + f"\n{DEAD_CITATION}\n"
    blob = _git(root, "hash-object", "-w", "--stdin", text=text).strip()
    shutil.copy2(root / ".git/index", index)
    _git(root, "update-index", "--cacheinfo", f"100644,{blob},{_CHANGED_FILE}", index=index)
    return {
        "rule": "KN-28/stale-citation",
        "verdict": "finding",
        "path": _CHANGED_FILE,
        "line": text.count("\n"),
    }


def _git(root: Path, *arguments: str, text: str = "", index: Path | None = None) -> str:
    environment = ENVIRONMENT | ({"GIT_INDEX_FILE": str(index)} if index else {})
    return subprocess.check_output(["git", *arguments], cwd=root, env=environment, input=text, text=True)
