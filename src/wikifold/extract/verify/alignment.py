"""Which word of the evidence each word of a claim stands for."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from wikifold.extract.verify.words import Word

GOVERNING = frozenset(
    {"not", "will", "wish", "propose", "consider", "should", "must", "maybe", "think", "expect"}
    | {"if", "ask", "try", "refuse", "oppose", "doubt", "almost"}
)
"""Meanings that decide whether the rest of a clause is asserted at all."""
_CONTEXT = 4


@dataclass
class Alignment:
    claim: list[Word]
    source: list[Word]
    frame: list[Word]
    """The speaker, topics and title: words a claim may use without their being in the passage."""
    speaker: frozenset[str]
    """Keys of the speaker's name."""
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
            if word.optional or word.meanings & GOVERNING:
                continue
            found = [other for key in {word.key, *word.meanings} for other in index[key] if same(word, other)]
            if not found:
                continue
            best = max(found, key=lambda other: (other not in taken, *self._likeness(word, other)))
            # A word that is only borrowed from the frame says nothing about the order of the passage.
            if not (self.framed(word) and self._likeness(word, best)[0] == 0 and self._repeated(word)):
                pairs[word] = best
                taken.add(best)
        return pairs

    def framed(self, word: Word) -> bool:
        return any(same(word, other) for other in self.frame)

    def _repeated(self, word: Word) -> bool:
        return sum(other.key == word.key for other in self.claim) > sum(
            other.key == word.key for other in self.source
        )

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
    if word.meanings & other.backs - {"free", "aux"}:
        return True
    # Stems would make Jan of Jane.
    if word.capitalised and other.capitalised and word.key == other.key:
        return (
            word.text.casefold() == other.text.casefold() or (word.position + other.position == 0 and word.past)
        )
    return word.key == other.key
