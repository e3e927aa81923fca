"""Which word of the evidence each word of a claim stands for."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from wikifold.verify.words import Word

_CONTEXT = 4


@dataclass
class Alignment:
    claim: list[Word]
    source: list[Word]
    frame: list[Word]
    """The speaker, topics and title: words a claim may use without their being in the passage."""
    speaker: frozenset[str]
    """Keys of the speaker's name."""
    voices: frozenset[str]
    """Keys of the people who may have said a passage that has no speaker."""
    task: bool
    """The passage is an action item: a plan, whatever its words."""

    @cached_property
    def pairs(self) -> dict[Word, Word]:
        """Claim word to source word, in the claim's order. Of equal words, the one in like company wins."""
        index: dict[str, list[Word]] = defaultdict(list)
        for word in self.source:
            for key in {word.key, *word.backs}:
                index[key].append(word)
        pairs: dict[Word, Word] = {}
        taken: set[Word] = set()
        for word in self.claim:
            if not word.content:
                continue
            found = [other for key in {word.key, *word.meanings} for other in index[key] if same(word, other)]
            # Each word of the passage backs one word of the claim.
            ranked = [other for other in found if other not in taken]
            if ranked and not (self.framed(word) and self._borrowed(word, ranked)):
                pairs[word] = max(ranked, key=lambda other: self._likeness(word, other))
                taken.add(pairs[word])
        return pairs

    def framed(self, word: Word) -> bool:
        return any(same(word, other) for other in self.frame)

    def _borrowed(self, word: Word, found: list[Word]) -> bool:
        """Taken from the frame, while the passage's own use of the word comes elsewhere in the claim."""
        repeated = sum(other.key == word.key for other in self.claim) > len(found)
        return repeated and not any(self._likeness(word, other)[0] for other in found)

    def _likeness(self, word: Word, other: Word) -> tuple[int, bool, int]:
        run = 0
        for step in (-1, 1):
            for distance in range(1, _CONTEXT):
                here, there = word.position + step * distance, other.position + step * distance
                inside = 0 <= here < len(self.claim) and 0 <= there < len(self.source)
                if not inside or self.claim[here].key != self.source[there].key:
                    break
                run += 1
        return run, word.key == other.key, -other.position


def same(word: Word, other: Word) -> bool:
    """Whether `other` is evidence for `word`."""
    # Stems would make Jan of Jane, but a sentence may open with `Fixed` for `Fix`.
    if word.key == other.key and word.capitalised and other.capitalised and not (word.past or other.past):
        return word.text.casefold() == other.text.casefold()
    return word.key == other.key or bool(word.meanings & other.backs)
