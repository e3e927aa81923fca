"""From a note to its checked claims: mask, drop boilerplate, extract, verify. Paid results are cached."""

import bisect
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from wikifold.claims import Claim, Completion, Extraction, Recalled, Subject, Usage
from wikifold.commands.fold.worklist import Batch, Task
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.errors import ModelError, NoteError, SetupError
from wikifold.extract import Extractor
from wikifold.extract.attendance import with_present
from wikifold.fold.boilerplate import find_boilerplate, without
from wikifold.fold.note import ReadNote, passage_hash
from wikifold.frozen import frozen
from wikifold.git.cache import read_cached, write_cached
from wikifold.git.snapshot import LINK
from wikifold.guard import Guard
from wikifold.notes import Note, Source, status_path
from wikifold.notes.dates import written_date
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.text.encoding import decode
from wikifold.verify.admit import admit
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.evidence import stored_evidence
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace

_NEIGHBOURS = 6
_NEIGHBOUR_BYTES = 200_000
_FAILURES_IN_A_ROW = 10


@frozen
class Prepared:
    """A masked note, ready for the extractor. Nothing in it touches Git, so any thread may finish it."""

    read: ReadNote
    cache_file: Path | None = None
    done: bool = True
    recalled: tuple[Recalled, ...] = ()


def extraction_folder(workspace: Workspace) -> Path:
    return Path(os.environ.get("WIKIFOLD_EXTRACTIONS") or workspace.repository.cache_dir / "extractions")


class Extractions:
    def __init__(
        self,
        workspace: Workspace,
        inbox: Inbox,
        catalog: Catalog,
        extractor: Extractor,
        tasks: Iterable[Task] = (),
    ) -> None:
        """`tasks` are all that the run will fold, also where this is only one shard of it."""
        self._files, self._inbox, self._catalog, self._extractor = workspace.files, inbox, catalog, extractor
        self._config = workspace.config
        self._guard = Guard(self._config.confidential_terms)
        self._cache = extraction_folder(workspace)
        self._order = sorted(inbox.sources)
        self._starts = {
            task.batch.source.path: task.note.date
            for task in sorted(tasks, key=lambda task: task.note.date, reverse=True)
            if not task.copy_of
        }
        self.stopped = ""
        """Why `in_order` ended early."""

    def prepare(self, note: Note, source: Source) -> Prepared:
        """For a note that is only read again."""
        batch = Batch(source, {}, datetime.min, [], is_new=False)
        return self.prepare_task(Task(batch, note, self._inbox.record_of(note, source.path)))

    def prepare_task(self, task: Task) -> Prepared:
        note = task.note
        masked = self._guard.mask_note(note, self._has_page)
        withheld = masked.withheld | ({"quarantined": masked.quarantined} if masked.quarantined else {})
        skipped = f"it is a copy of {task.copy_of}" if task.copy_of else note.attributes.get("skipped", "")
        stale = set() if skipped else self._boilerplate(masked.note, task)
        told = {n for n in task.told if note.passages[n].role in STATEMENT_ROLES}
        fresh = without(masked.note, stale | told)
        fresh = replace(fresh, hints=tuple((self._kind_meant(*hint), hint[1]) for hint in fresh.hints))
        left_out = stale if task.earlier else stale | told
        hashes = sorted({passage_hash(masked.note.passages[n]) for n in left_out})
        read = ReadNote(fresh, Extraction(), withheld, skipped, tuple(hashes))
        if skipped or not fresh.has_content:
            return Prepared(read)
        fingerprint = self._extractor.fingerprint(fresh, self._catalog)
        if fingerprint is None:
            return Prepared(read, done=False)
        cache_file = self._cache / fingerprint
        if cached := _Kept(cache_file).read():
            return Prepared(_with_claims(read, cached))
        return Prepared(read, cache_file, done=False)

    def _kind_meant(self, hinted: str, name: str) -> str:
        """A note's `project` is an entity, unless the wiki has it as a theme."""
        named = self._catalog.named
        return THEMES if hinted == ENTITIES and named(name, THEMES) and not named(name, ENTITIES) else hinted

    def _has_page(self, name: str) -> bool:
        return any(self._catalog.named(name, kind) for kind in (PEOPLE, ENTITIES))

    def estimate(self, prepared: Prepared) -> Usage:
        return Usage() if prepared.done else self._extractor.estimate(prepared.read.note, self._catalog)

    def finish(self, prepared: Prepared) -> ReadNote | NoteError:
        if prepared.done:
            return prepared.read
        note, file = prepared.read.note, prepared.cache_file
        draft = _Kept(file.with_suffix(".draft")) if file else None
        try:
            proposed = self._extractor.extract(note, self._catalog, draft, prepared.recalled)
        except NoteError as error:
            return error
        checked = admit(proposed, with_present(note, proposed.present), self._catalog, self._config)
        if file and draft:
            _Kept(file).write(checked)
            with suppress(OSError):  # It may hold a line that the check has since found sensitive.
                draft.file.unlink()
        return _with_claims(prepared.read, checked)

    def in_order(self, work: Iterable[Prepared]) -> Iterator[ReadNote | NoteError]:
        """Results in the order given, with model calls running ahead. It may end early: see `stopped`."""
        if not self._extractor.calls_a_model:
            yield from map(self.finish, work)
            return
        failures = 0
        with closing(self._run_ahead(work)) as results:
            for result in results:
                if failures == _FAILURES_IN_A_ROW:
                    self.stopped = f"Stopped, as the model was unavailable for {failures} notes in a row."
                    return
                failures = failures + 1 if isinstance(result, ModelError) and result.transient else 0
                yield result

    def _run_ahead(self, work: Iterable[Prepared]) -> Generator[ReadNote | NoteError, None, None]:
        from concurrent.futures import Future, ThreadPoolExecutor

        running: deque[tuple[Future[ReadNote | NoteError], float]] = deque()
        committed = 0.0

        def collect() -> ReadNote | NoteError:
            nonlocal committed
            future, reserved = running.popleft()
            committed += (usage_of(future.result()).cost or 0) - reserved
            return future.result()

        pool = ThreadPoolExecutor(self._config.concurrency)
        try:
            for prepared in self._with_recalled(work):
                price = self._price(prepared)
                while running and (
                    len(running) >= 3 * self._config.concurrency or self._exceeds(committed, price)
                ):
                    yield collect()
                if self._exceeds(committed, price):
                    self.stopped = f"Stopped at the budget of ${self._config.budget:g}."
                    return
                committed += price
                running.append((pool.submit(self.finish, prepared), price))
            while running:
                yield collect()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _with_recalled(self, work: Iterable[Prepared]) -> Iterator[Prepared]:
        """Only in a fold: a backfill reads old notes again, and closes nothing."""
        recall = None
        for prepared in work:
            if self._starts and prepared.cache_file and self._extractor.recalls:
                from wikifold.commands.fold.recall import Recall

                recall = recall or Recall(self._files, self._config, self._inbox, self._catalog)
                yield replace(prepared, recalled=tuple(recall.before(prepared.read.note)))
            else:
                yield prepared

    def _price(self, prepared: Prepared) -> float:
        """The most a note can cost without a retry. The estimate counts on half the longest reply."""
        if not self._config.budget:
            return 0.0
        cost = self.estimate(prepared).cost
        if cost is None:
            fix = "limit the run with max_notes instead"
            raise SetupError("the model's price is unknown, so a budget cannot be kept", fix)
        return 2 * cost

    def _exceeds(self, committed: float, price: float) -> bool:
        return price > 0 and committed + price > self._config.budget

    def _boilerplate(self, masked: Note, task: Task) -> set[int]:
        """What an earlier fold decided about a passage stands, whatever has been filed next to it since."""
        found = find_boilerplate(masked, (task.last_time, *self._earlier_texts(task.note, task.batch.source)))
        if task.earlier is None:
            return found
        evidence = stored_evidence(self._files, task.earlier.source, task.earlier.unit)
        cited = evidence.cited
        # Evidence without a stamp is of format 1, which did not list its boilerplate.
        found -= task.change.kept if evidence.stamp else set()
        hashes = {passage.id: passage_hash(passage) for passage in masked.passages}
        return {n for n, h in hashes.items() if h not in cited and (n in found or h in evidence.boilerplate)}

    def _earlier_texts(self, note: Note, source: Source) -> Iterator[str]:
        """The notes filed next to this one, where its series is. The same in every shard of a run."""
        before = source.notes[: source.notes.index(note)]
        for other in before[-2:]:
            yield "\n".join(passage.raw for passage in other.passages)
        at = bisect.bisect_left(self._order, source.path)
        for path in self._order[max(0, at - _NEIGHBOURS) : at + 1 + _NEIGHBOURS]:
            if path == source.path or not self._comes_before(path, source.path, note):
                continue
            file = status_path(self._inbox.sources[path][0])
            blob = self._inbox.blobs.get(file, LINK)
            if blob != LINK and self._files.sizes({file: blob})[file] <= _NEIGHBOUR_BYTES:
                with suppress(NoteError):
                    yield decode(self._files.read(file) or b"").text

    def _comes_before(self, other: str, source: str, note: Note) -> bool:
        """Folded by the note's turn. A run that is cut short and resumed must send the same prompts."""
        if records := self._inbox.records(other):
            return any(record.date <= note.date.isoformat() for record in records)
        if other in self._starts:
            return (self._starts[other], other) < (note.date, source)
        state = self._inbox.states([other]).get(other)
        if state is None:  # It was processed by hand.
            return other < source
        day = written_date(other) if state == "pending" else None
        return day is not None and max(day.readings) < note.date


def usage_of(result: ReadNote | NoteError) -> Usage:
    return result.extraction.usage if isinstance(result, ReadNote) else getattr(result, "usage", Usage())


def _with_claims(read: ReadNote, extraction: Extraction) -> ReadNote:
    return replace(read, note=with_present(read.note, extraction.present), extraction=extraction)


@frozen
class _Kept:
    """An extraction in the cache. Reading it costs nothing, so its usage is left out."""

    file: Path

    def write(self, extraction: Extraction) -> None:
        write_cached(self.file, asdict(extraction))

    def read(self) -> Extraction | None:
        if not (stored := read_cached(self.file)):
            return None
        for claim in stored["claims"]:
            claim.update(subject=Subject(**claim["subject"]), links=[*map(tuple, claim.get("links", ()))])
        stored["claims"] = [Claim(**_frozen(claim)) for claim in stored["claims"]]
        stored["present"] = [Subject(**person) for person in stored["present"]]
        stored["completed"] = [Completion(**_frozen(done)) for done in stored.get("completed", ())]
        return replace(Extraction(**_frozen(stored)), usage=Usage())


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
