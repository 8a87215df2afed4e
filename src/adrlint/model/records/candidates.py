"""Directories and files that may be homes, judged by their names and a few of their files."""

from collections import defaultdict
from collections.abc import Collection, Container

from adrlint.base.places import PROSE_EXTENSIONS, ancestors, is_foreign, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.words import pattern, words
from adrlint.files.files import Workspace
from adrlint.model.records.folders import Folders, is_named_like_a_home, is_state_folder, only_sorts
from adrlint.model.records.names import folder_name, is_front_page, name_of, slugify, stem_of
from adrlint.model.records.sorting import has_entries, is_most, is_template, looks_like_a_record
from adrlint.model.records.words import labels

_HOME_HINT = lazy_regex(r"adr|decis|entscheid")
_ID_HINT = lazy_regex(r"(?:[A-Z]{1,4}-?|dec\w*-)?\d|(?:[A-Za-z]+-){0,2}[Mm]?[Aa][Dd][Rr]")
_SAMPLE_SIZE = 4
_SAMPLE_CHARACTERS = 20_000


def may_hold_a_home(directory: str) -> bool:
    """Fixtures, vendored code, other worktrees, samples and agents' commands hold no records of ours."""
    return not is_foreign(directory + "/") and not pattern("homes.someone_elses").search(
        directory.lower() + "/"
    )


def candidate_directories(folders: Folders) -> list[str]:
    """The outermost directories that are named for records, or that plainly hold them."""
    by_directory: dict[str, list[str]] = defaultdict(list)
    for path in folders.workspace.with_extension(*PROSE_EXTENSIONS):
        by_directory[path.rpartition("/")[0]].append(path)
    found = set()
    for directory, paths in by_directory.items():
        if named := _named_ancestor(directory):
            found.add(named)
        elif plainly_holds_records(paths, folders):
            is_inner = only_sorts(directory) or _is_folder_of_one(directory, paths)
            found.add(parent(directory) if is_inner else directory or ".")
    return sorted(_only_log_in(directory, folders) for directory in found if may_hold_a_home(directory))


def _named_ancestor(directory: str) -> str | None:
    parts = directory.split("/") if _HOME_HINT.search(directory.lower()) else []
    depth = next((index + 1 for index, part in enumerate(parts) if is_named_like_a_home(part)), 0)
    return "/".join(parts[:depth]) or None


def _is_folder_of_one(directory: str, paths: list[str]) -> bool:
    number = folder_name(directory).number
    return number is not None and any(name_of(path).number == number for path in paths)


def _only_log_in(directory: str, folders: Folders) -> str:
    """A directory whose records all lie in one subfolder is only the way to their home."""
    places = {parent(path) for path in folders.files_of(directory)}
    if len(places) != 1:
        return directory
    [place] = places
    is_sorting = is_state_folder(place) or any(character.isdigit() for character in place.rpartition("/")[2])
    return place if parent(place) == directory and not is_sorting else directory


def plainly_holds_records(paths: list[str], folders: Folders) -> bool:
    """Whether the files of one directory are records, whatever the directory is called."""
    # In "adr007-cache/README.md" the folder has the id.
    is_one_record = parent(paths[0]).rpartition("/")[2][:3].lower() == "adr"
    hinted = [path for path in paths if is_one_record or _ID_HINT.match(path, path.rfind("/") + 1)]
    if not hinted or not may_hold_a_home(parent(paths[0])):
        return False
    names = {path: name for path in hinted if (name := name_of(path)).digits or name.date}
    called_adr = [
        path for path, name in names.items() if "ADR" in name.prefix or name.stem[:3].lower() == "adr"
    ]
    if called_adr:
        sample = [folders.read(path) for path in called_adr[:_SAMPLE_SIZE]]
        return is_most(lambda record: bool(record and looks_like_a_record(record)), sample)
    numbered = [path for path, name in names.items() if name.digits and not is_template(path)]
    return (
        len(numbered) > 1
        and 2 * len(numbered) > len(paths)
        and read_like_records(numbered, folders.workspace)
    )


def read_like_records(paths: list[str], workspace: Workspace) -> bool:
    """Whether all but one of a few files have both a Context and a Decision heading."""
    allowed_misses = int(len(paths) > 2)
    for path in paths[:_SAMPLE_SIZE]:
        file = workspace.text(path)
        text = file.text[:_SAMPLE_CHARACTERS].lower() if file else ""
        lines = {line.strip("#= *:") for line in text.split("\n")}
        allowed_misses -= any(lines.isdisjoint(labels(kind)) for kind in ("context", "decision"))
        if allowed_misses < 0:
            return False
    return bool(paths)


def candidate_files(workspace: Workspace, outside: Collection[str] = ()) -> list[str]:
    """Files that may hold a whole log: by their name, or by their entries if their path speaks of records."""
    paths = (path for path in workspace.with_extension(*PROSE_EXTENSIONS) if _HOME_HINT.search(path.lower()))
    passed_over = tuple(f"{directory}/" for directory in outside)
    paths = (path for path in paths if not path.startswith(passed_over))
    return [path for path in paths if may_hold_a_home(parent(path)) and _may_be_a_log(path, workspace)]


def _may_be_a_log(path: str, workspace: Workspace) -> bool:
    name, is_in_a_home = slugify(stem_of(path)), is_named_like_a_home(parent(path))
    if (is_front_page(path) and is_in_a_home) or name in words("homes.single_files"):
        return True
    is_named_so = is_in_a_home or any(map(is_named_like_a_home, name.split("-")))
    file = workspace.text(path) if is_named_so and not is_template(path) else None
    return file is not None and has_entries(file.text)


def is_inside(directory: str, homes: Container[str]) -> bool:
    """Whether a directory is a subfolder of one of these. One that is named like a home stands alone."""
    outer = (home for home in ancestors(parent(directory)) if home != "." and home in homes)
    return any(is_named_like_a_home(home) or not is_named_like_a_home(directory) for home in outer)
