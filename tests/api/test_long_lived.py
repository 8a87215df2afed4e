"""After any edits, buffers and refreshes, a project that has lived long reports what a fresh one does."""

import gc
import json
import operator
import random
import weakref

import pytest
from report_samples import render
from versions import VERSIONS

from adrlint import Project
from adrlint.files.disk import Disk

from support import commit, write_tree


def outcome(project):
    return json.loads(render("json", project.check(extend_select=["stale-code-citation"])))


@pytest.mark.parametrize("seed", range(6))
def test_it_reports_what_a_fresh_one_does(tmp_path, seed):
    rng = random.Random(seed)
    lasting = commit(tmp_path / "lasting", {path: texts[0] for path, texts in VERSIONS.items() if texts[0]})
    project, buffers, seen = Project.open(lasting), {}, set()
    for step in range(30):
        path = rng.choice(sorted(VERSIONS))
        text = rng.choice(VERSIONS[path])
        if rng.random() < 0.5:
            buffers[path] = text
            project.update({path: text})
        else:
            (lasting / path).unlink(missing_ok=True) if text is None else write_tree(lasting, {path: text})
            project.refresh()
        if rng.random() < 0.3:
            # Work that a check does not do must leave no trace either.
            project.plan_fixes(project.check(select=["KN-28"]), unsafe=True)
        fresh = Project.open(lasting)
        fresh.services.lock = project.services.lock  # Spares starting a parser process for each step.
        fresh.update(buffers)
        expected = outcome(fresh)
        assert outcome(project) == expected, f"step {step}: {path}"
        seen.update(result["rule"] for result in expected["results"])
    assert len(seen) > 4


@pytest.mark.parametrize("seed", range(4))
def test_it_follows_what_is_typed_into_records(tmp_path, seed):
    """Such edits keep the listing, and so most of what is known of the log."""
    rng = random.Random(seed)
    files = {path: next(filter(None, texts)) for path, texts in VERSIONS.items() if path.endswith(".md")}
    project, buffers = Project.open(commit(tmp_path, files | {"CLAUDE.md": "Follow ADR-0002.\n"})), {}
    records = [record.path for record in project.records()]
    additions = ["", "This record supersedes ADR-0005.", "Date: 2031-01-01", "See [it](0001-poll.md#why)."]
    for step in range(40):
        path = rng.choice(records)
        text = rng.choice([text for text in VERSIONS[path] if text]) if step % 3 == 0 else files[path]
        buffers[path] = f"{text}\n{rng.choice(additions)}\n"
        project.update(buffers)
        fresh = Project.open(tmp_path)
        fresh.update(buffers)
        assert outcome(project) == outcome(fresh), f"step {step}: {path}"


def test_an_edit_to_a_record_keeps_what_does_not_involve_it(tmp_path):
    files = {path: texts[0] for path, texts in VERSIONS.items() if texts[0]}
    project = Project.open(commit(tmp_path, files))

    def known_after(path):
        project.update({path: f"{files[path]}\nTea is at four.\n"})
        with project.reading() as repo:
            [link] = repo.log.links_of(repo.log.by_key["docs/adr/0001-poll.md"])
            return link, repo.cited_in(repo.workspace.text("CLAUDE.md"))

    link, cited = known_after("docs/guide.md")
    assert list(map(operator.is_, known_after("docs/adr/0005-http.md"), (link, cited))) == [True, True]
    assert list(map(operator.is_, known_after("docs/adr/0002-push.md"), (link, cited))) == [False, False]


def test_a_shared_id_follows_the_status_of_each_record_that_has_it(tmp_path):
    paths = ["docs/adr/0001-poll.md", "docs/adr/0002-push.md", "docs/adr/0002-queue.md"]
    project = Project.open(commit(tmp_path, {path: next(filter(None, VERSIONS[path])) for path in paths}))
    for status, expected in (("Rejected", "queue"), ("Accepted", "push")):
        project.update({paths[1]: f"# 2. Push\n\nStatus: {status}\n"})
        with project.reading() as repo:
            assert [link.target.slug for link in repo.log.links_of(repo.log.records[0])] == [expected]


def test_an_edit_lets_go_of_what_it_replaces(tmp_path):
    project = Project.open(
        write_tree(tmp_path, {path: texts[0] for path, texts in VERSIONS.items() if texts[0]})
    )
    alive = []
    for number in range(10):
        edited = {
            path: f"{VERSIONS[path][0]}\nNote {number}.\n" for path in ("CLAUDE.md", "docs/adr/0001-poll.md")
        }
        project.update(edited)
        outcome(project)
        with project.reading() as repo:
            alive += map(weakref.ref, (repo, *map(repo.workspace.text, edited)))
    del repo
    gc.collect()
    assert sum(each() is not None for each in alive) == 3


def test_a_recheck_reads_no_page_again(tmp_path, monkeypatch):
    pages = {f"notes/{n}.md": "See ADR-0001.\n" if n % 2 else "Tea is at four.\n" for n in range(6)}
    files = {path: texts[0] for path, texts in VERSIONS.items() if texts[0]}
    project, read, original = Project.open(commit(tmp_path, files | pages)), [], Disk.read
    monkeypatch.setattr(
        Disk, "read", lambda disk, path, limit: read.append(path) or original(disk, path, limit)
    )
    project.check()
    assert set(read) >= pages.keys()
    read.clear()
    project.update({"CLAUDE.md": "Follow ADR-0002.\n"})
    project.check()
    assert not [path for path in read if path.endswith(".md") and path in files | pages]


def test_a_link_shows_the_buffer_of_its_target(tmp_path):
    write_tree(tmp_path, {"AGENTS.md": "Old.\n"})
    try:
        (tmp_path / "CLAUDE.md").symlink_to("AGENTS.md")
    except OSError:
        pytest.skip("this system makes no links")
    project = Project.open(tmp_path)
    for buffer, expected in ((None, "Old.\n"), ("New.\n", "New.\n"), (None, "Old.\n")):
        project.update({"AGENTS.md": buffer})
        with project.reading() as repo:
            assert repo.workspace.text("CLAUDE.md").text == expected


def test_the_log_lasts_until_a_record_or_the_listing_changes(tmp_path):
    project = Project.open(commit(tmp_path, {path: texts[0] for path, texts in VERSIONS.items() if texts[0]}))

    def log_after(buffers):
        project.update(buffers)
        with project.reading() as repo:
            return repo.log

    first = log_after({})
    assert log_after({"CLAUDE.md": "Be brief.\n"}) is first
    with_a_new_file = log_after({"docs/new.md": "Tea.\n"})
    assert with_a_new_file is not first
    assert log_after({"docs/new.md": "Coffee.\n"}) is with_a_new_file
    poll = "docs/adr/0001-poll.md"
    assert log_after({"docs/new.md": None, poll: VERSIONS[poll][1]}).by_key[poll].status == "accepted"


def test_a_dead_link_of_a_record_follows_the_files_that_buffers_add(tmp_path):
    record = "# 1. Brew tea\n\nStatus: Accepted\n\nSee the [kettle](../kettle.md).\n"
    project = Project.open(commit(tmp_path, {"docs/adr/0001-brew-tea.md": record}))

    def dead_links_after(buffers):
        project.update(buffers)
        return [result.path for result in project.check(select=["broken-link"]).results]

    assert dead_links_after({"docs/cup.md": "A cup.\n"}) == ["docs/adr/0001-brew-tea.md"]
    assert dead_links_after({"docs/kettle.md": "A kettle.\n"}) == []
    assert dead_links_after({"docs/kettle.md": None}) == ["docs/adr/0001-brew-tea.md"]


def test_one_name_may_stand_for_a_list_and_a_folder_may_hold_only_buffers(tmp_path):
    files = {path: texts[0] for path, texts in VERSIONS.items() if texts[0]}
    project = Project.open(write_tree(tmp_path, files), homes="docs/adr")
    project.update(dict.fromkeys(("CLAUDE.md", "app/AGENTS.md"), "Updates follow ADR-0001.\n"))
    report = project.check(select="stale-citation", paths="app")
    assert [result.path for result in report.findings] == ["app/AGENTS.md"]
