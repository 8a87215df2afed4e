"""One entry of the text report: a cause, with both of its ends quoted."""

from itertools import chain, islice

from adrlint.base.counting import count
from adrlint.base.grouping import firsts
from adrlint.engine.results import Result
from adrlint.report.causes import Cause
from adrlint.report.escaping import one_line, place
from adrlint.report.excerpts import excerpts
from adrlint.report.layout import wrapped
from adrlint.report.options import RenderOptions
from adrlint.report.rows import style_of, title
from adrlint.verifier.claims import Label, Verdict

_MOST_QUOTED = 3
_MOST_NAMED = 4


def entry_lines(causes: list[Cause], options: RenderOptions) -> list[str]:
    return [line for cause in causes for line in (*_Entry(cause, options).lines(), "")]


class _Entry:
    def __init__(self, cause: Cause, options: RenderOptions) -> None:
        self._cause = cause
        self._lead, *self._others = cause.sites
        self._options = options
        ends = firsts(self._lead.candidate.related, lambda label: (label.span.path, label.span.line))
        self._quoted, self._named = ends[:_MOST_QUOTED], ends[_MOST_QUOTED:]
        spans = [self._lead.at, *(label.span for label in self._quoted)]
        self._digits = max(len(str(span.end_line)) for span in spans)

    def lines(self) -> list[str]:
        lead = self._lead
        style = style_of(lead)
        places = f"[{len(self._others) + 1} places]" if self._others else ""
        heading = [(f"{title(lead)}:", style), (one_line(lead.candidate.message), "bold"), (places, "")]
        return [
            *wrapped(heading, self._options),
            *self._quote(Label(lead.at, ""), "^", style),
            *(line for label in self._quoted for line in self._quote(label, "-", "blue")),
            *(line for name, text in self._notes() for line in self._note(name, text)),
        ]

    def _quote(self, label: Label, mark: str, style: str) -> list[str]:
        """Every end gets the same arrow: a CI runner takes rustc's `:::` for a command."""
        span, paint = label.span, self._options.paint
        message = one_line(label.message)
        lines = [f"{' ' * self._digits}{paint('-->', 'blue')} {place(span)}:{span.column}"]
        quoted = excerpts(span, self._options.width - self._digits - len(" | "))
        if not quoted:
            return [f"{lines[0]} {paint(message, style)}".rstrip()]
        for excerpt in quoted:
            lines.append(f"{self._gutter(excerpt.line)} {excerpt.text}")
            underline = excerpt.underline(mark)
            for text in self._labelled(underline, message) if excerpt is quoted[-1] else [underline]:
                lines.append(f"{self._gutter()} {paint(text, style)}")
        return lines

    def _labelled(self, underline: str, message: str) -> list[str]:
        """A label that does not fit beside its underline goes below it."""
        room = self._options.width - self._digits - len(" | ") - len(message)
        if len(underline) < room or not message:
            return [f"{underline} {message}".rstrip()]
        return [underline, " " * min(underline.count(" "), room) + message]

    def _gutter(self, line: int | None = None) -> str:
        return self._options.paint(f"{line or '':>{self._digits}} |", "blue")

    def _note(self, name: str, text: str) -> list[str]:
        parts = [("=", "blue"), (f"{name}:", "bold"), (text, "")]
        return wrapped(parts, self._options, indent=" " * (self._digits + 1))

    def _notes(self) -> list[tuple[str, str]]:
        lead = self._lead
        texts = chain(map(self._site, self._others), (place(label.span) for label in self._named))
        total = len(self._others) + len(self._named)
        is_cut = not self._options.is_whole and total > _MOST_NAMED + 1
        places = list(islice(texts, _MOST_NAMED if is_cut else total))
        if is_cut:
            places.append(f"{total - _MOST_NAMED} more places; --verbose lists them")
        notes = [("also", text) for text in places]
        if lead.verdict is not Verdict.FINDING:
            notes.append((lead.verdict, one_line(lead.ruling.reason)))
        if lead.help and lead.verdict is not Verdict.REFUTED:
            notes.append(("help", one_line(lead.help)))
        return notes + [("fix", text) for text in self._fixes()]

    def _site(self, site: Result) -> str:
        """With whatever it does not share with the first."""
        lead, text = self._lead, f"{place(site.at)}:{site.at.column}"
        if site.candidate.message != lead.candidate.message:
            text += f": {one_line(site.candidate.message)}"
        if site.verdict is not lead.verdict:
            text += f" ({site.verdict})"
        elif site.verdict is not Verdict.FINDING and site.ruling.reason != lead.ruling.reason:
            text += f" ({one_line(site.ruling.reason)})"
        return text

    def _fixes(self) -> list[str]:
        fixes = [fix for site in self._cause.sites if (fix := site.own_fix)]
        if not fixes:
            return []
        safe = sum(fix.is_safe for fix in fixes)
        offers = [
            flag if number > len(self._others) else f"{count(number, 'place')} with {flag}"
            for flag, number in (("--fix", safe), ("--unsafe-fixes", len(fixes) - safe))
            if number
        ]
        likewise = ", and the like" * any(fix.description != fixes[0].description for fix in fixes)
        return [f"{one_line(fixes[0].description)}{likewise} ({', '.join(offers)})"]
