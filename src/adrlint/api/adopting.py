"""What `adrlint init` finds in a repository, and what it adds."""

import re
from typing import NamedTuple

from adrlint.api.baseline import open_entries, put_baseline
from adrlint.authoring import adopting
from adrlint.authoring.agent_settings import AGENTS, add_agent
from adrlint.authoring.draft import Draft
from adrlint.base.errors import AdrlintError
from adrlint.base.places import BASELINE
from adrlint.engine.run import check
from adrlint.engine.selection import Selection
from adrlint.model.repository import Repository

__all__ = ["AGENTS", "Setup", "draft_setup", "setup_of"]


class Setup(NamedTuple):
    """The parts that a repository has, or is to get."""

    log: bool = False
    pre_commit: bool = False
    code_scanning: bool = False
    baseline: bool = False
    agents: tuple[str, ...] = ()


def setup_of(repo: Repository) -> tuple[Setup, list[str]]:
    workspace, agents = repo.workspace, adopting.agents_in(repo.workspace)
    present = Setup(
        _has_log(repo),
        adopting.has_pre_commit(workspace),
        adopting.workflow_in(workspace) is not None,
        workspace.is_file(BASELINE),
        tuple(name for name, has_hooks in agents.items() if has_hooks),
    )
    return present, list(agents)


def draft_setup(repo: Repository, wanted: Setup, source: str | None) -> Draft:
    if source is not None and not re.fullmatch(r"[\w.-]+/[\w.-]+@[\w./+-]+", source, re.ASCII):
        raise AdrlintError(f"--from: expected OWNER/REPO@REF, found '{source}'")
    draft = adopting.start_log(repo) if wanted.log and not _has_log(repo) else Draft(repo)
    if wanted.pre_commit:
        adopting.add_pre_commit(draft, source)
    if wanted.code_scanning:
        adopting.add_workflow(draft, source)
    for name in wanted.agents:
        add_agent(draft, name)
    # Last, so that it holds for the files as they will be. Writing one again would hide what is new.
    if wanted.baseline and repo.workspace.is_file(BASELINE):
        draft.notes.append(f"{BASELINE} is kept as it is; `adrlint baseline` writes it again.")
    elif wanted.baseline:
        put_baseline(draft, open_entries(check(draft.repo, Selection(draft.repo.workspace))))
    return draft


def _has_log(repo: Repository) -> bool:
    return bool(repo.log.records or repo.log.unreadable)
