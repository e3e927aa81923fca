"""Dates as people spell them.

Only whole dates count. General parsers fill in missing parts and read version numbers as dates.
"""

import contextlib
import datetime
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern, any_phrase, languages, pairs, phrases
from wikifold.text.patterns import lazy

MONTH_NUMBERS = {
    spelling: number
    for code in languages()
    for number, names in enumerate(phrases("dates.months", code), 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = any_phrase("dates.weekdays")
_JOINER = rf"(?:{any_phrase('dates.joiners')} )?"
_YEAR_MARK, _MONTH_MARK, _DAY_MARK = (any_phrase(f"dates.{part}_mark") for part in ("year", "month", "day"))
_ERAS = pairs("dates.eras")
_DAY = rf"(?P<d>\d\d?){any_phrase('dates.ordinal_endings')}?"
_MONTH = r"(?P<name>[^\W\d_]{3,10})\.?"
_NOT_TIME = r"(?![\d:]|\s?[ap]m\b)"
_SPELLINGS = (
    r"(?<!\d)(?P<y>\d{4})(?P<s>[-/._ –‑])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)(?!\d)",
    rf"(?:(?P<y>\d{{4}})|(?P<reign>{'|'.join(_ERAS)})\s?(?P<era>\d\d?|{any_phrase('dates.first_year')}))"
    rf"\s?{_YEAR_MARK}\s?(?P<m>\d\d?)\s?{_MONTH_MARK}\s?(?P<d>\d\d?)\s?{_DAY_MARK}?",
    r"(?<![\d#])(?P<y>20\d\d)(?P<m>[01]\d)(?P<d>[0-3]\d)(?!\d)",
    r"(?<![\d.])(?P<a>\d\d?)(?P<s>[-/._]|\. )(?P<b>\d\d?)(?P=s)(?P<y>\d{4})(?!\d)",
    r"(?<![\w./-])(?P<a>\d\d|\d(?=[/-]))(?P<s>[-/.])(?P<b>\d\d|\d(?=[/-]))(?P=s)(?P<y>\d\d)(?![\d/]|[.-]\d)",
    rf"(?<!\d){_DAY}\.?[ _/-]?{_JOINER}{_MONTH},?[ _/-]?{_JOINER}(?P<y>\d{{4}})(?!\d)",
    rf"(?<![^\W_]){_MONTH}[ _/-]{{0,3}}{_DAY}(?:[-–]\d\d?(?=,))?(?:,\s*|[ _/-]+)(?P<y>\d{{4}})(?!\d)",
    rf"(?<!\d)(?P<y>\d{{4}})[ /-]{_MONTH}[ /-]{_DAY}(?!\d)",
    rf"(?<!\d){_DAY}[ -]{_MONTH}[ -]'?(?P<y>\d\d){_NOT_TIME}",
)
_YEARLESS = (
    rf"(?<![^\W_]){_MONTH} {_DAY}{_NOT_TIME}\b",
    rf"(?<!\d){_DAY}\.? {_JOINER}{_MONTH}(?!\w)",
    rf"(?<!\d)(?P<m>\d\d?){_MONTH_MARK}(?P<d>\d\d?){_DAY_MARK}",
)
_EDGE = " \t-–—_:：,，|/·•@、"
DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
_JUST_WRITTEN = range(-1, 4)
"""Days from a meeting to its commit, when that is too close to be chance. Time zones allow for -1."""
_RECENT = range(-7, 8)


class WrittenDate(NamedTuple):
    start: int
    end: int
    readings: tuple[datetime.date, ...]
    """Two when it could be day-first or month-first, in that order."""
    dotted: bool = False
    """Nearly everyone who writes `04.05.2026` puts the day first."""

    def settle(
        self, date_order: str, committed: datetime.date, usual_order: str = ""
    ) -> datetime.date | None:
        """`date_order` is known for sure, and `usual_order` is that of the note's language."""
        if len(self.readings) == 1 or date_order:
            return self.readings[-1 if date_order == MONTH_FIRST else 0]
        ages = {reading: (committed - reading).days for reading in self.readings}
        clues = (
            [reading for reading, age in ages.items() if age in _JUST_WRITTEN],
            self.readings[:1] if self.dotted or usual_order == DAY_FIRST else (),
            [reading for reading, age in ages.items() if age in _RECENT],
            [reading for reading, age in ages.items() if age >= 0],
        )
        return next((fitting[0] for fitting in clues if len(fitting) == 1), None)


def written_date(text: str, year: int | None = None) -> WrittenDate | None:
    """The first date in `text`. With `year`, one written without its year also counts."""
    # A day and a year are two numbers, or one of eight digits. An era's first year may be a word.
    may_have_year = re.search(r"\d\D+\d|\d{8}" if text.isascii() else r"\d", text)
    if not (may_have_year or (year and re.search(r"\d", text))):
        return None
    # Folding character by character keeps the offsets.
    text = text if text.isascii() else "".join(unicodedata.normalize("NFKC", char)[0] for char in text)
    for spellings in (_SPELLINGS if may_have_year else (), _YEARLESS if year else ()):
        found = [date for spelling in spellings for date in _dates(spelling, text, year)]
        if found:
            return min(found, key=lambda date: date.start)
    return None


def order_in(text: str) -> str:
    """The order that the text's own unambiguous dates all follow, or ""."""
    orders = set()
    for found in lazy(_SPELLINGS[3], re.I).finditer(text):
        if len(_readings(found, None)) == 1 and int(found["a"]) != int(found["b"]):
            orders.add(DAY_FIRST if int(found["a"]) > 12 else MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else ""


def without_date(title: str, year: int | None = None) -> str:
    """`title` without a date that leads it, ends it or stands in brackets."""
    written = written_date(title, year)
    if not written:
        return title
    before = lazy(rf"(?i)(?:\b{_WEEKDAY}\.?,?\s*)?$").sub("", title[: written.start][-300:], count=1)
    after = lazy(
        rf"(?i)^\s*(?:{any_pattern('dates.weekday_after')}|[,(]?\s*{_WEEKDAY}\b\)?)?"
        r"(?:[T ,-]*(?:at )?\d\d?[:_]\d\d[\d:.+-]*\s*(?:[ap]m\b)?\s*(?-i:Z|[A-Z]{1,3}T\b|UTC)?)?"
    ).sub("", title[written.end :])
    if before.rstrip().endswith(tuple("([（【")) and after.lstrip().startswith(tuple(")]）】")):
        return f"{before.rstrip()[:-1].rstrip()} {after.lstrip()[1:].lstrip()}".strip(_EDGE)
    if not after.strip(_EDGE + "."):
        return re.sub(rf"(?i)\s+{any_phrase('dates.lead_ins')}$", "", before.strip(_EDGE))
    return title if any(map(str.isalnum, before)) else after.strip(_EDGE)


def _dates(spelling: str, text: str, year: int | None) -> Iterator[WrittenDate]:
    for found in lazy(spelling, re.I).finditer(text):
        if readings := _readings(found, year):
            yield WrittenDate(found.start(), found.end(), readings, "." in (found.groupdict().get("s") or ""))
            return


def _readings(found: re.Match[str], year: int | None) -> tuple[datetime.date, ...]:
    parts = found.groupdict()
    if parts.get("era"):
        year = int(_ERAS[parts["reign"]]) + (int(parts["era"]) if parts["era"].isdigit() else 1)
    elif parts.get("y"):
        year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
    if "a" in parts:
        orders = [(int(parts["b"]), int(parts["a"])), (int(parts["a"]), int(parts["b"]))]
    else:
        month = int(parts["m"]) if "m" in parts else MONTH_NUMBERS.get(parts["name"].lower(), 0)
        orders = [(month, int(parts["d"]))]
    readings = []
    for month, day in dict.fromkeys(orders):
        with contextlib.suppress(ValueError):
            if year and 1800 < year < 2200:
                readings.append(datetime.date(year, month, day))
    return tuple(readings)
