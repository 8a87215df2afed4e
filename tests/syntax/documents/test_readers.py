from collections import deque

import pytest

from adrlint.base.text import TextFile
from adrlint.syntax.documents import model
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import passage_at, sentence_at

SAME_PAGE = {
    "a.md": "# Tïtle\n\nSee [one](b.md).\n\n## Part\n\n- item\n\n<!-- note -->\n\n```\ncode\n```\n",
    "a.rst": "Tïtle\n=====\n\nSee `one <b.md>`_.\n\nPart\n----\n\n- item\n\n.. note\n\n.. code::\n\n  code\n",
    "a.adoc": "= Tïtle\n\nSee link:b.md[one].\n\n== Part\n\n* item\n\n// note\n\n----\ncode\n----\n",
}


@pytest.mark.parametrize("path", SAME_PAGE)
def test_every_format_gives_the_same_blocks(path):
    document = parse(TextFile(path, SAME_PAGE[path]))
    assert [block.kind.value for block in document.blocks] == [
        "heading",
        "paragraph",
        "heading",
        "item",
        "code",
    ]
    item = document.blocks[3]
    assert [block.span.text for block in (item, *item.headings)] == ["item", "Part", "Tïtle"]
    [link] = document.links
    assert (link.label.text, link.target, link.target_span.text) == ("one", "b.md", "b.md")
    assert "note" not in document.visible and "code" not in document.visible


def test_front_matter_keeps_scalars_as_written():
    text = '---\nid: 0010  # not octal\nTags: [a, "b, c"]\nmeta:\n  emit:\n    - x\n    - y\n---\n'
    front_matter = parse(TextFile("a.md", text)).front_matter
    assert front_matter.get("id").text == "0010"
    assert front_matter.get("tags").items == ["a", "b, c"]
    assert front_matter.get("emit").items == ["x", "y"]
    assert front_matter.flaw() is None


def test_invalid_front_matter_is_read_and_its_flaw_named():
    front_matter = parse(TextFile("a.md", "---\nid: 1\ntitle: Format: JSON\n---\n")).front_matter
    assert front_matter.get("title").text == "Format: JSON"
    assert front_matter.flaw().startswith("not valid YAML") and front_matter.flaw().endswith("(line 3)")


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("tags:\n  - a\n  - 'b: c'\nsee: http://host/it's", True),
        ("tags: ['a', \"b\", c d]", True),
        ("title: 'It''s'\nnext: ~\nsee: ../a.md\nsays: \"a \\\"b\\\"\"", True),
        ('says: "a \\q"', False),
        ("tags:\n  - 'a'\n- b", False),
        ("tags: a\n- b", False),
        ("tags: [, ]", False),
        ("title: Queues:", False),
        ("title: 'It's'", False),
    ],
)
def test_the_quick_look_at_front_matter_agrees_with_yaml(text, is_valid):
    assert (parse(TextFile("a.md", f"---\n{text}\n---\n")).front_matter.flaw() is None) == is_valid


def test_cells_and_code_spans_are_placed_after_wide_characters():
    document = parse(TextFile("a.md", "é `一` 🙂 `b`\n\n| ü | `c` |\n|-|-|\n| 二 |\n"))
    assert [[cell.text for cell in row.cells] for row in document.blocks[:0:-1]] == [["二", ""], ["ü", "`c`"]]
    assert [span.text for span in document.code_spans] == ["`一`", "`b`", "`c`"]


def test_a_full_stop_inside_a_link_ends_no_sentence():
    text = "First. Then [2. Use Git](0002.md) holds, e.g. here. Last."
    sentence = sentence_at(parse(TextFile("a.md", text)), text.index("holds"))
    assert sentence.text.strip() == "Then [2. Use Git](0002.md) holds, e.g. here."


@pytest.mark.parametrize("opener", ["!!! info", '??? note "Détails"', "???+ note"])
def test_the_body_of_an_admonition_is_quoted_prose(opener):
    text = f"{opener}\n\n    **Status**: Accepted\n\n    ```\n    a\n\n    b\n    ```\n\nAfter.\n\n    code\n"
    blocks = parse(TextFile("a.md", text)).blocks[1:]
    assert [(block.kind.value, block.quoted) for block in blocks] == [
        ("paragraph", True),
        ("code", True),
        ("paragraph", False),
        ("code", False),
    ]
    assert blocks[0].span.text == "**Status**: Accepted"


def test_neighbours_in_a_huge_paragraph_share_a_passage_that_reaches_both_ways():
    document = parse(TextFile("a.md", "We go on. " * 2000))
    passages = {passage_at(document, offset) for offset in range(10_000, 10_500)}
    assert [(passage.start, passage.end) for passage in passages] == [(8500, 12_000)]


def test_an_image_counts_inside_a_link_but_not_inside_an_image():
    document = parse(TextFile("a.md", "[![![a](1.png)](2.png)](b.md) ![c](3.png)"))
    assert [link.target for link in document.links] == ["b.md", "2.png", "3.png"]


def test_text_is_struck_past_the_end_of_an_inner_strike():
    text = "~~a ~~b~~ c~~ d"
    assert [parse(TextFile("a.md", text)).is_struck(text.index(word)) for word in "cd"] == [True, False]


def test_a_very_deep_item_is_led_by_the_tenth_level():
    blocks = parse(TextFile("a.md", "".join(f"{'  ' * n}- {n + 1}\n" for n in range(30)))).blocks
    assert [blocks[index].lead.span.text for index in (5, 10, 29)] == ["5", "10", "10"]


def test_only_the_latest_documents_keep_their_visible_text(monkeypatch):
    monkeypatch.setattr(model, "_MOST_VISIBLE", 2)
    monkeypatch.setattr(model, "_WITH_VISIBLE", deque())
    documents = [parse(TextFile("page.md", f"Tea <!-- {n} --> time {n}\n")) for n in range(3)]
    texts = [document.visible for document in documents]
    assert ["visible" in vars(document) for document in documents] == [False, True, True]
    assert documents[0].visible == texts[0] == f"Tea {' ' * 10} time 0\n"
