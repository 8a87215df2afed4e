import pytest

from adrlint.engine.examples import repository_of
from adrlint.topics.chains.claim import (
    Dangles,
    FormsCycle,
    IsUnmarked,
    IsUnmarkedAmendment,
    LacksBacklink,
    LacksSuccessor,
)

from support import lint, rows, ruling_on

SOUND = {
    "docs/adr/0001-tape.md": "# 1. Tape\n\nStatus: Superseded by ADR-2\n",
    "docs/adr/0002-disk.md": "# 2. Disk\n\nStatus: Accepted\nSupersedes: ADR-1\n",
    "docs/adr/0003-fonts.md": "# 3. Fonts\n\nStatus: Accepted\n",
}


@pytest.mark.parametrize(
    "lie",
    [
        lambda link, tape, disk, fonts: LacksBacklink(link, tape, fonts),
        lambda link, tape, disk, fonts: LacksBacklink(link, tape, disk),
        lambda link, tape, disk, fonts: IsUnmarked(link, fonts, disk),
        lambda link, tape, disk, fonts: IsUnmarked(link, tape, disk),
        lambda link, tape, disk, fonts: IsUnmarkedAmendment(link, fonts, disk),
        lambda link, tape, disk, fonts: LacksSuccessor(tape),
        lambda link, tape, disk, fonts: LacksSuccessor(fonts),
        lambda link, tape, disk, fonts: Dangles(link._replace(target=None, is_dangling=True)),
        lambda link, tape, disk, fonts: FormsCycle((tape, disk)),
    ],
)
def test_a_lying_detector_is_refuted(lie):
    repo = repository_of(SOUND)
    [link] = repo.log.links_of(repo.log.records[0])
    ruling = ruling_on(lie(link, *repo.log.records), link.span, repo)
    assert (ruling.verdict, ruling.precedent) == ("refuted", "confirm")


def results(rule, tape, **more):
    return lint(SOUND | {"docs/adr/0001-tape.md": f"# 1. Tape\n\n{tape}\n"} | more, rule).results


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Status: Superseded (2031-03-04)", "finding"),
        ("Status: Superseded\n\nNote: backups now go as ADR-3 describes.", "unconfirmed"),
        ("Status: Superseded\n\n## Afterword\n\nIt was replaced by object storage.", "unconfirmed"),
        (f"Status: Superseded\n\n## Sites\n\n{'İzmir, ' * 20}but it was replaced.", "unconfirmed"),
        ("Status: Superseded by ADR-20310304-01", "refuted"),
        ("> Superseded\n\nStatus: Accepted", "unconfirmed"),
    ],
)
def test_a_successor_is_absent_only_if_it_could_be_nowhere(text, verdict):
    [result] = results("no-successor", text, **{"docs/adr/0002-disk.md": "# 2. Disk\n"})
    assert result.verdict == verdict


@pytest.mark.parametrize(("heading", "verdict"), [("Notes", "finding"), ("ADR-4: Cloud", "unconfirmed")])
def test_an_id_that_is_defined_elsewhere_leaves_a_link_open(heading, verdict):
    more = {"docs/adr/0005-ink.md": "# 5. Ink\n", "docs/storage.md": f"# Storage\n\n## {heading}\n"}
    [result] = results("dangling-supersede", "Status: Superseded by ADR-4", **more)
    assert result.verdict == verdict


@pytest.mark.parametrize(("words", "verdict"), [("", "finding"), (", bare kopiene", "unconfirmed")])
def test_a_loop_needs_certain_links(words, verdict):
    disk = f"# 2. Disk\n\nStatus: Superseded by ADR-1{words}\n"
    [result] = results("supersede-cycle", "Status: Superseded by ADR-2", **{"docs/adr/0002-disk.md": disk})
    assert result.verdict == verdict


@pytest.mark.parametrize(("claim", "is_safe"), [("", True), ("Supersedes: ADR-1\n", False)])
def test_a_link_back_is_safe_only_if_no_other_record_claims_the_old_one(claim, is_safe):
    disk = f"# 2. Disk\n\nStatus: Accepted\n{claim}"
    [result] = results("missing-backlink", "Status: Superseded by ADR-3", **{"docs/adr/0002-disk.md": disk})
    assert (result.verdict, result.fix.is_safe) == ("finding", is_safe)


def test_a_word_of_the_old_record_s_name_postpones_nothing():
    files = {
        "adr/0001-send-once.md": "# 1. Send once\n\nStatus: Accepted\n",
        "adr/0002-retry.md": "# 2. Retry\n\nStatus: Accepted\n\nSupersedes [ADR-0001](0001-send-once.md)\n",
    }
    assert rows(files, "unmarked-predecessor") == ["unmarked-predecessor finding adr/0001-send-once.md:3"]
