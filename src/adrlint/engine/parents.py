"""Tells which of a change's results were there before it."""

from collections.abc import Sequence

from adrlint.engine.pairing import pair_up
from adrlint.engine.results import Result
from adrlint.model.repository import Change
from adrlint.verifier.claims import Verdict


def files_to_search(change: Change, open_sites: Sequence[Result]) -> set[str]:
    """Where in a parent these sites could have been."""
    return {*change.paths, *change.renames, *(end.path for site in open_sites for end in site.ends)}


def already_had(earlier: Sequence[Result], open_sites: Sequence[Result], change: Change) -> list[Result]:
    """The open sites that are among a parent's own."""
    earlier = [site for site in earlier if site.verdict is not Verdict.REFUTED]
    before = [site.identity.renamed(change.renames) for site in earlier]

    def excuses(site: Result, old: int) -> bool:
        """A doubt that became a finding is new. What was harmless is old only in a file left alone."""
        if earlier[old].verdict is Verdict.HARDENING:
            return site.path not in change.paths
        return earlier[old].verdict in (Verdict.FINDING, site.verdict)

    return list(pair_up(open_sites, before, excuses))
