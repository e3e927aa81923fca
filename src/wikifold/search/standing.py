"""Where a person works now, and who an organisation's people are, by rosters, pages and later lines."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.names import split_affiliation
from wikifold.search.current import Current
from wikifold.search.rosters import FindPages, Presence, Role, employer, roles
from wikifold.search.rows import SearchEntry
from wikifold.wiki.catalog import Catalog, Page


class Job(NamedTuple):
    listed: str
    """As the latest roster has it, or else the person's page."""
    change: SearchEntry | None
    """A line that has outdated that."""

    def shown(self) -> dict[str, object]:
        return {"listed": self.listed or None, "changed_by": self.change and self.change.shown()}


class Colleague(NamedTuple):
    person: Page
    title: str
    last: str
    """The day of the latest roster that lists them here."""
    since: str
    """Where a later roster lists them instead."""
    change: SearchEntry | None

    def shown(self) -> dict[str, object]:
        fields = {"page": self.person.path, "name": self.person.name, "role": self.title, "last": self.last}
        fields["later_listed_for"] = self.since
        changed_by = self.change and self.change.shown()
        return {key: value or None for key, value in fields.items()} | {"changed_by": changed_by}


def job_of(person: Page, role: Role | None, current: Current) -> Job:
    """A roster that goes on listing the old role does not undo a change: people work out their notice."""
    listed = ", ".join(filter(None, (role.role, role.organisation))) if role else person.affiliation
    change = current.new_job(person.path, person.name)
    return Job(listed, None if change and role and role.first > change.date else change)


def people_of(
    organisation: Page, catalog: Catalog, seen: Sequence[Presence], find: FindPages, current: Current
) -> list[Colleague]:
    """Those whose job has changed come last."""
    here = roles(p for p in seen if p.employer and p.employer.path == organisation.path)
    latest = {role.page: role for role in reversed(here)}
    anywhere = {role.page: role for role in reversed(roles(p for p in seen if p.person.path in latest))}
    starts = {name.casefold()[:3] for name in (organisation.name, *organisation.aliases)}
    find, found = cache(find), []
    for person in (page for page in catalog.pages() if page.kind == PEOPLE):
        role, title, later = latest.get(person.path), "", ""
        if role:
            other = anywhere[person.path]
            title, later = role.role, other.organisation if other.first > role.last else ""
        elif any(start in person.affiliation.casefold() for start in starts):
            name, title = split_affiliation(person.affiliation)
            if not (works_at := employer(name, find)) or works_at.path != organisation.path:
                continue
        else:
            continue
        change = job_of(person, role, current).change
        found.append(Colleague(person, title, role.last if role else "", later, change))
    found.sort(key=lambda each: each.last, reverse=True)
    return sorted(found, key=lambda each: bool(each.change or each.since))
