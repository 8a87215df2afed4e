"""ADR: ignore comments that hide nothing, or give no reason."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from adrlint.claims.base import Candidate
from adrlint.claims.comments import IgnoreComment, IsIdle, Ruled
from adrlint.errors import nearest_hint
from adrlint.repository import Repository
from adrlint.workspace.text import TextFile


def unused_suppression(
    repo: Repository,
    ran: Mapping[str, bool],
    earlier: Sequence[Ruled],
    comments_in: Callable[[TextFile, Repository], Sequence[IgnoreComment]],
) -> Iterator[Candidate]:
    used = {site.ruling.suppression for site in earlier}
    for file in repo.mentioning:
        for comment in comments_in(file, repo):
            if not comment.reason:
                message = "this ignore comment gives no reason, so it hides nothing"
                yield Candidate(
                    message, IsIdle(comment.span), comment.span, help="Say why after the bracket."
                )
            elif comment.span not in used:
                yield _unused(comment, ran, earlier)


def _unused(comment: IgnoreComment, ran: Mapping[str, bool], earlier: Sequence[Ruled]) -> Candidate:
    named = [rule_id for rule_id in ran if comment.covers(rule_id, comment.span.line)]
    message = "this ignore comment hides nothing"
    if not named:
        names = [name for rule_id in ran for name in (rule_id, *rule_id.split("/"))]
        hint = nearest_hint(comment.selectors[0], names) if comment.selectors else ""
        message = f"this ignore comment names no rule{hint}"
    not_run = tuple(rule_id for rule_id in named if not ran[rule_id])
    in_file = (site for site in earlier if site.at.path == comment.span.path)
    covered = tuple(site for site in in_file if comment.covers(site.rule_id, site.at.line))
    return Candidate(message, IsIdle(comment.span, not_run, covered), comment.span)
