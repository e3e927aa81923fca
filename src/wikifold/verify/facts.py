"""Each name, number and date of a line must be in its passages, their headings, the title or the roster."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property

from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.language.detect import language_of
from wikifold.language.grammar import is_everyday
from wikifold.language.people import is_given_name
from wikifold.language.stems import stem
from wikifold.language.values import Values, is_value_word, possible_values, stated_values
from wikifold.language.vocabulary import languages, written
from wikifold.language.words import is_unspaced
from wikifold.names.prose import find_names
from wikifold.notes.header import file_stem
from wikifold.notes.home import Setting
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog

_WORD = lazy(r"[^\W\d_\u3005-\u9fff]+")
_OPENS_A_SENTENCE = lazy(r"(?:^|[.!?:;–—“\"(☐✓])\s*$")
_FURTHEST_WEEKDAY = 14
_FURTHEST_BARE_DAY = 45


class Facts:
    """Checks the lines of one masked note."""

    def __init__(self, note: Note, catalog: Catalog, config: Config) -> None:
        self._note, self._catalog, self._config = note, catalog, config

    def fault(self, text: str, passages: Sequence[Passage]) -> str:
        if self.missing_names(text, passages):
            return "it has a name that its passages lack"
        own = _own_words(passages)
        if not re.search(r"\d", text) and _words(text) - self._heading_words <= _words(own):
            return ""
        stated, known = stated_values(text, language_of(text)), possible_values(own) | self._heading_values
        parts = {part for date in known.dates for part in date} | known.months | {self._note.date.year}
        numbers = {*map(Decimal, parts)}.union(*known.numbers)
        if any(numbers.isdisjoint(readings) for readings in stated.numbers):
            return "it has a number that its passages lack"
        months = known.months | {month for month, _ in known.dates | stated.dates}
        weekdays = known.weekdays | {day.weekday() for date in known.dates for day in self._days(*date)}
        is_dated = all(
            any(self._gives(known, day) for day in self._days(*date)) for date in stated.dates - known.dates
        )
        is_backed = is_dated and stated.months <= months and stated.weekdays <= weekdays
        return "" if is_backed else "it has a date that its passages lack"

    def due(self, date: str, passages: Sequence[Passage]) -> str:
        """An ISO date if the passages give that day, outright or as `Friday` or `in two weeks`; else ""."""
        from wikifold.notes.due import days_given  # Only a model's fold asks.

        with suppress(ValueError, OverflowError):
            day, known = datetime.date.fromisoformat(date), possible_values(_own_words(passages))
            ends_month = day.month in known.months and (day + datetime.timedelta(1)).day == 1
            is_near = -31 <= (day - self._note.date).days < 366 or any(day.year in n for n in known.numbers)
            read = days_given(_own_words(passages), self._note.date, self._config.date_order)
            if is_near and (ends_month or self._gives(known, day) or day in read):
                return day.isoformat()
        return ""

    def missing_names(self, text: str, passages: Sequence[Passage]) -> list[str]:
        own = _own_words(passages)
        said, known = f"{own} ; {self._heading}", _words(own) | self._heading_words
        missing = [
            found[0]
            for found in _WORD.finditer(text)
            if not found[0].islower() and len(found[0]) > 1 and found[0].casefold() not in known
            if self._is_name(found[0], text, bool(_OPENS_A_SENTENCE.search(text[: found.start()][-4:])))
        ]
        stems = {stem(word) for word in known} if missing else set()
        missing = [word for word in missing if is_given_name(word) or stem(word.casefold()) not in stems]
        if is_unspaced(text):
            missing += [n.text for n in find_names(text) if is_unspaced(n.text) and n.text[:2] not in said]
        return [name for name in missing if name.casefold() not in self._understood]

    def _is_name(self, word: str, text: str, opens: bool) -> bool:
        """A capital shows a name, except at a sentence's start, in German, and across scripts."""
        if is_value_word(word) or (word.isupper() and len(word) < 3):
            return False
        has_page = any(self._catalog.named(word, kind) for kind in (PEOPLE, ENTITIES))
        if is_everyday(word.lower()) and (opens or not has_page):
            return False
        if is_unspaced(self._whole) and not is_unspaced(text):
            return bool(re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![a-z])", self._whole))
        is_telling = not opens and not written("values.nouns_have_capitals", language_of(text))
        return is_telling or has_page or is_given_name(word) or any(word in n.text for n in find_names(text))

    def _gives(self, known: Values, day: datetime.date) -> bool:
        ahead = (day - self._note.date).days
        in_month = day.month in known.months or (not known.months and 0 <= ahead <= _FURTHEST_BARE_DAY)
        return (
            (day.month, day.day) in known.dates
            or (in_month and any(day.day in readings for readings in known.numbers))
            or (day.weekday() in known.weekdays and 0 <= ahead <= _FURTHEST_WEEKDAY)
            or ahead in known.days_ahead
        )

    def _days(self, month: int, day: int) -> Iterator[datetime.date]:
        for year in (self._note.date.year, self._note.date.year + (month < self._note.date.month)):
            with suppress(ValueError):
                yield datetime.date(year, month, day)

    @cached_property
    def _heading_words(self) -> set[str]:
        return _words(self._heading)

    @cached_property
    def _heading_values(self) -> Values:
        return possible_values(self._heading)

    @cached_property
    def _heading(self) -> str:
        note = self._note
        people = (f"{p.name} ; {p.affiliation} ; {p.handle}" for p in (*note.participants, *note.absent))
        return " ; ".join((note.title, *note.authors, *people, *(name for _, name in note.hints)))

    @cached_property
    def _whole(self) -> str:
        return " ".join(passage.text for passage in self._note.passages)

    @cached_property
    def _understood(self) -> set[str]:
        """Whom `I`, `we` and `they` stand for, and the words that code puts around a line."""
        setting = Setting(self._note, self._catalog, self._config)
        names = (setting.writer, setting.own, setting.home[1], *(person.name for person in setting.present))
        framing = (words for sections in languages().values() for words in sections.get("line", {}).values())
        return {*names} | _words(" ".join((*names, file_stem(self._note.path), *framing)))


def _own_words(passages: Sequence[Passage]) -> str:
    parts = ((p.speaker, *p.topics, p.text, *(column for column, _ in p.cells)) for p in passages)
    return " ; ".join(part for each in parts for part in each)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
