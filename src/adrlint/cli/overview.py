"""`adrlint --help`: the commands, without importing any."""

import os

_COMMANDS = os.path.join(os.path.dirname(__file__), "commands")
_GROUPS = {
    "Check": ("check", "init", "baseline", "rule"),
    "Read the log": ("list", "show", "for", "home", "graph"),
    "Change the log": ("new", "accept", "reject", "deprecate", "supersede", "renumber", "index"),
}
_HEAD = """\
adrlint checks Architecture Decision Records and the files that rely on them.

usage: adrlint [COMMAND] [OPTIONS]
"""
_TAIL = """\
Options:
  -h, --help     Show this; `adrlint COMMAND --help` has a command's own options.
  -V, --version  Show the version.
  --root DIR     The repository (default: the git top level).
  --home DIR     The directory of the records (default: it is searched for).
  --list         The same as `adrlint list`.
  --self-test    The same as `adrlint rule --test`.

With no command, adrlint runs `check`. In a new repository, start with `adrlint init`."""


def command_names() -> list[str]:
    files = os.listdir(_COMMANDS)
    return sorted(name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_")


def overview() -> str:
    rest = [name for name in command_names() if not any(name in group for group in _GROUPS.values())]
    lines = [_HEAD]
    for title, group in {**_GROUPS, "More": rest}.items():
        lines += [f"{title}:", *(f"  {name:11}{_purpose(name)}" for name in group), ""]
    return "\n".join([*lines, _TAIL])


def _purpose(name: str) -> str:
    """The first line of its docstring."""
    with open(os.path.join(_COMMANDS, f"{name}.py"), encoding="utf-8") as source:
        return source.readline().strip('"\n')
