"""`journal risk`: adds a risk to the register."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from adrlint.authoring.draft import Draft
from adrlint.authoring.journal import saving
from adrlint.authoring.naming import slug_of
from adrlint.authoring.review import open_sites, refuse_findings
from adrlint.model.repository import Repository
from adrlint.topics.journal.drafts import page, sentence
from adrlint.topics.journal.files import RISKS, journal_files, risk_digits
from adrlint.topics.journal.register import URGENT, priority_of

_DAYS_TO_ACT = {"immediate": 1, "this sprint": 14, "this quarter": 90}
_NOT_KNOWN = "Not assessed yet."
_LONGEST_SLUG = 60


class NewRisk(NamedTuple):
    title: str
    severity: str
    likelihood: str
    status: str
    identified_by: str
    owner: str
    actions: tuple[str, ...]
    due: date | None
    description: str
    impact: str
    trigger: str
    contingency: str


def add_risk(risk: NewRisk, repo: Repository, today: date) -> dict[str, Any]:
    priority = priority_of(risk.severity, risk.likelihood)
    actions = list(risk.actions)
    if not actions and (risk.due or (priority in URGENT and risk.status == "Open")):
        actions = ["Agree on a mitigation"]
    days = _DAYS_TO_ACT.get(priority)
    due = (risk.due or (today + timedelta(days) if days else None)) if actions else None
    terms = f"owner: {risk.owner}" + (f", due: {due}" if due else "")
    fields = {
        "Date Identified": str(today),
        "Identified By": risk.identified_by,
        "Severity": risk.severity,
        "Likelihood": risk.likelihood,
        "Status": risk.status,
    }
    sections = {
        "Description": risk.description or sentence(risk.title),
        "Impact": risk.impact or _NOT_KNOWN,
        "Mitigation": "\n".join(f"- [ ] {action} ({terms})" for action in actions) or "None planned.",
        "Trigger Conditions": risk.trigger or _NOT_KNOWN,
        "Contingency": risk.contingency or _NOT_KNOWN,
    }
    risk_id = _next_id(repo)
    path = f"{RISKS}/{risk_id}-{slug_of(risk.title)[:_LONGEST_SLUG].rstrip('-')}.md"
    draft = Draft(repo)
    file = draft.create(path, page(f"{risk_id}: {risk.title}", fields, sections))
    refuse_findings(open_sites(draft.repo), file.span(0, len(file.text)))
    return {
        "id": risk_id,
        "path": path,
        "title": risk.title,
        "severity": risk.severity,
        "likelihood": risk.likelihood,
        "status": risk.status,
        "priority": priority,
        "actions": [{"text": action, "owner": risk.owner, "due": due and str(due)} for action in actions],
        "files": saving.save(draft),
    }


def _next_id(repo: Repository) -> str:
    taken = [digits for path in journal_files(repo).risks if (digits := risk_digits(path))]
    last = max(taken, key=int, default="000")
    return f"RISK-{int(last) + 1:0{len(last)}}"
