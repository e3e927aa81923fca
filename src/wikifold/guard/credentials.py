"""Keys, tokens and passwords."""

import re

from wikifold.guard.rules import Rule, compiled
from wikifold.guard.view import BARRIER, Span, View

CREDENTIAL = "credential"

_TOKENS = {
    "sk-": r"sk-(?=[\w-]{0,80}\d)[\w-]{20,}",
    "k_live_": r"[sr]k_live_\w{12,}",
    "k_test_": r"[sr]k_test_\w{16,}",
    "gh": r"gh[pousr]_[A-Za-z0-9]{20,}",
    "github_pat_": r"github_pat_\w{20,}",
    "glpat-": r"glpat-[\w-]{20,}",
    "xox": r"xox[abeprs]-[\w-]{10,}",
    "akia": r"AKIA[A-Z0-9]{16}\b",
    "asia": r"ASIA(?=[A-Z]*\d)[A-Z0-9]{16}\b",
    "aiza": r"AIza[\w-]{30,}",
    "hf_": r"hf_[A-Za-z0-9]{30,}",
    "npm_": r"npm_[A-Za-z0-9]{30,}",
    "gsk_": r"gsk_[A-Za-z0-9]{30,}",
    "pypi-": r"pypi-AgE[\w-]{30,}",
    "sg.": r"SG\.[\w-]{20,}\.[\w-]{20,}",
    "eyj": r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*",
    "hooks.slack": r"hooks\.slack\.com/services/\w+/\w+/\w{16,}",
    "/webhooks/": r"discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}",
}
_VALUE = rf"[\"']?(?P<value>(?<=[\"'])[^\"'\n{BARRIER}]{{4,80}}(?=[\"'])|[!#-&(-~]{{4,400}}(?<![.,;)]))"
_PASSWORDS = ("password", "passwd", "passphrase", "passwort", "contrasena", "mot de passe", "パスワード")
_KEYS = ("key", "token", "secret", "キー", "トークン")
_PASSWORD = rf"(?:{'|'.join(_PASSWORDS)})"
_KEY = r"(?:(?:api|access|secret|private|license|signing)[ _-]?key|token|secret|apiキー|トークン)"
_CODE = (
    r"(?:(?<![?&])\b(?:passcode|pwd|pw|pin|(?:pin|access|door|backup|recovery) code|otp)"
    r"|パスコード|暗証番号)"
)
_IS = r"[\"']?(?: (?:for|to) [\w -]{1,30}?)?(?: ?[:=は] ?| (?:is|was|ist|es|est):? | - (?=\S*\d))"
_PLACEHOLDER = (
    r"(?i)x{5}|example|your[-_]|changeme|placeholder|redacted|dummy|\.\.\."
    r"|^[<$\[{%]|^https?:|^[a-z_.]+\(|environ"
    r"|^(?:pass(?:word)?|secret|token)$"
)


def _is_real(match: re.Match[str]) -> bool:
    return not compiled(_PLACEHOLDER).search(match.groupdict().get("value", match[0]))


def _is_random(match: re.Match[str], length: int = 16) -> bool:
    value = match["value"]
    mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    overlong = len(value) >= 20 and value.isalpha() and value.isascii()
    return len(value) >= length and (mixed or overlong) and _is_real(match)


def _is_password(match: re.Match[str]) -> bool:
    """A plain word counts only when it ends the sentence and is no state, such as "required"."""
    value = match["value"]
    if not compiled(r"[a-z]+(?:-[a-z]+)?").fullmatch(value):
        return not value.startswith(("http:", "https:"))
    last = not compiled(r" [a-z]").match(match.string, match.end())
    state = compiled(
        r"\w+(?:ed|ing|al|ble)|wrong|weak|strong|empty|secret|none|\w*valid|\w*correct"
    ).fullmatch(value)
    return last and not state


CERTAIN_RULES = (
    *(
        Rule(CREDENTIAL, rf"(?<![\w-]){token}", (start,), accept=_is_real, cased=True)
        for start, token in _TOKENS.items()
    ),
    Rule(
        CREDENTIAL,
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s+[\w+/=]{16,})*"
        r"(?:\s+[\w+/=]*\s*-----END [A-Z ]+-----)?",
        ("private key",),
        cased=True,
    ),
    Rule(CREDENTIAL, rf"://[^\s/:@]{{0,64}}:(?P<value>[^\s/{BARRIER}]{{1,128}})@", ("@",), accept=_is_real),
    Rule(CREDENTIAL, rf"{_KEY}{_IS}{_VALUE}", _KEYS, accept=_is_random),
    Rule(
        CREDENTIAL,
        r"(?:\bbearer|authorization: basic) (?P<value>[\w.~+/=-]+)",
        ("bearer", "basic"),
        accept=_is_random,
    ),
)
"""Sure enough to stop a commit."""

LIKELY_RULES = (
    Rule(CREDENTIAL, rf"{_PASSWORD}{_IS}{_VALUE}", _PASSWORDS, accept=_is_password),
    Rule(CREDENTIAL, rf"{_PASSWORD} (?:to )?{_VALUE}", _PASSWORDS, accept=lambda match: _is_random(match, 6)),
    Rule(CREDENTIAL, rf"{_KEY}{_IS}{_VALUE}", _KEYS, accept=lambda match: _is_random(match, 8)),
    Rule(
        CREDENTIAL,
        rf"{_CODE}(?:{_IS}| (?=\d{{4}})){_VALUE}",
        ("code", "pw", "pin", "otp", "パスコード", "暗証番号"),
        accept=lambda match: bool(compiled(r"^(?!v?\d+\.\d).*\d").match(match["value"])),
    ),
    Rule(
        CREDENTIAL,
        r"[?&#;](?:\w{0,20}(?:token|key|secret|password)|pwd|auth|sig|[\w-]{0,10}signature)="
        r"(?P<value>[\w.%~+/=-]{6,})",
        ("=",),
    ),
    Rule(
        CREDENTIAL,
        rf"\b(?:login|credentials|creds)(?::| is| are) (?!http)[^\s/:]{{1,64}} ?[/:] ?{_VALUE}",
        ("login", "cred"),
        accept=lambda match: _is_random(match, 6),
    ),
    Rule(CREDENTIAL, rf"{_KEY} (?P<value>[\w/+=-]{{24,200}})", _KEYS, accept=_is_random),
    # One line of a key that was pasted without a code fence.
    Rule(
        CREDENTIAL, r"(?<!\S)(?=\S{0,64}[a-z])(?=\S{0,64}[G-Z])[A-Za-z0-9+/]{64,76}={0,2}(?!\S)", cased=True
    ),
)
"""Withheld, but no reason to stop a commit: minutes often carry a call's passcode."""


def find_credentials(text: str) -> list[Span]:
    """Credentials that should not be committed at all. Placeholders and meeting passcodes pass."""
    view = View(text)
    password = Rule(
        CREDENTIAL, rf"{_PASSWORD}{_IS}{_VALUE}", _PASSWORDS, accept=lambda match: _is_random(match, 12)
    )
    return view.locate(span for rule in (*CERTAIN_RULES, password) for span in rule.find(view))
