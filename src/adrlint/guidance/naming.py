"""Records whose text names a file, or a folder that it lies in."""

from collections.abc import Iterator
from typing import NamedTuple

from adrlint.base.grouping import group, grouped
from adrlint.base.places import ancestors, is_within, join, parent
from adrlint.base.regexes import lazy_regex
from adrlint.base.text import Span
from adrlint.base.words import pattern
from adrlint.guidance.model import Ground, Reason
from adrlint.model.choices.passages import opening
from adrlint.model.records.model import Record
from adrlint.model.records.references import occurrences
from adrlint.model.repository import Repository, derived
from adrlint.syntax.code.languages import language_of
from adrlint.syntax.documents.model import Block, span_at
from adrlint.syntax.documents.sentences import plain, sentence_at

_HEAD_BACKWARDS = lazy_regex(r"(?:/[\w./@-]*)?(?![\w.@-])")
_TAIL = lazy_regex(r"(/(?:\*\*?(?:/\*)?)?)?(?![\w/@*{<\[$-]|\.\w)")
_REACH = 200
_SMALL_FOLDER = 40
_LARGEST_SHARE = 1 / 3
# Characters into the decision. Further down come details, precedents and lists of what stays as it is.
_FOLDER_REACH = 500
_FILE_REACH = 3_000


class _Mention(NamedTuple):
    record: Record
    span: Span
    written: str
    """The path as far as the name, without `./` or `../`."""
    has_slash: bool
    name_at: int


def naming(path: str, repo: Repository) -> Iterator[Reason]:
    """In the decision it governs. Anywhere else in the record, the path itself is only a mention."""
    if repo.log.home_holding(path):
        return
    is_folder = repo.workspace.is_directory(path)
    for place in ancestors(path)[:-1]:
        size = len(repo.workspace.under(place))
        is_large = place != path and size > _SMALL_FOLDER
        if is_large and size > len(repo.workspace.paths) * _LARGEST_SHARE:
            return
        for mention in _mentions_of(place, repo):
            record, span = mention.record, mention.span
            if not _means(repo, mention, place) or _is_hidden(mention):
                continue
            if is_folder or place != path:
                ground = Ground.NAMES_FOLDER if _is_the_subject(mention, is_large, repo) else None
            else:
                ground = Ground.NAMES_FILE if _is_in_the_decision(mention, repo) else None
            sentence = _sentence_of(mention) if ground else ""
            is_a_location = ground is Ground.NAMES_FOLDER and _only_locates(sentence, is_large)
            if ground and not (is_a_location or pattern("guidance.left_out").search(sentence)):
                yield Reason(ground, f"the decision of {record.id} names `{span.text}`", span, record)
            elif place == path or is_a_location:
                yield Reason(Ground.MENTION, f"{record.id} mentions `{span.text}`", span, record)


def _is_hidden(mention: _Mention) -> bool:
    document = mention.record.document
    return document.in_code_block(mention.name_at) or document.in_comment(mention.name_at)


def _sentence_of(mention: _Mention) -> str:
    """In lower case and without markup, with ◊ for the path."""
    span = mention.span
    file, start, end = sentence_at(mention.record.document, span.start)
    return plain(f"{file.text[start : span.start]}◊{file.text[span.end : end]}").lower()


def _only_locates(sentence: str, is_large: bool) -> bool:
    """To put one file in a folder, or one thing in a large folder, decides nothing about the rest there."""
    place = pattern("guidance.location").search(sentence)
    if not place or pattern("guidance.general").search(sentence, 0, place.end()):
        return False
    return is_large or bool(language_of(sentence[: place.start()]))


def _is_the_subject(mention: _Mention, is_large: bool, repo: Repository) -> bool:
    """Further down, or in brackets, a folder is named in passing. A large one must come first."""
    record, start = mention.record, mention.span.start
    first = _opening(repo, record)
    if record.title_span.holds(start):
        return True
    if record.document.block_at(start) not in first or start - first[0].span.start > _FOLDER_REACH:
        return False
    # Within a command or a setting, it is only an argument.
    code = span_at(record.document.code_spans, start)
    if code and len(code.text.strip("`").split()) > 1:
        return False
    sentence = sentence_at(record.document, start)
    before = sentence.file.text[sentence.start : start]
    is_aside = before.count("(") > before.count(")") and not record.document.link_at(start)
    return not is_aside and (not is_large or sentence.start <= first[0].span.start)


def _is_in_the_decision(mention: _Mention, repo: Repository) -> bool:
    """Some templates put the consequences and the options that lost under the decision's heading."""
    record, start = mention.record, mention.span.start
    first, block = _opening(repo, record), record.document.block_at(start)

    def sections(of: Block) -> list[Block]:
        return [heading for heading in of.headings if heading.span.start > record.title_span.end]

    if block in first or record.title_span.holds(start):
        return True
    if not (block and first) or start - first[0].span.start > _FILE_REACH:
        return False
    own = sections(block)
    if not own or own[-1] is not (sections(first[0]) or first[:1])[-1]:
        return False
    return not any(pattern("guidance.aside").search(heading.span.text.lower()) for heading in own[:-1])


@derived
def _means(repo: Repository, mention: _Mention, place: str) -> bool:
    """Of one of the place's endings: it is the whole path, or nothing else in the repository has it."""
    record, written, workspace = mention.record, mention.written, repo.workspace
    is_bare = "/" not in written and not mention.has_slash
    # Alone, a name without an extension is also a word, and so may be one with it: Node.js.
    if is_bare and not ("." in written and record.document.in_code_span(mention.span.start)):
        return False
    if place in (written, join(record.home.scope, written)) and not is_bare:
        return True
    if not is_within(place, record.home.scope):
        return False
    if workspace.is_directory(place):
        return "/" in written and {place}.issuperset(_folders_by_ending(repo).get(written, ()))
    return {place}.issuperset(workspace.named(written)) and (place == written or workspace.is_file(place))


@derived
def _folders_by_ending(repo: Repository) -> dict[str, list[str]]:
    folders = {outer for folder in set(map(parent, repo.workspace.paths)) for outer in ancestors(folder)}
    return grouped((ending, folder) for folder in folders for ending in _endings(folder))


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


@derived
def _opening(repo: Repository, record: Record) -> list[Block]:
    return opening(record)


def _mentions_of(place: str, repo: Repository) -> list[_Mention]:
    """Those that are written as one of its endings, in the order of the log."""
    by_ending = _mentions(repo, place.rpartition("/")[2])
    return [
        mention for _, mention in sorted(m for ending in _endings(place) for m in by_ending.get(ending, ()))
    ]


@derived
def _mentions(repo: Repository, name: str) -> dict[str, list[tuple[int, _Mention]]]:
    """Of paths that end in a name, numbered, by how they are written. No record is parsed for that."""
    found = []
    for record in repo.log.records:
        file, start, end = record.span
        for position, _ in occurrences(file.text, [name], start, end):
            tail = _TAIL.match(file.text, position + len(name))
            head = tail and _HEAD_BACKWARDS.match(file.text[max(position - _REACH, 0) : position][::-1])
            if tail and head:
                span = file.span(position - head.end(), tail.end())
                parts = [part for part in f"{head[0][::-1]}{name}".split("/") if part not in ("", ".", "..")]
                found.append(_Mention(record, span, "/".join(parts), bool(tail[1]), position))
    return group(enumerate(found), lambda numbered: numbered[1].written)
