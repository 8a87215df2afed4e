"""ADR: links whose target is not there, and ids that no record has."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from adrlint.base.places import parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import TextFile, per_file
from adrlint.model.indexes import indexes_in
from adrlint.model.records.model import Record, Reference, Relation
from adrlint.model.records.resolver import locations
from adrlint.model.records.unresolved import URL, is_there, path_of
from adrlint.model.repository import Repository, derived, per_wording
from adrlint.syntax.documents.model import Link
from adrlint.topics.links.claim import IsBroken, IsUnknown, LostHeading
from adrlint.topics.links.meaning import meaning_of
from adrlint.verifier.claims import Candidate, Label

_FRAGMENT = lazy_regex(r"#([^\s<>\"')]+)")
# From this many on, the unknown ids of one file have one cause.
_FLOOD = 3


def broken_link(repo: Repository) -> Iterator[Candidate]:
    @cache
    def leads_somewhere(target: str, folder: str, may_start_at_the_root: bool) -> bool:
        places = locations(target, f"{folder}/page")[: 1 + may_start_at_the_root]
        return bool(URL.match(target)) or any(is_there(place, repo) for place in places)

    dead: dict[tuple[str, int], Reference] = {}
    with_fragment: dict[tuple[str, int], tuple[Reference, str]] = {}
    for document in dict.fromkeys(record.document for record in repo.log.records):
        folder = parent(document.file.path)
        # A wiki link or a Sphinx role names a page of a site, not a file.
        for link in (link for link in document.links if not link.is_wiki):
            place, target = (document.file.path, link.span.end), path_of(link)
            if target and not leads_somewhere(target, folder, False):
                dead[place] = _reference(document.file, link)
            elif "#" in link.target:
                with_fragment[place] = _reference(document.file, link), link.target.partition("#")[2]
    for reference, _ in repo.fallible_citations(repo.searched):
        if not reference.target:
            continue
        place, written = _place(reference), reference.target_span
        if place in dead or not leads_somewhere(reference.target, parent(place[0]), True):
            dead[place] = reference
        elif written and (fragment := _FRAGMENT.match(written.file.text, written.end)):
            with_fragment.setdefault(place, (reference, fragment[1]))
    for reference in dead.values():
        if not _is_reported_otherwise(reference, repo):
            yield _broken(repo, reference)._replace(claim=IsBroken(reference), at=reference.span)
    for reference, name in with_fragment.values():
        yield from _lost_heading(reference, name, repo)


@per_file
def _reference(file: TextFile, link: Link) -> Reference:
    target, span = path_of(link), link.target_span
    return Reference(
        link.span, target=target, target_span=span and file.span(span.start, span.start + len(target))
    )


def _place(reference: Reference) -> tuple[str, int]:
    """A link ends at one place, whether or not an id before it is taken for a part of it."""
    return reference.span.path, reference.span.end


def _is_reported_otherwise(reference: Reference, repo: Repository) -> bool:
    """Supersede links belong to dangling-supersede, and index rows without a record to index-drift."""
    place = _place(reference)
    return place in _dangling(repo) or place in _empty_rows(repo, reference.span.file)


@derived
def _dangling(repo: Repository) -> set[tuple[str, int]]:
    links = repo.log.links(Relation.SUPERSEDES, Relation.SUPERSEDED_BY)
    return {_place(link.reference) for link in links if link.is_dangling}


@derived
def _empty_rows(repo: Repository, file: TextFile) -> set[tuple[str, int]]:
    return {_place(row.reference) for index in indexes_in(repo, file) for row in index.rows if not row.record}


@per_wording
def _broken(repo: Repository, reference: Reference) -> Candidate:
    meant, was_renamed = meaning_of(repo, reference)
    label = f"it {'means' if was_renamed else 'may mean'} this record"
    return Candidate(
        f"this leads to {reference.target}, which is not there",
        IsBroken(reference),
        at=reference.span,
        related=(Label(meant.title_span, label),) if meant else (),
        records=(meant,) if meant else (),
        subject=reference.target,
        help=_help(reference, meant if was_renamed else None, repo),
        group=_cause(repo, reference.target or "", reference.span.path, meant),
    )


def _help(reference: Reference, renamed: Record | None, repo: Repository) -> str:
    if repo.log.resolver.existing_target(reference):
        return "Start the path from this file's folder: a link does not start from the root."
    return f"Point the link at {renamed.path}." if renamed else ""


def _cause(repo: Repository, target: str, origin: str, meant: Record | None) -> str:
    """The outermost directory that is missing; else the directory that records left; else the file."""
    missing = locations(target, origin)[0]
    if meant and parent(meant.path) != parent(missing) and repo.workspace.is_directory(parent(missing)):
        return f"{parent(missing)} → {parent(meant.path)}"
    while (above := posixpath.dirname(missing)).strip("./") and not repo.workspace.is_directory(above):
        missing = above
    return missing


def _lost_heading(reference: Reference, fragment: str, repo: Repository) -> Iterator[Candidate]:
    from adrlint.topics.links.anchors import has_anchor, page_of

    target = reference.target or ""
    page = None if URL.match(target) else page_of(target, reference.span.file, repo)
    if page and not has_anchor(page, fragment):
        record = repo.log.by_key.get(page.path)
        yield Candidate(
            f"this leads to #{fragment}, but {page.path if target else 'this page'} has no such heading",
            LostHeading(reference),
            at=reference.span,
            records=(record,) if record else (),
            subject=f"{target}#{fragment}",
            help="Point the link at the heading as it is worded now, or at the page.",
            group=f"{page.path}#{fragment}",
        )


def unknown_citation(repo: Repository) -> Iterator[Candidate]:
    unknown: dict[str, list[Reference]] = defaultdict(list)
    for reference, resolution in repo.fallible_citations(repo.searched):
        is_unknown = not resolution.record and reference.number and not reference.target
        if is_unknown and not _is_reported_otherwise(reference, repo):
            unknown[reference.span.path].append(reference)
    for path, references in unknown.items():
        is_flood = len({reference.number for reference in references}) >= _FLOOD
        for reference in references:
            name = f"{reference.prefix}-{reference.id_span.text if reference.id_span else reference.number}"
            subject = f"{reference.prefix}-{reference.number}"
            yield Candidate(
                f"{name} is one of several ids in this file that no record has"
                if is_flood
                else f"{name} is cited, but no record has that id",
                IsUnknown(reference),
                at=reference.span,
                subject=subject,
                group=path if is_flood else subject,
            )
