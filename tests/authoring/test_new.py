from datetime import date

import pytest
from fixing import NEW, OLD, tree

from adrlint.cli.main import main

from support import adrlint, commit, rows, write_tree

TODAY = date.today()
POLL = (
    "# 1. Poll\n\nDate: 2024-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nSlow.\n\n## Decision\n\nPoll.\n"
)


def new(root, files, *arguments):
    """The files that the command wrote."""
    before = tree(write_tree(root, files))
    assert main(["new", "--root", str(root), *arguments]) == 0
    return {path: data.decode() for path, data in tree(root).items() if data != before.get(path)}


def test_starts_a_log_and_prints_only_the_path(tmp_path):
    done = adrlint(tmp_path, "new", "Poll for updates")
    assert done.stdout == "docs/adr/0001-poll-for-updates.md\n"
    text = (tmp_path / done.stdout.strip()).read_text()
    assert text.startswith(
        f"# ADR-0001: Poll for updates\n\n- Status: Proposed\n- Date: {TODAY}\n\n## Context\n"
    )
    assert adrlint(tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        ("doc/adr/007-use-cron.md", "doc/adr/008-push-updates.md"),
        ("adr/ADR-0009_use_cron.md", "adr/ADR-0010_push_updates.md"),
        ("adr/12-Use-Cron.md", "adr/13-Push-Updates.md"),
        ("adr/0004.md", "adr/0005.md"),
        ("adr/0004-use-cron/README.md", "adr/0005-push-updates/README.md"),
        ("adr/superseded/0004-use-cron.md", "adr/0005-push-updates.md"),
        ("adr/20240101-use-cron.md", f"adr/{TODAY:%Y%m%d}-push-updates.md"),
        ("adr/use-cron.md", "adr/push-updates.md"),
    ],
)
def test_follows_the_name_scheme(tmp_path, existing, expected):
    assert list(new(tmp_path, {existing: POLL.replace("1. ", "")}, "Push updates")) == [expected]


@pytest.mark.parametrize(
    ("extension", "model", "expected"),
    [
        ("md", POLL, "# 2. Push\n\nDate: {}\n\n## Status\n\nProposed\n\n## Context\n\n## Decision\n"),
        (
            "md",
            "---\nid: ADR-0001\nstatus: 'accepted'\nowner: ops\ndate: 2024-01-01\n---\n# Poll\n\nText.\n",
            "---\nid: ADR-0002\nstatus: 'proposed'\ndate: {}\n---\n# Push\n",
        ),
        (
            "md",
            "# ADR 0001 — Poll\r\n\r\n| | |\r\n|-|-|\r\n| Owner | ops |\r\n| Statut | Accepté |\r\n",
            "# ADR 0002 — Push\r\n\r\n| | |\r\n|-|-|\r\n| Statut | Proposé |\r\n",
        ),
        (
            "rst",
            "1. Go\n=====\n\n:Status: Accepted\n\nContext\n-------\n\nSlow.\n",
            "2. Push\n=======\n\n:Status: Proposed\n\nContext\n-------\n",
        ),
        (
            "adoc",
            "= Poll\n:status: accepted\n\n== Decision\n\nPoll.\n",
            "= Push\n:status: proposed\n\n== Decision\n",
        ),
    ],
)
def test_follows_the_shape_and_keeps_none_of_the_text(tmp_path, extension, model, expected):
    written = new(tmp_path, {f"docs/adr/0001-poll.{extension}": model}, "Push")
    assert written == {f"docs/adr/0002-push.{extension}": expected.format(TODAY)}


def test_fills_in_the_template(tmp_path):
    template = (
        "---\ntitle: TITLE\n---\n# NUMBER. TITLE\n\n- Status: proposed | accepted | rejected\n- Date: DATE\n"
        "- Superseded by: ADR-0123\n- Owner: <team>\n\n## Risks\n\nWhat could go wrong?\n"
    )
    assert new(tmp_path, {OLD: POLL, "docs/adr/template.md": template}, "Push: now") == {
        "docs/adr/0002-push-now.md": '---\ntitle: "Push: now"\n---\n# 2. Push: now\n\n- Status: Proposed\n'
        f"- Date: {TODAY}\n- Superseded by:\n- Owner: <team>\n\n## Risks\n\nWhat could go wrong?\n"
    }


def test_supersedes_writes_both_ends_and_the_index(tmp_path):
    index = "| No | Title | Status |\n|-|-|-|\n| [1](0001-poll.md) | Poll | Accepted |\n"
    written = new(tmp_path, {OLD: POLL, "docs/adr/README.md": index}, "Push", "--supersedes", "1")
    assert "Accepted\n\nSupersedes [ADR-0001](0001-poll.md)\n" in written[NEW]
    assert written[OLD] == POLL.replace("Accepted", "Superseded by [ADR-0002](0002-push.md)")
    row = "| [2](0002-push.md) | Push | Accepted |\n"
    assert written["docs/adr/README.md"] == index.replace("Accepted", "Superseded") + row
    assert rows(tree(tmp_path)) == []


def test_amends_leaves_the_old_record_alive(tmp_path):
    written = new(tmp_path, {OLD: POLL}, "Push", "--amends", "ADR-0001")
    assert "Amends [ADR-0001](0001-poll.md)" in written[NEW]
    assert written[OLD] == POLL.replace("Accepted", "Accepted\n\nAmended by [ADR-0002](0002-push.md)")


def test_a_proposal_retires_nothing(tmp_path):
    written = new(tmp_path, {OLD: POLL}, "Push", "--supersedes", "1", "--status", "proposed")
    assert list(written) == [NEW]
    assert "Proposed\n\nSupersedes [ADR-0001]" in written[NEW]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# Log\n\n## D-01: Poll\n\nStatus: Accepted\n\nText.\n\n## D-02: Mail\n\nStatus: Accepted\n",
            "# Log\n\n## D-01: Poll\n\nStatus: Superseded by D-03\n\nText.\n\n## D-02: Mail\n\n"
            "Status: Accepted\n\n## D-03: Push\n\nStatus: Accepted\n\nSupersedes: D-01\n",
        ),
        (
            "| Id | Decision | Status |\n|-|-|-|\n| D-02 | Mail | Accepted |\n| D-01 | Poll | Accepted |\n",
            "| Id | Decision | Status |\n|-|-|-|\n| D-03 | Push | Accepted. Supersedes D-01 |\n"
            "| D-02 | Mail | Accepted |\n| D-01 | Poll | Superseded by D-03 |\n",
        ),
    ],
)
def test_adds_to_a_log_in_one_file(tmp_path, before, after):
    assert new(tmp_path, {"DECISIONS.md": before}, "Push", "--supersedes", "D-01") == {"DECISIONS.md": after}


def test_skips_a_number_that_an_unreadable_file_holds(tmp_path):
    assert list(new(tmp_path, {OLD: POLL, "docs/adr/0002-x.md": b"\0\1\2"}, "Push")) == [
        "docs/adr/0003-push.md"
    ]


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"adr/poll.md": POLL.replace("1. ", "")}, ["Poll"], "adr/poll.md: already exists"),
        ({OLD: POLL}, ["?!"], "has no letter or digit"),
        ({OLD: POLL}, ["Push", "--supersedes", "9"], "no record is called '9'"),
        ({OLD: POLL}, ["Push", "--supersedes", "1", "--amends", "1"], "both superseded and amended"),
        (
            {OLD: POLL, NEW: "# 2. Push\n\nStatus: Accepted\nSupersedes: ADR-0001\n"},
            ["Mail", "--supersedes", "1"],
            "holds today: ADR-0002",
        ),
    ],
)
def test_refuses_and_writes_nothing(tmp_path, capsys, files, arguments, message):
    before = tree(write_tree(tmp_path, files))
    assert main(["new", "--root", str(tmp_path), *arguments]) == 2
    assert message in capsys.readouterr().err
    assert tree(tmp_path) == before


def test_one_end_is_never_written_without_the_other(tmp_path, capsys):
    before = tree(write_tree(tmp_path, {OLD: POLL}))
    (tmp_path / OLD).chmod(0o444)
    assert main(["new", "--root", str(tmp_path), "Push", "--supersedes", "1"]) == 2
    assert f"{OLD}: is read-only" in capsys.readouterr().err
    assert tree(tmp_path) == before


def test_an_entry_of_a_log_without_fields_gets_a_status(tmp_path):
    log = "# Log\n\n## [2020-01-05 10:00] Decision: Poll\n\nIt is simple.\n"
    assert new(tmp_path, {"DECISIONS.md": log}, "Push") == {
        "DECISIONS.md": f"{log}\n## [{TODAY}] Decision: Push\n\nStatus: Proposed\n"
    }


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "Write ADRs to `docs/decisions/`.\n"},
        {"docs/decisions/README.md": "# Decisions\n"},
        {"docs/decisions/.gitkeep": ""},
    ],
)
def test_the_first_record_goes_where_the_repository_expects_it(tmp_path, files):
    assert list(new(tmp_path, files, "Poll")) == ["docs/decisions/0001-poll.md"]
    assert rows(tree(tmp_path)) == []


def test_the_printed_path_opens_from_the_working_directory(tmp_path):
    commit(tmp_path, {OLD: POLL, "src/app/main.py": ""})
    assert adrlint(tmp_path / "src/app", "new", "Push").stdout == f"../../{NEW}\n"


def test_a_secret_becomes_no_file_name(tmp_path):
    done = adrlint(tmp_path, "new", "Rotate ghp_" + "aB3dE6" * 6)
    assert (done.returncode, tree(tmp_path)) == (2, {})
    assert "GitHub token" in done.stderr and "ab3de6" not in done.stderr.lower()


def test_the_status_has_the_letter_case_of_the_template_s_options(tmp_path):
    template = '---\nstatus: "{proposed | accepted | superseded by ADR-0123}"\n---\n# {title}\n'
    assert new(tmp_path, {"docs/adr/template.md": template}, "Poll") == {
        OLD: '---\nstatus: "proposed"\n---\n# Poll\n'
    }


def test_a_scored_log_is_pointed_out(tmp_path):
    assert "Score" not in adrlint(write_tree(tmp_path / "plain", {OLD: POLL}), "new", "Push").stderr
    scored = {".rune/adr/ADR-001-poll-s13.md": POLL + "\n## Score\n\n4/4/5\n"}
    assert "add a Score" in adrlint(write_tree(tmp_path / "scored", scored), "new", "Push").stderr


def test_a_successor_joins_the_series_of_the_record_it_replaces(tmp_path):
    names = ["ops/ORG-ADR-OPS-0001-poll", "ops/ORG-ADR-OPS-0002-sync", "web/ORG-ADR-WEB-0001-cache"]
    files = {f"docs/adr/{name}.md": POLL.replace("1. ", "") for name in names}
    written = new(tmp_path, files, "Push", "--supersedes", f"docs/adr/{names[2]}.md")
    assert set(written) == {f"docs/adr/{names[2]}.md", "docs/adr/web/ORG-ADR-WEB-0002-push.md"}
    assert rows(tree(tmp_path)) == []
