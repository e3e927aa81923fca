"""Who was present and who was absent, from a roster in any layout."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from wikifold.config.kinds import PEOPLE
from wikifold.language.detect import language_of
from wikifold.language.stems import DEFAULT_LANGUAGE
from wikifold.language.words import COMMON_WORDS
from wikifold.names import name_key, settle_name
from wikifold.notes.header import MEETING_WORDS
from wikifold.notes.labels import Label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant, names_of
from wikifold.notes.roster.entries import merge
from wikifold.notes.roster.opening import opening_people
from wikifold.notes.roster.person import describes
from wikifold.notes.roster.scan import RosterScan
from wikifold.notes.roster.shapes import is_everyday, is_known_name, is_name
from wikifold.text.patterns import lazy

_OPENING_NAME = lazy(r"(?:^|[,;|]|^[^,:]{1,30}:)\W{0,9}([^\W\d]{2,}) ([^\W\d]{2,})(?![^()]*\))")


class Roster(NamedTuple):
    present: tuple[Participant, ...] = ()
    absent: tuple[Participant, ...] = ()
    lines: frozenset[int] = frozenset()
    """Where each of the roster's lines starts."""
    listed: bool = False
    """False when those named need not be everyone: a chair, a scribe, or those in an opening line."""
    unread: bool = False
    """Whether the note seems to list people who could not be read."""
    in_body: bool = False
    """Whether the note's own text lists those present, whatever its front matter does."""


def find_roster(lines: Sequence[Line], stated: Roster, title: str = "") -> Roster:
    """The body's roster, added to what the front matter states."""
    is_meeting = bool(MEETING_WORDS.search(" ".join([title, *(line.words[:200] for line in lines[:3])])))
    scan = RosterScan(lines, is_meeting, _language_of(lines))
    scan.read()
    met: list[Participant] = []
    stated_names = {who.name for who in stated.present}
    for line, named, is_whole in () if scan.listed else opening_people(lines, is_meeting):
        # A fold writes these people into the front matter, and the note must read the same afterwards.
        if not stated_names or any(who.name in stated_names for who in named):
            met += [] if stated_names else named
            scan.used.update([line.start] if is_whole else [])
    surnames_first = _are_surname_first([person for _, person in scan.found])

    def people(kind: Label) -> list[Participant]:
        named = [person for each, person in scan.found if each == kind]
        return list(map(_given_name_first, named)) if surnames_first else named

    # Someone ticked in one group and unticked in another was there.
    ticked = set(map(_key, scan.ticked))
    absent = merge([*stated.absent, *(who for who in people("absent") if _key(who) not in ticked)])
    listed = people("present")
    if not listed:
        invited = people("invited")
        known = names_of(invited)
        absent = merge(who if (at := settle_name(who.name, known)) is None else invited[at] for who in absent)
        listed = [] if stated.present else invited
    away = set(map(_key, absent))
    present = _join(stated.present, listed)
    officers = [
        who
        for who in people("officer")
        if " " in who.name or who.handle or max(who.name) > "\u3040" or not (present or who.name.isupper())
    ]
    present = tuple(person for person in _join(present, [*met, *officers]) if _key(person) not in away)
    is_listed = bool(stated.present or listed)
    unread = scan.unread or (not (present or absent) and scan.announced)
    entries = [*(line for line in lines if line.start in scan.used), *scan.passed_over]
    read = (*present, *absent, *(person for _, person in scan.found))
    unread = unread or (bool(scan.found) and _lacks_someone(entries, read))
    present = _with_full_names(present, lines)
    return Roster(present, absent, frozenset(scan.used), is_listed, unread, scan.listed)


def _lacks_someone(entries: Sequence[Line], read: Sequence[Participant]) -> bool:
    """Whether an entry opens with a full name that is in nothing that was read. It checks every layout."""
    words = set(re.findall(r"\w+", " ".join(f"{who.name} {who.affiliation}" for who in read)))
    names = (found.groups() for line in entries for found in _OPENING_NAME.finditer(line.words))
    return any(
        last not in words and first.istitle() and last.istitle() and _is_full_name(first, last)
        for first, last in names
    )


def _is_full_name(first: str, last: str) -> bool:
    name = f"{first} {last}"
    return is_name(name) and (is_known_name(name) or not is_everyday([first, last])) and not describes(name)


def _language_of(lines: Sequence[Line]) -> str:
    """Jottings have too few stop words to show that they are English."""
    top = " ".join(line.words[:300] for line in lines[:30])
    lower = [word for word in top.split() if word.islower() or not word.isascii()]
    is_jotted = len(lower) < 5 or 5 * sum(word in COMMON_WORDS for word in lower) > len(lower)
    return DEFAULT_LANGUAGE if is_jotted else language_of(top)


def _are_surname_first(people: Sequence[Participant]) -> bool:
    """In `Soto Vega, Ana`, what follows the comma is no employer. It takes a list to tell."""
    turned = [who for who in people if who.affiliation.istitle() and is_name(who.affiliation)]
    if len(turned) < max(3, len(people)) or any(is_known_name(who.name) for who in turned):
        return False
    given = {who.affiliation for who in turned if is_known_name(who.affiliation)}
    return len(given) >= len(turned) / 3


def _given_name_first(person: Participant) -> Participant:
    return Participant(f"{person.affiliation} {person.name}".strip(), handle=person.handle)


def _with_full_names(people: tuple[Participant, ...], lines: Sequence[Line]) -> tuple[Participant, ...]:
    """A roster of handles gains the names that the top of the note gives them: `Lead: Ann Lee (@ann)`."""
    pairs = (re.search(r": ([^:(),]{3,40}) \((@[\w-]+)\)", line.words[:200]) for line in lines[:15])
    names = {pair[2]: pair[1] for pair in pairs if pair and is_name(pair[1])}
    return merge(replace(who, name=names.get(who.name, who.name)) for who in people)


def _key(person: Participant) -> str:
    return name_key(person.name, PEOPLE)


def _join(first: Sequence[Participant], more: Sequence[Participant]) -> tuple[Participant, ...]:
    """`more` may name the same people again, perhaps by first name alone."""
    listed = set(map(_key, first))
    fuller = tuple((who.name, who.handle) for who in more if " " in who.name and _key(who) not in listed)
    first = [
        replace(who, name=fuller[at][0])
        if who.name.istitle() and " " not in who.name and (at := settle_name(who.name, fuller)) is not None
        else who
        for who in first
    ]
    known = names_of(first)
    keys = set(map(_key, first))
    # `Orvo CEO Ann Lee` is the Ann Lee already known.
    endings = tuple(f" {person.name}" for person in first if " " in person.name)
    more = [who for who in more if _key(who) in keys or not who.name.endswith(endings)]
    new = (who for who in more if _key(who) in keys or settle_name(who.name, known) is None)
    return merge([*first, *new])
