import pytest

from adrlint.topics.contracts import patterns

from support import lint, rows

RECORD = "docs/adr/0001-a.md"
MOMENT = {"package.json": '{"dependencies": {"moment": "2"}}'}


def record(constraints, status="accepted"):
    return f"---\nstatus: {status}\nadrlint: {constraints}\n---\n# 1. A\n"


def breaches(constraints, files):
    found = rows({RECORD: record(constraints), **files}, "CONTRACT")
    return [row.removeprefix("record-constraint ") for row in found]


def coverage(files):
    return [(row.state, row.detail) for row in lint(files).coverage if row.section.family == "CONTRACT"]


def test_the_family_is_silent_without_constraints():
    files = {RECORD: "# 1. A\n\nStatus: Accepted\n", ".rune/contract.md": "- Run adrlint.\n", **MOMENT}
    assert coverage(files) == []


@pytest.mark.parametrize("status", ["proposed", "rejected", "deprecated", "superseded"])
def test_only_a_record_in_force_binds(status):
    files = {RECORD: record("{forbidden-package: moment}", status), **MOMENT}
    assert rows(files, "CONTRACT") == []
    assert coverage(files) == [("checked", "0 constraints, 1 more in dead or proposed records")]


@pytest.mark.parametrize(
    ("successor", "expected"),
    [
        ("Status: Accepted\nSupersedes: ADR-0001", []),
        ("Status: Proposed\nSupersedes: ADR-0001", ["finding package.json:1"]),
        ("Status: Accepted\nAmends: ADR-0001", ["finding package.json:1"]),
    ],
)
def test_a_constraint_lapses_by_its_successors_word(successor, expected):
    files = {"docs/adr/0002-b.md": f"# 2. B\n\n{successor}\n", **MOMENT}
    assert breaches("{forbidden-package: moment}", files) == expected


def test_an_unreadable_status_leaves_doubt():
    files = {RECORD: record("{forbidden-package: moment}", "purple"), **MOMENT}
    assert rows(files, "CONTRACT") == ["record-constraint unconfirmed package.json:1 confirm"]


def test_both_ends_are_shown_with_the_constraints_own_words():
    constraint = "\n  - forbidden-package:\n    - moment\n    severity: High\n    message: Too big."
    [result] = lint({RECORD: record(constraint), **MOMENT}, "CONTRACT").results
    assert (result.severity, result.candidate.message) == ("high", "Too big: `moment` is declared")
    assert [(end.path, end.line, end.text) for end in result.ends] == [
        ("package.json", 1, "moment"),
        (RECORD, 5, "moment"),
    ]


def test_an_apps_record_governs_only_that_app():
    files = {
        "apps/web/docs/adr/0001-a.md": record("{forbidden-package: moment}"),
        "apps/api/docs/adr/0001-b.md": "# 1. B\n\nStatus: Accepted\n",
        **{f"apps/{app}/package.json": MOMENT["package.json"] for app in ("web", "api")},
    }
    assert rows(files, "CONTRACT") == ["record-constraint finding apps/web/package.json:1"]


@pytest.mark.parametrize(
    ("name", "path", "text", "is_match"),
    [
        ("jest", "package.json", '{"dependencies": {"jest-worker": "1"}}', False),
        ("@mui/*", "package.json", '{"dependencies": {"@mui/material": "1"}}', True),
        ("moment", "yarn.lock", 'moment@^2:\n  version "2"', False),
        ("Zope.Interface", "requirements.txt", "zope_interface", True),
        ("serde-json", "Cargo.toml", 'dependencies.serde_json = "1"', True),
        ("example.com/chi", "go.mod", "require example.com/chi/v5 v5.0.0", True),
        ("guava", "build.gradle", "dependencies { api 'com.google.guava:guava:1' }", True),
    ],
)
def test_package_names(name, path, text, is_match):
    assert breaches(f"{{forbidden-package: '{name}'}}", {path: text}) == [f"finding {path}:1"] * is_match


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"web/package.json": MOMENT["package.json"], "web/a/package.json": "{}"}, None),
        ({"web/package.json": "{}", "api/package.json": MOMENT["package.json"]}, f"finding {RECORD}:3"),
        ({"web/package.json": "{}", "web/yarn.lock": "moment@^2:\n"}, f"finding {RECORD}:3"),
        ({"web/package.json": "{}", **MOMENT}, f"unconfirmed {RECORD}:3 inherited"),
        ({"web/package.json": "{,}"}, f"unconfirmed {RECORD}:3 broken-manifest"),
        ({}, f"unconfirmed {RECORD}:3 confirm"),
    ],
)
def test_required_package(files, expected):
    assert breaches("{required-package: moment, paths: ./web/}", files) == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("module", "path", "code", "is_match"),
    [
        ("lodash", "a.js", "import a from 'lodash/fp'", True),
        ("lodash", "a.js", "import a from 'lodash.get'; import b from './x/lodash'", False),
        ("fs", "a.js", "import a from 'node:fs'", True),
        ("src/db", "src/ui/a.ts", "import a from '../db/pool.js'", True),
        ("src/db", "src/ui/a.ts", "import a from './db'", False),
        ("src/db", "src/db/a.ts", "import a from '../db/pool'", False),
        ("shop.db", "a.py", "from shop import (\n  db)", True),
        ("shop.db", "a.py", "import shop.dbx", False),
        ("shop.db", "src/shop/ui/a.py", "from .. import (\n  db)", True),
        ("requests", "src/shop/a.py", "from .requests import a", False),
        ("tokio::net", "a.rs", "use tokio::{net::Tcp, time};", True),
        ("App\\Db", "a.php", "<?php use App\\Db\\Pool;", True),
        ("System.Data", "a.cs", "using System.Data.Common;", True),
        ("org.*.internal", "A.java", "import org.acme.internal.B;", True),
        ("java.util.*", "A.java", "import java.util.*;", True),
        ("example.com/db", "a.go", 'package a; import "example.com/db/pool"', True),
    ],
)
def test_import_names(module, path, code, is_match):
    assert breaches(f"{{forbidden-import: '{module}'}}", {path: code}) == [f"finding {path}:1"] * is_match


def test_a_pattern_is_reported_once_a_line_in_text_files_only():
    files = {
        "src/a.txt": "TODO TODO\nfine\nTODO",
        "src/b.png": b"\x89\0TODO",
        "src/c.gen": "TODO",
        "d": "TODO",
    }
    found = breaches("{forbidden-pattern: TODO, paths: src/, exclude: '*.gen'}", files)
    assert found == ["finding src/a.txt:1", "finding src/a.txt:3"]


def test_a_pattern_in_agent_files():
    files = {"AGENTS.md": "Run `npm install`.\n", "README.md": "npm install\n"}
    assert breaches("{forbidden-pattern: npm install, in: agent-files}", files) == ["finding AGENTS.md:1"]


def test_a_pattern_spares_its_own_text_and_dead_records():
    files = {
        "docs/adr/0002-b.md": "# 2. B\n\nStatus: Deprecated\n\nTBD\n",
        "docs/adr/0003-c.md": "# 3. C\n\nStatus: Accepted\n\nTBD\n",
    }
    assert breaches("{forbidden-pattern: TBD, in: records}", files) == ["finding docs/adr/0003-c.md:5"]


@pytest.mark.parametrize(
    ("where", "body", "line"),
    [
        ("section: Decision", "## Decision Outcome\n\n### Why\n\n- team-a\n", None),
        ("section: Decision", "## Decision\n\n## Notes\n\nteam-a\n", 5),
        ("section: Decision", "team-a\n", 1),
        ("field: Owner", "**Owner:** team-a\n", None),
        ("field: Owner", "Owner: nobody\n\n## Context\n\nteam-a\n", 5),
    ],
)
def test_a_required_pattern_in_a_part_of_a_record(where, body, line):
    files = {"docs/adr/0002-b.md": f"# 2. B\n\nStatus: Accepted\n\n{body}"}
    found = breaches(f"{{required-pattern: 'team-\\w', {where}, paths: '0002*'}}", files)
    assert found == [f"finding docs/adr/0002-b.md:{line}"] * bool(line)


def test_a_runaway_pattern_is_blocked_and_the_others_still_run(monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.05)
    constraints = "[{forbidden-pattern: '(a|aa)+$', paths: a.txt}, {forbidden-package: moment}]"
    files = {RECORD: record(constraints), "a.txt": "a" * 80 + "b", **MOMENT}
    [(state, detail)] = coverage(files)
    assert state == "blocked"
    assert "`(a|aa)+$` ran past its time limit in a.txt (ADR-0001)" in detail
    assert rows(files, "CONTRACT") == ["record-constraint finding package.json:1"]


def test_toml_is_read_in_front_matter_and_in_the_contract_file():
    files = {
        RECORD: '+++\nstatus = "accepted"\nadrlint = { forbidden-package = "moment" }\n+++\n# 1. A\n',
        ".rune/contract.md": '- Dates:\n\n  ~~~adrlint\n  # Why\n  forbidden-package = "moment"\n  ~~~\n',
    }
    assert rows(files | MOMENT, "CONTRACT") == [
        "project-constraint finding package.json:1",
        "record-constraint finding package.json:1",
    ]


@pytest.mark.parametrize(
    ("constraints", "fault"),
    [
        ("{forbiden-package: a}", "the nearest valid name is 'forbidden-package'"),
        ("{forbidden-package: [a}", "(line 3)"),
        ("yes", "expected a table"),
        ("{paths: a}", "expected one of the keys"),
        ("{forbidden-package: 'a, b'}", "expected one name or a list"),
        ("{forbidden-package: a, section: b}", "section: goes with a pattern"),
        ("{forbidden-pattern: a}", "say where it holds"),
        ("{forbidden-pattern: '(', in: records}", "not a valid pattern"),
        ("{forbidden-pattern: '(a{9999}){9999}', in: records}", "counted repeats"),
    ],
)
def test_an_invalid_constraint_says_why(constraints, fault):
    [result] = lint({RECORD: record(constraints)}, "CONTRACT").results
    assert (result.rule.name, result.verdict, result.at.line) == ("invalid-constraint", "finding", 3)
    assert fault in result.candidate.message


def test_a_required_package_with_no_manifest_says_so():
    [result] = lint({RECORD: record("{required-package: moment}")}, "CONTRACT").results
    assert "there is no manifest" in result.ruling.reason


def test_each_row_of_a_table_log_answers_for_its_own_field():
    owners = [("Accepted", "ann"), ("Accepted", "@bob"), ("Accepted", ""), ("Deprecated", "cy")]
    table = "".join(
        f"| D-{n} | Step {n} | {status} | {owner} |\n" for n, (status, owner) in enumerate(owners, 1)
    )
    files = {
        "adrlint.toml": 'homes = ["DECISIONS.md"]',
        ".rune/contract.md": "```adrlint\nrequired-pattern: '@'\nfield: owner\n```\n",
        "DECISIONS.md": f"| ID | Decision | Status | Owner |\n|---|---|---|---|\n{table}",
    }
    assert rows(files, "CONTRACT") == [f"project-constraint finding DECISIONS.md:{line}" for line in (3, 5)]
