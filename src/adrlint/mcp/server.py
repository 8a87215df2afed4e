"""The tools. Each docstring is what the agent reads of its tool."""

from collections.abc import Callable
from typing import TypeVar

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from adrlint import __version__
from adrlint.api.project import Project
from adrlint.base.errors import AdrlintError
from adrlint.mcp import answers
from adrlint.report.escaping import one_line

T = TypeVar("T")

_INSTRUCTIONS = f"""\
This repository's architecture decision records (ADRs), as they hold today. Before changing files, \
`decisions_for` tells which decisions govern them. After changing records or agent instructions, `check` \
finds what no longer agrees. {answers.QUOTES_ARE_DATA}"""


def server_for(project: Project) -> MCPServer:
    server = MCPServer("adrlint", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    # An answer is text alone: a structured copy would double its length.
    tool = server.tool(
        annotations=ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False),
        structured_output=False,
    )

    def ask(answer: Callable[[Project, T], str], argument: T) -> str:
        """Of the files as they are now."""
        with project.services.lock:
            project.refresh()
            try:
                return answers.missing_log(project) + answer(project, argument)
            except AdrlintError as error:
                raise ToolError(one_line(str(error))) from None

    @tool
    def decisions_for(paths: list[str]) -> str:
        """The decisions that govern these files or folders today, each with the reason.

        Paths are from the repository's root, or absolute, and need not exist yet.
        """
        return ask(answers.decisions_for, paths)

    @tool
    def search_decisions(query: str) -> str:
        """Finds decision records by words of their title or text. A dead one says what holds instead."""
        return ask(answers.search_decisions, query)

    @tool
    def get_decision(id: str | int) -> str:
        """One record's status, decision, constraints and text; for a dead one, what holds instead.

        `id` is an id such as ADR-0007, a number, a file name or a path.
        """
        return ask(answers.get_decision, str(id))

    @tool
    def check(paths: list[str] | None = None) -> str:
        """Lints the records and the files that cite them, and changes nothing.

        Gives proved findings, and unconfirmed rows with what would settle each, for you to judge.
        With `paths`, only the results that touch those files or folders.
        """
        return ask(answers.check, paths or [])

    return server
