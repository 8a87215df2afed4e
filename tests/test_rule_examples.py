import pytest

from adrlint.engine.examples import run_example
from adrlint.engine.rules import built_in_rules

EXAMPLES = [
    pytest.param(rule, example, id=f"{rule.id}: {example['name']}")
    for rule in built_in_rules()
    for example in rule.examples
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_example(rule, example, line_end):
    assert run_example(rule, example, line_end) == []


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_rule_is_documented(rule):
    assert rule.header["id"] == rule.id
    assert rule.message and rule.explanation and rule.help
    assert rule.severity in ("low", "medium", "high")


@pytest.mark.parametrize("rule", [r for r in built_in_rules() if "detector" in r.header], ids=lambda r: r.id)
def test_rule_has_a_firing_and_a_quiet_example(rule):
    verdicts = [
        {row.split()[0] for row in example.get("expect", [])} - {"refuted"} for example in rule.examples
    ]
    assert any(verdicts), "no example fires"
    assert not all(verdicts), "no example is quiet"
