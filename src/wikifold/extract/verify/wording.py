"""Does a sentence say only what its passages say?

The check is lexical and errs on the side of refusing: a refused wording costs little, because the
passage's own words take its place.
"""

from itertools import pairwise

from wikifold.extract.verify.alignment import Alignment
from wikifold.extract.verify.framing import cannot_stand_alone, is_verbatim, unframed
from wikifold.extract.verify.roles import changes_roles
from wikifold.extract.verify.stance import changes_stance
from wikifold.extract.verify.words import Word, read_words
from wikifold.notes.model import Passage


def wording_fault(text: str, passages: list[Passage], frame: str = "") -> str:
    """Why `passages` do not back `text`, or "". `frame` holds further words that it may use."""
    if cannot_stand_alone(text, passages[0]):
        return "it cannot be understood without the note"
    bare = unframed(text, passages, frame)
    if is_verbatim(text, passages[0]) or is_verbatim(bare, passages[0]):
        return ""
    aligned = _align(bare, passages, frame)
    return _adds_words(aligned) or changes_stance(aligned) or changes_roles(aligned)


def _align(text: str, passages: list[Passage], frame: str) -> Alignment:
    speakers = " ".join(passage.speaker for passage in passages)
    topics = ", ".join(topic for passage in passages for topic in passage.topics)
    return Alignment(
        claim=read_words(text),
        source=read_words(". ".join(passage.text for passage in passages)),
        frame=read_words(f"{speakers}, {topics}, {frame}"),
        speaker=frozenset(word.key for word in read_words(speakers)),
        task=any(passage.role == "action" for passage in passages),
    )


def speculates(text: str) -> bool:
    return any(
        "maybe" in word.meanings and word.text not in ("could", "possible") for word in read_words(text)
    )


def _adds_words(aligned: Alignment) -> str:
    for word in aligned.claim:
        if word.content and word not in aligned.pairs and not aligned.framed(word):
            kind = "a number" if word.number else "a name" if word.capitalised and word.position else "words"
            return f"it has {kind} that its passage lacks"
    if any(_stands_in(word, aligned) for word in aligned.claim) or _mixes_names(aligned):
        return "it puts one name or thing in the place of another"
    if any(_stray_ideograph(word, aligned) for word in aligned.pairs):
        return "it has words that its passage lacks"
    content = [word for word in aligned.source if word.content]
    if not aligned.pairs or _weight(set(aligned.pairs.values())) < min(2, _weight(set(content))):
        return "it shares too little with its passage"
    return ""


def _stands_in(word: Word, aligned: Alignment) -> bool:
    """A word of the frame where the passage has another: the topic's `MySQL` in `moved to Postgres`."""
    if not word.content or word in aligned.pairs:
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


def _stray_ideograph(word: Word, aligned: Alignment) -> bool:
    """An ideograph inside a compound is backed only together with a neighbour."""
    if not word.ideograph or word.meanings or aligned.framed(word):
        return False
    near = aligned.claim[max(word.position - 1, 0) : word.position + 2]
    neighbours = [other for other in near if other is not word and other.ideograph and other in aligned.pairs]
    at = aligned.pairs[word].position
    around = aligned.source[max(at - 1, 0) : at + 2]
    return (
        bool(neighbours)
        and sum(other.ideograph for other in around) > 1
        and not any(
            aligned.pairs[other].position - at == other.position - word.position for other in neighbours
        )
    )
