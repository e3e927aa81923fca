"""The whole wiki in a given number of characters, as Markdown that a person or an agent can read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.search.current import Citation, Current
from wikifold.search.jobs import Jobs
from wikifold.search.rosters import FindPages, presences
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.search.tasks import Task
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Event
from wikifold.wiki.lines import citation, escape

MARKER = "<!-- wikifold digest -->"
FEWEST_CHARS = 400

_LINES_A_PAGE = 3
_LONGEST_TEXT, _SHORTEST_ROW = 240, 30
_MOST_REVIEWS = 3
_LINES_READ_FOR_NEWS = 300
_MOST_OF_A_LEAD = 12
_LEARNED = Page("", "learned facts", "")


class Digest(NamedTuple):
    text: str
    pages: list[str]
    omitted: int


@dataclass
class _Block:
    page: Page
    entries: list[SearchEntry]
    rows: list[str] = field(default_factory=list)


def digest(
    index: Index,
    catalog: Catalog,
    find: FindPages,
    overdue: Sequence[Task],
    events: Sequence[Event],
    since: str,
    max_chars: int,
) -> Digest:
    """Decisions, changes and what is overdue get up to half of the room. Then pages take turns, the most
    recently active first, so a small budget still gives a wide view."""
    entries = index.entries("type IN ('line', 'text', 'learned') AND date >= ?", since or "0")
    blocks, current = _blocks(index, catalog, entries, since), Current(index)
    jobs = Jobs(catalog, presences(index, find), find, current)
    lines = sum(entry.type == "line" for block in blocks for entry in block.entries)
    pages = sum(bool(block.page.path) for block in blocks)
    head = f"{MARKER}\n# Wiki digest{f' since {since}' if since else ''}\n\n"
    head += f"Pages: {pages:,}. Lines: {lines:,}. Reviews open: {sum(bool(e.asked) for e in events):,}.\n"
    reviews = "".join(_review_rows(events))
    if len(reviews) >= max_chars // 4:  # Pages come first in a short digest.
        reviews = ""
    room = max_chars - len(head) - len(reviews) - len(_omission(pages))
    lead, told = _lead(entries, catalog, overdue, current, room // 2)
    _fill(blocks, room - len(lead), {(entry.source, entry.text) for entry in told}, jobs, current)
    chosen = [block for block in blocks if block.rows]
    kinds = sorted({block.page.kind for block in chosen})
    body = "".join(
        _heading(kind) + "".join(row for block in chosen if block.page.kind == kind for row in block.rows)
        for kind in kinds
    )
    leading = {entry.page for entry in told}
    shown = [b.page.path for b in blocks if b.page.path and (b.rows or b.page.path in leading)]
    return Digest(head + lead + body + reviews + _omission(pages - len(shown)), shown, pages - len(shown))


def _lead(
    entries: list[SearchEntry], catalog: Catalog, overdue: Sequence[Task], current: Current, room: int
) -> tuple[str, list[SearchEntry]]:
    """With the lines that it tells. The three sections take turns."""
    offered: dict[str, list[tuple[str, SearchEntry]]] = {"decisions": [], "changes": [], "overdue": []}
    for kind, entry in current.latest_news(e for e in entries[:_LINES_READ_FOR_NEWS] if e.page):
        page = catalog.page(entry.page)
        name = page.name if page else ""
        told_of = entry._replace(page="", text=entry.text.removeprefix(f"{name}: "))
        row = _row(told_of, name and f"**{escape(name)}**: ")
        offered[f"{kind}s"].append((row, entry))
    for task in overdue[: -_MOST_OF_A_LEAD - 1 : -1]:
        owners = escape(", ".join(owner.name for owner in task.owners) or "No owner")
        entry = SearchEntry("note", task.text, source=task.sources[-1])
        since = f" (changed on {task.changed_by.date})" if task.changed_by else ""
        offered["overdue"].append((_row(entry, f"Due {task.due}{since}, **{owners}**: "), entry))
    more = f"- {len(overdue):,} in all; see `wikifold tasks --overdue`.\n" if overdue else ""
    room -= len(more)
    chosen: dict[str, list[str]] = {name: [] for name in offered}
    told = []
    for turn in range(_MOST_OF_A_LEAD):
        for name, rows in offered.items():
            if len(chosen[name]) == turn < len(rows):
                row, entry = rows[turn]
                if (cost := len(row) + (0 if turn else len(_heading(name)))) <= room:
                    room -= cost
                    chosen[name].append(row)
                    told.append(entry)
    if 0 < len(chosen["overdue"]) < len(overdue):
        chosen["overdue"].append(more)
    return "".join(_heading(name) + "".join(rows) for name, rows in chosen.items() if rows), told


def _blocks(index: Index, catalog: Catalog, lines: list[SearchEntry], since: str) -> list[_Block]:
    """Each kind's pages by their latest line, with the kinds taking turns."""
    dated: dict[str, list[SearchEntry]] = defaultdict(list)
    for entry in lines:
        dated[entry.page].append(entry)
    published = {(entry.source, entry.text) for page in dated if page for entry in dated[page]}
    learned = [entry for entry in dated.pop("", []) if (entry.source, entry.text) not in published]
    facts: dict[str, SearchEntry] = {}
    for entry in () if since else index.entries("type IN ('summary', 'verified')"):
        facts.setdefault(entry.page, entry)
    by_kind: dict[str, list[_Block]] = defaultdict(list)
    by_kind[_LEARNED.kind] = [_Block(_LEARNED, [entry]) for entry in learned]
    order = sorted(dated, key=lambda path: (dated[path][0].date, len(dated[path])), reverse=True)
    for page in filter(None, map(catalog.page, dict.fromkeys((*order, *facts)))):
        entries = [*filter(None, [facts.get(page.path)]), *dated.get(page.path, ())]
        by_kind[page.kind].append(_Block(page, entries))
    placed = ((place, block) for blocks in by_kind.values() for place, block in enumerate(blocks))
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]


def _fill(blocks: list[_Block], room: int, said: set[tuple[str, str]], jobs: Jobs, current: Current) -> None:
    kinds: set[str] = set()
    for turn in range(_LINES_A_PAGE):
        for block in (block for block in blocks if len(block.rows) == turn):
            if room < _SHORTEST_ROW:
                return
            unsaid = (e for e in block.entries if (e.source or e.page, e.text) not in said)
            holding = (each for e in unsaid if not (each := Citation(e, current.of(e))).is_old)
            if (found := next(holding, None)) is None:
                continue
            entry, old = found
            row = _row(entry, f"(partly superseded on {old.by.date}) " if old else "")
            if block.page.path and not turn:
                row = _page_head(block.page, jobs) + row
            cost = len(row) + (0 if block.page.kind in kinds else len(_heading(block.page.kind)))
            if cost <= room:
                room -= cost
                block.rows.append(row)
                kinds.add(block.page.kind)
                said.add((entry.source or entry.page, entry.text))
            elif not turn and room < _LONGEST_TEXT:
                return


def _heading(kind: str) -> str:
    return f"\n## {escape(kind).capitalize()}\n\n"


def _page_head(page: Page, jobs: Jobs) -> str:
    position = page.affiliation
    for job in jobs.of(page)[:1] if page.kind == PEOPLE else ():
        listed = job.employer.name if job.state == "new role" else job.listed
        position = listed if job.state == "held" else f"{listed} ({job.state})"
    return f"- **{escape(page.name)}**{f', {escape(position)}' if position else ''} ({escape(page.path)})\n"


def _row(entry: SearchEntry, opening: str = "") -> str:
    # The end of a sentence may hold its "not" or its "(speculation)", so the middle is what goes.
    text, tail = entry.text, _LONGEST_TEXT // 4
    text = text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - tail]} … {text[-tail:]}"
    date, source = entry.date and f"{entry.date}: ", entry.source and f" {citation(entry.source)}"
    return f"{'  ' if entry.page else ''}- {date}{opening}{escape(text)}{source}\n"


def _review_rows(events: Sequence[Event]) -> Iterator[str]:
    asking = sorted((event for event in events if event.asked), key=lambda event: event.priority != "high")
    yield _heading("awaiting review") if asking else ""
    for event in asking[:_MOST_REVIEWS]:
        yield f"- {event.id}: {event.title}, {len(event.asked)} to decide\n"


def _omission(pages: int) -> str:
    return f"\nPages left out: {pages:,}. Use `wikifold brief NAME` or `wikifold search`.\n" if pages else ""
