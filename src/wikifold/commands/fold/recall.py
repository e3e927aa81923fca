"""The open tasks and standing statements from before a note, for a model to compare with it."""

import bisect
import datetime
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from wikifold.claims import Recalled
from wikifold.commands.ask.source_rows import SourceRows, shown_passages
from wikifold.commands.ask.task_rows import task_rows
from wikifold.commands.fold.standing import LONGEST_TITLE, Standing
from wikifold.config import Config
from wikifold.git.snapshot import LINK, Snapshot
from wikifold.notes import Note
from wikifold.search.rows import Commitment
from wikifold.search.tasks import Task, follow_tasks
from wikifold.search.tasks.parties import Parties
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.task_states import read_rulings
from wikifold.wiki.topics import with_topic
from wikifold.workspace.inbox import Inbox

_NOTES_RECALLED = 100
_BYTES_RECALLED = 500_000
_TIME_RECALLED = datetime.timedelta(180)
_SAME_SERIES = 1.0
"""A meeting reports on the last one's tasks in words of its own. A rare word in common counts 1."""


class Recall:
    """Reads only the latest notes, since building the index could take a large wiki minutes."""

    def __init__(self, files: Snapshot, config: Config, inbox: Inbox, catalog: Catalog) -> None:
        self._files, self._config, self._inbox = files, config, inbox
        self._rulings = read_rulings(files)
        self._parties = Parties(catalog, lambda name, kind, *_: catalog.named(name, kind), config.self_names)
        self._rows_of = cache(SourceRows(files, config, inbox).commitments)
        self._dated = sorted({(r.date, source) for source in inbox.sources for r in inbox.records(source)})
        self._standing = Standing(files, config, inbox, catalog)
        self._in_run: list[list[Commitment]] = []

    def before(self, note: Note) -> list[Recalled]:
        """`note` is masked. Its own tasks then count for the next, whose call starts before it is folded."""
        first, day = (note.date - _TIME_RECALLED).isoformat(), note.date.isoformat()
        end = bisect.bisect_right(self._dated, day, key=lambda each: each[0])
        recent = self._dated[max(0, end - _NOTES_RECALLED) : end]
        sources = dict.fromkeys(source for date, source in recent[::-1] if date >= first)
        every = chain(*map(self._rows_of, self._affordable(sources)), *self._in_run)
        rows = [r for r in every if first <= r.date <= day and (r.source, r.date) != (note.path, day)]
        shown = shown_passages(note, None, self._inbox.retractions)
        own = list(task_rows(note, None, shown, self._config))
        self._in_run = [*self._in_run[-_NOTES_RECALLED:], own]
        set_in = {row.key: row for row in rows}
        tasks = follow_tasks(rows, self._standing.task_lines(sources), self._parties, self._rulings)
        owed = (_recalled(task, set_in[task.keys[0]], note) for task in tasks if task.state == "open")
        return [*self._standing.before(note, shown, sources), *owed]

    def _affordable(self, sources: Iterable[str]) -> Iterator[str]:
        room = _BYTES_RECALLED
        for source in sources:
            if room > 0:
                yield source
                blobs = {file: self._inbox.blobs.get(file, LINK) for file in self._inbox.sources[source]}
                sizes = self._files.sizes({file: blob for file, blob in blobs.items() if blob != LINK})
                room -= sum(sizes.values())


def _recalled(task: Task, set_in: Commitment, note: Note) -> Recalled:
    unsaid = ", ".join(owner.name for owner in task.owners if owner.name not in task.text)
    text = f"[{set_in.title[:LONGEST_TITLE]}] {with_topic(unsaid, task.text)}"
    return Recalled(set_in.key, task.date, text, weight=_SAME_SERIES * (set_in.series == note.series))
