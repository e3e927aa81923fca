"""Which matters of a huge note are read closely. Few are told, and close reading is most of a fold's time."""

from wikifold.extract.builtin.corrections import may_correct
from wikifold.extract.builtin.sentences import Sentence, promise_of
from wikifold.language.cues import cues_in
from wikifold.language.words import Wording
from wikifold.notes.matters import Matter

_HUGE_NOTE = 3000
"""In sentences. A day's transcript has fewer."""


def shortlist(matters: list[Matter], size: int) -> list[Matter]:
    """The `size` that promise most at a glance, and all that could take one of them back, in order."""
    if len(matters) <= size or sum(len(matter.passages) for matter in matters) <= _HUGE_NOTE:
        return matters
    promise, kept = [0.0] * len(matters), set()
    for at, matter in enumerate(matters):
        for passage, place in zip(matter.passages, matter.places, strict=True):
            wording = Wording(passage.text)
            sentence = Sentence(passage, place, wording, cues_in(wording), passage.speaker)
            promise[at] = max(promise[at], promise_of(sentence))
            if not (at in kept and at - 1 in kept) and may_correct(sentence):
                kept |= {max(0, at - 1), at}  # `Scrap that` is about whatever stands before it.
    kept.update(sorted(range(len(matters)), key=lambda at: -promise[at])[:size])
    return [matters[at] for at in sorted(kept)]
