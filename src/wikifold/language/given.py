"""The dates and amounts that a sentence gives, and which of them it gives as the old one."""

import re
from functools import lru_cache
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.text.patterns import lazy

# Spares trying every spelling of a date at every letter.
_WORD_START = r"(?![a-z](?<=[A-Za-z].))(?=\w)"
_IN_DIGITS = r"\b\d{4}-\d\d-\d\d\b|(?<![\d/.])\d{1,2}/\d{1,2}(?![\d/])"
DATE = lazy(f"{_WORD_START}(?:{_IN_DIGITS}|{any_pattern('grammar.dates')})")
_QUARTER = lazy(r"[QH]\d")
_AMOUNT = lazy(rf"(?<![\w#.-])\d+(?:,\d+)*(?:\.\d+)?|\b(?!one){any_phrase('corrections.numbers')}\b")
# `12 May, not 5 May`, `from 5 May to 12 May`, `5 May -> 12 May`.
_BEFORE_THE_OLD = lazy(rf"(?i)(?:^|\W){any_phrase('corrections.before_the_old')} ?$")
_AFTER_THE_OLD = lazy(rf" ?(?:->|→|{any_phrase('corrections.after_the_old')})")


class Given(NamedTuple):
    kind: str
    """`date`, `quarter` or `amount`."""
    text: str
    is_old: bool


@lru_cache(maxsize=1024)
def given_values(text: str) -> list[Given]:
    dates = list(DATE.finditer(text))
    blanked = DATE.sub(lambda date: " " * len(date[0]), text) if dates else text
    found = [
        *(("quarter" if _QUARTER.fullmatch(date[0]) else "date", date) for date in dates),
        *(("amount", amount) for amount in _AMOUNT.finditer(blanked)),
    ]
    return [Given(kind, each[0], _is_old(text, each)) for kind, each in found]


def _is_old(text: str, value: re.Match[str]) -> bool:
    before = text[max(0, value.start() - 20) : value.start()]
    return bool(_BEFORE_THE_OLD.search(before) or _AFTER_THE_OLD.match(text, value.end()))
