"""Signs that a build supplies a link's target, or shows the link's page in another folder."""

import re
from collections import defaultdict

from adrlint.base.grouping import grouped
from adrlint.base.places import is_prose, join, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile, per_file
from adrlint.base.words import pattern, words
from adrlint.model.records.model import Reference
from adrlint.model.records.resolver import locations
from adrlint.model.records.unresolved import ends_some_path, is_there
from adrlint.model.repository import Repository, derived, per_wording
from adrlint.model.sites import site_of
from adrlint.topics.links.meaning import meaning_of
from adrlint.topics.links.served import bases_of

_PATH = lazy_regex(r"[\w./-]+")


@per_wording
def why_built(repo: Repository, reference: Reference) -> str | None:
    target, origin = reference.target or "", reference.span.path
    location, site = locations(target, origin)[0], site_of(origin, repo)
    for source in _sources(repo, parent(location)).get(location.rpartition(".")[0], ()):
        if site or source.removeprefix(f"{location}.") in words("sites.template_endings"):
            return f"a build may make it from {source}"
    if site and target.startswith(("@", "~")):
        return "the site may know the start of the path as an alias"
    if origin not in repo.log.by_key and pattern("sites.forge_route").match(target):
        return "it may be an address on the forge, written for a wiki or a pull request"
    if ends_some_path(target, repo):
        if site and pattern("sites.translated").search(origin) and _is_in_the_original(target, origin, repo):
            return "a site may fall back to the page in another language"
        for host in _hosts(repo, target).get(origin.rpartition("/")[2], ()):
            if is_there(locations(target, host)[0], repo):
                return f"{host} may show this page, and the link works there"
    elif not meaning_of(repo, reference).record and (script := _named_by_builds(repo).get(location)):
        return f"{script} names the target, and may write it"
    return None


def _is_in_the_original(target: str, origin: str, repo: Repository) -> bool:
    """The target's path below the language's folder is there below another."""
    location = locations(target, origin)[0]
    folders = pattern("sites.translated").finditer(location)
    return any(ends_some_path(location[folder.end() :], repo) for folder in folders)


@derived
def _sources(repo: Repository, folder: str) -> dict[str, list[str]]:
    """A folder's files by their path without its last one or two endings, as in `guide.de.md`."""
    sources = defaultdict(list)
    for path in repo.workspace.under(folder):
        if parent(path) == folder:
            for stem in {path.rsplit(".", 1)[0], path.rsplit(".", 2)[0]} - {path}:
                sources[stem].append(path)
    return sources


@derived
def _hosts(repo: Repository, target: str) -> dict[str, list[str]]:
    """By file name, pages that may show such a file. Only those where the link could work are read."""
    climbs = locations(target, ".")[0].split("/").count("..")
    pairs = (pair for base in bases_of(repo, target) for pair in _including(repo, base, climbs).items())
    return grouped(sorted(pairs))


@derived
def _including(repo: Repository, base: str, depth: int) -> dict[str, str]:
    """By file name, a page this far below a folder that includes such a file or is a symbolic link to it."""
    workspace, hosts = repo.workspace, dict[str, str]()
    marks = [re.compile(mark.encode()) for mark in words("sites.include_marks")]
    may_include = workspace.test_of_bytes("includes", None, lambda data: any(m.search(data) for m in marks))
    slashes = join(base, "page").count("/") + depth
    for path in [path for path in workspace.under(base) if path.count("/") == slashes and is_prose(path)]:
        file = workspace.text(path) if may_include(path) else None
        named = pattern("sites.include").findall(file.text) if file else []
        for included in filter(None, (*named, workspace.source.link_target(path))):
            hosts.setdefault(included.rpartition("/")[2], path)
    return hosts


@derived
def _named_by_builds(repo: Repository) -> dict[str, str]:
    """Every path in a build script, read from the root and from the script's folder, with that script."""
    workspace = repo.workspace
    scripts = [*workspace.named(*words("sites.builds")), *workspace.under(".github/workflows")]
    named: dict[str, str] = {}
    for script in filter(None, map(workspace.text, scripts)):
        named |= _named_by(script)
    return named


@per_file
def _named_by(script: TextFile) -> dict[str, str]:
    paths = (path for path in set(_PATH.findall(script.text)) if "/" in path)
    return {location: script.path for path in paths for location in locations(path, script.path)}
