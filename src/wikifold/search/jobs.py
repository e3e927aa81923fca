"""Who works where now, who used to and who is about to, by pages, rosters and later lines."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.vocabulary import any_pattern, patterns
from wikifold.names import name_key, split_affiliation
from wikifold.notes.due import new_date
from wikifold.search.current import Current
from wikifold.search.rosters import FindPages, Presence, employer
from wikifold.search.rows import Attendee, SearchEntry
from wikifold.search.store import Index
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page

_NAME = r"([A-ZÀ-Þ][\w&-]*)"
_AHEAD = lazy(any_pattern("employers.ahead"))
_NOTICE = datetime.timedelta(30)
"""How long a move takes that has no date, and how long rosters may lag behind one."""


class Job(NamedTuple):
    person: Page
    employer: Page
    role: str = ""
    """The latest that was listed."""
    on_page: bool = False
    """Whether the person's own page gives this affiliation."""
    role_on_page: str = ""
    first: str = ""
    last: str = ""
    """The dates of the first and the last roster that gave it."""
    role_since: str = ""
    state: Literal["held", "new role", "leaving", "joining", "former"] = "held"
    change: SearchEntry | None = None
    """The line that put it in that state, or that began it."""

    @property
    def is_held(self) -> bool:
        return self.state not in ("joining", "former")

    @property
    def listed(self) -> str:
        return ", ".join(filter(None, (self.role, self.employer.name)))

    def shown(self) -> dict[str, object]:
        fields = {"page": self.person.path, "name": self.person.name, "role": self.role, "last": self.last}
        fields |= {"listed": self.listed, "state": self.state}
        changed_by = self.change and self.change.shown()
        return {key: value or None for key, value in fields.items()} | {"changed_by": changed_by}


class Jobs:
    def __init__(self, catalog: Catalog, seen: Sequence[Presence], find: FindPages, current: Current) -> None:
        self._catalog, self._find, self._current = catalog, cache(find), current
        self._seen: dict[str, list[tuple[Attendee, Page]]] = defaultdict(list)
        for _, attendee, person, works_at in seen:
            self._seen[person.path] += [(attendee, works_at)] if works_at else []

    def of(self, person: Page) -> list[Job]:
        """The present one first. A job is over once another begins after its last roster."""
        held = self._listed(person)
        latest = max((job.first for job in held.values()), default="")
        held = {at: job._replace(state="former") if job.last < latest else job for at, job in held.items()}
        for sentence, line in self._current.job_changes(person.path, person.name):
            if joined := self._new_employer(sentence):
                held.setdefault(joined.path, Job(person, joined, state="former"))
            held = {at: self._after(job, sentence, line) for at, job in held.items()}
        return sorted(held.values(), key=lambda job: (job.is_held, bool(job.role), job.last), reverse=True)

    def at(self, organisation: Page) -> list[Job]:
        """Those met last come first, and those who have left come last."""
        starts = {name.casefold()[:3] for name in (organisation.name, *organisation.aliases)}
        people = (
            person
            for person in self._catalog.pages(PEOPLE)
            if any(start in person.affiliation.casefold() for start in starts)
            or any(works_at.path == organisation.path for _, works_at in self._seen[person.path])
            or self._current.job_changes(person.path, person.name)
        )
        jobs = (job for person in people for job in self.of(person) if job.employer.path == organisation.path)
        return sorted(jobs, key=lambda job: (job.state != "former", job.is_held, job.last), reverse=True)

    def _listed(self, person: Page) -> dict[str, Job]:
        held = {}
        organisation, role = split_affiliation(person.affiliation)
        if stated := employer(organisation, self._find):
            held[stated.path] = Job(person, stated, role or person.role, True, role or person.role)
        for attendee, works_at in self._seen[person.path]:
            job, day = held.get(works_at.path, Job(person, works_at)), attendee.date
            if attendee.role not in ("", job.role):
                job = job._replace(role=attendee.role, role_since=day)
            held[works_at.path] = job._replace(first=job.first or day, last=day)
        return held

    def _new_employer(self, sentence: str) -> Page | None:
        joined = _named("joined", sentence)
        named = (each for each in self._catalog.mentions(sentence, ENTITIES) if len(each.ids) == 1)
        ids = (m.ids[0] for m in named if sentence[m.start : m.end].split()[0].rstrip(".") in joined)
        return next(map(self._catalog.page, ids), None)

    def _after(self, job: Job, sentence: str, line: SearchEntry) -> Job:
        """A line can end a job, or bring someone back to it. After a promotion only the role is unknown."""
        day = _takes_effect(sentence, datetime.date.fromisoformat(line.date))
        own = {name.split()[0].rstrip(".,") for name in job.employer.names if name.strip()}
        left, joined = _named("left", sentence), _named("joined", sentence) - {""}
        joined = {name for name in joined if name in own or not self._catalog.called(name)}
        is_ahead = day > datetime.date.today()
        if own & joined:
            return job._replace(state="joining" if is_ahead and not job.first else "held", change=line)
        if job.state == "former" and job.change:
            return job
        if own & left or (left | joined and left <= {""}):
            is_back = job.first > line.date or job.last > str(day + _NOTICE)
            state: Literal["leaving", "former"] = "leaving" if is_ahead and job.is_held else "former"
            return job if is_back else job._replace(state=state, change=line)
        if left or not job.is_held or job.role_since > line.date:
            return job
        return job._replace(state="held" if job.role_since == line.date else "new role", change=line)


def _takes_effect(sentence: str, said: datetime.date) -> datetime.date:
    """`In January` counts as its end."""
    if not _AHEAD.search(sentence):
        return said
    return datetime.date.fromisoformat(day) if (day := new_date(sentence, said)) else said + _NOTICE


def _named(entry: str, sentence: str) -> set[str]:
    """The first word of each employer that was `left` or `joined`; empty for one that is not named."""
    listed = (pattern.replace("{name}", _NAME) for pattern in patterns(f"employers.{entry}"))
    return {name for pattern in listed for name in re.findall(pattern, sentence)}


def people_without_pages(index: Index, find: FindPages, since: str) -> dict[str, list[Attendee]]:
    """For each organisation, the people whose latest roster lists them there and who have no page."""
    find = cache(find)
    listed = sorted((attendee for _, attendee in index.all(Attendee)), key=lambda attendee: attendee.date)
    latest = {
        name_key(each.name, PEOPLE): each for each in listed if each.organisation and each.date >= since
    }
    found = defaultdict(list)
    for each in sorted(latest.values(), key=lambda each: each.name):
        if not find(each.name, PEOPLE, each.handle, each.series) and (
            at := employer(each.organisation, find)
        ):
            found[at.path].append(each)
    return found
