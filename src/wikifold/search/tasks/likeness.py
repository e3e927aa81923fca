"""Whether two sentences are about one task: the same deed, done to the same thing."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from wikifold.language.stems import stem
from wikifold.language.vocabulary import pairs, phrases
from wikifold.language.words import terms

_Item = TypeVar("_Item")

ANY_DEED = "*"
"""The deed of `it is done`."""
_SHORTEST_ABBREVIATION = 4
_MOST_COMPARED = 60
_MOST_BY_HEAD = 8


class Gist(NamedTuple):
    deeds: frozenset[str]
    """Stems of verbs."""
    things: frozenset[str]
    """The other terms."""
    marks: frozenset[str]
    """Those that are names or numbers, which tell `the deck for Ann` from `the deck for Bo`."""
    heads: frozenset[str]
    """What each thing is: the `deck` of `the board deck for Ann`."""
    kinds: frozenset[str]
    """What sort it is, as in `board>deck`."""

    def __str__(self) -> str:
        return "|".join(" ".join(sorted(part)) for part in self)

    @classmethod
    def parse(cls, text: str) -> "Gist":
        return cls(*(frozenset(part.split()) for part in text.split("|")))

    @property
    def terms(self) -> frozenset[str]:
        return self.deeds | self.things

    def is_of(self, sort: str) -> bool:
        return not self.deeds.isdisjoint(_alike(deed_stems(sort)))

    def without(self, names: Iterable[str]) -> "Gist":
        own = {term for name in names for term in _terms_of_name(name)}
        return self._replace(things=self.things - own, marks=self.marks - own, heads=self.heads - own)

    def shared(self, other: "Gist") -> int:
        """How many of its things the other has. `cert` is `certificate`."""
        own, rest = self.things - other.things, other.things - self.things
        starts = _starts(rest)
        alike = (t for t in own if t[:_SHORTEST_ABBREVIATION] in starts)
        return len(self.things) - len(own) + sum(any(_abbreviates(t, o) for o in rest) for t in alike)

    def has_head_in(self, other: "Gist") -> bool:
        return any(_is_among(head, other.heads) for head in self.heads)

    def has_head_beside(self, other: "Gist") -> bool:
        """`The budget template` and `notes on the budget` have the word, and are not the budget."""
        is_there = any(_is_among(head, other.things) for head in self.heads)
        return is_there and not other.heads & self.things - self.marks

    def contradicts(self, other: "Gist") -> bool:
        """Each has a name that the other lacks, or a sort: the board deck is not the sales deck."""
        if self.marks - other.things and other.marks - self.things:
            return True
        own, rest = _kinds_by_noun(self.kinds), _kinds_by_noun(other.kinds)
        return any(
            own[noun] in self.things
            and rest[noun] in other.things
            and not (_is_among(own[noun], other.terms) or _is_among(rest[noun], self.terms))
            for noun in own.keys() & rest.keys()
        )

    def differs_in_deed(self, other: "Gist") -> bool:
        """Drafting a contract is not signing it."""
        if not (self.deeds and other.deeds) or other.has_deed_of(self):
            return False
        return self.deeds.isdisjoint(other.things) and other.deeds.isdisjoint(self.things)

    def has_deed_of(self, other: "Gist") -> bool:
        """`Keys rotated` has the deed of `key rotation`, but `quote revised` not of `send revised quote`."""
        if ANY_DEED in self.deeds or not _alike(self.deeds).isdisjoint(other.deeds):
            return True
        if not other.deeds and self.is_of("tasks.light"):  # `Ran the benchmark`
            return True
        words = other.deeds | other.heads if other.deeds else other.things
        return not _starts(self.deeds).isdisjoint(_starts(words)) and any(
            deed == word or _abbreviates(deed, word) for deed in self.deeds for word in words
        )

    def follows_from(self, task: "Gist") -> bool:
        """What arrived or is signed was sent. A task that is only a thing is to make it."""
        return not _leads_to(self.deeds).isdisjoint(task.deeds or deed_stems("tasks.makes"))


class Shelf(Generic[_Item]):
    """Finds the items that share words with a gist, without comparing each."""

    def __init__(self) -> None:
        self._items: list[_Item] = []
        self._halves: list[float] = []
        self._by_start: dict[str, deque[int]] = defaultdict(partial(deque, maxlen=_MOST_COMPARED))
        """Of the items that have a common word, only the newest count."""
        self._by_head: dict[str, deque[int]] = defaultdict(partial(deque, maxlen=_MOST_BY_HEAD))

    def add(self, gist: Gist, item: _Item) -> None:
        for start in _starts(gist.things):
            self._by_start[start].append(len(self._items))
        for start in _starts(gist.heads | gist.deeds):
            self._by_head[start].append(len(self._items))
        self._items.append(item)
        self._halves.append(len(_starts(gist.things)) / 2)

    def near(self, gist: Gist, least: int) -> list[_Item]:
        """Newest first."""
        return self._newest_first([at for at, n in self._counts(gist.things).items() if n >= least])

    def named_by(self, gist: Gist) -> list[_Item]:
        """Those whose head it names, or half of whose things."""
        halves = self._halves
        found = {at for at, n in self._counts(gist.terms).items() if n >= halves[at]}
        return self._newest_first(found.union(*(self._by_head.get(s, ()) for s in _starts(gist.heads))))

    def _counts(self, words: frozenset[str]) -> Counter[int]:
        return Counter(chain.from_iterable(self._by_start.get(start, ()) for start in _starts(words)))

    def _newest_first(self, found: Iterable[int]) -> list[_Item]:
        return [self._items[at] for at in sorted(found, reverse=True)]


@lru_cache(4096)
def _starts(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word[:_SHORTEST_ABBREVIATION] for word in words)


def _is_among(word: str, others: frozenset[str]) -> bool:
    is_near = word[:_SHORTEST_ABBREVIATION] in _starts(others)
    return is_near and (word in others or any(_abbreviates(word, other) for other in others))


def _abbreviates(one: str, other: str) -> bool:
    is_long = min(len(one), len(other)) >= _SHORTEST_ABBREVIATION and one.isalpha()
    return is_long and (one.startswith(other) or other.startswith(one))


@cache
def _alike(deeds: frozenset[str]) -> frozenset[str]:
    groups = (set(map(stem, group.split())) for group in phrases("tasks.same_deeds"))
    return deeds.union(*(group for group in groups if group & deeds))


@cache
def _leads_to(outcomes: frozenset[str]) -> frozenset[str]:
    before = (
        steps
        for verbs, steps in pairs("tasks.outcomes").items()
        if not _alike(outcomes).isdisjoint(map(stem, verbs.split()))
    )
    return _alike(frozenset(stem(step) for steps in before for step in steps.split()))


@cache
def deed_stems(entry: str) -> frozenset[str]:
    return frozenset(map(stem, phrases(entry)))


@lru_cache(4096)
def _kinds_by_noun(kinds: frozenset[str]) -> dict[str, str]:
    return {noun[:_SHORTEST_ABBREVIATION]: kind for kind, noun in (k.split(">") for k in sorted(kinds))}


@cache
def _terms_of_name(name: str) -> list[str]:
    return terms(name)
