"""Several meetings in one file: rolling minutes with dated headings, and the meetings of one day."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.notes.dates import WrittenDate, without_date, written_date
from wikifold.notes.header import MEETING_WORDS
from wikifold.notes.labels import classify, label_of, split_label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.roles import is_meta
from wikifold.text.patterns import lazy

_BACK_MATTER = lazy(rf"(?i)\W*{any_pattern('rolling.back_matter')}")
_TIMELINE = lazy(f"(?i){any_pattern('rolling.timeline')}")
_UPCOMING = lazy(f"(?i){any_phrase('dates.upcoming')}")
_YEAR = rf"\d{{4}}{any_phrase('dates.year_mark')}?"
SHARED_LINES = 20
"""How much of the top of rolling minutes each meeting carries: a notice there holds for all of them."""
_ROSTER_WITHIN = 6
_MANY = 4
"""With this many dated sections, a roster above them lists the regulars, not one meeting."""
_CONTAINER = lazy(rf"(?i)(?:q\d |[^\W\d]+ )?{_YEAR}(?: q\d)?|{any_pattern('rolling.container')}")


class Meeting(NamedTuple):
    written: WrittenDate
    lines: Sequence[Line]
    """Its heading comes first."""


def find_meetings(lines: Sequence[Line], name: str, year: int | None) -> list[Meeting]:
    """The dated sections in file order; none when they are only part of an ordinary note.

    `name` is the file's name and stated title, and `year` completes headings that leave it out.
    """
    headings = [at for at, line in enumerate(lines) if line.kind == "heading" and not line.quote]
    dated = _dated(lines, headings, year) or _dated(lines, _typed_dates(lines), year)
    levels = Counter(lines[at].level for at in dated)
    level = min((level for level, number in levels.items() if number > 1), default=min(levels, default=0))
    starts = [at for at in dated if lines[at].level == level]
    if not starts:
        return []
    meetings = [
        Meeting(dated[start], _section(lines[start:end]))
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    return meetings if _are_meetings(meetings, lines, starts[0], name) else []


def name_units(dates: Sequence[date]) -> list[str]:
    """A repeated date is numbered from the old end of the file, so a new meeting renames nothing."""
    step = -1 if dates[0] > dates[-1] else 1
    seen: Counter[date] = Counter()
    units = []
    for day in dates[::step]:
        seen[day] += 1
        units.append(day.isoformat() + (f"-{seen[day]}" if seen[day] > 1 else ""))
    return units[::step]


def _typed_dates(lines: Sequence[Line]) -> list[int]:
    """In a file with no heading marks, a date on a line of its own does their job."""
    short = (at for at, line in enumerate(lines) if line.opens and not line.depth and len(line.words) < 40)
    return [
        at for at in short if lines[at].words and not lines[at].quote and not without_date(lines[at].words)
    ]


def _dated(lines: Sequence[Line], headings: list[int], year: int | None) -> dict[int, WrittenDate]:
    dated = {}
    for at in headings:
        words = lines[at].words[:200]
        if re.fullmatch(_YEAR, words):
            year = int(words[:4])
        elif (written := written_date(words, year)) and not _UPCOMING.match(words):
            dated[at] = written
        elif at + 1 < len(lines) and lines[at + 1].kind == "text" and MEETING_WORDS.search(words):
            label, rest = split_label(lines[at + 1])
            if classify(label) == "meta" and not _UPCOMING.match(words):
                dated |= {at: written} if (written := written_date(rest[:200])) else {}
    return dated


def _section(lines: Sequence[Line]) -> Sequence[Line]:
    level = lines[0].level or BOLD_LEVEL
    for at, line in enumerate(lines):
        is_peer = at and line.kind == "heading" and line.level <= level
        if is_peer and (_BACK_MATTER.match(line.words) or _CONTAINER.fullmatch(line.words)):
            return lines[:at]
    return lines


def _are_meetings(meetings: list[Meeting], lines: Sequence[Line], first: int, name: str) -> bool:
    with_roster = sum(_has_roster(meeting.lines) for meeting in meetings)
    if len(meetings) > 1 and with_roster >= max(2, len(meetings) / 2):
        return True
    preamble = lines[:first]
    above = [
        line.words
        for line in preamble
        if line.kind == "heading" and line.level < (lines[first].level or BOLD_LEVEL)
    ]
    if _has_roster(preamble) and len(meetings) < _MANY:
        return False
    if (above and _TIMELINE.search(above[-1])) or written_date(" ".join([name, *above[:1]])):
        return False
    if len(above) > 1 and not (_CONTAINER.fullmatch(above[-1]) or MEETING_WORDS.search(above[-1])):
        return False
    if sum(len(line.words) for line in preamble) > max(400, sum(len(line.words) for line in lines) / 3):
        return False
    titles = [meeting.lines[0].words for meeting in meetings]
    only_dates = not any(without_date(title, 2000) for title in titles)
    return only_dates or bool(MEETING_WORDS.search(" ".join([name, *above, *titles[:3]])))


def _has_roster(lines: Sequence[Line]) -> bool:
    return any(label_of(line) == "present" for line in lines[:15])


def split_day(lines: Sequence[Line], *, daily: bool) -> list[Sequence[Line]]:
    """The meetings of one day, where several sections each have a roster and the note itself has none.

    In a `daily` note, a section without a roster is no part of the meeting above it.
    """
    rosters = [at for at, line in enumerate(lines) if label_of(line) == "present"]
    if len(rosters) < 2:
        return []
    titles = [
        at
        for at, line in enumerate(lines)
        if line.kind == "heading" and not line.quote and not _is_label(line)
    ]
    owners = [
        max((at for at in titles if roster - _ROSTER_WITHIN <= at < roster), default=-1) for roster in rosters
    ]
    level = lines[owners[0]].level
    starts = sorted({at for at in owners if lines[at].level == level})
    if -1 in owners[:2] or starts[0] < 0 or len(starts) < 2:
        return []
    peers = [at for at in titles if lines[at].level == level]
    if daily and not any(lines[at].level < level and without_date(lines[at].words) for at in titles[:1]):
        starts = [at for at in titles if at >= starts[0] and lines[at].level <= level]
    elif len(starts) < len(peers):  # Minutes that call the roll again after a break are still one meeting.
        return []
    has_preamble = any(line.kind != "heading" and not is_meta(line) for line in lines[: starts[0]])
    bounds = [0, *starts[0 if has_preamble else 1 :], len(lines)]
    return [lines[start:end] for start, end in pairwise(bounds)]


def standing_above(lines: Sequence[Line], heading: Line) -> list[Line]:
    """The top of the file and the headings that enclose a section. A notice there holds for it too."""
    before = [line for line in lines if line.start < heading.start]
    top = takewhile(lambda line: line.kind != "heading" or line.level < heading.level, before[:SHARED_LINES])
    above, level = {line.start: line for line in top}, heading.level
    for line in reversed(before):
        if line.kind == "heading" and line.level < level:
            above[line.start], level = line, line.level
    return [above[start] for start in sorted(above)]


def name_sections(day: date, digests: Sequence[str], folded: Mapping[str, str]) -> list[str]:
    """A meeting that was folded keeps its unit, even if another is later written above it."""
    units = [""] * len(digests)
    for unit, digest in folded.items():
        if unit and digest in digests:
            units[digests.index(digest)] = unit
    free = (unit for number in count(1) if (unit := f"{day}-{number:02}") not in units)
    return [unit or next(free) for unit in units]


def _is_label(heading: Line) -> bool:
    """`Decisions` or `Attendees`, as opposed to a meeting's title."""
    return label_of(heading) not in ("", "group")
