"""Finds causes and effects that a sentence states outright, by the `[causes]` words of each language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikifold.guard import WITHHELD
from wikifold.language.sentences import sentences
from wikifold.language.stems import stem
from wikifold.language.vocabulary import any_pattern, any_phrase, listed_patterns, phrase_set
from wikifold.language.words import is_unspaced, terms
from wikifold.search.expressions import tokens
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import SPECULATION

CAUSAL_RELATIONS = ("causes", "enables", "prevents")

# Each with its relation, and whether the cause comes after it. The passive forms must be tried first.
_CUES = (
    ("caused_by", "causes", True),
    ("prevented_by", "prevents", True),
    ("enabled_by", "enables", True),
    *((relation, relation, False) for relation in CAUSAL_RELATIONS),
)
_ANY_CUE = "|".join(
    f"({any_pattern('causes.passive' if backwards else 'causes.active')}{any_pattern(f'causes.{entry}')})"
    for entry, _, backwards in _CUES
)
_CUE = lazy(rf"(?<![\w-])(?:{_ANY_CUE})\s", re.IGNORECASE)
_HINT, _FALSE_CUE, _DENIAL, _ADVERB, _ENDING = (
    lazy(any_pattern(f"causes.{entry}")) for entry in ("hints", "false_cues", "denial", "adverbs", "endings")
)
_BREAK = lazy(rf"[;:“”\"()|]|,\s|\s[-–—]+\s|[.!]$|{any_pattern('causes.breaks')}")
_DOUBT = lazy(rf"[?？]|{any_pattern('causes.doubt')}")
_CONTINUES = lazy(rf"\s*,?\s*(?:{any_pattern('causes.relatives')}|{any_phrase('causes.links')})?\s*")
_RELATIVE_CLAUSE = lazy(rf"\s{any_pattern('causes.relatives')}\s.*")
_LINKS, _DETERMINERS, _DANGLING = (
    phrase_set(f"causes.{entry}") for entry in ("links", "determiners", "dangling")
)
_MOST_WORDS = 12


class Stated(NamedTuple):
    cause: str
    relation: str
    effect: str


def causal_links(text: str) -> Iterator[Stated]:
    """Nothing from a question, a guess or a denial."""
    unspaced = is_unspaced(text)
    if not (unspaced or _HINT.search(text.lower())) or SPECULATION in text or WITHHELD in text:
        return
    for sentence in sentences(text):
        if len(sentence) < 1000 and not _DOUBT.search(sentence.lower()):
            found = _by_clauses(sentence) if unspaced else _by_cues(sentence)
            yield from (link for link in found if phrase_key(link.cause) != phrase_key(link.effect))


def phrase_key(phrase: str) -> str:
    """Equal for two wordings of one cause or effect."""
    words = tokens(_ENDING.sub("", phrase))
    return " ".join(stem(word) for word in words if word not in _DETERMINERS and word not in _LINKS)


def _by_cues(sentence: str) -> Iterator[Stated]:
    cues = list(_CUE.finditer(sentence))
    between = _CUE.split(sentence)[:: len(_CUES) + 1]
    for at, cue in enumerate(cues):
        _, relation, backwards = _CUES[(cue.lastindex or 0) - 1]
        before, (after, *rest) = _clause_before(between[at]), _BREAK.split(between[at + 1])
        if backwards and not before.strip() and rest:  # Because of the cause, the effect.
            before = rest[0]
        is_false = _FALSE_CUE.search(f"{cue[0]}{after.partition(' ')[0]}".lower())
        if _DENIAL.search(before.lower()) or _DENIAL.match(after) or is_false:
            continue
        first, second = _phrase(before), _phrase(after)
        if first and second:
            yield Stated(second, relation, first) if backwards else Stated(first, relation, second)


def _clause_before(text: str) -> str:
    """In `A caused B, which led to C`, B is what stands before the second cue."""
    *earlier, last = _BREAK.split(text)
    return earlier[-1] if earlier and _CONTINUES.fullmatch(last) and re.search(r", [a-z ]*$", text) else last


def _phrase(clause: str) -> str:
    """Empty unless it is short, and can be understood without its sentence."""
    words = _RELATIVE_CLAUSE.sub("", f"{clause} ").split()
    while words and words[0].lower() in _LINKS:
        del words[0]
    if not words or len(words) > _MOST_WORDS:
        return ""
    bare = [re.split("['’]", word.lower())[0] for word in words]
    is_cut_off = not _DANGLING.isdisjoint((bare[0], bare[-1])) or bare[-1] in _DETERMINERS
    is_adverb = len(bare) == 1 and _ADVERB.fullmatch(bare[0])
    points_back = not phrase_set("causes.pointers").isdisjoint(bare)
    return "" if is_cut_off or is_adverb or points_back or not terms(clause) else " ".join(words)


def _by_clauses(sentence: str) -> Iterator[Stated]:
    for pattern in listed_patterns("causes.clauses"):
        for cause, effect in re.findall(pattern, sentence):
            if all(re.search("[^\u3040-\u309f]", side) for side in (cause, effect)):  # More than particles.
                yield Stated(cause.strip(), "causes", effect.strip())
