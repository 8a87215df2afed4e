"""`adrlint init`: the files that put adrlint to work in a repository."""

import json
import os
import re
from functools import partial

from adrlint.authoring import pre_commit
from adrlint.authoring.agent_settings import AGENTS, change_file, runs_adrlint
from adrlint.authoring.draft import Draft
from adrlint.authoring.new import draft_record
from adrlint.base.errors import AdrlintError
from adrlint.base.places import parent
from adrlint.base.resources import read_resource
from adrlint.base.text import TextFile
from adrlint.edits.base import Edit
from adrlint.files import git
from adrlint.files.files import Workspace
from adrlint.model.records.model import Status
from adrlint.model.repository import Repository

WORKFLOW = ".github/workflows/adrlint.yml"
# No account can have this name, so an unfinished workflow cannot run a stranger's action.
_NO_SOURCE = "<OWNER>/adrlint@<VERSION>"
_FIRST_TITLE = "Record architecture decisions"
_FIRST_SECTIONS = {
    "Context": "The code shows what was built, but not why, nor what was ruled out.",
    "Decision": "Each decision that is costly to reverse gets a numbered record in this log.\n"
    "When a decision changes, a new record supersedes the old one, which is kept.",
    "Consequences": "People and coding agents can look up what holds today, and why.\n"
    "Such a decision takes a little longer, because it has to be written down.",
}


def start_log(repo: Repository) -> Draft:
    """With the decision to keep one. A template of the repository's own is left for its user to fill."""
    draft = draft_record(repo, _FIRST_TITLE, (), (), Status.ACCEPTED, ".")
    assert draft.record
    file = draft.record.document.file
    prompts = re.finditer(rf"(?m)^## ({'|'.join(_FIRST_SECTIONS)})\n\n(<!--.*-->)$", file.text)
    draft.edit(Edit(file.span(*prompt.span(2)), _FIRST_SECTIONS[prompt[1]]) for prompt in prompts)
    return draft


def add_pre_commit(draft: Draft, source: str | None) -> None:
    _require_top_level(draft.repo.workspace.root, pre_commit.CONFIG)
    before = draft.changes
    change_file(draft, pre_commit.CONFIG, partial(pre_commit.with_hook, source=source))
    if draft.changes != before:
        needs = "" if source else " It calls the adrlint on PATH, so each committer needs one."
        draft.notes.append(f"Run `pre-commit install` to turn the hook on.{needs}")


def add_workflow(draft: Draft, source: str | None) -> None:
    workspace = draft.repo.workspace
    _require_top_level(workspace.root, WORKFLOW)
    path = workflow_in(workspace) or WORKFLOW

    def edit_of(file: TextFile) -> Edit | None:
        if not file.text:
            text = read_resource("data", "workflow.yml").replace("TRUNK", _trunk(workspace.root))
            return Edit(file.span(0, 0), text.replace(_NO_SOURCE, source or _NO_SOURCE))
        start = file.text.find(_NO_SOURCE)
        return Edit(file.span(start, start + len(_NO_SOURCE)), source) if source and start >= 0 else None

    change_file(draft, path, edit_of)
    if _NO_SOURCE in _text(draft.repo.workspace, path):
        draft.notes.append(
            f"{path} cannot run yet: replace {_NO_SOURCE} with the GitHub repository that you got "
            "adrlint from, or run `adrlint init --code-scanning --from OWNER/REPO@REF`."
        )


def has_pre_commit(workspace: Workspace) -> bool:
    return pre_commit.runs_adrlint(_text(workspace, pre_commit.CONFIG))


def workflow_in(workspace: Workspace) -> str | None:
    """One that uploads adrlint's SARIF, under whatever name."""
    paths = workspace.under(parent(WORKFLOW))
    found = (p for p in paths if all(word in _text(workspace, p) for word in ("adrlint", "upload-sarif")))
    return WORKFLOW if workspace.is_file(WORKFLOW) else next(found, None)


def agents_in(workspace: Workspace) -> dict[str, bool]:
    """Those that have files here, each with whether it has the hooks."""
    return {
        name: runs_adrlint("hook", _text(workspace, agent.hooks_file))
        for name, agent in AGENTS.items()
        if os.path.isdir(os.path.join(workspace.root, f".{name}")) or workspace.is_file(f"{name.upper()}.md")
    }


def _text(workspace: Workspace, path: str) -> str:
    file = workspace.text(path)
    return file.text if file else ""


def _require_top_level(root: str, path: str) -> None:
    if (top := git.top_level(root)) not in (None, root):
        raise AdrlintError(f"{path} is read only at the top of a git repository; run init with --root {top}")


def _trunk(root: str) -> str:
    """As a YAML string. The remote's default branch, else a usual name, else the branch in use."""
    remote, own = (
        os.fsdecode(git.answer(root, "symbolic-ref", ref)).strip().removeprefix(prefix)
        for ref, prefix in (("refs/remotes/origin/HEAD", "refs/remotes/origin/"), ("HEAD", "refs/heads/"))
    )
    usual = (name for name in ("main", "master") if git.commit_named(root, name))
    return json.dumps(remote or next(usual, own) or "main")
