"""Look-ups in rules/data/languages.toml."""

from functools import cache

from adrlint.base.regexes import lazy_regex
from adrlint.base.words import entry

DEAD = ("superseded", "deprecated", "rejected")
FIRST_UNSPACED_SCRIPT = "\u2e80"
# Unlike `isascii`, this spares English with a dash or an arrow the patterns of other scripts.
NON_ASCII_LETTER = lazy_regex(r"[^\W\x00-\x7f]")


@cache
def labels(kind: str) -> frozenset[str]:
    """The field names or headings of one kind, in every language."""
    tables = entry("languages").values()
    return frozenset(label for table in tables for label in table.get("labels", {}).get(kind, ()))


@cache
def status_words() -> dict[str, tuple[str, str]]:
    """Each word's meaning and language. The first language to list a word keeps it."""
    return {
        word: (meaning, language)
        for language, table in reversed(entry("languages").items())
        for meaning, words in table["status"].items()
        for word in words
    }


@cache
def status_words_for(*meanings: str) -> frozenset[str]:
    return frozenset(word for word, (meaning, _) in status_words().items() if meaning in meanings)


@cache
def pattern(*keys: str) -> str:
    """One regular expression that joins an entry of every language."""
    choices = []
    for found in entry("languages").values():
        for key in keys:
            found = found.get(key, {})
        if found:
            choices.append(found.replace("\n", ""))
    return f"(?:{'|'.join(choices)})"


@cache
def fillers(*kinds: str) -> frozenset[str]:
    tables = [table.get("fillers", {}) for table in entry("languages").values()]
    return frozenset(word for table in tables for kind in kinds for word in table.get(kind, "").split())


@cache
def verb_stems() -> tuple[str, ...]:
    """Text with none of these holds no verb or frame, and needs no closer look."""
    return tuple(stem for table in entry("languages").values() for stem in table["stems"])
