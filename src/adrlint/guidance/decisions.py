"""From the reasons that point at records to the decisions that hold today."""

from collections.abc import Iterable, Sequence

from adrlint.guidance.declared import constraints_of
from adrlint.guidance.model import Decision, Ground, Reason
from adrlint.guidance.summary import summary_of
from adrlint.model.records.model import Record, Relation
from adrlint.model.records.standing import by_key
from adrlint.model.repository import Repository, derived
from adrlint.model.scopes import scope_of


def in_place_of(record: Record, repo: Repository) -> list[Record]:
    """A record whose death is in doubt is not dropped."""
    return repo.log.live_ends(record) if repo.log.is_certainly_dead(record) else [record]


def by_holder(reasons: Iterable[Reason], repo: Repository) -> dict[Record, list[Reason]]:
    held: dict[Record, list[Reason]] = {}
    for reason in reasons:
        for holder in in_place_of(reason.record, repo):
            # A successor that says where it holds has not taken over the old record's paths.
            is_inherited = holder is not reason.record and reason.ground is Ground.DECLARED
            if not (is_inherited and scope_of(holder).globs):
                held.setdefault(holder, []).append(reason)
    return held


def decision_of(
    record: Record, repo: Repository, why: Sequence[Reason] = (), path: str | None = None
) -> Decision:
    """With the constraints that hold for `path`, or all of them."""
    return _bare(repo, record, path)._replace(
        why=tuple(why),
        replaces=tuple(dict.fromkeys(reason.record for reason in why if reason.record is not record)),
        amendments=tuple(_bare(repo, later, path) for later in _amendments(repo, record)),
    )


def _bare(repo: Repository, record: Record, path: str | None) -> Decision:
    constraints = constraints_of(record, repo, path)
    return Decision(record, _summary(repo, record), constraints=constraints, doubt=_doubt(record, repo))


@derived
def _summary(repo: Repository, record: Record) -> str:
    return summary_of(record)


def _doubt(record: Record, repo: Repository) -> str | None:
    doubt = repo.log.doubt_about(record)
    successors = ", ".join(end.id for end in repo.log.live_ends(record)) if doubt else ""
    return f"{doubt}; see {successors}" if successors else doubt


@derived
def _amendments(repo: Repository, record: Record) -> list[Record]:
    """By the word of either end. One that was replaced gives way to what holds."""
    log = repo.log
    later = [*log.targets(record, Relation.AMENDED_BY), *log.ties.sources(Relation.AMENDS, record)]
    return by_key(holder for new in later for holder in in_place_of(new, repo) if holder is not record)
