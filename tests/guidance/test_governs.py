import pytest
from guidance_samples import LOG, record

from adrlint.engine.examples import repository_of
from adrlint.guidance.answer import guidance_for


def answer(files, path):
    return guidance_for(path, repository_of(LOG | files))


def governs(files, path):
    return [(int(d.record.number), d.why[0].ground.value) for d in answer(files, path).governs]


@pytest.mark.parametrize("path", ["src/fees/new.py", "src/fees", "src"])
def test_a_declared_scope_takes_in_new_files_and_folders(path):
    [decision] = answer({"src/fees/mooring.py": ""}, path).governs
    assert (decision.record.id, decision.summary) == ("ADR-0003", "Amounts are whole cents.")
    assert (decision.why[0].at.line, decision.why[0].at.text) == (3, "src/fees/**")


def test_a_scope_of_one_dot_takes_in_everything():
    files = record(5, "Be plain", "All is plain.", front='paths: ["."]') | {"web/a.py": ""}
    assert governs(files, "web/a.py") == governs(files, "web") == [(5, "declared")]


def test_a_path_that_nothing_is_about_has_no_answer():
    assert answer({"src/feeds/a.py": "x = 1\n"}, "src/feeds/a.py")[1:] == ((), (), ())


def test_the_baseline_relies_on_no_record():
    text = '{"entries": [{"text": "Readings follow ADR-0002."}]}'
    assert governs({"rules.json": text}, "rules.json") == [(2, "cited")]
    assert governs({".adrlint-baseline.json": text}, ".adrlint-baseline.json") == []


def test_a_dead_record_gives_way_to_what_holds():
    [decision] = answer({"a.py": "x = 1\n# See ADR-0001.\n"}, "a.py").governs
    assert (decision.record.id, [old.id for old in decision.replaces]) == ("ADR-0002", ["ADR-0001"])
    assert decision.why[0].at.line == 2


def test_a_dead_record_with_no_successor_is_set_apart():
    found = answer({"a.py": "# See ADR-0004.\n"}, "a.py")
    assert (found.governs, [d.record.id for d in found.retired]) == ((), ["ADR-0004"])


def test_a_successor_takes_over_the_paths_unless_it_declares_its_own():
    old = record(5, "Old locks", "Lock rows.", "Superseded by ADR-0006", front="paths: [db/**]")
    assert governs(old | record(6, "New locks", "Lock tables."), "db/a.sql") == [(6, "declared")]
    assert governs(old | record(6, "New locks", "Lock tables.", front="paths: [store/**]"), "db/a.sql") == []


def test_a_record_whose_standing_is_in_doubt_stays_and_says_so():
    files = record(5, "Ring bells", "Ring twice.", "Accepted", front="status: deprecated") | {
        "a.py": "# ADR-0005\n"
    }
    [decision] = answer(files, "a.py").governs
    assert decision.record.id == "ADR-0005"
    assert decision.doubt


def test_amendments_come_with_the_record_and_proposals_last():
    files = (
        record(5, "Round up", "Half a cent rounds up.", "Accepted\n\nAmends ADR-0003")
        | record(6, "Round down", "Half a cent is dropped.", "Rejected\n\nAmends ADR-0003")
        | record(7, "Count in pearls", "Amounts are pearls.", "Proposed", front="paths: [src/fees/a.py]")
        | {"src/fees/a.py": "# Per ADR-0002.\n"}
    )
    assert governs(files, "src/fees/a.py") == [(3, "declared"), (2, "cited"), (7, "declared")]
    assert [a.summary for a in answer(files, "src/fees/a.py").governs[0].amendments] == [
        "Half a cent rounds up."
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "# ADR-0001 was superseded long ago.\n"),
        ("a.py", "# See upstream ADR-0002.\n"),
        ("CHANGELOG.md", "# Changelog\n\n## 1.0.0\n\n- Readings follow ADR-0002.\n"),
        ("docs/adr/README.md", "- [ADR-0002](0002-push-tides.md)\n"),
    ],
)
def test_a_citation_that_does_not_rely_on_the_record(path, text):
    assert governs({path: text}, path) == []


@pytest.mark.parametrize(
    ("path", "first"), [("Dockerfile", ""), ("justfile", ""), ("bin/run", "#!/bin/sh\n")]
)
def test_a_comment_in_a_script_without_an_extension_is_no_heading(path, first):
    assert governs({path: f"{first}# ADR-0002: pushing needs a socket\n"}, path) == [(2, "cited")]


def test_a_nested_agent_file_counts_with_what_it_imports_from_its_folder():
    files = {
        "web/CLAUDE.md": "@rules.md\n\n@../guide.md\n",
        "web/rules.md": "Follow ADR-0002.\n",
        "guide.md": "Follow ADR-0003.\n",
    }
    assert governs(files, "web/a.py") == [(2, "agent-file")]


def test_a_replaced_amendment_gives_way_to_its_successor():
    files = record(5, "Round up", "Half a cent rounds up.", "Superseded by ADR-0006\n\nAmends ADR-0003")
    files |= record(6, "Round to even", "Half a cent rounds to even.")
    assert [later.record.id for later in answer(files, "src/fees/a.py").governs[0].amendments] == ["ADR-0006"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_encodings_read_alike(encoding):
    assert governs({"a.cs": "// Per ADR-0002.\r\n".encode(encoding)}, "a.cs") == [(2, "cited")]


def test_a_menu_of_the_whole_log_stands_under_none_of_it():
    files = {path: text for n in range(5, 15) for path, text in record(n, "Rule", "So be it.").items()}
    menu = "".join(f"- ADR-{number:04}\n" for number in range(5, 15))
    assert governs(files | {"site.yml": menu}, "site.yml") == []
    assert len(governs(files | {"web/AGENTS.md": menu}, "web/a.py")) == 10


def test_a_binary_file_has_no_citations():
    assert governs({"a.png": b"\x89PNG\0\0\x01ADR-0002\xff"}, "a.png") == []


def test_a_folder_has_what_its_files_cite_the_most_cited_first():
    files = {"app/a.py": "# ADR-0003\n", "app/b.py": "# ADR-0002\n", "app/c/d.py": "# ADR-0003\n"}
    assert governs(files, "app") == [(3, "cited"), (2, "cited")]


def test_a_constraint_holds_only_where_it_says():
    front = "adrlint:\n  - forbidden-import: sqlite3\n    paths: [web/**]\n    message: Ask the store."
    files = record(5, "One store", "One module talks to the database.", front=front)
    [decision] = answer(files, "web/a.py").governs
    assert decision.constraints == ("forbidden-import `sqlite3`: Ask the store.",)
    assert governs(files, "store/a.py") == []


def test_a_constraint_on_packages_governs_manifests_alone():
    files = record(5, "No moment", "Dates are native.", front="adrlint:\n  - forbidden-package: moment")
    assert governs(files, "package.json") == [(5, "constraint")]
    assert governs(files, "web/a.js") == []


CODE = dict.fromkeys(["lib/gauge/buoy.py", "lib/gauge/util.py", "lib/chart/util.py"], "")


@pytest.mark.parametrize(
    ("decision", "path", "ground"),
    [
        ("Only `lib/gauge/buoy.py` talks to buoys.", "lib/gauge/buoy.py", "names-file"),
        ("Only `buoy.py` talks to buoys.", "lib/gauge/buoy.py", "names-file"),
        ("Only [this](../../lib/gauge/buoy.py#L3) talks to buoys.", "lib/gauge/buoy.py", "names-file"),
        ("Drivers live in `lib/gauge/`.", "lib/gauge/new/radar.py", "names-folder"),
        ("Drivers live in lib/gauge/**.", "lib/gauge", "names-folder"),
        ("Helpers go in `util.py`.", "lib/gauge/util.py", None),
        ("Only `lib/gauge/buoy.py` talks to buoys.", "lib/gauge/util.py", None),
        ("Only `old/gauge/buoy.py` talks to buoys.", "lib/gauge/buoy.py", None),
        ("Only `lib/gauge/buoy.pyi` is typed.", "lib/gauge/buoy.py", None),
        ("CI runs `lint --skip lib/gauge/`.", "lib/gauge/buoy.py", None),
        ("Logs are JSON. This does not apply to `lib/gauge/`.", "lib/gauge/buoy.py", None),
        ("All is typed, except `lib/chart/` and `lib/gauge/buoy.py`.", "lib/gauge/buoy.py", None),
        ("Logs are JSON. `lib/gauge/` and `lib/chart/` are exempt.", "lib/gauge/buoy.py", None),
        ("All of `lib/gauge/` is typed, except `lib/gauge/util.py`.", "lib/gauge/buoy.py", "names-folder"),
        ("No module except `lib/gauge/buoy.py` opens a socket.", "lib/gauge/buoy.py", "names-file"),
        (
            f"`buoy.py` logs for all, except {'a/b/c/d/e/f/g/h/i/j.c, ' * 9}and so on.",
            "lib/gauge/buoy.py",
            "names-file",
        ),
        ("Add `radar.py` in `lib/gauge/`.", "lib/gauge/buoy.py", None),
        ("No new code goes in `lib/gauge/`.", "lib/gauge/buoy.py", "names-folder"),
        ("Each gauge has one driver.", "lib/gauge/buoy.py", None),
        ("Logs are JSON (as in `lib/gauge/`).", "lib/gauge/buoy.py", None),
        ("Logs are JSON.\n\n```\nlib/gauge/buoy.py\n```", "lib/gauge/buoy.py", None),
        ("Logs are JSON.\n\n## Notes\n\nIt began in `lib/gauge/buoy.py`.", "lib/gauge/buoy.py", None),
    ],
)
def test_the_decision_names_it(decision, path, ground):
    assert governs(CODE | record(5, "Layout", decision), path) == ([(5, ground)] if ground else [])


def test_a_large_folder_must_be_in_the_first_sentence():
    files = {f"{folder}/m{n}.py": "" for folder in ("one", "two", "three", "four") for n in range(50)}
    files |= record(5, "Layout", "All of `one/` is pure. It differs from `two/` in that.")
    assert (governs(files, "one/m1.py"), governs(files, "two/m1.py")) == ([(5, "names-folder")], [])


@pytest.mark.parametrize(
    ("decision", "covers"),
    [
        ("Keep a schema under `one/`.", False),
        ("Load the schema from `one/`.", False),
        ("All nodes in `one/` are pure.", True),
        ("Drivers live in `one/`.", True),
    ],
)
def test_one_thing_in_a_large_folder_does_not_govern_the_rest(decision, covers):
    files = {f"{folder}/m{n}.py": "" for folder in ("one", "two", "three", "four") for n in range(50)}
    assert governs(files | record(5, "Layout", decision), "one/m1.py") == [(5, "names-folder")] * covers


@pytest.mark.parametrize(("covered", "covers"), [(40, True), (41, False)])
@pytest.mark.parametrize("others", [100, 5_000])
def test_a_long_agent_file_governs_only_a_few_files(covered, others, covers):
    files = {f"web/m{n}.ts": "" for n in range(covered)} | {f"api/m{n}.py": "" for n in range(others)}
    files["web/AGENTS.md"] = "Name things well.\n\n" * 150 + "Readings follow ADR-0002.\n"
    assert governs(files, "web/m0.ts") == [(2, "agent-file")] * covers


@pytest.mark.parametrize(
    ("file", "front", "covers"),
    [
        ("web/AGENTS.md", "", True),
        ("web/ui/CLAUDE.md", "", True),
        ("AGENTS.md", "", False),
        ("api/AGENTS.md", "", False),
        (".claude/rules/a.md", 'paths:\n  - "web/**/*.{ts,tsx}"', True),
        (".claude/rules/a.md", 'paths: ["*.ts"]', False),
        (".claude/rules/a.md", 'paths: ["web/**", "!web/ui/**"]', False),
        (".cursor/rules/a.mdc", "globs: api/**,*.ts", True),
        ("web/.cursor/rules/a.mdc", "globs: ui/**", True),
        (".github/instructions/a.instructions.md", 'applyTo: "api/**,web/**"', True),
        (".github/instructions/a.instructions.md", 'applyTo: "**"', False),
    ],
)
def test_an_agent_file_that_covers_the_path(file, front, covers):
    text = f"---\n{front}\n---\n" * bool(front) + "Readings follow ADR-0002.\n"
    assert governs({file: text}, "web/ui/dial.ts") == [(2, "agent-file")] * covers


@pytest.mark.parametrize(
    ("file", "front"), [("web/AGENTS.md", ""), (".claude/rules/a.md", '---\npaths: ["**/*.ts"]\n---\n')]
)
@pytest.mark.parametrize(("covered", "others", "covers"), [(60, 10, False), (60, 70, True), (30, 0, True)])
def test_an_agent_file_for_most_of_a_large_code_base_does_not_govern(file, front, covered, others, covers):
    files = {f"web/m{n}.ts": "" for n in range(covered)} | {f"api/m{n}.py": "" for n in range(others)}
    files[file] = front + "Readings follow ADR-0002.\n\nThe sums in `m1.ts` follow ADR-0003.\n"
    assert governs(files, "web/m0.ts") == [(2, "agent-file")] * covers
    assert (3, "agent-file") in governs(files, "web/m1.ts")


def test_an_agent_file_s_line_about_one_file_is_for_that_file():
    files = {"web/AGENTS.md": "- The socket in `live.ts` follows ADR-0002.\n", "web/ui/live.ts": ""}
    assert governs(files, "web/ui/live.ts") == governs(files, "web/ui") == [(2, "agent-file")]
    assert governs(files, "web/ui/dial.ts") == []


@pytest.mark.parametrize(("heading", "covers"), [("Rules", True), ("References", False)])
def test_an_agent_file_s_further_reading_does_not_govern(heading, covers):
    files = {"web/AGENTS.md": f"# Web\n\n## {heading}\n\n- Readings follow ADR-0002.\n"}
    assert governs(files, "web/a.ts") == [(2, "agent-file")] * covers
