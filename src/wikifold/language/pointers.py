"""Whether a sentence can be understood away from the ones around it."""

from wikifold.language.grammar import AUXILIARIES, is_verb
from wikifold.language.vocabulary import phrase_set, phrases
from wikifold.language.words import STOP_WORDS, Wording
from wikifold.text.patterns import lazy

_POINTERS = phrase_set("grammar.pointers")
_DEMONSTRATIVES = phrase_set("grammar.demonstratives")
_TIME_NOUNS = phrase_set("grammar.time_nouns")
# This `it` points ahead, as in `it was agreed that`.
_EMPTY_IT = lazy(r"(?i)it(?: is| was|['’]s| would be| has been) (?:\w+ ){1,2}(?:that|to) ")
_OPINION_OPENER = lazy(r"(?i)(?:I (?:don't )?(?:think|believe|guess|feel|agree)(?: that| like)?|maybe|if) ")


def is_question(wording: Wording) -> bool:
    text = wording.text.rstrip("。) ")
    if text.endswith(("?", "？")) or (
        wording.unspaced and text.endswith(phrases("grammar.question_endings"))
    ):
        return True
    first, second, *_ = [*wording.words[:2], "", ""]
    if first in AUXILIARIES:
        return second in ("we", "you", "there", "it", "this", "that", "i", "anyone", "they")
    is_unpunctuated = first in ("who", "whose") and not text.endswith(".")
    return is_unpunctuated or (first in phrase_set("grammar.question_words") and second in AUXILIARIES)


def leans_back(wording: Wording) -> bool:
    """Whether the sentence opens by pointing at something said before it."""
    if wording.unspaced:
        return wording.text.startswith(phrases("grammar.unspaced_pointers"))
    if _EMPTY_IT.match(wording.text):
        return False
    opener = _OPINION_OPENER.match(wording.text)
    start = len(opener[0].split()) if opener else 0
    first, second, *_ = [*wording.words[start : start + 2], "", ""]
    is_pointer = first in _POINTERS or (first in _DEMONSTRATIVES and second not in _TIME_NOUNS)
    return is_pointer or first in phrase_set("grammar.continuations")


def is_proviso(wording: Wording) -> bool:
    """Whether it is only a condition, without which the sentence before it promises too much."""
    opens = wording.text.lower().startswith(tuple(f"{words} " for words in phrases("grammar.provisos")))
    return opens and ", " not in wording.text.partition(", otherwise")[0]


def loose_pointers(wording: Wording) -> int:
    """Pronouns that come before anything they could stand for."""
    count, nouns = -bool(_EMPTY_IT.match(wording.text)), 0
    for word, after in zip(wording.words, [*wording.words[1:], ""], strict=False):
        if word in _POINTERS or word == "here":
            count += nouns < 2
        elif word in _DEMONSTRATIVES and after not in _TIME_NOUNS:
            count += nouns < 4 and (word != "that" or not after or after in ("is", "one", "in", "for", "to"))
        elif nouns < 4 and word not in STOP_WORDS and not is_verb(word):
            nouns += 1
    return max(0, count)
