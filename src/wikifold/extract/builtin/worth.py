"""How much a sentence is worth to someone who has not read the note, and what type of claim it is."""

import re

from wikifold.claims import ClaimType
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import AUXILIARIES, has_clause, is_past, is_verb
from wikifold.language.words import STOP_WORDS, Wording, terms, tokens
from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

_DATE = lazy(r"\b(?:19|20)\d\d\b|\d+[年月日]|\b\d{1,2}/\d{1,2}\b|\bMay \d|\d May\b")
_QUANTITY = lazy(
    r"\d ?(?:%|percent|x\b|[万億人件回倍名])"
    r"|(?<![\w.#/-])(?!(?:19|20)\d\d\b)\d[\d,.]{0,15}[ -](?:[a-z]{3,} )?"
    r"(?:[a-z]+s|people|staff|million|billion|thousand|[kKMGT]B|ms)\b|\b(?:from|to|of) \d+,\d{3}"
)
_BREATH_WORDS = 20
# Trailing off, a list item, or another speaker cutting in.
_RAGGED = lazy(r"…|\.\.\.|^\d{1,2}[.)] |\([A-Z]\w+: |[<>]{2}")
# It answers another speaker, or leaves out the noun that the listeners knew.
_ALLUSION = lazy(
    r"\b(?:what|as|like) @?[\w-]+ (?:just )?(?:said|wrote|mentioned)\b|\b(?:new|other|those|these|the) ones\b"
    r"|\b(?:the|this|that) (?:other|previous|last|first) (?:one|point|option)\b"
)
_NAME = lazy(r"(?<=[\w,] )[A-Z][\w-]+|\b[A-Z]{2,}|[a-z][A-Z_][a-z]")
_POINTERS = word_set("it it's it'll its they they're they've they'll their them he he's his she she's her")
_DEMONSTRATIVES = word_set("this that that's these those")
_CONTINUATIONS = word_set("which because or otherwise such same both either neither instead then another")
_TIME_NOUNS = word_set("week month year quarter morning afternoon time spring summer autumn fall winter")
_PREAMBLE = word_set("i think believe guess feel mean agree like don't know if maybe")
_QUESTION_OPENERS = word_set("what how why who where")
_UNMARKED_QUESTION = lazy(
    r"(?i)(?:^(?:what|how|which) \w+|,) (?:can|do|should|could|are|is) (?:we|you|there)\b"
    r"|^any(?:one|\b.{0,40}) interested"
)
# This `it` points ahead, as in `it was agreed that`.
_EMPTY_IT = lazy(r"(?i)it(?: is| was|['’]s| would be| has been) (?:\w+ ){1,2}(?:that|to) ")
_JAPANESE_POINTER = lazy(
    r"(?:それ|これ|その|この|そこ|そう|こちら|そちら|上記|同[社氏]|彼|[とがをはに](?![\u3041-\u309f]))"
)


def is_question(wording: Wording) -> bool:
    if "?" in wording.text or "？" in wording.text or wording.text.rstrip("。").endswith(("か", "かな")):
        return True
    first, second, *_ = [*wording.words[:2], "", ""]
    asks = second in ("we", "you", "there", "it", "this", "that", "i", "anyone", "they")
    if first in AUXILIARIES:
        return asks
    return bool(_UNMARKED_QUESTION.search(wording.text)) or (
        first in _QUESTION_OPENERS and second in AUXILIARIES
    )


def leans_back(wording: Wording) -> bool:
    """Whether the sentence opens by pointing at something said before it."""
    if wording.unspaced:
        return bool(_JAPANESE_POINTER.match(wording.text))
    words = wording.words
    if _EMPTY_IT.match(wording.text):
        return False
    if words and words[0] in _CONTINUATIONS and words[0] != "both":
        return True
    start = next((at for at, word in enumerate(words[:5]) if word not in _PREAMBLE), 0)
    first, second, *_ = [*words[start : start + 2], "", ""]
    if first == "that" and start and second not in AUXILIARIES:
        return second in _POINTERS or second in _DEMONSTRATIVES
    return first in _POINTERS or (first in _DEMONSTRATIVES and second not in _TIME_NOUNS)


def loose_pointers(wording: Wording) -> int:
    """Pronouns that come before anything they could stand for, and a bare `this` or `that` anywhere."""
    count, nouns = -bool(_EMPTY_IT.match(wording.text)), 0
    for word, after in zip(wording.words, [*wording.words[1:], ""], strict=False):
        if word in _POINTERS or word in ("here", "there's"):
            count += nouns < 2 and word != "there's"
        elif word in _DEMONSTRATIVES and after not in _TIME_NOUNS:
            count += nouns < 4 and (word != "that" or not after or after in ("is", "one", "in", "for", "to"))
        elif word not in STOP_WORDS and not is_verb(word):
            nouns += 1
    return max(0, count)


def is_dated(wording: Wording) -> bool:
    return cues.TIME.within(wording) or bool(_DATE.search(wording.text))


def specifics(wording: Wording) -> int:
    """How many of a date, a quantity and a name the sentence has."""
    return is_dated(wording) + bool(_QUANTITY.search(wording.text)) + bool(_NAME.search(wording.text))


def is_deed(wording: Wording) -> bool:
    """Whether the sentence tells of something decided, promised or done, as a remark does not."""
    return _is_commitment(wording) or cues.DECISION.within(wording) or cues.REPORT.within(wording)


def _is_commitment(wording: Wording) -> bool:
    return cues.COMMITMENT.within(wording) or wording.words[:1] == ["will"]


def is_opinion(wording: Wording) -> bool:
    """Whether the sentence judges or sells more than it reports."""
    slant = 3 * cues.OPINION.count(wording) + cues.SLANT.count(wording) + wording.text.endswith("!")
    anchors = specifics(wording) + 2 * cues.ATTRIBUTION.within(wording) + cues.REPORT.within(wording)
    return slant > anchors


def worth(wording: Wording, topic: str, *, action: bool) -> float:
    """From 0 to 1. Decisions, commitments and concrete reports lead; vague talk trails."""
    size = len(wording.terms) * (0.9 if wording.unspaced else 1)
    gain = (
        0.4 * min(size, 9) / 9
        + 0.008 * min(size, 15)
        + 0.05 * specifics(wording)
        + 0.04 * bool(topic)
        + 0.07 * (not wording.terms.isdisjoint(terms(topic)))
        + 0.17 * cues.DECISION.within(wording)
        + 0.14 * (action or _is_commitment(wording))
        + 0.1 * cues.REPORT.within(wording)
        + 0.08 * cues.POSITION.within(wording)
    )
    is_fragment = not action and not has_clause(wording)
    return max(0.01, min(1.0, gain - _vagueness(wording) - _rambling(wording) - 0.2 * is_fragment))


def _vagueness(wording: Wording) -> float:
    """What a sentence loses for needing the room in which it was said."""
    return (
        0.12 * loose_pointers(wording)
        + 0.07 * cues.CROSS_TALK.count(wording)
        + 0.1 * bool(_ALLUSION.search(wording.text))
        + 0.2 * cues.SECOND_PERSON.within(wording)
        + 0.14 * cues.HEDGE.within(wording)
        + 0.05 * cues.MUSING.within(wording)
        + 0.04 * cues.OPINION.within(wording)
        + 0.15 * (wording.words[:1] in (["if"], ["like"], ["not"]))
        + 0.15 * bool(_RAGGED.search(wording.text))
    )


def _rambling(wording: Wording) -> float:
    """What a sentence loses for being speech that nobody tidied."""
    words = wording.words
    stretches = [
        tokens(stretch) for stretch in re.split(r"[,.;:()]| (?:and|but|so|because|that) ", wording.text)
    ]
    runs_on = any(
        len(each) > _BREATH_WORDS or sum(map(AUXILIARIES.__contains__, each)) > 2 for each in stretches
    )
    is_thin = not wording.unspaced and len(words) > 12 and len(wording.terms) < 0.4 * len(words)
    return 0.08 * cues.FILLER.count(wording) + 0.1 * is_thin + 0.1 * runs_on + 0.006 * max(0, len(words) - 28)


def claim_type(wording: Wording) -> ClaimType:
    if cues.ATTRIBUTION.within(wording):
        return "attribution"
    if cues.COMMITMENT.within(wording) and cues.VAGUE_PLAN.within(wording) and is_dated(wording):
        return "roadmap-commitment"
    if cues.COMPARISON.within(wording) and not re.search(r"(?:more|less|fewer) than \d", wording.text):
        return "comparative"
    if _QUANTITY.search(wording.text):
        return "quantitative"
    happened = cues.REPORT.within(wording) or any(map(is_past, wording.words))
    return "event" if happened and is_dated(wording) else "fact"
