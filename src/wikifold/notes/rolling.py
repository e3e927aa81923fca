"""Rolling minutes: one file with a dated heading for each meeting."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from wikifold.notes.dates import WrittenDate, without_date, written_date
from wikifold.notes.header import MEETING_WORDS
from wikifold.notes.labels import classify, split_label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.text.patterns import lazy

_BACK_MATTER = lazy(
    r"(?i)\W*(?:(?:meeting|agenda|notes) )?(?:template|archive|older"
    r"|upcoming|future|backlog|parking|テンプレ)"
)
_TIMELINE = lazy(r"(?i)timeline|history|change ?log|release notes|milestones|schedule|roadmap|年表|沿革")
_MANY = 4
"""With this many dated sections, a roster above them lists the regulars, not one meeting."""
_CONTAINER = lazy(r"(?i)(?:q\d |[^\W\d]+ )?\d{4}年?(?: q\d)?|(?:past|previous) .*|archive")


@dataclass(frozen=True)
class Meeting:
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
    level = min((level for level, count in levels.items() if count > 1), default=min(levels, default=0))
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
        if re.fullmatch(r"\d{4}年?", words):
            year = int(words[:4])
        elif (written := written_date(words, year)) and not re.match(r"(?i)next|次回", words):
            dated[at] = written
        elif at + 1 < len(lines) and lines[at + 1].kind == "text" and MEETING_WORDS.search(words):
            label, rest = split_label(lines[at + 1])
            if classify(label) == "meta" and not re.match(r"(?i)next|次回", words):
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
    return any(classify(split_label(line)[0]) == "present" for line in lines[:15])
