"""`adrlint index`: finds the log's index or starts one, and brings it up to date."""

from adrlint.authoring.draft import Draft
from adrlint.authoring.index_text import IndexText
from adrlint.authoring.upkeep import between_marks, kept_parts, update_indexes
from adrlint.base.errors import AdrlintError
from adrlint.base.places import join, parent
from adrlint.edits.apply import line_end_near
from adrlint.edits.layout import insert
from adrlint.files.forge import web_address
from adrlint.model.indexes import every_index
from adrlint.model.records.model import Home
from adrlint.model.records.names import is_front_page
from adrlint.model.repository import Repository
from adrlint.topics.indexes.coverage import coverage_of

_TITLE = "# Decisions\n\n"
_ABSENT = "it is ignored, excluded or no regular file"


def draft_index(repo: Repository, near: str) -> tuple[Draft, str]:
    """With the text of the page as it would be."""
    home, draft = repo.log.home_for(f"{near}/_".removeprefix("./")), Draft(repo)
    if home is None:
        raise AdrlintError("there is no ADR directory; name one with --home, or start one with `adrlint new`")
    if home.is_file:
        draft.notes.append(f"{home.path} is a log in one file, so it has no index to write.")
        return draft, _TITLE + IndexText(repo.log, home, home.path, web_address(repo.workspace.root)).render()
    path = next((kept.span.path for kept in kept_parts(repo, home)), None) or _own_index(repo, home)
    path = path or _start(draft, home)
    update_indexes(draft, [record.key for record in repo.log.records_in(home)], [home.path])
    if not draft.rewrites and not draft.notes:
        draft.notes.append(f"{path} is up to date.")
    return draft, draft.read(path, _ABSENT).text


def _own_index(repo: Repository, home: Home) -> str | None:
    """The fullest page that is meant to list the whole log."""
    whole = [
        index
        for index in every_index(repo)
        if index.home == home
        if not coverage_of(repo, index).is_a_choice
        or (is_front_page(index.path) and parent(index.path) == home.path and index.rows[0].block.header)
    ]
    return max(whole, key=lambda index: len(index.listed)).path if whole else None


def _start(draft: Draft, home: Home) -> str:
    """Puts the marks at the end of the home's front page, or in a new one."""
    repo = draft.repo
    pages = (page for page in repo.log.indexes[home] if parent(page) == home.path and is_front_page(page))
    path = min((page for page in pages if page.lower().endswith(".md")), default=join(home.path, "README.md"))
    marks = between_marks("", web_address(repo.workspace.root)) + "\n"
    if path in repo.log.by_key:
        raise AdrlintError(f"{path} is a record, so the index cannot go there; nothing was written")
    if repo.workspace.source.exists(path):
        file = draft.read(path, _ABSENT)
        gap = "\n" * max(2 - (len(file.text) - len(file.text.rstrip("\n"))), 0) if file.text else _TITLE
        draft.edit([insert(file, len(file.text), gap + marks)])
    else:
        line_end = next((line_end_near(record.document.file) for record in repo.log.records_in(home)), "\n")
        draft.create(path, _TITLE + marks, line_end)
    if home not in draft.repo.log.homes or not any(kept_parts(draft.repo, home)):
        raise AdrlintError(f"{path}: an index at its end would not be read as one; nothing was written")
    return path
