"""How a list of people is laid out: one a line or several, wrapped, marked by a legend."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.notes.labels import ROSTERS, Label, mentioned, split_label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import (
    broken_lines,
    employed_by,
    read_entry,
    read_labelled,
    read_names,
)
from wikifold.notes.roster.person import Entry
from wikifold.notes.roster.shapes import is_known_name, is_likely_person, is_prose
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

Legend = tuple[str, Label]
"""A mark beside some names, and what it means."""

_NARROWEST_WRAP = 55
_MOST_WRAPPED_LINES = 60
_GOES_ON = lazy(rf"(?:[,;、]| {any_phrase('roster.conjunctions')})$")
_OWNER = lazy(r"([^,():]{2,40}?)(?: [-–—]|:) (.+)")
_MARK = lazy(rf"(?i)\b({any_pattern('roster.bold')})\b|\b{any_pattern('roster.star')}|[*†](?!\w)")


class Habits(NamedTuple):
    """What only the whole list shows about each of its lines."""

    legend: Legend | None = None
    owners_first: bool = False
    """`Red Kelp - Ann Lee`, as against `Ann Lee - Red Kelp`."""

    @classmethod
    def of(cls, lines: Sequence[Line], outer: "Habits | None") -> "Habits":
        legend = next(filter(None, map(read_legend, lines)), None)
        named = ((line, who) for line in lines if not read_legend(line) for who, _ in read_entry(line.words))
        if not (legend and any(_bears(legend[0], who, line) for line, who in named)):
            legend = outer.legend if outer else None
        pairs = [found.groups() for line in lines[1:13] if (found := _OWNER.fullmatch(line.words))]
        before = sum(is_known_name(owner) or owner.startswith("@") for owner, _ in pairs)
        after = sum(
            " " in who.name and is_known_name(who.name)
            for _, rest in pairs
            for who, _ in read_entry(rest)[:1]
        )
        return cls(legend, len(pairs) > 1 and after > before and after >= len(pairs) / 3)

    def marks_absent(self, person: Participant, line: Line) -> bool:
        if not self.legend or line.kind == "row":
            return False
        return _bears(self.legend[0], person, line) == (self.legend[1] == "absent")

    def read(self, lines: Sequence[Line], at: int, line: Line, inline: bool, begun: bool) -> list[Entry]:
        """The people on a line under a lead-in, which had names of its own if `inline`."""
        label, rest = split_label(line)
        if not line.words or len(broken_lines(line.source)) > 1:
            return people_on(line, line.words)
        if inline and not line.item:
            goes_on = _GOES_ON.search(lines[at - 1].words[-9:]) or re.search("[,;、]", line.words)
            return people_on(line, line.words) if goes_on and not label and not is_prose(line.words) else []
        if entries := self._in_columns(line, label, rest):
            return entries
        if is_prose(line.words) or (label and len(rest.split()) > 6 and "//" not in line.words):
            remarked = read_entry(line.words, line.source) if line.item and not label else []
            return [entry for entry in remarked if is_likely_person(entry[0])]
        below = lines[at + 1] if at + 1 < len(lines) else Line(0, "")
        one_a_line = (line.item or not line.opens or not below.opens) and not line.words.endswith(",")
        has_employer = line.words.count(",") == 1 and (begun or below.words.count(",") == 1)
        return (read_entry if one_a_line or has_employer else read_names)(line.words, line.source)

    def _in_columns(self, line: Line, label: str, rest: str) -> list[Entry]:
        """A name and its employer, parted by a dash, a colon or a wide gap."""
        owned = _OWNER.fullmatch(line.words) if self.owners_first else None
        if owned and (entries := read_names(owned[2].replace("*", ""), line.source)):
            return employed_by(owned[1], entries)
        if label:
            return read_labelled(label, rest, line.source)
        columns = re.split(r"\t+| {3,}", line.source)
        return read_entry(", ".join(map(plain, columns)), line.source) if len(columns) > 1 else []


def people_on(line: Line, words: str) -> list[Entry]:
    """The names in `words`, a part of `line`."""
    if len(parts := broken_lines(line.source)) > 1:
        return [entry for part in parts for entry in read_entry(plain(part).rpartition(":")[2], line.source)]
    return read_names(words, line.source)


def people_in(lines: Sequence[Line]) -> list[Participant]:
    """Those whom the lines begin with, one a line or several in a row. None unless most lines are people."""
    if not lines or lines[0].kind != "text":
        return []
    first = lines[0]
    run = [first, *takewhile(lambda line: line.item if first.item else not line.opens, lines[1:])]
    run = [line for line in run if line.depth == first.depth]
    read = read_entry if first.item or len(run) > 1 else read_names
    named = [entries for line in run if not is_prose(line.words) and (entries := read(line.words))]
    return [who for entries in named for who, _ in entries] if len(named) >= 0.7 * len(run) else []


def read_legend(line: Line) -> Legend | None:
    """A line such as `Bold means present` or `* = absent`."""
    mark = None if line.item or len(line.words) > 120 or "," in line.words else _MARK.search(line.words)
    return (
        ("**" if mark[1] else "*", meaning)
        if mark and (meaning := mentioned(line.words)) in ROSTERS
        else None
    )


def unwrap(lines: Sequence[Line], at: int) -> tuple[Line, int]:
    """A run of names that wraps, perhaps in mid-name, as one line; and how many lines it takes."""
    line = previous = lines[at]
    count = 1
    for following in lines[at + 1 : at + _MOST_WRAPPED_LINES]:
        open_bracket = previous.words.rfind("(") > previous.words.rfind(")")
        wraps = previous.words[-1:] in ",、・" or open_bracket or len(previous.words) >= _NARROWEST_WRAP
        if following.opens or following.kind != "text" or not wraps or split_label(following)[0]:
            break
        is_sentence = sum(map(str.islower, following.words.split())) > len(following.words.split()) / 2 > 1
        if is_sentence or (count == 1 and len(read_names(split_label(line)[1])) < 2):
            break
        joint = ", " if _ends_entry(previous.words, following.words) else " "
        line = replace(
            line, words=line.words + joint + following.words, source=f"{line.source} {following.source}"
        )
        previous, count = following, count + 1
    return line, count


def _bears(mark: str, person: Participant, line: Line) -> bool:
    return (
        mark in line.source
        if mark == "**"
        else bool(re.search(rf"{re.escape(person.name)}[^,/;]*[*†]", line.words))
    )


def _ends_entry(words: str, following: str) -> bool:
    """Whether a line with no comma at its end stops between two people."""
    last, first = words.rpartition(",")[2].strip(), re.split(r"[,(]", following)[0].strip()
    if " " not in last or " " not in first:
        return False
    mid_name = all(map(is_known_name, last.split())) and not is_known_name(first)
    return not mid_name and last.count("(") == last.count(")") and not last.split()[-1].islower()
