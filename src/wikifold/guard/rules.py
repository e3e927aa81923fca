"""A rule is a pattern, the words that must stand near it, and a cheap test for skipping it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from wikifold.guard.view import Span, View

_SENTENCE_BREAK = re.compile(r"(?<!\bno)(?<!\btel)(?<!\bvs)(?<!approx)[.!?] |。")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled on first use. ASCII classes put a word boundary between kana and a digit."""
    return re.compile(pattern, re.ASCII)


class Words:
    """Alternatives that each begin with plain text, which tells quickly that a text has none of them.

    Most texts have none, and then the pattern is never compiled or run.
    """

    def __init__(self, *alternatives: str) -> None:
        self._by_start: dict[str, list[str]] = {}
        for alternative in alternatives:
            start = re.split(r".[?*]|.\{0|[\\(\[.{+]", alternative, maxsplit=1)[0]
            edge = r"\b" if start.isascii() and start[:1].isalnum() else ""
            self._by_start.setdefault(start, []).append(edge + alternative)

    def may_be_in(self, text: str) -> bool:
        return any(map(text.__contains__, self._by_start))

    def are_in(self, text: str) -> bool:
        starts = filter(text.__contains__, self._by_start)
        return any(compiled(pattern).search(text) for start in starts for pattern in self._by_start[start])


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
        if self.near and not self.near.may_be_in(view.lower):
            return
        for match in compiled(self.pattern).finditer(view.cased if self.cased else view.lower):
            start, end = match.span("value" if "value" in match.re.groupindex else 0)
            if self.near and not self.near.are_in(surroundings(view.lower, start, end, self.reach)):
                continue
            if not self.accept or self.accept(match):
                yield Span(start, end, self.category)


def surroundings(text: str, start: int, end: int, reach: tuple[int, int]) -> str:
    """The stretch's own sentence, as far as `reach` goes, with `§` in place of the stretch."""
    before = _SENTENCE_BREAK.split(text[max(0, start - reach[0]) : start])[-1]
    after = _SENTENCE_BREAK.split(text[end : end + reach[1]])[0]
    return f"{before}§{after}"
