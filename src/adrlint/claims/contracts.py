"""CONTRACT: the repository breaks a constraint that its users wrote."""

from dataclasses import dataclass

from adrlint.claims.base import Claim
from adrlint.contracts.model import Constraint, Declaration
from adrlint.dependencies.model import Dependency
from adrlint.records.model import Record
from adrlint.workspace.text import Span


@dataclass(frozen=True)
class Breach(Claim):
    constraint: Constraint


@dataclass(frozen=True)
class LacksPackage(Breach):
    manifests: tuple[str, ...]
    """Those in the constraint's scope."""


@dataclass(frozen=True)
class DeclaresPackage(Breach):
    dependency: Dependency


@dataclass(frozen=True)
class BreachInText(Breach):
    """A forbidden import or pattern stands here, or a required pattern does not."""

    span: Span
    record: Record | None = None


@dataclass(frozen=True)
class NothingInScope(Breach):
    """Something is required of files that are not there."""


@dataclass(frozen=True)
class InvalidConstraint(Claim):
    declaration: Declaration
