"""The journal as it is on disk, and changes to it that are saved together."""

import os
from collections.abc import Callable, Iterable, Iterator

from adrlint.authoring.draft import Draft
from adrlint.base.errors import AdrlintError
from adrlint.base.text import TextFile
from adrlint.edits.base import Edit
from adrlint.files.files import Workspace
from adrlint.files.source import FileSource
from adrlint.files.worktree import WorkTree
from adrlint.model.repository import Repository
from adrlint.topics.journal.files import FOLDER


def open_journal(root: str, repository_of: Callable[[FileSource], Repository]) -> Repository:
    """Many teams keep `.rune/` out of git. Its numbers are taken all the same, so ignored files count."""
    tree = WorkTree(root)
    listed = repository_of(tree).workspace
    config = listed.config
    folders = [FOLDER, *(home for home in map(listed.resolve, config.homes) if home)]
    tree.paths = sorted({*tree.paths, *(path for folder in folders for path in _walk(root, folder))})
    tree.memory.clear()  # What is known so far holds only for the shorter listing.
    if config.exclude:
        config = config._replace(exclude=(*config.exclude, f"!/{FOLDER}/**"))
    return Repository(Workspace(root, tree, config, listed.services))


def _walk(root: str, folder: str) -> Iterator[str]:
    top = os.path.join(root, folder)
    if os.path.islink(top):
        raise AdrlintError(f"{folder}: is a symbolic link; the journal must be a directory of the repository")
    for directory, _, names in os.walk(top):
        for name in names:
            yield os.path.relpath(os.path.join(directory, name), root).replace(os.sep, "/")


def edit(draft: Draft, file: TextFile, splices: Iterable[Edit]) -> TextFile:
    """Returns the file as it will be."""
    draft.edit(splices)
    return draft.read(file.path)


def save(draft: Draft) -> list[str]:
    draft.write()
    return list(draft.rewrites)
