"""The cheap tests that come before a record is read let through all that the full reading finds."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adrlint.base.words import entry, pattern, words
from adrlint.engine.examples import repository_of
from adrlint.model.choices.libraries import catalog, only_letters
from adrlint.model.choices.model import choices
from adrlint.syntax.code.fragments import Fragments


@pytest.mark.parametrize("ecosystem", entry("naming"))
@settings(max_examples=40, deadline=None)
@given(st.data())
def test_a_quoted_package_has_a_hint(ecosystem, data):
    habits = entry("naming")[ecosystem]
    # Without its boundaries the pattern matches more, and examples are easier to draw.
    loose = re.sub(r"\\b|\(\?<?![^)]*\)|(?<= )\^|\$", "", habits["quoted"])
    line = data.draw(st.from_regex(re.compile(loose, re.ASCII), fullmatch=True))
    assert any(hint in line for hint in habits["hints"])


@given(st.from_regex(pattern("choices.signs.taking_code"), fullmatch=True))
def test_taking_a_name_in_code_has_a_taker(text):
    assert words("choices.signs.takers") & set(only_letters(text).split())


@pytest.mark.parametrize("opening", ["We adopt", "We will go with", "We standardise on", "Standardize on"])
def test_each_way_of_taking_a_name_in_code_is_let_through(opening):
    text = f"# 1. Orders\n\n## Decision\n\n{opening} `zorblax` for parsing.\n"
    repo = repository_of({"docs/adr/0001-orders.md": text})
    assert [choice.library.name for choice in choices(repo)] == ["zorblax"]


def test_every_listed_spelling_passes_the_catalog():
    known = catalog({})
    texts = [text for key, spelling in known.spellings.items() for text in (key, spelling.text.lower())]
    assert [text for text in texts if not known.may_be_in(set(only_letters(text).split()))] == []


@given(st.lists(st.text("ab-", min_size=1, max_size=4), max_size=4), st.text("ab -", max_size=8))
def test_fragments_together_find_what_each_finds(fragments, text):
    data = text.encode()
    assert Fragments(fragments).in_bytes(data) == any(Fragments([one]).in_bytes(data) for one in fragments)


@pytest.mark.parametrize(
    ("decision", "names"), [("Orders are queued.", []), ("Go with Fastify.", ["Fastify"])]
)
def test_a_record_is_parsed_only_if_it_may_name_a_library(decision, names):
    repo = repository_of({"docs/adr/0001-orders.md": f"# 1. Orders\n\n## Decision\n\n{decision}\n"})
    assert [choice.library.name for choice in choices(repo)] == names
    assert ("document" in vars(repo.log.records[0])) == bool(names)
