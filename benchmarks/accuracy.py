"""Prints recall and precision over the seeded repositories of corpus/. Exits 1 unless both are whole."""

import argparse
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from benchmarks.scoring import Score, markdown_table, score

_CORPUS = Path(__file__).resolve().parent.parent / "corpus"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=_CORPUS, help="holds NAME/ and NAME.toml")
    corpus = parser.parse_args().corpus
    scores: dict[str, tuple[Score, int]] = {}
    for path in sorted(corpus.glob("*.toml")):
        expected = tomllib.loads(path.read_text(encoding="utf-8"))
        # A copy, so that the enclosing repository's ignore files play no part.
        with tempfile.TemporaryDirectory() as scratch:
            root = shutil.copytree(path.with_suffix(""), Path(scratch, path.stem), symlinks=True)
            scores[path.stem] = score(root, expected), len(expected.get("decoys", []))
    if not scores:
        parser.error(f"{corpus} has no NAME.toml")
    rows = [_row(name, [scored]) for name, scored in scores.items()] + [
        _row("**all**", list(scores.values()))
    ]
    print(markdown_table(["Repository", "Recall", "Precision", "Decoys left alone"], rows))
    faults = [f"{name}: {fault}" for name, (scored, _) in scores.items() for fault in scored.faults]
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


def _row(name: str, scores: list[tuple[Score, int]]) -> list[str]:
    found, missed, unexpected, hit = (sum(len(s[field]) for s, _ in scores) for field in range(4))
    decoys = sum(count for _, count in scores)
    return [
        name,
        _share(found, found + missed),
        _share(found, found + unexpected),
        _share(decoys - hit, decoys),
    ]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part} of {whole})" if whole else "none"


if __name__ == "__main__":
    sys.exit(main())
