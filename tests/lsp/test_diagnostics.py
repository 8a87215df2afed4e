import sys

import pytest
from lsprotocol import types

from editing import RECORDS, STALE, columns, editing
from support import commit, posix_only, write_tree

pytestmark = pytest.mark.asyncio(loop_scope="session")
BATCH = "docs/adr/0003-batch.md"
RETIRED = RECORDS[BATCH].replace("Accepted", "Deprecated")


async def test_an_unsaved_buffer_is_checked_and_the_disk_counts_again_when_it_closes(editor, tmp_path):
    editor.start_on(tmp_path, {"AGENTS.md": "Follow ADR-0002.\n"})
    assert await editor.type("AGENTS.md", "Follow ADR-0002.\n") == []
    [found] = await editor.type("AGENTS.md", "\nFollow ADR-0001.\n")
    assert (found.code, found.source, columns(found.range)) == (STALE, "adrlint", (1, 7, 15))
    assert found.severity == types.DiagnosticSeverity.Error
    assert found.related_information[0].location.uri == editor.uri("docs/adr/0001-poll.md")
    editor.close("AGENTS.md")
    await editor.until(lambda: not editor.codes("AGENTS.md"))
    assert (tmp_path / "AGENTS.md").read_text() == "Follow ADR-0002.\n"


async def test_an_edit_brings_and_clears_results_at_every_site_in_closed_files(editor, tmp_path):
    citing = {"AGENTS.md": "Follow ADR-0003.\n\nObey ADR-0003.\n", "a b/é/CLAUDE.md": "Follow ADR-0003.\n"}
    editor.start_on(tmp_path, citing)
    await editor.type(BATCH, RETIRED)
    assert [editor.codes(path) for path in citing] == [[STALE, STALE], [STALE]]
    await editor.type(BATCH, RECORDS[BATCH])
    assert [editor.codes(path) for path in citing] == [[], []]


async def test_only_the_last_of_a_burst_of_edits_counts(editor, tmp_path):
    editor.start_on(tmp_path)
    for lines in range(30):
        editor.send("AGENTS.md", "\n" * lines + "Follow ADR-0001.\n")
    [found] = await editor.type("AGENTS.md", "Obey ADR-0001.\n")
    assert columns(found.range) == (0, 5, 13)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Rules\r\n\r\n🚀🚀 Follow ADR-0001.\r\n", (2, 12, 20)),
        ("\ufeffFollow ADR-0001.\n", (0, 8, 16)),
        ("One\x0ctwo\u2028three.\n\nFollow ADR-0001.\n", (2, 7, 15)),
    ],
)
async def test_columns_are_in_utf_16(editor, tmp_path, text, expected):
    editor.start_on(tmp_path)
    [found] = await editor.type("AGENTS.md", text)
    assert columns(found.range) == expected
    assert columns((await editor.hover("AGENTS.md", *expected[:2])).range) == expected
    assert await editor.hover("AGENTS.md", expected[0], expected[1] - 1) is None


async def test_the_byte_order_mark_of_a_closed_file_takes_no_column(editor, tmp_path):
    editor.start_on(tmp_path, {"AGENTS.md": "Follow ADR-0001.\r\n".encode("utf-16")})
    await editor.until(lambda: editor.codes("AGENTS.md"))
    assert columns(editor.diagnostics("AGENTS.md")[0].range) == (0, 7, 15)


async def test_an_unconfirmed_row_is_a_hint_that_says_so(editor, tmp_path):
    editor.start_on(tmp_path)
    [found] = await editor.type("AGENTS.md", "Follow ADR-01.\n")
    assert found.severity == types.DiagnosticSeverity.Hint
    assert found.message.startswith("Unconfirmed: ")
    assert "ADR-0001" in found.message.split("\n")[1]


async def test_changes_on_disk_are_followed(editor, tmp_path):
    editor.start_on(tmp_path, {"AGENTS.md": "Follow ADR-0003.\n"})
    await editor.type("notes.md", "")
    assert [each.method for each in editor.registrations] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    write_tree(tmp_path, {BATCH: RETIRED})
    editor.tell_of_change(BATCH)
    await editor.until(lambda: editor.codes("AGENTS.md") == [STALE])
    (tmp_path / "AGENTS.md").unlink()
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document("notes.md")))
    await editor.until(lambda: not editor.codes("AGENTS.md"))


async def test_each_folder_has_its_own_log_and_takes_its_results_along(editor, tmp_path):
    citing = {"AGENTS.md": "Follow ADR-0003.\n"}
    editor.start_on(tmp_path / "one", citing)
    other = commit(tmp_path / "one-more", RECORDS | {BATCH: RETIRED})
    editor.send(other / "AGENTS.md", citing["AGENTS.md"])
    editor.set_folders(editor.root, other)
    await editor.until(lambda: editor.codes(other / "AGENTS.md") == [STALE])
    assert await editor.type("AGENTS.md", citing["AGENTS.md"]) == []
    editor.set_folders(editor.root)
    await editor.until(lambda: not editor.codes(other / "AGENTS.md"))


async def test_a_folder_within_a_repository_sees_its_log_and_shows_only_its_own_files(editor, tmp_path):
    editor.start_on(tmp_path / "unrelated")
    editor.root = commit(
        tmp_path / "whole", RECORDS | dict.fromkeys(("AGENTS.md", "app/AGENTS.md"), "Follow ADR-0001.\n")
    )
    editor.set_folders(editor.root / "app")
    await editor.type("app/notes.md", "")
    assert (editor.codes("app/AGENTS.md"), editor.codes("AGENTS.md")) == ([STALE], [])


async def test_what_lies_outside_every_folder_is_left_alone(editor, tmp_path):
    editor.start_on(tmp_path / "inside")
    for path in (tmp_path / "AGENTS.md", "untitled:Untitled-1"):
        editor.send(path, "Follow ADR-0001.\n")
        editor.send(path, "Obey ADR-0001.\n")
        assert await editor.hover(path, 0, 8) is None
        assert await editor.actions(path, 0) == []
    assert await editor.type("AGENTS.md", "Follow ADR-0001.\n")
    assert editor.codes(tmp_path / "AGENTS.md") == editor.client.messages == []


async def test_opening_an_ignored_file_does_not_add_it_to_the_repository(editor, tmp_path):
    editor.start_on(tmp_path, {".gitignore": "out/\n", "out/AGENTS.md": ""})
    assert await editor.type("out/AGENTS.md", "Follow ADR-0001.\n") == []
    assert "Poll for updates" in (await editor.hover("out/AGENTS.md", 0, 8)).contents.value


async def test_an_open_file_follows_whether_git_ignores_it(editor, tmp_path):
    editor.start_on(tmp_path, {".gitignore": "out/\n", "out/AGENTS.md": ""})
    assert await editor.type("out/AGENTS.md", "Follow ADR-0001.\n") == []
    for rules, codes in (("", [STALE]), ("out/\n", [])):
        (tmp_path / ".gitignore").write_text(rules)
        editor.tell_of_change(".gitignore")
        await editor.type("out/AGENTS.md", "Follow ADR-0001.\n")
        assert editor.codes("out/AGENTS.md") == codes
    (tmp_path / "out/AGENTS.md").unlink()
    editor.tell_of_change("out/AGENTS.md")
    assert await editor.type("out/AGENTS.md", "Follow ADR-0001.\n") == []


async def test_a_rule_that_cannot_finish_is_one_message(editor, tmp_path):
    front = "---\nadrlint:\n  forbidden-pattern: '^(a|aa)+$'\n  paths: src/\n---\n"
    editor.start_on(tmp_path, {BATCH: front + RECORDS[BATCH], "src/a.txt": "a" * 60 + "!"})
    await editor.until(lambda: editor.client.messages)
    await editor.type("AGENTS.md", "")
    [message] = editor.client.messages
    assert "could not finish" in message.message and "Error(" not in message.message


@posix_only
async def test_files_keep_the_names_that_the_editor_gave_them_through_links(editor, tmp_path):
    editor.start_on(tmp_path / "real", {"AGENTS.md": "", "app/AGENTS.md": "Follow ADR-0001.\n"})
    (tmp_path / "real/CLAUDE.md").symlink_to("AGENTS.md")
    (tmp_path / "link").symlink_to("real")
    editor.root = tmp_path / "link"
    editor.set_folders(editor.root)
    await editor.type("CLAUDE.md", "Follow ADR-0001.\n")
    assert [editor.codes(path) for path in ("CLAUDE.md", "app/AGENTS.md", "AGENTS.md")] == [
        [STALE],
        [STALE],
        [],
    ]


async def test_a_broken_configuration_is_one_message_until_it_is_mended(editor, tmp_path):
    editor.start_on(tmp_path, {"adrlint.toml": "selct = []\n"})
    assert await editor.type("AGENTS.md", "Follow ADR-0001.\n") == []
    assert await editor.hover("AGENTS.md", 0, 8) is None
    assert await editor.actions("AGENTS.md", 0) == []
    [found] = await editor.type("adrlint.toml", "\n\nselect = = \n")
    assert found.range.start.line == 2
    [message] = editor.client.messages
    assert "adrlint.toml: unknown key 'selct'" in message.message
    assert await editor.type("adrlint.toml", "") == []
    assert editor.codes("AGENTS.md") == [STALE]


async def test_secrets_are_hidden(editor, tmp_path):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6"
    editor.start_on(
        tmp_path, {BATCH: f"# 3. Use {token}\n\nStatus: Deprecated\n\n## Decision\n\nSend {token}.\n"}
    )
    found = await editor.type("AGENTS.md", f"Follow ADR-0003. See [it](docs/adr/0009-{token}.md). ADR-\n")
    at_end = types.CompletionParams(editor.document("AGENTS.md"), types.Position(0, 999))
    said = [found, await editor.hover("AGENTS.md", 0, 8), await editor.actions("AGENTS.md", 0)]
    said += [await editor.client.text_document_completion_async(at_end)]
    assert all("****" in repr(each) and token not in repr(each) for each in said)


async def test_a_plain_client_with_utf_8_is_served_without_any_socket(tmp_path):
    watched = (
        "import os, sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9));"
        "from adrlint.cli.main import run_and_exit; run_and_exit()"
    )
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    command = [sys.executable, "-c", watched, "server", "--stdio"]
    async with editing(
        types.ClientCapabilities(general=general), command, commit(tmp_path, RECORDS)
    ) as editor:
        assert editor.started.capabilities.position_encoding == "utf-8"
        [found] = await editor.type("AGENTS.md", "🚀 Follow\xa0ADR-0001.\n")
        assert columns(found.range) == (0, 13, 21)
        assert columns((await editor.hover("AGENTS.md", 0, 21)).range) == (0, 13, 21)
        assert list((await editor.actions("AGENTS.md", 0))[-1].edit.changes) == [editor.uri("AGENTS.md")]
        assert editor.registrations == []
