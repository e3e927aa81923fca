"""Words, stems and cue phrases. Sets do the matching, because big patterns are slow to compile."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from wikifold.language.letters import UNBROKEN
from wikifold.language.stems import WordList, stem
from wikifold.language.vocabulary import phrase_set, phrases
from wikifold.text.patterns import lazy

STOP_WORDS = phrase_set("words.stop")
COMMON_WORDS = phrase_set("words.common")

_HAN = "\u4e00-\u9fff々"
_UNSPACED = lazy(f"[\u3041-\u30ff{_HAN}]+")
_CONTENT_RUN = lazy(f"[\u30a1-\u30faー]{{2,}}|[{_HAN}]{{2,}}|[{UNBROKEN}]{{2,}}")
_UNBROKEN = lazy(f"[{UNBROKEN}]+")
_ASCII_TOKEN = lazy(r"[a-z0-9]+(?:'[a-z]+)?")
# Accents and the vowel signs of Indic scripts are no letters to a pattern.
_TOKEN = lazy(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])*(?:'[a-z]+)?")
_ELISION = lazy(r"\b(?:[cdjlnst]|qu)['’](?=\w\w)")


def is_unspaced(text: str) -> bool:
    """Whether the text holds Japanese or Chinese, which put no space between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def tokens(text: str) -> list[str]:
    """The lower-case words of scripts that have spaces."""
    if text.isascii():
        return _ASCII_TOKEN.findall(text.lower())
    return _TOKEN.findall(_UNSPACED.sub(" ", text).replace("’", "'").lower())


@cache
def stop_words(language: str) -> frozenset[str]:
    return phrase_set("words.stop", language) | phrase_set("words.own_stop", language)


def terms(text: str, language: str = "") -> list[str]:
    """What a text is about: stems without stop words, and pairs of characters where words run together.

    Compare only terms that were made with one `language`.
    """
    return list(_terms(text, language))


@lru_cache(maxsize=8192)
def _terms(text: str, language: str) -> list[str]:
    spaced = _ELISION.sub("", text.lower()) if "'" in text or "’" in text else text
    is_wide = not text.isascii() and max(text) >= "\u0e00"
    found = _stems(tokens(_UNBROKEN.sub(" ", spaced) if is_wide else spaced), language)
    return found + _run_terms(text, language) if is_wide else found


def _stems(words: list[str], language: str = "") -> list[str]:
    own = stop_words(language) if language else STOP_WORDS
    return [stem(w, language) for w in words if len(w) > 1 and w not in STOP_WORDS and w not in own]


@cache
def listed_terms(entry: str) -> WordList:
    """The terms of an entry's phrases in scripts that have spaces."""
    words = tokens(" ".join(phrase for phrase in phrases(entry) if not is_unspaced(phrase)))
    return WordList(word for word in words if len(word) > 1 and word not in STOP_WORDS)


def _run_terms(text: str, language: str) -> list[str]:
    if language and (
        particles := [word for word in phrases("words.own_stop", language) if is_unspaced(word)]
    ):
        text = re.sub("|".join(particles), " ", text)
    found: list[str] = []
    for run in _CONTENT_RUN.findall(text):
        is_katakana = "\u30a1" <= run[0] <= "ー"
        found += [run.removesuffix("ー")] if is_katakana else map("".join, pairwise(run))
    return [term for term in found if term not in STOP_WORDS]


@lru_cache(maxsize=512)
def _split(text: str) -> tuple[bool, list[str], frozenset[str], frozenset[str]]:
    """Several readers in turn ask about one sentence."""
    words = tokens(text)
    about = _stems(words) if text.isascii() and "'" not in text else terms(text)
    triples = zip(words, words[1:], words[2:], strict=False)
    runs = (*words, *map(" ".join, pairwise(words)), *map(" ".join, triples))
    return is_unspaced(text), words, frozenset(about), frozenset(runs)


class Wording:
    """A text, split once for all the questions asked of it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.unspaced, self.words, self.terms, self.phrases = _split(text)

    def has(self, entry: str) -> bool:
        """Whether it holds one of the phrases of an entry in the language data."""
        runs_on = filter(is_unspaced, phrases(entry)) if self.unspaced else ()
        return not self.phrases.isdisjoint(phrase_set(entry)) or any(map(self.text.__contains__, runs_on))
