import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from adrlint.logbook.summary import MOST_RESULTS

from support import adrlint, commit, git, posix_only, write_tree


def test_a_check_is_a_begin_and_an_end(project):
    project.spoil()
    (reported,) = project.json()["results"]
    begin, end = project.events()
    assert (begin["event"], end["event"]) == ("begin", "end")
    assert begin["invocation"] == end["invocation"]
    assert (end["command"], end["surface"], end["agent"]) == ("check", "terminal", None)
    assert (end["branch"], end["head"]) == ("main", git(project.root, "rev-parse", "HEAD").strip())
    assert (end["outcome"], end["counts"]["finding"]) == ("failed", 1)
    assert {"list", "read", "detect", "verify"} <= end["stages"].keys()
    keys = ("rule", "verdict", "path", "fingerprint")
    assert [[row[key] for key in keys] for row in end["results"]] == [[reported[key] for key in keys]]
    assert git(project.root, "status", "--porcelain", "--ignored") == " M CLAUDE.md\n"


def test_only_commands_that_check_or_write_are_recorded(project):
    for line in ("list", "home", "patterns", "logbook status", "journal resume", "--help"):
        assert project.run(*line.split()).returncode == 0
    assert not project.logbook.exists()
    project.run("new", "Cache")
    project.run("renumber", "docs/adr/0003-cache.md", "7")
    project.run("journal", "risk", "Outage", "--severity", "low", "--likelihood", "low")
    project.run("patterns", "--apply", "thrash")
    assert [(event["command"], event["outcome"]) for event in project.events("end")] == [
        ("new", "passed"),
        ("renumber", "passed"),
        ("journal risk", "passed"),
        ("patterns", "blocked"),
    ]


def test_a_fix_keeps_the_fingerprint_that_was_reported(project):
    project.spoil()
    (reported,) = project.check()["results"]
    end = project.check("--fix")
    assert (end["outcome"], end["fixing"], end["fixes_applied"], end["clean"]) == ("passed", True, 1, False)
    assert [row["fingerprint"] for row in end["fixes"]] == [reported["fingerprint"]]


@pytest.mark.parametrize("flags", ["--unsafe-fixes", "--fix --diff"])
def test_a_run_that_may_not_write_is_not_fixing(project, flags):
    project.spoil()
    assert project.check(*flags.split())["fixing"] is False


def test_results_are_capped_and_their_counts_are_not(project):
    project.write({"CLAUDE.md": "Follow ADR-0001.\n\n" * (MOST_RESULTS + 5)})
    end = project.check()
    assert (len(end["results"]), end["results_omitted"]) == (MOST_RESULTS, 5)
    assert end["open"] == {"KN-28/stale-citation": MOST_RESULTS + 5}


@pytest.mark.parametrize(
    ("env", "surface", "agent"),
    [
        ({"PRE_COMMIT": "1"}, "pre-commit", None),
        ({"CI": "true", "PRE_COMMIT": "1"}, "ci", None),
        ({"CI": "false", "CLAUDECODE": "1"}, "terminal", {"name": "claude-code", "source": "CLAUDECODE"}),
    ],
)
def test_surface_and_agent(project, env, surface, agent):
    end = project.check(**env)
    assert (end["surface"], end["agent"]) == (surface, agent)


@pytest.mark.parametrize(
    ("files", "env"),
    [
        ({}, {"ADRLINT_LOGBOOK": "0"}),
        ({"adrlint.toml": "logbook = false\n"}, {"ADRLINT_LOGBOOK": "1"}),
        ({"pyproject.toml": "[tool.adrlint]\nlogbook = false\n"}, {}),
    ],
)
def test_turned_off(project, files, env):
    project.write(files)
    assert project.run(**env).returncode == project.run("--staged", **env).returncode == 0
    assert not project.logbook.exists()
    assert project.json("logbook", "status", **env)["state"] == "disabled"


def test_a_configuration_that_cannot_be_read_might_have_turned_it_off(project):
    project.write({"adrlint.toml": "logbook = false\n["})
    assert project.run().returncode == 2
    assert not project.logbook.exists()


def test_outside_git_there_is_none(project):
    shutil.rmtree(project.root / ".git")
    before = sorted(project.root.rglob("*"))
    assert project.run().returncode == project.run("patterns").returncode == 0
    assert sorted(project.root.rglob("*")) == before
    assert "outside a git repository" in project.run("logbook", "status").stdout


def test_without_the_git_program_a_run_still_ends(project):
    end = project.check(PATH="")
    assert (end["outcome"], end["branch"], end["clean"]) == ("passed", "main", None)


def test_branch_and_head_when_packed_detached_and_unborn(project):
    head = git(project.root, "rev-parse", "HEAD").strip()
    git(project.root, "checkout", "-q", "-b", "topic/größe")
    git(project.root, "pack-refs", "--all")
    places = [project.check()]
    git(project.root, "checkout", "-q", "--detach")
    places.append(project.check())
    git(project.root, "checkout", "-q", "--orphan", "fresh")
    places.append(project.check())
    assert [(e["branch"], e["head"]) for e in places] == [
        ("topic/größe", head),
        (None, head),
        ("fresh", None),
    ]


def test_a_root_below_the_top_has_its_own_history(project):
    commit(project.root, {"app/docs/adr/0001-a.md": "# 1. A\n\nStatus: Accepted\n"})
    end = project.check("--root", "app")
    assert (end["root"], end["clean"]) == ("app", True)
    assert project.json("patterns")["logbook"]["checks"] == 0
    assert project.json("patterns", "--root", "app")["logbook"]["checks"] == 1


def test_clean_is_about_the_files_that_were_read(project):
    commit(project.root, {"logo.png": "1"})
    assert project.check()["clean"] is True
    project.write({"logo.png": "22", "other.png": ""})
    assert project.check()["clean"] is True
    project.spoil()
    assert project.check()["clean"] is False
    git(project.root, "add", "CLAUDE.md")
    assert project.check()["clean"] is False
    assert project.check("--staged")["clean"] is None
    project.mend()
    git(project.root, "add", "CLAUDE.md")
    project.write({"CLAUDE.md": "Follow ADR-0002.\r\n"})
    assert project.check()["clean"] is True


@pytest.mark.parametrize("path", ["AGENTS.md", "adrlint.toml"])
def test_an_untracked_file_that_was_read_is_not_clean(project, path):
    project.write({path: "# nothing\n"})
    assert project.check()["clean"] is False


def test_a_deleted_record_is_not_clean(project):
    (project.root / "docs/adr/0001-poll.md").unlink()
    assert project.check()["clean"] is False


@pytest.mark.parametrize("option", ["--index-version=4", "--split-index"])
def test_clean_is_unknown_with_an_index_that_cannot_be_searched(project, option):
    git(project.root, "update-index", option)
    assert project.check()["clean"] is None


def test_clean_with_longer_object_ids(project):
    shutil.rmtree(project.root / ".git")
    git(project.root, "init", "-q", "--object-format=sha256")
    commit(project.root)
    project.mend()
    assert project.check()["clean"] is True


def test_recording_runs_no_filter_of_the_repository(project):
    commit(project.root, {".gitattributes": "*.md filter=note\n"})
    git(project.root, "config", "filter.note.clean", "touch ran; cat")
    project.mend()
    assert project.check()["clean"] is True
    assert not (project.root / "ran").exists()


def test_a_pin_starts_no_epoch_and_a_real_change_names_its_section(project):
    project.write({"adrlint.toml": 'fail-on = "high"\nexclude = ["a"]\n'})
    first = project.check()
    project.write({"adrlint.toml": 'exclude = ["a"]\n[severity]\nstale-citation = "low"\n'})
    assert project.check()["epoch"] == first["epoch"]
    assert [(e["pin"], e["from"], e["to"], e["direction"]) for e in project.events("pin")] == [
        ("KN-28/stale-citation", "medium", "low", "looser"),
        ("fail-on", "high", "low", "tighter"),
    ]
    assert project.events("epoch") == []
    project.write({"adrlint.toml": 'exclude = ["b"]\n[severity]\nstale-citation = "low"\n'})
    project.check()
    assert [event["sections"] for event in project.events("epoch")] == [["exclude"]]
    assert len(project.events("pin")) == 2


def test_switching_branches_moves_no_pin(project):
    project.check()
    git(project.root, "checkout", "-q", "-b", "topic")
    project.write({"adrlint.toml": 'fail-on = "high"\n'})
    project.check()
    commit(project.root)
    for branch in ("main", "topic", "main"):
        git(project.root, "checkout", "-q", branch)
        project.check()
    assert [event["branch"] for event in project.events("pin")] == ["topic"]


def test_no_planted_marker_reaches_the_logbook(project):
    mark = "zebramark"
    root = project.root.rename(project.root.with_name(mark))
    project.root, project.logbook = root, root / ".git/adrlint"
    files = {
        "docs/adr/0003-odd.md": f"# 3. {mark}\n\nStatus: {mark}\n\nSee [{mark}]({mark}.md).\n",
        "CLAUDE.md": f"{mark}: follow ADR-0001.\n\nSave each ADR in `{mark}/adr/`.\n",
        "AGENTS.md": f"Follow ADR-0001. <!-- adrlint: ignore[stale-citation] {mark} -->\n",
        "adrlint.toml": f'exclude = ["{mark}"]\n[packages]\n{mark} = ["{mark}"]\n',
    }
    commit(root, files, message=mark)
    git(root, "tag", mark)
    env = dict.fromkeys(["AI_AGENT", "CI", "USER", "ADRLINT_LOGBOOK"], mark)
    assert mark in project.run("--root", root, **env).stdout
    lines = [
        f"--since {mark} --output ../{mark}.txt",
        f"--select {mark}",
        f"--home {mark}",
        "--fix --unsafe-fixes",
        f"patterns --apply {mark}",
        f"journal risk {mark} --severity low --likelihood low",
        f"new {mark}",
    ]
    for line in lines:
        project.run(*line.split(), **env)
    assert len(project.events("end")) == len(lines) + 1
    assert mark not in project.text().lower()
    assert str(root.parent) not in project.text()


def fill_with_junk(project):
    for path in project.logbook.iterdir():
        wrong_types = {"schema_version": 1, "event": "end", "root": ".", "branch": "main"}
        wrong_types |= {"epoch": {"a": []}, "pins": {"fail-on": {}}, "results": 7}
        junk = b"\xff\0junk\n[1]\n" + b"[" * 100_000 + b"\n"
        path.write_bytes(junk + json.dumps(wrong_types, separators=(",", ":")).encode() + b"\n{")


def put_a_file_there(project):
    shutil.rmtree(project.logbook)
    project.logbook.write_text("")


def put_a_pipe_there(project):
    for path in project.logbook.iterdir():
        path.unlink()
        os.mkfifo(path)


def reports(project, before_start=None, **env):
    outputs = []
    for form in ("json", "sarif"):
        command = [sys.executable, "-B", "-m", "adrlint", "--format", form]
        done = subprocess.run(
            command,
            cwd=project.root,
            env=os.environ | env,
            capture_output=True,
            preexec_fn=before_start,
            timeout=60,
        )
        outputs.append((done.returncode, done.stdout, done.stderr))
    return outputs


@pytest.mark.parametrize(
    "damage", [fill_with_junk, put_a_file_there, pytest.param(put_a_pipe_there, marks=posix_only)]
)
def test_a_damaged_logbook_changes_no_run(project, damage):
    project.spoil()
    healthy = reports(project)
    assert [code for code, _, _ in healthy] == [1, 1]
    damage(project)
    assert reports(project) == healthy
    assert project.json("logbook", "status")["state"] == "invalid"
    assert project.run("patterns").returncode == project.run("logbook", "show").returncode == 0
    assert project.run("logbook", "reset").returncode == 0
    assert project.json("logbook", "status")["state"] == "healthy"


@posix_only
def test_a_logbook_that_is_off_or_unwritable_changes_no_run(project):
    import resource

    project.spoil()
    healthy = reports(project)
    written = project.text()
    assert reports(project, ADRLINT_LOGBOOK="0") == healthy
    # Unlike permissions, this limit also holds for the superuser.
    assert reports(project, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) == healthy
    assert project.text() == written


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_in_place_of_a_segment_is_not_written_through(project, tmp_path, link):
    project.run()
    (segment,) = project.logbook.iterdir()
    write_tree(tmp_path, {"other": "kept\n"})
    segment.unlink()
    link(tmp_path / "other", segment)
    assert project.run().returncode == 0
    assert project.json("logbook", "status")["state"] == "invalid"
    project.run("logbook", "reset")
    assert (tmp_path / "other").read_text() == "kept\n"


def test_a_link_in_place_of_the_directory_is_not_followed(project, tmp_path):
    write_tree(tmp_path, {"other/2020-01.000001.jsonl": "kept\n"})
    project.logbook.symlink_to(tmp_path / "other")
    assert project.run().returncode == 0
    assert project.json("logbook", "status")["state"] == "invalid"
    project.run("logbook", "reset")
    assert not project.logbook.is_symlink()
    assert [path.read_text() for path in (tmp_path / "other").iterdir()] == ["kept\n"]


def test_a_pointer_to_what_is_no_git_directory_is_not_followed(tmp_path):
    write_tree(tmp_path, {"project/.git": "gitdir: ../other\n", "other/file": ""})
    assert adrlint(tmp_path / "project").returncode == 0
    assert os.listdir(tmp_path / "other") == ["file"]


@pytest.mark.parametrize("sent", ["SIGKILL", "SIGINT"])
@posix_only
def test_a_run_killed_midway_leaves_a_lone_begin(project, sent):
    project.write({"CLAUDE.md": "Follow ADR-0001.\n\n" * 1_000})
    command = [sys.executable, "-m", "adrlint", "--format", "json"]
    with subprocess.Popen(
        command,
        cwd=project.root,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The report is larger than a pipe, so the run cannot end while the rest is unread.
        process.stdout.read(1)
        process.send_signal(getattr(signal, sent))
        process.communicate()
    project.mend()
    project.run()
    assert [event["event"] for event in project.events()] == ["begin", "begin", "end"]
    assert project.json("logbook", "status")["state"] == "healthy"
