"""Writes a summary from a page's lines, and proposes it as an event."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wikifold.claims import Extraction
from wikifold.config import PEOPLE, Config
from wikifold.extract.summary import sum_up
from wikifold.fold.entries import is_entry
from wikifold.guard import WITHHELD, Guard
from wikifold.language.pointers import loose_pointers
from wikifold.language.sentences import sentences
from wikifold.language.words import Wording, terms
from wikifold.notes.attendance import is_attendance
from wikifold.search.current import Current
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.search.tasks import Task
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.lines import SPECULATION, Line, escape, escape_title, short_hash, unescape
from wikifold.wiki.summary import Citation, cited
from wikifold.wiki.topics import topic_of, with_topic

_UNTOLD = """SELECT e.date, text FROM excerpts AS e JOIN yields USING (source) JOIN labels ON owner = source
    WHERE source = ? AND hashes = '' AND key = 'source_type' AND value = 'manual_memo'"""


class Material(NamedTuple):
    """What one summary is made from, oldest line first."""

    page: Page
    lines: list[SearchEntry]

    @property
    def event_id(self) -> str:
        """One event for each page, whose rounds are its summaries."""
        return f"evt-summary-{short_hash(self.page.path)[:10]}"

    @property
    def basis(self) -> str:
        return f"{len(self.lines)} {short_hash(''.join(line.date + line.text for line in self.lines))}"

    def gained(self, last: Event | None) -> int:
        """How many lines more than the last proposal had."""
        return len(self.lines) - (int(last.series.partition(" ")[0]) if last else 0)


def told_by(source: str, index: Index, queue: Sequence[Event]) -> Iterator[SearchEntry]:
    """A note's lines, on pages or in review. Or else its own words, unless someone declined its lines."""
    given = index.entries("source = ? AND type IN ('line', 'learned', 'captured')", source)
    said = [e.line(c) for e in queue for c in e.candidates if c.open and c.text and c.source == source]
    said += [Line(day, "", escape(text), source) for day, text in index.db.execute(_UNTOLD, (source,))]
    unplaced = (SearchEntry("line", unescape(line.text), date=line.date, source=source) for line in said)
    for entry in [each for each in given if each.page] or given or unplaced:
        name = entry.names.partition(" ")[0] * (entry.kind == PEOPLE)  # Off their page, it must say who.
        yield entry if name in entry.text else entry._replace(text=f"{name}: {entry.text}")


def material_of(
    page: Page, index: Index, tagged: Iterable[SearchEntry], withdrawn: set[tuple[str, str]], config: Config
) -> Material:
    """Lines may have been typed by hand, so they pass the guard before a model sees them."""
    found = (*sorted(index.entries("file = ? AND type = 'line'", page.path), key=lambda e: e.row), *tagged)
    guard, distinct = Guard(config.confidential_terms), dict[object, SearchEntry]()
    for entry in (each for each in found if (each.source, each.date) not in withdrawn):
        if not (is_attendance(entry.text) or WITHHELD in entry.text or guard.find(entry.text)):
            distinct.setdefault((entry.source, entry.date, entry.hash or entry.text), entry)
    return Material(page, sorted(distinct.values(), key=lambda entry: entry.date))


def standing(entries: Sequence[SearchEntry], current: Current, tasks: Sequence[Task]) -> Iterator[Line]:
    """As plain words, without what a later line has outdated and the tasks that were closed since."""
    closed = [(task, task.closed_by.date) for task in tasks if task.closed_by and task.state != "open"]
    for entry in entries:
        old = [change.old for change in found.changes] if (found := current.of(entry)) else []
        old += [task.text for task, day in closed if entry.source in task.sources and entry.date < day]
        said = sentences(entry.text)
        kept: list[str] = []
        for before, sentence in zip(("", *said), said, strict=False):
            is_gone = any(set() < set(terms(gone)) <= set(terms(sentence)) for gone in old)
            # `I owe her the plan` would be read as about whoever is named in its place.
            if not (is_gone or (before and before not in kept and loose_pointers(Wording(sentence)))):
                kept.append(sentence)
        if kept:
            text = with_topic(topic_of(said[0]) * (kept[0] != said[0]), " ".join(kept))
            text = text if text.count("“") == text.count("”") else text.replace("“", "").replace("”", "")
            yield Line(entry.date, entry.title, entry.text if kept == said else text, entry.source)


def sentences_of(page: Page, lines: Sequence[Line], config: Config) -> tuple[list[str], Extraction]:
    """The summary's cited sentences, and the extraction that they come from. The lines are plain words."""
    # An entry is one matter, so its last line is how it stands.
    lines = lines[-1:] if is_entry(page.kind) and config.model == "builtin" else lines
    found, rows = sum_up(Guard(config.confidential_terms).mask(page.name), lines, config), []
    for claim in found.claims:
        backing = [lines[at] for at in claim.passages]
        is_guess = SPECULATION not in claim.text and any(SPECULATION in line.text for line in backing)
        text = escape(claim.text) + f" {SPECULATION}" * is_guess
        rows.append(cited(text, (Citation(line.source, line.date) for line in backing)))
    return rows, found


def summary_event(material: Material, rows: Sequence[str], last: Event | None, config: Config) -> Event:
    page, newest, text = material.page, material.lines[-1], "\n".join(rows)
    asked = Candidate(Reason.SUMMARY, page.kind, page.name, page.path, text, page.path, state=State.ASKED)
    return Event(
        id=material.event_id,
        scope=config.scope,
        target=config.target,
        created=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        payload_ref=page.path,
        title=f"Summary of {escape_title(page.name)}",
        date=newest.date,
        candidates=(asked,),
        series=material.basis,
        round=last.round + 1 if last else 1,
    )
