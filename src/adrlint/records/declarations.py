"""Homes that an ADR tool's own file names."""

import posixpath
import re
from collections.abc import Iterator

from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_foreign

_VALUE = r"""[ \t]*["']?([^"'\n#]+)"""
# One key of each file matters, and a pattern reads it even from a file that is otherwise broken.
_KEYS = {
    ".adr-dir": r"\A\s*([^\n]+)",
    "adrs.toml": rf"(?m)^\s*adr_dir\s*={_VALUE}",
    ".log4brains.yml": rf"(?m)^[\s-]*adrFolder:{_VALUE}",
    ".log4brains.yaml": rf"(?m)^[\s-]*adrFolder:{_VALUE}",
    "catalog-info.yaml": rf"(?m)^\s*backstage\.io/adr-location:{_VALUE}",
    ".adr.json": rf'"path"\s*:{_VALUE}',
    "adr.config.json": rf'"path"\s*:{_VALUE}',
}
_STRUCTURIZR = r"""(?m)^\s*!adrs\s+"?([^"\s]+)"""


def declared_homes(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """Each declared path with the file that declares it, the shallowest file first."""
    paths = [*workspace.named(*_KEYS), *workspace.with_extension("dsl")]
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        file = None if is_foreign(path) else workspace.text(path)
        pattern = _KEYS.get(posixpath.basename(path), _STRUCTURIZR)
        for written in re.findall(pattern, file.text) if file else ():
            location = posixpath.join(posixpath.dirname(path), written.strip().replace("\\", "/").lstrip("/"))
            home = None if "://" in written else workspace.resolve(location)
            if home is not None:
                yield home or ".", path
