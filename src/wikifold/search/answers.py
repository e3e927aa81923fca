"""The few lines and passages of notes that answer a question."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from wikifold.claims import Usage
from wikifold.config import PEOPLE
from wikifold.frozen import frozen
from wikifold.language.words import terms
from wikifold.notes.attendance import is_attendance
from wikifold.search.current import Citation, Current
from wikifold.search.expressions import concepts
from wikifold.search.query import in_turns
from wikifold.search.rows import Excerpt, SearchEntry
from wikifold.search.store import SEARCHED, Index
from wikifold.search.wanted import Wanted
from wikifold.text.patterns import lazy

_CANDIDATES = 80
_CHARS_FOR_A_PERSON = 1400
_OTHER_WORD, _NEARBY = 0.6, 0.6
"""What a synonym counts for, and a word in the page's name or the note's headings."""
_ONLY_A_LABEL = 0.4
_USUAL_CHARS = 200
_LONGEST = 600
_ENOUGH, _GOOD = 0.2, 0.5
"""The share of a question that the best passage must cover to be shown, and to be shown without a warning."""
_LOOSE = "Nothing fits the question well. These passages come closest."
_ANSWERED = 0.4
"""The share of a question's words that must stand with the name or figure that it asks for."""
_ONLY_NEAR = "Some passages are on that subject, but none gives it. `wikifold search --notes` lists them."
_NEAR_THE_BEST = 0.75
_NAME = lazy(r"(?<= )[A-ZÀ-Þ][a-zß-ÿ]+\b")
_SAME_POINT = 0.75
_READ_CLOSELY = 30


class _Found(NamedTuple):
    score: float
    cover: float
    """The share of the question's words that it has, rare ones counting more."""
    entry: SearchEntry


@frozen
class Answer:
    citations: list[Citation]
    text: str = ""
    """Only a model writes one."""
    usage: Usage | None = None
    warning: str = ""

    def shown(self) -> dict[str, object]:
        return {
            "found": bool(self.citations),
            "answer": self.text or None,
            "citations": [citation.shown() for citation in self.citations],
            "usage": self.usage and vars(self.usage),
            "warning": self.warning or None,
        }


def answering(index: Index, question: str) -> Answer:
    """What holds now, best first, and then what it replaced. Nothing rather than a poor fit."""
    query = "SELECT names FROM entries WHERE type = 'page' AND kind = ?"
    people = {word for (names,) in index.db.execute(query, (PEOPLE,)) for word in names.split()}
    asked = [set(terms(" ".join(words))) for words in concepts(question)]
    wanted = Wanted(question, asked, people)
    ranked = _ranked(index, question, _CANDIDATES)
    shares = {found: wanted.share_in(found.entry) for found in ranked[:_READ_CLOSELY] if wanted.sort}
    ranked.sort(key=lambda found: found.score * (1 + shares.get(found, 0)), reverse=True)
    # What is owed to one person is no answer about another.
    named = set(terms(" ".join(people.intersection(_NAME.findall(question)))))
    if theirs := {found.entry.source for found in ranked if named and named & _all_terms(found.entry)}:
        ranked = [found for found in ranked if found.entry.source in theirs]
    cover = max((found.cover for found in ranked), default=0)
    if cover < _ENOUGH:
        return Answer([])
    if wanted.is_strict and max(shares.values()) < _ANSWERED:
        return Answer([], warning=_ONLY_NEAR)
    # The better the best one fits, the less need there is for those that only might.
    least_cover, least_score = _NEAR_THE_BEST * cover**4, ranked[0].score / 3
    close = (found.entry for found in ranked if found.cover >= least_cover and found.score >= least_score)
    cited = sorted(_cited(index, close, _CHARS_FOR_A_PERSON, asked), key=lambda citation: citation.is_old)
    return Answer(cited, warning=_LOOSE if cover < _GOOD else "")


def _all_terms(entry: SearchEntry) -> set[str]:
    return set(terms(f"{entry.text} {entry.names} {entry.title}"))


def reading(index: Index, searches: Sequence[str], most_chars: int) -> list[Citation]:
    """For a model: the searches' results in turns, and in what room is left, the latest of the notes."""
    results = ([found.entry for found in _ranked(index, words, _CANDIDATES * 3)] for words in searches)
    query = f"SELECT {', '.join(Excerpt._fields)} FROM excerpts ORDER BY date DESC, rowid LIMIT ?"
    latest = (Excerpt(*row).entry() for row in index.db.execute(query, (most_chars // 50,)))
    entries = chain(in_turns(*results), (_shortened(entry, searches[0]) for entry in latest))
    return _cited(index, entries, most_chars)


def _cited(
    index: Index, entries: Iterable[SearchEntry], room: int, asked: Sequence[set[str]] = ()
) -> list[Citation]:
    """With the terms of each thing that was `asked`, it leaves out what only stands beside the answer."""
    current, chosen = Current(index), list[Citation]()
    for entry in entries:
        if room <= 0:
            break
        told = [other.entry for other in chosen if other.entry.source == entry.source]
        within = set().union(*(_all_terms(other) for other in told if asked and _repeats(other, entry)))
        if within and not any(each.intersection(terms(entry.text)) and not each & within for each in asked):
            continue
        for citation in current.with_successors(_without_the_told(entry, told), set().union(*asked)):
            if citation.entry.text and not any(_repeats(citation.entry, other.entry) for other in chosen):
                chosen.append(citation)
                room -= len(citation.entry.text)
    return chosen


def _ranked(index: Index, question: str, most: int) -> list[_Found]:
    size = sum(index.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in SEARCHED)
    held: dict[tuple[str, int], float] = defaultdict(float)
    whole = 0.0
    for word, others in concepts(question):
        found = _matches(index, word)
        rarity = math.log(1 + size / (len(found) + 1))
        if similar := _matches(index, others):
            weight = _OTHER_WORD * min(1, math.log(1 + size / (len(similar) + 1)) / rarity)
            for key, strength in similar.items():
                found[key] = max(found.get(key, 0), strength * weight)
        # A word that the wiki never uses may only be the asker's own way to put it.
        whole += rarity if found else rarity / 2
        for key, strength in found.items():
            held[key] += rarity * strength
    best = sorted(held, key=lambda key: (held[key], key[1]), reverse=True)[: most * 2]
    entries = [(held[key] / whole * _worth(entry), entry) for key in best if (entry := index.numbered(*key))]
    dates = sorted({entry.date for _, entry in entries})

    def score(cover: float, entry: SearchEntry) -> float:
        brevity = 1 / (0.85 + 0.15 * max(len(entry.text), _USUAL_CHARS / 2) / _USUAL_CHARS)
        recency = 1 + 0.2 * dates.index(entry.date) / len(dates)
        return cover * brevity * recency

    scored = (_Found(score(cover, entry), cover, _shortened(entry, question)) for cover, entry in entries)
    return sorted(scored, key=lambda found: found.score, reverse=True)[:most]


def _worth(entry: SearchEntry) -> float:
    """A page's name, or what a meeting covered, may have all of a question's words and no answer."""
    return _ONLY_A_LABEL if entry.type == "page" or is_attendance(entry.text) else 1


def _matches(index: Index, expression: str) -> dict[tuple[str, int], float]:
    found: dict[tuple[str, int], float] = {}
    for table, words in SEARCHED.items() if expression else ():
        for columns, strength in (("", _NEARBY), ("text : ", 1)):
            rows = index.db.execute(f"SELECT rowid FROM {words}(?)", (f"{columns}({expression})",))
            found.update(((table, number), strength) for (number,) in rows)
    return found


def _shortened(entry: SearchEntry, question: str) -> SearchEntry:
    """Of a transcript with no full stops, the stretch that has most of the question's words."""
    text = entry.text
    if len(text) <= _LONGEST or entry.type != "note":
        return entry
    wanted, starts = set(terms(question)), range(0, len(text) - _LONGEST // 2, _LONGEST // 4)
    start = max(starts, key=lambda at: len(wanted.intersection(terms(text[at : at + _LONGEST]))))
    end = start + _LONGEST
    return entry._replace(text=f"{'… ' * bool(start)}{text[start:end]}{' …' * (end < len(text))}")


def _without_the_told(entry: SearchEntry, told: list[SearchEntry]) -> SearchEntry:
    """An excerpt without the bullets that a chosen line has. Its first one stays, for the heading."""
    lines = [other for other in told if other.page]
    if entry.type != "note" or not lines:
        return entry
    parts = entry.text.split(" / ")
    new = [part for part in parts if not any(_repeats(entry._replace(text=part), line) for line in lines)]
    return entry._replace(text=" / ".join(dict.fromkeys((parts[0], *new))) if new else "")


def _repeats(entry: SearchEntry, earlier: SearchEntry) -> bool:
    if entry.source != earlier.source or entry.date != earlier.date:
        return entry.text == earlier.text
    own = set(terms(entry.text))
    return len(own.intersection(terms(earlier.text))) >= _SAME_POINT * len(own)
