"""What the surveys behind the coverage block share."""

from adrlint.claims.base import State, Survey
from adrlint.repository import Repository


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def nothing_to_check(repo: Repository) -> Survey | None:
    """Why a class that needs records cannot run, if it cannot."""
    log = repo.log
    if not log.homes:
        return Survey(State.NOT_APPLICABLE, "no ADR directory")
    if log.unreadable and not log.records:
        return Survey(State.BLOCKED, f"no record could be read: {count(len(log.unreadable), 'file')} skipped")
    return None
