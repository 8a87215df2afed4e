"""JOURNAL: the module data is wrong, or a file that is derived from it disagrees."""

from adrlint.claims.base import Claim
from adrlint.journal.graph import Graph, Miscoloured
from adrlint.journal.mermaid import Node
from adrlint.journal.modules import Modules
from adrlint.journal.page import Count, Row, StatePage


class HasBadData(Claim):
    pass


class AboutPage(Claim):
    page: StatePage
    data: Modules


class NamesWrongModule(AboutPage):
    pass


class Miscounts(AboutPage):
    count: Count


class GivesWrongStatus(AboutPage):
    row: Row


class AboutGraph(Claim):
    graph: Graph


class LacksNodes(AboutGraph):
    pass


class HasStrayNode(AboutGraph):
    node: Node


class HasWrongColour(AboutGraph):
    wrong: Miscoloured
