import json
import shutil
import subprocess
import tomllib

import pytest

from adrlint import AdrlintError, Draft, Project
from adrlint.authoring.agent_settings import AGENTS, add_agent
from adrlint.hooks.hosts import HOSTS

from support import git, write_tree

SERVER = {"command": "adrlint", "args": ["mcp"]}


def install(root, name, files=None):
    project = Project.open(write_tree(root, files or {}))
    with project.reading() as repo:
        draft = Draft(repo)
        add_agent(draft, name)
    project.apply(draft)
    return draft.changes


def only_adds(before, after):
    rest = iter(after)
    return all(byte in rest for byte in before)


@pytest.mark.parametrize("name", AGENTS)
def test_a_new_project_and_a_second_time(tmp_path, name):
    changes, agent = install(tmp_path, name), AGENTS[name]
    hooks = json.loads(changes[agent.hooks_file])["hooks"]
    assert {HOSTS[name].events[event].name for event in hooks} == {"START", "TOOL", "STOP"}
    servers = changes[agent.servers_file].decode()
    listed = tomllib.loads(servers)["mcp_servers"] if name == "codex" else json.loads(servers)["mcpServers"]
    assert listed == {"adrlint": SERVER}
    assert install(tmp_path, name) == {}


def test_each_agent_s_own_shape(tmp_path):
    cursor = json.loads(install(tmp_path, "cursor")[".cursor/hooks.json"])
    assert cursor["version"] == 1
    assert cursor["hooks"]["stop"] == [{"command": "adrlint hook cursor; exit 0", "timeout": 30}]
    gemini = json.loads(install(tmp_path, "gemini")[".gemini/settings.json"])
    handler = {"type": "command", "command": "adrlint hook gemini; exit 0", "timeout": 30_000}
    assert gemini["hooks"]["AfterTool"] == [{"matcher": "read_file|write_file|replace", "hooks": [handler]}]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_a_missing_adrlint_does_not_block(tmp_path):
    settings = json.loads(install(tmp_path, "gemini")[".gemini/settings.json"])
    command = settings["hooks"]["AfterAgent"][0]["hooks"][0]["command"]
    done = subprocess.run(
        [shutil.which("sh"), "-c", command], env={"PATH": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.parametrize(
    "before",
    [
        b"",
        b"{}",
        b'{"size":1.50,"name":"caf\\u00e9","hooks":{"Stop":[]}}',
        b'{\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t{"hooks": [{"command": "make"}]}\n\t\t]\n\t}\n}\n',
        b'\xef\xbb\xbf{\r\n    "model": "x"\r\n}\r\n',
    ],
)
def test_all_that_is_there_stays(tmp_path, before):
    after = install(tmp_path, "claude", {".claude/settings.json": before})[".claude/settings.json"]
    assert only_adds(before, after)
    assert "adrlint hook claude" in json.loads(after)["hooks"]["Stop"][-1]["hooks"][0]["command"]
    assert after.count(b"\r\n") == (after.count(b"\n") if b"\r" in before else 0)
    assert install(tmp_path, "claude") == {}


@pytest.mark.parametrize(
    ("name", "path", "text"),
    [
        (
            "claude",
            ".mcp.json",
            '{"mcpServers": {"adr": {"command": "uv", "args": ["run", "adrlint", "mcp"]}}}',
        ),
        (
            "codex",
            ".codex/config.toml",
            '[mcp_servers.adr]\ncommand = "adrlint"\nargs = ["--root", "a", "mcp"]\n',
        ),
    ],
)
def test_a_server_under_another_name_is_not_added_again(tmp_path, name, path, text):
    assert path not in install(tmp_path, name, {path: text})


def test_a_folder_named_for_adrlint_is_no_server(tmp_path):
    other = {"command": "docker", "args": ["-v", "/adrlint-demo:/projects", "mcp/filesystem"]}
    changes = install(tmp_path, "claude", {".mcp.json": json.dumps({"mcpServers": {"files": other}})})
    assert json.loads(changes[".mcp.json"])["mcpServers"]["adrlint"] == SERVER


def test_a_hook_with_a_root_is_not_added_again(tmp_path):
    hooks = [{"command": 'adrlint --root "my app" hook cursor'}]
    changes = install(tmp_path, "cursor", {".cursor/hooks.json": json.dumps({"hooks": {"stop": hooks}})})
    assert json.loads(changes[".cursor/hooks.json"])["hooks"]["stop"] == hooks


@pytest.mark.parametrize(("folder", "is_told"), [(".", False), ("app", True)])
def test_below_the_top_level_it_says_what_the_hooks_check(tmp_path, folder, is_told):
    git(write_tree(tmp_path, {"app/a.txt": ""}), "init", "-q")
    with Project.open(tmp_path / folder).reading() as repo:
        add_agent(draft := Draft(repo), "claude")
    assert any("--root DIR" in note for note in draft.notes) == is_told


def test_comments_stay_with_their_lines(tmp_path):
    before = '// Ours.\n{\n  "url": "http://a/*b", // why\n  "hooks": { /* none */ },\n  "n": 1 // last\n}\n'
    after = install(tmp_path, "gemini", {".gemini/settings.json": before})[".gemini/settings.json"].decode()
    assert only_adds(before, after)
    assert '  "n": 1, // last\n  "mcpServers": {\n    "adrlint": {\n' in after
    assert install(tmp_path, "gemini") == {}


@pytest.mark.parametrize(
    "before",
    [
        'model = "x"  # ours',
        '[mcp_servers.other]\r\ncommand = "o"\r\n\r\n[features]\r\na = true\r\n',
        'mcp_servers = { other = { command = "o" } }\n',
        'mcp_servers.other.command = "o"\nmodel = "x"\n',
    ],
)
def test_toml_keeps_what_is_there(tmp_path, before):
    after = install(tmp_path, "codex", {".codex/config.toml": before})[".codex/config.toml"].decode()
    expected = tomllib.loads(before)
    expected.setdefault("mcp_servers", {})["adrlint"] = SERVER
    assert tomllib.loads(after) == expected
    assert only_adds(before, after)


@pytest.mark.parametrize(
    "handler", [{"command": "uv run adrlint hook claude"}, {"command": "adrlint", "args": ["hook", "claude"]}]
)
def test_the_user_s_own_way_to_run_it_is_left(tmp_path, handler):
    hooks = {event: [{"hooks": [handler]}] for event in HOSTS["claude"].events}
    files = {
        ".claude/settings.json": json.dumps({"hooks": hooks}),
        ".mcp.json": '{"mcpServers": {"adrlint": {"command": "uvx"}}}',
    }
    assert install(tmp_path, "claude", files) == {}


@pytest.mark.parametrize(
    ("name", "path", "content", "cause"),
    [
        ("claude", ".mcp.json", "{,}", "not valid JSON"),
        ("claude", ".mcp.json", "[]", "not a JSON object"),
        ("claude", ".mcp.json", b"\0\1\2", "binary"),
        ("cursor", ".cursor/hooks.json", '{"hooks": []}', "`hooks` is not a JSON object"),
        ("codex", ".codex/hooks.json", '{"hooks": {"Stop": {}}}', "`hooks.Stop` is not a list"),
        ("codex", ".codex/config.toml", "a = ", "not valid TOML"),
        ("codex", ".codex/config.toml", "[a]\nb = 1\n[a.b]\n", "line 3"),
        ("codex", ".codex/config.toml", "mcp_servers = 1", "not a table"),
    ],
)
def test_a_broken_file_is_named_and_nothing_is_written(tmp_path, name, path, content, cause):
    with pytest.raises(AdrlintError, match=f"^{path}: .*{cause}"):
        install(tmp_path, name, {path: content})
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [tmp_path / path]


def test_an_unknown_agent(tmp_path):
    with pytest.raises(AdrlintError, match="nearest valid name is 'claude'"):
        install(tmp_path, "cloud")
