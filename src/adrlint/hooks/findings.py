"""The findings that are the agent's own doing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from adrlint.api.project import Project
from adrlint.base.errors import AdrlintError
from adrlint.hooks.memory import Memory, digest

if TYPE_CHECKING:
    from adrlint.engine.results import Result

# A finding is told once at each of these.
AFTER_AN_EDIT, AT_THE_STOP = "found", "stopped"
# Which of two questions the findings at the start answered. One is no measure for the other.
_SINCE_HEAD, _ALL = "since-head", "all"


def note_the_start(project: Project, memory: Memory) -> None:
    """The work tree may be dirty already."""
    basis, sites = _present(project, memory)
    memory.save(basis, _table(sites))


def brought_by_edit(project: Project, memory: Memory, paths: Sequence[str], written: str) -> list[Result]:
    basis, sites = _present(project, memory)
    earlier = memory.load(basis)
    own = [site for site in _not_among(earlier or {}, sites) if _touches(site, paths)]
    if earlier is None and basis == _ALL:
        # With no start and no commit to compare with, only the text of the edit shows what it brought.
        lines = [line.strip() for line in written.split("\n") if line.strip()]
        own = [site for site in own if _is_written(site, lines)]
        memory.save(basis, _table([site for site in sites if site not in own]))
    return own


def since_the_start(project: Project, memory: Memory) -> list[Result]:
    basis, sites = _present(project, memory)
    earlier = memory.load(basis)
    return [] if earlier is None and basis == _ALL else _not_among(earlier or {}, sites)


def _present(project: Project, memory: Memory) -> tuple[str, list[Result]]:
    """One that was mended is forgotten, so that it is told again if it comes back."""
    try:
        basis, report = _SINCE_HEAD, project.check(since="HEAD")
    except AdrlintError:
        # No git, or no commit yet. A fault of the configuration is raised again.
        basis, report = _ALL, project.check()
    sites = (site for finding in report.findings for site in finding.sites)
    failing = [site for site in sites if site.fails(project.config.fail_on, strict=False)]
    for kind in (AFTER_AN_EDIT, AT_THE_STOP):
        memory.forget(kind, but=(site.fingerprint for site in failing))
    return basis, failing


def _table(sites: Sequence[Result]) -> dict[str, str]:
    return {site.fingerprint: _fault(site) for site in sites}


def _fault(site: Result) -> str:
    return digest(repr(tuple(site.identity.fault)))


def _not_among(earlier: dict[str, str], sites: Sequence[Result]) -> list[Result]:
    """An old finding whose line was reworded has a new fingerprint, and takes the place of one that went."""
    present = {site.fingerprint for site in sites}
    gone = Counter(fault for fingerprint, fault in earlier.items() if fingerprint not in present)
    new = []
    for site in (site for site in sites if site.fingerprint not in earlier):
        gone[_fault(site)] -= 1
        new += [site] * (gone[_fault(site)] < 0)
    return new


def _touches(site: Result, paths: Sequence[str]) -> bool:
    return any(end.path in paths for end in site.ends) or any(key in paths for key in site.record_keys)


def _is_written(site: Result, lines: Sequence[str]) -> bool:
    at = site.at
    return bool(at.text) and any(at.text in line and line in at.whole_line.text for line in lines)
