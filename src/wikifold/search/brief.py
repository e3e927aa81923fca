"""What to read about one page before a meeting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from wikifold.search.rosters import Presence, Role, roles
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Event, State
from wikifold.wiki.lines import unescape

_MOST_RELATED = 8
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


@dataclass(frozen=True)
class Brief:
    page: Page
    roles: list[Role]
    """A person's own, or those of an organisation's people."""
    summary: list[SearchEntry]
    verified: list[SearchEntry]
    lines: list[SearchEntry]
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
    seen: Sequence[Presence],
    events: Sequence[Event],
    *,
    since: str,
    limit: int,
) -> Brief:
    entries = index.entries("file = ?", page.path)
    dated = [e for e in entries if e.type in ("line", "text") and e.date and e.date >= since]
    summary, verified = (
        sorted((entry for entry in entries if entry.type == section), key=lambda entry: entry.row)
        for section in ("summary", "verified")
    )
    return Brief(
        page,
        roles(p for p in seen if page.path in (p.person.path, p.employer and p.employer.path)),
        summary,
        verified,
        dated[:limit],
        len(dated),
        _related(index, page, dated, catalog, since),
        [held for held in held_lines(events) if page.path in (held.page, *held.similar)][::-1],
    )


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
