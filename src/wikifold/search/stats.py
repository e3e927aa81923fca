"""What each note yielded, and signs that something is wrong."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from wikifold.frozen import frozen
from wikifold.search.rows import Member, SearchEntry, Yield
from wikifold.search.store import Index
from wikifold.wiki.events import Event

LONG_NOTE_WORDS = 300
MANY_CLAIMS = 4
HIGH_DROPPED_SHARE = 0.5


@frozen
class NoteStats:
    source: str
    unit: str
    date: str
    title: str
    words: int
    claims: int
    dropped: int
    withheld: int
    lines: int
    """On pages now."""
    held: int
    state: str
    """`folded`, `edited` since, `archived` or `retracted`."""
    warning: str
    """What could not be read."""


@frozen
class Flag:
    flag: str
    where: str
    problem: str
    fix: str


@frozen
class Stats:
    pages: dict[str, int]
    totals: dict[str, int]
    notes: list[NoteStats]
    flags: list[Flag]


def stats(index: Index, events: Sequence[Event], exists: Callable[[str], bool], stale_days: int) -> Stats:
    entries = [entry for _, entry in index.all(SearchEntry)]
    lines = sorted((entry for entry in entries if entry.type == "line"), key=lambda e: (e.page, e.row))
    measured = sorted(_note_stats(index, lines, events), key=lambda pair: (pair[0].date, pair[0].source))
    notes = [note for note, _ in measured]
    totals = {"notes": len(notes), "lines": len(lines), "reviews": sum(bool(event.asked) for event in events)}
    for name in ("held", "words", "claims", "dropped", "withheld"):
        totals[name] = sum(getattr(note, name) for note in notes)
    flags = [
        *_dead_citations(lines, exists),
        *_stale_reviews(events, stale_days),
        *(flag for note, barren in measured for flag in _note_flags(note, barren=barren)),
    ]
    pages = Counter(entry.kind for entry in entries if entry.type == "page")
    return Stats(dict(sorted(pages.items())), totals, notes, flags)


def _note_stats(
    index: Index, lines: list[SearchEntry], events: Sequence[Event]
) -> Iterator[tuple[NoteStats, bool]]:
    """Each with whether its fold found nothing at all, as opposed to lines that people declined."""
    members = {member.path: (file, member) for file, member in index.all(Member)}
    same_day: dict[tuple[str, str], list[Yield]] = defaultdict(list)
    for file, note in index.all(Yield):
        same_day[file, note.date].append(note)
    counts: Counter[Yield] = Counter()
    for line in (line for line in lines if line.source in members):
        if notes := same_day.get((members[line.source][0], line.date)):
            counts[next((note for note in notes if line.hash in note.hashes), notes[0])] += 1
    held = {event.id: sum(candidate.open for candidate in event.candidates) for event in events}
    for (file, _), notes in same_day.items():
        member = members[file][1]
        for note in notes:
            states = {"retracted": note.retracted, "archived": member.archived, "edited": member.edited}
            state = next((name for name, holds in states.items() if holds), "folded")
            figures = (note.words, note.proposed, note.dropped, note.withheld, counts[note])
            about = (note.source, note.unit, note.date, note.title)
            barren = not (note.hashes or counts[note])
            yield NoteStats(*about, *figures, held.get(note.event, 0), state, note.warning), barren


def _note_flags(note: NoteStats, *, barren: bool) -> Iterator[Flag]:
    if note.state in ("retracted", "archived"):
        return
    where = f"{note.source} ({note.unit})" if note.unit else note.source
    if note.state == "edited":
        yield Flag("edited note", where, "it changed after its fold", "refold it with `wikifold fold NOTE`")
    if note.warning:
        yield Flag(
            "not read", where, note.warning, "correct the note, then refold it with `wikifold fold NOTE`"
        )
    if barren and note.words >= LONG_NOTE_WORDS:
        fix = "check that its attendees and speakers are named, or add a theme for it"
        yield Flag("no lines", where, f"{note.words:,} words gave no line", fix)
    if note.claims >= MANY_CLAIMS and note.dropped / note.claims >= HIGH_DROPPED_SHARE:
        problem = f"{note.dropped} of {note.claims} claims failed their check"
        yield Flag("dropped claims", where, problem, "see `wikifold claims NOTE`, or try another model")


def _dead_citations(lines: list[SearchEntry], exists: Callable[[str], bool]) -> Iterator[Flag]:
    for line in (line for line in lines if not exists(line.source)):
        problem = f"it cites {line.source}, which is not there"
        yield Flag("dead citation", line.address, problem, "restore the note, or correct the citation")


def _stale_reviews(events: Sequence[Event], stale_days: int) -> Iterator[Flag]:
    for event in (event for event in events if event.asked):
        try:
            age = (datetime.date.today() - datetime.date.fromisoformat(event.created[:10])).days
        except ValueError:  # Edited by hand, so its age is unknown.
            continue
        if age >= stale_days:
            fix = f"decide it: `wikifold review show {event.id}`"
            yield Flag("stale review", event.id, f"open for {age} days", fix)
