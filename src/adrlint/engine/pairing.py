"""Finds each site's earlier self, in a parent commit or in the baseline."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from adrlint.engine.identity import Identity
from adrlint.engine.results import Result

_WORD_REACH = 40


def _number_of(site: Identity) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", site.records[0].rpartition("/")[2])[:1]) if site.records else ()


# From the surest likeness to the loosest; a false value says that it does not apply.
_LIKENESSES: tuple[Callable[[Identity], Hashable], ...] = (
    lambda site: site,
    lambda site: (site.path, site.topic, site.line, site.quoted),
    # The line was reworded.
    lambda site: (site.path, site.topic, site.message),
    lambda site: (site.path, site.topic or site.quoted or None),
    # The line moved to another file, or the record's file has another name.
    lambda site: site.line and (site.subject or _number_of(site) or site.topic, site.line, site.message),
    # A fault between records is now reported at its other end.
    lambda site: (
        len(site.records) > 1 and site.path in site.records and (site.subject, frozenset(site.records))
    ),
)


def pair_up(
    sites: Sequence[Result], earlier: Sequence[Identity], may_pair: Callable[[Result, int], bool]
) -> dict[Result, int]:
    """The position of each site's earlier self. Each is used once, so one more of a kind is new."""
    # The word that leads up to each tells the old site of a line from a new one beside it.
    leads = {(old.path, _last_word(old.line.partition(old.quoted)[0])) for old in earlier if old.quoted}
    sites = sorted(sites, key=lambda site: (site.path, _word_before(site)) not in leads)
    pairs: dict[Result, int] = {}
    for likeness in _LIKENESSES:
        used = set(pairs.values())
        pools = defaultdict(list)
        for old in reversed(range(len(earlier))):
            if old not in used and (key := likeness(earlier[old])):
                pools[earlier[old].rule, key].append(old)
        for site in sites:
            pool = [] if site in pairs else pools.get((site.rule, likeness(site.identity)), [])
            for index in reversed(range(len(pool))):
                if may_pair(site, pool[index]):
                    pairs[site] = pool.pop(index)
                    break
    return pairs


def _word_before(site: Result) -> str:
    file, start, _ = site.at
    return _last_word(file.text[max(start - _WORD_REACH, 0) : start])


def _last_word(text: str) -> str:
    return "".join(text.split()[-1:])
