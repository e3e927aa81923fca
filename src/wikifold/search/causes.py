"""Causes and effects that a line states outright between two known pages or matters."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations

from wikifold.guard import WITHHELD
from wikifold.language.sentences import sentences
from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import terms
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import SPECULATION

# Each entry's relation, and whether the cause comes after it.
_CUES = {"caused_by": ("causes", True), "prevented_by": ("prevents", True)} | {
    relation: (relation, False) for relation in ("causes", "enables", "prevents")
}
_CUE = lazy("|".join(f"(?P<{entry}>{any_pattern(f'causes.{entry}')})" for entry in _CUES), re.IGNORECASE)
_BREAK = lazy(rf"{any_pattern('causes.breaks')}|[;:“”\"()|、。，：「」（）]|,\s|\s[-–—]+\s|[.!]$")
_DOUBT = lazy(rf"[?？]|{any_pattern('causes.doubt')}|{any_pattern('words.negation')}", re.IGNORECASE)
_MOST_TERMS = 6


def causal_links(text: str, known: Collection[frozenset[str]]) -> Iterator[tuple[str, str, str]]:
    """`known` has the terms of each page's and matter's name. Nothing from a question, guess or denial."""
    is_usable = _CUE.search(text) and SPECULATION not in text and WITHHELD not in text
    for sentence in (each for each in sentences(text * bool(is_usable)) if not _DOUBT.search(each)):
        between = _CUE.split(sentence)[:: len(_CUES) + 1]
        clauses = [[*filter(None, map(str.strip, _BREAK.split(part)))] or [""] for part in between]
        for at, cue in enumerate(_CUE.finditer(sentence)):
            relation, backwards = _CUES[cue.lastgroup or ""]
            before, after = clauses[at][-1], clauses[at + 1][0]
            if _is_known(before, known) and _is_known(after, known):
                yield (after, relation, before) if backwards else (before, relation, after)


def _is_known(clause: str, known: Collection[frozenset[str]]) -> bool:
    """Whether a known name makes up half of it or more."""
    words = set(terms(clause))
    sizes = range((len(words) + 1) // 2, len(words) + 1) if 0 < len(words) <= _MOST_TERMS else ()
    return any(frozenset(some) in known for size in sizes for some in combinations(words, size))
