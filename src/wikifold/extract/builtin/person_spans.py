"""Where a text names people: from the roster, from the wiki, or new."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.extract.builtin.given_names import AMBIGUOUS
from wikifold.extract.builtin.grammar import is_everyday, predicate
from wikifold.extract.builtin.proper_names import HUMAN_VERBS, capitalised_runs
from wikifold.extract.builtin.reading import Reading
from wikifold.guard import WITHHELD
from wikifold.language.words import STOP_WORDS, is_unspaced
from wikifold.names import is_generic_name, settle_name
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog

_HANDLE = lazy(r"(?<![\w/.-])@?[a-z][\w-]{1,38}|(?<!\S)@[A-Z][\w-]{1,38}", re.ASCII)


class Span(NamedTuple):
    start: int
    end: int
    name: str
    """The roster's name, the full name that the note gives elsewhere, or else as written."""


class PersonSpans:
    def __init__(self, reading: Reading, catalog: Catalog) -> None:
        self._reading, self._catalog = reading, catalog
        everyone = (*reading.note.participants, *reading.note.absent)
        self._roster = tuple((person.name, person.handle) for person in everyone)
        self._handles = {word.lower().lstrip("@") for entry in self._roster for word in entry if word}
        self._unspaced = [
            part for name, _ in self._roster if is_unspaced(name) for part in _short_forms(name)
        ]

    def spans(self, text: str) -> list[Span]:
        found: list[Span] = []
        for start, end, written in self._candidates(text):
            if not any(start < other.end and other.start < end for other in found):
                found.append(Span(start, end, self._settled(written) or self._in_full(written) or written))
        return sorted(found)

    def is_person(self, speaker: str) -> bool:
        """A label before a colon may be a group, such as a committee's initials."""
        if not speaker or WITHHELD in speaker or is_generic_name(speaker):
            return False
        return bool(self._settled(speaker)) or speaker not in self._after_article

    def _candidates(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The surest first, since the first to claim a stretch of the text keeps it."""
        runs = [(start, start + len(run), run) for start, run in capitalised_runs(text)]
        for mention in self._catalog.mentions(text, PEOPLE):
            is_inside = any(start <= mention.start < end and run != mention.text for start, end, run in runs)
            if " " in mention.text or not is_inside:
                yield mention.start, mention.end, mention.text
        for start, end, run in runs:
            is_known = self._settled(run) or self._in_full(run)
            if is_known and (run.lower() not in AMBIGUOUS or predicate(text, start, end)):
                yield start, end, run
        for word in _HANDLE.finditer(text) if self._handles or "@" in text else ():
            is_handle = word[0] in self._handles and word[0] not in STOP_WORDS and not is_everyday(word[0])
            if is_handle or (word[0].startswith("@") and not text.startswith("/", word.end())):
                yield word.start(), word.end(), word[0]
        yield from ((at, at + len(part), part) for part in self._unspaced if (at := text.find(part)) >= 0)
        yield from (name[:3] for name in self._reading.find_names(text) if name.kind == PEOPLE)
        for start, end, run in runs:
            if predicate(text, start, end) in HUMAN_VERBS and self._catalog.similar(run, PEOPLE):
                yield start, end, run

    def _settled(self, written: str) -> str:
        index = settle_name(written, self._roster) if self._roster else None
        return "" if index is None else self._roster[index][0]

    def _in_full(self, part: str) -> str:
        """Prose gives a name in full once, and then uses a part of it."""
        fits = self._full_names.get(part, ())
        is_on_roster = fits and any(part in name.split() for name, _ in self._roster)
        return next(iter(fits)) if len(fits) == 1 and not is_on_roster else ""

    @cached_property
    def _full_names(self) -> dict[str, set[str]]:
        by_part = defaultdict(set)
        for text in (self._reading.note.title, *(statement.text for statement in self._reading.statements)):
            names = [name.text for name in self._reading.find_names(text) if name.kind == PEOPLE]
            for name in names + [mention.text for mention in self._catalog.mentions(text, PEOPLE)]:
                first, *_, last = name.split() if " " in name else (name, name)
                if first != last:
                    by_part[first].add(name)
                    by_part[last].add(name)
        return by_part

    @cached_property
    def _after_article(self) -> set[str]:
        passages = self._reading.note.passages
        return {word for passage in passages for word in re.findall(r"\b[Tt]he ([A-Z]{2,})\b", passage.text)}


def _short_forms(name: str) -> list[str]:
    """A Japanese name in full, and the surname by which people are usually called."""
    joined = "".join(name.split())
    return [joined, name, name.split()[0]] if " " in name else [joined, joined[:2]]
