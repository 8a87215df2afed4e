import pytest
from guidance_samples import LOG, record

from adrlint.engine.examples import repository_of
from adrlint.guidance.search import search
from adrlint.guidance.summary import summary_of

LONG = "Every reading is stored once and never changed, " + "so that it can be replayed " * 3 + "at will."
OPTIONS = "\n\n## Considered options\n\n1. Files\n2. One plain, wide table. It is small."


def summary(decision):
    return summary_of(repository_of(LOG | record(5, "Store", decision)).log.records[-1])


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("We *do* keep **one** [store](a.md)\nfor `**/*.csv`.", "We do keep one store for `**/*.csv`."),
        (f"{LONG} The rest is detail.", LONG),
        ("We keep:\n\n- readings\n- alarms", "We keep: readings; alarms"),
        ("### 1. One store\n\nIt is shared.", "One store. It is shared."),
        (f"Chosen option: Option 2.{OPTIONS}", "Chosen option: Option 2 (One plain, wide table)."),
        (f"Chosen option: **Option 1**, for now.{OPTIONS}", "Chosen option: Option 1 (Files), for now."),
        (f"Chosen option: Option 2 — a table.{OPTIONS}", "Chosen option: Option 2 — a table."),
        ("_Amended 2031-05-06: it moved._\n\nWe keep one store.", "We keep one store."),
        ("Update each store daily.", "Update each store daily."),
        ("<!-- Fill this in. -->", "Store"),
    ],
)
def test_summary(decision, expected):
    assert summary(decision) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Status: Accepted\n\nSupersedes: ADR-001\n", "Push"),
        ("**Status:** Accepted\n\n**Date:** 2031-01-05\n\nWe push.\n", "We push."),
        ("Status: Accepted\nDate: 2031-01-05\n\nOne rule: we push.\n", "One rule: we push."),
    ],
)
def test_a_header_is_not_the_decision(body, expected):
    files = {
        "docs/adr/0001-poll.md": "# 1. Poll\n\nStatus: Superseded\n",
        "docs/adr/0002-push.md": f"# 2. Push\n\n{body}",
    }
    assert summary_of(repository_of(files).log.records[-1]) == expected


@pytest.mark.parametrize("form", ["{}", "**{}**", "*{}*"])
def test_a_secret_shows_as_stars(form):
    token = "ghp_" + "q7Rt2Vx9Lm4Kp8Zs1Bn6Wd3Yc5Hf0Gj7Ae2U"
    assert summary(f"We sign in with {form.format(token)} for now.").count("*") >= len(token)
    assert "q7Rt" not in summary(f"We sign in with {form.format(token)} for now.")


def test_no_part_of_a_secret_is_taken_for_an_option_s_name():
    url = "postgres://app:" + "Zq8Lm3!Vt7Rk2(Wd4@db.internal/x"
    assert "Zq8" not in summary(
        f"Chosen option: Option 1.\n\n## Considered options\n\n1. Use {url}\n2. Files"
    )


@pytest.mark.parametrize("decision", ["word " * 500, "潮" * 2000])
def test_a_long_sentence_is_cut(decision):
    assert summary(decision).endswith("…")
    assert 300 < len(summary(decision)) < 410


FILES = (
    record(5, "Cache charts", "Charts are kept for a day.")
    | record(6, "Draw on the server", "The server draws, and caches nothing. 潮汐表を使う。")
    | record(7, "Write it in Go", "One binary is good.")
)


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("caching", [5, 6]),
        ("how do we use TIDES?", [2, 1]),
        ("server caches", [6, 5, 2]),
        ("go", [7, 4]),
        ("潮汐", [6]),
        ("submarine", []),
        ("", []),
        ("(*[", []),
    ],
)
def test_search(query, numbers):
    assert [int(match.record.number) for match in search(query, repository_of(LOG | FILES))] == numbers


def test_an_id_finds_its_record_first():
    assert search("adr-1", repository_of(LOG))[0].record.id == "ADR-0001"
