"""Signs that a page is read on a site, which need no knowledge of the generator that builds it."""

import re

from adrlint.base.places import is_prose, is_within, parent
from adrlint.base.words import pattern, words
from adrlint.model.records.model import Home, Reference
from adrlint.model.records.resolver import locations
from adrlint.model.records.unresolved import URL, ends_some_path, is_there, path_of
from adrlint.model.repository import Repository, derived, per_wording
from adrlint.model.sites import site_of
from adrlint.syntax.documents.parse import parse


@per_wording
def why_served(repo: Repository, reference: Reference) -> str | None:
    target, file = reference.target or "", reference.span.file
    stem, _, ending = locations(target, file.path)[0].rpartition(".")
    is_asset = ending.lower() in words("sites.assets")
    for source in (f"{stem}.{kind}" for kind in words("sites.drawings")) if is_asset else ():
        if repo.workspace.is_file(source):
            return f"a build may draw it from {source}"
    bases = bases_of(repo, target)
    keys = (field.key for field in parse(file).front_matter.fields)
    if bases and "." not in bases and any(key in words("sites.keys") for key in keys):
        return "the page has a site's front matter, and the path is there from another folder"
    record = repo.log.by_key.get(file.path)
    # A path that starts above the page is the usual slip.
    servers = _servers(repo, target, is_asset, record.home if record else None)
    return next((f"a site may serve it from {b}" for b in servers if not is_within(file.path, b)), None)


@derived
def _servers(repo: Repository, target: str, is_asset: bool, home: Home | None) -> list[str]:
    """The folders that a site may serve a path from. A path that finds a record is the trace of a move."""
    return [
        base
        for base, path in bases_of(repo, target).items()
        if path not in repo.log.by_key
        if base.rpartition("/")[2] in words("sites.static")
        or (not target.startswith("../") and (is_asset or (home and base in _roots(repo, home))))
    ]


def why_not_served(reference: Reference, repo: Repository) -> str | None:
    """A link that passes for an address, or for no path, may still lead nowhere."""
    target, origin = reference.target or "", reference.span.path
    if URL.match(target) or "@" in target or pattern("integrity.placeholder_path").search(target.lower()):
        return None
    if any(is_there(location, repo) for location in locations(target, origin)):
        return None
    if origin in repo.log.by_key and pattern("integrity.no_path").fullmatch(target.lower()):
        is_a_route = target in _slugs(repo) and site_of(origin, repo)
        if is_a_route or target.startswith("example."):
            return None
        return f"a forge looks for a file called {target}; write the whole address if a link is meant"
    is_a_file = target.startswith("/") and is_prose(target) and site_of(origin, repo)
    if is_a_file and not ends_some_path(target, repo):
        return "it names a page's source, and no file has that path; follow the link on the built site"
    return None


@derived
def _slugs(repo: Repository) -> set[str]:
    return {record.slug for record in repo.log.records}


@derived
def bases_of(repo: Repository, target: str) -> dict[str, str]:
    """Each folder under which the whole written path is a file, with that file."""
    tail = re.sub(r"^(?:\.*/)+", "", locations(target, ".")[0])
    return {path.removesuffix(tail).rstrip("/") or ".": path for path in repo.workspace.named(tail)}


@derived
def _roots(repo: Repository, home: Home) -> set[str]:
    """The folders that hold the assets which the log's pages miss in their own."""
    links = {
        (path_of(link), parent(record.path))
        for record in repo.log.records_in(home)
        for link in record.document.links
        if path_of(link).rpartition(".")[2].lower() in words("sites.assets") and not URL.match(link.target)
    }
    dead = (target for target, folder in links if not is_there(locations(target, f"{folder}/page")[0], repo))
    return {base for target in dead for base in bases_of(repo, target)}
