import pytest

from adrlint.api.ignoring import ignore_comment
from adrlint.edits.apply import apply_edits
from adrlint.engine.examples import repository_of
from adrlint.verifier.suppressions import suppressions_at

LINE, FILE = "adrlint: ignore[x] TODO: say why", "adrlint: ignore-file[x] TODO: say why"


def place_in(path, text):
    repo = repository_of({path: text})
    file = repo.workspace.text(path)
    return file.span(file.text.index("HERE"), file.text.index("HERE") + 4), repo


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.md", "Go HERE.\n", f"<!-- {LINE} -->\nGo HERE.\n"),
        ("a.md", "One\r\n\r\n## HERE\r\n", f"One\r\n\r\n<!-- {LINE} -->\r\n## HERE\r\n"),
        ("a.md", "One\nHERE  \ntwo\n", f"One\nHERE <!-- {LINE} -->  \ntwo\n"),
        ("a.md", "1. one\n2. HERE\n", f"1. one\n2. HERE <!-- {LINE} -->\n"),
        ("a.md", "> HERE", f"> HERE <!-- {LINE} -->"),
        ("a.md", "| a |\n|---|\n| HERE |\n", f"| a |\n|---|\n| HERE <!-- {LINE} --> |\n"),
        ("a.md", "- HERE `one\n  two`\n", f"- HERE `one\n  two`\n\n<!-- {FILE} -->\n"),
        ("a.md", "```\nHERE\n```", f"```\nHERE\n```\n\n<!-- {FILE} -->\n"),
        ("a.md", "---\nsee: HERE\n---\n", f"---\n# {LINE}\nsee: HERE\n---\n"),
        ("a.md", "---\nsee: |\n  HERE\n---\n", f"---\nsee: |\n  HERE\n---\n\n<!-- {FILE} -->\n"),
        ("a.mdx", "HERE\n", f"{{/* {LINE} */}}\nHERE\n"),
        ("a.rst", "One\n\nHERE\n", f"One\n\n.. {LINE}\n\nHERE\n"),
        ("a.rst", "One\nHERE\n", f"One\nHERE\n\n.. {FILE}\n"),
        ("a.adoc", "One\nHERE\n", f"One\n// {LINE}\nHERE\n"),
        ("a.py", "if a:\n\timport HERE\n", f"if a:\n\t# {LINE}\n\timport HERE\n"),
        ("a.sh", "one \\\n  HERE\n", f"one \\\n  HERE\n\n# {FILE}\n"),
        ("a.sh", "#!/bin/HERE\n", f"#!/bin/HERE\n\n# {FILE}\n"),
        ("a.ts", "  // HERE\n", f"  // {LINE}\n  // HERE\n"),
        ("a/Gemfile", "gem 'HERE'\n", f"# {LINE}\ngem 'HERE'\n"),
        ("requirements.txt", "HERE\n", f"# {LINE}\nHERE\n"),
        ("pom.xml", "<a>\n <HERE/>\n</a>\n", f"<a>\n <!-- {LINE} -->\n <HERE/>\n</a>\n"),
    ],
)
def test_the_comment_is_in_the_syntax_of_the_file_and_reaches_the_place(path, before, after):
    at, _ = place_in(path, before)
    assert apply_edits(at.file, ignore_comment(at, "x").edits).decode() == after
    at, _ = place_in(path, after)
    [comment] = suppressions_at(at)
    assert comment.reason and comment.covers("FAMILY/x", at.line)


@pytest.mark.parametrize(
    ("path", "opening", "closing"),
    [
        ("a.py", 'SQL = """\n', '"""\n'),
        ("a.ts", "const sql = `\n", "`;\n"),
        ("a.rs", 'let sql = "\n', '";\n'),
        ("a.sh", "cat <<'END'\n", "END\n"),
        ("a.yml", "run: |-\n  if x:\n    ", "next:\n"),
        ("a.sh", "# It's short.\ncat <<eof\n", "eof\n"),
        ("a.sh", "awk '\n", "'\n"),
        ("a.py", "a = s.split('\", ') << BITS\nSQL = '''\n", "'''\n"),
        ("a.yml", "run: | # build\n    ", "next:\n"),
        ("a.tsx", "<p>\n  ", "</p>;\n"),
    ],
)
def test_no_comment_goes_into_a_literal(path, opening, closing):
    inside, _ = place_in(path, f"{opening}HERE\n{closing}")
    after, _ = place_in(path, f"{opening}text\n{closing}  HERE\n")
    assert ignore_comment(inside, "x").description == "Ignore x in this file"
    assert ignore_comment(after, "x").description == "Ignore x on this line"


def test_json_takes_no_comment():
    assert ignore_comment(place_in("package.json", '{"HERE": 1}\n')[0], "x") is None
