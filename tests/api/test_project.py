import doctest
import json
import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

import adrlint as package
from adrlint import AdrlintError, CancelledError, Project
from adrlint.api.paths import as_listed
from adrlint.model.records.log import Log
from adrlint.topics import fixers
from adrlint.topics.citations import detect
from adrlint.topics.citations.claim import CitesDeadRecord

from support import PROJECT, adrlint, commit, git, write_tree

OLD, NEW = "docs/adr/0001-poll.md", "docs/adr/0002-push.md"
LOG = {
    OLD: "# 1. Poll\n\nStatus: Superseded by ADR-0002\n",
    NEW: "# 2. Push\n\nStatus: Accepted\nSupersedes: ADR-0001\n",
}
STALE = LOG | {"CLAUDE.md": "Updates follow ADR-0001.\n"}


def found(report):
    return [(result.rule, result.path, result.line) for result in report.findings]


def test_the_manual_s_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, STALE))
    text = (PROJECT / "docs/api.md").read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0))
    assert outcome.attempted > 10 and not outcome.failed


@pytest.mark.parametrize("change", [{}, {"staged": True}, {"since": "HEAD"}])
def test_checking_the_statuses_setting_builds_no_second_log(tmp_path, monkeypatch, change):
    commit(tmp_path, LOG | {"adrlint.toml": '[statuses]\nADR-2 = "accepted"\n'})
    built, build = [], Log.__init__
    monkeypatch.setattr(Log, "__init__", lambda log, files: built.append(files) or build(log, files))
    report = Project.open(tmp_path).check(**change)
    assert built.count(report.repo.workspace) == 1


def test_every_public_name_is_there():
    assert all(getattr(package, name) for name in package.__all__)
    assert not hasattr(package, "Workspace")


@pytest.mark.parametrize(("files", "root", "message"), [
    ({"adrlint.toml": "selct = []"}, ".", "adrlint.toml: unknown key 'selct'"),
    ({}, "gone", "no such directory"),
])  # fmt: skip
def test_open_raises_our_own_error(tmp_path, files, root, message):
    with pytest.raises(AdrlintError, match=message):
        Project.open(write_tree(tmp_path, files) / root)


def test_a_buffer_covers_a_file_until_it_is_dropped(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    project.update(
        {"CLAUDE.md": "Updates follow ADR-0002.\n", str(tmp_path / "AGENTS.md"): "\nSee ADR-0001.\n"}
    )
    assert found(project.check()) == [("KN-28/stale-citation", "AGENTS.md", 2)]
    project.update({"CLAUDE.md": None, "AGENTS.md": None})
    assert found(project.check()) == [("KN-28/stale-citation", "CLAUDE.md", 1)]
    with pytest.raises(AdrlintError, match="outside the root"):
        project.update({"../CLAUDE.md": ""})


def test_a_buffer_is_part_of_a_change(tmp_path):
    project = Project.open(commit(tmp_path, STALE))
    project.update({"CLAUDE.md": STALE["CLAUDE.md"] + "\nRetries follow ADR-0001.\n"})
    assert found(project.check(since="HEAD")) == [("KN-28/stale-citation", "CLAUDE.md", 3)]


def test_refresh_reads_the_configuration_again_and_outlives_a_broken_one(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    assert project.check().findings
    write_tree(tmp_path, {"adrlint.toml": "ignore = ["})
    project.refresh()
    with pytest.raises(AdrlintError, match=r"adrlint\.toml"):
        project.check()
    write_tree(tmp_path, {"adrlint.toml": 'ignore = ["stale-citation"]'})
    project.refresh()
    assert not project.check().findings


def test_a_cancelled_check_leaves_the_project_sound(tmp_path):
    project, cancel = Project.open(write_tree(tmp_path, STALE)), threading.Event()
    with pytest.raises(CancelledError):
        project.check(cancel=cancel, progress=lambda step: "stale-citation" in step and cancel.set())
    assert len(project.check().findings) == 1


def test_a_fix_is_computed_once_and_only_when_asked_for(tmp_path, monkeypatch):
    calls, real = [], fixers.propose_fix
    monkeypatch.setattr(fixers, "propose_fix", lambda *given: calls.append(1) or real(*given))
    (result,) = Project.open(write_tree(tmp_path, STALE)).check().findings
    assert calls == []
    assert result.fix.is_safe and result.fix and calls == [1]


def test_a_crash_blocks_its_rule_and_no_other(tmp_path, monkeypatch, capsys):
    from adrlint.cli.main import main

    monkeypatch.setattr(detect, "stale_citation", lambda repo: 1 / 0)
    write_tree(tmp_path, STALE | {NEW: "# 2. Push\n\nStatus: Accepted\n"})
    assert main(["--root", str(tmp_path), "--format", "json"]) == 2
    report = json.loads(capsys.readouterr().out)
    assert [row["rule"] for row in report["results"]] == ["KN-28/missing-backlink"]
    (blocked,) = (row["detail"] for row in report["coverage"] if row["state"] == "blocked")
    assert blocked.startswith("KN-28/stale-citation: internal error: ZeroDivisionError")


def test_a_fixer_s_crash_blocks_its_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(fixers, "propose_fix", lambda *_: 1 / 0)
    report = Project.open(write_tree(tmp_path, STALE)).check()
    assert report.findings[0].fix is None and report.is_blocked


def test_a_fixer_in_the_wrong_module_is_refused():
    with pytest.raises(TypeError, match=r"takes one fixer, in adrlint\.topics\.citations\.fix"):
        fixers.fixer(CitesDeadRecord)(lambda claim, repo: None)


def test_a_new_citation_above_an_old_one_leaves_it_its_fingerprint(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    (old,) = project.check().findings
    project.update({"CLAUDE.md": "Retries follow ADR-0001.\n\n" + STALE["CLAUDE.md"]})
    new, moved = project.check().findings
    assert moved.fingerprint == old.fingerprint != new.fingerprint


def test_the_clock_dates_a_record(tmp_path):
    project = Project.open(tmp_path, clock=lambda: datetime(2031, 5, 6, 12, tzinfo=UTC))
    assert project.draft_record("Keep one queue").record.date == "2031-05-06"


def test_a_draft_is_refused_once_its_file_has_changed(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    draft = project.plan_fixes(project.check())
    write_tree(tmp_path, {"CLAUDE.md": "Mine.\n"})
    with pytest.raises(AdrlintError, match="changed since it was read"):
        project.apply(draft)
    assert (tmp_path / "CLAUDE.md").read_text() == "Mine.\n"


def test_a_draft_is_refused_until_its_buffer_is_saved(tmp_path):
    project, text = Project.open(write_tree(tmp_path, STALE)), "Retries follow ADR-0001.\n"
    project.update({"CLAUDE.md": text})
    draft = project.plan_fixes(project.check())
    with pytest.raises(AdrlintError, match=r"CLAUDE\.md: has an unsaved buffer"):
        project.apply(draft)
    write_tree(tmp_path, {"CLAUDE.md": text})
    project.apply(draft)
    assert project.check().findings == []


def test_a_record_by_its_number_or_any_form_of_its_path(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    assert {project.record(name).key for name in (2, f"./{NEW}", tmp_path / NEW)} == {NEW}
    assert project.decisions_for(tmp_path / "CLAUDE.md")[0].governs[0].record.key == NEW


def test_bad_input_does_not_pass_for_a_clean_report(tmp_path):
    project = Project.open(write_tree(tmp_path / "root", STALE))
    with pytest.raises(AdrlintError, match="classes: expected numbers from 0 to 4"):
        project.check(classes=[99])
    with pytest.raises(AdrlintError, match="NUL"):
        project.decisions_for(["a\0/b"])
    (tmp_path / "root").rename(tmp_path / "moved")
    project.refresh()
    with pytest.raises(AdrlintError, match="no such directory"):
        project.check()


def test_threads_get_the_answers_of_their_own_project(tmp_path):
    def check(number):
        files = {f"src/m{each}.js": "\n" * number + "// Follows ADR-0001.\n" for each in range(10)}
        with Project.open(write_tree(tmp_path / str(number), LOG | files)) as project:
            return {result.line for result in project.check(select=["stale-code-citation"]).results}

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(check, range(3))) == [{1}, {2}, {3}]


def test_threads_share_a_project(tmp_path):
    project = Project.open(write_tree(tmp_path, LOG))

    def edit_and_check(number):
        path = f"app{number}/CLAUDE.md"
        project.update({path: "\n" * number + "Updates follow ADR-0001.\n"})
        return [
            (result.line, result.fix.is_safe) for result in project.check().findings if result.path == path
        ]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(edit_and_check, range(24))) == [[(n + 1, True)] for n in range(24)]


def test_a_path_in_another_case_is_git_s_where_the_file_system_ignores_case(tmp_path):
    write_tree(tmp_path, LOG | {"docs/Adr/other.txt": ""})
    assert as_listed(str(tmp_path), "docs/ADR", sorted(LOG)) == "docs/ADR" or (tmp_path / "docs/ADR").exists()
    if not (tmp_path / "docs/ADR").exists():
        os.symlink("adr", tmp_path / "docs/ADR")
        assert as_listed(str(tmp_path), "docs/Adr", sorted(LOG)) == "docs/Adr"
    assert as_listed(str(tmp_path), "docs/ADR", sorted(LOG)) == "docs/adr"
    assert as_listed(str(tmp_path), "docs/ADR/0001-poll.md", sorted(LOG)) == OLD


def pushing(root, branch, *arguments):
    refs = {"PRE_COMMIT_FROM_REF": "base", "PRE_COMMIT_TO_REF": git(root, "rev-parse", branch).strip()}
    return adrlint(root, "--changed", *arguments, env=refs)


def test_a_push_is_judged_by_its_own_commit(tmp_path):
    commit(tmp_path, LOG)
    git(tmp_path, "branch", "base")
    git(tmp_path, "checkout", "-qb", "bad")
    commit(tmp_path, STALE)
    git(tmp_path, "checkout", "-qb", "clean", "base")
    commit(tmp_path, {"CLAUDE.md": "Updates follow ADR-0002.\n"})
    assert pushing(tmp_path, "bad").returncode == 1
    assert "is not checked out" in pushing(tmp_path, "bad", "--fix").stderr
    git(tmp_path, "checkout", "-q", "bad")
    assert pushing(tmp_path, "clean").returncode == 0


def test_fix_spares_a_file_that_is_not_merged_yet(tmp_path):
    commit(tmp_path, STALE)
    blob = git(tmp_path, "rev-parse", "HEAD:CLAUDE.md").strip()
    entries = f"0 {'0' * 40}\tCLAUDE.md\n" + "".join(
        f"100644 {blob} {stage}\tCLAUDE.md\n" for stage in (2, 3)
    )
    subprocess.run(["git", "update-index", "--index-info"], cwd=tmp_path, input=entries.encode())
    run = adrlint(tmp_path, "--fix")
    assert "CLAUDE.md: has a merge conflict" in run.stderr
    assert "1 finding.\nNext: mend the text" in run.stdout
    assert (tmp_path / "CLAUDE.md").read_text() == STALE["CLAUDE.md"]


def test_fix_reads_the_files_only_once_it_is_its_turn(tmp_path):
    project = Project.open(write_tree(tmp_path, STALE))
    with ThreadPoolExecutor(1) as pool:
        with project.writing():
            fixing = pool.submit(adrlint, tmp_path, "--fix")
            with pytest.raises(TimeoutError):
                fixing.result(timeout=1.5)
            write_tree(tmp_path, {"CLAUDE.md": "Retries follow ADR-0001.\n"})
        assert fixing.result().returncode == 0
    assert (tmp_path / "CLAUDE.md").read_text() == "Retries follow ADR-0002.\n"
