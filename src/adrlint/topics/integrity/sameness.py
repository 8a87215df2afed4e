"""What two records with one number have in common. Two decisions have little but their language."""

import re
from collections import Counter
from itertools import takewhile

from adrlint.base.regexes import lazy_regex
from adrlint.model.records.fields import outline
from adrlint.model.records.model import Record
from adrlint.model.records.names import slugify
from adrlint.model.records.translations import language_of
from adrlint.syntax.documents.model import Kind

_NOT_LATIN = lazy_regex(r"[^\W\x00-\u024f]")
# Chinese and Japanese set no spaces, and Korean joins its particles to the word.
_WORD = lazy_regex(r"[\u3040-\u9fff\uac00-\ud7af]|[^\W\d_\u3040-\u9fff\uac00-\ud7af]+")
_WITHOUT_ASCII_MARKS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))
_LONGEST_TAG = 3
_FEWEST_WORDS = 40
_FEWEST_BLOCKS = 12
_SMALL_WORDS = 20
_ONE_LANGUAGE, _ONE_TEXT = 0.4, 0.85


def why_one_decision(record: Record, other: Record) -> str | None:
    """Why the two may be translations, versions or parts of one record."""
    ours, theirs = _words(record), _words(other)
    has_prose = min(ours.total(), theirs.total()) >= _FEWEST_WORDS
    tongues = {(language_of(r.path), not _NOT_LATIN.search(r.title)) for r in (record, other)}
    if len(tongues) > 1 or (has_prose and _share(_small(ours), _small(theirs)) < _ONE_LANGUAGE):
        return "one may translate the other"
    if _differ_by_a_tag(record.slug, other.slug):
        return "they look like two versions of one record"
    if _are_alike(record.slug, other.slug) or _are_alike(record.title, other.title):
        return "they are named for one subject"
    if has_prose and (_share(ours, theirs) > _ONE_TEXT or _are_built_alike(record, other)):
        return "one is nearly a copy of the other"
    if _cites_its_number(record) or _cites_its_number(other):
        return "one cites the number as if it were another record's"
    return None


def _differ_by_a_tag(slug: str, other: str) -> bool:
    """One name goes on where the other ends, or they differ in a few letters at either end."""
    names = slug.split("-"), other.split("-")
    for step in (1, -1):
        shared = sum(takewhile(bool, map(str.__eq__, names[0][::step], names[1][::step])))
        rests = [name[::step][shared:] for name in names]
        is_tagged = all(len(rest) <= 2 and max(map(len, rest), default=0) <= _LONGEST_TAG for rest in rests)
        if shared and (is_tagged or not all(rests)):
            return True
    return False


def _are_alike(name: str, other: str) -> bool:
    ours, theirs = ({w for w in slugify(one).split("-") if len(w) > _LONGEST_TAG} for one in (name, other))
    shared = len(ours & theirs)
    return shared > 1 and 2 * shared > min(len(ours), len(theirs))


def _share(words: Counter[str], others: Counter[str]) -> float:
    """Of the words of the shorter text, the share that the longer has too."""
    fewer, more = sorted((words, others), key=Counter.total)
    return sum(count for word, count in fewer.items() if word in more) / (fewer.total() or 1)


def _small(words: Counter[str]) -> Counter[str]:
    """A language shows in its most used short words, whatever the subject."""
    short = Counter({word: count for word, count in words.items() if len(word) <= _LONGEST_TAG})
    return Counter(dict(short.most_common(_SMALL_WORDS)))


def _words(record: Record) -> Counter[str]:
    prose = (block.span.text for block in record.blocks if block.kind not in (Kind.CODE, Kind.HEADING))
    text = re.sub(r"`[^`\n]*`|https?://\S+", " ", " ".join(prose)).lower()
    # The pattern is slow, and most words need none.
    pieces = text.encode(errors="replace").translate(_WITHOUT_ASCII_MARKS).decode().split()
    words: Counter[str] = Counter()
    for piece, count in Counter(pieces).items():
        for word in [piece] if piece.isascii() else _WORD.findall(piece):
            words[word] = words.get(word, 0) + count
    return words


def _are_built_alike(record: Record, other: Record) -> bool:
    """Translating and rewording leave the order of the blocks, the code and the links."""
    ours, theirs = ([block.kind for block in one.blocks] for one in (record, other))
    if ours == theirs and ours.count(Kind.ITEM) + ours.count(Kind.ROW) >= _FEWEST_BLOCKS:
        return True
    mine, yours = _verbatim(record), _verbatim(other)
    return len(mine & yours) > 1 and 2 * len(mine & yours) > len(mine | yours)


def _verbatim(record: Record) -> set[str]:
    code = {block.span.text for block in record.blocks if block.kind is Kind.CODE}
    return code | {link.target for link in record.document.links if record.span.holds(link.span.start)}


def _cites_its_number(record: Record) -> bool:
    """In its header, as "Annex to ADR-7" does. A field that only gives the id says nothing."""
    own = re.compile(rf"(?i)\b{re.escape(record.prefix or 'ADR')}[-_ ]?0*{record.number}\b")
    header = (
        block.span for block in outline(record.span)[1] if not block.span.holds(record.title_span.start)
    )
    lines = (line for span in header for line in span.text.split("\n"))
    return any(
        own.search(line) and not re.match(r"(?i)\W*(?:adr[-_ ]?)?(?:id|number|title|slug|adr)\b", line)
        for line in lines
    )
