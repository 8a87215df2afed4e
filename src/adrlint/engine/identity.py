"""What a site is known by: in fingerprints, across a change, in the fix loop and in a baseline."""

from collections.abc import Mapping
from typing import NamedTuple

from adrlint.base.credentials import redact
from adrlint.verifier.claims import Candidate

_LINE_REACH = 300


class Identity(NamedTuple):
    """No line number is part of it, so it survives edits elsewhere in the file."""

    rule: str
    path: str
    subject: str | None
    records: tuple[str, ...]
    quoted: str = ""
    line: str = ""
    message: str = ""

    @property
    def fault(self) -> "Identity":
        """What is left when its own line is edited."""
        return Identity(*self[:4])

    @property
    def topic(self) -> tuple[str, ...]:
        """What is at fault. Later records, such as a successor, may change while the fault stays."""
        return (self.subject,) if self.subject else self.records[:1]

    def renamed(self, renames: Mapping[str, str]) -> "Identity":
        def key_now(key: str) -> str:
            path, separator, entry = key.partition("::")
            return renames.get(path, path) + separator + entry

        return self._replace(
            path=key_now(self.path),
            subject=self.subject and key_now(self.subject),
            records=tuple(map(key_now, self.records)),
        )

    def fingerprint(self, occurrence: int) -> str:
        """`occurrence` tells apart sites that are alike to the letter."""
        from hashlib import blake2b

        parts = [self.rule, self.path, self.subject or "", *self.records, self.quoted, self.line]
        return blake2b(
            "\0".join([*parts, str(occurrence)]).encode(errors="replace"), digest_size=8
        ).hexdigest()


def identity_of(rule: str, candidate: Candidate) -> Identity:
    """Secrets are left out: a baseline is committed, and the hash of a weak password would give it away."""
    at = candidate.at
    before = at.file.text[max(at.start - _LINE_REACH, 0) : at.start].rpartition("\n")[2]
    after = at.file.text[at.start : at.start + _LINE_REACH].partition("\n")[0]
    # An entry that shares its id with another has a line number in its key.
    keys = tuple(r.key.partition("@")[0] if r.home.is_file else r.key for r in candidate.records)
    quoted, line, message = (
        " ".join(redact(text).split()) for text in (at.text, before + after, candidate.message)
    )
    return Identity(str(rule), at.path, candidate.subject, keys, quoted[:_LINE_REACH], line, message)
