"""Match a note to themes by their title and overview."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wikifold.config import THEMES
from wikifold.extract.builtin.statements import Statement, Ties, is_brief
from wikifold.extract.builtin.words import STOP_WORDS, lazy, terms
from wikifold.extract.model import Claim, Subject
from wikifold.names.vocabulary import COMMON_WORDS
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog, Page

SHORTLIST = 12
_MIN_FIT = 0.7
_NEARBY = 4
_MANY_THEMES = 300
_TERMS_PER_MENTION = 150
_MIN_WORTH = 0.36
_ALTERNATIVES = lazy(r" ?[/,;、・:] ?| (?:and|or|&) ")
# Words that fit any theme, so sharing them is weak evidence.
_COMMON_TERMS = frozenset(
    terms("""
    approach area aspect change cover covering current describe discussion general good group help idea impact
    include including issue level management matter meeting new note part people plan point problem process
    project question related result review role set strategy subject support system team theme time topic
    track tracking type update use work year テーマ 関連 全般 話題 対応 活動
    """)
)


class Profile(NamedTuple):
    """The terms of a theme."""

    phrases: tuple[frozenset[str], ...]
    """Each of its names, and each alternative within its title."""
    title: frozenset[str]
    overview: frozenset[str]
    ordered: tuple[str, ...]
    """The terms of its title as they stand."""


@lru_cache(maxsize=1 << 14)
def profile(page: Page) -> Profile:
    names = [*_ALTERNATIVES.split(page.name), page.slug, *page.aliases]
    phrases = {frozenset(terms(name)) for name in names}
    title = frozenset[str]().union(*phrases)
    distinct = tuple(phrase for phrase in phrases if phrase - _COMMON_TERMS or phrase == title != frozenset())
    return Profile(
        distinct, title, frozenset(terms(page.overview)) - title - _COMMON_TERMS, tuple(terms(page.name))
    )


def _weight(found: Iterable[str]) -> float:
    return sum(0.5 if term in _COMMON_TERMS else 1.0 for term in found)


def theme_scores(note: Note, pages: list[Page]) -> dict[Page, float]:
    """How much of each theme's wording the note has, and how often. Rare terms and exact pairs count more."""
    if not pages:
        return {}
    texts = [terms(text) for text in (note.title, *(passage.text for passage in note.passages))]
    counts = Counter(term for text in texts for term in text)
    pairs = Counter(pair for text in texts for pair in pairwise(text))
    if len(pages) > _MANY_THEMES:
        starts = {term[:3] for term in counts}
        pages = [page for page in pages if _may_be_named(page, starts)]
    enough = 1 + counts.total() / _TERMS_PER_MENTION
    profiles = {page: profile(page) for page in pages}
    spread = Counter(term for each in profiles.values() for term in each.title | each.overview)

    def evidence(wanted: frozenset[str], ordered: tuple[str, ...] = ()) -> float:
        if not any(term in counts for term in wanted):
            return 0.0
        rarity = {term: _rarity(term) * math.log(1 + len(pages) / spread[term]) for term in sorted(wanted)}
        seen = [(weight, counts[term]) for term, weight in rarity.items()]
        seen += [(rarity.get(pair[0], 0), pairs[pair]) for pair in pairwise(ordered)]
        return float(sum(weight * n / (n + enough) for weight, n in seen) / sum(rarity.values()) ** 0.6)

    return {page: evidence(p.title, p.ordered) + 0.5 * evidence(p.overview) for page, p in profiles.items()}


def _may_be_named(page: Page, starts: set[str]) -> bool:
    """A quick test that spares a large wiki the stemming of every overview."""
    words = page.name.lower().split()
    found = sum(word[:3] in starts or word in STOP_WORDS for word in words)
    return 2 * found > len(words) or not page.name.isascii()


def _rarity(term: str) -> float:
    return (
        0.4 if term in _COMMON_TERMS else 0.7 if term in COMMON_WORDS or f"{term}e" in COMMON_WORDS else 1.0
    )


def rank_themes(note: Note, catalog: Catalog, limit: int) -> list[Page]:
    """The active themes that share the most with the note, best first."""
    return best_themes(note, [page for page in catalog.pages(THEMES) if page.active], limit)


def best_themes(note: Note, pages: list[Page], limit: int) -> list[Page]:
    scores = theme_scores(note, pages)
    return sorted(filter(scores.get, scores), key=lambda page: (-scores[page], page.path))[:limit]


def fit(theme: Profile, found: frozenset[str]) -> float:
    """From 0 to 1: how much of one of a theme's names the terms hold, helped by its overview."""
    if found.isdisjoint(theme.title) and len(found & theme.overview) < 3:
        return 0.0
    named = max((_weight(phrase & found) / _weight(phrase) for phrase in theme.phrases), default=0.0)
    named = max(named, 0.25 * _weight(theme.title & found))
    return min(1.0, named + 0.18 * len(found & theme.overview))


def _ties(note: Note, page: Page, statements: list[Statement], is_tagged: bool) -> Ties:
    """The statements that are about a theme. Empty if it only comes up in passing."""
    theme = profile(page)
    is_announced = is_tagged or fit(theme, frozenset(terms(note.title))) >= _MIN_FIT
    wanted = theme.title | theme.overview
    shared = [statement.wording.terms & wanted for statement in statements]
    ties, dwelt = [], 0.0
    for at, statement in enumerate(statements):
        found = shared[at] | (heading_terms(statement.passages[0].topics) & wanted)
        own, placed = fit(theme, shared[at]), fit(theme, found)
        # A long title is seldom said in one breath, so the sentences around may supply the rest of it.
        is_spread = _weight(found & theme.title) >= 2 and (
            fit(theme, found.union(*shared[max(0, at - _NEARBY) : at + _NEARBY + 1])) >= _MIN_FIT
        )
        if placed >= _MIN_FIT or is_spread or is_announced:
            ties.append((statement, 0.3 + 0.45 * own + 0.25 * placed))
            dwelt += 1.0 if placed > own or len(found) > 1 else 0.5
    if is_announced:
        return [tie for tie in ties if tie[0].wording.terms & wanted] or ties
    return ties if dwelt >= (0.5 if is_brief(note) else 1 + len(statements) // 150) else []


@lru_cache(maxsize=4096)
def heading_terms(headings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(term for heading in headings[-3:] if len(heading) < 120 for term in terms(heading))


def match_themes(note: Note, catalog: Catalog, statements: list[Statement]) -> dict[Page, Ties]:
    """The themes that the note is about, inactive ones too: a topic that fits one of those is not new."""
    tagged = [page for tag in note.tags for page in catalog.named(tag, THEMES)]
    candidates = dict.fromkeys(tagged + best_themes(note, catalog.pages(THEMES), SHORTLIST))
    return {page: ties for page in candidates if (ties := _ties(note, page, statements, page in tagged))}


def theme_claims(note: Note, page: Page, ties: Ties, *, by_meaning: bool) -> Iterator[Claim]:
    least = 0.0 if is_brief(note) else _MIN_WORTH
    for statement, weight in ties if page.active else ():
        if statement.worth >= least:
            yield statement.claim(Subject(THEMES, page.name, by_meaning=by_meaning), weight)
