"""Agent files that an installer wrote, and that its next update would overwrite."""

import re
from functools import cached_property

from adrlint.resources import load_data
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_foreign

_SKILL_FOLDER = re.compile(r"(?:.*/)?skills/([^/]+)(?=/)")


def skill_folder(path: str) -> str | None:
    """The folder of the skill that a file belongs to."""
    match = _SKILL_FOLDER.match(path)
    return match[0] if match else None


class Installs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def owner_of(self, path: str) -> str | None:
        """The lock file or install manifest that lists a file, or the skill that it is part of."""
        names = {path, path.partition("/")[2] or path}
        if folder := skill_folder(path):
            names |= {folder, folder.rpartition("/")[2]}
        return next((lock for lock, listed in self._listings.items() if not names.isdisjoint(listed)), None)

    @cached_property
    def _listings(self) -> dict[str, set[str]]:
        """Each installer has its own format, but all of them write names and paths as plain words."""
        workspace, installers = self._workspace, load_data("installers")
        paths = [*workspace.named(*installers["names"]), *filter(workspace.is_file, installers["paths"])]
        files = (workspace.text(path) for path in paths if not is_foreign(path))
        return {
            file.path: {word.removeprefix("./").rstrip("/") for word in re.findall(r"[\w./-]+", file.text)}
            for file in files
            if file
        }
