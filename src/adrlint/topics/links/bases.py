"""Whether a page's links start from its own folder, or from that of a page that it becomes a part of."""

from collections import defaultdict

from adrlint.base.text import Span, TextFile, per_file
from adrlint.base.words import pattern
from adrlint.model.records.model import Reference
from adrlint.model.records.resolver import locations
from adrlint.model.records.unresolved import URL, ends_some_path, is_there, path_of
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.parse import parse

# Putting pages together drops front matter and changes headings.
_MOST_LINES = 0.6
_MOST_PAGES = 8


def may_start_elsewhere(reference: Reference, repo: Repository) -> bool:
    """The link would work from another folder, and no link of the page shows that it is read in this one."""
    return ends_some_path(reference.target or "", repo) and not _has_a_working_link(repo, reference.span.file)


def why_a_part(reference: Reference, repo: Repository) -> str | None:
    span, target = reference.span, reference.target or ""
    if not ends_some_path(target, repo):
        return None
    own = _lines(span.file)
    for other in _links_to(repo, target).get(span.whole_line.text, ())[:_MOST_PAGES]:
        if len(own & _lines(other.file)) >= _MOST_LINES * len(own):
            return f"{other.path} repeats this page, and the link works there"
    is_named_so = span.path not in repo.log.by_key and pattern("sites.part").search(span.path.lower())
    if is_named_so and may_start_elsewhere(reference, repo):
        return "the file may be a part of a page in another folder, where the link works"
    return None


@derived
def _has_a_working_link(repo: Repository, file: TextFile) -> bool:
    targets = (path_of(link) for link in parse(file).links)
    return any(_works(target, file.path, repo) for target in targets if target and not URL.match(target))


def _works(target: str, origin: str, repo: Repository) -> bool:
    return not target.startswith("/") and is_there(locations(target, origin)[0], repo)


@derived
def _links_to(repo: Repository, target: str) -> dict[str, list[Span]]:
    """Those that are written so and work, by the text of their line."""
    lines = defaultdict(list)
    for span in _by_target(repo).get(target, ()):
        if _works(target, span.path, repo):
            lines[span.whole_line.text].append(span)
    return lines


@derived
def _by_target(repo: Repository) -> dict[str | None, list[Span]]:
    spans = defaultdict(list)
    for reference, _ in repo.fallible_citations(repo.mentioning):
        spans[reference.target].append(reference.span)
    return spans


@per_file
def _lines(file: TextFile) -> set[str]:
    return {line.strip("#= ") for line in file.text[parse(file).front_matter.end :].split("\n")} - {""}
