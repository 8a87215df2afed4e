"""The shortcuts that the scanner takes find what the full reading does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adrlint.base.text import TextFile
from adrlint.model.records.references import Scanner, reference_of

PIECES = [
    *("[", "]", "](", ")", "<", "`", " ", "\n", "/", "#", "-", "%20", "\\", "guide", "7"),
    *(".md", "adr/", "ADR", "ADR-0001", "0002-cache.md", "[guide](guide.md)", "](guide.md)"),
]


def found_in(text, paths=("adr/0002-cache.md",), start=0):
    scanner = Scanner(["ADR-0002", "RFC-0003"], [".md", "adr/"], paths)
    file = TextFile("page.md", text)
    finds = scanner.find(file.span(start, len(text)), text, None, every_path=False)
    references = (reference_of(file, find) for find in finds)
    return [r.span.text for r in references if r.prefix or scanner.may_mean_a_record(r.target)]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_passing_over_plain_paths_loses_nothing(text):
    # A record without a number makes the scanner look at every path.
    assert found_in(text) == found_in(text, ["adr/0002-cache.md", "adr/unnumbered.md"])


def test_a_plain_path_is_found_if_a_record_has_its_name():
    text = "See adr/caching.md and [this](caching.md), not guide.md."
    assert found_in(text, ["adr/caching.md"]) == ["adr/caching.md", "[this](caching.md)"]


@pytest.mark.parametrize(
    "joint", ["/", " / ", "&", " + ", ", ", ",\n", " and ", ", and ", " or ", ", or #", "](guide), ["]
)
def test_a_list_of_ids_goes_on_after_every_joint(joint):
    assert found_in(f"ADRs 1{joint}2") == ["ADRs 1", "2"]


@pytest.mark.parametrize("prefix", ["ADR", "adr", "Adr", "RFC"])
def test_an_id_starts_a_word_and_lies_in_the_span(prefix):
    assert found_in(f"{prefix}-2 x{prefix}-3 é{prefix}-4") == [f"{prefix}-2", f"{prefix}-4"]
    assert found_in(f"{prefix}-2", start=1) == []
