"""The decisions for one path."""

from collections.abc import Container, Iterator, Mapping, Sequence

from adrlint.base.grouping import group
from adrlint.base.places import is_within
from adrlint.guidance.citing import cited_by
from adrlint.guidance.covering import cited_by_agent_files
from adrlint.guidance.decisions import by_holder, decision_of, in_place_of
from adrlint.guidance.declared import declaring
from adrlint.guidance.model import Decision, Ground, Guidance, Reason
from adrlint.guidance.naming import naming
from adrlint.model.records.model import Record, Status
from adrlint.model.repository import Repository
from adrlint.model.scopes import scope_of

_MOST_RELATED = 3
_STRENGTH = {ground: rank for rank, ground in enumerate(Ground)}
# Beside the strongest sign of a guess, one with fewer points is not told.
_WORTH_TELLING = 1.0


def guidance_for(path: str, repo: Repository, *, related: bool = True) -> Guidance:
    """`path` is a file or a folder from the root, and need not exist. Guessing reads other files."""
    if not repo.log.records:
        return Guidance(path)
    found = [
        *_itself(path, repo),
        *declaring(path, repo),
        *cited_by(path, repo),
        *naming(path, repo),
        *cited_by_agent_files(path, repo),
    ]
    first = {(reason.ground, reason.record): reason for reason in reversed(found)}
    reasons = sorted((r for r in found if first[r.ground, r.record] is r), key=lambda r: _STRENGTH[r.ground])
    mentions = [reason for reason in reasons if reason.ground is Ground.MENTION]
    held = by_holder((reason for reason in reasons if reason.ground is not Ground.MENTION), repo)
    is_guessing = related and not repo.log.home_holding(path)
    points, guesses = _guesses(path, mentions, held, repo) if is_guessing else ({}, {})

    def rank(record: Record) -> tuple[bool, int, float]:
        is_counted = repo.workspace.is_directory(path) and held[record][0].ground is Ground.CITED
        return (
            record.status is Status.PROPOSED,
            _STRENGTH[held[record][0].ground],
            0 if is_counted else -points.get(record, 0),
        )

    return Guidance(
        path,
        tuple(decision_of(record, repo, held[record], path) for record in sorted(held, key=rank)),
        tuple(decision_of(record, repo, why, path) for record, why in guesses.items()),
        tuple(_retired(reasons, repo)),
    )


def _itself(path: str, repo: Repository) -> Iterator[Reason]:
    """Who opens a dead record needs to know what holds."""
    home = repo.log.home_holding(path)
    for record in repo.log.records_in(home) if home else ():
        if record.path == path and repo.log.is_dead(record):
            yield Reason(Ground.ITSELF, f"the file holds {record.id}", record.status_span, record)


def _retired(reasons: Sequence[Reason], repo: Repository) -> Iterator[Decision]:
    for reason in reasons:
        if reason.ground in (Ground.ITSELF, Ground.CITED) and not in_place_of(reason.record, repo):
            yield decision_of(reason.record, repo, [reason])._replace(constraints=(), amendments=())


def _guesses(
    path: str, mentions: Sequence[Reason], held: Container[Record], repo: Repository
) -> tuple[Mapping[Record, float], dict[Record, list[Reason]]]:
    """Every record's points, and the reasons for the best few that have enough and are not held."""
    from adrlint.guidance.related import ENOUGH, signs_for

    signs = group(signs_for(path, mentions, repo), lambda sign: sign.reason.record)
    totals = {record: sum(sign.points for sign in some) for record, some in signs.items()}
    guesses: dict[Record, list[Reason]] = {}
    for record in sorted(totals, key=lambda record: (-totals[record], record.key)):
        if totals[record] >= ENOUGH and len(guesses) < _MOST_RELATED and _is_in_reach(record, path):
            best, *rest = sorted(signs[record], key=lambda sign: -sign.points)
            why = [best.reason, *(sign.reason for sign in rest if sign.points >= _WORTH_TELLING)]
            for holder in in_place_of(record, repo):
                if holder not in held and len(guesses) < _MOST_RELATED:
                    guesses.setdefault(holder, why)
    return totals, guesses


def _is_in_reach(record: Record, path: str) -> bool:
    """Not one of another app, nor one that says where it holds and leaves this path out."""
    scope = scope_of(record)
    is_left_out = bool(scope.globs) and not scope.covering(path)
    return is_within(path, record.home.scope) and not is_left_out
