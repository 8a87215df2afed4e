"""When a package or an import is the one that a constraint names."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from adrlint.dependencies.inventory import Inventory
from adrlint.dependencies.model import Dependency
from adrlint.sourcecode import Import
from adrlint.workspace.places import parent

_SEPARATOR = re.compile(r"::|[./\\]")
_SCRIPT_EXTENSION = re.compile(r"\.[cm]?[jt]sx?$")


def packages_named(wanted: str, inventory: Inventory) -> Iterator[Dependency]:
    """In manifests only: a lockfile tells what is installed, not what is declared."""
    found = inventory.find([_fragment_of(wanted)], with_lockfiles=False)
    return (dependency for dependency in found if _is_package(dependency, wanted))


def _is_package(dependency: Dependency, wanted: str) -> bool:
    """By the whole name in any letter case, with `*` for any text."""
    name, wanted = dependency.name.lower(), wanted.lower()
    names = [name]
    if dependency.ecosystem in ("pypi", "cargo"):
        names, wanted = [name.replace("_", "-")], re.sub(r"[_.]", "-", wanted)
    elif dependency.ecosystem == "go":
        names.append(re.sub(r"/v\d+$", "", name))
    elif dependency.ecosystem == "maven":
        names.append(name.rpartition(":")[2])
    return any(fnmatchcase(name, wanted) for name in names)


def is_module(found: Import, wanted: str) -> bool:
    """The module or anything inside it. A relative import counts as the path that it leads to."""
    if found.module.startswith("."):
        return _leads_to(found, wanted)
    # In a path, a dot is part of the name: `lodash.get` is not inside `lodash`.
    is_path = found.span.file.text[found.span.start - 1] in "'\"`"
    separator = re.compile("/") if is_path else _SEPARATOR
    parts = separator.split(found.module.removeprefix("node:"))
    prefix = separator.split(wanted.removeprefix("node:").rstrip("/"))
    return any(_starts_with([*parts, member], prefix) for member in found.members or [""])


def _leads_to(found: Import, wanted: str) -> bool:
    directory = parent(found.span.path)
    if not found.members and ("/" in found.module or not found.span.path.endswith((".py", ".pyi"))):
        target = _SCRIPT_EXTENSION.sub("", posixpath.normpath(posixpath.join(directory, found.module)))
        return _starts_with(target.split("/"), _SCRIPT_EXTENSION.sub("", wanted).strip("/").split("/"))
    name = found.module.lstrip(".")
    levels = "../" * (len(found.module) - len(name) - 1)
    parts = posixpath.normpath(f"{directory}/{levels}{name.replace('.', '/')}").split("/")
    prefix = _SEPARATOR.split(wanted)
    # The top package may lie at any depth, as under src/. A bare name there would be another module.
    starts = range(len(parts)) if len(prefix) > 1 else [0]
    return any(
        _starts_with([*parts[start:], member], prefix) for start in starts for member in found.members or [""]
    )


def _starts_with(parts: list[str], prefix: list[str]) -> bool:
    parts = [part for part in parts if part]
    return len(parts) >= len(prefix) and all(map(fnmatchcase, parts, prefix))


def _fragment_of(wanted: str) -> str:
    """What the name of any package that `wanted` stands for must hold."""
    return max(re.split(r"[*?]|\[.*?\]", wanted), key=len)


def module_fragments(wanted: str) -> list[str]:
    """One of these is in any import of the module, though a relative one names only a part of it."""
    return [_fragment_of(part) for part in _SEPARATOR.split(wanted.removeprefix("node:")) if part]
