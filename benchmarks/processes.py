"""The processes that are timed, and what each must print for its time to count."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from benchmarks.full_logbook import fill_logbook
from benchmarks.planting import HOME
from benchmarks.repositories import ENVIRONMENT, Generated
from benchmarks.scoring import place

ADRLINT, FLOOR, AGNIX, PYTHON = "adrlint", "floor", "agnix", "empty Python"
NO_LOGBOOK, STAGED, ABSENT, PATTERNS = "logbook off", "--staged", "absent package", "patterns"
_HERE = Path(__file__).resolve().parent
_COMMAND = str(Path(sys.executable).with_name("adrlint"))
_ABSENT_PATH = f"{HOME}/9000-use-redux.md"
_ABSENT_RECORD = (
    "# ADR-9000: Use Redux\n\n## Status\n\nAccepted\n\n## Decision\n\nWe will use Redux for state.\n"
)


@dataclass
class Process:
    root: Path
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    must_print: Sequence[str] = ()
    exit_codes: Sequence[int] = (0,)
    extra_files: Mapping[str, str] = field(default_factory=dict)
    """In the work tree only while it runs."""
    samples: list[tuple[float, float]] = field(init=False, default_factory=list)
    faults: set[str] = field(init=False, default_factory=set)

    @property
    def times(self) -> list[float]:
        return [seconds for seconds, _ in self.samples]

    @property
    def seconds(self) -> float:
        return median(self.times)

    @property
    def megabytes(self) -> float:
        return max(megabytes for _, megabytes in self.samples)

    def run(self) -> None:
        with tempfile.NamedTemporaryFile("r") as result, self._with_extra_files():
            done = subprocess.run(
                [sys.executable, "-I", "-S", str(_HERE / "stopwatch.py"), result.name, *self.command],
                cwd=self.root,
                env=ENVIRONMENT | dict(self.environment),
                capture_output=True,
                text=True,
            )
            if done.returncode:
                raise SystemExit(f"cannot run {self.command[0]}: {done.stderr.splitlines()[-1]}")
            code, seconds, megabytes = result.read().split()
        self.samples.append((float(seconds), float(megabytes)))
        missing = (text for text in self.must_print if not re.search(re.escape(text) + r"\b", done.stdout))
        self.faults.update(f"did not print {text}" for text in missing)
        if int(code) not in self.exit_codes:
            self.faults.add(f"exit code {code}: {done.stderr[-200:].strip()}")

    @contextmanager
    def _with_extra_files(self) -> Iterator[None]:
        try:
            for path, text in self.extra_files.items():
                (self.root / path).write_text(text)
            yield
        finally:
            for path in self.extra_files:
                (self.root / path).unlink(missing_ok=True)


def processes_for(size: str, repository: Generated, agnix: str | None, scratch: Path) -> dict[str, Process]:
    root, expected = repository.root, repository.expected
    # A killed benchmark may have left it behind.
    (root / _ABSENT_PATH).unlink(missing_ok=True)
    planted = [text for seed in expected["seeds"] for text in (seed["rule"], place(seed))]
    plain = Process(root, [_COMMAND], must_print=planted, exit_codes=[1])
    python = Process(root, [sys.executable, "-c", "pass"])
    if not planted:
        return {PYTHON: python, ADRLINT: Process(root, [_COMMAND], must_print=["No findings"])}
    if size.startswith("log-"):
        return {ADRLINT: plain}
    processes = {
        PYTHON: python,
        FLOOR: Process(root, [sys.executable, str(_HERE / "floor.py")]),
        ADRLINT: plain,
        NO_LOGBOOK: replace(plain, environment={"ADRLINT_LOGBOOK": "0"}),
        STAGED: replace(
            plain,
            command=[_COMMAND, "--staged"],
            environment={"GIT_INDEX_FILE": str(repository.staged_index)},
            must_print=[expected["staged"]["rule"], place(expected["staged"])],
        ),
        ABSENT: replace(
            plain,
            extra_files={_ABSENT_PATH: _ABSENT_RECORD},
            must_print=[*planted, "KN-28/chosen-option-absent"],
        ),
    }
    if agnix:
        # Without `--max-files 0` it gives up on the largest size.
        quiet = {"DO_NOT_TRACK": "1", "AGNIX_TELEMETRY": "0"}
        processes[AGNIX] = Process(root, [agnix, "--max-files", "0"], quiet, ["SKILL.md"], exit_codes=[0, 1])
    if size == "small":
        copy = shutil.copytree(root, scratch / "full-logbook")
        processes[PATTERNS] = Process(
            copy, [_COMMAND, "patterns"], must_print=[f"Checks: {fill_logbook(copy)}"]
        )
    return processes
