"""A change to several files, built up in memory and then written whole."""

from collections.abc import Callable, Iterable

from adrlint.authoring.retired import Retired
from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile
from adrlint.edits.apply import EditError, chained, contents, rewrites_of
from adrlint.edits.base import Edit, Fix
from adrlint.files.writing import Rewrite, write_together
from adrlint.model.records.model import Record
from adrlint.model.repository import Repository


class Draft:
    def __init__(self, repo: Repository, *, bears_doubt: bool = False) -> None:
        self.bears_doubt = bears_doubt
        """A link that is right, but whose record would be in doubt, is written with a warning."""
        self._workspace = repo.workspace
        self.repo = repo
        """The repository as it would be."""
        self.rewrites: dict[str, Rewrite] = {}
        self.record: Record | None = None
        """The one that it is about, as it would be."""
        self.done: list[tuple[str, str]] = []
        """Ids, each with what the record becomes."""
        self.notes: list[str] = []
        """What its user should know."""
        self.retired: list[Retired] = []
        """The records that it ends, with what depended on them."""

    @property
    def changes(self) -> dict[str, bytes | None]:
        """New contents by path; None for a file that is removed."""
        return contents(self.rewrites)

    def add(self, rewrites: dict[str, Rewrite]) -> None:
        self.rewrites = chained(self.rewrites, rewrites)
        self.repo = Repository(self._workspace.with_changes(self.changes))

    def read(self, path: str, absent: str = "it is not a file") -> TextFile:
        """As it would be. `absent` is the cause to give where the workspace knows none."""
        if file := self.repo.workspace.text(path):
            return file
        cause = self.repo.workspace.skipped.get(path, absent)
        raise AdrlintError(f"{path}: cannot be read: {cause}; nothing was written")

    def create(self, path: str, text: str, line_end: str = "\n") -> TextFile:
        self.add({path: Rewrite(None, text.replace("\n", line_end).encode())})
        return self.read(path)

    def edit(self, edits: Iterable[Edit]) -> None:
        if changing := tuple(edit for edit in edits if edit.text != edit.span.text):
            self.add(rewrites_of([Fix("", changing)], self.repo.workspace))

    def apply_first(
        self, ways: Iterable[tuple[Edit, ...]], objection: Callable[[Repository], str | None]
    ) -> str | None:
        """Keeps the first way after which there is no objection. Else gives the objection to the first."""
        before, reasons = (self.rewrites, self.repo), []
        for edits in filter(None, dict.fromkeys(ways)):
            try:
                self.edit(edits)
                reason = objection(self.repo)
            except EditError as error:
                reason = str(error)
            if reason is None:
                return None
            reasons.append(reason)
            self.rewrites, self.repo = before
        return next(iter(reasons), "it has no place where that would be understood")

    def write(self) -> None:
        write_together(self._workspace.root, self.rewrites)
