"""Dates as people spell them, in English, Japanese, Spanish, German and French.

Only whole dates count. General parsers fill in missing parts and read version numbers as dates.
"""

import contextlib
import datetime
import functools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_MONTHS = (
    "january enero januar jänner janvier",
    "february febrero februar février fevrier",
    "march marzo märz maerz mrz mars",
    "april abril avril",
    "may mayo mai",
    "june junio juni juin",
    "july julio juli juillet",
    "august agosto août aout",
    "september septiembre setiembre septembre",
    "october octubre oktober octobre",
    "november noviembre novembre",
    "december diciembre dezember décembre decembre",
)
_MONTH_NUMBERS = {
    spelling: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|lunes|martes|miércoles|jueves"
    r"|viernes|(?:mon|diens|donners|frei)tag|mittwoch|(?:lun|mar|mercre|jeu|vendre)di)"
)
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er|º|°)?"
_MONTH = r"(?P<name>[^\W\d_]{3,10})\.?"
_NOT_TIME = r"(?![\d:]|\s?[ap]m\b)"
_SPELLINGS = (
    r"(?<!\d)(?P<y>\d{4})(?P<s>[-/._ –‑])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)(?!\d)",
    r"(?:(?P<y>\d{4})|(?P<reign>令和|平成)\s?(?P<era>\d\d?|元))"
    r"\s?[年년]\s?(?P<m>\d\d?)\s?[月월]\s?(?P<d>\d\d?)\s?[日일]?",
    r"(?<![\d#])(?P<y>20\d\d)(?P<m>[01]\d)(?P<d>[0-3]\d)(?!\d)",
    r"(?<![\d.])(?P<a>\d\d?)(?P<s>[-/._]|\. )(?P<b>\d\d?)(?P=s)(?P<y>\d{4})(?!\d)",
    r"(?<![\w./-])(?P<a>\d\d|\d(?=[/-]))(?P<s>[-/.])(?P<b>\d\d|\d(?=[/-]))(?P=s)(?P<y>\d\d)(?![\d/]|[.-]\d)",
    rf"(?<!\d){_DAY}\.?[ _/-]?(?:(?:day )?of |de )?{_MONTH},?[ _/-]?(?:del? )?(?P<y>\d{{4}})(?!\d)",
    rf"(?<![^\W_]){_MONTH}[ _/-]{{0,3}}{_DAY}(?:[-–]\d\d?(?=,))?(?:,\s*|[ _/-]+)(?P<y>\d{{4}})(?!\d)",
    rf"(?<!\d)(?P<y>\d{{4}})[ /-]{_MONTH}[ /-]{_DAY}(?!\d)",
    rf"(?<!\d){_DAY}[ -]{_MONTH}[ -]'?(?P<y>\d\d){_NOT_TIME}",
)
_YEARLESS = (
    rf"(?<![^\W_]){_MONTH} {_DAY}{_NOT_TIME}\b",
    rf"(?<!\d){_DAY}\.? (?:of |de )?{_MONTH}(?!\w)",
    r"(?<!\d)(?P<m>\d\d?)月(?P<d>\d\d?)日",
)
_EDGE = " \t-–—_:：,，|/·•@、"
_REIGNS = {"令和": 2018, "平成": 1988}
DAY_FIRST, MONTH_FIRST = "dmy", "mdy"


@dataclass(frozen=True)
class WrittenDate:
    start: int
    end: int
    readings: tuple[datetime.date, ...]
    """Two when it could be day-first or month-first, in that order."""

    def settle(self, date_order: str) -> datetime.date | None:
        if len(self.readings) == 1 or date_order == DAY_FIRST:
            return self.readings[0]
        return self.readings[1] if date_order == MONTH_FIRST else None


def written_date(text: str, year: int | None = None) -> WrittenDate | None:
    """The first date in `text`. With `year`, one written without its year also counts."""
    if not re.search(r"\d", text):
        return None
    # Folding character by character keeps the offsets.
    text = text if text.isascii() else "".join(unicodedata.normalize("NFKC", char)[0] for char in text)
    for spellings in (_SPELLINGS, _YEARLESS) if year else (_SPELLINGS,):
        found = [date for spelling in spellings for date in _dates(spelling, text, year)]
        if found:
            return min(found, key=lambda date: date.start)
    return None


def order_in(text: str) -> str:
    """The order that the text's own unambiguous dates all follow, or ""."""
    orders = set()
    for found in _compiled(_SPELLINGS[3]).finditer(text):
        if len(_readings(found, None)) == 1 and int(found["a"]) != int(found["b"]):
            orders.add(DAY_FIRST if int(found["a"]) > 12 else MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else ""


def without_date(title: str, year: int | None = None) -> str:
    """`title` without a date that leads it, ends it or stands in brackets."""
    written = written_date(title, year)
    if not written:
        return title
    before = re.sub(rf"(?i)(?:\b{_WEEKDAY}\.?,?\s*)?$", "", title[: written.start][-300:], count=1)
    after = re.sub(
        rf"(?i)^\s*(?:[(（][月火水木金土日][)）]|[,(]?\s*{_WEEKDAY}\b\)?)?"
        r"(?:[T ,-]*(?:at )?\d\d?[:_]\d\d[\d:.+-]*\s*(?:[ap]m\b)?\s*(?-i:Z|[A-Z]{1,3}T\b|UTC)?)?",
        "",
        title[written.end :],
    )
    if before.rstrip().endswith(tuple("([（【")) and after.lstrip().startswith(tuple(")]）】")):
        return f"{before.rstrip()[:-1].rstrip()} {after.lstrip()[1:].lstrip()}".strip(_EDGE)
    if not after.strip(_EDGE + "."):
        return re.sub(r"(?i)\s+(?:on|of|for|from|w/c|vom|am|del?|du|le)$", "", before.strip(_EDGE))
    return title if any(map(str.isalnum, before)) else after.strip(_EDGE)


@functools.cache
def _compiled(spelling: str) -> re.Pattern[str]:
    return re.compile(spelling, re.I)


def _dates(spelling: str, text: str, year: int | None) -> Iterator[WrittenDate]:
    for found in _compiled(spelling).finditer(text):
        if readings := _readings(found, year):
            yield WrittenDate(found.start(), found.end(), readings)
            return


def _readings(found: re.Match[str], year: int | None) -> tuple[datetime.date, ...]:
    parts = found.groupdict()
    if parts.get("era"):
        year = _REIGNS[parts["reign"]] + int(parts["era"].replace("元", "1"))
    elif parts.get("y"):
        year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
    if "a" in parts:
        pairs = [(int(parts["b"]), int(parts["a"])), (int(parts["a"]), int(parts["b"]))]
    else:
        month = int(parts["m"]) if "m" in parts else _MONTH_NUMBERS.get(parts["name"].lower(), 0)
        pairs = [(month, int(parts["d"]))]
    readings = []
    for month, day in dict.fromkeys(pairs):
        with contextlib.suppress(ValueError):
            if year and 1800 < year < 2200:
                readings.append(datetime.date(year, month, day))
    return tuple(readings)
