"""Which kinds of thing a text says, by the phrases in each language's data file."""

from collections import Counter
from functools import cache, lru_cache

from wikifold.language.vocabulary import languages, phrases
from wikifold.language.words import Wording, is_unspaced, listed_terms, terms


def cues_in(wording: Wording) -> Counter[str]:
    """How many phrases of each entry under `[cues]` the text has. Shared, so not to be changed."""
    spaced, unspaced = _index()
    found = frozenset(filter(spaced.__contains__, wording.phrases))
    return _counted(found.union(filter(wording.text.__contains__, unspaced)) if wording.unspaced else found)


@lru_cache(maxsize=4096)
def _counted(found: frozenset[str]) -> Counter[str]:
    spaced, unspaced = _index()
    return Counter(kind for phrase in found for kind in spaced.get(phrase) or unspaced[phrase])


@lru_cache(maxsize=4096)
def heading_cues(heading: str) -> Counter[str]:
    return cues_in(Wording(heading))


def is_label(name: str) -> bool:
    """Whether a name only arranges a meeting, as `Open issues` does. A long one may hold a word more."""
    for label in _unspaced_labels() if is_unspaced(name) else ():
        name = name.replace(label, " ")
    found = terms(name)
    labels = listed_terms("topics.labels")
    return sum(term not in labels and not term[0].isdigit() for term in found) <= (len(found) > 4)


@cache
def _index() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    spaced: dict[str, list[str]] = {}
    unspaced: dict[str, list[str]] = {}
    for kind in {kind for sections in languages().values() for kind in sections.get("cues", ())}:
        for phrase in phrases(f"cues.{kind}"):
            (unspaced if is_unspaced(phrase) else spaced).setdefault(phrase.lower(), []).append(kind)
    return spaced, unspaced


@cache
def _unspaced_labels() -> list[str]:
    return sorted(filter(is_unspaced, phrases("topics.labels")), key=len, reverse=True)
