"""Who was at which meeting and for whom, with names matched to pages as they are now."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.names import name_key
from wikifold.names.keys import FORM_MARK
from wikifold.search.rows import Attendee
from wikifold.search.store import Index
from wikifold.wiki.catalog import Page

FindPages = Callable[[str, str, str, str], list[Page]]
"""Name, kind, handle and series to the pages that a fold would give a line."""

# Someone who is listed as chair in May, as editor in June and as chair in July holds both roles.
_STILL_HELD = timedelta(days=120)


class Presence(NamedTuple):
    file: str
    attendee: Attendee
    person: Page
    employer: Page | None
    """One that has no page has `exists` false."""


@dataclass
class Role:
    """A stretch of meetings at which someone was listed in the same way."""

    person: str
    page: str
    organisation: str
    role: str
    first: str
    last: str
    meetings: int
    source: str
    """The latest of them."""


def presences(index: Index, find: FindPages) -> list[Presence]:
    """Of people who have a page, oldest first."""
    find = cache(find)
    found = []
    for file, attendee in sorted(index.all(Attendee), key=lambda row: (row[1].date, row[0])):
        people = find(attendee.name, PEOPLE, attendee.handle, attendee.series)
        if len(people) == 1:
            found.append(Presence(file, attendee, people[0], employer(attendee.organisation, find)))
    return found


def employer(name: str, find: FindPages) -> Page | None:
    """In `Orvo / Safety group`, the first is the employer."""
    name = name if " / " not in name or find(name, ENTITIES, "", "") else name.partition(" / ")[0]
    if not name:
        return None
    stand_in = Page(f"{ENTITIES}:{_key(name)}", ENTITIES, name, exists=False)
    return next(iter(find(name, ENTITIES, "", "")), stand_in)


def roles(seen: Iterable[Presence]) -> list[Role]:
    """Latest first. A roster that leaves out the title or the organisation is no change of role."""
    found: dict[str, list[Role]] = defaultdict(list)
    for _, attendee, person, works_at in seen:
        organisation, title = works_at.name if works_at else "", attendee.role
        if not (organisation or title):
            continue
        own = sorted(found[person.path], key=lambda role: role.last, reverse=True)
        held = (role for role in own if role is own[0] or _is_recent(role, attendee.date))
        role = next((r for r in held if _agree(r.organisation, organisation) and _agree(r.role, title)), None)
        if role is None:
            role = Role(person.name, person.path, "", "", attendee.date, "", 0, "")
            found[person.path].append(role)
        role.organisation, role.role = role.organisation or organisation, role.role or title
        role.last, role.meetings, role.source = attendee.date, role.meetings + 1, attendee.source
    everyone = (role for own in found.values() for role in own)
    return sorted(everyone, key=lambda role: (role.last, role.first), reverse=True)


def _agree(one: str, other: str) -> bool:
    return not one or not other or _key(one) == _key(other)


def _key(name: str) -> str:
    return name_key(name, ENTITIES).partition(FORM_MARK)[0]


def _is_recent(role: Role, day: str) -> bool:
    return date.fromisoformat(day) - date.fromisoformat(role.last) <= _STILL_HELD
