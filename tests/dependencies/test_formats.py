import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adrlint.dependencies.formats import FORMATS, format_of
from adrlint.dependencies.inventory import inventory_of
from adrlint.engine.examples import repository_of

SAMPLES = tomllib.loads(Path(__file__).with_name("formats.toml").read_text(encoding="utf-8"))
SAVED_AS = {
    "LF": lambda text: text.encode(),
    "CRLF and BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


def inventory(files):
    return inventory_of(repository_of(files).workspace)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("path", SAMPLES)
def test_names_lines_and_directness(path, saved_as):
    sample = SAMPLES[path]
    found = inventory({path: SAVED_AS[saved_as](sample["text"])})
    rows = [f"{'~' * (not d.is_direct)}{d.name}:{d.span.line}" for d in found.dependencies_of(path)]
    assert sorted(rows) == sorted(sample["expect"])
    assert sorted(found.own_packages) == sample.get("own", [])
    assert found.broken == {}


@pytest.mark.parametrize("path", SAMPLES)
def test_the_byte_test_hides_no_name(path):
    files = {path: SAMPLES[path]["text"].encode("utf-16")}
    for dependency in inventory(files).dependencies_of(path):
        assert dependency.name in [found.name for found in inventory(files).find([dependency.name.lower()])]


def test_every_reader_has_a_sample():
    assert {format_of(path).reader for path in SAMPLES} == {known.reader for known in FORMATS}


@pytest.mark.parametrize("path", SAMPLES)
@settings(max_examples=15, deadline=None, database=None, derandomize=True)
@given(data=st.data())
def test_a_damaged_file_gives_spans_inside_it_and_no_crash(path, data):
    text = SAMPLES[path]["text"]
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    damaged = text[:start] + data.draw(st.text("\"'[]{}():=@\n é1", max_size=3)) + text[end:]
    for dependency in inventory({path: damaged}).dependencies_of(path):
        assert 0 <= dependency.span.start <= dependency.span.end <= len(damaged)
