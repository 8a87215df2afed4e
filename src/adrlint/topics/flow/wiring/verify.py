"""Proves or refutes that skills do not fit together."""

import re
from fnmatch import fnmatchcase

from adrlint.base.words import pattern, words
from adrlint.model.records.names import stem_of
from adrlint.model.repository import Repository, derived
from adrlint.topics.flow.calls import is_outside, missing_calls, partial_toolkits
from adrlint.topics.flow.presence import skill_paths
from adrlint.topics.flow.skills import Direction, Entry, Skill, short_name, skills
from adrlint.topics.flow.wiring.claim import CallsMissingSkill, IsListedOneWay, ListensInVain, WiringFault
from adrlint.verifier.claims import Ruling
from adrlint.verifier.gates import Gate, check, confirm, doubt, harmless, prove, refute


@confirm(CallsMissingSkill)
def calls_missing_skill(claim: CallsMissingSkill, repo: Repository) -> Ruling:
    """No installed skill has the name, in a list that is plainly one of skills from the same toolkit."""
    installed, skill, call = skills(repo), claim.skill, claim.entry
    if missing_calls(repo).get(call) is not skill:
        return refute("the skill makes no call to one that is absent")
    found = [other for other in skill.entries(Direction.CALLS) if installed.named(other.name, skill)]
    prefixes = {"", *map(_prefix, found), *(name.rstrip("-") for name in words("flow.skills.prefixes"))}
    if _prefix(call) not in prefixes:
        return doubt(f"{_prefix(call)} may be a plugin that is installed outside the repository")
    around = (skill.lists[Direction.CALLS].heading, call.block.header, call.block)
    marks = " ".join(block.span.text for block in around if block)
    if found or Direction.CALLED_BY in skill.lists or pattern("flow.wording.of_skills").search(marks):
        return prove("no installed skill has that name")
    return doubt("the list names no installed skill, so it may be one of tools or functions")


def _prefix(call: Entry) -> str:
    """The `rune` of `rune:plan`."""
    written = re.search(r"([\w-]+):$", call.span.file.text[call.block.span.start : call.span.start])
    return written[1] if written else ""


@confirm(IsListedOneWay)
def listed_one_way(claim: IsListedOneWay, repo: Repository) -> Ruling:
    """Both skills are installed, and only one has the other in its lists."""
    installed, skill, other, way = skills(repo), claim.skill, claim.other, claim.direction
    is_listed = claim.entry in skill.entries(way) and installed.named(claim.entry.name, skill) is other
    is_answered = other is skill or other.lists_skill(skill, way.opposite)
    if installed.is_own(skill) and is_listed and not is_answered:
        return prove(f"{other.name} has no entry for it under {way.opposite}")
    return refute("both skills list the call, or neither does")


@confirm(ListensInVain)
def listens_in_vain(claim: ListensInVain, repo: Repository) -> Ruling:
    """The skill's `listen` has the signal, and no installed skill's `emit` does."""
    installed = skills(repo)
    listens = installed.is_own(claim.skill) and any(
        s.text == claim.signal for s in claim.skill.signals("listen")
    )
    if listens and claim.signal.lower() not in installed.emitted:
        return prove("no installed skill emits it")
    return refute("the signal is emitted, or not awaited")


@check(CallsMissingSkill, Gate.IDENTITY, "not-a-skill")
def other_tooling(claim: CallsMissingSkill, repo: Repository) -> Ruling | None:
    """Installed in another form. The name is that of a command, a subagent, or a linked or unread skill."""
    path = _other_tooling(repo).get(short_name(claim.entry.name))
    return refute(f"it is installed as {path}") if path else None


@derived
def _other_tooling(repo: Repository) -> dict[str, str]:
    named = [path for path in repo.agents.paths if repo.agents.kind_of(path) in ("command", "agent")]
    folders = [path.rpartition("/")[0] for path in skill_paths(repo)]
    # A link to a folder, like a submodule, is listed as one file.
    toolkits = {skill.toolkit for skill in skills(repo).wired}
    links = [path for kit in toolkits for path in repo.workspace.under(kit) if path.rpartition("/")[0] == kit]
    return {short_name(stem_of(path)): path for path in (*named, *folders, *links)}


@check(CallsMissingSkill, Gate.PRECEDENT, "external-skill")
def external(claim: CallsMissingSkill, repo: Repository) -> Ruling | None:
    """External or optional. The list itself says that the skill may be absent."""
    return refute("the call is marked external or optional") if is_outside(claim.entry) else None


@check(IsListedOneWay, Gate.PRECEDENT, "listed-otherwise")
def listed_otherwise(claim: IsListedOneWay, repo: Repository) -> Ruling | None:
    """No entry is due. The other skill keeps no lists, covers any skill, or names this one in a sentence."""
    if not claim.other.lists:
        return refute(f"{claim.other.name} keeps no lists of calls")
    listing = claim.other.lists.get(claim.direction.opposite)
    name = re.compile(rf"[`:]{re.escape(claim.skill.name)}`")
    for block in listing.body if listing else ():
        if any(pattern("flow.wording.anyone").search(span.text) for span in (block.span, *block.cells[1:2])):
            return refute("the other list covers any skill")
        is_entry = listing is not None and any(entry.block is block for entry in listing.entries)
        if not is_entry and name.search(block.span.text):
            return refute("the other list names it in a sentence")
    return None


@check(ListensInVain, Gate.IDENTITY, "signal-pattern")
def signal_pattern(claim: ListensInVain, repo: Repository) -> Ruling | None:
    """Sent after all. A wildcard covers the signal, or its name says that it comes from outside."""
    signal = claim.signal.lower()
    emitted = sorted(skills(repo).emitted)
    if match := next(
        (name for name in emitted if fnmatchcase(name, signal) or fnmatchcase(signal, name)), None
    ):
        return refute(f"{match} is emitted")
    return refute("it comes from outside the skills") if signal.startswith(("ext.", "external.")) else None


@check(WiringFault, Gate.MISLEADS, "third-party-toolkit")
def third_party(claim: WiringFault, repo: Repository) -> Ruling | None:
    """Someone else's toolkit. An installer owns the skill, it names an author, or only a part is there."""
    ends = [claim.skill, claim.other] if isinstance(claim, IsListedOneWay) else [claim.skill]
    origin = next(filter(None, (_origin(skill, repo) for skill in ends)), None)
    return harmless(f"{origin}, so the fault is its makers' to mend") if origin else None


def _origin(skill: Skill, repo: Repository) -> str | None:
    path = skill.file.path
    if owner := repo.agents.installs.owner_of(path):
        return f"{owner} lists {skill.name}"
    if not repo.agents.is_installed(path):
        return None
    if author := skill.field("author"):
        return f"{skill.name} is installed here and written by {author}"
    return f"{skill.toolkit} is a part of a toolkit" if skill.toolkit in partial_toolkits(repo) else None


@check(ListensInVain, Gate.MISLEADS, "unread-skill")
def unread_skill(claim: ListensInVain, repo: Repository) -> Ruling | None:
    """A skill could not be read, and may be the one that emits the signal."""
    unread = next((path for path in skill_paths(repo) if path in repo.workspace.skipped), None)
    return doubt(f"{unread} could not be read, and may emit it") if unread else None
