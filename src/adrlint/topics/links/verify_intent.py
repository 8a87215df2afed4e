"""Doubts a dead link that was perhaps never meant to be followed from where it stands."""

from adrlint.base.places import is_prose
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span, per_span
from adrlint.base.words import pattern
from adrlint.model.prose.clauses import LONGEST, block_of, lead_ins, passage_of, spoken, written_around
from adrlint.model.records.model import Home
from adrlint.model.records.sorting import is_template
from adrlint.model.records.unresolved import ends_some_path, path_of
from adrlint.model.repository import Repository, derived
from adrlint.syntax.documents.parse import parse
from adrlint.topics.links.bases import why_a_part
from adrlint.topics.links.built import why_built
from adrlint.topics.links.claim import IsBroken
from adrlint.topics.links.meaning import meaning_of
from adrlint.topics.links.served import why_served
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, doubt

_BESIDE = 40
_QUOTATION = lazy_regex(r'(?<!\w)"[^"]*"|[“„][^“”„]*[”“]|«[^«»]*»|「[^「」]*」')


@check(IsBroken, Gate.IDENTITY, "part of a page")
def part_of_a_page(claim: IsBroken, repo: Repository) -> Ruling | None:
    """A file that is put into a page in another folder writes its links for that folder."""
    why = claim.link and why_a_part(claim.reference, repo)
    return doubt(f"{why}; mend it if this file is read on its own") if why else None


@check(IsBroken, Gate.IDENTITY, "quoted link")
def quoted_link(claim: IsBroken, repo: Repository) -> Ruling | None:
    """A link in a block quote or in quotation marks that works from another folder may be another page's."""
    if claim.link and ends_some_path(claim.reference.target or "", repo) and _is_quoted(claim.link.span):
        return doubt("it is quoted, and works from another folder; mend it unless it is for a page there")
    return None


def _is_quoted(span: Span) -> bool:
    if (block := block_of(span)) and block.quoted:
        return True
    passage = passage_of(span)
    start, end = max(passage.start, span.start - LONGEST), min(passage.end, span.end + LONGEST)
    quotations = _QUOTATION.finditer(span.file.text, start, end)
    return any(quote.start() < span.start and span.end < quote.end() for quote in quotations)


@check(IsBroken, Gate.IDENTITY, "served by a site")
def served_by_a_site(claim: IsBroken, repo: Repository) -> Ruling | None:
    """A site may serve a file from another folder than the page's, or draw an image when it is built."""
    why = claim.link and why_served(repo, claim.reference)
    return doubt(f"{why}; mend the link if the page is read in the repository") if why else None


@check(IsBroken, Gate.IDENTITY, "built")
def built(claim: IsBroken, repo: Repository) -> Ruling | None:
    """A build may write the target, take it from another language, or include the page in another folder."""
    why = claim.link and why_built(repo, claim.reference)
    return doubt(f"{why}; mend the link if the page is read in the repository") if why else None


@check(IsBroken, Gate.CURRENT, "model link")
def model_link(claim: IsBroken, repo: Repository) -> Ruling | None:
    """A link that is introduced as an example, or was copied from the log's template, may be invented."""
    reference = claim.reference
    span = reference.span
    if not claim.link:
        return None
    record = repo.log.by_key.get(span.path)
    is_ours = meaning_of(repo, reference).was_renamed
    if record and not is_ours and reference.target in _in_templates(repo, record.home):
        return doubt("the log's template has the same link; remove it if it is a placeholder")
    # Source code that is offered as an example is real, and so is any record that one record offers.
    is_invented = repo.log.resolver.names_a_record(reference) or "/" not in (reference.target or "")
    if not is_invented or (record and is_ours):
        return None
    word = _word_that_shows(span)
    return doubt(f"'{word}' may introduce an invented link; put it in a code span if so") if word else None


@per_span
def _word_that_shows(span: Span) -> str | None:
    block = block_of(span)
    heading = block.section if block else None
    leads = [*lead_ins(span), *([heading.span] if heading and heading.level > 1 else [])]
    before, _ = written_around(span) or ("", "")
    texts = map(spoken, (before, *(lead.text for lead in leads)))
    word = next(filter(None, (pattern("integrity.shown").search(text[-_BESIDE:]) for text in texts)), None)
    return word[0] if word else None


@derived
def _in_templates(repo: Repository, home: Home) -> set[str]:
    paths = (path for path in repo.workspace.under(home.path) if is_prose(path) and is_template(path))
    return {
        path_of(link) for file in filter(None, map(repo.workspace.text, paths)) for link in parse(file).links
    }
