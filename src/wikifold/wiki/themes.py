"""Which theme a matter belongs to: by the theme's title, its overview and the topics of its earlier lines."""

import re
from collections import Counter
from functools import cache, cached_property, lru_cache
from operator import mul
from typing import NamedTuple

from wikifold.language.stems import WordList
from wikifold.language.vocabulary import any_phrase, languages, phrases
from wikifold.language.words import COMMON_WORDS, Wording, is_unspaced, listed_terms, terms, tokens
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Page
from wikifold.wiki.topics import same_topic

GOOD_FIT = 0.7
_MANY_THEMES = 100
_JOINT = lazy(
    rf" ?[/,;、・:] ?| {any_phrase('topics.joints')} |(?<=[^ -~]){any_phrase('topics.joints')}(?=[^ -~ぁ-ゖ])"
)
_UNDERTAKING = lazy(rf"(?i) {any_phrase('topics.undertakings')}$")
_VERSION = lazy(r"\d+(?:\.\d+)+")
_SERIAL = lazy(r" (?:[A-Z]|\d{1,2})$")
_PIECE = lazy(r"お?[一-鿿々]+|[ァ-ー]+|[^\s぀-鿿-]+")
_COINED = lazy(r"(?![QH]\d|FY\d|[vV]\d)[A-Za-z]+\d+[A-Za-z]*")
_SHORTEST_PART = 5
_OVERVIEW_WORD = 0.2
_EVERYDAY_WEIGHT = 0.3
_HEAD_WEIGHT = 1.5


class Words:
    """Some text of a note, as themes are matched against it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.counts = Counter(_terms(text))

    def times(self, wanted: frozenset[str]) -> int:
        """How often it has all of some terms. `config` stands for `configuration`, and so does a compound."""
        exact = min((self.counts[term] for term in wanted), default=0)
        if exact or len(wanted) != 1 or len(term := min(wanted)) <= _SHORTEST_PART:
            return exact
        return sum(
            term.startswith(word) or (term in word and len(word) >= len(term) + _SHORTEST_PART)
            for word in self._long_words
        )

    @cached_property
    def _long_words(self) -> list[str]:
        return [
            word for word in tokens(self.text) if len(word) >= _SHORTEST_PART and word not in COMMON_WORDS
        ]

    @cached_property
    def concerns(self) -> Counter[str]:
        """How many different signs of each common concern it has."""
        return _concerns(self.text, "concept_names") + _concerns(self.text, "concept_signs")


class _Part(NamedTuple):
    """A word of a theme's title."""

    terms: frozenset[str]
    concerns: frozenset[str]
    weight: float
    is_coined: bool = False
    is_plain: bool = False


def fit(page: Page, topic: Words, body: Words) -> float:
    """From `GOOD_FIT` up, a matter with this topic and these words belongs on the page."""
    if topic.text and any(same_topic(topic.text, earlier) for earlier in page.topics):
        return 2.0
    best, *others = sorted((_coverage(name, topic, body) for name in _names(page)), reverse=True) or [0.0]
    overview = _overview(page)
    shared = len(overview & body.counts.keys()) + 2 * len(overview & topic.counts.keys())
    return best + 0.25 * sum(others[:1]) + (_OVERVIEW_WORD * min(shared, 5) if best or shared > 2 else 0)


def hints(page: Page, words: Words, note: Words) -> int:
    """How many telling words of the title there are. One of three is too few.

    A plain word, or one that nothing in the overview bears out, counts only if the note comes back to it.
    """
    parts = {part for name in _names(page) for part in name if all(each.terms for each in name)}
    said = (part for part in parts if part.weight > _EVERYDAY_WEIGHT and part.terms <= words.counts.keys())
    is_doubtful = bool(_overview(page)) and _overview(page).isdisjoint(words.counts)
    count = sum(
        not (part.is_plain or is_doubtful) or min(map(note.counts.__getitem__, part.terms)) > 2
        for part in said
    )
    telling = (sum(part.weight > _EVERYDAY_WEIGHT for part in name) for name in _names(page))
    return count if 2 * count >= min(telling, default=0) else 0


def likely_themes(pages: list[Page], text: str) -> list[Page]:
    """A quick test that spares a large wiki the stemming of every title and overview."""
    if len(pages) <= _MANY_THEMES:
        return pages
    starts = {word[:4] for word in re.findall(r"\w+", text.lower())}

    def may_fit(page: Page) -> bool:
        words = [word[:4] for word in re.findall(r"\w{3,}", page.name.lower())]
        return 2 * sum(word in starts for word in words) > len(words) or not page.name.isascii()

    return list(filter(may_fit, pages))


def ranked_themes(pages: list[Page], title: str, text: str, limit: int) -> list[Page]:
    """The pages that share the most with a whole note, best first."""
    topic, body = Words(title), Words(text)
    fits = {page: fit(page, topic, body) for page in likely_themes(pages, f"{title} {text}")}
    return sorted(filter(fits.get, fits), key=lambda page: (-fits[page], page.path))[:limit]


def _coverage(name: tuple[_Part, ...], topic: Words, body: Words) -> float:
    presence = [_presence(part, topic, body) for part in name]
    whole = sum(map(mul, presence, (part.weight for part in name))) / sum(part.weight for part in name)
    # People shorten a title to one of its words: as a topic, or anywhere if that word is a coined name.
    telling = frozenset[str]().union(*(part.terms for part in name if part.weight > _EVERYDAY_WEIGHT))
    is_short_title = bool(topic.counts) and topic.counts.keys() <= telling and all(p.terms for p in name)
    coined = (found for found, part in zip(presence, name, strict=True) if part.is_coined)
    return max(whole, GOOD_FIT * is_short_title, GOOD_FIT * any(coined))


def _presence(part: _Part, topic: Words, body: Words) -> float:
    """A word counts most in the topic. Its concern's other words count less, and only together."""
    if topic.times(part.terms):
        return 1.2
    times = body.times(part.terms)
    # One word in a long stretch is said in passing.
    said = (
        0.0
        if not times
        else 1.0
        if times > 1
        else 0.8
        if body.counts.total() < 30 and not topic.text
        else 0.55
    )
    signs = max((0.7 * topic.concerns[c] + 0.25 * body.concerns[c] for c in part.concerns), default=0)
    return max(said, min(signs, 1.0))


@lru_cache(maxsize=1 << 12)
def _names(page: Page) -> tuple[tuple[_Part, ...], ...]:
    """`Grants and sponsors` is either of them."""
    names = dict.fromkeys(_UNDERTAKING.sub("", name) for name in (*_JOINT.split(page.name), *page.aliases))
    found = dict.fromkeys(filter(None, map(_parts, names)))
    telling = [name for name in found if any(part.weight > _EVERYDAY_WEIGHT for part in name)]
    return tuple(telling or found)


def _parts(name: str) -> tuple[_Part, ...]:
    if _SERIAL.search(name):  # `Series B` is not found in `Series C`, so only its concern can tell.
        concerns = frozenset(_concerns(name, "concept_names"))
        others = () if concerns else _parts(_SERIAL.sub("", name))
        return (*others, _Part(frozenset(), concerns, 1 + sum(part.weight for part in others)))
    pieces = name.replace("-", " ").split() if name.isascii() else _PIECE.findall(name)
    parts = []
    for piece in pieces:
        own, concerns = frozenset(_terms(piece)), frozenset(_concerns(piece, "concept_names"))
        if own or concerns:
            weight = _EVERYDAY_WEIGHT if own and all(map(_is_everyday, own)) else 1.0
            is_coined = not concerns and bool(_COINED.fullmatch(piece))
            parts.append(_Part(own, concerns, weight, is_coined, piece.lower() in COMMON_WORDS))
    head = max((at for at, part in enumerate(parts) if part.weight == 1), default=-1)
    return tuple(part._replace(weight=_HEAD_WEIGHT) if at == head else part for at, part in enumerate(parts))


@lru_cache(maxsize=1 << 12)
def _overview(page: Page) -> frozenset[str]:
    return frozenset(term for term in terms(page.overview) if not _is_everyday(term)).difference(
        terms(page.name)
    )


def _terms(text: str) -> list[str]:
    return terms(text) + _VERSION.findall(text)


def _concerns(text: str, section: str) -> Counter[str]:
    wording = Wording(text)
    words, single, other = _concern_index(section)
    found: list[str] = []
    for term in wording.terms:
        found += {concern for word in words.with_stem(term) for concern in single[word]}
    joined = (c for phrase, c, runs_on in other if phrase in (wording.text if runs_on else wording.phrases))
    return Counter((*found, *joined))


@cache
def _concern_index(section: str) -> tuple[WordList, dict[str, set[str]], list[tuple[str, str, bool]]]:
    """The single words, the concerns of each, and the phrases that are not one word, marked if unspaced."""
    single: dict[str, set[str]] = {}
    other = []
    for concern in sorted(
        {concern for sections in languages().values() for concern in sections.get(section, ())}
    ):
        for phrase in phrases(f"{section}.{concern}"):
            if " " in phrase or is_unspaced(phrase):
                other.append((phrase, concern, is_unspaced(phrase)))
            else:
                single.setdefault(phrase, set()).add(concern)
    return WordList(single), single, other


def _is_everyday(term: str) -> bool:
    return term in (listed_terms("topics.everyday") if term.isascii() else _everyday())


@cache
def _everyday() -> frozenset[str]:
    return frozenset(terms(" ".join(phrases("topics.everyday"))))
