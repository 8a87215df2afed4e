import json
import shutil
import tomllib

import pytest

from support import PROJECT, adrlint

CORPUS = PROJECT / "corpus"


@pytest.fixture(scope="module", params=sorted(path.stem for path in CORPUS.glob("*.toml")))
def sample(request, tmp_path_factory):
    """A copy of one repository, what it must report, and the rows that it does report."""
    root = shutil.copytree(CORPUS / request.param, tmp_path_factory.mktemp("corpus") / request.param)
    expected = tomllib.loads((CORPUS / f"{request.param}.toml").read_text(encoding="utf-8"))
    done = adrlint(root, "--format", "json")
    assert done.returncode in (0, 1), done.stderr
    results = json.loads(done.stdout)["results"]
    return root, expected, [row for row in results if row["verdict"] in ("finding", "unconfirmed")]


def described(rows):
    return sorted(f"{row['path']}:{row['line']} {row['rule']} {row['verdict']}" for row in rows)


def test_open_results_are_exactly_the_seeds(sample):
    _, expected, results = sample
    assert described(results) == described(expected["seeds"])


def test_no_site_is_on_a_decoy(sample):
    root, expected, results = sample
    sites = {(site["path"], site["line"]) for row in results for site in (row, *row["other_sites"])}
    for decoy in expected["decoys"]:
        lines = (root / decoy["path"]).read_text(encoding="utf-8").split("\n")
        assert lines[decoy["line"] - 1].strip(), f"the decoy has moved: {decoy}"
        assert (decoy["path"], decoy["line"]) not in sites, decoy["why"]


def test_every_repository_has_expectations():
    directories = {path.name for path in CORPUS.iterdir() if path.is_dir()}
    assert directories == {path.stem for path in CORPUS.glob("*.toml")}
