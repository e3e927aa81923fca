"""What holds now on each page: its latest decisions, and what took the place of its outdated lines."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.search.current import Current, Superseded
from wikifold.search.rows import SearchEntry
from wikifold.wiki.catalog import Page

_LINES_READ = 30
_MOST_NEWS = 5


class Standing(NamedTuple):
    text: str
    line: SearchEntry
    """Where it stands, which may be another page."""
    before: str = ""


def standing_on(
    pages: Mapping[str, Page],
    entries: Sequence[SearchEntry],
    superseded: Mapping[str, Superseded],
    current: Current,
    retracted: Container[str],
) -> dict[str, list[Standing]]:
    """Newest first, like the entries."""
    changes = [change for old in superseded.values() for change in old.changes]
    before = {(change.by.date, change.new): change.old for change in reversed(changes)}
    dated = defaultdict(list)
    for entry in (entry for entry in entries if entry.date and entry.type in ("line", "text")):
        dated[entry.page].append(entry)

    def is_outdated(text: str, line: SearchEntry) -> bool:
        old = superseded.get(line.address)
        return line.address in retracted or bool(old and any(text in each.old for each in old.changes))

    def candidates(page: Page) -> Iterator[Standing]:
        for old in filter(None, (superseded.get(entry.address) for entry in dated[page.path])):
            yield from (Standing(change.new, change.by, change.old) for change in old.changes)
        for _, move in current.job_changes(page.path, page.name)[-1:] if page.kind == PEOPLE else ():
            yield Standing(move.text, move)
        for _, line in islice(current.latest_news(dated[page.path][:_LINES_READ]), _MOST_NEWS):
            yield Standing(line.text, line, before.get((line.date, line.text), ""))

    found: dict[str, list[Standing]] = {}
    for path, page in pages.items():
        own = found[path] = []
        for new in (each for each in candidates(page) if not is_outdated(each.text, each.line)):
            if not any(new.text in each.text or each.text in new.text for each in own):
                own.append(new)
        own.sort(key=lambda each: each.line.date, reverse=True)
    return found
