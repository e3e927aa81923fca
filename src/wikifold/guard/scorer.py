"""How much an English sentence sounds like each delicate topic, by a linear model that `training/` builds.

The model reads words, pairs of neighbours, and the kinds of words that stand near each other. A kind is a
group such as `KIN` or `ILLNESS`, so what it learns from "her dad has cancer" holds for "his aunt has lupus".
"""

import re
from collections.abc import Container, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from wikifold.guard.view import BARRIER
from wikifold.language.detect import language_of

MODEL_FILE = Path(__file__).with_name("scorer.txt")
BIAS = "*"
ZERO = ord("O")
"""A weight is one character, and counts in steps from this one."""
STEP = 0.125

_NAME, _NUMBER = "Name", "0"
_TOKEN = re.compile(rf"[A-Za-z]+|'s|\d[\d,.]*|[%{BARRIER}]")
_SPELLINGS = {BARRIER: _NUMBER, "percent": "%"}
_NEAR = 8
_SHORTEST = 6


def words_of(text: str, kinds: Mapping[str, str], known: Container[str]) -> list[str]:
    """Lower-case words, with one word for all names and one for all numbers."""
    words: list[str] = []
    for token in _TOKEN.findall(text.replace("n't", " not")):
        word = token.lower()
        if token[0].isdigit():
            word = _NUMBER
        elif token.istitle() and word not in kinds and (words or word not in known):
            word = _NAME
        words.append(_SPELLINGS.get(word, word))
    return words


def features_of(words: list[str], kinds: Mapping[str, str]) -> set[str]:
    """`word`, `word_word`, `KIND`, `KIND_word`, and `KIND&KIND` for two kinds near each other."""
    general = [kinds.get(word, word) for word in words]
    placed = [(at, kind) for at, kind in enumerate(general) if kind == _NUMBER or not kind.islower()]
    found = {*words, *general}
    found.update(map("_".join, pairwise(["^", *words, "$"])), map("_".join, pairwise(["^", *general, "$"])))
    for index, (at, kind) in enumerate(placed):
        near = (other for place, other in placed[index + 1 : index + _NEAR + 1] if place - at <= _NEAR)
        found.update(f"{kind}&{other}" if kind < other else f"{other}&{kind}" for other in near)
    return found


def scale_of(words: list[str]) -> float:
    """Keeps a long sentence from scoring by its length alone."""
    return float(max(len(words), _SHORTEST) ** -0.5)


class _Model:
    """The file has the topics with the kinds that they need, the kinds with their words, and the weights."""

    def __init__(self, text: str) -> None:
        topics, kinds, weights = text.split("\n\n")
        self.topics = {topic: set(needs) for topic, *needs in map(str.split, topics.splitlines())}
        self.kinds = {word: kind for kind, *words in map(str.split, kinds.splitlines()) for word in words}
        cells = weights.split()
        self.weights = dict(zip(cells[::2], cells[1::2], strict=True))

    def scores(self, text: str) -> dict[str, float]:
        words = words_of(text, self.kinds, self.weights)
        present = set(map(self.kinds.get, words, words))
        asked = [(at, topic) for at, (topic, needs) in enumerate(self.topics.items()) if needs & present]
        if not asked:
            return {}
        rows = list(filter(None, map(self.weights.get, features_of(words, self.kinds))))
        joined, width, bias = "".join(rows).encode(), len(self.topics), self.weights[BIAS].encode()
        return {
            topic: STEP * (bias[at] - ZERO + scale_of(words) * (sum(joined[at::width]) - ZERO * len(rows)))
            for at, topic in asked
        }


@cache
def _model() -> _Model:
    return _Model(MODEL_FILE.read_text("ascii"))


def is_english(text: str) -> bool:
    """Or too terse to tell."""
    return language_of(text) in ("en", "")


@lru_cache(maxsize=1 << 15)
def scores(text: str) -> dict[str, float]:
    """The log odds against harmless talk of each topic that `text`, as `View.cased` has it, may be about."""
    return _model().scores(text)
