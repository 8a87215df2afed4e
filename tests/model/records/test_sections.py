"""The short ways of sorting records agree with the long ones."""

from hypothesis import given, settings
from hypothesis import strategies as st

from adrlint.base.text import TextFile
from adrlint.model.records.sections import plain_headings
from adrlint.model.records.sorting import is_most
from adrlint.syntax.documents.parse import parse

LINES = [
    *["## Tea", "# Green tea", "####### Tea", "#Tea", "", "Text", "---", "===", "$$", "\r```"],
    *["```", "   ~~~", "    ```", "\t```", "- ```", "> ```", "  ```", "`a", "b`", "!!! note"],
    *[
        "<!--",
        "-->",
        "<div>",
        " <pre>",
        "- <!--",
        "a <!--",
        "[a]: b 'c",
        "d'",
        "[[a",
        "b]]",
        "| a |",
        "|---|",
    ],
]


@settings(derandomize=True, max_examples=2000, deadline=None)
@given(st.lists(st.sampled_from(LINES), max_size=5), st.lists(st.sampled_from(LINES), max_size=2))
def test_a_plain_heading_is_one_for_the_parser(above, below):
    file = TextFile("page.md", "\n".join([*above, "## Decision", *below, ""]))
    assert set(plain_headings(file)) <= {heading.span.text for heading in parse(file).headings}


def test_plain_headings_end_at_a_fence_and_are_markdown():
    text = "---\na: b\n# Note\n---\n# Tea\n\n## Context\n\n```\n## Decision\n```\n"
    assert list(plain_headings(TextFile("page.md", text))) == ["Tea", "Context"]
    assert list(plain_headings(TextFile("page.rst", text))) == []


@given(st.lists(st.booleans(), max_size=7))
def test_most_is_at_least_half(outcomes):
    assert is_most(bool, outcomes) == (2 * sum(outcomes) >= len(outcomes))
