"""Keeps a log, or what still holds of it, across edits."""

from adrlint.files.files import Workspace
from adrlint.model.records.log import Log
from adrlint.model.records.model import Record


def log_of(workspace: Workspace) -> Log:
    """Finding the records again is cheap. Their links, and the citations of them, are not."""
    log = Log(workspace)
    if workspace.layout is None:
        return log
    kept: dict[type, Log] = workspace.memory_of("log", (workspace.config, workspace.layout, _basis(log)))
    earlier = kept.get(Log, log)
    pairs = zip(earlier.records, log.records, strict=True)
    edited = {old: new for old, new in pairs if old.span.file is not new.span.file}
    if edited and all(_outside(old) == _outside(new) for old, new in edited.items()):
        _hand_on(earlier, log)
    kept[Log] = log if edited else earlier
    return kept[Log]


def _basis(log: Log) -> object:
    """A file stays the same object for as long as it is unchanged."""
    others = [(o._replace(contents=()), [r.span for r in o.contents]) for o in log.other_directories]
    return log.homes, others, log.unreadable, [(record.key, record.home) for record in log.records]


def _outside(record: Record) -> object:
    """All that decides which references mean it."""
    return record.id, record.slug, record.title, record.title_span.text, record.status


def _hand_on(earlier: Log, log: Log) -> None:
    """Every reference means what it did, so whatever holds only unedited records is still true."""
    stay = {None, *log.records}
    for record, links in earlier.stated.items():
        if stay.issuperset([record, *(link.target for link in links)]):
            log.stated[record] = links
    log.cited |= {path: cited for path, cited in earlier.cited.items() if stay >= cited.candidates}
