"""Immutable objects with typed fields.

A dataclass writes and compiles its methods at import. For the classes that every run needs, that cost a tenth
of a whole run on a small repository.
"""

from typing import Any, ClassVar, TypeVar, dataclass_transform


@dataclass_transform(eq_default=False, frozen_default=True)
class Frozen:
    """Annotated attributes are the fields, given by position or name. Objects compare by identity."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls._fields = tuple(dict.fromkeys([*cls._fields, *own]))

    def __init__(self, *values: Any, **named: Any) -> None:
        vars(self).update(zip(self._fields, values, strict=False), **named)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __repr__(self) -> str:
        values = (f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({', '.join(values)})"


F = TypeVar("F", bound=Frozen)


def replace(original: F, **changes: Any) -> F:
    """A copy with some fields changed."""
    if unknown := changes.keys() - original._fields:
        raise TypeError(f"{type(original).__name__} has no field {unknown.pop()}")
    return type(original)(**{name: getattr(original, name) for name in original._fields} | changes)
