"""Who was present and who was absent, from a roster in any layout."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wikifold.config.kinds import PEOPLE
from wikifold.language.people import is_given_name
from wikifold.names import name_key, settle_name
from wikifold.notes.header import MEETING_WORDS
from wikifold.notes.labels import Label, split_label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roles import is_meta
from wikifold.notes.roster.entries import are_surely_people, is_name, merge, read_names
from wikifold.notes.roster.lines import is_surely_person, list_of_people
from wikifold.notes.roster.scan import RosterScan
from wikifold.text.patterns import lazy

_MET_WITH = lazy(
    r"(?:(?:I |We )?(?:[Mm]et|[Ss]poke)|(?:Had a )?(?:[Cc]all|[Mm]eeting)) with "
    r"(.{3,300}?)(?: (?:to|about|on|re|regarding|today|yesterday|this|in|over)\b|[.:](?<! \w\.)(?: |$)|$)"
    r"|(.{2,100}?(?:さん|様|氏|長))と(?:打ち?合わ?せ|面談|会議|ミーティング)"
)


@dataclass(frozen=True)
class Roster:
    present: tuple[Participant, ...] = ()
    absent: tuple[Participant, ...] = ()
    lines: frozenset[int] = frozenset()
    """Where each of the roster's lines starts."""
    listed: bool = False
    """False when only a chair or scribe is named."""


def find_roster(lines: Sequence[Line], stated: Roster) -> Roster:
    """The body's roster, added to what the front matter states."""
    scan = RosterScan(lines)
    scan.read()
    if not scan.listed and not stated.present:
        _read_opening(scan)
    surnames_first = _are_surname_first([person for _, person in scan.found])

    def people(kind: Label) -> list[Participant]:
        named = [person for each, person in scan.found if each == kind]
        return list(map(_given_name_first, named)) if surnames_first else named

    # Someone ticked in one group and unticked in another was there.
    absent = merge([*stated.absent, *(who for who in people("absent") if _key(who) not in scan.ticked)])
    listed = people("present")
    if not listed:
        invited = people("invited")
        known = tuple((person.name, person.handle) for person in invited)
        absent = merge(who if (at := settle_name(who.name, known)) is None else invited[at] for who in absent)
        listed = [] if stated.present else invited
    away = set(map(_key, absent))
    present = _join(stated.present, listed)
    officers = [
        who
        for who in people("officer")
        if " " in who.name or who.handle or max(who.name) > "\u3040" or not (present or who.name.isupper())
    ]
    present = tuple(person for person in _join(present, officers) if _key(person) not in away)
    return Roster(
        _with_full_names(present, lines), absent, frozenset(scan.used), bool(stated.present or listed)
    )


def _read_opening(scan: RosterScan) -> None:
    """With no roster, a meeting's first lines may still name people: bare, or after `Met with`."""
    top = scan.lines[:4]
    for at, line in enumerate(top):
        met = _MET_WITH.match(line.words) if line.kind == "text" else None
        under_title = at and MEETING_WORDS.search(top[0].words) and all(map(is_meta, top[1:at]))
        if met:
            people = [who for who, _ in read_names(_as_list(met[1] or met[2]))]
            if met[2] or are_surely_people([who.name for who in people]):
                # Like a chair, they need not be everyone, and the line is still news.
                scan.found += [("officer", who) for who in people if met[2] or is_surely_person(who)]
        elif under_title and not line.depth and not split_label(line)[0] and list_of_people([line]):
            scan.found += [("absent" if away else "present", who) for who, away in read_names(line.words)]
            scan.used.add(line.start)


def _as_list(prose: str) -> str:
    """`Ada Voss from Orvo and her colleague Bo Lind` as a roster would have it."""
    prose = re.sub(r"\b(?:his|her|their|our|my) [a-z-]+,? (?=[A-Z])", "", prose)
    return re.sub(r" (?:from|of|at) ([A-Z][\w&-]*(?: [A-Z][\w&-]*)*)(?![^(]*\))", r" (\1)", prose)


def _are_surname_first(people: Sequence[Participant]) -> bool:
    """In `Soto Vega, Ana`, what follows the comma is no employer. It takes a list to tell."""
    turned = [who for who in people if who.affiliation.istitle() and is_name(who.affiliation)]
    if len(turned) < max(3, len(people)) or any(is_given_name(who.name.split()[0]) for who in turned):
        return False
    given = {who.affiliation for who in turned if is_given_name(who.affiliation.split()[0])}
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
    known = tuple((person.name, person.handle) for person in first)
    keys = set(map(_key, first))
    # `Orvo CEO Ann Lee` is the Ann Lee already known.
    endings = tuple(f" {person.name}" for person in first if " " in person.name)
    more = [who for who in more if _key(who) in keys or not who.name.endswith(endings)]
    new = (who for who in more if _key(who) in keys or settle_name(who.name, known) is None)
    return merge([*first, *new])
