"""Turns the README of a directory without records into a pointer."""

import posixpath

from adrlint.claims.second_homes import CompetesWithHome
from adrlint.documents.model import Kind
from adrlint.fixes.base import Edit, Fix, fixer
from adrlint.records.directories import front_page
from adrlint.repository import Repository

_LINKS = {"markdown": "[{0}]({1})", "rst": "`{0} <{1}>`_", "asciidoc": "link:{1}[{0}]"}


@fixer(CompetesWithHome)
def point_to_the_home(claim: CompetesWithHome, repo: Repository) -> Fix | None:
    """The notice goes above what the page says, so that nothing is lost."""
    page = front_page(repo.workspace, claim.directory)
    document = repo.document(page) if page else None
    home = claim.home.path
    if document is None or claim.holds_records or home == "." or " " in home:
        return None
    link = _LINKS[document.syntax].format(home, posixpath.relpath(f"/{home}", f"/{claim.directory}"))
    notice = f"Decision records live in {link}. Add new ones there, not here.\n"
    file = document.file
    body = [block for block in document.blocks if block.kind is not Kind.FIELD]
    below_title = body[1:] if body and body[0].kind is Kind.HEADING else body
    if below_title:
        # After the blank line above the block, since its span leaves out a fence or an overline.
        gap = file.text.rfind("\n\n", body[0].span.start, below_title[0].span.start)
        start = gap + 2 if gap >= 0 else below_title[0].span.whole_line.start
        edit = Edit(file.span(start, start), f"{notice}\n")
    else:
        end = len(file.text.rstrip("\n"))
        edit = Edit(file.span(end, end), "\n\n" * bool(end) + notice.rstrip("\n"))
    is_safe = len(repo.log.homes) == 1 and not repo.agents.installs.would_overwrite(file.path)
    return Fix(f"Point {page} to {home}", (edit,), is_safe)
