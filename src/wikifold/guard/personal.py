"""Emails, phones, cards, account numbers and personal IDs."""

import re

from wikifold.guard.cues import Cues, compiled
from wikifold.guard.rules import Rule

EMAIL = "email"
PHONE = "phone"
CARD = "card"
ACCOUNT = "account number"
PERSONAL_ID = "personal ID"

DATE = (
    r"(?:19|20)\d\d(?P<joint>[-./_ ]?)(?:0[1-9]|1[0-2])(?P=joint)(?:[0-2]\d|3[01])(?:[-_ t]?[0-2]\d"
    r"(?:[-.:]?[0-5]\d){1,2})?"
    r"|(?:19|20)\d\d[-./]\d\d?[-./]\d\d?|[0-3]?\d[-./][0-3]?\d[-./](?:19|20)\d\d"
)

_LETTERS = r"\w\u00c0-\u052f"
_LOCAL = rf"(?<![{_LETTERS}.%+-])[{_LETTERS}][{_LETTERS}.%+'-]{{0,63}}"
_LABEL = rf"[{_LETTERS}-]{{1,63}}"
_DOT = r"(?: ?[\[({<] ?(?:<dot>|\.) ?[\])}>] ?| <dot> |\.)"
_AT = r"(?: ?[\[({<] ?(?:<at>|@) ?[\])}>] ?| @ ?|@ |[-_]at[-_]| ?<at_sign> ?|[★☆■●])"
_ENDS = "com|org|net|edu|gov|io|dev|ai|co|jp|de|fr|es|uk|example"
_KNOWN_END = rf"(?:{_ENDS})\b"
_DOMAIN_NEEDS = tuple(f".{end}" for end in _ENDS.split("|"))
_NOT_EMAIL = r"git@|.*@\d+x\.(?:png|jpe?g|gif|webp|svg)$|.*@v?\d+(?:\.\d+)*\.[a-z]+$(?<!\.com)(?<!\.net)"

# Digits in groups, not inside a word, an address or a longer number.
_GROUPED = (
    r"(?<![\w/#=@+])(?<![\w][-.,])(?<!\d:)(?:\+ ?|\(\+?(?=\d{1,5}\)))?\d{1,15}(?:(?:[-. ー]|\) ?-?| ?\(| - "
    r"|/(?=\d{5})| / (?=\d{3}))\d{1,12}){0,7}"
    r"(?: ?(?:x|ext\.?) ?\d{1,5})?(?![\w%]|[:,]\d\d\b)"
)
_PHONE_SHAPES = (
    r"\+.{8,}|\(\d{2,5}\) ?\d{3,5}[-. ]?\d{3,4}.*|(?:(?:00)?1[-. ])?\d{3}([-.])\d{3}\1\d{4}.*"
    r"|[2-9]\d\d ?[2-9]\d\d[ -]?\d{4}"
    r"|0(?=(?:\D*\d){8})(?!\.|0{3})\d{1,4}\D.*|0[1-9]\d{8,9}|1[3-9]\d[ -]\d{4}[ -]\d{4}|.*\dx\d+"
    r"|\d ?\(\d{3}\) ?\d{3}[- ]\d\d[- ]?\d\d|(?=(?:\D?\d){8})\d{2,4}([- ])\d{2,4}(?:\2\d{2,4}){1,3}"
)
_CALLING = Cues("guard_personal.calling")
_NUMBERED = Cues("guard_personal.numbered")
_LABELLED = r"(?<![\w/-])(?:[a-z]{1,5}-?)?\d[a-z\d]{0,24}(?:[-. ]\d[a-z\d]{0,12}){0,6}(?![\w%])"


def _is_address(match: re.Match[str]) -> bool:
    return not compiled(_NOT_EMAIL).match(match[0])


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0].partition("x")[0])


def _may_be_phone(match: re.Match[str]) -> bool:
    """The right length, and no date, version, decimal or range."""
    if len(match[0]) < 7 or not 7 <= len(_digits(match)) <= 15:
        return False
    other = (
        rf"\(?(?:{DATE})(?!\d)|(?:\d{{1,3}}\.){{3}}\d{{1,3}}$|\+?\d+\.\d+$|\d\.|(?:19|20)\d\d\D+(?:19"
        r"|20)\d\d\b"
        r"|\d+00 ?- ?\d+00$|[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000$|97[89]-|[\d.]+ - [\d.]+$|(?:\d\d? )+\d$"
        r"|(?:[1-9]0+[ -])+[1-9]0+$|\d\d-\d\d-\d\d \d\d[.:]"
    )
    return not compiled(other).match(match[0])


def _looks_like_phone(match: re.Match[str]) -> bool:
    return _may_be_phone(match) and bool(compiled(_PHONE_SHAPES).fullmatch(match[0]))


def _is_card(match: re.Match[str]) -> bool:
    digits = _digits(match)
    if compiled(DATE).match(match[0]) or (digits[0] in "01789" and not digits.startswith("1800")):
        return False
    if compiled(r"\d{4}([ -])\d{4}\1\d{4}\1\d{4}").fullmatch(match[0]):
        return True
    from stdnum import luhn

    return bool(luhn.is_valid(digits))


def _has_digits(match: re.Match[str]) -> bool:
    return sum(map(str.isdigit, match[0])) >= 5 and not compiled(DATE).fullmatch(match[0])


_CARD = r"(?<![\w/=#+])(?<!\w[-.])(?:\d{12,19}|\d{4}(?:[ .-]\d{3,6}){2,4})(?!\w|[-.]\d)"

EMAIL_RULES = (
    Rule(
        EMAIL,
        rf"(?<![\w./-])[a-z]{{1,30}}\.[a-z]{{2,30}}(?<!\.js) at (?:{_LABEL}\.){{1,4}}{_KNOWN_END}(?!/)",
        _DOMAIN_NEEDS,
    ),
    Rule(EMAIL, rf"{_LOCAL}@(?:{_LABEL}\.){{1,8}}[a-z]{{2,24}}\b", ("@",), accept=_is_address),
    Rule(
        EMAIL,
        rf"{_LOCAL}(?:{_DOT}\w{{1,30}})?(?:{_AT}|@)(?:{_LABEL}{_DOT}){{1,4}}{_KNOWN_END}"
        rf"(?:{_DOT}[a-z]{{2}}\b)?",
        ("at]", "at)", "at}", "at>", "@", "-at-", "_at_", "<dot>", "<at_sign>", *"★☆■●"),
        accept=_is_address,
    ),
    Rule(EMAIL, rf"{_LOCAL} ?[\[(]at[\])] ?{_LABEL}(?:{_DOT}{_LABEL}){{1,4}}", ("[at]", "(at)")),
    Rule(
        EMAIL,
        rf"(?!<no_mailbox> ){_LOCAL}(?: <dot> \w{{1,30}}){{0,2}} at "
        rf"(?:{_LABEL}(?: <dot> | ?[\[(]dot[\])] ?)){{1,4}}[a-z]{{2,7}}\b",
        ("<dot>",),
    ),
    Rule(
        EMAIL,
        rf"(?!<no_mailbox> ){_LOCAL} at (?:{_LABEL}\.){{1,4}}{_KNOWN_END}(?!/)",
        _DOMAIN_NEEDS,
        near=Cues("guard_personal.mailing"),
        reach=(25, 0),
    ),
)

NUMBER_RULES = (
    Rule(PERSONAL_ID, DATE, near=Cues("guard_personal.birth"), reach=(25, 0)),
    Rule(CARD, _CARD, unless=_NUMBERED, accept=_is_card),
    Rule(CARD, _CARD, near=Cues("guard_personal.cards")),
    Rule(
        ACCOUNT,
        r"(?<![\w/=-])[a-z]{2}\d\d(?: ?[a-z]{4}| ?\d{4})(?: ?(?=[a-z]{0,3}\d)[a-z\d]{4}){1,6}"
        r"(?: ?\d[a-z\d]{0,2})?\b",
        accept=lambda match: len(match[0]) >= 15 and not compiled(r"[a-f\d]{28,}").fullmatch(match[0]),
    ),
    Rule(ACCOUNT, _LABELLED, near=Cues("guard_personal.accounts"), reach=(40, 0), accept=_has_digits),
    Rule(PERSONAL_ID, _LABELLED, near=Cues("guard_personal.ids"), reach=(45, 0), accept=_has_digits),
    # US social security, UK national insurance, Brazilian CPF, Korean and Chinese resident numbers.
    Rule(
        PERSONAL_ID,
        r"(?<![\w/-])(?:\d{3}-\d\d-\d{4}|[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d](?<![a-f]{2}\d{6}.)"
        r"|\d{3}\.\d{3}\.\d{3}-\d\d"
        r"|\d{6}-[1-4]\d{6}|\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx])(?![\w-])",
    ),
    Rule(PHONE, _GROUPED, unless=_NUMBERED, accept=_looks_like_phone),
    Rule(PHONE, _GROUPED, near=_CALLING, unless=_NUMBERED, reach=(40, 20), accept=_may_be_phone),
    Rule(PHONE, r"(?:\btel[:.-]?|wa\.me/)(?P<value>\+?\d[\d-]{6,18})", ("tel", "wa.me")),
)
"""Each needs five digits or more, close together."""

SHORT_NUMBER_RULES = (
    # Indian PAN, Singaporean NRIC and Italian fiscal code.
    Rule(
        PERSONAL_ID,
        r"[A-Z](?<!\w.)(?:[A-Z]{4}\d{4}|(?<=[STFG])\d{7}|[A-Z]{5}\d\d[A-Z]\d\d[A-Z]\d{3})[A-Z]\b",
        cased=True,
    ),
    Rule(CARD, r"\b\d{3,4}\b", near=Cues("guard_personal.card_parts"), reach=(25, 0)),
)

STRICT_RULES = (
    Rule(PHONE, _GROUPED, unless=_NUMBERED, accept=lambda m: len(_digits(m)) >= 9 and _may_be_phone(m)),
)
"""In external input, any long number that could be a phone is taken for one."""
