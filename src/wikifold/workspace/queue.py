"""Reads `events/queue/`: Review Folds that wikifold fired, and requests that it fold a note."""

import datetime
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field

from wikifold.config import Config
from wikifold.config.folders import RESERVED
from wikifold.errors import NoteError
from wikifold.git.snapshot import LINK, Snapshot
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.events import FOLD_REQUEST, Event, read_event

_TRIGGER = "knowledge-extract"


@dataclass
class Queue:
    events: list[Event] = field(default_factory=list)
    """Oldest note first."""
    triggers: dict[str, str] = field(default_factory=dict)
    """The note that each `knowledge-extract` event points to, by the event's path."""
    by_hand: list[str] = field(default_factory=list)
    """Fold requests that wikifold did not write, and leaves to their owner."""
    errors: list[NoteError] = field(default_factory=list)
    marks_in_place: bool = False
    """Whether this wiki marks events as done in the queue instead of moving them."""

    @property
    def withdrawn(self) -> set[tuple[str, str]]:
        """The source and date of each note that was marked while its lines still stand on a page."""
        return {(c.source, e.date) for e in self.events for c in e.candidates if c.marked and c.open}

    def closing(self, trigger: str, files: Snapshot, when: datetime.datetime) -> dict[str, bytes | None]:
        """The writes that mark a trigger as done."""
        data = files.read(trigger) or b""
        if self.marks_in_place:
            decoded = decode(data, trigger)
            done = {"event_status": "processed", "processed_at": when.isoformat()}
            return {trigger: decoded.encode(frontmatter.set_fields(decoded.text, done))}
        moved = layout.PROCESSED + trigger.removeprefix(layout.QUEUE)
        return {
            trigger: None,
            moved: data,
            layout.QUEUE_KEEP: files.read(layout.QUEUE_KEEP) or layout.KEEP_CONTENT,
        }


def read_queue(files: Snapshot, config: Config) -> Queue:
    queue = Queue()
    listed = files.listing(layout.QUEUE).items()
    for path, data in files.read_all({p: b for p, b in listed if layout.is_page_name(p) and b != LINK}):
        try:
            if event := read_event(path, data):
                _check_event(event, path, config)
                queue.events.append(event)
            else:
                _read_other(queue, path, frontmatter.parse(decode(data, path).text, path), files, config)
        except NoteError as error:
            queue.errors.append(error)
    queue.events = oldest_first(queue.events)
    return queue


def oldest_first(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (event.date, event.id))


def _check_event(event: Event, path: str, config: Config) -> None:
    kinds = {kind.name for kind in config.kinds}
    for candidate in event.candidates:
        if candidate.kind not in kinds or (candidate.page and layout.kind_of(candidate.page, config) is None):
            fix = "switch its kind back on in the config, or delete the event"
            raise NoteError("it holds a line for something that is not a page of this wiki", fix, path=path)


def _read_other(
    queue: Queue, path: str, document: frontmatter.Document, files: Snapshot, config: Config
) -> None:
    if document.string("event_status") == "processed":
        queue.marks_in_place = True
    elif document.string("type") == FOLD_REQUEST:
        queue.by_hand.append(path)
    elif _TRIGGER in (document.string("type"), document.string("target")):
        queue.triggers[path] = _payload(path, document.string("payload_ref"), files, config)


def _payload(path: str, written: str, files: Snapshot, config: Config) -> str:
    note = posixpath.normpath(written.replace("\\", "/")).removeprefix(files.prefix)
    fix = f"point it at a committed note, such as {config.inbox[0]}/kickoff.md"
    if not written or note.startswith(("/", "..", "~")) or ":" in note.partition("/")[0]:
        raise NoteError("its payload_ref is missing or leaves the wiki", fix, path=path)
    if note == layout.LOG or layout.folder_of(f"{note}/", (*layout.page_folders(config), *RESERVED)):
        raise NoteError("its payload_ref is part of the wiki, not a note", fix, path=path)
    if files.read(note) is None and not (layout.in_inbox(note, config) and files.listing(note)):
        raise NoteError("its payload_ref names no committed file", fix, path=path)
    return note
