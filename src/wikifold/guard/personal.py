"""Emails, phones, cards, account numbers and personal IDs."""

import re

from wikifold.guard.rules import Rule, Words, compiled, surroundings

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
_DOT = r"(?: ?[\[({<] ?(?:dot|\.|punkt|punto) ?[\])}>] ?| dot | punkt | punto |\.)"
_AT = (
    r"(?: ?[\[({<] ?(?:at|@|アット|アットマーク) ?[\])}>] ?| @ ?|@ |[-_]at[-_]| arroba |[★☆■●]|アットマーク)"
)
_KNOWN_END = r"(?:com|org|net|edu|gov|io|dev|ai|co|jp|de|fr|es|uk|example)\b"
_NOT_EMAIL = r"git@|.*@\d+x\.(?:png|jpe?g|gif|webp|svg)$|.*@v?\d+(?:\.\d+)*\.[a-z]+$(?<!\.com)(?<!\.net)"
_MAILING = Words("e-?mail", "mail", r"reach \w+ (?:at|on)", "contact", "write to", "メール", "連絡")
_NO_MAILBOX = (
    r"(?:look\w*|is|are|it|them|us|me|him|her|live|hosted|available|found|online|site|page|docs|list|form) "
)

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
    r"|\d ?\(\d{3}\) ?\d{3}[- ]\d\d[- ]?\d\d"
)
_CALLING = Words(
    "phone", r"tel\b", "telefon", "telephone", "mobil", r"cell\b", "cellphone", r"fax\b", r"desk\b",
    "§ office", "§-office", "§ home", "office:", "home:", r"call(?:s|ed|ing)?\b", r"dial", r"ring\b",
    r"text(?:ed)?\b", r"sms\b", "whatsapp", "hotline", r"reach(?:ed|able)? (?:\w+ )?(?:at|on)\b", "contact",
    "answering", r"§ is \w+ (?:desk|direct|home|work) (?:line|number)", r"messages?\b",
    r"number(?: is|:)", "my number", "handy", "movil", "portable",
    "電話", "携帯", "連絡先", "内線",
)  # fmt: skip
_NUMBERED = (
    r"\b(?:prs?|issues?|eips?|rfcs?|tickets?|bugs?|versions?|builds?|blocks?|slots?|isbn|ports?|commits?"
    r"|runs?|order"
    r"|cve|doi|timestamp|epoch|seed)\b(?: number| is)*\W{0,3}§|§ ?(?:users|rows|gas|bytes|times|ms|requests"
    r"|messages|calls|downloads)\b"
)
_CARDS = Words(r"card\b", r"cc\b", r"visa\b", "mastercard", "amex", "karte", "tarjeta", r"carte\b", "カード")
_LABELLED = r"(?<![\w/-])(?:[a-z]{1,5}-?)?\d[a-z\d]{0,24}(?:[-. ]\d[a-z\d]{0,12}){0,6}(?![\w%])"
_LINK = r"(?: ?(?:number|no\.?|num|nr\.?|id|code|#|is|was|ist|es|est|[:=はが(]|番号)){0,4}\s{0,3}§"
_ID_LABELS = Words(*(label + _LINK for label in (
    "ssn", "social security", "passport", r"driv\w+(?:'s)? licen[cs]e", "licen[cs]e (?:number|no)",
    "national (?:id|insurance)", "tax(?:payer)? (?:id|identification|file)", "tin", "ein", "nhs",
    "id (?:card|number)", "personal (?:id|number)", "employee (?:id|number|no)", "student (?:id|number)",
    "patient (?:id|number)", "identity card", "aadhaar", "dni", "nie", "cpf", "steuer-?(?:id|nummer)",
    "personalausweis", "reisepass", "pasaporte", "passeport", "securite sociale",
    "bsn", "nric", "pesel", "nif",
    "rut", "curp", "tfn", "personnummer", "codice fiscale", "emirates id", "hkid", "ahv",
    "マイナンバー", "個人番号", "免許証?", "旅券", "パスポート", "保険証", "社員番号", "年金番号",
)))  # fmt: skip
_ACCOUNT_LABELS = Words(*(label + _LINK for label in (
    "account", r"acct\.?", "a/c", "routing", "sort code", "iban", "bsb", "konto(?:nummer)?", "cuenta",
    "compte",
    "口座", "普通(?:預金)?\\)?", "当座",
)))  # fmt: skip


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0].partition("x")[0])


def _may_be_phone(match: re.Match[str]) -> bool:
    """The right length, and no date, version, decimal, range or numbered thing."""
    if len(match[0]) < 7 or not 7 <= len(_digits(match)) <= 15:
        return False
    other = (
        rf"\(?(?:{DATE})(?!\d)|(?:\d{{1,3}}\.){{3}}\d{{1,3}}$|\+?\d+\.\d+$|\d\.|(?:19|20)\d\d\D+(?:19"
        r"|20)\d\d\b"
        r"|\d+00 ?- ?\d+00$|[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000$|97[89]-|[\d.]+ - [\d.]+$|(?:\d\d? )+\d$"
        r"|(?:[1-9]0+[ -])+[1-9]0+$|\d\d-\d\d-\d\d \d\d[.:]"
    )
    around = surroundings(match.string, *match.span(), (20, 12)).lower()
    return not compiled(other).match(match[0]) and not compiled(_NUMBERED).search(around)


def _looks_like_phone(match: re.Match[str]) -> bool:
    if not _may_be_phone(match):
        return False
    grouped = len(_digits(match)) >= 8 and compiled(r"\d{2,4}([- ])\d{2,4}(?:\1\d{2,4}){1,3}").fullmatch(
        match[0]
    )
    return bool(grouped or compiled(_PHONE_SHAPES).fullmatch(match[0]))


def _is_card(match: re.Match[str]) -> bool:
    digits = _digits(match)
    if compiled(DATE).match(match[0]) or (digits[0] in "01789" and not digits.startswith("1800")):
        return False
    if compiled(r"\d{4}([ -])\d{4}\1\d{4}\1\d{4}").fullmatch(match[0]):
        return not compiled(_NUMBERED).search(surroundings(match.string, *match.span(), (20, 0)))
    from stdnum import luhn

    return bool(luhn.is_valid(digits))


def _has_digits(match: re.Match[str]) -> bool:
    return sum(map(str.isdigit, match[0])) >= 5 and not compiled(DATE).fullmatch(match[0])


_CARD = r"(?<![\w/=#+])(?<!\w[-.])(?:\d{12,19}|\d{4}(?:[ .-]\d{3,6}){2,4})(?!\w|[-.]\d)"

EMAIL_RULES = (
    Rule(
        EMAIL,
        rf"(?<![\w./-])[a-z]{{1,30}}\.[a-z]{{2,30}}(?<!\.js) at (?:{_LABEL}\.){{1,4}}{_KNOWN_END}(?!/)",
        (" at ",),
    ),
    Rule(
        EMAIL,
        rf"{_LOCAL}@(?:{_LABEL}\.){{1,8}}[a-z]{{2,24}}\b",
        ("@",),
        accept=lambda match: not compiled(_NOT_EMAIL).match(match[0]),
    ),
    Rule(
        EMAIL,
        rf"{_LOCAL}(?:{_DOT}\w{{1,30}})?(?:{_AT}|@)(?:{_LABEL}{_DOT}){{1,4}}{_KNOWN_END}"
        rf"(?:{_DOT}[a-z]{{2}}\b)?",
        (
            "at]",
            "at)",
            "at}",
            "at>",
            "[ at",
            "( at",
            " @ ",
            "@ ",
            "@]",
            "@)",
            "-at-",
            "_at_",
            "dot",
            "arroba",
            "アット",
            *"★☆■●",
        ),
    ),
    Rule(EMAIL, rf"{_LOCAL} ?[\[(]at[\])] ?{_LABEL}(?:{_DOT}{_LABEL}){{1,4}}", ("[at]", "(at)")),
    Rule(
        EMAIL,
        rf"(?!{_NO_MAILBOX}){_LOCAL}(?: (?:dot|punkt) \w{{1,30}}){{0,2}} at (?:{_LABEL}(?: (?:dot|punkt) "
        rf"| ?[\[(]dot[\])] ?)){{1,4}}[a-z]{{2,7}}\b",
        (" dot ", " punkt ", "dot]", "dot)"),
    ),
    Rule(
        EMAIL,
        rf"(?!{_NO_MAILBOX}){_LOCAL} at (?:{_LABEL}\.){{1,4}}{_KNOWN_END}(?!/)",
        (" at ",),
        near=_MAILING,
        reach=(25, 0),
    ),
)

NUMBER_RULES = (
    Rule(PERSONAL_ID, DATE, near=Words(r"dob\b", "date of birth", "birth ?date", "生年月日"), reach=(25, 0)),
    Rule(CARD, _CARD, accept=_is_card),
    Rule(CARD, _CARD, near=_CARDS),
    Rule(
        ACCOUNT,
        r"(?<![\w/=-])[a-z]{2}\d\d(?: ?[a-z]{4}| ?\d{4})(?: ?(?=[a-z]{0,3}\d)[a-z\d]{4}){1,6}"
        r"(?: ?\d[a-z\d]{0,2})?\b",
        accept=lambda match: len(match[0]) >= 15 and not compiled(r"[a-f\d]{28,}").fullmatch(match[0]),
    ),
    Rule(ACCOUNT, _LABELLED, near=_ACCOUNT_LABELS, reach=(40, 0), accept=_has_digits),
    Rule(PERSONAL_ID, _LABELLED, near=_ID_LABELS, reach=(45, 0), accept=_has_digits),
    # US social security, UK national insurance, Brazilian CPF, Korean and Chinese resident numbers.
    Rule(
        PERSONAL_ID,
        r"(?<![\w/-])(?:\d{3}-\d\d-\d{4}|[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d](?<![a-f]{2}\d{6}.)"
        r"|\d{3}\.\d{3}\.\d{3}-\d\d"
        r"|\d{6}-[1-4]\d{6}|\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx])(?![\w-])",
    ),
    Rule(PHONE, _GROUPED, accept=_looks_like_phone),
    Rule(PHONE, _GROUPED, near=_CALLING, reach=(40, 20), accept=_may_be_phone),
    Rule(PHONE, r"(?:\btel[:.-]?|wa\.me/)(?P<value>\+?\d[\d-]{6,18})", ("tel", "wa.me")),
)
"""Each needs five digits or more, close together."""

SHORT_NUMBER_RULES = (
    # Indian PAN, Singaporean NRIC and Italian fiscal code.
    Rule(
        PERSONAL_ID,
        r"\b(?:[A-Z]{5}\d{4}[A-Z]|[STFG]\d{7}[A-Z]|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z])\b",
        cased=True,
    ),
    Rule(
        CARD,
        r"\b(?:cv[vc]2?:?|(?:card|account) end(?:ing|s)(?: in| with)?) (?P<value>\d{3,4})\b",
        ("cvv", "cvc", "card end", "account end"),
    ),
)

STRICT_RULES = (
    Rule(PHONE, _GROUPED, accept=lambda match: len(_digits(match)) >= 9 and _may_be_phone(match)),
)
"""In external input, any long number that could be a phone is taken for one."""
