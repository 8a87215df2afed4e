import json
import os
import re
import subprocess
import sys
from datetime import date, timedelta

import pytest

from support import adrlint, commit, git, write_tree

DECIDE = ("decide", "Use an outbox table", "--score", "4,4,5", "--rejected", "A broker: one more service")
RISK = ("risk", "The disk fills up", "--severity", "high", "--likelihood", "HIGH")
MODULE = ("module", "auth", "--status", "in-progress", "--health", "40")
DATA, PAGE, GRAPH = ".rune/module-status.json", ".rune/RESCUE-STATE.md", ".rune/dependency-graph.mmd"
RECORD = "# 1. Poll\n\nDate: 2031-01-05\n\n## Status\n\nAccepted\n\n## Decision\n\nWe poll.\n"
DIARY = "# Log\n" + "".join(f"\n## [2020-01-0{n} 10:00] Decision: Step {n}\n\nIt is simple.\n" for n in "123")


def journal(root, *arguments, code=0):
    done = adrlint(root, "journal", *arguments, "--format", "json")
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def tree(root):
    paths = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def assert_clean(root):
    done = adrlint(root, "--strict", "--format", "concise")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_name_of_a_risk_keeps_vowel_signs(tmp_path):
    assert journal(tmp_path, "risk", "नेटवर्क बंद", *RISK[2:])["path"] == ".rune/risks/RISK-001-नेटवर्क-बंद.md"


def test_from_an_empty_repository_to_a_clean_lint(tmp_path):
    git(tmp_path, "init", "-q")
    assert journal(tmp_path, "resume")["progress"] is None
    assert journal(tmp_path, *DECIDE)["path"] == ".rune/adr/ADR-001-use-an-outbox-table-s13.md"
    assert journal(tmp_path, *DECIDE)["id"] == "ADR-002"
    journal(tmp_path, "risk", "A slow report", "--severity", "low", "--likelihood", "high")
    risk = journal(tmp_path, *RISK)
    assert (risk["id"], risk["priority"]) == ("RISK-002", "this sprint")
    assert date.fromisoformat(risk["actions"][0]["due"]) >= date.today() + timedelta(13)
    journal(tmp_path, *MODULE, "--phase", "surgery", "--depends-on", "db")
    journal(tmp_path, "module", "web/shop", "--status", "pending", "--health", "70", "--depends-on", "auth")
    assert_clean(tmp_path)
    assert journal(tmp_path, "module", "auth", "--status", "complete", "--health", "90") == {
        "schema_version": 1,
        "phase": "surgery",
        "module": "auth",
        "status": {"before": "in-progress", "after": "complete"},
        "health": {"before": 40, "after": 90},
        "untracked_dependencies": ["db"],
        "records": 2,
        "open_risks": 2,
        "files": [DATA, PAGE, GRAPH],
        "next_module": "web/shop",
        "notes": [],
    }
    assert (tmp_path / GRAPH).read_text().split("\n    ") == [
        *("graph TD", "auth", "style auth fill:#00d084", "db", "auth --> db"),
        *('web_shop["web/shop"]', "style web_shop fill:#00d084", "web_shop --> auth\n"),
    ]
    plan = (
        "# Shop\n\n## Phases\n\n| # | Name | Status |\n|-|-|-|\n| 1 | Cart | Done |\n| 2 | Pay | Active |\n"
    )
    commit(tmp_path, {".rune/plan-shop.md": plan}, "Start the journal")
    state = journal(tmp_path, "resume")
    assert state["progress"]["average_health"] == 80
    assert [row["id"] for row in state["risks"]] == ["RISK-002", "RISK-001"]
    assert [row["id"] for row in state["decisions"]] == ["ADR-001", "ADR-002"]
    assert [row["name"] for row in state["plans"]] == ["Pay"]
    assert [row["subject"] for row in state["commits"]] == ["Start the journal"]
    text = adrlint(tmp_path, "journal", "resume").stdout
    assert all(part in text for part in ("surgery", "90 healthy", "this sprint", "outbox", "phase 2: Pay"))
    assert_clean(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("Tabs", "--score", "3,3,4", "--rejected", "Spaces: wider"), "the total is 10, below 11"),
        (("Tabs", "--score", "2,5,5", "--rejected", "Spaces: wider"), "reversibility is 2, below 3"),
        (("Tabs", "--score", "5,5,5"), "convention"),
        (("Postpone the broker", "--score", "5,5,5", "--rejected", "Now: too soon"), "backlog"),
        (("Defer the choice of a queue", "--score", "5,5,5", "--rejected", "Now: too soon"), "backlog"),
        (("Shelve the workers until next year", "--score", "5,5,5", "--rejected", "Now: costly"), "backlog"),
    ],
)
def test_the_gate_says_why_it_writes_nothing(tmp_path, arguments, says):
    done = adrlint(tmp_path, "journal", "decide", *arguments)
    assert (done.returncode, tree(tmp_path)) == (1, {})
    assert says in done.stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((*DECIDE, "--score", "7,4,4"), "from 1 to 5"),
        ((*DECIDE, "--rejected", "No reason given"), "NAME: why"),
        ((*DECIDE, "--rationale", "TBD"), "empty-rationale"),
        ((*DECIDE, "--context", "\x1b[2J"), "control characters"),
        (("decide", "???", *DECIDE[2:]), "a letter or digit"),
        ((*RISK, "--severity", "severe"), "critical, high, medium or low"),
        ((*RISK, "--due", "2020-01-01"), "YYYY-MM-DD"),
        ((*MODULE, "--status", "done"), "pending, in-progress, blocked or complete"),
        ((*MODULE, "--health", "101"), "from 0 to 100"),
        ((*MODULE, "--depends-on", "auth"), "another module"),
        (MODULE[:4], "needs --status and --health"),
    ],
)
def test_a_bad_value_is_refused(tmp_path, arguments, says):
    done = adrlint(tmp_path, "journal", *arguments)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert says in done.stderr


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({DATA: '{"modules": ['}, f"{DATA}:1: the module data is not valid JSON"),
        (
            {DATA: '{"modules": [\n{"name": "a", "status": "done", "healthScore": 1}]}'},
            f"{DATA}:2: module 'a'",
        ),
        ({DATA: b"\0\1\2"}, "cannot be read"),
        ({GRAPH: "sequenceDiagram\n"}, "Mermaid flowchart"),
    ],
)
def test_a_broken_file_is_left_as_it_is(tmp_path, files, says):
    before = tree(write_tree(tmp_path, files))
    done = adrlint(tmp_path, "journal", *MODULE)
    assert (done.returncode, tree(tmp_path)) == (2, before)
    assert says in done.stderr


def test_resume_shows_what_it_can_beside_broken_data(tmp_path):
    write_tree(tmp_path, {DATA: "{", "docs/adr/0001-poll.md": RECORD})
    state = journal(tmp_path, "resume", code=2)
    assert (len(state["decisions"]), len(state["problems"])) == (1, 1)


def test_one_file_that_cannot_be_written_stops_all_three(tmp_path):
    journal(tmp_path, *MODULE)
    (tmp_path / GRAPH).chmod(0o444)
    before = tree(tmp_path)
    done = adrlint(tmp_path, "journal", "module", "auth", "--status", "complete", "--health", "90")
    assert (done.returncode, tree(tmp_path)) == (2, before)


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"docs/decisions/0001-poll.md": RECORD}, "docs/decisions/0002-use-an-outbox-table-s13.md"),
        (
            {"doc/adr/0001-poll.rst": "Poll\n====\n\n:Status: Accepted\n"},
            "doc/adr/0002-use-an-outbox-table-s13.rst",
        ),
        (
            {"adr/0001-poll.adoc": "= Poll\n\n== Status\n\nAccepted\n"},
            "adr/0002-use-an-outbox-table-s13.adoc",
        ),
        ({"docs/adr/README.md": "# Decisions\n"}, "docs/adr/0001-use-an-outbox-table-s13.md"),
        ({"AGENTS.md": "Save every ADR in `docs/adr/`.\n"}, "docs/adr/0001-use-an-outbox-table-s13.md"),
        ({"DECISIONS.md": "# Log\n\n## D-001: Poll\n\nStatus: Accepted\n\nWe poll.\n"}, "DECISIONS.md"),
        ({".rune/decisions.md": DIARY}, None),
        (
            {
                ".rune/decisions.md": "| Date | Decision | Rationale | Status |\n|-|-|-|-|\n"
                "| 2020-01-05 | Poll | Simple | Active |\n"
            },
            None,
        ),
    ],
)
def test_decide_never_starts_a_second_home(tmp_path, files, path):
    path = path or next(iter(files))
    assert journal(write_tree(tmp_path, files), *DECIDE)["path"] == path
    assert set(tree(tmp_path)) == {*files, path}
    text = (tmp_path / path).read_text()
    assert text.startswith(files.get(path, "")) and "one more service" in text
    assert "Use an outbox table" in [row["title"] for row in journal(tmp_path, "resume")["decisions"]]
    assert_clean(tmp_path)


def test_the_index_gets_its_row(tmp_path):
    index = "| ADR | Title | Status |\n|-|-|-|\n| [0001](0001-poll.md) | Poll | Accepted |\n"
    write_tree(tmp_path, {"docs/adr/0001-poll.md": RECORD, "docs/adr/README.md": index})
    journal(tmp_path, *DECIDE)
    row = "| [0002](0002-use-an-outbox-table-s13.md) | Use an outbox table | Accepted |\n"
    assert (tmp_path / "docs/adr/README.md").read_text() == index + row
    assert_clean(tmp_path)


@pytest.mark.parametrize("files", [{".gitignore": ".rune/\n"}, {"adrlint.toml": 'exclude = [".rune/"]\n'}])
def test_a_journal_that_is_not_linted_is_still_continued(tmp_path, files):
    commit(tmp_path, files)
    assert [journal(tmp_path, *DECIDE)["id"] for _ in "ab"] == ["ADR-001", "ADR-002"]
    assert [journal(tmp_path, *RISK)["id"] for _ in "ab"] == ["RISK-001", "RISK-002"]
    assert [journal(tmp_path, *MODULE)["health"]["before"] for _ in "ab"] == [None, 40]


def test_ignored_risks_count_where_statuses_are_set(tmp_path):
    setting = {"adrlint.toml": '[statuses]\nADR-1 = "accepted"\n', ".gitignore": ".rune/\n"}
    commit(tmp_path, setting | {"docs/adr/0001-poll.md": RECORD})
    assert [journal(tmp_path, *RISK)["id"] for _ in "ab"] == ["RISK-001", "RISK-002"]
    assert len(journal(tmp_path, "resume")["risks"]) == 2


def test_module_changes_only_what_it_must(tmp_path):
    data = (
        '\ufeff{\r\n\t"note": 1.10,\r\n\t"modules": [\r\n\t\t{\r\n\t\t\t"name": "auth",'
        '\r\n\t\t\t"status": "complete",'
        '\r\n\t\t\t"completedAt": "2020-01-01",\r\n\t\t\t"healthScore": 80,'
        '\r\n\t\t\t"owner": "équipe"\r\n\t\t}\r\n\t],'
        '\r\n\t"lastUpdated": "2020-01-01"\r\n}'
    )
    page = (
        "# State\n\n- current_phase: 2\n- current_module: none\n- Completed: 1 of 1\n- Pending: 0\n\n"
        "| # | Module | Status |\n|-|-|-|\n| 1 | auth | complete |\n"
    )
    graph = (
        'flowchart LR\n  %% ours\n  A["auth (login)"] --> db[(Database)]\n  style A fill:#00d084,color:#000\n'
    )
    journal(write_tree(tmp_path, {DATA: data, "RESCUE-STATE.md": page, GRAPH: graph}), *MODULE)
    after = {path: content.decode() for path, content in tree(tmp_path).items()}
    after[DATA] = re.sub(r"\d{4}-[\d-]+T[\d:]+Z", "2020-01-01", after[DATA])
    assert after == {
        DATA: data.replace('"complete",\r\n\t\t\t"completedAt": "2020-01-01"', '"in-progress"').replace(
            "80", "40"
        ),
        "RESCUE-STATE.md": page.replace("none", "auth")
        .replace("1 of", "0 of")
        .replace("complete ", "in-progress "),
        GRAPH: graph.replace("#00d084", "#ff6b6b"),
    }


def test_work_that_is_no_rescue_keeps_its_progress_page(tmp_path):
    write_tree(tmp_path, {".rune/progress.md": "# Progress\n\n## Monday\n- Completed: 7\n"})
    journal(tmp_path, *MODULE)
    journal(tmp_path, "module", "auth", "--status", "complete")
    assert (tmp_path / ".rune/progress.md").read_text() == (
        "# Progress\n\n- **Current Module**: none\n- **Completed Modules**: 1\n- **Pending Modules**: 0\n\n"
        "## Monday\n- Completed: 7\n"
    )
    assert PAGE not in tree(tmp_path)
    assert_clean(tmp_path)


def test_awkward_module_names_stay_text(tmp_path):
    for name in ("end", "a-b", "a_b", "a b", "app/[id]/__init__.py", 'x"];click y', "認証", "none"):
        journal(tmp_path, "module", name, "--status", "in-progress", "--health", "50")
        assert journal(tmp_path, "resume")["progress"]["current_module"] == name
    assert '"];click' not in (tmp_path / GRAPH).read_text(encoding="utf-8")
    assert_clean(tmp_path)


def test_commands_at_once_lose_nothing(tmp_path):
    commit(tmp_path)
    commands = [
        arguments
        for n in range(4)
        for arguments in (
            ("decide", f"Choice {n}", *DECIDE[2:]),
            ("risk", f"Danger {n}", *RISK[2:]),
            ("module", f"m{n}", *MODULE[2:]),
        )
    ]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "adrlint", "journal", *a], cwd=tmp_path, stdout=subprocess.DEVNULL
        )
        for a in commands
    ]
    assert [process.wait(timeout=240) for process in processes] == [0] * 12
    state = journal(tmp_path, "resume")
    assert sorted(row["id"] for row in (*state["decisions"], *state["risks"])) == [
        f"{kind}-00{n}" for kind in ("ADR", "RISK") for n in (1, 2, 3, 4)
    ]
    assert sorted(row["name"] for row in state["progress"]["modules"]) == ["m0", "m1", "m2", "m3"]
    assert len(tree(tmp_path)) == 4 + 4 + 3
    assert_clean(tmp_path)


@pytest.mark.parametrize("files_replaced", [0, 1, 2])
def test_a_process_that_dies_leaves_whole_files_that_fix_repairs(tmp_path, files_replaced):
    journal(tmp_path, *MODULE)
    script = f"""
import itertools, os
from adrlint.cli.main import main
replace, calls = os.replace, itertools.count()
os.replace = lambda *paths: replace(*paths) if next(calls) < {files_replaced} else os._exit(9)
main(["journal", "module", "auth", "--status", "complete", "--health", "90"])
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=os.environ).returncode == 9
    [module] = json.loads((tmp_path / DATA).read_text())["modules"]
    assert module["healthScore"] == (90 if files_replaced else 40)
    assert adrlint(tmp_path, "--fix").returncode == 0
    assert_clean(tmp_path)
    journal(tmp_path, *MODULE)


def test_a_page_that_is_older_than_the_module_data_keeps_its_modules(tmp_path):
    page = (
        "# Rescue\n\n- current_module: none\n- Completed: 1 of 2\n- Pending: 1\n\n"
        "| Module | Status | Health |\n|-|-|-|\n| pay | done | 90 |\n| auth | pending | 30/100 |\n"
    )
    write_tree(tmp_path, {"RESCUE-STATE.md": page})
    assert journal(tmp_path, "resume")["progress"]["average_health"] == 60
    update = journal(tmp_path, *MODULE)
    assert (update["health"], update["notes"]) == ({"before": 30, "after": 40}, [])
    assert (tmp_path / "RESCUE-STATE.md").read_text() == (
        page.replace("none", "auth")
        .replace("Pending: 1", "Pending: 0")
        .replace("pending | 30", "in-progress | 40")
    )
    assert_clean(tmp_path)


def test_counts_that_no_table_backs_are_not_reset_in_silence(tmp_path):
    write_tree(tmp_path, {PAGE: "# Rescue\n\n- **Completed Modules**: 5\n"})
    (note,) = journal(tmp_path, *MODULE)["notes"]
    assert note.startswith(f"{PAGE} had 5 complete;")
