"""Follows each task through the notes, oldest first: set, carried over, and at last ticked or reported."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from wikifold.search.rows import Commitment
from wikifold.search.tasks.likeness import ANY_DEED, Gist, Shelf
from wikifold.search.tasks.model import Party

_SAME = 0.6
_MAYBE = 0.5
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
        """A note that sets the task again, as when its date moves, has not finished it."""
        thread = self._by_key.get(row.closes)
        if (
            thread
            and not thread.closed_by
            and (thread.last.row.source, thread.last.row.date) != (row.source, row.date)
        ):
            thread.closed_by, thread.hint = (row, None) if row.are_sure else (None, row)

    def note_tick(self, tick: Mention) -> None:
        """It closes the one task that it fits best. Where two fit as well, each gets a hint."""
        threads = (t for t in self._open(tick, 1) if t.may_be_owed_by(tick))
        fits = {t: max(_fit_of_tick(m.gist, tick.gist) for m in t.mentions) for t in threads}
        self._close(tick.row, fits)

    def note_report(self, row: Commitment, gist: Gist, subjects: Callable[[], tuple[Party, ...]]) -> None:
        """Most reports are about no task, so their `subjects` are looked up only when one may be."""
        near = (t for t in self._shelf.half_named_by(gist) if not t.closed_by and t.is_recent(row.date))
        fits = {t: _fit_of_report(t, gist, subjects) for t in near if t.last.row.date < row.date}
        self._close(row, fits)

    def note_change(self, row: Commitment, gist: Gist) -> None:
        """It moves the one task whose thing it names in full. `The launch` is not `the launch checklist`."""
        near = (t for t in self._shelf.half_named_by(gist) if not t.closed_by and t.is_recent(row.date))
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
        fitting = [thread for thread, fit in fits.items() if fit == best >= _MAYBE]
        for thread in fitting:
            if len(fitting) == 1 and best >= _SAME:
                thread.closed_by = row
            else:
                thread.hint = row


@cache
def _number(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def _carries_over(thread: Thread, mention: Mention) -> bool:
    was, now = thread.last.gist, mention.gist
    if was.contradicts(now) or not thread.may_be_owed_by(mention) or _differ_in_deed(was, now):
        return False
    ordinary = [gist._replace(things=gist.things - gist.marks) for gist in (was, now)]
    if (ordinary[0].things or ordinary[1].things) and not ordinary[0].shared(ordinary[1]):
        return False  # They have only names in common.
    shared, sizes = was.shared(now), sorted((len(was.things), len(now.things)))
    is_shortened = shared == sizes[0] > 1 and mention.is_named
    return thread.is_recent(mention.row.date) and (shared >= _SAME * sizes[1] or is_shortened)


def _is_named_by(task: Gist, said: Gist) -> bool:
    thing = task._replace(things=task.things - task.marks or task.things)
    return thing.shared(said) == len(thing.things) and not task.contradicts(said)


def _differ_in_deed(one: Gist, other: Gist) -> bool:
    """Drafting a contract is not signing it."""
    if not (one.deeds and other.deeds) or other.has_deed_of(one):
        return False
    return one.deeds.isdisjoint(other.things) and other.deeds.isdisjoint(one.things)


def _fit_of_tick(task: Gist, tick: Gist) -> float:
    """People tick in fewer words than they wrote the task in, so what counts is how much of the tick fits."""
    shared = tick.shared(task) + tick.has_deed_of(task)
    sizes = sorted(len(gist.things) + tick.has_deed_of(task) for gist in (task, tick))
    fit = shared / sizes[0] + 0.01 * shared / sizes[1]
    is_slight = shared == 1 and sizes[1] > 3
    return min(fit, _MAYBE) if task.contradicts(tick) or _differ_in_deed(task, tick) or is_slight else fit


def _fit_of_report(thread: Thread, said: Gist, subjects: Callable[[], tuple[Party, ...]]) -> float:
    """A report must name the deed and most of the thing, and not as someone else's."""
    task = thread.last.gist
    shared = task.shared(Gist(said.deeds, said.terms, said.marks))
    fit = shared / max(1, len(task.things))
    if fit < _MAYBE or (fit < _SAME and task.deeds and not said.has_deed_of(task)):
        return 0
    by_owner = any(one.is_called_like(other) for one in thread.owners for other in subjects())
    if said.follows_from(task) and (fit == 1 or (by_owner and fit >= _SAME)) and (shared > 1 or task.marks):
        return _MAYBE if task.contradicts(said) else fit
    has_deed = said.has_deed_of(task) or (not task.deeds and by_owner and (shared > 1 or fit == 1))
    if shared < 2 and not (has_deed and (by_owner or said.deeds - {ANY_DEED} & task.deeds)):
        return 0
    is_clear = has_deed and (by_owner or not subjects()) and not task.contradicts(said)
    return fit if is_clear else min(fit, _MAYBE) * (has_deed or fit >= _SAME)
