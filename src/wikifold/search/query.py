"""Ranked search, and the filters that narrow it."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from wikifold.errors import SetupError
from wikifold.frozen import frozen
from wikifold.search.current import Current, Superseded, marks
from wikifold.search.expressions import expressions
from wikifold.search.page_rows import label_key
from wikifold.search.rows import Excerpt, SearchEntry
from wikifold.search.store import ENTRY_COLUMNS, Index

_AGO = re.compile(r"(\d{1,4})([dwmy])")
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}
_LABELLED = (
    "EXISTS (SELECT 1 FROM labels WHERE owner IN (page, source) AND key = ? "
    "AND (value = ? OR (key = '' AND instr(value, ? || '/') = 1)))"
)
_WEIGHTS = "1.0, 0.6, 0.3"


@frozen
class Filters:
    kinds: Sequence[str] = ()
    since: str = ""
    until: str = ""
    tags: Sequence[str] = ()
    attributes: Mapping[str, str] = field(default_factory=dict)

    def sql(self) -> tuple[str, list[str]]:
        """Any of the kinds, and all of the rest."""
        conditions, values = ["1"], list[str]()
        if self.kinds:
            conditions.append(f"kind IN ({', '.join('?' * len(self.kinds))})")
            values += self.kinds
        if self.since or self.until:
            conditions.append("date BETWEEN ? AND ?")
            values += [self.since or "0", self.until or "a"]
        for key, value in (*(("", tag) for tag in self.tags), *self.attributes.items()):
            conditions.append(_LABELLED)
            values += [label_key(key), label_key(value), label_key(value)]
        return " AND ".join(conditions), values


@dataclass
class Hit:
    entry: SearchEntry
    also: list[str] = field(default_factory=list)
    """Where else the same sentence from the same note stands."""
    superseded: Superseded | None = None


@frozen
class Results:
    hits: list[Hit]
    total: int
    complete: bool = True
    """False when nothing has every word, and the hits have only some."""

    def shown(self) -> dict[str, object]:
        results = [hit.entry.shown() | {"also": hit.also} | marks(hit.superseded) for hit in self.hits]
        return {"results": results, "total": self.total, "all_words": self.complete}


def search(index: Index, query: str, filters: Filters, limit: int, *, notes: bool = False) -> Results:
    """With no query, the newest entries that pass the filters."""
    condition, values = filters.sql()
    if not query.strip():
        return _results(index, index.entries(f"date != '' AND {condition}", *values), limit, complete=True)
    on_pages = (
        f"SELECT {ENTRY_COLUMNS} FROM words CROSS JOIN live ON live.id = words.rowid "
        f"WHERE words MATCH ? AND {condition} ORDER BY bm25(words, {_WEIGHTS}), date DESC, page, row"
    )
    in_notes = (
        f"SELECT {', '.join(f'e.{column}' for column in Excerpt._fields)} FROM note_words CROSS JOIN "
        "(SELECT rowid AS id, *, '' AS page, '' AS kind FROM excerpts) AS e ON e.id = note_words.rowid "
        f"WHERE note_words MATCH ? AND {condition} ORDER BY bm25(note_words, {_WEIGHTS}), date DESC, id"
    )
    for expression, complete in expressions(query):
        found = [SearchEntry(*row) for row in index.db.execute(on_pages, (expression, *values))]
        rows = index.db.execute(in_notes, (expression, *values)) if notes else ()
        if found := in_turns(found, [Excerpt(*row).entry() for row in rows]):
            return _results(index, found, limit, complete=complete)
    return Results([], 0)


def in_turns(*ranked: list[SearchEntry]) -> list[SearchEntry]:
    """Their ranks cannot be compared."""
    return [entry for turn in zip_longest(*ranked) for entry in turn if entry]


def parse_day(written: str) -> str:
    """`2026-03-01`, or `7d`, `2w`, `3m` or `1y` ago, as an ISO date. Empty stays empty."""
    try:
        if ago := _AGO.fullmatch(written.lower()):
            return str(datetime.date.today() - datetime.timedelta(int(ago[1]) * _DAYS[ago[2]]))
        return written and str(datetime.date.fromisoformat(written))
    except (ValueError, OverflowError) as error:
        raise SetupError(f"`{written}` is not a date", "write 2026-03-01, or 7d, 2w, 3m or 1y") from error


def _results(index: Index, found: list[SearchEntry], limit: int, *, complete: bool) -> Results:
    hits: dict[object, Hit] = {}
    for entry in found:
        hit = hits.setdefault(_key(entry), Hit(entry))
        if entry.type == "line" != hit.entry.type:  # A learned fact or a summary gives way to its line.
            hit.entry, entry = entry, hit.entry
        if entry.page and entry is not hit.entry:
            hit.also.append(entry.address)
    return Results(_current_first(hits, Current(index), limit), len(hits), complete)


def _key(entry: SearchEntry) -> object:
    return entry.text.casefold().rstrip("."), entry.date, entry.source or entry.address


def _current_first(hits: dict[object, Hit], current: Current, limit: int) -> list[Hit]:
    """A hit that supersedes another moves up to stand before it."""
    ordered: dict[object, Hit] = {}

    def add(key: object) -> None:
        hit = hits[key]
        hit.superseded = current.of(hit.entry)
        for change in hit.superseded.changes if hit.superseded else ():
            if _key(change.by) in hits:
                add(_key(change.by))
        ordered.setdefault(key, hit)

    for key in list(hits)[:limit]:
        add(key)
    return list(ordered.values())[:limit]
