"""Agent files that an installer wrote, and that its next update would overwrite."""

import re
from functools import cached_property

from adrlint.base.places import is_foreign
from adrlint.base.text import TextFile, per_file
from adrlint.base.words import entry, pattern
from adrlint.files.files import Workspace
from adrlint.model.agents.places import skill_folder

_HEADER_LENGTH = 500


@per_file
def _says_it_is_generated(file: TextFile) -> bool:
    text = file.text.lower()
    is_in_the_header = pattern("installers.generated").search(text, 0, _HEADER_LENGTH)
    return bool(is_in_the_header) or any(re.search(notice, text) for notice in entry("installers.notices"))


class Installs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def owner_of(self, path: str) -> str | None:
        """The lock file or install manifest that lists a file, or the skill that it is part of."""
        names = {path, path.partition("/")[2] or path}
        if folder := skill_folder(path):
            names |= {folder, folder.rpartition("/")[2]}
        return next((lock for lock, listed in self._listings.items() if not names.isdisjoint(listed)), None)

    def would_overwrite(self, path: str) -> bool:
        """Whether an edit would be lost: an installer owns the file, or it says that it is generated."""
        file = self._workspace.text(path)
        return bool(self.owner_of(path) or (file and _says_it_is_generated(file)))

    @property
    def paths(self) -> list[str]:
        """Lock files and install manifests."""
        workspace = self._workspace
        paths = [
            *workspace.named(*entry("installers.names")),
            *filter(workspace.is_file, entry("installers.paths")),
        ]
        return [path for path in paths if not is_foreign(path)]

    @cached_property
    def _listings(self) -> dict[str, set[str]]:
        """Each installer has its own format, but all of them write names and paths as plain words."""
        files = map(self._workspace.text, self.paths)
        return {
            file.path: {word.removeprefix("./").rstrip("/") for word in re.findall(r"[\w./-]+", file.text)}
            for file in files
            if file
        }
