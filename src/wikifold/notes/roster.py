"""Who was present and who was absent, from a roster in any layout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wikifold.config.kinds import PEOPLE
from wikifold.names import name_key, settle_name
from wikifold.notes.labels import Label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.people import (
    merge,
)
from wikifold.notes.roster_scan import RosterScan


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

    def people(kind: Label) -> list[Participant]:
        return [person for each, person in scan.found if each == kind]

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
    officers = [who for who in people("officer") if " " in who.name or not (present or who.name.isupper())]
    present = tuple(person for person in _join(present, officers) if _key(person) not in away)
    return Roster(present, absent, frozenset(scan.used), bool(stated.present or listed))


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
