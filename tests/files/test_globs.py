import pytest

from adrlint.files.globs import is_ignored_by


@pytest.mark.parametrize(
    ("rules", "path", "is_ignored"),
    [
        ("# site\n/build/\n", "build/a.md", True),
        ("build/\n", "docs/build", True),
        ("*.[mM][dD]\n", "a.MD", True),
        ("**/out/*.htm?  \n", "a/out/b.html", True),
        ("\\#notes\\ old\n", "#notes old", True),
        ("*\n", "a.md", True),
        ("[Bb]in/\n", "src/bin/a.md", True),
        ("docs/**/gen\n", "docs/gen/a.md", True),
        ("docs/**\n", "docs/a.md", True),
        ("agents/\n", "docs/coding-agents.md", False),
        ("*.md\n!keep.md\n", "keep.md", False),
        ("/build/\n", "docs/build/a.md", False),
        ("# a.md\n\ndist\n", "a.md", False),
    ],
)
def test_what_a_gitignore_covers(rules, path, is_ignored):
    assert is_ignored_by(rules, path) == is_ignored
