"""Traces of a library outside the manifests that its record governs. Asked only of an absent one."""

import re
from collections.abc import Iterator
from functools import partial

from adrlint.base.places import is_within, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import pattern, words
from adrlint.model.choices.libraries import Library, rivals
from adrlint.model.choices.mentions import MentionReader
from adrlint.model.choices.model import Choice, known_names, undeclared_choices
from adrlint.model.choices.naming import fragments, is_module_of, is_name_of, is_package_of
from adrlint.model.choices.options import rejected_options
from adrlint.model.code import find_imports, source_files
from adrlint.model.dependencies import inventory_of
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.fragments import Fragments, is_borrowed
from adrlint.syntax.manifests.model import Dependency, Manifest

_COMMENT = lazy_regex(r"(?:^|\s)(?:#|//).*")
# A job's command may be left over from a package that is gone. What it pulls in is really there.
_IMAGE_OR_ACTION = lazy_regex(r"\b(?:image|uses|container):[ \t]*(\S+)")
_LOADING_TAG = lazy_regex(r"<(?:script|link)\b[^<>]{0,500}", re.IGNORECASE)


def governing_manifests(repo: Repository, scope: str) -> list[Manifest]:
    """An app's own, and those above it that the whole workspace shares."""
    manifests = inventory_of(repo).manifests
    return [m for m in manifests if is_within(m.path, scope) or is_within(scope, parent(m.path))]


def unread_manifests(repo: Repository, choice: Choice) -> dict[str, str]:
    """Those that could have the library and cannot be read, with the cause."""
    manifests = governing_manifests(repo, choice.scope)
    paths = (
        m.path for m in manifests if choice.library.ecosystem in (None, m.ecosystem) or m.ecosystem == "conda"
    )
    return inventory_of(repo).broken_among(paths)


def declarations(repo: Repository, library: Library, scope: str = ".") -> Iterator[Dependency]:
    found = inventory_of(repo).find(fragments(library), scope)
    return (dependency for dependency in found if is_package_of(library, dependency))


@derived
def _first_direct(repo: Repository, library: Library, scope: str) -> Dependency | None:
    return next((found for found in declarations(repo, library, scope) if found.is_direct), None)


def in_another_app(repo: Repository, choice: Choice) -> Dependency | None:
    """Where an app beside the record's own asks for the library."""
    for dependency in declarations(repo, choice.library) if choice.scope != "." else ():
        if dependency.is_direct and not is_within(choice.scope, parent(dependency.span.path)):
            return dependency
    return None


def import_of(repo: Repository, library: Library, scope: str) -> Span | None:
    paths = (path for path in _code_in_question(repo) if is_within(path, scope))
    imports = find_imports(repo.workspace, fragments(library), paths, partial(is_module_of, library))
    return next((found.span for found in imports), None)


@derived
def _code_in_question(repo: Repository) -> list[str]:
    """Source files that name an absent library, or one that lost to it. The code is read once for all."""
    absent = [choice for choice in undeclared_choices(repo) if choice.binds(repo)]
    libraries = {
        library for choice in absent for library in (choice.library, *rejected_libraries(repo, choice))
    }
    names = {fragment for library in libraries for fragment in fragments(library)}
    holds_one = repo.workspace.test_of_bytes("libraries", names, Fragments(names).in_bytes)
    return list(filter(holds_one, source_files(repo.workspace)))


def use_of_word(repo: Repository, name: str) -> str | None:
    """A source file, script or file of settings that has the word outside a comment."""
    workspace, word = repo.workspace, re.compile(rf"\b{re.escape(name)}\b")
    scripts = workspace.with_extension(*words("choices.places.scripts"))
    for path in (*_code_in_question(repo), *scripts):
        data = workspace.read(path)
        file = workspace.decode(path, data) if data and name.encode() in data else None
        if file and word.search(_COMMENT.sub("", file.text)):
            return path
    return None


def vendored_copy(repo: Repository, library: Library, scope: str) -> str | None:
    wanted = Fragments(fragments(library))
    for name, path in _vendored_names(repo):
        if is_within(path, scope) and wanted.in_name(name) and is_name_of(library, name):
            return path
    return None


@derived
def _vendored_names(repo: Repository) -> list[tuple[str, str]]:
    """The files and directories at most three levels into a vendor directory, with their paths."""
    directories = "|".join(map(re.escape, sorted(words("choices.places.vendor_directories"))))
    vendored = re.compile(rf"^((?:.*?/)??(?:{directories}))((?:/[^/\n]+){{1,3}})", re.MULTILINE)
    listing = "\n".join(repo.workspace.with_extension(*words("choices.places.vendored_code")))
    return [
        (name, root + "/".join(inside.split("/")[:depth]))
        for root, inside in dict.fromkeys(vendored.findall(listing))
        for depth, name in enumerate(inside.split("/"), 1)
    ]


def loaded_without_manifest(repo: Repository, library: Library, scope: str) -> str | None:
    """A file that installs the library, such as a hook list or a Podfile, or a page that loads it."""
    workspace, wanted = repo.workspace, Fragments(fragments(library))
    pages = workspace.with_extension(*words("choices.places.pages"))
    installers = workspace.named(*words("choices.places.installers"))
    installers += filter(pattern("choices.places.pipelines").search, workspace.with_extension("yml", "yaml"))
    for paths, is_page in ((installers, False), (pages, True)):
        for path in paths:
            is_near = is_within(path, scope) or is_within(scope, parent(path))
            data = workspace.read(path) if is_near and not is_borrowed(path) else None
            if data and wanted.in_bytes(data) and (file := workspace.decode(path, data)):
                text = " ".join(_LOADING_TAG.findall(file.text)) if is_page else _COMMENT.sub("", file.text)
                if pattern("choices.places.pipelines").search(path):
                    text = " ".join(_IMAGE_OR_ACTION.findall(text))
                if any(is_name_of(library, word) for word in set(re.findall(r"\w[\w.-]{0,80}", text))):
                    return path
    return None


def rejected_libraries(repo: Repository, choice: Choice) -> list[Library]:
    """The options that its record turned down, as far as they can be libraries."""
    reader = MentionReader(choice.record, known_names(repo))
    libraries = []
    for option in rejected_options(choice.record):
        named = [found.library for found in reader.in_text(option.span) if found.span.text in option.name]
        is_one_word = re.fullmatch(r"[\w@./-]{3,}", option.name)
        if not named and is_one_word and any(declarations(repo, Library((option.name,)), choice.scope)):
            named = [Library((option.name,))]
        libraries += named
    return libraries


def replacement(repo: Repository, choice: Choice) -> tuple[Span, str] | None:
    """What the code has instead, and how to say so: an option that the record rejected, else a rival."""
    rejected = [library for library in rejected_libraries(repo, choice) if library != choice.library]
    for library in rejected:
        if span := import_of(repo, library, choice.scope):
            return span, f"{library.name}, which the record rejected, is imported here"
    for library in [*rejected, *rivals(choice.library)]:
        if dependency := _first_direct(repo, library, choice.scope):
            role = "which the record rejected" if library in rejected else "which does the same job"
            return dependency.span, f"{library.name}, {role}, is declared here"
    return None
