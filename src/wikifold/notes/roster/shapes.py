"""Whether a few words look like a person, an organisation or a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache

from wikifold.language.letters import fold_text
from wikifold.language.people import has_known_surname, is_given_name
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import COMMON_WORDS, is_unspaced
from wikifold.names import is_generic_name
from wikifold.names.roles import is_organisation
from wikifold.notes.labels import classify
from wikifold.notes.model import Participant
from wikifold.text.patterns import lazy

EMOJI = r"[™®\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*|\d\ufe0f\u20e3"
"""One picture, or one part of a joined one, as people put them beside names."""
_NO_NAMES = phrase_set("roster.no_names")
_NAME = lazy(r"@?[^\W_][\w\s.'‘’\"“”・·\u0900-\u0dff-]{1,59}|[^\W\x00-\u2fff]")
_PROSE = lazy(rf"[?。]|{any_pattern('roster.prose')}")
_UNSPACED_PROSE = lazy(rf"\d|{any_pattern('roster.unspaced_prose')}")
_VERB = lazy(f"{any_pattern('speakers.verb_endings')}$")
_NOUN = lazy(f"(?<=...){any_pattern('speakers.noun_endings')}(?<=.{{7}})$")


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Whether `text` has the shape of one person's name or handle."""
    words = text.split()
    if len(words) > 6 or not _NAME.fullmatch(text) or is_generic_name(text) or classify(text):
        return False
    folded = [fold_text(word).rstrip(".") for word in words]
    if not phrase_set("roster.section_words").isdisjoint(folded):
        return False
    if is_unspaced(text):
        return len(text) <= 20 and not _UNSPACED_PROSE.search(text)
    if words[0][0].isdigit() and (len(words) > 1 or not re.search("[a-z]{3}", text)):
        return False
    particles = phrase_set("names.particles")
    lower = [word for word in words if word.islower() and word[0].isalpha() and word not in particles]
    if len(words) == 1 or not lower:
        is_body = folded[0] in COMMON_WORDS and re.search(r" [A-Z]{2,3}$", text)  # `Docs WG`
        return folded[0] not in _NO_NAMES and not is_body and not any(map(str.isdigit, words))
    is_everyday = any(word in COMMON_WORDS or _VERB.search(word) for word in lower)
    return len(words) <= 3 and _NO_NAMES.isdisjoint(folded) and not is_everyday


def is_prose(words: str) -> bool:
    """A sentence, such as `Budget - we agreed to wait`, whatever it has in brackets."""
    return bool(_PROSE.search(re.sub(r"\([^()]*\)", "", words) if "(" in words else words))


def is_known_name(name: str) -> bool:
    """Whether it starts as many names do."""
    return is_given_name(name.split()[0]) or has_known_surname(name)


def is_likely_person(person: Participant) -> bool:
    """For places where the shape of a name is not evidence enough."""
    first, *more = person.name.split()
    is_full = bool(more) and first.lower() not in COMMON_WORDS and not person.name.islower()
    return is_full or bool(person.handle or person.address) or is_known_name(person.name)


def are_surely_people(people: Sequence[Participant]) -> bool:
    """Whether names that no label vouches for are people. Few names are known, so a third will do."""
    known = sum(bool(who.handle or who.address) or is_known_name(who.name) for who in people)
    return known >= max(1, len(people) / 3)


def are_full_names(people: Sequence[Participant]) -> bool:
    """Whether each is two or three capitalised words that mean nothing else, as a name is in most places."""
    names = [who.name.split() for who in people]
    return len(names) > 1 and all(
        1 < len(name) <= 4 and name[0][0].isupper() and name[-1][0].isupper() and not is_everyday(name)
        for name in names
    )


def is_everyday(words: Sequence[str]) -> bool:
    lower = [word.lower() for word in words]
    is_common = any(word in COMMON_WORDS or word.removesuffix("s") in COMMON_WORDS for word in lower)
    return is_common or any(map(_NOUN.search, lower)) or is_organisation(" ".join(words))


def is_initials(piece: str, name: str) -> bool:
    """`Ann Lee (ALE)`: the letters by which the minutes will call her."""
    if not (2 <= len(piece) <= 3 and piece[0] == name[0] and piece[-1].isupper()):
        return False
    letters = iter(fold_text(name))
    fits = all(letter in letters for letter in piece.lower())
    first, last = name.split()[0], name.split()[-1]
    return piece[-1] == last[0] or piece == first.upper() or (fits and last[0] in piece)
