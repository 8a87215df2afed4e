"""Finds the directories, or the single file, that hold the records."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from adrlint.documents.parse import PROSE_EXTENSIONS, is_prose, parse
from adrlint.records import words
from adrlint.records.declarations import declared_homes
from adrlint.records.model import Home, OtherDirectory, Record
from adrlint.records.names import is_front_page, name_of, read_name, slugify, stem_of
from adrlint.records.reader import read_entries, read_record
from adrlint.records.sorting import is_index, is_template, keep_records, looks_like_a_record, may_be_record
from adrlint.records.status import StatusReader
from adrlint.resources import load_data
from adrlint.workspace.files import Workspace
from adrlint.workspace.places import is_foreign, is_within, parent

_MAY_HAVE_ID = re.compile(r"(?:[a-z]+-){0,5}[a-z]{0,8}[-_ .]?\d", re.IGNORECASE)
_INSIDE_A_SKILL = re.compile(r"(?:^|/)(?:skills/[^/]+|examples?|samples?|versioned_docs)/", re.IGNORECASE)
_APP_FOLDERS = ("apps", "packages", "services", "libs", "modules", "crates", "components", "projects", "src")
_MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml", "Gemfile", "composer.json")
_SAMPLE_SIZE = 4


def is_named_like_a_home(directory: str) -> bool:
    return re.fullmatch(load_data("homes")["directory"], directory.rpartition("/")[2].lower()) is not None


class HomeSearch:
    """`homes` maps each home to its records, the main one first."""

    def __init__(self, workspace: Workspace, statuses: StatusReader) -> None:
        self._workspace = workspace
        self._statuses = statuses
        self.homes: dict[Home, list[Record]] = {}
        self.others: list[OtherDirectory] = []
        self.unreadable: list[str] = []
        self._prose = workspace.with_extension(*PROSE_EXTENSIONS)
        self._search()

    def _search(self) -> None:
        workspace = self._workspace
        forced = [workspace.resolve(home.replace("\\", "/")) or "." for home in workspace.config.homes]
        named = dict.fromkeys(forced, "configured")
        for path, declaring_file in () if forced else declared_homes(workspace):
            if (
                workspace.is_directory(path)
                or (is_prose(path) and workspace.is_file(path))
                or "/" not in declaring_file
            ):
                named.setdefault(path, f"declared in {declaring_file}")
        if not named:
            named = dict(self._named_in_readme())
        found = {path: self._read(Home(path, "")) for path in self._candidates(named)}
        declared = {path: self._read(Home(path, ""), set(named) | set(found)) for path in named}
        # A declaration that points at nothing is out of date if the records are plainly elsewhere.
        if not forced and not any(declared.values()) and any(found.values()):
            declared = {path: records for path, records in declared.items() if workspace.is_directory(path)}
        for path, records in declared.items():
            self._adopt(path, named[path], records)
        for path, records in sorted(found.items(), key=lambda item: (-len(item[1]), item[0])):
            if forced or not records:
                why_not = "not among the configured homes" if records else "holds no record"
                self.others.append(OtherDirectory(path, len(records), why_not))
            else:
                self._adopt(path, self._why(path), records)
        if not self.homes:
            self._fall_back()

    def _why(self, path: str) -> str:
        if not self.homes:
            return "most records"
        scope = self._scope(path)
        if any(home.scope == scope for home in self.homes):
            return "a second log"
        return "the repository's own log" if scope == "." else f"the log of {scope}"

    def _adopt(self, path: str, chosen_by: str, records: list[Record]) -> None:
        home = Home(path, chosen_by, self._scope(path), self._workspace.is_file(path))
        self.homes[home] = [record.in_home(home) for record in records]
        self.unreadable += [
            file
            for file in self._files_of(path)
            if file in self._workspace.skipped and file not in self.unreadable
        ]

    def _fall_back(self) -> None:
        """With no directory of records: a log in one file, or a directory that waits for its first record."""
        names = load_data("homes")["single_files"]
        files = [
            p
            for p in self._prose
            if ("ecision" in p or "ECISION" in p or "adr" in p or "ADR" in p)
            and slugify(stem_of(p)) in names
            and self._is_own(p)
        ]
        logs = [(path, records) for path in files if (records := self._read(Home(path, "")))]
        for path, records in sorted(logs, key=lambda log: -len(log[1])):
            self._adopt(path, self._why(path), records)
        for other in [] if self.homes else list(self.others):
            files = list(self._workspace.under(other.path))
            is_prepared = any(is_template(path) or path in self._workspace.skipped for path in files)
            if not self.homes and (is_prepared or all(map(is_front_page, files))):
                self.others.remove(other)
                self._adopt(other.path, "the only ADR directory", [])

    def _is_own(self, path: str) -> bool:
        return not is_foreign(path) and not _INSIDE_A_SKILL.search(path)

    def _candidates(self, named: dict[str, str]) -> list[str]:
        """The outermost directories that are named for records or plainly hold them."""
        by_directory: dict[str, list[str]] = defaultdict(list)
        for path in self._prose:
            by_directory[path.rpartition("/")[0]].append(path)
        candidates = set()
        for directory, paths in by_directory.items():
            lowered = directory.lower()
            parts = (
                directory.split("/")
                if "adr" in lowered or "decis" in lowered or "entscheid" in lowered
                else []
            )
            depth = next((index + 1 for index, part in enumerate(parts) if is_named_like_a_home(part)), 0)
            if depth and not read_name(parts[depth - 1]).prefix:
                candidates.add("/".join(parts[:depth]))
            elif self._plainly_holds_records(paths):
                is_subfolder = lowered.rpartition("/")[2] in load_data("homes")["state_folders"]
                candidates.add(parent(directory) if is_subfolder else directory or ".")
        own = {path for path in candidates if self._is_own(path + "/")}
        return sorted(
            path
            for path in own
            if not any(is_within(path, other) and (other != "." or path == ".") for other in named)
            and not any(
                other not in (path, ".") and is_within(path, other) and not is_named_like_a_home(path)
                for other in own
            )
        )

    def _plainly_holds_records(self, paths: list[str]) -> bool:
        with_id = [path for path in paths if _MAY_HAVE_ID.match(path, path.rfind("/") + 1)]
        if not with_id or not self._is_own(paths[0]):
            return False
        names = {
            path: name
            for path in with_id
            if (name := name_of(path)).digits or (name.date and name.stem[0] in "aA")
        }
        called_adr = [
            path
            for path, name in names.items()
            if name.stem.lower().startswith("adr") or "ADR" in name.prefix
        ]
        if called_adr:
            sample = [self._record(path, Home(parent(path), "")) for path in called_adr[:_SAMPLE_SIZE]]
            is_plain = sum(bool(record and looks_like_a_record(record)) for record in sample)
            return 2 * is_plain >= len(sample) and (
                len(called_adr) > 1 or (len(paths) <= 3 and 2 * len(called_adr) >= len(paths))
            )
        sample_paths = [path for path in names if not is_template(path)][:_SAMPLE_SIZE]
        is_most = len(sample_paths) > 1 and 2 * len(names) > len(paths)
        return (
            is_most
            and all(map(self._has_record_sections, sample_paths[:1]))
            and sum(map(self._has_record_sections, sample_paths))
            >= len(sample_paths) - (len(sample_paths) > 2)
        )

    def _has_record_sections(self, path: str) -> bool:
        file = self._workspace.text(path)
        lines = {line.strip("#= *:") for line in file.text[:20_000].lower().split("\n")} if file else set()
        return all(not lines.isdisjoint(words.labels(kind)) for kind in ("context", "decision"))

    def _named_in_readme(self) -> Iterator[tuple[str, str]]:
        """The one directory that the README or a decision index gives for the repository's records."""
        pages = [path for folder in (".", "docs") for path in self._pages_in(folder)]
        for path in sorted(pages, key=is_front_page):
            file = self._workspace.text(path)
            lines = (
                re.findall(
                    r"(?im)^.{0,400}(?:\badrs?\b|decision[ -](?:record|log)|decisions\b).{0,400}$", file.text
                )
                if file
                else []
            )
            written = {token for line in lines for token in re.findall(r"[\w.][\w./-]*/[\w./-]*", line)}
            directories = {
                directory
                for token in written
                for base in (parent(path), ".")
                for target in [posixpath.normpath(posixpath.join(base, token.rstrip(".")))]
                for directory in [parent(target) if is_front_page(target) else target]
                if directory != "."
                and self._workspace.is_directory(directory)
                and self._is_own(directory + "/")
            }
            homes = [directory for directory in directories if self._is_described_home(directory)]
            if len(homes) == 1:
                yield homes[0], f"declared in {path}"
                return

    def _pages_in(self, folder: str) -> list[str]:
        prefix = "" if folder == "." else folder + "/"
        stems = ("README", "readme", "Readme", "DECISIONS", "decisions", "ADR", "adr")
        pages = (f"{prefix}{stem}.{extension}" for stem in stems for extension in ("md", "rst", "adoc"))
        return [page for page in pages if self._workspace.is_file(page)]

    def _is_described_home(self, directory: str) -> bool:
        if is_named_like_a_home(parent(directory)):
            return False
        if is_named_like_a_home(directory):
            return bool(self._read(Home(directory, "")))
        own_files = [path for path in self._files_of(directory) if parent(path) == directory][:_SAMPLE_SIZE]
        return bool(own_files) and all(map(self._has_record_sections, own_files))

    def _files_of(self, home: str) -> list[str]:
        if self._workspace.is_file(home):
            return [home]
        paths = [path for path in self._workspace.under(home) if is_prose(path)]
        state_folders = load_data("homes")["state_folders"]
        if not is_named_like_a_home(home):
            # An ordinary directory holds other things below it.
            paths = [
                p
                for p in paths
                if parent(p) == home
                or (
                    parent(parent(p)) == home
                    and (p.split("/")[-2].lower() in state_folders or read_name(p.split("/")[-2]).digits)
                )
            ]
        return [path for path in paths if may_be_record(path, home)]

    def _read(self, home: Home, other_homes: set[str] | None = None) -> list[Record]:
        if self._workspace.is_file(home.path):
            file = self._workspace.text(home.path)
            return read_entries(parse(file), home._replace(is_file=True), self._statuses) if file else []
        inner = [other for other in other_homes or () if other != home.path and is_within(other, home.path)]
        paths = [
            path for path in self._files_of(home.path) if not any(is_within(path, other) for other in inner)
        ]
        return keep_records([record for path in paths if (record := self._record(path, home))])

    def _record(self, path: str, home: Home) -> Record | None:
        link = self._workspace.source.link_target(path)
        # A link to a record elsewhere in the same home would count it twice.
        if link is not None and is_within(self._workspace.resolve(path) or "/", home.path):
            return None
        file = self._workspace.text(path)
        return read_record(parse(file), home, self._statuses) if file else None

    def _scope(self, home: str) -> str:
        """The app that a home belongs to, or "."."""
        parts = home.split("/")[:-1]
        documentation = load_data("homes")["documentation"]
        for index, part in enumerate(parts):
            if part.startswith(".") or part.lower() in documentation:
                return "/".join(parts[:index]) or "."
        above = "/".join(parts)
        is_app = len(parts) > 1 and parts[-2].lower() in _APP_FOLDERS
        has_manifest = any(self._workspace.is_file(f"{above}/{name}") for name in _MANIFESTS)
        return above if is_app or has_manifest else "."


def index_files(workspace: Workspace, home: Home) -> list[str]:
    """The files of a home that may list its records."""
    if home.is_file:
        return []
    deep = is_named_like_a_home(home.path)
    paths = (path for path in workspace.under(home.path) if deep or parent(path) == home.path)
    return [path for path in paths if is_prose(path) and is_index(path)]
