"""Does a sentence say only what its passages say?

The check is lexical and errs on the side of refusing: a refused wording costs little, because the
passage's own words take its place.
"""

from collections.abc import Sequence

from wikifold.extract.verify.alignment import GOVERNING, Alignment, same
from wikifold.extract.verify.roles import changes_roles
from wikifold.extract.verify.stance import changes_stance
from wikifold.extract.verify.words import Word, read_words
from wikifold.notes.model import Passage

_END = " .。"


def wording_fault(text: str, passages: Sequence[Passage], frame: str = "") -> str:
    """Why `passages` do not back `text`, or "". `frame` holds further words that it may use."""
    if _verbatim(text, passages[0]) and len(passages) == 1:
        return ""
    speakers = " ".join(passage.speaker for passage in passages)
    topics = ", ".join(topic for passage in passages for topic in passage.topics)
    aligned = Alignment(
        claim=read_words(_without_topic(text, passages[0])),
        source=read_words(". ".join(passage.text for passage in passages)),
        frame=read_words(f"{speakers}, {topics}, {frame}"),
        speaker=frozenset(word.key for word in read_words(speakers)),
        task=any(passage.role == "action" for passage in passages),
    )
    return _adds_words(aligned) or changes_stance(aligned) or changes_roles(aligned)


def speculates(text: str) -> bool:
    return any("maybe" in word.meanings and word.key not in ("could", "possibl") for word in read_words(text))


def own_words(passage: Passage) -> str:
    """A passage as a line, with its speaker."""
    return f"{passage.speaker}: {passage.text}" if passage.speaker else passage.text


def _without_topic(text: str, passage: Passage) -> str:
    for topic in passage.topics:
        for lead in (f"On {topic}: ", f"{topic}: "):
            if text.startswith(lead) and not passage.text.startswith(lead):
                return text[len(lead) :]
    return text


def _verbatim(text: str, passage: Passage) -> bool:
    text = _without_topic(text, passage).rstrip(_END)
    body = passage.text.rstrip(_END)
    leads = ("", *(f"{passage.speaker}{verb} " for verb in (":", " said:", " said") if passage.speaker))
    return bool(body) and any(text == lead + body for lead in leads)


def _adds_words(aligned: Alignment) -> str:
    for word in aligned.claim:
        if word.optional or word.meanings & GOVERNING or word in aligned.pairs:
            continue
        if not aligned.framed(word) and not any(same(word, other) for other in aligned.source):
            kind = "a number" if word.number else "a name" if word.capitalised and word.position else "words"
            return f"it has {kind} that its passage lacks"
    if any(_stray_ideograph(word, aligned) for word in aligned.pairs):
        return "it has words that its passage lacks"
    content = [word for word in aligned.source if not word.optional and not word.meanings & GOVERNING]
    if not aligned.pairs or _weight(set(aligned.pairs.values())) < min(2, _weight(set(content))):
        return "it shares too little with its passage"
    return ""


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
