"""Which lines of a paragraph are one thought that wrapped, and which each stand alone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from wikifold.language.vocabulary import any_pattern
from wikifold.notes.labels import split_label
from wikifold.notes.lines import Line
from wikifold.notes.marks import PLANNING
from wikifold.text.patterns import lazy

_UNFINISHED = lazy(rf"(?:[,、]|\b{any_pattern('tools.unfinished')})$")
_FINISHED = lazy(r"[.!?:。！？][\"”’')\]」]*$")
_NARROWEST_WRAP = 55
_WIDEST_WRAP = 125


def runs(lines: Sequence[Line], stands_apart: Callable[[Line, Line], bool]) -> Iterator[list[Line]]:
    """The lines, with those that wrap joined. `stands_apart` knows of other reasons to part two lines."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end].opens or lines[end].kind != "text":
            yield from _paragraph_runs(lines[start:end], stands_apart)
            start = end


def is_unfinished(line: Line) -> bool:
    return bool(_UNFINISHED.search(line.words[-9:]))


def _paragraph_runs(lines: Sequence[Line], stands_apart: Callable[[Line, Line], bool]) -> list[list[Line]]:
    joined = [[lines[0]]]
    jotted = len(lines) > 1 and _is_jotted(lines)
    for line in lines[1:]:
        previous = joined[-1][-1]
        if PLANNING.match(line.source) or (
            _wraps(previous, line, jotted) and not stands_apart(previous, line)
        ):
            joined[-1].append(line)
        else:
            joined.append([line])
    return joined


def _is_jotted(lines: Sequence[Line]) -> bool:
    """A thought a line: the lines are ragged, as wrapped ones are not, and none closes with a full stop."""
    if not lines[0].item and lines[0].words[:1].islower():
        return not _fills_a_width(lines)
    widths = [_width(line.words) for line in lines if split_label(line)[1]]
    if lines[0].item or len(widths) < 3 or any(_FINISHED.search(line.words[-5:]) for line in lines):
        return False
    return min(widths[:-1]) < 0.6 * max(widths) or max(widths) < _NARROWEST_WRAP


def _fills_a_width(lines: Sequence[Line]) -> bool:
    """Whether each line ends where the next word would not have fitted."""
    width = max(len(line.source) for line in lines)
    room = (width - len(line.source) - len(below.source.partition(" ")[0]) for line, below in pairwise(lines))
    return len(lines) > 2 and _NARROWEST_WRAP <= width <= _WIDEST_WRAP and max(room) < 4


def _wraps(previous: Line, line: Line, jotted: bool) -> bool:
    label = split_label(line)[0]
    if not previous.words or (
        label and line.words != label and len(label.split()) <= 3 and not label[0].islower()
    ):
        return False
    if line.words.startswith("http") and previous.words.endswith((".", ":")):
        return False
    if is_unfinished(previous) or (line.words[:1].islower() and not jotted):
        return True
    if jotted or previous.source.endswith((")", "\\", "<br>")):
        return False
    # An editor wraps what is typed, links and all.
    return _width(previous.source) >= _NARROWEST_WRAP and _width(previous.words) <= _WIDEST_WRAP


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (char > "\u2fff") for char in text[:200])
