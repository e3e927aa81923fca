"""Takes back what a note marks after its fold. Only what stands on a page waits for a review."""

import shlex
from collections.abc import Iterable

from wikifold.commands.correct.retract_leftovers import forget_cached
from wikifold.correct.scrub import Scrubber
from wikifold.fold.refold import EarlierFold
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.wiki import layout
from wikifold.wiki.events import Event, State
from wikifold.wiki.retractions import Retraction, Retractions
from wikifold.workspace.keep_retracted import pages_and_events, removal_facts
from wikifold.workspace.queue import Queue, read_queue
from wikifold.workspace.workspace import Workspace


def withdraw(workspace: Workspace, queue: Queue, earlier: EarlierFold) -> str:
    """Clears gists, held lines, proposed summaries and the cache, before the refold. Gives a warning."""
    source, lines = earlier.evidence.source, earlier.change.withdrawn
    _scrub(workspace, queue, [Retraction(source, earlier.evidence.date, tuple(lines))], on_pages=False)
    forget_cached(workspace, lines)
    return (
        f"{source} was marked after its fold, so a review offers to remove the lines that it no longer"
        f" backs. To remove all of its lines now, run: wikifold retract {shlex.quote(source)}"
    )


def clear_summaries(workspace: Workspace, queue: Queue, settled: Iterable[Event]) -> None:
    """The sentences that may repeat a marked line go when a reviewer lets the line go."""
    records = [
        Retraction(candidate.source, event.date, (candidate.replaces,), (candidate.page,))
        for event in settled
        for candidate in event.candidates
        if candidate.marked and candidate.state is State.FOLDED
    ]
    if records:
        _scrub(workspace, queue, records, on_pages=True)


def _scrub(workspace: Workspace, queue: Queue, records: list[Retraction], *, on_pages: bool) -> None:
    """The records are not stored, so that the lines can come back if the mark is taken off."""
    scrubber = Scrubber(Edits(workspace.files, workspace.config), Retractions(records))
    for path, text in pages_and_events(workspace):
        if on_pages or not layout.kind_of(path, workspace.config):
            scrubber.file(path, text)
    scrubber.log()
    subject = f"what is marked in {records[0].source}"
    workspace.commit(logged_plan(scrubber.edits, "retract", subject, removal_facts(scrubber.removed)))
    queue.events = read_queue(workspace.files, workspace.config).events
