"""Stems, by the Snowball stemmer that a language's data names."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import languages, pairs, written
from wikifold.text.patterns import lazy

DEFAULT_LANGUAGE = "en"

_PACKAGE = "_wikifold_snowball"
_LONGEST_WORD = 40


@lru_cache(maxsize=1 << 16)
def stem(word: str, language: str = "") -> str:
    """The stem of a lower-case word. With no language, its script decides, and Latin letters are English."""
    if len(word) > _LONGEST_WORD or word.isdigit():
        return word
    language = _language_by_script(word) or (language if language in _latin() else DEFAULT_LANGUAGE)
    for spelling, usual in pairs("words.spellings", language).items():
        word = word[:3] + word[3:].replace(spelling, usual)
    return _stemmer(written("language.stemmer", language))(word)


class WordList:
    """Finds words by their stem. Stemming is slow, so only the words that begin like a stem are tried."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted({(fold_text(word), word) for word in words})
        self.with_stem = lru_cache(maxsize=1 << 16)(self._with_stem)

    def __contains__(self, term: str) -> bool:
        return bool(self.with_stem(term))

    def _with_stem(self, term: str) -> list[str]:
        # A stem may differ from its word in the last two letters (`dying` gives `die`), or in its spelling.
        start = fold_text(term[:-2][:3] or term[:1])
        first, end = (bisect_left(self._words, (edge,)) for edge in (start, start + "\uffff"))
        return [word for _, word in self._words[first:end] if stem(word) == term]


@cache
def scripts() -> dict[str, Callable[[str], list[str]]]:
    """For each language with a script of its own, what finds the runs of that script in a text."""
    return {code: lazy(text).findall for code in languages() if (text := written("language.script", code))}


@cache
def _latin() -> frozenset[str]:
    return frozenset(code for code in languages() if not written("language.script", code))


def _language_by_script(word: str) -> str:
    return "" if word < "\u0370" else next((code for code, runs in scripts().items() if runs(word)), "")


@cache
def _stemmer(name: str) -> Callable[[str], str]:
    if not name:
        return str
    # Importing the package loads all of its thirty stemmers, which takes a tenth of a whole fold.
    spec = find_spec("snowballstemmer")
    assert spec and spec.submodule_search_locations
    sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE)).__path__ = spec.submodule_search_locations
    kind = getattr(import_module(f"{_PACKAGE}.{name}_stemmer"), f"{name.title()}Stemmer")
    # A stemmer keeps the word that it works on, so threads cannot share one.
    return lambda word: str(kind().stemWord(word))
