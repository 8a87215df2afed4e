import json
import re

import pytest
from report_samples import LOG, NEW, TOKEN

from adrlint.base.text import TextFile
from adrlint.report.escaping import encodable, printable, redacted_text

from support import adrlint, write_tree

NOISE = "aB3dE5gH7j" * 4
COMMANDS = [
    *(f"check --show all --format {name}" for name in ("text", "concise", "json", "sarif", "github", "tsv")),
    "check --format gitlab",
    "check --statistics",
    "check",
    *(f"list --format {name}" for name in ("text", "json", "tsv")),
    *(f"graph --format {name}" for name in ("mermaid", "dot")),
    "show 1",
    "show 2 --format json",
    "show 3",
]


def printed(root, text, command):
    """What a command prints when the text is in a title, a status, a citing line and a file name."""
    files = LOG | {
        NEW: f"# 2. Push {text}\n\nStatus: Accepted\nSupersedes: ADR-0001\n",
        "docs/adr/0003-odd.md": f"# 3. Odd\n\nStatus: Wobbly {text}\n",
        f"docs/{text}.md": f"Updates follow ADR-0001 with {text} and more.\n",
    }
    done = adrlint(write_tree(root, files), *command.split())
    assert done.returncode in (0, 1) and "ADR-000" in done.stdout, done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_prints_a_secret_or_a_control_character(tmp_path, command):
    output = printed(tmp_path, f"\x1b[31m\x07\x9b\u202e {TOKEN}", command)
    assert TOKEN[:12] not in output
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", output)


def test_a_secret_is_hidden_even_where_a_line_is_cut_inside_it(tmp_path):
    lines = (f"Use {TOKEN} {'x' * gap} per ADR-0001 {'y ' * 99}\n\n" for gap in range(10, 60, 5))
    output = adrlint(write_tree(tmp_path, LOG | {"CLAUDE.md": "".join(lines)})).stdout
    assert "…***" in output
    assert TOKEN[-5:] not in output


def test_an_error_message_is_escaped_and_redacted(tmp_path):
    done = adrlint(write_tree(tmp_path, {"adrlint.toml": f'"\\u001b[2J {TOKEN}" = 1'}))
    assert r"unknown key '\x1b[2J ****" in done.stderr
    assert TOKEN not in done.stderr


def test_a_file_name_stays_on_one_line_and_shows_its_odd_bytes():
    assert printable("a\nb\t\udcff.md") == r"a\nb\t\xff.md"


def test_json_is_valid_unicode_whatever_a_file_is_called():
    assert json.dumps(encodable("a\udcff.md")) == r'"a\\xff.md"'


@pytest.mark.parametrize(
    "text",
    [
        f"Intro\nThe password = '{NOISE}' is set.\nEnd\n",
        f"Intro\n-----BEGIN PRIVATE {'KEY'}-----\n{NOISE}\n{NOISE}\n-----END PRIVATE {'KEY'}-----\nEnd\n",
    ],
    ids=["words before it", "lines above it"],
)
def test_a_part_of_a_secret_is_hidden_by_what_stands_outside_the_span(text):
    start = text.rindex(NOISE) + 4
    assert redacted_text(TextFile("a.md", text).span(start, start + 8)) == "*" * 8
