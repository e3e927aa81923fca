"""Who was at which meeting and for whom, with names matched to pages as they are now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.names import name_key
from wikifold.search.rows import Attendee
from wikifold.search.store import Index
from wikifold.wiki.catalog import Page

FindPages = Callable[[str, str, str, str], list[Page]]
"""Name, kind, handle and series to the pages that a fold would give a line."""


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
    if not name:
        return None
    stand_in = Page(f"{ENTITIES}:{name_key(name, ENTITIES)}", ENTITIES, name, exists=False)
    return next(iter(find(name, ENTITIES, "", "")), stand_in)


def roles(seen: Iterable[Presence]) -> list[Role]:
    """Latest first. A roster that leaves out the title or the organisation is no change of role."""
    found: list[Role] = []
    current: dict[str, Role] = {}
    for _, attendee, person, works_at in seen:
        organisation, title = works_at.name if works_at else "", attendee.role
        if not (organisation or title):
            continue
        role = current.get(person.path)
        if not (role and _agree(role.organisation, organisation) and _agree(role.role, title)):
            role = current[person.path] = Role(person.name, person.path, "", "", attendee.date, "", 0, "")
            found.append(role)
        role.organisation, role.role = role.organisation or organisation, role.role or title
        role.last, role.meetings, role.source = attendee.date, role.meetings + 1, attendee.source
    return sorted(found, key=lambda role: (role.last, role.first), reverse=True)


def _agree(one: str, other: str) -> bool:
    return not one or not other or name_key(one, ENTITIES) == name_key(other, ENTITIES)
