"""Does a sentence say only what its passages say?

The check is lexical and errs on the side of refusing: a refused wording costs little, because
`builtin`'s line takes its place.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from wikifold.notes.model import Passage
from wikifold.verify.alignment import Alignment
from wikifold.verify.framing import adds_signs, cannot_stand_alone, is_verbatim
from wikifold.verify.lexicon import hedge_stems
from wikifold.verify.roles import changes_roles
from wikifold.verify.stance import changes_stance
from wikifold.verify.words import Word, clauses_of, read_words

_NO_GUESS = ("could", "possible", "possibility")


class Frame(NamedTuple):
    """Words from outside its passages that a claim may use."""

    people: str = ""
    organisations: str = ""
    title: str = ""


_NO_FRAME = Frame()


def wording_fault(text: str, passages: list[Passage], frame: Frame = _NO_FRAME) -> str:
    """Why `passages` do not back `text`, or ""."""
    if cannot_stand_alone(text, passages[0]):
        return "it cannot be understood without the note"
    if is_verbatim(text, passages[0]):
        return ""
    if adds_signs(text, passages, ", ".join(frame)):
        return "it has signs that its passage lacks"
    aligned = _align(text, sorted(passages, key=lambda passage: passage.id), frame)
    return _adds_words(aligned) or changes_stance(aligned) or changes_roles(aligned)


def _align(text: str, passages: list[Passage], frame: Frame) -> Alignment:
    speakers = " ".join(passage.speaker for passage in passages if passage.speaker)
    topics = [topic for passage in passages for topic in passage.topics if topic != frame.title]
    # In `Call with Orvo`, not all that is said is about Orvo.
    around = [speakers, *topics, frame.people, frame.organisations, "" if speakers else frame.title]
    return Alignment(
        claim=read_words(text),
        source=read_words(". ".join(passage.text for passage in passages)),
        frame=read_words(", ".join(around)),
        speaker=frozenset(word.key for word in read_words(speakers)),
        voices=frozenset(word.key for word in read_words(frame.people)),
        task=any(passage.role == "action" for passage in passages),
    )


def speculates(text: str) -> bool:
    text = re.sub(r"\bMay (?=\d)", "", text)
    lowered = text.lower()
    return any(hedge in lowered for hedge in hedge_stems()) and any(
        "maybe" in word.meanings and word.text not in _NO_GUESS for word in read_words(text)
    )


def _adds_words(aligned: Alignment) -> str:
    for word in aligned.claim:
        if word.content and not (word in aligned.pairs or aligned.framed(word) or _carries(word, aligned)):
            kind = "a number" if word.number else "a name" if word.capitalised and word.position else "words"
            return f"it has {kind} that its passage lacks"
    if any(_stands_in(word, aligned) for word in aligned.claim) or _mixes_names(aligned):
        return "it puts one name or thing in the place of another"
    if any(_stray_ideograph(word, aligned) or _stray_synonym(word, aligned) for word in aligned.pairs):
        return "it has words that its passage lacks"
    if any(_says_something_else(clause, aligned) for clause in clauses_of(aligned.claim)):
        return "it has words that its passage lacks"
    content = [word for word in aligned.source if word.content]
    if not aligned.pairs or _weight(set(aligned.pairs.values())) < min(2, _weight(set(content))):
        return "it shares too little with its passage"
    return ""


def _says_something_else(clause: list[Word], aligned: Alignment) -> bool:
    """Words that need no evidence one by one can still add up to `and he did it to her`."""
    if any(not word.optional or "say" in word.meanings for word in clause):
        return False
    known = {word.key for word in aligned.source}
    new = [word for word in clause if word.key not in known]
    return any("aux" in word.meanings for word in new) or sum(word.hiragana for word in new) > 2


def _carries(verb: Word, aligned: Alignment) -> bool:
    """`ran a test` for `tested`: a verb that only carries its noun, and takes no other verb's place."""
    noun = next((word for word in aligned.claim[verb.position + 1 :] if word.content), None)
    if "carrier" not in verb.backs or noun not in aligned.pairs:
        return False
    used = set(aligned.pairs.values())
    clause = [word for word in aligned.source if word.clause == aligned.pairs[noun].clause]
    done = any(word.past or word.key in ("was", "were", "been") for word in clause)
    return done == verb.past and all(word in used for word in clause if word.content)


def _stands_in(word: Word, aligned: Alignment) -> bool:
    """A word of the frame where the passage has another: the topic's `MySQL` in `moved to Postgres`."""
    if not word.content or word in aligned.pairs or _carries(word, aligned):
        return False
    used = set(aligned.pairs.values())
    here = _neighbours(word, aligned.claim)
    return any(
        other.content and other not in used and here & _neighbours(other, aligned.source)
        for other in aligned.source
    )


def _neighbours(word: Word, words: list[Word]) -> set[tuple[int, str]]:
    near = words[max(word.position - 1, 0) : word.position + 2]
    return {(other.position - word.position, other.key) for other in near if other is not word}


def _mixes_names(aligned: Alignment) -> bool:
    """`Ann Lund`, made of `Ann Berg` and `Bo Lund`."""
    known = _name_pairs(aligned.source) | _name_pairs(aligned.frame)
    firsts, lasts = {first for first, _ in known}, {last for _, last in known}
    return any(first in firsts or last in lasts for first, last in _name_pairs(aligned.claim) - known)


def _name_pairs(words: list[Word]) -> set[tuple[str, str]]:
    return {
        (first.key, last.key)
        for first, last in pairwise(words)
        if first.clause == last.clause
        and all(word.capitalised and word.content for word in (first, last))
        and not first.meanings
    }


def _weight(words: set[Word]) -> float:
    return sum(0.5 if word.ideograph else 1 for word in words)


def _stray_synonym(word: Word, aligned: Alignment) -> bool:
    """A synonym must stand among the words that its original stands among."""
    other = aligned.pairs[word]
    if word.key == other.key or "because" in word.meanings or other.optional:
        return False
    company = {
        was.clause for now, was in aligned.pairs.items() if now.clause == word.clause and now is not word
    }
    alone = not any(
        each.content and each.clause == other.clause for each in aligned.source if each is not other
    )
    return bool(company) and other.clause not in company and not alone


def _stray_ideograph(word: Word, aligned: Alignment) -> bool:
    """An ideograph inside a compound is backed only together with a neighbour."""
    if not word.ideograph or word.meanings or aligned.framed(word):
        return False
    near = aligned.claim[max(word.position - 1, 0) : word.position + 2]
    neighbours = [other for other in near if other is not word and other.ideograph and other in aligned.pairs]
    at = aligned.pairs[word].position
    around = aligned.source[max(at - 1, 0) : at + 2]
    if not neighbours or sum(other.ideograph for other in around) <= 1:
        return False
    return all(aligned.pairs[other].position - at != other.position - word.position for other in neighbours)
