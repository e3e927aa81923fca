"""The whole wiki in a given number of characters, as Markdown that a person or an agent can read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wikifold.search.rosters import Role
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Event
from wikifold.wiki.lines import citation, escape

MARKER = "<!-- wikifold digest -->"
FEWEST_CHARS = 400

_LINES_A_PAGE = 3
_LONGEST_TEXT = 240
_MOST_REVIEWS = 3
_LEARNED = Page("", "learned facts", "")


class Digest(NamedTuple):
    text: str
    pages: list[str]
    omitted: int


@dataclass
class _Block:
    page: Page
    head: str
    entries: list[SearchEntry]
    rows: list[str] = field(default_factory=list)


def digest(
    index: Index,
    catalog: Catalog,
    roles: Sequence[Role],
    events: Sequence[Event],
    *,
    since: str,
    max_chars: int,
) -> Digest:
    """Pages take turns, the most recently active first, so a small budget still gives a wide view."""
    blocks = _blocks(index, catalog, roles, since)
    lines = sum(entry.type == "line" for block in blocks for entry in block.entries)
    pages = sum(bool(block.page.path) for block in blocks)
    head = f"{MARKER}\n# Wiki digest{f' since {since}' if since else ''}\n\n"
    head += f"Pages: {pages:,}. Lines: {lines:,}. Reviews open: {sum(bool(e.asked) for e in events):,}.\n"
    reviews = "".join(_review_rows(events))
    if len(reviews) >= max_chars // 4:  # Pages come first in a short digest.
        reviews = ""
    _fill(blocks, max_chars - len(head) - len(reviews) - len(_omission(pages)))
    chosen = [block for block in blocks if block.rows]
    kinds = sorted({block.page.kind for block in chosen})
    body = "".join(
        _heading(kind) + "".join(row for block in chosen if block.page.kind == kind for row in block.rows)
        for kind in kinds
    )
    shown = [block.page.path for block in chosen if block.page.path]
    return Digest(head + body + reviews + _omission(pages - len(shown)), shown, pages - len(shown))


def _blocks(index: Index, catalog: Catalog, roles: Sequence[Role], since: str) -> list[_Block]:
    """Each kind's pages by their latest line, with the kinds taking turns."""
    dated: dict[str, list[SearchEntry]] = defaultdict(list)
    for entry in index.entries("type IN ('line', 'text', 'learned') AND date >= ?", since or "0"):
        dated[entry.page].append(entry)
    published = {(entry.source, entry.text) for page in dated if page for entry in dated[page]}
    learned = [entry for entry in dated.pop("", []) if (entry.source, entry.text) not in published]
    facts: dict[str, SearchEntry] = {}
    for entry in () if since else index.entries("type IN ('summary', 'verified')"):
        facts.setdefault(entry.page, entry)
    latest = {role.page: role for role in reversed(roles)}
    by_kind: dict[str, list[_Block]] = defaultdict(list)
    by_kind[_LEARNED.kind] = [_Block(_LEARNED, "", [entry]) for entry in learned]
    order = sorted(dated, key=lambda path: (dated[path][0].date, len(dated[path])), reverse=True)
    for page in filter(None, map(catalog.page, dict.fromkeys((*order, *facts)))):
        entries = [*filter(None, [facts.get(page.path)]), *dated.get(page.path, ())]
        by_kind[page.kind].append(_Block(page, _page_head(page, latest.get(page.path)), entries))
    placed = ((place, block) for blocks in by_kind.values() for place, block in enumerate(blocks))
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]


def _fill(blocks: list[_Block], room: int) -> None:
    kinds: set[str] = set()
    said: set[tuple[str, str]] = set()
    for turn in range(_LINES_A_PAGE):
        for block in (block for block in blocks if len(block.rows) == turn):
            entry = next((e for e in block.entries if (e.source or e.page, e.text) not in said), None)
            if entry is None:
                continue
            row = ("" if turn else block.head) + _row(entry)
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


def _page_head(page: Page, role: Role | None) -> str:
    position = ", ".join(filter(None, (role.role, role.organisation))) if role else page.affiliation
    return f"- **{escape(page.name)}**{f', {escape(position)}' if position else ''} ({escape(page.path)})\n"


def _row(entry: SearchEntry) -> str:
    # The end of a sentence may hold its "not" or its "(speculation)", so the middle is what goes.
    text, tail = entry.text, _LONGEST_TEXT // 4
    text = text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - tail]} … {text[-tail:]}"
    date, source = entry.date and f"{entry.date}: ", entry.source and f" {citation(entry.source)}"
    return f"{'  ' if entry.page else ''}- {date}{escape(text)}{source}\n"


def _review_rows(events: Sequence[Event]) -> Iterator[str]:
    asking = sorted((event for event in events if event.asked), key=lambda event: event.priority != "high")
    yield _heading("awaiting review") if asking else ""
    for event in asking[:_MOST_REVIEWS]:
        yield f"- {event.id}: {event.title}, {len(event.asked)} to decide\n"


def _omission(pages: int) -> str:
    return f"\nPages left out: {pages:,}. Use `wikifold brief NAME` or `wikifold search`.\n" if pages else ""
