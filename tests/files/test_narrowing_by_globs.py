"""What is ruled out by the start of a pattern could not have matched."""

from hypothesis import given, settings
from hypothesis import strategies as st

from adrlint.base.text import whole_file
from adrlint.files import globs
from adrlint.model.scopes import DeclaredScope, Glob, _gitignore_lines

NAMES = ("a", "ab", "b", "a b", "a.sql", "[id]")
PATHS = sorted(
    f"{folder}{inner}{name}" for folder in ("", "a/", "b/") for inner in ("", "a/", "[id]/") for name in NAMES
)
PIECES = [*NAMES, "/", "/", "*", "**", "?", "[ab]", "{a,b}", " ", "./", "!", "*.sql"]
patterns = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(globs.is_valid)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(patterns, min_size=1, max_size=2))
def test_no_match_is_lost(some):
    matching = {path for path in PATHS if globs.matches(some, path)}
    assert matching <= set(globs.starting_like(some, PATHS))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(patterns, st.sampled_from([".", "b"]))
def test_a_declared_scope_loses_no_match(pattern, directory):
    scope, lines = (
        DeclaredScope((Glob(pattern, whole_file("x"), "paths", False, directory),)),
        _gitignore_lines(pattern),
    )
    matching = {
        p for p in PATHS if any(globs.matches(lines, form) for form in (p, p.removeprefix(f"{directory}/")))
    }
    assert matching <= set(filter(scope.covering, scope.candidates(PATHS)))


def test_the_rest_is_ruled_out():
    assert globs.starting_like(["b/a/*.sql", "!a/"], ["a/a/a.sql", "b/a/a.sql", "b/b.sql"]) == ["b/a/a.sql"]
