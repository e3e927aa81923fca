"""A rule is the pattern of a value, the words that must or must not stand near it, and keys to skip it by."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from wikifold.guard.cues import Cues, Index, compiled, keys_of, numbers_in
from wikifold.guard.view import Span, View

_SENTENCE_BREAK = r"[.!?] (?<!\b[a-zA-Z]\. )(?<!\b[a-zA-Z]{2}\. )(?<!\b[tT]el\. )(?<!prox\. )|。|; | \| "
_CLAUSE_BREAK = rf"{_SENTENCE_BREAK}| <and> [a-z]"


class Rule(NamedTuple):
    category: str
    pattern: str
    """Withholds its group `value` if it has one, else the whole match."""
    needs: tuple[str, ...] = ()
    """One of these is in any text that the pattern matches: plain text with no space, or a `<part>`."""
    near: Cues | None = None
    """One of these must be in the same sentence, within `reach` characters before and after."""
    unless: Cues | None = None
    reach: tuple[int, int] = (60, 30)
    accept: Callable[[re.Match[str]], object] | None = None
    cased: bool = False

    def find(self, view: View) -> Iterator[Span]:
        for match in _matches(self.pattern, view.cased if self.cased else view.lower):
            start, end = match.span("value" if "value" in match.re.groupindex else 0)
            if (not self.accept or self.accept(match)) and self._fits(view.cased, start, end):
                yield Span(start, end, self.category)

    def _fits(self, text: str, start: int, end: int) -> bool:
        if not (self.near or self.unless):
            return True
        before = compiled(_SENTENCE_BREAK).split(text[max(0, start - self.reach[0]) : start])[-1]
        after = compiled(_CLAUSE_BREAK).split(text[end : end + self.reach[1]], 1)[0]
        around = f"{before}§{after}"
        return (not self.near or self.near.are_in(around)) and not (
            self.unless and self.unless.are_in(around)
        )


@lru_cache(maxsize=16)
def _matches(pattern: str, text: str) -> list[re.Match[str]]:
    """Several rules look for the same figure, and differ in the words around it."""
    return list(compiled(pattern).finditer(text))


class RuleSet:
    """Runs only the rules that a text's words call for."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules

    @cached_property
    def _index(self) -> Index:
        """A rule's `needs` are filed under its number, and its `near` after those of all rules."""
        filed: list[tuple[str, int]] = []
        for number, rule in enumerate(self._rules):
            parts = (key for need in rule.needs if need[0] == "<" for key, _ in keys_of(need, "", False))
            needs = [*parts, *(need for need in rule.needs if need[0] != "<")]
            near = [key for key, _, _ in rule.near.keyed] if rule.near else []
            filed += [(key, number) for key in needs or near or [""]]
            filed += [(key, len(self._rules) + number) for key in near or needs or [""]]
        return Index(filed)

    def find(self, view: View) -> list[Span]:
        called = self._index.called_for(view.lower.split())
        numbers = numbers_in(called & called >> len(self._rules))
        return [span for number in numbers for span in self._rules[number].find(view)]
