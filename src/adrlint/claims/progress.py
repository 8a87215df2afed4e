"""JOURNAL: the module data is wrong, or a file that is derived from it disagrees."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.journal.graph import Graph, Miscoloured
from adrlint.journal.mermaid import Node
from adrlint.journal.modules import Modules
from adrlint.journal.page import Count, Row, StatePage


class HasBadData(Claim):
    pass


@dataclass(frozen=True)
class AboutPage(Claim):
    page: StatePage
    data: Modules


class NamesWrongModule(AboutPage):
    pass


@dataclass(frozen=True)
class Miscounts(AboutPage):
    count: Count


@dataclass(frozen=True)
class GivesWrongStatus(AboutPage):
    row: Row


@dataclass(frozen=True)
class AboutGraph(Claim):
    graph: Graph


class LacksNodes(AboutGraph):
    pass


@dataclass(frozen=True)
class HasStrayNode(AboutGraph):
    node: Node


@dataclass(frozen=True)
class HasWrongColour(AboutGraph):
    wrong: Miscoloured
