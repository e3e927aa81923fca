"""A rule is the pattern of a value, the words that must or must not stand near it, and keys to skip it by."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from wikifold.guard.cues import Cues, Index, compiled, keys_of
from wikifold.guard.view import Span, View

_SENTENCE_BREAK = r"[.!?] (?<!\b[a-zA-Z]\. )(?<!\b[a-zA-Z]{2}\. )(?<!\b[tT]el\. )(?<!prox\. )|。|; | \| "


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
        for match in compiled(self.pattern).finditer(view.cased if self.cased else view.lower):
            start, end = match.span("value" if "value" in match.re.groupindex else 0)
            if (not self.accept or self.accept(match)) and self._fits(view.cased, start, end):
                yield Span(start, end, self.category)

    def _fits(self, text: str, start: int, end: int) -> bool:
        if not (self.near or self.unless):
            return True
        before = compiled(_SENTENCE_BREAK).split(text[max(0, start - self.reach[0]) : start])[-1]
        after = compiled(rf"{_SENTENCE_BREAK}| <and> [a-z]").split(text[end : end + self.reach[1]])[0]
        around = f"{before}§{after}"
        return (not self.near or self.near.are_in(around)) and not (
            self.unless and self.unless.are_in(around)
        )


class RuleSet:
    """Runs only the rules that a text's words call for."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules

    @cached_property
    def _index(self) -> Index[int]:
        """A rule's `needs` are filed under its number, and its `near` under the number's complement."""
        filed: list[tuple[str, int]] = []
        for number, rule in enumerate(self._rules):
            parts = (key for need in rule.needs if need[0] == "<" for key, _ in keys_of(need, "", False))
            needs = [*parts, *(need for need in rule.needs if need[0] != "<")]
            near = [key for key, _ in rule.near.keyed] if rule.near else []
            filed += [(key, number) for key in needs or near or [""]]
            filed += [(key, ~number) for key in near or needs or [""]]
        return Index(filed)

    def find(self, view: View) -> list[Span]:
        called = self._index.called_for(view.lower.split())
        numbers = [number for number in called if number >= 0 and ~number in called]
        return [span for number in sorted(numbers) for span in self._rules[number].find(view)]
