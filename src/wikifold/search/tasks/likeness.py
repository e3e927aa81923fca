"""Whether two sentences are about one task: the same deed, done to the same thing."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from wikifold.language.grammar import VERBS, is_past
from wikifold.language.stems import stem
from wikifold.language.vocabulary import pairs, phrase_set, phrases
from wikifold.language.words import Wording, terms, tokens
from wikifold.notes.due import without_due
from wikifold.search.statements import eventful
from wikifold.text.patterns import lazy

_Item = TypeVar("_Item")

ANY_DEED = "*"
"""The deed of `it is done`."""
_SHORTEST_ABBREVIATION = 4
_MOST_COMPARED = 60
_UNSURE = ("changes.unsure", "cues.hedge", "cues.undecided")
_ASIDE = lazy(r" ?[(（][^()（）]*[)）]")
_MARK = lazy(r"(?<=[\w,] )[A-Z][\w-]*|\b\w*\d\w*")
_CLAUSE_END = lazy(r";|, (?:and|but|so) |, (?=[A-Z][a-z]+ [a-z])| but |。")


class Gist(NamedTuple):
    deeds: frozenset[str]
    """Stems of verbs."""
    things: frozenset[str]
    """The other terms."""
    marks: frozenset[str]
    """Those that are names or numbers, which tell `the deck for Ann` from `the deck for Bo`."""

    def __str__(self) -> str:
        return "|".join(" ".join(sorted(part)) for part in self)

    @classmethod
    def parse(cls, text: str) -> "Gist":
        return cls(*(frozenset(part.split()) for part in text.split("|")))

    @property
    def terms(self) -> frozenset[str]:
        return self.deeds | self.things

    def without(self, names: Iterable[str]) -> "Gist":
        own = {term for name in names for term in _terms_of_name(name)}
        return Gist(self.deeds, self.things - own, self.marks - own)

    def shared(self, other: "Gist") -> int:
        """How many of its things the other has. `cert` is `certificate`."""
        own, rest = self.things - other.things, other.things - self.things
        starts = _starts(rest)
        alike = (t for t in own if t[:_SHORTEST_ABBREVIATION] in starts)
        return len(self.things) - len(own) + sum(any(_abbreviates(t, o) for o in rest) for t in alike)

    def contradicts(self, other: "Gist") -> bool:
        return bool(self.marks - other.things) and bool(other.marks - self.things)

    def has_deed_of(self, other: "Gist") -> bool:
        """`Keys rotated` has the deed of `key rotation`, and of a task whose verb is not a known one."""
        if ANY_DEED in self.deeds or not _alike(self.deeds).isdisjoint(other.deeds):
            return True
        words = other.terms
        return not _starts(self.deeds).isdisjoint(_starts(words)) and any(
            deed == word or _abbreviates(deed, word) for deed in self.deeds for word in words
        )

    def follows_from(self, task: "Gist") -> bool:
        """What is signed was sent."""
        return not _leads_to(self.deeds).isdisjoint(task.deeds)


def task_gist(deed: str) -> Gist:
    """Of a task or a ticked one. Its verb is among its first words, or is in the past."""
    text = without_due(_ASIDE.sub("", deed) or deed)
    words = tokens(text)
    verbs = [w for at, w in enumerate(words) if (at < 4 and _is_order(w, at)) or is_past(w)][:1]
    return gist_of(text, verbs, {stem(_present(verb)) for verb in verbs})


def changing_clause(sentence: str, new_date: Callable[[str], str]) -> tuple[str, str]:
    """The clause that moves something, with the new day, or else one that calls something off."""
    for clause in _CLAUSE_END.split(sentence):
        wording = eventful(clause)
        day = new_date(clause) if wording.has("changes.moves") else ""
        if (day or wording.has("changes.stops")) and not any(map(wording.has, _UNSURE)):
            return clause, day
    return "", ""


def report_gists(sentence: str, moving: str = "") -> Iterator[Gist]:
    """Of each clause that says that something has happened, and does not hedge. To move is not to do."""
    for clause in _CLAUSE_END.split(sentence):
        wording = Wording(clause)
        if wording.has("tasks.unfinished"):
            continue
        no_deeds = phrase_set("changes.moves") if clause == moving else ()
        verbs = [word for word in wording.words if is_past(word) and word not in no_deeds]
        deeds = {stem(_present(verb)) for verb in verbs}
        deeds |= {ANY_DEED} if wording.has("tasks.finished") else set()
        deeds |= {stem("launch")} if wording.has("tasks.launched") else set()
        if deeds:
            yield gist_of(clause, verbs, deeds)


class Shelf(Generic[_Item]):
    """Finds the items that share words with a gist, without comparing each."""

    def __init__(self) -> None:
        self._items: list[_Item] = []
        self._halves: list[float] = []
        self._by_start: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_COMPARED))
        """Of the items that have a common word, only the newest count."""

    def add(self, gist: Gist, item: _Item) -> None:
        for start in _starts(gist.things):
            self._by_start[start].append(len(self._items))
        self._items.append(item)
        self._halves.append(len(_starts(gist.things)) / 2)

    def near(self, gist: Gist, least: int) -> list[_Item]:
        """Newest first."""
        return self._newest_first([at for at, n in self._counts(gist.things).items() if n >= least])

    def half_named_by(self, gist: Gist) -> list[_Item]:
        halves = self._halves
        return self._newest_first([at for at, n in self._counts(gist.terms).items() if n >= halves[at]])

    def _counts(self, words: frozenset[str]) -> Counter[int]:
        return Counter(chain.from_iterable(self._by_start.get(start, ()) for start in _starts(words)))

    def _newest_first(self, found: list[int]) -> list[_Item]:
        return [self._items[at] for at in sorted(found, reverse=True)]


@lru_cache(4096)
def _starts(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word[:_SHORTEST_ABBREVIATION] for word in words)


def gist_of(text: str, verbs: Iterable[str] = (), deeds: Iterable[str] = ()) -> Gist:
    things = frozenset(terms(text)) - {stem(verb) for verb in verbs} - _framing()
    return Gist(frozenset(deeds), things, things.intersection(terms(" ".join(_MARK.findall(text)))))


def _is_order(word: str, at: int) -> bool:
    return word in phrase_set("tasks.deeds") or (not at and word in VERBS)


def _present(verb: str) -> str:
    return pairs("tasks.past_forms").get(verb, verb)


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
        if not outcomes.isdisjoint(map(stem, verbs.split()))
    )
    return frozenset(stem(step) for steps in before for step in steps.split())


@cache
def _framing() -> frozenset[str]:
    return frozenset(terms(" ".join(phrases("tasks.framing"))))


@cache
def _terms_of_name(name: str) -> list[str]:
    return terms(name)
