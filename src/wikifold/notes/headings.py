"""Headings that have no heading mark. Their levels are below all of Markdown's."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wikifold.language.words import STOP_WORDS, is_unspaced
from wikifold.notes.labels import classify, split_label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.marks import STAMP
from wikifold.notes.roles import is_meta
from wikifold.notes.roster.shapes import is_prose
from wikifold.text.patterns import lazy

LABEL_LEVEL = BOLD_LEVEL + 1
"""A label such as `Next steps:` governs the list under it and no more."""
PLAIN_LEVEL = BOLD_LEVEL + 2

_EMOJI = r"(?:(?![ -~])\W)+ ?"
_DECORATED = lazy(
    rf"(?:{_EMOJI})?(?:\*\*|__)[^*_.。]{{1,80}}(?:\*\*|__):? ?(?:{STAMP})?\\?"
    rf"|(?:{_EMOJI})?[^.。:*]{{1,60}} (?=[(\[][\d:]+ ?[-–]){STAMP}"
)
_BARE = lazy(rf"(?:{_EMOJI})?(?:\d\d?[.)] )?[^\W\d_][^.!?:;,。、：|<>=]{{1,79}}")
_JOTTED_TITLE = lazy(r"[a-z]{2,20}(?: [a-z]{2,20})?(?: \([^()]{1,40}\))?")


def unmarked_headings(lines: Sequence[Line]) -> dict[int, int]:
    """The level of each such heading, by where its line starts."""
    levels: dict[int, int] = {}
    doubtful: dict[int, int] = {}
    previous = None
    for line, below in pairwise(lines):
        may_head = line.opens or (previous and (previous.start in levels or classify(previous.words)))
        previous = line
        if (
            not may_head
            or line.kind != "text"
            or line.item
            or line.depth
            or line.quote
            or len(line.words) > 100
        ):
            continue
        if _DECORATED.fullmatch(line.source) and len(line.words.split()) <= 12:
            levels[line.start] = BOLD_LEVEL
        elif _heads_list(line, below) or _heads_jottings(line, below):
            levels[line.start] = LABEL_LEVEL
        elif _is_bare(line) and _is_paragraph(below, line):
            (levels if _is_title_case(line.words) else doubtful)[line.start] = PLAIN_LEVEL
    # One short line above a sentence may be a jotting. Several are how the note is laid out.
    return levels | doubtful if len(doubtful) > 1 or PLAIN_LEVEL in levels.values() else levels


def _is_bare(line: Line) -> bool:
    words = line.words
    if not _BARE.fullmatch(words) or words[0].islower() or len(words.split()) > 9 or is_prose(words):
        return False
    return not (is_unspaced(words) and len(words) > 16) and not split_label(line)[0] and not is_meta(line)


def _heads_list(line: Line, below: Line) -> bool:
    return _is_bare(line) and below.item and len(line.words.split()) <= 4 and not _has_verb(line.words)


def _heads_jottings(line: Line, below: Line) -> bool:
    """Someone who types no capitals puts a word or two straight above what belongs to it."""
    is_above = below.kind == "text" and (below.item or (not below.opens and below.words[:1].islower()))
    is_one_word = below.item or " " not in line.words.partition(" (")[0]
    is_title = is_one_word and bool(_JOTTED_TITLE.fullmatch(line.words))
    return is_above and is_title and not _has_verb(line.words)


def _is_paragraph(below: Line, line: Line) -> bool:
    """Longer than the line above it by far, so that line did not wrap."""
    is_long = len(below.words) >= 1.5 * len(line.words) and (
        below.words.endswith((".", "。")) or ". " in below.words
    )
    return below.kind == "text" and not below.item and not below.words[:1].islower() and is_long


def _is_title_case(words: str) -> bool:
    telling = [word for word in words.split() if word not in STOP_WORDS]
    return len(telling) > 1 and not any(map(str.islower, telling)) and not is_unspaced(words)


def _has_verb(words: str) -> bool:
    return bool(re.search(r" [a-z]+ed\b|\d", words)) or (
        is_unspaced(words) and "\u3041" <= words[-1] <= "\u3096"
    )
