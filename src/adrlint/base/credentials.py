"""Finds tokens and keys in text, so that they can be reported and are never printed.

Every report passes through `redact`, so a pattern runs only on text that holds one of its markers.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Secret(NamedTuple):
    kind: str
    start: int
    end: int
    is_certain: bool = True
    """False where the value could as well be a word, or a default for local use."""


# What each issuer's tokens start with, and what follows.
_TOKENS = (
    ("a GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\w{30,}"),
    ("a GitLab token", ("glpat-", "gldt-", "glrt-"), r"[\w-]{20,}"),
    ("an AWS access key", ("AKIA", "ASIA"), r"[0-9A-Z]{16}\b"),
    ("a Google credential", ("AIza", "GOCSPX-", "ya29."), r"[\w-]{28,}"),
    ("a Slack token", ("xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"), r"\d[\w-]{10,}"),
    ("a Slack webhook", ("hooks.slack.com/services/",), r"T\w{6,12}/B\w{6,12}/\w{20,}"),
    ("a Stripe key", ("sk_live_", "rk_live_", "sk_test_", "whsec_"), r"[A-Za-z0-9]{16,}"),
    ("an API key", ("sk-",), r"(?=[\w-]{0,60}?[A-Za-z0-9]{16})[\w-]{20,}"),
    ("an access token", ("npm_", "hf_", "dop_v1_", "shpat_", "gsk_"), r"[A-Za-z0-9]{32,}"),
    ("an access token", ("pypi-AgE",), r"[\w-]{40,}"),
    ("a SendGrid key", ("SG.",), r"[\w-]{22}\.[\w-]{40,}"),
    ("a private key", ("AGE-SECRET-KEY-1",), r"[0-9A-Z]{50,}"),
    ("a JSON Web Token", ("eyJ",), r"[\w-]{10,500}+\.eyJ[\w-]{8,}+\.[\w-]{10,}"),
)
_PREFIXES = [prefix for _, prefixes, _ in _TOKENS for prefix in prefixes]
KEY_MARK = "PRIVATE KEY"
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr])*+"
    r"(?:((?:(?!-----).)++)-----END|((?:(?:[\s>]|\\[nr])*+[A-Za-z0-9+/=]{16,}+)++))"
)
_URL = r"""://([^\s:/@"'`]{0,100}+):([^\s/"'`]{1,200})@([\w.-]{1,100})"""
_HEADER = r"\b(?:Bearer|bearer|Basic) +([\w.~+/=-]{16,}+)"
_KEY_ENDINGS = ("password", "passwd", "passphrase", "pass", "pwd", "secret", "token", "key")
# Read backwards, since a search is fast only where it starts with one plain character.
_NAME_BEFORE_SIGN = [
    rf"""{sign}[\\"'*` ]{{0,24}}+(?ai:{"|".join(name[::-1] for name in _KEY_ENDINGS)})""" for sign in ":="
]
_LONGEST_QUALIFIER = len("encryption_")
_ASSIGNMENT = (
    r"(?i)(?:(?P<password>pass(?:word|wd|phrase)|db_pass|pwd)|secret|token"
    r"|(?:api|access|account|secret|private|signing|encryption|master)[-_ ]?key)"
    r"""\\?["'*`]{0,3} {0,20}(?P<sign>:=|=>|[:=])(?:\*\*)?[ \t]{0,20}"""
    r"""(?:\\?(?P<quote>["'])(?P<quoted>[^"'\n]{1,500}?)\\?(?P=quote)|`?(?P<bare>[^\s"'`,;|\\]++))"""
)
_STAND_IN = (
    r"(?i)x{5}|0{12}|\*{3}|\.{3}|…|example|placeholder|redacted|change[-_ ]?(?:me|this|it)|replace[-_ ]?me"
    r"|(?<![a-z\d])(?:your|dummy|(?:sample|here|todo|tbd|x{3,4})(?![a-z\d]))"
)
# A variable, a template slot, a call, a path, a record, an algorithm, or the name of the thing itself.
_NO_VALUE = (
    r"[$%<{\[(~/.@&=*\\].*|[\w.:]+[(\[<].*|[A-Z]+(?:_[A-Z\d]+)+|[A-Za-z_]+(?:[./][A-Za-z_-]+)+|[a-z]+:[/\w].*"
    r"|\S+\.(?:md|json|ya?ml|toml|txt|pem|env)(?::\d+)*"
    r"|(?i:(?:adr|risk|argon|bcrypt|scrypt|pbkdf|sha|aes|hmac|oauth|base|ed|[rhe]s)-?\d[\w-]*"
    r"|(?:my|the|db|user|test|new|old|hashed)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|string|required))"
)
_LOCAL_HOSTS = ("localhost", "127.0.0.1")


def find_secrets(text: str) -> Iterator[Secret]:
    """In the order of the text. Forms that overlap are one secret."""
    found = [*_tokens(text), *_private_keys(text), *_in_urls(text), *_in_headers(text), *_assigned(text)]
    last: Secret | None = None
    for secret in sorted(found, key=lambda secret: secret.start):
        if last and secret.start < last.end:
            last = last._replace(
                end=max(last.end, secret.end), is_certain=last.is_certain or secret.is_certain
            )
            continue
        if last:
            yield last
        last = secret
    if last:
        yield last


def redact(text: str, mark: str = "*") -> str:
    """The text with every secret starred out. Lengths and line breaks stay, so offsets still hold."""
    pieces = []
    position = 0
    for secret in find_secrets(text):
        pieces += [text[position : secret.start], re.sub(r"[^\r\n]", mark, text[secret.start : secret.end])]
        position = secret.end
    return "".join([*pieces, text[position:]])


def _tokens(text: str) -> Iterator[Secret]:
    for kind, prefixes, rest in _TOKENS if any(map(text.__contains__, _PREFIXES)) else ():
        for prefix in prefixes:
            starts = (at for at in _positions(text, prefix) if _starts_a_token(text, at))
            for match in _matches_at(starts, re.escape(prefix) + rest, text, re.ASCII):
                if not re.search(_STAND_IN, match[0]):
                    yield Secret(kind, *match.span())


def _starts_a_token(text: str, at: int) -> bool:
    """In JSON, a token at the start of a line follows a written-out line end."""
    before = text[at - 1 : at]
    return not (before.isascii() and before.isalnum()) or text.endswith(("\\n", "\\t"), 0, at)


def _positions(text: str, needle: str) -> Iterator[int]:
    at = -1
    while (at := text.find(needle, at + 1)) >= 0:
        yield at


def _matches_at(starts: Iterable[int], pattern: str, text: str, flags: int = 0) -> Iterator[re.Match[str]]:
    """As `re.finditer`, but tried only at these rising offsets."""
    end = 0
    for start in starts:
        if start >= end and (match := re.compile(pattern, flags).match(text, start)):
            end = match.end()
            yield match


def _private_keys(text: str) -> Iterator[Secret]:
    for match in re.finditer(_PRIVATE_KEY, text, re.DOTALL) if KEY_MARK in text else ():
        group = 1 if match[1] else 2
        if re.search(r"(?![xX]{16})[A-Za-z0-9+/]{16}", match[group]):
            yield Secret("a private key", *match.span(group))


def _in_urls(text: str) -> Iterator[Secret]:
    for match in re.finditer(_URL, text) if "@" in text and "://" in text else ():
        user, password, host = match.groups()
        if password != user and not _is_placeholder(password):
            is_word = password.isalpha() and len(password) < 8
            yield Secret("a password in a URL", *match.span(2), host not in _LOCAL_HOSTS and not is_word)


def _in_headers(text: str) -> Iterator[Secret]:
    for match in re.finditer(_HEADER, text) if "earer " in text or "Basic " in text else ():
        if _looks_random(match[1]) and not _is_placeholder(match[1]):
            yield Secret("an authorization header", *match.span(1))


def _key_starts(text: str) -> Iterator[int]:
    """The offsets at which the name of a secret may start, if a sign of assignment follows it."""
    backwards = text[::-1]
    names = {m.end() for sign in _NAME_BEFORE_SIGN for m in re.finditer(sign, backwards)}
    for at in sorted(len(text) - end for end in names):
        yield from range(max(at - _LONGEST_QUALIFIER, 0), at + 1)


def _assigned(text: str) -> Iterator[Secret]:
    for match in _matches_at(_key_starts(text), _ASSIGNMENT, text):
        group = "quoted" if match["quote"] else "bare"
        value = match[group] if match["quote"] else match[group].rstrip(".)*")
        start = match.start(group)
        if len(value) < 6 or _is_placeholder(value):
            continue
        if not match["password"]:
            if len(value) >= 12 and " " not in value and _looks_random(value):
                yield Secret("a key or token", start, start + len(value))
            continue
        # After a bare colon may come prose: "Password: stored hashed".
        is_code = bool(match["quote"]) or match["sign"] != ":"
        is_words = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", value) is not None
        if match["quote"] or not is_words or (is_code and match.end("sign") == start):
            is_certain = _looks_random(value) or (is_code and not value.isalpha() and " " not in value)
            yield Secret("a password", start, start + len(value), is_certain)


def _is_placeholder(value: str) -> bool:
    if re.search(_STAND_IN, value):
        return True
    # A generated secret may start with a sign or hold a slash, as variables and paths do.
    is_generated = re.fullmatch(r"[^\s$%<{\[(.]+", value) and len(re.findall(r"[a-z][A-Z\d]", value)) > 3
    return not is_generated and re.fullmatch(_NO_VALUE, value[:500]) is not None


def _looks_random(value: str) -> bool:
    """Letters and digits run together, as they do not in a name made of words and numbers."""
    mixed = (run for run in re.findall(r"[A-Za-z\d]{7,}", value) if not run.isdigit())
    return any(not run.isalpha() or len(re.findall("[a-z][A-Z]", run)) > 4 for run in mixed) or (
        len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]|\w[!@#$%^&*]\w", value)) > 2
    )
