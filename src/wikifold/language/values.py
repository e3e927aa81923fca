"""The numbers and dates of a text by value, so that `1.2k` is `1,200` and `30 Sept` is `9月30日`."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from wikifold.language.vocabulary import languages, pairs, phrases, written
from wikifold.text.patterns import lazy

_DIGITS = r"\d+(?:[.,'’]\d+|[ \u202f]\d{3}(?!\d))*"
_WORD = r"[^\W\d_\u3040-\u9fff]+"
_TOKEN = lazy(rf"{_DIGITS}|{_WORD}|\S")
_ISO = lazy(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_DAY_AND_MONTH = lazy(r"(?<!\d)(\d\d?)[/.-](\d\d?)(?!\d)")
_ON_THE_HOUR = lazy(r"(?<=\d):00(?!\d)")
_GROUPED = lazy(r"\d{1,3}(?:\D\d{3})+")
_LONGEST_NUMBER = 30


@dataclass
class Values:
    numbers: list[set[Decimal | str]] = field(default_factory=list)
    """Each with the ways to read it: `1.200` is one thing in English and another in German."""
    dates: set[tuple[int, int]] = field(default_factory=set)
    """(month, day)"""
    months: set[int] = field(default_factory=set)
    weekdays: set[int] = field(default_factory=set)
    """Monday is 0."""
    days_ahead: set[int] = field(default_factory=set)
    """1 for `tomorrow`."""

    def __or__(self, other: "Values") -> "Values":
        return Values(
            self.numbers + other.numbers,
            self.dates | other.dates,
            self.months | other.months,
            self.weekdays | other.weekdays,
            self.days_ahead | other.days_ahead,
        )


def stated_values(text: str, language: str) -> Values:
    """What a text in this language certainly says."""
    return _read(text, language or "en")


def possible_values(text: str) -> Values:
    """All that a text in any language may mean."""
    values = _read(text, "")
    for one, other in _DAY_AND_MONTH.findall(unicodedata.normalize("NFKC", text)):
        values.dates |= {(int(one), int(other)), (int(other), int(one))}
    values.numbers += [{Decimal(part)} for part in re.findall(r"(?<=\d[ ,])\d+|\d+(?=[ ,]\d)", text)]
    return values


def is_value_word(word: str) -> bool:
    return any(word.lower() in word_values(entry, "") for entry in ("numbers", "months", "weekdays"))


def _read(text: str, language: str) -> Values:
    values, text = Values(), _ON_THE_HOUR.sub("", unicodedata.normalize("NFKC", text))
    for year, month, day in _ISO.findall(text):
        values.numbers.append({Decimal(year)})
        values.dates.add((int(month), int(day)))
    text = _ISO.sub(" ; ", text)
    if not text.isascii():
        text = _unspaced_spelt_out(text, language)
    fillers = {*phrases("dates.ordinal_endings"), *phrases("dates.joiners"), ".", "-"}
    months, weekdays, ahead = (word_values(entry, language) for entry in ("months", "weekdays", "days_ahead"))
    words = [word for word in _TOKEN.findall(text) if word.lower() not in fillers]
    days: set[int] = set()
    for at, word in enumerate(words):
        if language == "en" and word.islower():  # `may` and `sat`
            continue
        lower = word.lower()
        if month := months.get(lower):
            values.months.add(month)
            near = [
                n for n in (at - 1, at + 1) if 0 <= n < len(words) and n not in days and _is_day(words[n])
            ]
            if len(near) == 1 or (near and not language):
                values.dates |= {(month, int(words[n])) for n in near}
                days |= set(near) if len(near) == 1 else set()
        if lower in weekdays:
            values.weekdays.add(weekdays[lower])
        if lower in ahead:
            values.days_ahead.add(ahead[lower])
    values.numbers += _numbers(
        [";" if at in days else word.lower() for at, word in enumerate(words)], language
    )
    return values


def _is_day(word: str) -> bool:
    return word.isdecimal() and len(word) <= 2 and 1 <= int(word) <= 31


def _numbers(words: list[str], language: str) -> list[set[Decimal | str]]:
    """`twenty five`, `2 thousand` and `3万5000` are one number each, and their parts are evidence too."""
    named, scales = word_values("numbers", language), word_values("scales", language)
    numbers: list[set[Decimal | str]] = []
    room = Decimal(0)  # A smaller number that follows is added.
    for at, word in enumerate(words):
        follows = at > 0 and (words[at - 1][0].isdecimal() or words[at - 1] in named)
        if word in scales and follows and numbers:
            room = Decimal(scales[word])
            scaled = {value * room for value in numbers[-1] if isinstance(value, Decimal)}
            numbers[-1] = {*scaled, *(() if language and word != "m" else numbers[-1])}
            continue
        if word in phrases("values.afternoon") and follows and numbers:
            numbers[-1] |= {value + 12 for value in numbers[-1] if isinstance(value, Decimal)}
        readings = (
            _readings(word) if word[0].isdecimal() else {Decimal(named[word])} if word in named else None
        )
        if readings and (
            less := [value for value in readings if isinstance(value, Decimal) and value < room]
        ):
            sums = {value + less[0] for value in numbers[-1] if isinstance(value, Decimal)}
            numbers[-1] = {*sums, *(() if language else (*numbers[-1], *readings))}
        elif readings:
            numbers.append({*readings})
        room = Decimal(10 if named.get(word, 0) in range(20, 100, 10) else 0)
    return numbers


def _readings(digits: str) -> set[Decimal | str]:
    """A version such as `1.10` is not `1.1`, so a decimal that ends in 0 counts only as written."""
    readings: set[Decimal | str] = {digits}
    if len(digits) > _LONGEST_NUMBER:
        return readings
    if _GROUPED.fullmatch(digits):
        readings.add(Decimal(re.sub(r"\D", "", digits)))
    if parts := re.fullmatch(r"(\d+|\d{1,3}(?:\D\d{3})+)(?:[.,](\d*[1-9]|0))?", digits):
        readings.add(Decimal(f"{re.sub('[^0-9]', '', parts[1]) or parts[1]}.{parts[2] or 0}"))
    return readings


def _unspaced_spelt_out(text: str, language: str) -> str:
    """Japanese and Chinese months, weekdays and numerals, as words that stand apart."""
    english = language or "en"
    for code in [language] if language else languages():
        for pattern, word in pairs("values.spelt_out", code).items():
            text = re.sub(pattern, f" {word} ", text)
    mark = written("dates.month_mark", "ja")
    names = {number: name for name, number in word_values("months", english).items()}
    return re.sub(
        rf"(?<!\d)(1[0-2]|0?[1-9]) ?{mark}", lambda found: f" ; {names[int(found[1])].title()} ", text
    )


@cache
def word_values(entry: str, language: str = "") -> dict[str, int]:
    """Words and their values. Every language may use the English ones, as `_unspaced_spelt_out` does."""
    codes = dict.fromkeys(("en", language) if language else languages())
    if entry == "months":
        listed = (enumerate(phrases("dates.months", code), 1) for code in codes)
        spellings = ((name, month) for each in listed for month, names in each for name in names.split())
        return {
            short: month
            for name, month in spellings
            for short in (name, *((name[:3], name[:4]) if language in ("", "en") else ()))
        }
    entries = [f"values.{entry}", *([] if language else [f"values.implied_{entry}"])]
    return {
        word: int(value)
        for code in codes
        for name in entries
        for words, value in pairs(name, code).items()
        for word in words.split()
    }
