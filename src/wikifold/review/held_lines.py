"""Puts the lines that waited in an event on their pages."""

from collections.abc import Iterator
from dataclasses import replace

from wikifold.guard import WITHHELD, Guard
from wikifold.notes.attendance import attended_before, is_attendance
from wikifold.plan.edits import Edits
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Event
from wikifold.wiki.lines import Line, escape_title, unescape
from wikifold.wiki.topics import reverses, same_topic, topic_of


def fold_held_line(edits: Edits, page: str, line: Line, series: str = "") -> None:
    """Once, even when two names in the note turn out to be one."""
    standing = edits.lines(page)
    is_old_news = is_attendance(line.text) and (
        attended_before(standing, series) or any(old.note_key == line.note_key for old in standing)
    )
    if line.text and line not in standing and not is_old_news and is_publishable(line.text, edits.guard):
        edits.append(page, line, reason="settled")


def bring_earlier_lines(edits: Edits, theme: str, candidate: Candidate) -> None:
    """A matter that has found its theme takes along what its home says about it."""
    for home in candidate.related:
        lines = edits.lines(home) if edits.read(home) is not None else []
        for line in (line for line in lines if same_topic(topic_of(unescape(line.text)), candidate.name)):
            if is_publishable(line.title, edits.guard):
                fold_held_line(edits, theme, line)
                edits.copied_from.add(home)


def reversals(edits: Edits, new: Page, entries: list[Page]) -> Iterator[tuple[str, Line]]:
    """Each entry that `new` ends, or that one itself if its reversal was approved first, with the line."""
    for other in (entry for entry in entries if entry != new):
        for later, earlier in ((new, other), (other, new)):
            own, old = edits.lines(later.path), edits.lines(earlier.path)
            follows = own and old and own[0].date >= old[0].date and own[0].note_key != old[0].note_key
            if follows and (own[0] in old or reverses(unescape(own[0].text), earlier.name)):
                edits.copied_from.add(later.path)
                yield earlier.path, own[0]
                break


def is_publishable(markdown: str, guard: Guard) -> bool:
    return not guard.find(unescape(markdown))


def with_safe_heading(event: Event, guard: Guard) -> Event:
    """A term may have become confidential since the event was fired."""
    if is_publishable(f"{event.title}\n{event.gist}", guard):
        return event
    title = escape_title(guard.mask(unescape(event.title)))
    return replace(event, title=title, gist=event.gist if is_publishable(event.gist, guard) else WITHHELD)


def without_listed_terms(event: Event, guard: Guard) -> Event:
    """The event without the waiting lines that hold a confidential term."""

    def is_listed(held: Candidate) -> bool:
        return guard.has_term(unescape("\n".join((held.text, held.name, held.affiliation, *held.details))))

    kept = tuple(c for c in event.candidates if not (c.open and is_listed(c)))
    return replace(event, candidates=kept, withheld=event.withheld + len(event.candidates) - len(kept))
