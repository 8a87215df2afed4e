"""ADR: ignore comments that hide nothing, or give no reason."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from adrlint.claims.base import Candidate, Ruling
from adrlint.claims.comments import IgnoreComment, IsIdle
from adrlint.errors import nearest_hint
from adrlint.repository import Repository
from adrlint.workspace.text import TextFile


def unused_suppression(
    repo: Repository,
    ran: Mapping[str, bool],
    rulings: Sequence[Ruling],
    comments_in: Callable[[TextFile, Repository], Sequence[IgnoreComment]],
) -> Iterator[Candidate]:
    used = {ruling.suppression for ruling in rulings}
    for file in repo.mentioning:
        for comment in comments_in(file, repo):
            if not comment.reason:
                message = "this ignore comment gives no reason, so it hides nothing"
                yield Candidate(
                    message, IsIdle(comment.span), comment.span, help="Say why after the bracket."
                )
            elif comment.span not in used:
                yield _unused(comment, ran)


def _unused(comment: IgnoreComment, ran: Mapping[str, bool]) -> Candidate:
    named = [rule_id for rule_id in ran if comment.covers(rule_id, comment.span.line)]
    message = "this ignore comment hides nothing"
    if not named:
        names = [name for rule_id in ran for name in (rule_id, *rule_id.split("/"))]
        hint = nearest_hint(comment.selectors[0], names) if comment.selectors else ""
        message = f"this ignore comment names no rule{hint}"
    not_run = tuple(rule_id for rule_id in named if not ran[rule_id])
    return Candidate(message, IsIdle(comment.span, not_run), comment.span)
