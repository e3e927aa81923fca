"""The people in the first lines of a note that has no roster: `orvo call w/ Ann + Bo`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.language.sentences import sentences
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import COMMON_WORDS, is_unspaced
from wikifold.names import is_generic_name, split_affiliation
from wikifold.notes.dates import written_date
from wikifold.notes.labels import split_label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import people_named
from wikifold.notes.roster.shapes import (
    are_full_names,
    are_surely_people,
    is_known_name,
    is_likely_person,
    is_prose,
)
from wikifold.text.patterns import lazy

_MET = lazy(
    rf"(?i:(?P<lead>.{{0,60}}? )??{any_pattern('roster.meetings')})(?::? (?:[-–] )?|(?<=/))"
    rf"(?P<names>\w.{{1,300}}?)"
    rf"(?P<more>(?: {any_pattern('roster.meeting_purposes')}\b| [-–—] |: )(?![^(]*\)).*)?\.?"
    rf"|(?P<before>.{{2,100}}?){any_pattern('roster.met_after')}.*"
)
_AFTER_SUBJECT = lazy(r".{1,60}? [-–—·•|] (.+)")
_NOT_YET = lazy(any_pattern("roster.not_yet"), re.IGNORECASE)
_TOP = 4


def opening_people(lines: Sequence[Line], is_meeting: bool) -> Iterator[tuple[Line, list[Participant], bool]]:
    """Each line that names people, with whether it says nothing else."""
    at_head = True
    for at, line in enumerate(lines[:_TOP]):
        if line.kind in ("row", "rule") or len(line.words) > 500:
            return
        people, is_whole = _met(line.words, at_head) if at_head or not line.item else ([], False)
        if not people and at_head and line.kind == "text" and not line.depth and not split_label(line)[0]:
            people, is_whole = _listed(line.words, at, is_meeting), True
        if people:
            yield line, people, is_whole and line.kind == "text"
        at_head = at_head and (line.kind == "heading" or len(line.words) < 80) and not line.item


def _met(words: str, at_head: bool) -> tuple[list[Participant], bool]:
    """`Call with Ann Lee (Orvo) and her colleague Bo Ek. Cy and me.`"""
    first, *rest = sentences(words) or [""]
    found = _MET.fullmatch(first)
    if not found or (not at_head and found["lead"]):
        return [], False
    people = people_named(found["names"] or found["before"])
    if found["before"] and is_unspaced(first):  # Their honorifics vouch for them.
        return people, False
    lead = found["lead"] or ""
    is_sure = are_surely_people(people) or are_full_names(people) or any(map(_is_employed, people))
    if is_prose(lead) or _NOT_YET.search(lead) or not is_sure:
        return [], False
    if any(who.name.islower() and not _is_only_a_name(who.name) for who in people):
        return [], False
    ours = [] if not rest or is_prose(rest[0]) else people_named(rest[0])
    ours = ours if are_surely_people(ours) else []
    people = [who for who in people if is_likely_person(who) or (len(people) > 1 and " " not in who.name)]
    people = [replace(who, name=who.name.title()) if who.name.islower() else who for who in people]
    return people + ours, not found["more"] and len(rest) == bool(ours)


def _is_only_a_name(word: str) -> bool:
    return is_known_name(word) and word not in COMMON_WORDS and word not in phrase_set("names.ambiguous")


def _is_employed(person: Participant) -> bool:
    return (
        " " in person.name and is_likely_person(person) and split_affiliation(person.affiliation)[0].istitle()
    )


def _listed(words: str, at: int, is_meeting: bool) -> list[Participant]:
    """Bare names under a meeting's title, or after its date or subject: `orvo - Ann, Bo (new CFO)`."""
    after = _AFTER_SUBJECT.fullmatch(words)
    names = after[1] if after else words
    people = [] if is_prose(names) else people_named(names)
    is_dated = after and " · " in words and written_date(words[: after.start(1)], 2000)
    parts = [part for part in re.split(r",(?![^(]*\))", names) if not is_generic_name(part)]
    if not at and len(people) == 1 and not after and len(words.split()) <= 4 and words[-1] not in ".!?":
        # `Ann, quick one`
        is_name = words.startswith(f"{people[0].name},") and people[0].name.lower() not in phrase_set(
            "names.ambiguous"
        )
        return [Participant(people[0].name)] if is_name and are_surely_people(people) else []
    if len(people) < max(len(parts), 1 if is_dated else 2) or not (is_dated or (is_meeting if at else after)):
        return []
    return people if are_surely_people(people) or are_full_names(people) else []
