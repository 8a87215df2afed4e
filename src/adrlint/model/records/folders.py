"""Reads the records that a directory, or a single file, would hold if it were a home."""

from functools import cache

from adrlint.base.places import is_prose, is_within, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.words import pattern, words
from adrlint.files.files import Workspace
from adrlint.model.records.model import Home, Record, Status
from adrlint.model.records.names import folder_name, is_front_page, is_range, name_of, read_name
from adrlint.model.records.reader import read_entries, read_record
from adrlint.model.records.sections import has_decision_section
from adrlint.model.records.sorting import (
    is_index,
    keep_records,
    looks_like_a_record,
    may_be_record,
)
from adrlint.model.records.status import StatusReader
from adrlint.syntax.documents.parse import parse

_TITLED_ADR = lazy_regex(r"(?im)^(?:title:)?\W{0,6}(?:\w+-){0,2}adr\W")
_OPENING = 2000


def is_named_like_a_home(directory: str) -> bool:
    name = directory.rpartition("/")[2]
    return pattern("homes.directory").fullmatch(name.lower()) is not None and not read_name(name).prefix


def is_in_documentation(directory: str) -> bool:
    return parent(directory).rpartition("/")[2] in words("homes.documentation")


def is_state_folder(directory: str) -> bool:
    return directory.rpartition("/")[2].lower().strip("_.") in words("homes.state_folders")


def only_sorts(directory: str) -> bool:
    """Whether a folder sorts the records of one series: by state, or by ranges of numbers."""
    return is_state_folder(directory) or is_range(directory)


def index_files(workspace: Workspace, home: Home) -> list[str]:
    """The files of a home that may list its records."""
    return [] if home.is_file else [path for path in _prose_in(workspace, home.path) if is_index(path)]


def _prose_in(workspace: Workspace, home: str) -> list[str]:
    paths = [path for path in workspace.under(home) if is_prose(path)]
    if is_named_like_a_home(home) or is_named_like_a_home(parent(home)):
        return paths
    # An ordinary directory holds other things below it.
    folders = {parent(path) for path in paths}
    own = {
        folder
        for folder in folders
        if parent(folder) == home and (only_sorts(folder) or folder_name(folder).digits)
    }
    return [path for path in paths if parent(path) == home or parent(path) in own]


def has_evidence(records: list[Record]) -> bool:
    """Whether anything but the directory that they lie in says that these are records."""
    return any(record.number or record.date or looks_like_a_record(record) for record in records)


class Folders:
    def __init__(self, workspace: Workspace, statuses: StatusReader) -> None:
        self.workspace = workspace
        self._statuses = statuses
        # Choosing among homes asks about the same directories several times.
        self.files_of = cache(self._files_of)
        self.read = cache(self._read)
        self._records_once = cache(self._records_of)

    def _files_of(self, home: str) -> list[str]:
        if self.workspace.is_file(home):
            return [home]
        paths = _prose_in(self.workspace, home)
        return [path for path in paths if may_be_record(path, home) or self._is_in_own_folder(path, home)]

    def _is_in_own_folder(self, path: str, home: str) -> bool:
        """A record may be the front page of a folder that has only a slug for a name."""
        folder = parent(path)
        is_page = is_front_page(path) and folder != home and may_be_record(f"{folder}.md", home)
        record = self.read(path) if is_page else None
        return (
            record is not None
            and record.status not in (Status.MISSING, Status.UNKNOWN)
            and has_decision_section(record)
        )

    def records_of(self, path: str, is_declared: bool = False) -> list[Record]:
        is_plainly_named = is_named_like_a_home(path) and ("adr" in path.lower() or is_in_documentation(path))
        return self._records_once(path, is_declared or is_plainly_named)

    def _records_of(self, path: str, is_meant: bool) -> list[Record]:
        home = Home(path, "", is_file=self.workspace.is_file(path))
        if home.is_file:
            file = self.workspace.text(path)
            return read_entries(parse(file), home, self._statuses) if file else []
        paths = self.files_of(path)
        is_dedicated = (is_meant and path != ".") or is_named_like_a_home(path)
        if not is_dedicated and any("ADR" in name_of(file).prefix for file in paths):
            paths = list(filter(self._calls_itself_adr, paths))
        files = (self.read(file) for file in paths if not self._links_within(file, path))
        records = keep_records([file.in_home(home) for file in files if file], is_dedicated)
        # A folder of code may be called "decisions" too.
        return records if is_meant or has_evidence(records) else []

    def _calls_itself_adr(self, path: str) -> bool:
        """Spares the parser the many other pages that an ordinary directory may hold."""
        if "adr" in name_of(path).stem.lower():
            return True
        file = self.workspace.text(path)
        return file is not None and _TITLED_ADR.search(file.text, 0, _OPENING) is not None

    def _read(self, path: str) -> Record | None:
        """One file as if it were a record."""
        file = self.workspace.text(path)
        return read_record(file, Home(parent(path), ""), self._statuses) if file else None

    def _links_within(self, path: str, home: str) -> bool:
        """A link to another file of the same home would count that record twice."""
        is_link = self.workspace.source.link_target(path) is not None
        target = self.workspace.resolve(path) if is_link else None
        return target is not None and is_within(target, home) and self.workspace.is_file(target)
