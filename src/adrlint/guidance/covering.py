"""The records that a path stands under through the agent files which cover it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from adrlint.base.places import ancestors, is_prose, is_within, join
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import entry
from adrlint.guidance.citing import citations_by_record, reliances
from adrlint.guidance.model import Ground, Reason
from adrlint.model.agents.imports import with_imports
from adrlint.model.repository import Repository, derived
from adrlint.model.scopes import DeclaredScope, Glob
from adrlint.syntax.code.languages import language_of
from adrlint.syntax.documents.front_matter import Field, read_front_matter
from adrlint.syntax.documents.parse import parse
from adrlint.syntax.documents.sentences import passage_at

# One string may hold several, with commas between, and braces hold commas of their own.
_GLOB = lazy_regex(r"""#.*|((?:\{[^{}\n]*\}|[^\s,"'])+)""")
_EVERYTHING = ("**", "**/*", "*")
_FEW_FILES = 40
_SHORT_PAGE = 2_000
_SAMPLE = 100
_FILE_NAME = lazy_regex(r"(?<![\w./*-])[\w./-]+\.\w+")


class _Reach(NamedTuple):
    folder: str
    scope: DeclaredScope | None = None

    def covers(self, path: str) -> bool:
        return is_within(path, self.folder) and (
            self.scope is None or bool(self.scope.covering(path.removeprefix(f"{self.folder}/")))
        )

    def among(self, paths: Sequence[str]) -> Iterator[str]:
        """Of sorted paths, those that it covers."""
        return filter(self.covers, self.scope.candidates(paths, self.folder) if self.scope else paths)


def cited_by_agent_files(path: str, repo: Repository) -> Iterator[Reason]:
    """The nearest first."""
    for file, reach in dict(_covering(path, repo)).items():
        for record in citations_by_record(repo, file) if file != path else ():
            text = f"an agent file for this path cites {record.id}"
            for span in reliances(repo, file, record, True):
                if ground := _ground_of(span, reach, path, repo):
                    yield Reason(ground, text, span, record)


def _ground_of(span: Span, reach: _Reach, path: str, repo: Repository) -> Ground | None:
    """A long page for many files has many subjects, each for a few. One for most of the code says nothing."""
    if named := _files_beside(repo, span):
        return Ground.AGENT_FILE if any(is_within(other, path) for other in named) else None
    if _is_narrow(repo, reach):
        return Ground.AGENT_FILE
    if _is_broad(repo, reach):
        return None
    return Ground.MENTION if len(span.file.text) > _SHORT_PAGE else Ground.AGENT_FILE


@derived
def _files_beside(repo: Repository, span: Span) -> list[str]:
    """A paragraph that names source files is about those, and not about all that its page covers."""
    written = _FILE_NAME.findall(passage_at(parse(span.file), span.start).text)
    endings = tuple({"/" + name.lstrip("./") for name in written if language_of(name)})
    namesakes = repo.workspace.named(*(ending.rpartition("/")[2] for ending in endings))
    return [path for path in namesakes if f"/{path}".endswith(endings)]


def _covering(path: str, repo: Repository) -> Iterator[tuple[str, _Reach]]:
    """Files at the root are for every path, and so say nothing of this one."""
    places = repo.workspace.at_or_under(path)
    for folder in ancestors(path):
        for rule, scope in _scoped_rules(repo, folder):
            if any((reach := _Reach(folder, scope)).among(places)):
                yield rule, reach
        if folder != ".":
            nested = (join(folder, name) for name in entry("guidance.agents.nested"))
            for file in filter(repo.workspace.is_file, nested):
                yield from ((own, _Reach(folder)) for own in _with_own_imports(repo, file, folder))


@derived
def _with_own_imports(repo: Repository, file: str, folder: str) -> list[str]:
    """What it imports from outside its folder was written for more than that."""
    imported = with_imports(repo.workspace, [file], **entry("loaders.imports.claude")) - {file}
    return [file, *sorted(path for path in imported if is_prose(path) and is_within(path, folder))]


@derived
def _is_narrow(repo: Repository, reach: _Reach) -> bool:
    covered = filter(language_of, reach.among(repo.workspace.under(reach.folder)))
    return not any(islice(covered, _FEW_FILES, None))


@derived
def _is_broad(repo: Repository, reach: _Reach) -> bool:
    """It covers over half of the source files, going by an even sample."""
    code = _source_files(repo)
    sample = code[:: max(len(code) // _SAMPLE, 1)]
    return 2 * sum(map(reach.covers, sample)) > len(sample)


@derived
def _source_files(repo: Repository) -> list[str]:
    return list(filter(language_of, repo.workspace.under(".")))


@derived
def _scoped_rules(repo: Repository, folder: str) -> list[tuple[str, DeclaredScope]]:
    """Those that cite a record."""
    rules = []
    for name, form in entry("guidance.agents.scoped").items():
        for path in repo.workspace.under(join(folder, name)):
            file = repo.workspace.text(path) if is_prose(path) and citations_by_record(repo, path) else None
            if field := read_front_matter(file).get(form["key"]) if file else None:
                rules.append((path, DeclaredScope(tuple(_globs_in(field, folder, "from_root" in form)))))
    return rules


def _globs_in(field: Field, folder: str, from_root: bool) -> Iterator[Glob]:
    text = field.value.text.strip()
    for written in _GLOB.findall(text[1:-1] if text.startswith("[") and text.endswith("]") else text):
        if written not in ("", "-") and (written not in _EVERYTHING or folder != "."):
            pattern = written.removeprefix("!")
            rooted = "/" * (from_root and pattern.startswith("*.")) + pattern.removeprefix("./")
            yield Glob(rooted, field.span, field.key, is_negated=written[0] == "!")
