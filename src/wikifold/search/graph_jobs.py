"""Who works where now, and who used to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.vocabulary import patterns
from wikifold.names import name_key, split_affiliation
from wikifold.search.rosters import FindPages, Presence, employer
from wikifold.search.rows import Attendee, Statement
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page

_NAME = r"([A-ZÀ-Þ][\w&-]*)"


class Job(NamedTuple):
    person: Page
    employer: Page
    role: str = ""
    """The latest that is known."""
    on_page: bool = False
    """Whether the person's own page gives this affiliation."""
    role_on_page: str = ""
    first: str = ""
    last: str = ""
    """The dates of the first and the last roster that gave it."""
    former: bool = False
    begun_by: Statement | None = None
    """The line that says so, if only a line does."""


def jobs(index: Index, catalog: Catalog, seen: Sequence[Presence], find: FindPages) -> Iterator[Job]:
    """A job is over once another begins after its last roster. Two that alternate are both held."""
    held: dict[str, dict[str, Job]] = defaultdict(dict)
    for page in (page for page in catalog.pages() if page.affiliation):
        organisation, role = split_affiliation(page.affiliation)
        if works_at := employer(organisation, find):
            held[page.path][works_at.path] = Job(page, works_at, role, True, role)
    for _, attendee, person, works_at in seen:
        if works_at:
            job, day = held[person.path].get(works_at.path, Job(person, works_at)), attendee.date
            job = job._replace(role=attendee.role or job.role, first=job.first or day, last=day)
            held[person.path][works_at.path] = job
    moves = _moves(index, catalog)
    for move in (move for own in moves.values() for move in own):
        if (mover := catalog.page(move.page)) and (joined := _new_employer(move, catalog)):
            new = Job(mover, joined, last=move.date, begun_by=move)
            held[mover.path].setdefault(joined.path, new)
    for path, own in held.items():
        latest = max(job.first for job in own.values())
        for job in own.values():
            later = [move for move in moves[path] if move.date >= job.last]
            yield _after(job._replace(former=job.last < latest), later, catalog)


def _moves(index: Index, catalog: Catalog) -> dict[str, list[Statement]]:
    """For each person, what their own page says about a change of their job, oldest first."""
    query = (
        f"SELECT {', '.join(Statement._fields)} FROM statements WHERE acts LIKE '%new_job:%' ORDER BY date"
    )
    moves = defaultdict(list)
    for said in map(Statement._make, index.db.execute(query)):
        names = (set(name.split("_")) for name in re.findall(r"new_job:(\S+)", said.acts))
        if (page := catalog.page(said.page)) and any(name <= {*page.name.split()} for name in names):
            moves[said.page].append(said)
    return moves


def _new_employer(move: Statement, catalog: Catalog) -> Page | None:
    joined = _named("joined", move.text)
    named = (each for each in catalog.mentions(move.text, ENTITIES) if len(each.ids) == 1)
    pages = (
        catalog.page(m.ids[0]) for m in named if move.text[m.start : m.end].split()[0].rstrip(".") in joined
    )
    return next(pages, None)


def _after(job: Job, moves: Sequence[Statement], catalog: Catalog) -> Job:
    """A line can end a job, or bring someone back to it. After a promotion only the role is unknown."""
    own = {name.split()[0].rstrip(".,") for name in job.employer.names if name.strip()}
    for move in moves:
        left, joined = _named("left", move.text), _named("joined", move.text) - {""}
        joined = {name for name in joined if name in own or not catalog.called(name)}
        if own & joined:
            job = job._replace(former=False)
        elif own & left or (left | joined and left <= {""}):
            job = job._replace(former=True)
        elif not (left or job.former or move.date == job.last):
            job = job._replace(role="", role_on_page="")
    return job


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
