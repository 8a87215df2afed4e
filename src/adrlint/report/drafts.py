"""What a command that writes records has done, and what is left for its user."""

from collections.abc import Iterator

from adrlint.authoring.draft import Draft
from adrlint.authoring.retired import Retired
from adrlint.base.counting import count
from adrlint.report.escaping import one_line, place, printable
from adrlint.report.excerpts import excerpts

_EXCERPT_WIDTH = 70


def outcome(draft: Draft, is_written: bool) -> Iterator[str]:
    for subject, state in draft.done:
        yield one_line(f"{subject} {'is now' if is_written else 'would be'} {state}.")
    for path, rewrite in sorted(draft.rewrites.items()) if is_written else ():
        yield f"{'Wrote' if rewrite.before is None else 'Updated'} {printable(path)}"
    yield from consequences(draft)


def consequences(draft: Draft) -> Iterator[str]:
    yield from map(one_line, draft.notes)
    for retired in draft.retired:
        yield from _dependants(retired)
    if any(retired.pages for retired in draft.retired):
        yield "\nRun `adrlint` to see which of the pages would mislead a reader."


def _dependants(retired: Retired) -> Iterator[str]:
    name = printable(retired.record.id)
    places = {"pages": retired.pages, "live records": retired.records, "code": retired.code}
    if not any(places.values()):
        yield f"Nothing else cites {name}."
    for kind, spans in places.items():
        if spans:
            yield f"\n{name} is still cited in {kind}, on {count(len(spans), 'line')}:"
        for span in spans:
            _, before, marked, after = excerpts(span, _EXCERPT_WIDTH)[0]
            yield f"  {place(span)}: {before.lstrip()}{marked}{after}"
    if retired.constraints:
        yield f"\nThese constraints lapse with {name}; a successor does not inherit them:"
    for constraint in retired.constraints:
        yield f"  {constraint.demand}: {one_line(constraint.subject)}"
