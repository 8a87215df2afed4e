"""Guesses at the records that bear on a path which nothing ties to them.

Each sign adds points. The weights were fitted on files whose own citations were hidden.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from adrlint.base.counting import count
from adrlint.base.grouping import grouped
from adrlint.base.resources import load_data
from adrlint.guidance.citing import citations_by_record, text_of
from adrlint.guidance.model import Ground, Reason
from adrlint.guidance.neighbours import neighbours
from adrlint.guidance.wording import likenesses, name_parts, records_with, resemblances, split_words
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.languages import language_of

ENOUGH = 3.5
"""The points below which a guess is not worth telling."""
_NEIGHBOURS = 6.9
_WORDING = 3.7
_TITLE = 4.0
_MENTION = 1.4
_PACKAGE = 3.5
_SILENT = 0.05
_UNSEEN = 2.5
_MOST_VOTERS = 14
_COMPARED = 20
# A file that resembles the path this much weighs as one beside it does.
_ALIKE = 0.05
# A likeness of wording counts in full from this cosine, and with this many rare words.
_CLOSE = 0.04
_RARE_WORDS = 4


class Sign(NamedTuple):
    points: float
    reason: Reason


def signs_for(path: str, mentions: Sequence[Reason], repo: Repository) -> Iterator[Sign]:
    """`mentions` are the places that tie a record to the path too loosely to govern."""
    yield from (Sign(_MENTION, reason) for reason in {r.record: r for r in reversed(mentions)}.values())
    for record, citations in citations_by_record(repo, path).items():
        text = f"the file mentions {record.id}"
        yield Sign(_MENTION, Reason(Ground.MENTION, text, citations[0].span, record))
    data = text_of(repo, path)
    yield from _in_neighbours(path, neighbours(path, data, repo), repo)
    yield from _in_titles(path, repo)
    if data:
        yield from _in_wording(data, repo)
        yield from _in_imports(path, data, repo)


def _in_neighbours(path: str, near: Mapping[str, float], repo: Repository) -> Iterator[Sign]:
    """Each votes for what it cites. Being close gives it weight, and reading like the file far more."""
    cited, silent = {}, []
    for file in near:
        if records := citations_by_record(repo, file):
            cited[file] = records
        else:
            silent.append(file)
        if len(cited) == _MOST_VOTERS:
            break
    alike = resemblances(path, [*cited, *silent][:_COMPARED], repo) if cited else {}
    weights = {file: near[file] + (alike.get(file, 0) / _ALIKE) ** 3 for file in (*cited, *silent)}
    # Most files cite nothing, so one that is silent counts only a little against those that speak.
    turnout = _UNSEEN + sum(weight * (1 if file in cited else _SILENT) for file, weight in weights.items())
    for record, voters in grouped((record, file) for file in cited for record in cited[file]).items():
        # A file that cites many records says less of each.
        votes = sum(weights[file] / math.sqrt(len(cited[file])) for file in voters)
        text = f"{record.id} is cited in {count(len(voters), 'file')} near it or like it"
        at = cited[max(voters, key=weights.__getitem__)][record][0].span
        yield Sign(_NEIGHBOURS * math.sqrt(votes / turnout), Reason(Ground.NEIGHBOURS, text, at, record))


def _in_titles(path: str, repo: Repository) -> Iterator[Sign]:
    """A word of the path counts in full when no other record has it."""
    folder, _, name = path.rpartition("/")
    own = dict.fromkeys(name_parts(f"{folder.rpartition('/')[2]} {name.rpartition('.')[0] or name}"))
    shared = grouped((record, part) for part in own for record in _titled(repo).get(part, ()))
    for record, parts in shared.items():
        share = min(sum(1 / (records_with(part, repo) or 1) for part in parts), 1)
        text = f"the path and the title of {record.id} share {_quoted(parts)}"
        yield Sign(_TITLE * share, Reason(Ground.WORDS, text, record.title_span, record))


def _in_wording(data: bytes, repo: Repository) -> Iterator[Sign]:
    found = likenesses(data, repo)
    best = max([_CLOSE, *(likeness.cosine for likeness in found.values())])
    for record, (cosine, rare) in found.items():
        if rare:
            text = f"the file and {record.id} share {_quoted(rare[:3])}"
            points = _WORDING * cosine / best * min(len(rare) / _RARE_WORDS, 1)
            yield Sign(points, Reason(Ground.WORDS, text, record.title_span, record))


def _in_imports(path: str, data: bytes, repo: Repository) -> Iterator[Sign]:
    """A title that names a library chooses it or drops it, and either matters to a file that imports it."""
    language = language_of(path)
    statements = re.findall(language.import_statement, data) if language else []
    imported = {word.decode(errors="replace") for word in split_words(b" ".join(statements))}
    for name in sorted(name for name in imported if name.removesuffix("s") in _titled(repo)):
        records = _titled(repo)[name.removesuffix("s")]
        for record in records if name in _libraries(repo) else ():
            text = f"the file imports `{name}`, which {record.id} is about"
            yield Sign(_PACKAGE / len(records), Reason(Ground.PACKAGE, text, record.title_span, record))


@derived
def _libraries(repo: Repository) -> set[str]:
    """The known names that are one word, and no ordinary one. The whole catalog is slow to build."""
    listed = [entries for jobs in load_data("packages").values() for entries in jobs.values()]
    text = ",".join(["", *listed, *repo.config.packages, ""]).lower()
    return set(re.findall(r"[,|]\s*(\w+)(?=\s*[,|=])", text))


@derived
def _titled(repo: Repository) -> dict[str, list[Record]]:
    """The records that have each word in their title."""
    titles = {record: name_parts(f"{record.title} {record.title.lower()}") for record in repo.log.records}
    return grouped((part, record) for record, parts in titles.items() for part in dict.fromkeys(parts))


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
