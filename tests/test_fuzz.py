"""Seeded fuzzing of whole runs. FUZZ_ROUNDS=20000 makes a long run."""

import os
import random

import pytest

from adrlint.documents.parse import parse
from adrlint.engine.rules import built_in_rules
from adrlint.errors import AdrlintError
from adrlint.report import json, text
from adrlint.report.options import RenderOptions
from adrlint.workspace.text import TextFile

from support import lint

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
BATCHES = 4
PIECES = [
    *"\n \t#*_`~|>[]()<:;,.-=\"'\\{}@/\r\x1b\u2028İß改😀",
    *[
        "\n\n",
        "---\n",
        "```\n",
        "====\n",
        "|===\n",
        "|---|---|\n",
        "<!--",
        "-->",
        ".. ",
        "::\n",
        "[[",
        "]]",
        "](",
    ],
    *["Status", "Status: ", "## Status\n", "Superseded by ", "Supersedes: ", "in part ", "Accepted", "→"],
    *["ADR-0001", "ADR 2", "0002", "99999999999", "0001-poll.md", "docs/adr/", "../", "2026-13-45", "²", "٣"],
]
SEEDS = [example["files"] for rule in built_in_rules() for example in rule.examples if example.get("files")]


def mutated(source, rng):
    for _ in range(rng.randint(1, 6)):
        start = rng.randint(0, len(source))
        end = min(start + rng.choice([0, 0, 1, 5, 40]), len(source))
        insert = rng.choice([rng.choice(PIECES), rng.choice(PIECES) * 3, source[start:end] * 2, ""])
        source = source[:start] + insert + source[end:]
    return source


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_damaged_repository_gets_a_report_or_a_clear_error(batch):
    for seed in range(batch, ROUNDS, BATCHES):
        rng = random.Random(seed)
        files = dict(rng.choice(SEEDS))
        path = rng.choice(sorted(files))
        saved_as = path.replace(".md", rng.choice([".md", ".md", ".md", ".rst", ".adoc"]))
        files[saved_as] = mutated(files.pop(path), rng)
        try:
            report = lint(files, "ALL")
        except AdrlintError as error:
            assert saved_as in str(error), f"seed {seed}"
            continue
        assert "\x1b" not in text.render(report, RenderOptions(show_all=True)), f"seed {seed}"
        assert json.render(report, RenderOptions())
        assert all(result.ruling.precedent != "anchors" for result in report.results), f"seed {seed}"


@pytest.mark.parametrize("name", ["a.md", "a.mdx", "a.rst", "a.adoc"])
def test_blocks_are_in_order_and_inside_the_file(name):
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        file = TextFile(name, "".join(rng.choices(PIECES, k=rng.randint(1, 60))))
        document = parse(file)
        starts = [block.span.start for block in document.blocks]
        spans = [block.span for block in document.blocks] + [link.label for link in document.links]
        assert starts == sorted(starts), f"seed {seed}"
        assert all(0 <= span.start <= span.end <= len(file.text) for span in spans), f"seed {seed}"
        assert len(document.visible) == len(file.text), f"seed {seed}"
