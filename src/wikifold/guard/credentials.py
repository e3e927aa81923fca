"""Keys, tokens and passwords."""

import re

from wikifold.guard.cues import Cues, compiled
from wikifold.guard.rules import Rule, RuleSet
from wikifold.guard.view import BARRIER, Span, View

CREDENTIAL = "credential"

_TOKENS = {
    "sk-": r"sk-(?=[\w-]{0,80}\d)[\w-]{20,}",
    "k_live_ k_test_": r"[sr]k_(?:live_\w{12,}|test_\w{16,})",
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_": r"(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})",
    "glpat- xox": r"(?:glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,})",
    "akia asia": r"(?:AKIA|ASIA(?=[A-Z]*\d))[A-Z0-9]{16}\b",
    "aiza pypi-": r"(?:AIza|pypi-AgE)[\w-]{30,}",
    "hf_ npm_ gsk_": r"(?:hf|npm|gsk)_[A-Za-z0-9]{30,}",
    "sg.": r"SG\.[\w-]{20,}\.[\w-]{20,}",
    "eyj": r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*",
    "hooks.slack": r"hooks\.slack\.com/services/\w+/\w+/\w{16,}",
    "/webhooks/": r"discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}",
}
_VALUE = rf"[\"']?(?P<value>(?<=[\"'])[^\"'\n{BARRIER}]{{4,80}}(?=[\"'])|[!#-&(-~]{{4,400}}(?<![.,;)]))"
_PASSWORDS, _KEYS = ("<password>",), ("<key_word>",)
_IS = r"[\"']?(?: <for> [\w -]{1,30}?)?(?: ?[:=] ?| ?<is>:? ?(?<![a-z])| -?> | - (?=\S*\d))"
# Letters with digits, as no word has them, and no address, version or ordinal.
_ODD_WORD = (
    r"(?<![\w!#$%&*@^+./-])(?<!\w=)(?!\d+[a-z]{1,4}\b|1[pP]assword|v\d|\w+://|[\w.-]+\.[a-z]{2,4}\b|[@#$])"
    r"(?![A-Z]{2,6}-?\d{1,5}\b(?![!#])|(?i:<technical>)\d)"
    r"(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[a-zA-Z]{2})[\w!#$%&*@^+?-]{6,64}(?<![?])"
)
_KEYPAD = r"(?<![\w.:/-])[#*]?\d{3,8}(?:[ -]\d{3,6}){0,3}[#*]?(?!\w)"
_PLACEHOLDER = (
    r"(?i)x{5}|example|your[-_]|changeme|placeholder|redacted|dummy|\.\.\."
    r"|^[<$\[{%]|^https?:|^[a-z_.]+\(|environ"
    r"|^(?:1?pass(?:word)?|secret|token)$"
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
        return not value.startswith(("http:", "https:", "1password"))
    last = not compiled(r" [a-z]").match(match.string, match.end())
    return last and not compiled("<state>").fullmatch(value)


_CERTAIN = (
    *(
        Rule(CREDENTIAL, rf"(?<![\w-]){token}", tuple(starts.split()), accept=_is_real, cased=True)
        for starts, token in _TOKENS.items()
    ),
    Rule(
        CREDENTIAL,
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s+[\w+/=]{16,})*"
        r"(?:\s+[\w+/=]*\s*-----END [A-Z ]+-----)?",
        ("-----begin",),
        cased=True,
    ),
    Rule(CREDENTIAL, rf"://[^\s/:@]{{0,64}}:(?P<value>[^\s/{BARRIER}]{{1,128}})@", ("@",), accept=_is_real),
    Rule(CREDENTIAL, rf"<key>{_IS}{_VALUE}", _KEYS, accept=_is_random),
    Rule(
        CREDENTIAL,
        r"(?:\bbearer|authorization: basic) (?P<value>[\w.~+/=-]+)",
        ("bearer", "basic"),
        accept=_is_random,
    ),
)
"""Sure enough to stop a commit."""

WORDED_RULES = (
    *_CERTAIN,
    Rule(CREDENTIAL, rf"<password>{_IS}{_VALUE}", _PASSWORDS, accept=_is_password),
    Rule(CREDENTIAL, r"(?<![\w-])[a-z]{3,}(?:[-_][a-z]{3,}){2,}", near=Cues("guard_credentials.stating")),
    Rule(CREDENTIAL, rf"<key>{_IS}{_VALUE}", _KEYS, accept=lambda match: _is_random(match, 8)),
    Rule(
        CREDENTIAL,
        rf"(?<![?&a-z])<code>(?:{_IS}| (?=\d{{4}})){_VALUE}",
        ("<code>",),
        accept=lambda match: compiled(r"(?!v?\d+\.\d).*\d").match(match["value"]),
    ),
    Rule(
        CREDENTIAL,
        r"[?&#;](?:\w{0,20}(?:token|key|secret|password)|pwd|auth|sig|[\w-]{0,10}signature)="
        r"(?P<value>[\w.%~+/=-]{6,})",
        ("=",),
    ),
    Rule(
        CREDENTIAL,
        rf"\b<login>{_IS}(?!http)[^\s/:]{{1,64}}(?: / |:|/(?=\S*\d)){_VALUE}",
        ("<login>",),
        accept=_is_password,
    ),
    Rule(CREDENTIAL, r"<key> (?P<value>[\w/+=-]{24,200})", _KEYS, accept=_is_random),
)
"""Those that are not certain are no reason to stop a commit: minutes often carry a call's passcode."""

NUMERIC_RULES = (
    Rule(CREDENTIAL, _ODD_WORD, near=Cues("guard_credentials.sharing"), reach=(70, 25), cased=True),
    Rule(CREDENTIAL, _KEYPAD, near=Cues("guard_credentials.codes")),
    # A word, a symbol and digits run together are a password wherever they stand.
    Rule(
        CREDENTIAL,
        r"(?<!\S)(?!(?i:<numbered>)#)(?=\S*\d)[A-Z](?=\d?[a-z]{2})\w{2,30}"
        r"(?:[#@$]\d{2}(?![\w.]*\.[a-z])|[!$*]\w)[\w!#$*]*",
        tuple("!#@$*"),
        cased=True,
    ),
    # One line of a key that was pasted without a code fence.
    Rule(
        CREDENTIAL, r"(?<!\S)(?=\S{64})(?=\S*[a-z])(?=\S*[G-Z])[A-Za-z0-9+/]{64,76}={0,2}(?!\S)", cased=True
    ),
)

_STOPPING = RuleSet(
    *_CERTAIN,
    Rule(CREDENTIAL, rf"<password>{_IS}{_VALUE}", _PASSWORDS, accept=lambda match: _is_random(match, 12)),
)


def find_credentials(text: str) -> list[Span]:
    """Credentials that should not be committed at all. Placeholders and meeting passcodes pass."""
    view = View(text)
    return view.locate(_STOPPING.find(view))
