"""A note that is too long for one call is split on its structure, never cut off."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wikifold.notes.model import Passage

_SHORTEST_PIECE = 200


def split(passages: Sequence[Passage], fits: Callable[[Sequence[Passage]], bool]) -> list[Sequence[Passage]]:
    """Runs of passages, in order, that each fit or cannot be made smaller."""
    halves = [] if fits(passages) else halve(passages)
    return [part for half in halves for part in split(half, fits)] or [passages]


def halve(passages: Sequence[Passage]) -> list[Sequence[Passage]]:
    """Two halves, parted at the strongest boundary near the middle; none for one short passage."""
    if len(passages) == 1:
        only, middle = passages[0], len(passages[0].text) // 2
        middle = max(only.text.rfind(" ", middle // 2, middle), 0) or middle
        pieces = (only.text[:middle], only.text[middle:]) if len(only.text) > _SHORTEST_PIECE else ()
        return [[replace(only, text=piece)] for piece in pieces]
    count = len(passages)
    cut = min(
        range(max(1, count // 3), count - count // 3),
        key=lambda at: (_bond(passages[at - 1], passages[at]), abs(2 * at - count)),
    )
    return [passages[:cut], passages[cut:]]


def _bond(before: Passage, after: Passage) -> tuple[bool, int, bool]:
    """Lowest between files, then between sections, then between paragraphs."""
    shared = sum(a == b for a, b in zip((*before.topics, before.text), after.topics, strict=False))
    return before.file == after.file, shared, before.block == after.block
