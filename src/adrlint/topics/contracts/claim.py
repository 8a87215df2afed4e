"""CONTRACT: the repository breaks a constraint that its users wrote."""

from adrlint.base.text import Span
from adrlint.model.records.model import Record
from adrlint.model.scopes import Glob
from adrlint.syntax.manifests.model import Dependency
from adrlint.topics.contracts.model import Constraint, Declaration
from adrlint.verifier.claims import Claim


class Breach(Claim):
    constraint: Constraint


class LacksPackage(Breach):
    pass


class DeclaresPackage(Breach):
    dependency: Dependency


class BreachInText(Breach):
    """A forbidden import or pattern stands here, or a required pattern does not."""

    span: Span
    record: Record | None = None
    lacks_part: bool = False
    """The record has no such section or field at all."""


class NothingInScope(Breach):
    """Something is required of files that are not there."""


class InvalidConstraint(Claim):
    declaration: Declaration


class MatchesNothing(Claim):
    """A path that a record or a constraint names has no file."""

    glob: Glob
