"""Class 3: dead records cited as if they held."""

from collections.abc import Iterator

from adrlint.base.counting import count
from adrlint.base.text import TextFile
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository
from adrlint.topics.citations.claim import CitesDeadRecord
from adrlint.topics.citations.doubts import why_perhaps_alive
from adrlint.topics.surveys import nothing_to_check
from adrlint.verifier.claims import Candidate, Label, State, Survey


def survey(repo: Repository) -> Survey:
    if reason := nothing_to_check(repo):
        return reason
    dead = sum(map(repo.log.is_dead, repo.log.records))
    cited = sum(len(repo.cited_in(file).records) for file in _outside_the_log(repo))
    return Survey(State.CHECKED, f"{count(dead, 'dead record')}, {count(cited, 'citation')}")


def stale_citation(repo: Repository) -> Iterator[Candidate]:
    log = repo.log
    for file in _outside_the_log(repo) if any(map(log.is_dead, log.records)) else ():
        dead = set(filter(log.is_dead, set(repo.cited_in(file).records)))
        for citation in repo.citations_in(file) if dead else ():
            if citation.record and citation.record in dead:
                is_always_loaded = repo.agents.is_always_loaded(citation.span)
                claim = CitesDeadRecord(citation, citation.record)
                yield stale_candidate(claim, log, "high" if is_always_loaded else None)


def _outside_the_log(repo: Repository) -> Iterator[TextFile]:
    for file in repo.searched:
        path = file.path
        if not repo.log.home_holding(path) or (path not in repo.log.by_key and repo.agents.kind_of(path)):
            yield file


def stale_candidate(claim: CitesDeadRecord, log: Log, severity: str | None = None) -> Candidate:
    record, at = claim.record, claim.citation.span
    successors, ends = log.successors(record), log.live_ends(record)
    fate = f"{_ids(successors)} superseded it" if successors else f"it is {record.status}"
    related = [Label(record.status_span, f"its status: {record.status}")]
    if not record.status.is_dead:
        related += [Label(link.span, "superseded here") for link in log.superseding_links(record)]
    line_start = at.file.text.rfind("\n", 0, at.start)
    return Candidate(
        f"{record.id} is cited as current, but {fate}",
        claim,
        at=at,
        related=tuple(related),
        records=(record, *ends),
        help=f"Cite {_ids(ends)}, and check that the sentence still holds." if ends else "",
        severity=severity,
        # A record that may be alive must not fan out.
        group=record.key if why_perhaps_alive(record, log) else f"{at.path}:{line_start}:{record.key}",
    )


def _ids(records: list[Record]) -> str:
    ids = [record.id for record in records]
    return " and ".join(filter(None, [", ".join(ids[:-1]), ids[-1]]))
