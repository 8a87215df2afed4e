"""What a change can affect, judged without reading the log where that can be done.

Whatever is not plainly harmless counts as able to affect anything.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from adrlint.base.places import is_prose, is_within
from adrlint.base.regexes import lazy_regex
from adrlint.files.files import Workspace
from adrlint.model.agents.files import AgentFiles
from adrlint.model.agents.places import kind_at
from adrlint.model.records.possible import possible_homes
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.languages import language_of

_ABOUT_RECORDS = lazy_regex(rb"adr|decis|entscheid|\[\[")
# A log may have a prefix or a folder name of its own, and only the log can tell.
_MAY_BE_AN_ID_OR_PATH = lazy_regex(rb"[a-z][\W_]{0,6}\d|\w/")
# An import, a conflict marker or front matter changes how whole files are read.
_STEERS_A_READER = lazy_regex(rb"(?m)@[\w./~]|^(?:<{7}|>{7})|\A\W{0,3}(?:---|\+\+\+)")
_HIDES_TEXT = lazy_regex(rb"```|~~~|<!--|-->")
_HEADING_OR_ANCHOR = lazy_regex(
    rb"(?m)^[ \t>*-]*+#.*|^.++\n[ >]*+(?:=++|-++)\s*?$"
    rb"|<h[1-6](?s:.{1,300}?)</h|(?:\b(?:id|name)\s*=\s*|\{\W*#)\S+"
)
_NAME_BEFORE_A_FRAGMENT = lazy_regex(r"(?<![\w.-])([\w.-]++)(?:\?[^\s#]{0,200}+)?#")
_CODE_NAME = lazy_regex(rb"`[^`\s]+`")
_WORD = lazy_regex(rb"\w+")
_PLAIN_NAME = lazy_regex(r"[\w.-]+", re.ASCII)


class Reach(NamedTuple):
    """A rule's file names under `reach` those of these that it reads."""

    pages: frozenset[str] = frozenset()
    """Prose and agent files whose citations stand as they did, in text that may now read otherwise."""
    comments: frozenset[str] = frozenset()
    """Source files that may cite a record."""
    libraries: frozenset[str] = frozenset()
    """Files that may show, or no longer show, that a library is used."""


def reach_of(repo: Repository) -> Reach | None:
    """None where any result may be new."""
    change = repo.change
    if change is None or len(change.parents) != 1:
        return None
    before = change.parents[0].workspace
    reached: dict[str, set[str]] = {kind: set() for kind in Reach._fields}
    for path in sorted(change.paths):
        kinds = _reach_of_file(path, before, repo)
        if kinds is None:
            return None
        for kind in kinds:
            reached[kind].add(path)
    return Reach(*map(frozenset, reached.values()))


@derived
def log_holds(repo: Repository, text: bytes) -> bool:
    """Whether any file that may be a record has this text, which is in lower case."""
    return any(text in content for content in _possible_records(repo))


def _reach_of_file(path: str, before: Workspace, repo: Repository) -> list[str] | None:
    name, sides = path.rpartition("/")[2], (before, repo.workspace)
    if not repo.workspace.is_file(path) or name.startswith(".git") or kind_at(path) == "skill":
        return None
    if any(side.source.link_target(path) for side in sides) or _ABOUT_RECORDS.search(_lowered(path)):
        return None
    if any(is_within(path, home) for home in _homes(repo)):
        return None
    old, new = ((side.read(path) or b"").lower() for side in sides)
    if any(path in side.skipped for side in sides):
        return None
    if _starts_a_linked_folder(path, before, repo):
        return None
    if is_prose(path):
        return _reach_of_page(path, old, new, repo)
    language = language_of(path)
    if not language:
        return None if path in _steering_agents(repo) or _mentions([old, new], repo) else ["libraries"]
    may_mention = _may_mention(_joined([old, new]))
    if may_mention and path in _steering_agents(repo) and _mentions([old, new], repo):
        return None
    is_alike = old and not _is_manifest(path) and _uses_the_same(old, new, language.import_statement, repo)
    return ["comments"] * may_mention + ["libraries"] * (not is_alike)


def _starts_a_linked_folder(path: str, before: Workspace, repo: Repository) -> bool:
    """A dead link into a folder that the repository has is no longer taken for an address on a site."""
    top = path.partition("/")[0]
    is_new_folder = top != path and not before.is_directory(top)
    return is_new_folder and any(log_holds(repo, _lowered(f"{lead}{top}/")) for lead in "/(")


def _uses_the_same(old: bytes, new: bytes, import_statement: bytes, repo: Repository) -> bool:
    """All up to the last import counts, since a comment may open anywhere before it."""
    old, new = _joined([old]), _joined([new])
    ends = (found.end() for data in (old, new) for found in re.finditer(import_statement, data))
    end = max(ends, default=0)
    # The mere use of a word shows that it is no library's name.
    lost = {*_WORD.findall(_joined({*old.splitlines()} - {*new.splitlines()}))}
    return old[:end] == new[:end] and (not lost or lost.isdisjoint(_code_words(repo)))


def _reach_of_page(path: str, old: bytes, new: bytes, repo: Repository) -> list[str] | None:
    name = path.rpartition("/")[2]
    if not _PLAIN_NAME.fullmatch(name) or b"\0" in old + new:
        return None
    had, has = (Counter(_HEADING_OR_ANCHOR.findall(data)) for data in (old, new))
    if had - has and path in _linked_by_heading(repo):
        return None
    # An empty page is a stub, which has every heading.
    if not old and log_holds(repo, _lowered(f"{name}#")):
        return None
    was, now = (Counter(re.split(rb"\n\s*\n", data)) for data in (old, new))
    edited = [*(was - now), *(now - was)]
    if any(map(_STEERS_A_READER.search, edited)) or _mentions(edited, repo):
        return None
    may_uncover = any(map(_HIDES_TEXT.search, edited)) and _STEERS_A_READER.search(new)
    if may_uncover and path in _steering_agents(repo):
        return None
    # A list of requirements is a text file too.
    return ["pages"] * _mentions([new], repo) + ["libraries"] * name.endswith(".txt")


def _mentions(texts: Iterable[bytes], repo: Repository) -> bool:
    text = _joined(texts)
    if _ABOUT_RECORDS.search(text):
        return True
    return _may_mention(text) and any(_lowered(marker) in text for marker in repo.log.markers)


def _may_mention(text: bytes) -> bool:
    return bool(_MAY_BE_AN_ID_OR_PATH.search(text) or _ABOUT_RECORDS.search(text))


def _joined(texts: Iterable[bytes]) -> bytes:
    return b"\n".join(texts).replace(b"\0", b"")


@derived
def _steering_agents(repo: Repository) -> set[str]:
    """The files that agents load, or that say which files they do, or whose they are."""
    watched = Workspace(repo.workspace.root, repo.workspace.source, repo.config, repo.workspace.services)
    watched.of_listing = repo.workspace.of_listing
    agents = AgentFiles(watched)
    return {*agents.paths, *agents.installs.paths, *watched.paths_read}


def _is_manifest(path: str) -> bool:
    from adrlint.syntax.manifests.formats import format_of

    return format_of(path) is not None


@derived
def _homes(repo: Repository) -> set[str]:
    parents = repo.change.parents if repo.change else ()
    return {home for side in (repo, *parents) for home in possible_homes(side.workspace)}


@derived
def _possible_records(repo: Repository) -> list[bytes]:
    workspace = repo.workspace
    paths = {path for home in _homes(repo) for path in (home, *workspace.under(home)) if is_prose(path)}
    return [(workspace.read(path) or b"").replace(b"\0", b"").lower() for path in paths]


@derived
def _linked_by_heading(repo: Repository) -> set[str | None]:
    """Any file that mentions a record may link to a heading, and do so through a symbolic link."""
    names = {name for file in repo.mentioning for name in _NAME_BEFORE_A_FRAGMENT.findall(file.text)}
    return set(map(repo.workspace.resolve, repo.workspace.named(*names)))


@derived
def _code_words(repo: Repository) -> set[bytes]:
    return {*_WORD.findall(_joined(_CODE_NAME.findall(_joined(_possible_records(repo)))))}


def _lowered(text: str) -> bytes:
    return text.lower().encode(errors="replace")
