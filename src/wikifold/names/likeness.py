"""How alike two different names are: 0 for "not worth asking", up to 1.

A reviewer may merge without reading, so every word of the shorter name has to be accounted for.
Sharing a first name, a surname or `Capital` is never enough.
"""

import re
from functools import lru_cache

from wikifold.language.letters import HAN
from wikifold.language.people import other_forms
from wikifold.language.vocabulary import any_phrase, pairs, phrase_set
from wikifold.language.words import COMMON_WORDS
from wikifold.names.keys import GENERATIONS
from wikifold.names.legal import is_legal_word
from wikifold.names.words import is_unspaced
from wikifold.text.patterns import lazy

DESCRIPTORS = phrase_set("organisations.descriptors")
CONTRASTS = phrase_set("organisations.contrasts")
JOINING_WORDS = phrase_set("organisations.joining")

_OLD_LETTERS = str.maketrans(pairs("names.old_letters"))
_SOUNDS = (
    ("x", "ks"), ("ph", "f"), ("ck|q|c(?![eihy])", "k"), ("w", "v"), ("[yj]", "i"), ("(?<=[^sc])h", ""),
    ("ou|oo", "u"), ("ee", "i"), ("(?<=[aou])e", ""), ("z", "s"), ("rn", "m"), ("^(?:ben|ibn)$", "bin"),
    (r"(.)\1", r"\1"),
)  # fmt: skip
_NOT_NICKNAMES = COMMON_WORDS - phrase_set("names.everyday_nicknames")
_LAST_DESCRIPTOR = lazy(f"{any_phrase('organisations.descriptors')}$")
_ROMAN = lazy(r"x{0,3}(?:ix|iv|v?i{0,3})")


def is_short_form(short: str, full: str) -> bool:
    """`Bob` for Robert, or `Niko` for Nikolai; but `Eric` is not short for Erica."""
    if len(short) < 3 or short in _NOT_NICKNAMES or not short.isascii():
        return False
    if full.startswith(short) and len(full) - len(short) < 2:
        return False
    if full in other_forms(short):
        return len(short) <= len(full)
    return full.startswith(short) and not (other_forms(short) and other_forms(full))


def romanised(text: str) -> str:
    """Latin letters for Cyrillic, Greek, Arabic and the like. Chinese, Japanese and Korean stay."""
    if text.isascii():
        return text
    if re.search(f"[{HAN}\u3041-\u30ff\uac00-\ud7af]", text):
        return text.translate(_OLD_LETTERS)
    from anyascii import anyascii

    return re.sub(r"[^a-z0-9 @|]", "", anyascii(text).lower())


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = lazy(spelling).sub(sound, word)
    return word


def _is_misspelling(a: str, b: str) -> bool:
    """Short words differ by one letter all the time (Wang, Yang), so they get less room."""
    from rapidfuzz.distance import OSA

    shortest = min(len(a), len(b))
    distance = OSA.distance(a, b, score_cutoff=4)
    if shortest < 3 or distance > 4 or not (a + b).isascii() or a[-1].isdigit() or b[-1].isdigit():
        return False
    if distance == 1 and (shortest > 4 or sorted(a) == sorted(b) or (shortest == 4 and _is_slip(a, b))):
        return True
    if distance == 2 and shortest >= 7 and a[0] == b[0]:
        return True
    a, b = _sound(a), _sound(b)
    return a == b or (shortest >= 6 and a[0] == b[0] and OSA.distance(a, b) == 1)


def _is_slip(a: str, b: str) -> bool:
    """For four letters with one wrong: not two words, nor two syllables such as Chen and Chan."""
    if len(a) != len(b) or not (a + b).isalpha():
        return True
    return a[0] == b[0] and not COMMON_WORDS.issuperset((a, b)) and not a.endswith(("n", "ng", "o", "i", "a"))


def _word_likeness(a: str, b: str) -> float:
    if a == b:
        return 1
    short, full = sorted((a, b), key=len)
    if len(short) == 1:
        return 0.6 if full[0] == short and short.isalpha() else 0
    if is_short_form(short, full) or is_short_form(full, short):
        return 0.8
    if not _is_misspelling(a, b):
        return 0.7 if {a, b} == {"al", "el"} else 0
    return 0 if _are_two_names(a, b) else 0.7


def _are_two_names(a: str, b: str) -> bool:
    """Two names in their own right (Maria, Mario) are two people, unless they sound the same."""
    distinct = other_forms(a) and other_forms(b) and _sound(a) != _sound(b)
    gendered = a[:-1] == b[:-1] and {a[-1], b[-1]} == {"a", "o"}
    return bool(distinct or gendered)


def person_likeness(a: list[str], b: list[str]) -> float:
    generations = [GENERATIONS.intersection(name[1:]) for name in (a, b)]
    if all(generations) and generations[0] != generations[1]:
        return 0
    a, b = ([name[0], *(word for word in name[1:] if word not in GENERATIONS)] for name in (a, b))
    if "".join(a) == "".join(b):
        return 1
    if is_unspaced("".join(a + b)):
        short, full = sorted(("".join(a), "".join(b)), key=len)
        return 0.5 if len(short) > 1 and (full.startswith(short) or full.endswith(short)) else 0
    a, b = sorted((a, b), key=len)
    if len(b) > 1 and "".join(a) in ("".join(word[0] for word in b), b[0][0] + b[-1][0]):
        return 0.3
    likeness = _one_word_likeness(a[0], b) if len(a) == 1 else _aligned_likeness(a, b)
    return likeness or (0.4 if _is_one_slip_apart(a, b) else 0)


def _is_one_slip_apart(a: list[str], b: list[str]) -> bool:
    """The same long name but for a space and a letter, or for the spelling of one word among three."""
    from rapidfuzz.distance import OSA, Indel

    one, other = "".join(a), "".join(b)
    if len(a) == len(b):
        differing = [pair for pair in zip(a, b, strict=True) if pair[0] != pair[1]]
        if len(a) < 3 or a[0] != b[0] or len(differing) != 1 or _are_two_names(*differing[0]):
            return False
        return Indel.normalized_similarity(*differing[0]) >= 0.7 or Indel.distance(one, other) == 1
    return len(one) > 9 and OSA.distance(_sound(one), _sound(other)) <= 1


def _one_word_likeness(word: str, name: list[str]) -> float:
    if len(word) < 2:
        return 0
    if len(name) == 1:
        return _word_likeness(word, name[0]) / 2 if len(name[0]) > 1 else 0
    if word in (name[0], name[-1]):
        return 0.5
    if word in (name[0][0] + name[-1], name[0] + name[-1][0], name[0] + name[-1]):
        return 0.4
    return 0.3 if is_short_form(word, name[0]) else 0


def _aligned_likeness(short: list[str], full: list[str]) -> float:
    left, scores = list(full), []
    for word in sorted(short, key=lambda word: (word not in full, -len(word))):
        score, match = max((_word_likeness(word, other), other) for other in left)
        if not score:
            return 0
        left.remove(match)
        scores.append(score)
    # `Mary Ann` and `Mary Ann Lee` may be one person; `J. Lee` and `Lee Jones` are not.
    crossed = 0.6 in scores and not _word_likeness(short[0], full[0]) and len(short[0]) == 1
    if crossed or max(scores) < 0.7:
        return 0
    return sum(scores) / len(scores) - 0.02 * len(left)


def title_likeness(a: list[str], b: list[str]) -> float:
    """For organisations, themes and every other kind. Legal forms are already off."""
    a, b = (_standardised([word for word in name if not is_legal_word(word)] or name) for name in (a, b))
    if "".join(a) == "".join(b):
        return 1 if re.findall(r"\d+", " ".join(a)) == re.findall(r"\d+", " ".join(b)) else 0
    if _is_acronym(a, b) or _is_acronym(b, a):
        return 0.5
    if _markers(a) != _markers(b):
        return 0
    short, full = sorted(([word for word in name if word not in JOINING_WORDS] for name in (a, b)), key=len)
    left, misspelt = list(full), 0
    backing = len(short) - 1 if len(short) == len(full) and len(set(short) - set(full)) == 1 else 0
    for word in sorted(short, key=lambda word: word not in full):
        match = (
            word
            if word in left
            else next((other for other in left if _is_variant(word, other, backing)), None)
        )
        if match is None:
            return _unsplit_likeness(short, full)
        left.remove(match)
        misspelt += match != word
    own_words = [word for word in short if word not in DESCRIPTORS]
    extra = [word for word in left if word not in DESCRIPTORS]
    if (left and not own_words) or len(extra) > len(own_words) // 2:
        return 0
    return max(0.1, 0.9 - 0.1 * (misspelt + len(left)))


def _unsplit_likeness(short: list[str], full: list[str]) -> float:
    """`OpenWidget Foundation` and `Open Widget`: the same once spaces and descriptors are gone."""
    a, b = ("".join(word for word in name if word not in DESCRIPTORS) for name in (short, full))
    if is_unspaced(a + b):
        a, b = (_LAST_DESCRIPTOR.sub("", name) for name in (a, b))
        return 0.6 if a == b else 0
    # `Orvo Labs` and `Orvo Systems` each say something that the other does not.
    clash = all(DESCRIPTORS.intersection(one) - set(other) for one, other in ((short, full), (full, short)))
    return 0.6 if a and a == b and not clash else 0


def _standardised(name: list[str]) -> list[str]:
    """With numbers in digits, and words that have a usual abbreviation abbreviated."""
    text = f" {' '.join(name)} "
    for phrase, abbreviation in pairs("organisations.abbreviations").items():
        text = text.replace(f" {phrase} ", f" {abbreviation} ")
    parts: list[str] = []
    tens = 0
    for word in text.split():
        number = int(pairs("words.numbers").get(word, 0))
        if tens and 0 < number < 10:
            parts.pop()
            number += tens
        parts.append(str(number or word))
        tens = number if number >= 20 and number % 10 == 0 else 0
    return parts


def _is_variant(a: str, b: str, backing: int) -> bool:
    """A word gets more room when all the other words agree; `backing` is how many those are."""
    from rapidfuzz.distance import OSA

    short, full = sorted((a, b), key=len)
    if full in (short + "s", short[:-1] + "ies"):
        return True
    if short in DESCRIPTORS and full in DESCRIPTORS and full.startswith(short[:-1]):
        return True
    if COMMON_WORDS.issuperset((a, b)):
        return False
    room = 0 if len(short) < 3 or not (a + b).isascii() else 1 if len(short) + min(backing, 2) < 7 else 2
    return _is_misspelling(a, b) or (backing > 0 and OSA.distance(a, b) <= room)


def _is_acronym(short: list[str], full: list[str]) -> bool:
    spellings = (full, [word for word in full if word not in JOINING_WORDS])
    return any(len(name) > 1 and "".join(short) == "".join(word[0] for word in name) for name in spellings)


def _markers(name: list[str]) -> list[str]:
    """What tells one of a series from the next: numbers, letters, compass points."""
    marks = [word for word in name[1:] if _ROMAN.fullmatch(word) or (len(word) == 1 and word.isascii())]
    marks = [mark for mark in marks if not mark.isdigit()]
    return re.findall(r"\d+", " ".join(name)) + sorted(marks + [word for word in name if word in CONTRASTS])
