"""When a task is due. `By Friday` and `4/17` count from the note's date."""

import calendar
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from wikifold.language.given import given_values
from wikifold.language.values import word_values
from wikifold.language.vocabulary import any_pattern, any_phrase, phrases
from wikifold.notes.dates import DAY_FIRST, MONTH_FIRST, written_date
from wikifold.text.patterns import lazy

_FRIDAY = 4
_LATE = timedelta(45)
"""A date further back than this, written without its year, is next year's."""
_START, _END = r"(?<![a-zà-ÿ])", r"(?![a-zà-ÿ'’])"
_BEFORE = lazy(rf"(?i){_START}{any_pattern('due.before')}\W{{0,3}}$")
_AFTER = lazy(any_pattern("due.after"))
_NO_DEADLINE = lazy(rf"(?i){_START}{any_pattern('due.no_deadline')} $")
_SPOKEN_DAY = lazy(
    any_pattern("due.spoken_day")
    .replace("DAY", any_phrase("due.spoken_days").replace(r"\-", "[ -]"))
    .replace("MONTH", any_pattern("due.month").replace("(j", "(?:j")),
    re.IGNORECASE,
)
_NUMBERS = lazy(r"(?<![\w/.:#-])(\d\d?)(?:/(\d\d?)|\.(\d\d?)\.)(?![\d/]|\.\d)")


class _Found(NamedTuple):
    start: int
    end: int
    day: date
    is_plain: bool = True
    """False for what is a date only after a word such as `by`, or at the very end: `1/2`, `March`."""


def due_date(text: str, today: date, date_order: str = "") -> str:
    """An ISO date, or empty."""
    found = _deadline(text, today, date_order)
    return found.day.isoformat() if found else ""


def days_given(text: str, today: date, date_order: str = "") -> set[date]:
    """Every day that it names, as a deadline or not."""
    return {found.day for found in _dates(_readable(text), today, date_order)}


def days_to_deadline(text: str, today: date, date_order: str = "") -> int | None:
    """Only to a date that a word such as `by` makes one."""
    found = _deadline(text, today, date_order)
    return (found.day - today).days if found and _BEFORE.search(text[: found.start][-30:]) else None


def new_date(text: str, today: date, date_order: str = "") -> str:
    """The day to which a sentence moves something, so never the one that it gives as the old."""
    given = [value for value in given_values(text) if value.kind == "date"]
    new = " ".join(f"by {value.text}," for value in given if not value.is_old)
    is_plain = len(given) < 2 and not any(value.is_old for value in given)
    return (due_date(text, today, date_order) if is_plain else "") or due_date(new, today, date_order)


def without_due(text: str) -> str:
    # On any one day, the dates just behind it are past and so no deadline.
    found = _deadline(text, date(2000, 1, 1), "") or _deadline(text, date(2000, 7, 1), "")
    return f"{_BEFORE.sub('', text[: found.start])} {text[found.end :]}" if found else text


def _readable(text: str) -> str:
    """Folding character by character keeps the offsets."""
    text = text if text.isascii() else "".join(unicodedata.normalize("NFKC", char)[0] for char in text)
    return _SPOKEN_DAY.sub(_in_digits, text)


def _dates(text: str, today: date, date_order: str) -> list[_Found]:
    return [*_written(text, today, date_order), *_in_words(text, today)]


@lru_cache(maxsize=64)
def _deadline(text: str, today: date, date_order: str) -> _Found | None:
    text = _readable(text)
    dates = _dates(text, today, date_order)
    marked, unmarked = [], []
    for found in dates:
        before, after = re.sub(" +", " ", text[max(0, found.start - 30) : found.start]), text[found.end :]
        if any(o.start <= found.start < o.end and o.end - o.start > found.end - found.start for o in dates):
            continue
        if _BEFORE.search(before) or _AFTER.match(after):
            marked.append(found)
        elif found.day >= today and not _NO_DEADLINE.search(before):
            is_last = text[found.start].isdigit() and not after.strip(" .)")
            unmarked += [found] * (found.is_plain or is_last)
    # In `by Friday 9 May`, the date beside the weekday is the surer one.
    beside = [f for f in unmarked for m in marked if 0 < f.start - m.end <= 2 and f in dates[:1]]
    return next(iter(beside + marked + unmarked), None)


def _in_digits(spoken: re.Match[str]) -> str:
    """`the twelfth` is `the 12th`, padded so that the offsets hold."""
    word = spoken[1]
    day = phrases("due.spoken_days").index(word.lower().replace(" ", "-")) + 1
    return spoken[0].replace(word, f"{day}th").rjust(len(spoken[0]))


def _written(text: str, today: date, date_order: str) -> Iterator[_Found]:
    at = 0
    while written := written_date(text[at:], today.year):
        start, at = at + written.start, at + written.end
        has_year = written_date(text[start:at]) is not None
        days = (
            written.readings if has_year else tuple(_coming(today, d.month, d.day) for d in written.readings)
        )
        yield _Found(start, at, _likeliest(days, today, DAY_FIRST if written.dotted else date_order))
    for found in _NUMBERS.finditer(text):
        one, other, readings = int(found[1]), int(found[2] or found[3]), []
        for month, day in ((other, one), (one, other)):
            with suppress(ValueError):
                readings.append(_coming(today, month, day))
        if readings:
            order = DAY_FIRST if found[3] else date_order
            yield _Found(*found.span(), _likeliest(tuple(readings), today, order), is_plain=False)


def _likeliest(readings: tuple[date, ...], today: date, date_order: str) -> date:
    """Day-first comes first. With no known order, a deadline is the nearest one ahead."""
    if date_order:
        return readings[-1 if date_order == MONTH_FIRST else 0]
    return min(readings, key=lambda day: (day < today, abs(day - today)))


def _coming(today: date, month: int, day: int) -> date:
    """Raises `ValueError` for a day that no month has."""
    years = (
        year for year in range(today.year - 1, today.year + 9) if (month, day) != (2, 29) or year % 4 == 0
    )
    return next(found for year in years if (found := date(year, month, day)) >= today - _LATE)


def _in_words(text: str, today: date) -> Iterator[_Found]:
    for pattern, read, is_plain in _FORMS:
        for found in pattern.finditer(text):
            word = next(filter(None, found.groups()), "").lower()
            with suppress(KeyError, ValueError, OverflowError):
                yield _Found(*found.span(), read(word, today), is_plain)


def _month_end(today: date, months_on: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months_on, 12)
    return date(year, month + 1, calendar.monthrange(year, month + 1)[1])


def _end_of_named_month(word: str, today: date) -> date:
    month = int(word) if word.isdigit() else word_values("months")[word]
    return _month_end(today, (month - today.month) % 12)


def _day_of_month(word: str, today: date) -> date:
    return _month_end(today, int(word) < today.day).replace(day=int(word))


def _weekday(word: str) -> int:
    return word_values("weekdays")[word]


def _next(weekday: int, today: date) -> date:
    """On a Friday, `by Friday` is a week away."""
    return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)


def _in_next_week(weekday: int, today: date) -> date:
    return today + timedelta(7 - today.weekday() + weekday)


def _count(word: str) -> int:
    return int(word) if word.isdigit() else word_values("numbers")[word] if len(word) > 2 else 1


def _form(name: str) -> re.Pattern[str]:
    word, ordinal = r"([^\W\d_]{1,12})\.?", any_phrase("dates.ordinal_endings")
    pattern = any_pattern(f"due.{name}").replace("WORD", word).replace("TH", ordinal)
    return lazy(f"{_START}{pattern}{_END}", re.IGNORECASE)


_FORMS: tuple[tuple[re.Pattern[str], Callable[[str, date], date], bool], ...] = (
    (_form("weekday_next_week"), lambda word, today: _in_next_week(_weekday(word), today), True),
    (_form("day_of_month"), _day_of_month, False),
    (_form("weekday"), lambda word, today: _next(_weekday(word), today), True),
    (_form("short_weekday"), lambda word, today: _next(_weekday(word), today), False),
    (_form("tomorrow"), lambda _, today: today + timedelta(1), True),
    (_form("today"), lambda _, today: today, True),
    (_form("in_days"), lambda word, today: today + timedelta(_count(word)), True),
    (_form("in_weeks"), lambda word, today: today + timedelta(weeks=_count(word)), True),
    (_form("this_week"), lambda _, today: today + timedelta(max(0, _FRIDAY - today.weekday())), True),
    (_form("next_week"), lambda _, today: _in_next_week(_FRIDAY, today), True),
    (_form("this_month"), lambda _, today: _month_end(today, 0), True),
    (_form("next_month"), lambda _, today: _month_end(today, 1), True),
    (_form("end_of_month"), _end_of_named_month, True),
    (_form("month"), _end_of_named_month, False),
    (_form("this_quarter"), lambda _, today: _month_end(today, -today.month % 3), True),
    (_form("this_year"), lambda _, today: _month_end(today, 12 - today.month), True),
)
