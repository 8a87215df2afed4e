"""Tells the editor what a check found. Only the checker's thread uses it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from adrlint.base.places import is_within
from adrlint.engine.results import Report, Result, cause_of
from adrlint.lsp.folders import Folder, View
from adrlint.report.escaping import one_line, printable, printable_lines
from adrlint.verifier.claims import Verdict

_SEVERITIES = {
    "high": types.DiagnosticSeverity.Error,
    "medium": types.DiagnosticSeverity.Warning,
    "low": types.DiagnosticSeverity.Information,
}
_SOURCE = "adrlint"


class _Sent(NamedTuple):
    folder: Folder
    version: int | None
    diagnostics: list[types.Diagnostic]


class Publisher:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._sent: dict[str, _Sent] = {}
        self._broken: set[Folder] = set()
        self._crashes: dict[Folder, set[str]] = {}
        self._made: dict[Folder, dict[object, types.Diagnostic]] = {}
        """The last check's, by their `_basis`. An edit leaves most of them as they were."""

    def publish(self, view: View, report: Report, folders: Sequence[Folder]) -> None:
        folder = view.folder
        self._broken.discard(folder)
        nested = [folder.path_of(other.project.root) for other in folders if other is not folder]
        by_path: dict[str, list[types.Diagnostic]] = {}
        earlier, made = self._made.get(folder, {}), {}
        uris = frozenset((path, buffer.uri) for path, buffer in view.buffers.items())
        for _, site in open_sites(report):
            is_shown = site.path in view.buffers or any(is_within(site.path, at) for at in folder.shown)
            if is_shown and not any(root and is_within(site.path, root) for root in nested):
                basis = _basis(site, uris)
                made[basis] = diagnostic = earlier.get(basis) or diagnostic_of(site, view)
                by_path.setdefault(site.path, []).append(diagnostic)
        self._made[folder] = made
        self._replace(view, by_path)
        crashes = {f"{rule} could not finish: {cause_of(error)}" for rule, error in report.crashes.items()}
        for crash in sorted(crashes - self._crashes.get(folder, set())):
            self._show(f"adrlint: {crash}")
        self._crashes[folder] = crashes

    def complain(self, view: View, message: str) -> None:
        """One message until it is mended. A diagnostic in the file that it names stays up to date."""
        if view.folder not in self._broken:
            self._broken.add(view.folder)
            self._show(f"adrlint cannot check {view.folder.spelling}: {message}")
        path, _, cause = message.partition(": ")
        line = re.search(r"\bline (\d+)", cause)
        start = types.Position(max(int(line[1]) - 1, 0) if line else 0, 0)
        where = types.Range(start, types.Position(start.line + 1, 0))
        diagnostic = types.Diagnostic(where, one_line(cause), types.DiagnosticSeverity.Error, source=_SOURCE)
        is_file = path in view.buffers or view.folder.has_file(path)
        self._replace(view, {path: [diagnostic]} if is_file else {})

    def _show(self, text: str) -> None:
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, one_line(text)))

    def log(self, text: str) -> None:
        self._server.window_log_message(
            types.LogMessageParams(types.MessageType.Error, printable_lines(text))
        )

    def forget(self, folder: Folder) -> None:
        self._broken.discard(folder)
        self._crashes.pop(folder, None)
        self._made.pop(folder, None)
        self._replace(View(folder, {}), {})

    def _replace(self, view: View, by_path: Mapping[str, list[types.Diagnostic]]) -> None:
        """Sends what differs. An edited file counts as different, and comes last."""
        folder = view.folder
        new = {
            view.uri_of(p): _Sent(folder, None, some) for p, some in by_path.items() if p not in view.buffers
        }
        new |= {b.uri: _Sent(folder, b.version, by_path.get(p, [])) for p, b in view.buffers.items()}
        for uri in [uri for uri, sent in self._sent.items() if sent.folder is folder and uri not in new]:
            if self._sent.pop(uri).diagnostics:
                self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, sent in new.items():
            if self._sent.get(uri) != sent:
                self._sent[uri] = sent
                params = types.PublishDiagnosticsParams(uri, sent.diagnostics, sent.version)
                self._server.text_document_publish_diagnostics(params)


def open_sites(report: Report) -> Iterator[tuple[Result, Result]]:
    """Each finding and unconfirmed row, with each of its sites."""
    return ((result, site) for result in report.results if result.verdict.is_open for site in result.sites)


def _basis(site: Result, uris: frozenset[tuple[str, str]]) -> object:
    """All that `diagnostic_of` reads. `uris` are those of the open files."""
    texts = site.rule.id, site.message, site.reason, site.help
    return site.at, tuple(site.candidate.related), site.verdict, site.severity, texts, uris


def diagnostic_of(site: Result, view: View) -> types.Diagnostic:
    is_finding = site.verdict is Verdict.FINDING
    lines = [site.message] if is_finding else [f"Unconfirmed: {site.message}", site.reason]
    related = [
        types.DiagnosticRelatedInformation(view.location_of(span), one_line(message))
        for span, message in site.candidate.related
    ]
    return types.Diagnostic(
        view.range_of(site.at),
        "\n".join(map(one_line, [*lines, f"help: {site.help}"] if site.help else lines)),
        _SEVERITIES[site.severity] if is_finding else types.DiagnosticSeverity.Hint,
        code=printable(site.rule.id),
        source=_SOURCE,
        related_information=related or None,
    )
