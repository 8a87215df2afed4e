"""Seeded filler: Markdown with the blocks that real documents have, and small source files."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_KINDS = {kind: WORDS[f"{kind}s"].split() for kind in ("noun", "verb", "adjective")}
_POOL = 4_000
_CODE = {
    "ts": "import {{ {noun} }} from './{noun}';\n\n// {sentence}\nexport const {verb}{n} = {noun}({n});\n",
    "tsx": "import React from 'react';\n\n// {sentence}\nexport const View{n} = () => <p>{noun}</p>;\n",
    "py": 'import os\n\n\ndef {verb}_{n}(path):\n    """{sentence}"""\n    return os.stat(path)\n',
    "css": ".{noun}-{n} {{\n  margin: {n}px;\n}}\n",
    "yaml": "{noun}_{n}:\n  action: {verb}\n  limit: {n}\n",
}


class Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._sentences = [self.fill(random.choice(WORDS["sentences"])) for _ in range(_POOL)]

    def fill(self, template: str) -> str:
        return re.sub(r"\{(noun|verb|adjective)\}", lambda match: self.word(match[1]), template)

    def word(self, kind: str) -> str:
        return self.random.choice(_KINDS[kind])

    def sentences(self, count: int) -> list[str]:
        return self.random.choices(self._sentences, k=count)

    def paragraph(self) -> str:
        return " ".join(self.sentences(self.random.randint(2, 5)))

    def document(self, title: str, size: int, extras: Sequence[str] = ()) -> str:
        """About `size` characters. Each of the extras is a paragraph somewhere in it."""
        blocks: list[str] = []
        size = int(size * self.random.uniform(0.5, 1.4))
        while size > 0:
            section = [self.fill("## How to {verb} the {noun}"), self.paragraph(), self._block()]
            blocks += section
            size -= sum(map(len, section))
        for extra in extras:
            blocks.insert(self.random.randint(1, len(blocks)), extra)
        return "\n\n".join([f"# {title}", *blocks]) + "\n"

    def _block(self) -> str:
        lines = self.sentences(self.random.randint(3, 6))
        kind = self.random.randrange(4)
        if kind == 0:
            return "\n".join(f"- {line}" for line in lines)
        if kind == 1:
            return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
        if kind == 2:
            return "| Part | Rule |\n|---|---|\n" + "\n".join(f"| {self.word('noun')} | {x} |" for x in lines)
        return f"```ts\n{self.code('ts')}```"

    def code(self, extension: str) -> str:
        if extension == "json":
            rows = (f'  "{self.word("noun")}{n}": "{line}"' for n, line in enumerate(self.sentences(12)))
            return "{\n" + ",\n".join(rows) + "\n}\n"
        return "\n".join(
            _CODE[extension].format(
                noun=self.word("noun"), verb=self.word("verb"), sentence=line, n=self.random.randrange(10**6)
            )
            for line in self.sentences(self.random.randint(2, 9))
        )
