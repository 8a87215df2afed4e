"""A rule in Markdown: the text of `adrlint rule ID`, and its page under docs/rules/."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from adrlint.engine.rules import Rule
from adrlint.report.escaping import printable_lines

_LANGUAGES = {
    "md": "markdown",
    "mdc": "markdown",
    "mdx": "markdown",
    "json": "json",
    "toml": "toml",
    "rst": "rst",
}
_VERDICT_WORDS = {"finding": "a finding", "hardening": "a hardening row", "unconfirmed": "an unconfirmed row"}


def page(rule: Rule) -> str:
    blocks = [f"# {rule.id}", rule.message.rstrip(".") + ".", _facts(rule), rule.explanation]
    for heading, text in (("What to do", rule.help), ("Fix", rule.fix)):
        blocks += [f"## {heading}", text] if text else []
    blocks += ["## Examples"] if rule.examples else []
    previous: Mapping[str, str] = {}
    for number, example in enumerate(rule.examples, 1):
        blocks.append(f"### {name_of(example, number)}")
        blocks += _repository(example, previous) if "files" in example else _other_example(example)
        previous = example.get("files", {})
    return printable_lines("\n\n".join(filter(None, blocks))) + "\n"


def name_of(example: Mapping[str, Any], number: int) -> str:
    return str(example.get("name", f"Example {number}"))


def when_it_runs(rule: Rule) -> str:
    if not rule.has_detector:
        return "advice"
    return "on" if rule.is_default else "off"


def _facts(rule: Rule) -> str:
    if not rule.has_detector:
        return "Advice only: it is no part of `adrlint check`, and never changes an exit code."
    facts = [
        "" if rule.class_number is None else f"Class {rule.class_number}.",
        f"Severity: {rule.severity}.",
        "On by default." if rule.is_default else f"Off by default: use `--extend-select {rule.name}`.",
        "" if rule.is_built_in else f"Defined in `{rule.origin}`.",
    ]
    return " ".join(filter(None, facts))


def _repository(example: Mapping[str, Any], previous: Mapping[str, str]) -> Iterator[str]:
    """Examples often differ in one file, so the files that they share are not printed again."""
    files = example["files"]
    for path, text in example.get("before", {}).items():
        if files.get(path) != text:
            yield _file(path, text, " before the change" if path in files else ", which the change removes")
    if shared := [f"`{path}`" for path, text in files.items() if previous.get(path) == text]:
        yield f"As above: {', '.join(shared)}."
    yield from (_file(path, text) for path, text in files.items() if previous.get(path) != text)
    yield "\n".join(f"- {_expectation(row)}" for row in example.get("expect", [])) or "Reports nothing."
    command = "`--fix --unsafe-fixes`" if example.get("unsafe") else "`--fix`"
    yield from (_file(path, text, f" after {command}") for path, text in example.get("fixed", {}).items())
    if example.get("fixed") == {}:
        yield f"{command} changes nothing."


def _expectation(row: str) -> str:
    verdict, _, rest = row.partition(" ")
    where, _, precedent = rest.partition(" ")
    words = f"Reports {_VERDICT_WORDS[verdict]}" if verdict in _VERDICT_WORDS else f"A candidate is {verdict}"
    return words + (f" at `{where}`" if where else "") + (f" ({precedent})" if precedent else "") + "."


def _file(path: str, text: str, when: str = "") -> str:
    return f"`{path}`{when}:\n\n{_fenced(text, _LANGUAGES.get(path.rpartition('.')[2], 'text'))}"


def _fenced(text: str, language: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _other_example(example: Mapping[str, Any]) -> Iterator[str]:
    """One that is no repository is shown as it is written."""
    import tomlkit

    yield _fenced(tomlkit.dumps({key: value for key, value in example.items() if key != "name"}), "toml")
