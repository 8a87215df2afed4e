"""Replays the events that each agent documents."""

import io
import json
import os
import sys

import pytest
from guidance_samples import LOG, record

from adrlint.cli.main import main
from adrlint.hooks.messages import LIMIT

from support import commit, git, write_tree

FILES = LOG | {"src/fees/a.py": "x = 1\n", "plain.txt": "Tea.\n", "AGENTS.md": "# Rules\n"}
STALE = "\nReadings must follow ADR-0001.\n"
NAMES = {
    "claude": ("SessionStart", "PostToolUse", "Stop", "Read", "Write"),
    "codex": ("SessionStart", "PostToolUse", "Stop", "Bash", "apply_patch"),
    "cursor": ("sessionStart", "postToolUse", "stop", "Read", "Write"),
    "gemini": ("SessionStart", "AfterTool", "AfterAgent", "read_file", "write_file"),
}


class Agent:
    def __init__(self, name, root, monkeypatch, capsys):
        self.name, self.root, self._monkeypatch, self._capsys = name, root, monkeypatch, capsys
        self.conversation = "one"

    def raw(self, data, *arguments):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["hook", *(arguments or [self.name])]) == 0
        printed = self._capsys.readouterr()
        self.stderr = printed.err
        assert "allow" not in printed.out
        return json.loads(printed.out) if printed.out else None

    def send(self, event, *arguments, **fields):
        common = {"session_id": self.conversation, "cwd": str(self.root), "transcript_path": None}
        if self.name == "cursor":
            common = {
                "conversation_id": self.conversation,
                "cursor_version": "3",
                "workspace_roots": [str(self.root)],
            }
        return self.raw(json.dumps(common | {"hook_event_name": event} | fields).encode(), *arguments)

    def start(self, source="startup"):
        assert self.send(NAMES[self.name][0], source=source) is None

    def tool(self, tool, given, **fields):
        event = NAMES[self.name][1]
        answer = self.send(event, tool_name=tool, tool_input=given, **fields)
        if answer is None:
            return ""
        [(key, value)] = answer.items()
        assert key == ("additional_context" if self.name == "cursor" else "hookSpecificOutput"), value
        if self.name == "cursor":
            return value
        assert value.keys() == {"hookEventName", "additionalContext"}
        assert value["hookEventName"] == event
        return value["additionalContext"]

    def read(self, path, **fields):
        given = {"file_path": str(self.root / path)}
        if self.name == "codex":
            given = {"command": f"sed -n '1,80p' {path} | head -5"}
        return self.tool(NAMES[self.name][3], given, **fields)

    def append(self, path, text):
        file = self.root / path
        write_tree(self.root, {path: (file.read_text() if file.exists() else "") + text})
        given = {"file_path": str(file), "content": text}
        if self.name == "codex":
            added = "".join(f"+{line}\n" for line in text.splitlines())
            given = {"command": f"*** Begin Patch\n*** Update File: {path}\n@@\n{added}*** End Patch\n"}
        return self.tool(NAMES[self.name][4], given)

    def stop(self, again=False):
        cursor = {"status": "completed", "loop_count": int(again)}
        answer = self.send(
            NAMES[self.name][2], **(cursor if self.name == "cursor" else {"stop_hook_active": again})
        )
        if answer and self.name != "cursor":
            assert answer["decision"] == ("deny" if self.name == "gemini" else "block")
        return answer["followup_message" if self.name == "cursor" else "reason"] if answer else ""


@pytest.fixture
def make(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in ("CLAUDE", "CURSOR", "GEMINI"):
        monkeypatch.delenv(f"{name}_PROJECT_DIR", raising=False)

    def make(name="claude", files=FILES, state="committed"):
        root = write_tree(tmp_path / "repo", files)
        if state == "committed":
            commit(root)
        elif state == "no commit":
            git(root, "init", "-q")
        monkeypatch.chdir(root)
        return Agent(name, root, monkeypatch, capsys)

    return make


@pytest.mark.parametrize("name", NAMES)
def test_a_conversation(make, name):
    agent = make(name)
    agent.start()
    assert agent.read("plain.txt") == ""
    assert '"Amounts are whole cents."' in agent.read("src/fees/a.py")
    assert agent.append("src/fees/b.py", "y = 2\n") == ""

    dead = agent.read("docs/adr/0001-poll-for-tides.md")
    assert 'ADR-0001 in "docs/adr/0001-poll-for-tides.md" no longer holds' in dead
    assert 'ADR-0002: "Push tides"' in dead
    assert "no adopted record is in its place" in agent.read("docs/adr/0004-fax-the-harbour.md")
    assert agent.read("docs/adr/0002-push-tides.md") == ""
    assert agent.stop() == ""

    assert "AGENTS.md:3 KN-28/stale-citation" in agent.append("AGENTS.md", STALE)
    assert agent.append("AGENTS.md", "\nBe kind.\n") == ""
    assert agent.stop(again=True) == ""
    assert "AGENTS.md:3 KN-28/stale-citation" in agent.stop()
    assert agent.stop() == ""
    assert git(agent.root, "status", "--porcelain", "--ignored") == " M AGENTS.md\n?? src/fees/b.py\n"


@pytest.mark.parametrize("state", ["committed", "no commit", "no git"])
def test_findings_from_before_the_start_are_old_even_when_reworded(make, state):
    agent = make(state=state)
    write_tree(agent.root, {"AGENTS.md": f"# Rules\n{STALE}"})
    agent.start()
    write_tree(agent.root, {"AGENTS.md": "# Rules\n\nAll readings must follow ADR-0001.\n"})
    assert "stale-citation" not in agent.append("AGENTS.md", "\nBe kind.\n")
    assert agent.stop() == ""
    told = agent.append("AGENTS.md", "\nNotices must follow ADR-0004.\n")
    assert "AGENTS.md:7 KN-28" in told
    assert "AGENTS.md:3 KN-28" not in told


@pytest.mark.parametrize("state", ["committed", "no commit", "no git"])
def test_without_a_start_event(make, state):
    agent = make(files=FILES | {"AGENTS.md": f"# Rules\n{STALE}"}, state=state)
    assert agent.stop() == ""
    for told in (agent.append("AGENTS.md", "\nNotices must follow ADR-0004.\n"), agent.stop()):
        assert "AGENTS.md:5 KN-28" in told
        assert "AGENTS.md:3 KN-28" not in told


def test_a_finding_that_comes_back_is_told_again(make):
    agent = make()
    agent.start()
    for _ in range(2):
        assert "stale-citation" in agent.append("AGENTS.md", STALE)
        assert "stale-citation" in agent.stop()
        write_tree(agent.root, {"AGENTS.md": "# Rules\n"})
        assert agent.append("AGENTS.md", "") == ""


def test_a_file_of_a_nested_repository_stands_under_the_outer_one(make):
    agent = make()
    commit(agent.root / "src/fees/inner", {"b.py": "y = 2\n"})
    assert "ADR-0003" in agent.read("src/fees/inner/b.py")


def test_a_file_of_the_project_is_answered_from_another_repository(make, monkeypatch):
    agent = make()
    other = write_tree(agent.root.parent / "other", {"a.txt": "Tea.\n"})
    commit(other)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(agent.root))
    assert "ADR-0003" in agent.read("src/fees/a.py", cwd=str(other))


def test_what_another_hand_wrote_waits_for_the_stop(make):
    agent = make()
    write_tree(agent.root, {"CLAUDE.md": STALE})
    assert agent.append("plain.txt", "Coffee.\n") == ""
    assert "CLAUDE.md:2" in agent.stop()


def test_retiring_a_record_brings_findings_in_other_files(make):
    agent = make(files=FILES | {"AGENTS.md": "Fees must follow ADR-0003.\n"})
    [(path, text)] = record(3, "Count in cents", "Amounts are whole cents.", "Deprecated").items()
    write_tree(agent.root, {path: text})
    assert "AGENTS.md:1 KN-28/stale-citation" in agent.append(path, "")


def test_a_new_context_is_told_again(make):
    agent = make()
    assert agent.read("src/fees/a.py")
    agent.start("resume")
    assert not agent.read("src/fees/a.py")
    assert agent.read("src/fees/a.py", agent_id="helper")
    agent.start("compact")
    assert agent.read("src/fees/a.py")
    agent.conversation = "../two"
    assert agent.read("src/fees/a.py")


def test_what_does_not_fit_comes_next_time(make):
    files = dict(FILES)
    for number in range(5, 25):
        files |= record(number, "Rule", "Wasser läuft überall. " * 5 + "ö" * 200, front="paths: [src/**]")
    agent = make(files=files)
    answers = [agent.read("src/fees/a.py") for _ in range(3)]
    assert "did not fit" in answers[0]
    assert max(len(answer.encode()) for answer in answers) <= LIMIT
    assert all("".join(answers).count(f"- ADR-{number:04}") == 1 for number in range(5, 25))


def test_the_repository_s_text_is_quoted(make):
    agent = make(
        files=FILES | record(5, "Quote", 'Say "hi"\nthen \x1b[2J leave.', front="paths: [plain.txt]")
    )
    assert r'"Say \"hi\" then \\x1b[2J leave."' in agent.read("plain.txt")


def test_cursor_running_the_hooks_of_claude_too_tells_once(make):
    agent = make("cursor")
    event = {"tool_name": "Read", "tool_input": {"path": "src/fees/a.py"}}
    assert "additional_context" in agent.send("postToolUse", "claude", **event)
    assert agent.send("postToolUse", "cursor", **event) is None
    write_tree(agent.root, {"CLAUDE.md": STALE})
    assert agent.send("stop", "claude", status="completed", loop_count=1) is None
    assert agent.send("stop", "cursor", status="aborted", loop_count=0) is None


def test_codex_below_the_root(make):
    agent = make("codex")
    assert agent.tool("Bash", {"command": "pytest src/fees/a.py; cat > src/fees/a.py"}) == ""
    assert "ADR-0003" in agent.tool("Bash", {"command": "cat fees/a.py"}, cwd=str(agent.root / "src"))


@pytest.mark.parametrize(
    "command",
    [
        "cd src && cat fees/a.py",
        "cd docs; cd ../src/fees\nhead -5 a.py",
        "cat src/*/a*",
        "cd src && /bin/bash -lc 'cat fees/a.py | head'",
    ],
)
def test_codex_reads_through_the_shell(make, command):
    assert "ADR-0003" in make("codex").tool("Bash", {"command": command})


def test_other_events_and_files_get_no_answer(make):
    agent = make()
    write_tree(agent.root.parent, {"outside.py": "# ADR-0002\n"})
    commit(write_tree(agent.root.parent / "other", FILES))
    assert agent.read("../outside.py") == agent.read("../other/src/fees/a.py") == ""
    assert agent.tool("Read", {"file_path": 7}) == agent.tool("Read", None) == ""
    assert agent.send("PreToolUse", tool_name="Read", tool_input={"file_path": "src/fees/a.py"}) is None


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b"{}", b"\xff\xfe\xfd", b"[" * 100_000])
def test_bad_input_is_told_to_the_user(make, data):
    assert make().raw(data)["systemMessage"].startswith("adrlint hook: standard input")


@pytest.mark.parametrize("arguments", [["nobody"], ["claude", "--what"], ["claude", "--root", "nowhere"]])
def test_bad_arguments_do_not_block(make, arguments):
    agent = make()
    assert agent.raw(b"{}", *arguments) is None
    assert "adrlint: error" in agent.stderr


def test_a_broken_configuration_is_told_once(make):
    agent = make(files=FILES | {"pyproject.toml": "[tool.adrlint]\nhomez = 1\n"})
    assert "pyproject.toml" in agent.send("Stop")["systemMessage"]
    assert agent.read("src/fees/a.py") == ""


def test_a_damaged_memory_is_as_good_as_none(make, tmp_path):
    agent = make()
    agent.start()
    [saved] = (tmp_path / "cache").rglob("*.json")
    saved.write_text('{"a": [1]')
    assert "stale-citation" in agent.append("AGENTS.md", STALE)


@pytest.mark.parametrize("cache", ["repo/cache", "repo/../a-file"])
def test_without_a_usable_cache_it_repeats_itself(make, tmp_path, monkeypatch, cache):
    agent = make()
    (tmp_path / "a-file").write_text("")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / cache))
    assert agent.read("src/fees/a.py") == agent.read("src/fees/a.py") != ""
    assert not (agent.root / "cache").exists()


def test_old_conversations_are_pruned(make, tmp_path):
    agent, hooks = make(), tmp_path / "cache/adrlint/hooks"
    agent.read("src/fees/a.py")
    [old] = hooks.iterdir()
    os.utime(old, (0, 0))
    for agent.conversation in ("two", "three"):
        agent.read("src/fees/a.py")
    assert not old.exists()
    assert len(list(hooks.iterdir())) == 2
