"""Money, financial ratios, pay and ratings. Counts, other percentages and growth multiples are kept."""

import re

from wikifold.guard.cues import Cues, compiled
from wikifold.guard.rules import Rule
from wikifold.guard.scorer import is_english, scores
from wikifold.language.words import STOP_WORDS

MONEY = "money"
RATIO = "financial ratio"
RATING = "performance rating"

_START = r"(?=[\d.])(?<![\d,])(?<!\d\.)"
_DIGITS = r"(?:\d{1,3}(?: \d{3}\b){1,4}(?:[.,]\d+)?|\.?\d{1,20}(?:[.,'_]\d{1,12}){0,6})"
_SCALE = r"(?:[ -]?(?:<scale>|[mbt]n|mm|[kmb]|(?<=\d)t)(?:\b|(?=usd|eur|gbp))(?:(?<=mio|mrd|tsd)\.)?)"
_NUMBER = rf"{_DIGITS}(?:{_SCALE}|<myriad>(?:[\d,]|<myriad>){{0,12}})?"
_TO = r"(?: ?[-~] ?| ?<to> ?)"
_LOW_END = r"\d[\d.,']{0,20}(?:[kmb]n?|<myriad>{1,3})?"
_RANGE = rf"(?:{_LOW_END}{_TO})?{_NUMBER}"
_BETWEEN = rf"(?:(?<=between ){_LOW_END} and )?"
_FIGURE = rf"{_START}(?<![\w#/.:-])(?!(?i:<ordinal_date>)){_RANGE}(?:ish|p[adw]\b|pcm)?(?![\w%]|[.,:/-]\d)"
_SPOKEN = r"\b(?=[a-z])(?:(?:(?<=[a-z])[ -](?:<number_joint> ){0,2})?<number>\b){1,10}"
_KANJI_NUMBER = r"(?:\d|<numeral>)(?:[\d,.]|<numeral>| (?=<myriad>)){0,24}"
_PERCENT = rf"{_START}{_BETWEEN}{_DIGITS}(?:%?{_TO}{_DIGITS})?[ -]?(?:%|<percent>(?![a-z]))"

_SYMBOLS = "$€£¥₹₩₽₺₪₫฿₿₱₦₴¢"
_CODES = (
    "usd|eur|gbp|jpy|chf|cny|rmb|inr|krw|aud|nzd|sgd|hkd|sek|nok|dkk|pln|brl|mxn|zar|aed|twd|czk|cad|thb|ils|"
    "idr|vnd|huf|myr|ngn|kes|sar|egp|pkr|qar|uah|clp|ghs"
)
_OTHER_UNITS = "btc|eth|usdc|usdt|keur|meur|teur|zł|руб|грн"
_CURRENCY = rf"<currency_lead>{{0,2}}(?:<currency>|{_CODES})(?:e?s)?\b"
_CODE_NEEDS = (*(f" {code} " for code in _CODES.split("|")), "usd", "gbp", "keur", "meur")
_CURRENCY_NEEDS = ("<currency>", *_CODE_NEEDS)
_SCALE_NEEDS = (*(digit + scale for digit in "0123456789" for scale in "kmb"), "<scale>")
_PREFIX_NEEDS = (" rm ", " rp ", " ksh ", " fr ", " sfr ", " kr ", " r ", " n ")
_PENCE_NEEDS = tuple(f"{digit}p" for digit in "0123456789")
_THOUSANDS_NEEDS = tuple(f"{digit}{mark}" for digit in "0123456789" for mark in ",.")

_BARE_AMOUNT = (
    rf"(?=\d)(?<![\w#/.,:=-])(?:{_DIGITS}{_TO})?(?![48]K|401k|3M\b)"
    rf"(?:{_DIGITS}(?:[kKMB]|MM|bn| (?i:<scale>))|\d+\.\d+m|\d{{1,3}}(?:,\d{{3}})*,\d\d0|\d{{2,3}}\.\d00)"
)
# What follows an amount is no noun, or else the amount counts it.
_NO_NOUN = r"(?=[.,;:)!?/+](?!\d)|$| [-(+]| (?i:<after_amount>)\b)"
_SCORE = (
    r"(?<![\w.,/:-])(?:\d{1,3}(?:\.\d)? ?(?:/|<out_of>) ?(?:[45]|10|100)\b(?!/)"
    r"|\d(?:\.\d\d?)?(?![\w/:-]|\.\d)|<grade>)"
)

_FINANCE = Cues("{<sum>}", "guard_money.finance")
_STATED = Cues("{<sum>}[^§]{0,60}§", "guard_money.stated")
_SAID = Cues("guard_money.equals", "guard_money.spoken")
_SHARES = Cues("{<sum>}", "guard_money.shares")
_COUNTED = Cues("guard_money.counted")
_MEASURED = Cues("guard_money.counted", "guard_money.measured")
_SENTENCE = (160, 60)
_COMMERCIAL = -0.7
"""The scorer's log odds above which a sentence is about money."""
_NO_SHARE = Cues("guard_money.measured", "guard_money.portion")

HEADINGS = Cues("{<sum>}", "guard_money.headings")
"""They say that the bare figures under them, however far, are sums."""


def _is_no_year(match: re.Match[str]) -> bool:
    return not compiled(r"(?:19|20)\d\d(?<!2000)(?:\D+\d{2,4})?|20\d\d[01]\d[0-3]\d|0\d+").fullmatch(match[0])


def _is_large(match: re.Match[str]) -> bool:
    """Four digits that are not round are more often the number of a ticket or a standard."""
    large = r"\d ?(?:[kmbt]n?|mm)\b|<scale>|<myriad>|\d{3}0|\d{5}|\d[,.' ]\d{3}"
    return bool(compiled(large).search(match[0])) and _is_no_year(match)


def _may_be_sum(match: re.Match[str]) -> bool:
    """No single digit, ticket number, version or year, and no small count such as `14 health systems`."""
    count = compiled(r"\d{2,3} ([a-z]+) <countable>\b").match(match.string, match.start())
    if count and count[1] not in STOP_WORDS and not compiled("<after_amount>|.*s").fullmatch(count[1]):
        return False
    return not re.fullmatch(r"\d|[1-9]\d\d[1-9]|\d+\.\d+\.\d+", match[0]) and _is_no_year(match)


def _is_in_commercial_talk(match: re.Match[str]) -> bool:
    around = match.string[max(0, match.start() - _SENTENCE[0]) : match.end() + _SENTENCE[0]]
    return scores(around).get("figures", _COMMERCIAL) > _COMMERCIAL and is_english(around)


def _is_bare_sum(match: re.Match[str]) -> bool:
    """What follows it is no noun, which it would count."""
    following = compiled(r" ([A-Za-z]+)").match(match.string, match.end())
    if (
        following
        and following[1] not in STOP_WORDS
        and not compiled("<after_amount>").fullmatch(following[1])
    ):
        return False
    return (
        _may_be_sum(match) and not compiled("<small>").fullmatch(match[0]) and _is_in_commercial_talk(match)
    )


def _is_currency(match: re.Match[str]) -> bool:
    return not compiled("<no_money>").match(match.string, match.start())


def _is_no_pronoun(match: re.Match[str]) -> bool:
    return not compiled("<one>").fullmatch(match[0])


NUMERIC_RULES = (
    Rule(MONEY, rf"(?:\b(?:us|au?|ca?|nz|hk|s|r|nt))?[{_SYMBOLS}] ?[-~]?{_RANGE}", tuple(_SYMBOLS)),
    Rule(MONEY, rf"{_START}{_RANGE}(?:,-)? ?[{_SYMBOLS}](?! ?\d|[a-z{{(])", tuple(_SYMBOLS)),
    Rule(MONEY, r"\\\d{1,3}(?:,\d{3})+", ("\\",)),  # Japanese fonts draw a backslash as ¥.
    Rule(MONEY, rf"\b(?:{_CODES}|rs\.?|euros?(?= \d+[.,]\d)) ?{_RANGE}", (*_CODE_NEEDS, " rs ", " euro")),
    Rule(
        MONEY, rf"{_START}{_BETWEEN}{_RANGE}(?:\+|,-)?[ -]?{_CURRENCY}", _CURRENCY_NEEDS, accept=_is_currency
    ),
    Rule(
        MONEY,
        rf"(?<![\w.-]){_RANGE} ?(?:{_OTHER_UNITS}|<slang>)(?![a-z])",
        (*(f" {unit} " if unit.isascii() else unit[-1] for unit in _OTHER_UNITS.split("|")), "<slang>"),
    ),
    Rule(
        MONEY,
        rf"\b(?:(?:RM|Rp|Ksh|S?Fr|kr)\.? ?|[RN](?=\d+(?:[ ,]\d{{3}}|k|\.\dm))){_RANGE}",
        _PREFIX_NEEDS,
        cased=True,
        accept=lambda match: _is_large(match) or sum(map(str.isdigit, match[0])) > 3,
    ),
    # Pence, unlike a screen's `720p` or the hour `7:30p`, have a decimal point or are a price for something.
    Rule(MONEY, r"(?<![\w.:])(?:\d{1,3}\.\dp\b|\d{1,2}p(?=/| (?:a|an|each|per)\b))", _PENCE_NEEDS),
    Rule(MONEY, _BARE_AMOUNT + _NO_NOUN, (*_SCALE_NEEDS, *_THOUSANDS_NEEDS), unless=_MEASURED, cased=True),
    Rule(MONEY, _FIGURE, near=_FINANCE, unless=_COUNTED, reach=_SENTENCE, accept=_is_large),
    Rule(MONEY, _FIGURE, near=_FINANCE, unless=_MEASURED, reach=(60, 35), accept=_may_be_sum),
    Rule(MONEY, _FIGURE, near=_STATED, unless=_COUNTED, reach=(80, 30), accept=_is_no_year),
    # `A salary of 85,000 reflects the market`: the next word only looks like what is counted.
    Rule(MONEY, _FIGURE, near=Cues("guard_money.equals"), accept=_is_large),
    # In Japanese a count has a counter word after it, and an amount often has nothing.
    Rule(MONEY, rf"{_START}{_DIGITS}<bare_myriad>", ("<myriad>",), unless=_MEASURED),
    Rule(RATIO, _PERCENT, ("%", "<percent>"), near=_SHARES, reach=(70, 35)),
    Rule(RATIO, _PERCENT, ("%", "<percent>"), _FINANCE, _NO_SHARE),
    Rule(RATIO, rf"{_START}(?<![\w.]){_NUMBER}(?: ?x\b|:1\b)?", near=Cues("guard_money.multiples")),
)

WORDED_RULES = (
    Rule(MONEY, rf"(?:{_KANJI_NUMBER}{_TO})?{_KANJI_NUMBER} ?k? ?<eastern_currency>", ("<eastern_unit>",)),
    Rule(
        MONEY, rf"{_SPOKEN}[ -](?:{_CURRENCY}|<slang>\b)", (*_CURRENCY_NEEDS, "<slang>"), accept=_is_currency
    ),
    Rule(
        MONEY, rf"[{_SYMBOLS}] ?{_SPOKEN}", tuple(symbol + letter for symbol in "$€£" for letter in "tfsenoh")
    ),
    Rule(MONEY, rf"(?:{_SPOKEN} |\b<some> )<large>{_NO_NOUN}", ("<large>",), unless=_MEASURED),
    Rule(MONEY, r"\b<figures>", ("<figures_word>",)),
    Rule(MONEY, _SPOKEN, ("<scale>",), _FINANCE, _COUNTED, _SENTENCE, _is_large),
    Rule(MONEY, _SPOKEN, ("<number>",), _SAID, _COUNTED, accept=_is_no_pronoun),
    Rule(MONEY, r"<numeral>{1,13}<myriad>", ("<myriad>",), _FINANCE, _COUNTED),
    Rule(RATIO, rf"(?:{_SPOKEN}|<numeral>{{1,3}}) ?<percent>(?![a-z])", ("<percent>",), _SHARES),
    Rule(RATIO, rf"{_SPOKEN} <percent>(?![a-z])", ("<percent>",), _FINANCE, _NO_SHARE),
    Rule(RATIO, r"\b<rough>", ("<rough_word>",), _SHARES),
    Rule(RATIO, r"\b<fraction>\b", near=Cues("guard_money.owning")),
    Rule(RATIO, rf"(?:{_START}{_RANGE}|{_SPOKEN})\+?[ -]?<period>", near=Cues("guard_money.runway")),
    Rule(RATING, _SCORE, near=Cues("guard_money.reviews"), unless=_COUNTED, reach=(50, 35)),
    Rule(RATING, r"\b<verdict>\b", near=Cues("guard_money.rating")),
)

DOUBTFUL_RULES = (
    Rule(MONEY, _FIGURE, tuple("0123456789"), unless=_MEASURED, accept=_is_bare_sum, cased=True),
    Rule(RATIO, _PERCENT, ("%", "<percent>"), unless=_NO_SHARE, accept=_is_in_commercial_talk, cased=True),
    Rule(
        MONEY, rf"{_SPOKEN}(?: <percent>)?", ("<number>",), unless=_MEASURED, accept=_is_bare_sum, cased=True
    ),
)
"""In commercial talk, a figure is money unless it is plainly a count, date, time, version or measure."""

STRICT_RULES = (Rule(MONEY, rf"(?<![\w.-]){_DIGITS} ?(?:<large>|bn)\b(?! ?[a-z])", ("<large>", "bn")),)
"""In external input, a large figure that counts nothing is taken for money."""
