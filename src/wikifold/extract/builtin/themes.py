"""Match a note to themes by their title and overview."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from wikifold.claims import Claim, Subject
from wikifold.config import THEMES
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import is_everyday
from wikifold.extract.builtin.statements import Statement, Ties, is_brief
from wikifold.language.words import COMMON_WORDS, STOP_WORDS, terms
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page

SHORTLIST = 12
_MIN_FIT = 0.7
_NEARBY = 4
_MANY_THEMES = 300
_TERMS_PER_MENTION = 150
_MIN_WORTH = 0.3
_MIN_WRITTEN_WORTH = 0.18
_OPENING_TERMS = 40
_OPENING_BONUS = 0.4
_ROOT_LETTERS = 5
_LEADING_THEMES = 4
_PARTIAL_FIT = 0.5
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
# Words that only frame a title: `Funding issues` is about funding.
_FRAMING_TERMS = frozenset(
    terms("aspect current discussion general including issue matter potential related topic")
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
    phrases = {frozenset(_title_terms(name)) for name in names}
    title = frozenset[str]().union(*phrases)
    distinct = tuple(phrase for phrase in phrases if phrase - _COMMON_TERMS or phrase == title != frozenset())
    overview = frozenset(terms(page.overview)) - title - _COMMON_TERMS
    return Profile(distinct, title, overview, tuple(_title_terms(page.name)))


def _title_terms(name: str) -> list[str]:
    found = terms(name)
    own = [term for term in found if term not in _FRAMING_TERMS]
    return own if set(own) - _COMMON_TERMS else found


def _weight(found: Iterable[str]) -> float:
    return sum(0.5 if term in _COMMON_TERMS else 1.0 for term in found)


def theme_scores(note: Note, pages: list[Page]) -> dict[Page, float]:
    """How much of each theme's wording the note has, and how often.

    Rare terms and exact pairs count more, and so does the note's opening, where its subject is announced.
    """
    if not pages:
        return {}
    texts = [_roots(terms(text)) for text in (note.title, *(passage.text for passage in note.passages))]
    opening = set(islice(chain.from_iterable(texts), _OPENING_TERMS))
    counts = Counter(term for text in texts for term in text)
    pairs = Counter(pair for text in texts for pair in pairwise(text))
    if len(pages) > _MANY_THEMES:
        starts = {term[:3] for term in counts}
        pages = [page for page in pages if _may_be_named(page, starts)]
    enough = 1 + counts.total() / _TERMS_PER_MENTION
    profiles = {page: profile(page) for page in pages}
    spread = Counter(term for each in profiles.values() for term in {*_roots(each.title | each.overview)})

    def evidence(wanted: frozenset[str], ordered: tuple[str, ...] = ()) -> float:
        if not any(root in counts for root in _roots(wanted)):
            return 0.0
        roots = {term[:_ROOT_LETTERS]: term for term in sorted(wanted)}
        rarity = {
            root: _rarity(term) * math.log(1 + len(pages) / spread[root]) for root, term in roots.items()
        }
        seen = [(weight, counts[root]) for root, weight in rarity.items()]
        seen += [(rarity.get(pair[0], 0), pairs[pair]) for pair in pairwise(_roots(ordered))]
        early = _OPENING_BONUS * sum(weight for root, weight in rarity.items() if root in opening)
        return float(
            (early + sum(weight * n / (n + enough) for weight, n in seen)) / sum(rarity.values()) ** 0.6
        )

    return {page: evidence(p.title, p.ordered) + 0.5 * evidence(p.overview) for page, p in profiles.items()}


def _roots(found: Iterable[str]) -> list[str]:
    """For ranking, `transcribe` is close enough to `transcript`."""
    return [term[:_ROOT_LETTERS] for term in found]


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
            dwelt += 1.0 if placed > own or len(found) > 1 or _is_pointed(statement, theme) else 0.5
    if is_announced:
        return [tie for tie in ties if tie[0].wording.terms & wanted] or ties
    return ties if dwelt >= (0.5 if is_brief(note) else 1 + len(statements) // 150) else []


def _is_pointed(statement: Statement, theme: Profile) -> bool:
    """One word is no passing mention when it is the subject of a sentence, a decision or a task."""
    is_subject = not theme.title.isdisjoint(terms(statement.text)[:1])
    return is_subject or statement.action or cues.DECISION.within(statement.wording)


def _partial_ties(note: Note, page: Page, statements: list[Statement]) -> Ties:
    """For a note that keeps returning to a theme's words, though no one sentence has enough of them."""
    theme = profile(page)
    said = Counter(
        term for passage in note.passages for term in theme.title.intersection(terms(passage.text))
    )
    recurring = frozenset(term for term, count in said.items() if count > 1)
    # `Churn` alone may mean Customer churn, as `customer` does not.
    head = frozenset(theme.ordered[-1:]) if len(theme.ordered) == 2 else frozenset()
    is_telling = bool(head & recurring) and not is_everyday(page.name.lower().split()[-1])
    if not is_telling and (_weight(recurring) < 2 or fit(theme, frozenset(said)) < _MIN_FIT):
        return []
    shared = ((statement, statement.wording.terms & theme.title) for statement in statements)
    fits = ((statement, fit(theme, found)) for statement, found in shared if len(found) > 1 or found & head)
    return [(statement, 0.3 + 0.7 * own) for statement, own in fits if own >= _PARTIAL_FIT]


@lru_cache(maxsize=4096)
def heading_terms(headings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(term for heading in headings[-3:] if len(heading) < 120 for term in terms(heading))


def match_themes(note: Note, catalog: Catalog, statements: list[Statement]) -> dict[Page, Ties]:
    """The themes that the note is about, inactive ones too: a topic that fits one of those is not new."""
    tagged = [page for tag in note.tags for page in catalog.named(tag, THEMES)]
    ranked = best_themes(note, catalog.pages(THEMES), SHORTLIST)
    matched = {page: _ties(note, page, statements, page in tagged) for page in dict.fromkeys(tagged + ranked)}
    for page in ranked[:_LEADING_THEMES]:
        if not any(_is_solid(statement) for statement, _ in matched[page]):
            matched[page] = matched[page] + _partial_ties(note, page, statements)
    return {page: ties for page, ties in matched.items() if ties}


def _is_solid(statement: Statement) -> bool:
    """Less is asked of a full sentence that someone wrote down than of speech or a jotting."""
    wording = statement.wording
    is_written = not statement.speaker and len(wording.terms) > 2 and not cues.SECOND_PERSON.within(wording)
    return statement.worth >= (_MIN_WRITTEN_WORTH if is_written else _MIN_WORTH)


def theme_claims(note: Note, page: Page, ties: Ties, *, by_meaning: bool) -> Iterator[Claim]:
    brief = is_brief(note)
    for statement, weight in ties if page.active else ():
        if brief or _is_solid(statement):
            yield statement.claim(Subject(THEMES, page.name, by_meaning=by_meaning), weight)
