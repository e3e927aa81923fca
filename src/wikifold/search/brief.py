"""What to read about one page before a meeting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.frozen import frozen
from wikifold.search.current import Citation, Current, News
from wikifold.search.expressions import phrase
from wikifold.search.jobs import Job, Jobs
from wikifold.search.rosters import FindPages, Role, presences, roles
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.search.tasks import Task
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Event, State
from wikifold.wiki.lines import unescape

_MOST_RELATED = 8
_MOST_NEWS = 6
_LINES_READ_FOR_NEWS = 200
_SHARED_NOTES = """
    SELECT theirs.page, count(DISTINCT theirs.source || theirs.date)
    FROM live AS ours JOIN live AS theirs USING (source, date)
    WHERE ours.file = ? AND ours.type = 'line' AND theirs.type = 'line' AND ours.date >= ?
    GROUP BY theirs.page
"""


class Held(NamedTuple):
    """A line that awaits review."""

    review: str
    reason: str
    name: str
    page: str
    date: str
    text: str
    """Empty for a judgement call."""
    source: str
    waiting: bool
    """Whether another review must be decided first."""
    similar: tuple[str, ...]


class Related(NamedTuple):
    page: str
    name: str
    shared_notes: int
    mentions: int


@frozen
class Brief:
    page: Page
    roles: list[Role]
    """A person's own, or those of an organisation's people."""
    introduction: str
    """The paragraph that the page opens with."""
    jobs: list[Job]
    """A person's, the present one first."""
    move: SearchEntry | None
    """The latest line that changed their job, unless rosters have moved on since."""
    people: list[Job]
    owes: list[Task]
    """Open tasks of the person, or of the organisation and its people."""
    owed: list[Task]
    """Other open tasks that concern the page."""
    news: list[News]
    summary: list[Citation]
    verified: list[Citation]
    lines: list[Citation]
    """Those that hold first. A line of another page is among them if it supersedes one of this page."""
    total: int
    related: list[Related]
    held: list[Held]

    def shown(self) -> dict[str, object]:
        page = self.page
        return {
            "page": page.path if page.exists else None,
            "kind": page.kind,
            "name": page.name,
            "aliases": page.aliases,
            "affiliation": page.affiliation,
            "roles": [asdict(role) for role in self.roles],
            "introduction": self.introduction or None,
            "job": self.jobs[0].shown() if self.jobs else None,
            "job_change": self.move and self.move.shown(),
            "people": [each.shown() for each in self.people],
            "owes": [task.shown() for task in self.owes],
            "owed": [task.shown() for task in self.owed],
            "decisions": [entry.shown() for kind, entry in self.news if kind == "decision"],
            "changes": [entry.shown() for kind, entry in self.news if kind == "change"],
            "summary": [entry.shown() for entry in self.summary],
            "verified_facts": [entry.shown() for entry in self.verified],
            "lines": [entry.shown() for entry in self.lines],
            "total_lines": self.total,
            "related": [related._asdict() for related in self.related],
            "awaiting_review": [held._asdict() for held in self.held],
        }


def held_lines(events: Sequence[Event]) -> Iterator[Held]:
    for event in events:
        for held in (candidate for candidate in event.candidates if candidate.open):
            about = (held.reason.value, held.name, held.page, event.date, unescape(held.text), held.source)
            yield Held(event.id, *about, held.state is State.WAITING, held.similar)


def brief(
    index: Index,
    page: Page,
    catalog: Catalog,
    find: FindPages,
    tasks: Sequence[Task],
    events: Sequence[Event],
    *,
    since: str,
    limit: int,
) -> Brief:
    entries, current = index.entries("file = ?", page.path), Current(index)
    seen = presences(index, find) if page.kind in (PEOPLE, ENTITIES) else []
    dated = [e for e in entries if e.type in ("line", "text") and e.date and e.date >= since]
    summary, verified = (
        [Citation(e, current.of(e)) for e in sorted(entries, key=lambda e: e.row) if e.type == section]
        for section in ("summary", "verified")
    )
    listed = roles(p for p in seen if page.path in (p.person.path, p.employer and p.employer.path))
    everyone = Jobs(catalog, seen, find, current)
    people = everyone.at(page) if page.kind == ENTITIES else []
    jobs = everyone.of(page) if page.kind == PEOPLE else []
    moves = [job.change for job in jobs if job.change]
    moves += [line for _, line in current.job_changes(page.path, page.name) if not jobs]
    side = {page.path, *(job.person.path for job in people if job.is_held)}
    waiting = [task for task in tasks if task.state == "open"]
    owes = [task for task in waiting if any(owner.page in side for owner in task.owners)]
    concerning = (t for t in waiting if page.path in t.about or any(p.page in side for p in t.counterparts))
    owed = [task for task in concerning if task not in owes]
    first = min((entry for entry in entries if entry.type != "page"), key=lambda e: e.row, default=None)
    told = sorted((*dated, *_elsewhere(index, page, catalog, since)), key=lambda e: e.date, reverse=True)
    return Brief(
        page=page,
        roles=listed,
        introduction=first.text
        if first and first.type == "text" and not (first.date or "::" in first.text)
        else "",
        jobs=jobs,
        move=max(moves, key=lambda line: line.date, default=None),
        people=people,
        owes=owes,
        owed=owed,
        news=list(islice(current.latest_news(told[:_LINES_READ_FOR_NEWS]), _MOST_NEWS)),
        summary=sorted(summary, key=lambda citation: citation.is_old),
        verified=verified,
        lines=_current_first(dated, current, limit),
        total=len(dated),
        related=_related(index, page, dated, catalog, since),
        held=[held for held in held_lines(events) if page.path in (held.page, *held.similar)][::-1],
    )


def _current_first(lines: list[SearchEntry], current: Current, limit: int) -> list[Citation]:
    found: dict[str, Citation] = {}
    for line in lines[:limit]:
        found |= {citation.entry.address: citation for citation in current.with_successors(line)}
    newest = sorted(found.values(), key=lambda citation: citation.entry.date, reverse=True)[:limit]
    return sorted(newest, key=lambda citation: citation.is_old)


def _elsewhere(index: Index, page: Page, catalog: Catalog, since: str) -> list[SearchEntry]:
    """Lines of other pages that name this one."""
    names = " OR ".join(f"text : {phrase(name)}" for name in (page.name, *page.aliases))
    condition = "type = 'line' AND file != ? AND date >= ? AND id IN (SELECT rowid FROM words(?))"
    found = index.entries(condition, page.path, since, names)[:_LINES_READ_FOR_NEWS]
    return [entry for entry in found if page.path in mentioned(entry, catalog, [page.kind])]


def mentioned(entry: SearchEntry, catalog: Catalog, kinds: Sequence[str]) -> set[str]:
    """The other pages that an entry names, where only one page can be meant."""
    found = (mention.ids for kind in kinds for mention in catalog.mentions(entry.text, kind))
    return {ids[0] for ids in found if len(ids) == 1} - {entry.page}


def _related(
    index: Index, page: Page, lines: list[SearchEntry], catalog: Catalog, since: str
) -> list[Related]:
    shared = Counter(dict(index.db.execute(_SHARED_NOTES, (page.path, since))))
    kinds = sorted({other.kind for other in catalog.pages()})
    named = Counter(path for line in lines for path in mentioned(line, catalog, kinds))
    others = filter(None, map(catalog.page, sorted({*shared, *named} - {page.path})))
    related = [Related(o.path, o.name, shared[o.path], named[o.path]) for o in others if o.exists]
    return sorted(related, key=lambda other: -other.shared_notes - 2 * other.mentions)[:_MOST_RELATED]
