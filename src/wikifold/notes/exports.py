"""What meeting tools put into their Markdown: footers, clock headings and a heading for each turn."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wikifold.language.vocabulary import any_pattern, pairs, phrase_set
from wikifold.names import is_generic_name
from wikifold.notes.dates import written_date
from wikifold.notes.header import MEETING_WORDS, TOOL_PREFIX
from wikifold.notes.labels import classify
from wikifold.notes.letter import Cast
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.model import Participant
from wikifold.notes.roster.shapes import are_surely_people, is_name
from wikifold.text.patterns import lazy

_FURNITURE = lazy(f"(?i){any_pattern('exports.furniture')}")
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_TURN = lazy(rf"([^\d()]{{1,45}}?)[ ,–-]+\(?(\d{{4}}-\d\d-\d\d)[T ]({_CLOCK})[Z\d:+-]*\)?")


def tidy_export(lines: Sequence[Line]) -> Cast:
    """Corrects which lines are headings, and returns those that are the tool's own words."""
    cast: Cast = {}
    for line in lines:
        if len(line.words) < 200:
            is_clock = line.kind == "heading" and re.fullmatch(r"\d\d:\d\d:\d\d", line.words)
            if is_clock or _FURNITURE.match(line.words):
                line.kind, line.opens, cast[line.start] = "text", True, ("meta", "")
    opening = [line.words for line in lines[:3]]
    if opening and (
        TOOL_PREFIX.match(opening[0]) or phrase_set("exports.recap") & set(map(str.lower, opening))
    ):
        _mark_plain_headings(lines)
    return cast


def _mark_plain_headings(lines: Sequence[Line]) -> None:
    """A summary that was copied from an email has lost its heading marks."""
    if any(line.kind == "heading" for line in lines):
        return
    for line, below in pairwise(lines):
        is_short = (
            0 < len(line.words.split()) <= 10 and line.words[-1] not in ".?!,;" and ": " not in line.words
        )
        leads = (
            line is lines[0] or classify(line.words) or (below.words.endswith(".") and len(below.words) > 60)
        )
        if line.kind == "text" and line.opens and not line.depth and is_short and leads:
            line.kind, line.level, below.opens = "heading", 1 if line is lines[0] else BOLD_LEVEL, True


def turn_headings(lines: Sequence[Line]) -> tuple[Cast, tuple[Participant, ...]]:
    """Who says each line under headings such as `### Ada (2026-05-04T10:00:10Z)`, and the people named."""
    turns = {
        line.start: found
        for line in lines
        if line.kind == "heading" and (found := _TURN.fullmatch(line.words))
    }
    names = list(dict.fromkeys(turn[1] for turn in turns.values()))
    if len(turns) < 2 or not _is_one_conversation(list(turns.values()), names):
        return {}, ()
    cast: Cast = {}
    speaker = ""
    for line in lines:
        if turn := turns.get(line.start):
            speaker = pairs("exports.writer").get(turn[1].lower(), turn[1])
            line.kind, cast[line.start] = "text", ("meta", "")
        elif line.kind == "heading":
            speaker = ""
        elif speaker:
            cast[line.start] = (None, speaker)
    named = (name for name in names if name.lower() not in pairs("exports.writer"))
    return cast, tuple(Participant(name) for name in named if is_name(name) and not is_generic_name(name))


def _is_one_conversation(turns: list[re.Match[str]], names: list[str]) -> bool:
    """A day's meetings have times too, but round ones, and each has a title of its own."""
    days = [written.readings[0] for turn in turns if (written := written_date(turn[2]))]
    if not days or (max(days) - min(days)).days > 1 or any(map(MEETING_WORDS.search, names)):
        return False
    to_the_second = any(turn[3][5:].strip(":.0") for turn in turns)
    return to_the_second or (
        len(names) < len(turns) and (len(set(days)) == 1 or are_surely_people([*map(Participant, names)]))
    )
