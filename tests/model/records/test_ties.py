"""A question about one record reads few others, and has the answer that reading all would give."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adrlint.engine.examples import repository_of
from adrlint.model.records.links import LinkReader
from adrlint.model.records.model import Relation
from adrlint.model.records.naming import Naming

OLD, NEW = "docs/adr/0007-old-way.md", "docs/adr/0012-this.md"
FILES = {
    OLD: "# 7. Old way\n\nStatus: Accepted\n",
    "docs/adr/0008-other.md": "# 8. Other\n\nStatus: Accepted\n\nSee ADR-0007.\n\nIt replaces step 7.\n",
}


def sources(files, is_all_read):
    log = repository_of(FILES | files).log
    if is_all_read:
        log.ties.read_all()
    return [new.key for relation in Relation for new in log.ties.sources(relation, log.by_key[OLD])]


@pytest.mark.parametrize(
    "text",
    [
        "Supersedes 7",
        "Supersedes ADRs 3 and 7",
        "Supersedes ADR7",
        "Supersedes ADR\\-7.2",
        "AMENDS: 3, 7",
        "Predecessor: ADR 7",
        "Status: Superseded by 7",
        "Supersedes [it](0003-Old_Way.md)",
        "Supersedes [the first. The old](0003-x.md) and <!-- one. Two --> ADR-7",
        "Supersedes the 7-renamed.md",
        "Supersedes [it](0003-old%20way.md)",
        "Supersedes [it][old]\n\n## Context\n\n[old]: 0007-old-way.md",
        "- Supersedes:\n  - ADR-3\n\n  - ADR-7",
        "**Supersedes:** <!-- which\nones -->\n\n- ADR-7",
        "## Supersedes\n\nADR-3\n\nADR-7\n\n## Context",
        "## Supersedes\n\n```\n\n# a comment\n```\n\nADR-7",
        "Supersedes\n----------\n\nADR-7",
        "| Date | Status | Supersedes |\n|---|---|---|\n| Today | Accepted. Agreed | 7 |",
        "## Context\n\nSlow.\n\nADR-7, which polled,\nis superseded by this record.",
        "<div>\nSupersedes\n- ADR-7\n</div>",
        "A timer polls. " * 2000 + "This ADR supersedes ADR-7.",
        "Заменяет ADR-7",
        "LÖST ADR-7 ab",
        "ADR-7 を置き換える",
        "改訂対象: ADR-7",
        "It replaces a timer.\n\n" * 200 + "This ADR supersedes ADR-7.",
    ],
    ids=lambda text: text[-50:],
)
def test_a_link_is_found_from_its_target(text):
    assert sources({NEW: f"# 12. This\n\n{text}\n"}, is_all_read=False) == [NEW]


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("md", "---\nsupersededBy:\n\n  - 7\n---\n# This\n"),
        ("md", "---\nlinks:\n  - target: 7\n\n    kind: Amends\n---\n# This\n"),
        ("rst", "This\n====\n\nSupersedes\n----------\n\n`it <0007-old-way.md>`_\n"),
    ],
)
def test_so_is_one_in_another_form(extension, text):
    path = f"docs/adr/0012-this.{extension}"
    assert sources({path: text}, is_all_read=False) == [path]


VERBS = ["Supersedes", "supersedes:", "**Amends**", "## Replaces", "Superseded by", "Successor:", "取代"]
NAMES = ["ADR-7", "adr 7", "7", "0007", "[7](0003-x.md)", "0003-old-way.md", "[it][old]", "[old]: 0007-a.md"]
BETWEEN = [" ", ". ", "\n", "\n\n", "\n- ", "\n\n  - ", "\n> ", "\n---\n", " | ", " |\n|-|-|\n| ", " and "]
BETWEEN += ["\n```\n", "<!--", "-->", "\n<p>\n"]
PIECES = st.tuples(st.sampled_from([*VERBS, *NAMES, "Status:", "# A", "step"]), st.sampled_from(BETWEEN))


@given(st.lists(PIECES, max_size=6))
def test_any_text_has_the_links_that_a_full_reading_finds(pieces):
    files = {NEW: "# 12. This\n\n" + "".join(map("".join, pieces))}
    assert sources(files, is_all_read=False) == sources(files, is_all_read=True)


def test_a_successor_confirms_a_status_that_has_no_verb():
    files = {
        OLD: "# 7. Old way\n\nStatus: Deprecated, see ADR-12\n",
        NEW: "# 12. This\n\nStatus: Accepted\n\n## Context\n\nThe superseded ADR-7 polled.\n",
    }
    log = repository_of(FILES | files).log
    assert log.targets(log.by_key[NEW], Relation.SUPERSEDES) == [log.by_key[OLD]]


def test_a_record_that_confirms_many_is_not_read_again_for_each(monkeypatch):
    numbers, read, original = range(20, 60), [], Naming.references
    files = {f"docs/adr/00{n}-way.md": f"# {n}. Way\n\nStatus: Deprecated, see ADR-12\n" for n in numbers}
    text = " ".join(f"The superseded ADR-{n} polled." for n in numbers)
    log = repository_of(files | {NEW: f"# 12. This\n\nStatus: Accepted\n\n## Context\n\n{text}\n"}).log
    monkeypatch.setattr(
        Naming, "references", lambda *given, **named: read.append(1) or original(*given, **named)
    )
    assert len(log.targets(log.by_key[NEW], Relation.SUPERSEDES)) == len(numbers)
    assert len(read) < 5 * len(numbers)


def test_a_record_that_only_mentions_another_is_not_read(monkeypatch):
    read, original = [], LinkReader.read
    monkeypatch.setattr(LinkReader, "read", lambda self, one: read.append(one.key) or original(self, one))
    log = repository_of(FILES | {NEW: "# 12. This\n\nStatus: Accepted\nSupersedes: ADR-7\n"}).log
    assert log.is_certainly_dead(log.by_key[OLD])
    assert read == [OLD, NEW]
