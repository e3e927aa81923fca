"""A rule is a pattern, the words that must stand near it, and a cheap test for skipping it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from wikifold.guard.view import Span, View
from wikifold.language.vocabulary import languages, written

_END_OF_PLAIN_TEXT = re.compile(r".[?*]|.\{0|[\\(\[.{+]")
_SENTENCE_BREAK = re.compile(r"(?<!\bno)(?<!\btel)(?<!\bvs)(?<!approx)[.!?] |。| \| ")
_NEXT_CLAUSE = re.compile(r" (?:and|but) [a-z]")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled on first use. ASCII classes put a word boundary between kana and a digit."""
    return re.compile(pattern, re.ASCII)


class Words:
    """Alternatives that each begin with plain text, which tells quickly that a text has none of them.

    Most texts have none, and then no pattern is compiled or run. `§` stands for the value.
    """

    def __init__(self, *alternatives: str) -> None:
        self._alternatives = alternatives

    @cached_property
    def by_start(self) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for alternative in self._alternatives:
            start = _END_OF_PLAIN_TEXT.split(alternative, maxsplit=1)[0]
            edge = r"\b" if start.isascii() and start[:1].isalnum() else ""
            grouped.setdefault(start.replace("§", ""), []).append(edge + alternative)
        return grouped

    def are_in(self, text: str) -> bool:
        starts = filter(text.__contains__, self.by_start)
        return any(compiled(pattern).search(text) for start in starts for pattern in self.by_start[start])


class Rule(NamedTuple):
    category: str
    pattern: str
    """Withholds its group `value` if it has one, else the whole match."""
    needs: tuple[str, ...] = ()
    """One of these is in any text that the pattern matches."""
    near: Words | None = None
    """One of these must be in the same sentence, within `reach` characters before and after."""
    reach: tuple[int, int] = (60, 30)
    accept: Callable[[re.Match[str]], bool] | None = None
    cased: bool = False

    def find(self, view: View) -> Iterator[Span]:
        if self.needs and not any(map(view.lower.__contains__, self.needs)):
            return
        if self.near and not any(map(view.lower.__contains__, self.near.by_start)):
            return
        for match in compiled(self.pattern).finditer(view.cased if self.cased else view.lower):
            start, end = match.span("value" if "value" in match.re.groupindex else 0)
            if self.near and not self.near.are_in(surroundings(view.lower, start, end, self.reach)):
                continue
            if not self.accept or self.accept(match):
                yield Span(start, end, self.category)


class RuleSet:
    """Runs only the rules that a text's words call for. Words repeat, so each is looked at once."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._unconditional: set[int] = set()
        self._by_opening: dict[str, list[tuple[str, int]]] = {}
        for number, rule in enumerate(rules):
            cues = [max(cue.split(), key=len) for cue in (rule.near.by_start if rule.near else rule.needs)]
            for cue in cues:
                self._by_opening.setdefault(cue[:3], []).append((cue, number))
            if not cues:
                self._unconditional.add(number)
        self._called_for = lru_cache(maxsize=65536)(self._look_at)

    def find(self, view: View) -> list[Span]:
        numbers = self._unconditional.union(*map(self._called_for, view.lower.split()))
        return [span for number in sorted(numbers) for span in self._rules[number].find(view)]

    def _look_at(self, word: str) -> tuple[int, ...]:
        openings = {word[at : at + size] for at in range(len(word)) for size in (1, 2, 3)}
        known = openings & self._by_opening.keys()
        return tuple(number for opening in known for cue, number in self._by_opening[opening] if cue in word)


def surroundings(text: str, start: int, end: int, reach: tuple[int, int]) -> str:
    """The stretch's own sentence, as far as `reach` goes, with `§` in place of the stretch."""
    before = _SENTENCE_BREAK.split(text[max(0, start - reach[0]) : start])[-1]
    after = _SENTENCE_BREAK.split(text[end : end + reach[1]])[0]
    return f"{before}§{_NEXT_CLAUSE.split(after)[0]}"


@cache
def _entry(entry: str) -> re.Pattern[str]:
    cues = (cue.strip() for code in languages() for cue in re.split(r",\s", written(entry, code)))
    return compiled("|".join(filter(None, cues)))


def says(entry: str, text: str) -> bool:
    """Whether `text` matches a pattern of that entry of the language files."""
    return _entry(entry).search(View(text).lower) is not None
