"""Follows each task through the notes, oldest first: set, carried over, and at last ticked or reported."""

from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from wikifold.search.rows import Commitment
from wikifold.search.tasks.closing import MAYBE, SAME, Report, fit_of_report, fit_of_tick
from wikifold.search.tasks.likeness import Gist, Shelf
from wikifold.search.tasks.model import Party

_DAYS_REMEMBERED = 120
"""After this long, a sentence with the same words is likely about something else."""


class Mention(NamedTuple):
    row: Commitment
    gist: Gist
    owners: tuple[Party, ...]
    is_named: bool
    """False when the owner is only taken to be the writer."""


@dataclass(eq=False)
class Thread:
    mentions: list[Mention] = field(default_factory=list)
    due: str = ""
    closed_by: Commitment | None = None
    hint: Commitment | None = None
    changed_by: Commitment | None = None

    @property
    def last(self) -> Mention:
        return self.mentions[-1]

    @property
    def worded(self) -> Mention:
        """The first that gave its latest date."""
        latest = next((m.row.due for m in reversed(self.mentions) if m.row.due), "")
        return next(m for m in self.mentions if m.row.due == latest)

    @property
    def owners(self) -> tuple[Party, ...]:
        return next((m.owners for m in reversed(self.mentions) if m.is_named), self.last.owners)

    def may_be_owed_by(self, mention: Mention) -> bool:
        is_named = mention.is_named and any(m.is_named for m in self.mentions)
        return not is_named or any(
            one.is_called_like(other) for one in self.owners for other in mention.owners
        )

    def is_told_in(self, row: Commitment) -> bool:
        """Whether a model's line sets it in the note of `row`."""
        return any(m.row.told and (m.row.source, m.row.date) == (row.source, row.date) for m in self.mentions)

    def is_recent(self, day: str) -> bool:
        return _number(day) - _number(max(self.last.row.date, self.due)) <= _DAYS_REMEMBERED


class Threads:
    def __init__(self) -> None:
        self.all: list[Thread] = []
        self._shelf = Shelf[Thread]()
        self._by_key: dict[str, Thread] = {}

    def note_task(self, mention: Mention) -> None:
        thread = next((t for t in self._open(mention, 2) if _carries_over(t, mention)), None)
        if thread is None:
            self.all.append(thread := Thread())
        if not thread.mentions or thread.last.gist != mention.gist:
            self._shelf.add(mention.gist, thread)
        # A list that is copied forward may still have the date that was moved.
        if mention.row.due and not (thread.changed_by and mention.row.due == thread.worded.row.due):
            thread.due, thread.changed_by = mention.row.due, None
        thread.mentions.append(mention)
        thread.hint = None
        self._by_key[mention.row.key] = thread

    def note_completion(self, row: Commitment) -> None:
        """A task that the model sets again is not finished. One that the note only copies may be."""
        thread = self._by_key.get(row.closes)
        if thread and not thread.closed_by and not thread.is_told_in(row):
            thread.closed_by, thread.hint = (row, None) if row.are_sure else (None, row)

    def note_tick(self, tick: Mention) -> None:
        """It closes the one task that it fits best. Where two fit as well, each gets a hint."""
        threads = (t for t in self._open(tick, 1) if t.may_be_owed_by(tick))
        fits = {t: max(fit_of_tick(m.gist, tick.gist) for m in t.mentions) for t in threads}
        self._close(tick.row, fits)

    def note_report(self, report: Report, gist: Gist) -> None:
        day = report.row.date
        near = (t for t in self._shelf.named_by(gist) if not t.closed_by and t.last.row.date < day)
        fits = {
            t: fit_of_report(t.last.gist, t.last.row, t.owners, gist, report)
            for t in near
            if t.is_recent(day)
        }
        self._close(report.row, fits)

    def note_change(self, row: Commitment, gist: Gist) -> None:
        """It moves the one task whose thing it names in full. `The launch` is not `the launch checklist`."""
        near = (t for t in self._shelf.named_by(gist) if not t.closed_by and t.is_recent(row.date))
        fitting = {t for t in near if t.worded.row.date < row.date and _is_named_by(t.last.gist, gist)}
        for thread in fitting:
            thread.changed_by, thread.hint = row, None
            is_sure = len(fitting) == 1 and len(thread.last.gist.terms & gist.terms) > 1
            thread.due = row.due if row.due and is_sure else thread.due

    def _open(self, mention: Mention, least: int) -> list[Thread]:
        near = self._shelf.near(mention.gist, min(least, len(mention.gist.things)))
        return [thread for thread in dict.fromkeys(near) if not thread.closed_by]

    def _close(self, row: Commitment, fits: dict[Thread, float]) -> None:
        best = max(fits.values(), default=0)
        fitting = [thread for thread, fit in fits.items() if fit == best >= MAYBE]
        for thread in fitting:
            if len(fitting) == 1 and best >= SAME:
                thread.closed_by = row
            else:
                thread.hint = row


@cache
def _number(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def _carries_over(thread: Thread, mention: Mention) -> bool:
    was, now = thread.last.gist, mention.gist
    if mention.row.told and thread.is_told_in(mention.row):
        return False  # A model gives each task one line.
    if was.contradicts(now) or not thread.may_be_owed_by(mention) or was.differs_in_deed(now):
        return False
    ordinary = [gist._replace(things=gist.things - gist.marks) for gist in (was, now)]
    if (ordinary[0].things or ordinary[1].things) and not ordinary[0].shared(ordinary[1]):
        return False  # They have only names in common.
    shared, sizes = was.shared(now), sorted((len(was.things), len(now.things)))
    is_shortened = shared == sizes[0] > 1 and mention.is_named
    return thread.is_recent(mention.row.date) and (shared >= SAME * sizes[1] or is_shortened)


def _is_named_by(task: Gist, said: Gist) -> bool:
    thing = task._replace(things=task.things - task.marks or task.things)
    return thing.shared(said) == len(thing.things) and not task.contradicts(said)
