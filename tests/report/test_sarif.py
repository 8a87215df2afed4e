import gzip
import json
from dataclasses import replace

import pytest
from report_samples import LOG, NEW, OLD, REFUTED, STALE, UNCONFIRMED, many_sites, render, with_fix

from adrlint.cli.main import main
from adrlint.engine.rules import Rule
from adrlint.report import sarif
from adrlint.report.line_hash import LineHashes
from adrlint.verifier.claims import State

from support import PROJECT, adrlint, lint, write_tree


def run_of(report):
    return accepted_run(render("sarif", report))


def accepted_run(text):
    """The one run of a log, checked for what GitHub requires and against its limits."""
    log = json.loads(text)
    assert log["$schema"] and log["version"] == "2.1.0"
    (run,) = log["runs"]
    driver = run["tool"]["driver"]
    assert driver["name"] and driver["semanticVersion"] and driver["rules"]
    assert run["columnKind"] == "unicodeCodePoints"
    for rule in driver["rules"]:
        assert rule["id"] and rule["help"]["text"] and len(rule["name"]) <= 255
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
        assert len(rule["properties"]["tags"]) <= 10 and "security-severity" not in rule["properties"]
    for result in run["results"]:
        assert result["message"]["text"] and result["partialFingerprints"]["primaryLocationLineHash"]
        assert driver["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert "suppressions" not in result
        assert len(result["locations"]) == 1 and len(result.get("relatedLocations", [])) <= 100
        for location in result["locations"] + result.get("relatedLocations", []):
            region = location["physicalLocation"]["region"]
            assert uri_of(location) and not uri_of(location).startswith("/")
            assert all(region[key] >= 1 for key in ("startLine", "startColumn", "endLine", "endColumn"))
    return run


def uri_of(location):
    return location["physicalLocation"]["artifactLocation"]["uri"]


@pytest.mark.parametrize("name", sorted(path.stem for path in (PROJECT / "corpus").glob("*.toml")))
def test_the_corpus_has_what_github_requires(name):
    assert accepted_run(adrlint(PROJECT, "--root", f"corpus/{name}", "--format", "sarif").stdout)["results"]


def test_a_run_without_a_home_still_has_rules_and_coverage():
    run = run_of(lint({"README.md": "Hello\n"}))
    assert run["results"] == []
    assert {row["state"] for row in run["properties"]["coverage"]} == {"N/A"}


@pytest.mark.parametrize(("severity", "level"), [("high", "error"), ("medium", "warning"), ("low", "note")])
def test_severity_sets_the_level(severity, level):
    files = STALE | {"adrlint.toml": f'severity = {{ stale-citation = "{severity}" }}'}
    assert [result["level"] for result in run_of(lint(files, "stale-citation"))["results"]] == [level]


def test_an_unconfirmed_row_is_a_note_that_says_so():
    files = UNCONFIRMED | {"adrlint.toml": 'severity = { KN-28 = "high" }'}
    (result,) = run_of(lint(files, "unmarked-amendment"))["results"]
    assert result["level"] == "note"
    assert result["message"]["text"].startswith("Unconfirmed: ")


def test_refuted_rows_open_no_alert():
    run = run_of(lint(REFUTED, "stale-citation"))
    assert run["results"] == []
    assert run["properties"]["verification"]["refuted"] == 1


def test_the_message_links_to_the_other_end():
    (result,) = run_of(lint(STALE, "stale-citation"))["results"]
    (related,) = result["relatedLocations"]
    assert uri_of(related) == OLD
    assert f"[{OLD}:3]({related['id']})" in result["message"]["text"]


def test_repository_text_makes_no_link_or_placeholder():
    report = lint(STALE, "stale-citation")
    (result,) = report.results
    odd = replace(result, candidate=result.candidate._replace(message="see [here](1) {0}"))
    text = run_of(replace(report, results=[odd]))["results"][0]["message"]["text"]
    assert text.startswith(r"see \[here\](1) {{0}}")


def test_a_fix_keeps_its_edits_and_its_safety():
    (fix,) = run_of(with_fix(STALE))["results"][0]["fixes"]
    (change,) = fix["artifactChanges"]
    region = {"startLine": 1, "startColumn": 16, "endLine": 1, "endColumn": 24}
    assert fix["properties"] == {"safety": "unsafe"}
    assert change["artifactLocation"]["uri"] == "CLAUDE.md"
    assert change["replacements"] == [{"deletedRegion": region, "insertedContent": {"text": "ADR-0002"}}]


def apply_replacements(file, replacements):
    lines = file.read_bytes().decode().splitlines(keepends=True)
    text = "".join(lines)
    for replacement in reversed(replacements):
        region = replacement["deletedRegion"]
        start, end = (
            len("".join(lines[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1
            for side in ("start", "end")
        )
        text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
    file.write_bytes(text.encode())


def test_applying_the_exported_fixes_is_the_same_as_fixing(tmp_path):
    files = {
        OLD: "# 1. Poll for updates\r\n\r\nStatus: Superseded by ADR-0002\r\n",
        NEW: "# 2. Push updates\r\n\r\nStatus: Accepted\r\n",
        "CLAUDE.md": "# Rules\r\n\r\n😀 Follow ADR-0001.\r\n",
    }
    fixed, patched = (write_tree(tmp_path / name, files) for name in ("fixed", "patched"))
    adrlint(fixed, "--fix")
    for result in accepted_run(adrlint(patched, "--format", "sarif").stdout)["results"]:
        for change in result["fixes"][0]["artifactChanges"]:
            apply_replacements(patched / change["artifactLocation"]["uri"], change["replacements"])
    for path in (NEW, "CLAUDE.md"):
        assert (patched / path).read_bytes() == (fixed / path).read_bytes() != files[path].encode()


def test_a_fix_that_renames_is_left_out():
    assert "fixes" not in run_of(with_fix(STALE, renames=((OLD, "docs/adr/x.md"),)))["results"][0]


@pytest.mark.parametrize(
    ("path", "uri"), [("docs/a b#é%.md", "docs/a%20b%23%C3%A9%25.md"), ("a:b\udcff.md", "a%3Ab%FF.md")]
)
def test_uris_are_percent_encoded(path, uri):
    (result,) = run_of(lint(LOG | {path: "Updates follow ADR-0001.\n"}, "stale-citation"))["results"]
    assert uri_of(result["locations"][0]) == uri


def test_a_symbolic_link_is_reported_at_its_target(tmp_path):
    write_tree(tmp_path, LOG | {"notes/three.md": "# 3. Retry\n"})
    (tmp_path / "docs/adr/0003-retry.md").symlink_to("../../notes/three.md")
    run = accepted_run(adrlint(tmp_path, "--select", "status-missing", "--format", "sarif").stdout)
    assert [uri_of(result["locations"][0]) for result in run["results"]] == ["notes/three.md"]


def test_a_large_group_keeps_the_related_locations_that_github_keeps():
    (result,) = run_of(lint(many_sites(150), "wrong-home-reference"))["results"]
    assert len(result["relatedLocations"]) == 100


def test_a_rule_with_long_text_is_cut_to_the_limits():
    rule = Rule("CONTRACT/" + "n" * 300, {"severity": "low", "message": "word " * 400}, "rules/x.toml")
    (descriptor,) = run_of(replace(lint(LOG), rules=[rule], results=[]))["tool"]["driver"]["rules"]
    assert descriptor["shortDescription"]["text"].endswith("…")
    assert "markdown" not in descriptor["help"]


@pytest.fixture
def crowded():
    pages = {f"part-{number}/AGENTS.md": "Updates follow ADR-0001.\n" for number in range(40)}
    return lint(STALE | pages, "stale-citation")


def notifications(run):
    return [note["message"]["text"] for note in run["invocations"][0]["toolExecutionNotifications"]]


def test_past_the_limit_the_least_serious_results_go(crowded, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 2)
    run = run_of(crowded)
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    assert notifications(run) == ["39 results are left out to stay within GitHub's limits"]


def test_past_what_github_keeps_the_run_warns(tmp_path, monkeypatch, capsys):
    root = write_tree(tmp_path, {f"adr/000{n}-a.md": f"# {n}. A\n\nStatus: Superseded\n" for n in (1, 2)})
    for most, expected in ((2, 0), (1, 1)):
        monkeypatch.setattr(sarif, "MOST_KEPT", most)
        main(["--root", str(root), "--format", "sarif"])
        warning = "GitHub keeps only 1 of these 2 results"
        assert [stream.count(warning) for stream in capsys.readouterr()] == [expected, expected]


def test_results_go_until_the_upload_is_small_enough(crowded, monkeypatch):
    limit = len(gzip.compress(render("sarif", crowded).encode())) - 200
    monkeypatch.setattr(sarif, "MOST_GZIPPED_BYTES", limit)
    text = render("sarif", crowded)
    assert len(gzip.compress(text.encode())) <= limit
    assert 0 < len(accepted_run(text)["results"]) < 41


def test_a_blocked_run_is_not_successful():
    report = lint(LOG)
    run = run_of(replace(report, surveys=[report.coverage[0]._replace(state=State.BLOCKED, detail="why")]))
    assert run["invocations"][0]["executionSuccessful"] is False
    assert "blocked (why)" in notifications(run)[0]


def test_the_line_hash_of_an_empty_file_is_the_one_that_github_computes():
    assert LineHashes(b"").of_line(1) == "c129715d7a2bc9a3:1"


def test_the_line_hash_counts_utf16_units():
    units = [ord("a"), 0xD83D, 0xDE00, 10, 65535] + [0] * 95
    expected = sum(unit * 37**power for power, unit in enumerate(reversed(units))) % 2**64
    assert LineHashes("first\na😀\n".encode()).of_line(2) == f"{expected:x}:1"


def test_the_line_hash_ignores_blanks_and_line_ends():
    assert LineHashes(b"x\r\n a\tb\rc").of_line(2) == LineHashes(b"ab\nc").of_line(1)


def test_equal_lines_are_numbered():
    hashes = LineHashes((b"a" * 120 + b"\n") * 2)
    assert hashes.of_line(2) == hashes.of_line(1).replace(":1", ":2")
