"""Which notes a run folds, and in what order."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from wikifold.commands.fold.origins import Origins
from wikifold.errors import NoteError, SetupError
from wikifold.fold.changes import MARKED, Change, compare, header_hash, leaned_on, statements, withdrawn_lines
from wikifold.frozen import frozen
from wikifold.git.history import LastChange, last_changes
from wikifold.guard import Guard, has_marked_name, is_wholly_marked
from wikifold.notes import Note, Source, status_path
from wikifold.notes.dates import written_date
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.evidence import Evidence, evidence_path, stored_evidence
from wikifold.workspace.inbox import Folded, Inbox
from wikifold.workspace.queue import Queue
from wikifold.workspace.workspace import Workspace

_DATED_WITHIN = 5


@dataclass
class Batch:
    """One source and what is left to do for it."""

    source: Source
    contents: dict[str, bytes]
    when: datetime.datetime
    """When it was committed, so that two clones stamp it alike."""
    triggers: list[str]
    is_new: bool
    reverted: bool = False
    left: int = 0
    """Its notes that are not folded yet. The status flips with the last."""

    def only(self, note: Note) -> "Batch":
        """For a file of a folder that is a meeting of its own, and so is marked with its own fold."""
        source = Source(note.path, "pending", (note,), {note.path: self.source.texts[note.path]})
        files = (note.path, status_path(note.path))
        own = {path: data for path, data in self.contents.items() if path in files}
        return Batch(source, own, self.when, [], self.is_new)


@frozen
class Task:
    batch: Batch
    note: Note
    earlier: Folded | None = None
    """Set for a refold."""
    copy_of: str = ""
    change: Change = field(default_factory=Change)
    """Since the earlier fold."""
    told: frozenset[int] = frozenset()
    """The passages that have had their turn, in this note or the one that it was copied from."""
    overwrites: Folded | None = None
    """The meeting that its file held before."""
    last_time: str = ""
    """The text of the meeting that it was copied from or written over."""

    @property
    def key(self) -> tuple[str, str, str]:
        """Changes with anything in the note that a line shows."""
        note = self.note
        shown = f"{note.digest} {note.date} {note.title} {note.participants} {sorted(self.told)}"
        return note.path, note.unit, shown


@dataclass
class WorkList:
    tasks: list[Task] = field(default_factory=list)
    flips: list[Batch] = field(default_factory=list)
    """Sources that need only their status set: folded before, or held back after a revert."""
    failed: list[tuple[str, NoteError]] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    drafts: list[str] = field(default_factory=list)
    by_hand: list[str] = field(default_factory=list)
    """Named notes that are marked as processed, and that wikifold has no record of."""
    remaining: int = 0


class WorkFinder:
    def __init__(self, workspace: Workspace, queue: Queue) -> None:
        self._workspace, self._queue = workspace, queue
        outside = {note for note in queue.triggers.values() if not layout.in_inbox(note, workspace.config)}
        self.inbox = Inbox(workspace.files, workspace.config, outside)
        self._alike: dict[str, list[Folded]] = {}
        for record in self.inbox.folded:
            self._alike.setdefault(record.digest, []).append(record)
        self._planned: dict[str, list[tuple[str, str]]] = {}
        self._origins = Origins(workspace, self.inbox)
        self._guard = Guard(workspace.config.confidential_terms)
        self._work = WorkList()

    def find(
        self, named: Sequence[str], limit: int | None, since: str | None = None, *, earlier: bool = False
    ) -> WorkList:
        """`named` notes only, if any. Otherwise those added after the commit `since` come first.

        The notes that were there before their folder became an inbox count only if named, or with `earlier`.
        """
        work, triggers = self._work, self._triggers()
        asked = dict.fromkeys(source for path in named for source in self._named_sources(path))
        waiting = set() if earlier else self.inbox.earlier - {*asked, *triggers}
        states = {path: state for path, state in self.inbox.states().items() if path not in waiting}
        work.drafts = [path for path in (asked if named else states) if states.get(path) == "draft"]
        wanted = asked if named else dict.fromkeys((*states, *triggers, *self._moved_under_a_mark()))
        paths = [path for path in wanted if states.get(path) != "draft"]
        recent = {change.path for change in self._workspace.changes(since)} if since and paths[1:] else set()
        is_new = {path: not recent.isdisjoint(self.inbox.sources[path]) for path in paths}
        paths.sort(key=lambda path: (not is_new[path], path))
        history = self._history([path for path in paths if path in states or path in triggers])
        for path in paths:
            if limit is not None and len(work.tasks) >= limit:
                work.remaining += states.get(path) == "pending"
                continue
            try:
                batch = self._batch(path, history, triggers.get(path, []), is_new=is_new[path])
                by_hand = path not in states and not self.inbox.records(path)
                self._add(batch, by_hand=by_hand, named=bool(asked))
            except NoteError as error:
                work.failed.append((path, error))
        work.tasks.sort(key=lambda task: (not task.batch.is_new, task.note.date, task.note.path))
        if limit is not None:
            work.remaining += len(work.tasks[limit:])
            del work.tasks[limit:]
        return work

    def _batch(
        self, path: str, history: dict[str, LastChange], triggers: list[str], *, is_new: bool
    ) -> Batch:
        prefix, members = self._workspace.prefix, self.inbox.sources[path]
        touched = [history[prefix + file] for file in members if prefix + file in history]
        now = datetime.datetime.now().astimezone().replace(microsecond=0)
        when = max((change.when for change in touched), default=now)
        source, contents = self.inbox.read(path, when.date())
        # The last word on its status came from a commit that also took its evidence away.
        evidence = prefix + evidence_path(path).removesuffix(".json")
        marks = [history[name] for file in members if (name := prefix + status_path(file)) in history]
        deleted = (gone for mark in marks for gone in mark.deleted)
        reverted = any(gone == f"{evidence}.json" or gone.startswith(f"{evidence}@") for gone in deleted)
        return Batch(source, contents, when, triggers, is_new, reverted)

    def _add(self, batch: Batch, *, by_hand: bool, named: bool) -> None:
        if batch.source.status == "draft":  # A text file may say so itself, with no sidecar.
            self._work.drafts.append(batch.source.path)
            return
        self._work.by_hand += [batch.source.path] if by_hand and named else []
        tasks = [] if by_hand else list(self._tasks(batch, named=named))
        batch.reverted = batch.reverted and bool(tasks) and not named
        if tasks and not batch.reverted:
            batch.left = len(tasks)
            self._work.tasks += tasks
        elif batch.reverted or batch.triggers or batch.source.status == "pending":
            self._work.flips.append(batch)

    def _tasks(self, batch: Batch, *, named: bool) -> Iterator[Task]:
        path = batch.source.path
        if original := self._origins.original_of(path, batch.contents):
            yield from self._tasks_of_copy(batch, original)
            return
        for note in batch.source.notes:
            record = self.inbox.record_of(note, path)
            if record is None:
                yield Task(batch, note, copy_of=self._original_of(note, batch))
            elif self._is_newly_marked(note, record, path):
                lines = frozenset(proof.line for proof in self._evidence(record).lines)
                yield Task(batch, note, record, change=Change(withdrawn=lines))
            elif task := self._task_again(batch, note, record):
                if task.earlier and (lines := self._withdrawn(task.note, record, path)):
                    yield replace(task, change=Change(task.change.kept, withdrawn=lines), told=frozenset())
                elif named or task.change.only_grew or not task.earlier or gained_files(record, batch):
                    yield task
                elif path not in self._work.edited:
                    self._work.edited.append(path)

    def _moved_under_a_mark(self) -> list[str]:
        """A rename leaves a note's bytes as they were folded, so nothing else calls for a look."""
        named_so = (r for r in self.inbox.folded if r.header != MARKED and has_marked_name(r.source))
        return [source for r in named_so if self._is_out(r) and (source := self.inbox.source_of(r.source))]

    def _is_newly_marked(self, note: Note, record: Folded, source: str) -> bool:
        stored = self._stored(record, source)
        return stored.header != MARKED and is_wholly_marked(note) and self._is_out(stored)

    def _withdrawn(self, note: Note, record: Folded, source: str) -> frozenset[str]:
        if not self._is_out(record):
            return frozenset()
        old = self._origins.reading(self._stored(record, source))
        return withdrawn_lines(old, note, self._evidence(record), self._guard)

    def _stored(self, record: Folded, source: str) -> Folded:
        """For a retracted note, `record` hides every edit."""
        return next(r for r in self.inbox.records(source) if r[:2] == record[:2])

    def _is_out(self, record: Folded) -> bool:
        """Whether words of this fold may stand on a page or in a review."""
        evidence = self._evidence(record)
        return bool(evidence.lines) and not (evidence.retracted or record.is_overwritten)

    def _tasks_of_copy(self, batch: Batch, original: Folded) -> Iterator[Task]:
        """On the original's day, a copy gives only what it adds. On another, it is a new meeting."""
        old = self._origins.reading(original)
        batch.source, batch.contents = self._origins.afresh(
            batch.source.path, batch.contents, original, batch.when.date()
        )
        for note in batch.source.notes:
            task = Task(batch, note, copy_of=self._original_of(note, batch))
            yield self._following(task, old, original) if old else task

    def _following(self, task: Task, old: Note, record: Folded) -> Task:
        note = task.note
        is_retracted = self.inbox.is_retracted(record)
        if old.date != note.date and not is_retracted:
            last_time = "" if old.digest == note.digest else "\n".join(p.raw for p in old.passages)
            return replace(task, last_time=last_time)
        if old.date == note.date and is_retracted:
            return replace(task, copy_of=record.source)
        return replace(task, told=_said_before(note, old))

    def _task_again(self, batch: Batch, note: Note, record: Folded) -> Task | None:
        """For a note that was folded before. None if nothing has changed that a line could show."""
        path, origins = batch.source.path, self._origins
        stored = self._stored(record, path)
        if not _was_edited(note, record) and stored.digest == note.digest:
            return None
        old, evidence = origins.reading(stored), self._evidence(record)
        if old is None or gained_files(record, batch):
            return Task(batch, note, record) if _was_edited(note, record) else None
        if (stored.digest, stored.date) == (note.digest, str(note.date)):
            return None if origins.same_header(old, note, stored) else Task(batch, note, record)
        is_whole = not stored.unit and len(batch.source.notes) == 1 and old.digest != note.digest
        if is_whole and (task := self._new_meeting(batch, old, stored)):
            return task
        if not _was_edited(note, record):
            return None
        change = compare(old, note, evidence, self._guard)
        is_blank = not (evidence.lines or evidence.proposed)
        if is_whole and (is_blank or not change.only_grew):
            source, contents = origins.afresh(path, batch.contents, stored, old.date, keep_stamp=True)
            if len(source.notes) == 1:
                batch.source, batch.contents, note = source, contents, source.notes[0]
        if is_blank:  # A template or a copy, now filled in.
            change = Change(_said_before(note, old), only_grew=bool(statements(note) - statements(old)))
        if change.only_grew and not origins.was_undone(evidence):
            return Task(batch, note, record, change=change, told=change.kept - leaned_on(note, change.kept))
        return Task(batch, note, record, change=Change(change.kept))

    def _new_meeting(self, batch: Batch, old: Note, record: Folded) -> Task | None:
        """Other words under another date. The same words under another date are a correction of the date."""
        source, contents = self._origins.afresh(batch.source.path, batch.contents, record, old.date)
        note = source.notes[0]
        # A note that took its commit's date may gain its own as it grows.
        top = (old.path, *(passage.raw for passage in old.passages[:_DATED_WITHIN]))
        was_undated = self.inbox.stamp_of(record).startswith(record.date) and not any(map(written_date, top))
        said, says = statements(old), statements(note)
        if len(source.notes) > 1 or note.date == old.date or said == says or (was_undated and said < says):
            return None
        batch.source, batch.contents = source, contents
        if self.inbox.is_retracted(record):
            note = replace(note, attributes={k: v for k, v in note.attributes.items() if k != "skipped"})
            batch.source = replace(source, notes=(note,))
        task = Task(batch, note, overwrites=record, copy_of=self._original_of(note, batch))
        return self._following(task, old, record)

    def _original_of(self, note: Note, batch: Batch) -> str:
        """The same words under another stated date are another note: stand-ups do repeat themselves."""
        folded = ((r.source, r.date) for r in self._alike.get(note.digest, ()) if self._gave_claims(r))
        planned = self._planned.setdefault(note.digest, [])
        for original, date in (*folded, *planned) if note.passages else ():
            if original != note.path and (date == note.date.isoformat() or not _states_date(note, batch)):
                return original
        planned.append((note.path, note.date.isoformat()))
        return ""

    def _gave_claims(self, record: Folded) -> bool:
        """A copy can be marked before its original folds, and must not then pass for the original."""
        evidence = self._evidence(record)
        return bool(evidence.lines or evidence.proposed)

    def _evidence(self, record: Folded) -> Evidence:
        return stored_evidence(self._workspace.files, record.source, record.unit)

    def _triggers(self) -> dict[str, list[str]]:
        triggers: dict[str, list[str]] = {}
        for event, note in self._queue.triggers.items():
            if source := self.inbox.source_of(note):
                triggers.setdefault(source, []).append(event)
            else:
                error = NoteError("its payload_ref is not a note", "point it at one", path=event)
                self._work.failed.append((event, error))
        return triggers

    def _named_sources(self, path: str) -> list[str]:
        """A folder stands for the notes in it that were never folded."""
        inbox, config = self.inbox, self._workspace.config
        if source := inbox.source_of(path):
            return [source]
        if inside := [source for source in inbox.sources if source.startswith(f"{path}/")]:
            return [source for source in inside if not inbox.records(source)]
        is_in_inbox = layout.in_inbox(path, config) and (self._workspace.root / path).exists()
        if is_in_inbox and path not in inbox.blobs:
            raise SetupError("not a committed note", "commit it, or preview it with --dry-run", path=path)
        fix = f"name a file in {'/ or '.join(config.inbox)}/ that does not start with _ or ."
        raise SetupError("no such note", fix, path=path)

    def _history(self, sources: Collection[str]) -> dict[str, LastChange]:
        workspace = self._workspace
        files = {file for source in sources for file in self.inbox.sources[source]}
        paths = {workspace.prefix + path for file in files for path in (file, status_path(file))}
        folders = {layout.EVIDENCE, *(file.partition("/")[0] for file in files)}
        places = {workspace.prefix + folder for folder in folders}
        # A sidecar that was never written has no history, so the walk need not wait for one.
        needed = {workspace.prefix + file for file in files}
        return last_changes(workspace.repository, workspace.tip, paths, places, needed)


def _said_before(note: Note, old: Note) -> frozenset[int]:
    said = statements(old)
    return frozenset(passage.id for passage in note.passages if passage.text in said)


def _was_edited(note: Note, record: Folded) -> bool:
    if record.digest != note.digest:
        return True
    retitled = not record.unit and record.header not in ("", header_hash(note))
    return not note.unit and (record.date != note.date.isoformat() or retitled)


def _states_date(note: Note, batch: Batch) -> bool:
    own = batch.contents.get(status_path(note.path), b"")
    return bool(note.unit or frontmatter.parse(decode(own).text).string("date"))


def gained_files(record: Folded, batch: Batch) -> bool:
    has_new = not batch.source.texts.keys() <= record.files.keys()
    return bool(record.files) and batch.source.status == "pending" and has_new
