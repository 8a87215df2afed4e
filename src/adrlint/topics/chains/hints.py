"""Signs that a link which reads as certain is answered in other words, or does not mean what it says."""

import re

from adrlint.base.grouping import group
from adrlint.base.places import parent
from adrlint.model.records import words
from adrlint.model.records.fields import outline
from adrlint.model.records.grammar import phrase, verb_forms
from adrlint.model.records.model import Record, RecordLink, Reference, Status
from adrlint.model.repository import Repository, derived
from adrlint.topics.chains.grounds import why_no_record


def why_unsound(link: RecordLink, old: Record, new: Record, repo: Repository) -> str | None:
    """What puts a link in doubt, whichever end states it."""
    reference = link.reference
    if reference.number and link.target and link.target.number not in (None, reference.number):
        return "the link's text and its target name different records"
    for record in (old, new):
        if not record.blocks:
            return f"{record.key} is a stub"
    if new.status in (Status.REJECTED, Status.DEPRECATED):
        return f"{new.id} is {new.status}, so the change may have been taken back"
    return why_no_record((old, new), repo)


def possible_backlink(old: Record, new: Record, repo: Repository) -> int | None:
    """A line of the successor with the old title, or of its header with the old number or an unread claim."""
    visible, title = new.document.visible, old.title.lower()
    if " " in title and title not in new.title.lower():
        at = visible[new.span.start : new.span.end].lower().find(title)
        if at >= 0:
            return new.span.file.line_at(new.span.start + at)
    number = re.compile(rf"(?:[#:\[]|[^\W\d] ) ?0*{re.escape(old.number or old.slug)}[\].\s]*$")
    read = {line for k in repo.log.links_of(new) for line in range(k.span.line - 1, k.span.end_line + 1)}
    for block in outline(new.span)[1]:
        text = "" if block.span.holds(new.title_span.start) else new.document.text_of(block.span)
        for line, said in enumerate(text.lower().split("\n"), block.span.line):
            verb = verb_forms(forward=True).search(said) if line not in read else None
            claimed = said[verb.end() :].strip(" *_:|") if verb else ""
            is_claim = re.search(r"\b(?:adr|record|decision)s\b", claimed) and not phrase("nothing").match(
                claimed
            )
            if is_claim or number.search(said) or _spans(said, old):
                return line
    return None


def _spans(text: str, record: Record) -> bool:
    ranges = re.findall(r"adr\W?(\d{1,6}) ?(?:through|to|–|\.\.+) ?(?:adr\W?)?(\d{1,6})", text)
    number = record.number or ""
    return number.isdecimal() and any(int(first) <= int(number) <= int(last) for first, last in ranges)


def why_it_may_stand(link: RecordLink, old: Record, new: Record, repo: Repository) -> str | None:
    """Why the old record's status may be right as it is."""
    log = repo.log
    if old.status in (Status.UNKNOWN, Status.REJECTED):
        return f"the status of {old.id} may already retire it"
    if _folder(old) in words.status_words_for(*words.DEAD):
        return f"the folder of {old.id} may already retire it"
    if _folder(new).removesuffix("s") in words.status_words_for("proposed"):
        return f"the folder of {new.id} may make it a draft"
    if new.status.is_dead and any(log.mentions(old, later) for later in log.successors(new)):
        return f"what replaced {new.id} may have brought {old.id} back"
    for reference in _references_by_record(repo, new).get(old, ()):
        if block := new.document.block_at(reference.span.start):
            # The title and file name of the old record are not the new one's words.
            text = new.document.text_of(block.span).replace(reference.span.text, " ").lower()
            if found := phrase("postponed" if block.span.holds(link.span.start) else "persists").search(text):
                return f"line {reference.span.line} of {new.id} also says '{found[0]}'"
    return None


@derived
def _references_by_record(repo: Repository, source: Record) -> dict[Record | None, list[Reference]]:
    return group(repo.log.references_in(source), lambda reference: repo.log.resolve(reference).record)


def _folder(record: Record) -> str:
    return parent(record.path).rpartition("/")[2].lower()
