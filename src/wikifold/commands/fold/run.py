"""The fold: settle reviews, fold each pending note in a commit of its own, prepare review branches."""

from dataclasses import replace

from wikifold import notes
from wikifold.claims import Usage
from wikifold.commands.fold.extraction import Extractions, Prepared, usage_of
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.review_branches import prepare_reviews
from wikifold.commands.fold.settle import settle
from wikifold.commands.fold.worklist import Batch, Task, WorkFinder, gained_files
from wikifold.errors import NoteError
from wikifold.extract import Extractor, make_extractor
from wikifold.fold.changes import header_hash
from wikifold.fold.note import Closing, NotePlanner, ReadNote
from wikifold.fold.questions import Questions
from wikifold.fold.resolve import Resolver
from wikifold.guard import Guard
from wikifold.notes.model import OVERWRITTEN, peek_stamp
from wikifold.plan.edits import Edits
from wikifold.plan.model import NoteOutcome, Plan, commit_message
from wikifold.wiki import layout
from wikifold.wiki.answers import Answers
from wikifold.wiki.evidence import read_evidence, stored_evidence
from wikifold.wiki.retractions import Retractions
from wikifold.workspace.failures import record_failures, shown_error
from wikifold.workspace.inbox import Folded, Inbox
from wikifold.workspace.merged_pages import pass_on_late_changes
from wikifold.workspace.queue import Queue, read_queue
from wikifold.workspace.workspace import Workspace

PaidFor = dict[tuple[str, str, str], ReadNote]
"""A model's answers by note."""


def fold(
    workspace: Workspace,
    options: FoldOptions,
    paid_for: PaidFor | None = None,
    report: FoldReport | None = None,
) -> FoldReport:
    """Give the same `paid_for` to a fold that is planned again, so that the model is not asked twice.

    A `report` is added to, and so keeps what a run did before it was cut short.
    """
    report = report or FoldReport()
    report.deferred = 0
    with workspace.writing():
        start = workspace.tip
        workspace.require_layout()
        report.warnings += pass_on_late_changes(workspace)
        queue = read_queue(workspace.files, workspace.config)
        report.errors += [shown_error(error, workspace.config) for error in queue.errors]
        _keep_retracted(workspace, queue, report)
        try:
            settled, resolver = settle(workspace, queue, options.declined)
        except NoteError as error:
            # Folding on an unsettled wiki could ask again what was just answered.
            report.errors.append(f"reviews could not be settled, so nothing was folded: {error}")
            return report
        report.settled += settled
        if any(candidate.marked for each in settled for candidate in each.event.candidates):
            from wikifold.commands.fold.marked_later import clear_summaries

            clear_summaries(workspace, queue, [each.event for each in settled])
        since = options.since or f"{start}^"
        finder = follow_notes(workspace, queue, since, report)
        if finder and not options.settle_only:
            run = _Run(workspace, queue, resolver, options, report)
            run.fold_notes(finder, since, {} if paid_for is None else paid_for)
        _keep_retracted(workspace, queue, report)
        prepare_reviews(workspace, queue.events, report)
        report.commit = None if workspace.tip == start else workspace.tip
    return report


def settle_reviews(workspace: Workspace, declined: frozenset[str] = frozenset()) -> FoldReport:
    """A run that folds no note."""
    return fold(workspace, FoldOptions(settle_only=True, declined=declined))


def _keep_retracted(workspace: Workspace, queue: Queue, report: FoldReport) -> None:
    if not workspace.files.read(layout.RETRACTED):
        return
    from wikifold.workspace.keep_retracted import sweep

    try:
        report.warnings += sweep(workspace, queue)
    except NoteError as error:
        report.errors.append(f"a retracted line has come back and could not be removed: {error}")


def follow_notes(workspace: Workspace, queue: Queue, since: str, report: FoldReport) -> WorkFinder | None:
    """A finder of work, once renamed notes have been followed. Without that, one would fold as a copy."""
    finder, files = WorkFinder(workspace, queue), workspace.files
    if not (finder.inbox.lost_files() or finder.inbox.has_notes_by_hand or files.read(layout.RENAMED)):
        return finder
    from wikifold.workspace.renamed_notes import follow_renames

    try:
        report.warnings += follow_renames(workspace, finder.inbox, since)
    except NoteError as error:
        cause = shown_error(error, workspace.config)
        report.errors.append(f"a rename could not be followed, so nothing was folded: {cause}")
        return None
    if workspace.files is files:
        return finder
    queue.events = read_queue(workspace.files, workspace.config).events
    return WorkFinder(workspace, queue)


class _Run:
    def __init__(
        self, workspace: Workspace, queue: Queue, resolver: Resolver, options: FoldOptions, report: FoldReport
    ) -> None:
        self._workspace, self._queue, self._resolver = workspace, queue, resolver
        self._options, self._report = options, report
        self._questions = Questions(candidate for event in queue.events for candidate in event.asked)

    def fold_notes(self, finder: WorkFinder, since: str, paid_for: PaidFor) -> None:
        report, options = self._report, self._options
        limit = None if options.all else self._workspace.config.max_notes
        work = finder.find(options.notes, limit, since, earlier=options.all)
        report.edited, report.remaining = work.edited, work.remaining
        report.warnings += [
            f"{path} is marked as processed but has no evidence. Set `status: pending` to fold it."
            for path in work.by_hand
        ]
        for path, error in work.failed:
            self._fail(path, error)
        if self._options.notes:
            report.notes += [
                NoteOutcome(path, "draft", remark="Held back by `status: draft` or `draft: true`.")
                for path in work.drafts
            ]
        extractor = make_extractor(self._workspace.config) if work.tasks else None
        for batch in work.flips:
            try:
                self._flip(batch)
            except NoteError as error:
                self._fail(batch.source.path, error)
        if extractor:
            self._fold_all(work.tasks, finder, extractor, paid_for)
        if not self._workspace.dry_run:
            record_failures(self._workspace, report.notes)

    def _fold_all(
        self, tasks: list[Task], finder: WorkFinder, extractor: Extractor, paid_for: PaidFor
    ) -> None:
        extractions = Extractions(self._workspace, finder.inbox, self._resolver.catalog, extractor, tasks)
        if self._options.without_model:
            ready = [t for t in tasks if t.key in paid_for or not extractions.prepare_task(t).cache_file]
            self._report.deferred, tasks = len(tasks) - len(ready), ready
        results = extractions.in_order(
            Prepared(paid_for[task.key]) if task.key in paid_for else extractions.prepare_task(task)
            for task in tasks
        )
        slow = len(tasks) > 1 or extractor.calls_a_model
        for done, task in enumerate(tasks):
            if slow:
                self._options.announce(task.note, done, len(tasks))
            result = next(results, None)
            if result is None:
                self._report.remaining += len(tasks) - done
                self._report.warnings.append(extractions.stopped)
                return
            try:
                if isinstance(result, NoteError):
                    raise result
                if result.extraction.usage.calls:
                    paid_for[task.key] = replace(result, extraction=replace(result.extraction, usage=Usage()))
                self._fold(task, result, finder.inbox)
            except NoteError as error:
                self._fail(task.note.path, error, usage_of(result))

    def _fold(self, task: Task, read: ReadNote, inbox: Inbox) -> None:
        workspace, batch, earlier = self._workspace, task.batch, None
        records = inbox.records(batch.source.path)
        if task.earlier:
            from wikifold.commands.fold.earlier_fold import earlier_fold

            found = earlier_fold(workspace, task.earlier, records)
            earlier = replace(found, change=task.change, gained_files=gained_files(task.earlier, batch))
        if earlier and earlier.change.withdrawn:
            from wikifold.commands.fold.marked_later import withdraw

            self._report.warnings.append(withdraw(workspace, self._queue, earlier))
        own_event = earlier.evidence.event if earlier else None
        others = [event for event in self._queue.events if event.id != own_event]
        questions = Questions(c for event in others for c in event.asked) if earlier else self._questions
        planner = NotePlanner(workspace.files, self._resolver, questions, others)
        if batch.left > 1 and task.note.path != batch.source.path and not task.note.unit:
            closing = self._closing(batch.only(task.note), "processed")
        else:
            closing = self._closing(batch, "processed" if batch.left == 1 else "pending")
        closing = replace(closing, header=header_hash(task.note))
        if task.overwrites:
            writes = closing.writes | self._set_aside(task.overwrites)
            closing = replace(closing, writes=writes, shares_file=True)
        plan = planner.plan(read, closing, earlier)
        workspace.commit(plan, self._resolver.catalog)
        batch.left -= 1
        self._queue.events = others + [event for event in plan.events if event.open]
        self._questions = questions
        for candidate in (candidate for event in plan.events for candidate in event.asked):
            questions.add(candidate)
        if layout.ANSWERS in plan.writes:
            self._resolver = replace(self._resolver, answers=Answers.read(plan.writes[layout.ANSWERS]))
        self._report.notes += [plan.outcome] if plan.outcome else []

    def _set_aside(self, record: Folded) -> dict[str, bytes | None]:
        """The evidence of a meeting that was written over gets a unit, and any retraction of it follows."""
        files, unit = self._workspace.files, OVERWRITTEN + record.date
        evidence = replace(stored_evidence(files, record.source), unit=unit)
        if twin := files.read(evidence.path):
            evidence = evidence.joined(read_evidence(evidence.path, twin))
        old = Retractions.read(files).records
        new = [r._replace(unit=unit) if r.digest and (r.source, r.unit) == record[:2] else r for r in old]
        retracted = {layout.RETRACTED: Retractions(new).to_bytes()} if new != old else {}
        return {evidence.path: evidence.to_bytes(), **retracted}

    def _flip(self, batch: Batch) -> None:
        path, status = batch.source.path, "draft" if batch.reverted else "processed"
        edits = Edits(self._workspace.files, self._workspace.config)
        for file, data in self._closing(batch, status).writes.items():
            edits.write(file, data)
        message = commit_message(f"Mark {path} as {status}")
        self._workspace.commit(Plan("fold", message, edits.writes, when=batch.when))
        undone = "Its fold was reverted, so it is held back. Set `status: pending` to fold it again."
        remark = undone if batch.reverted else "It was folded before, so it is only marked as processed."
        self._report.notes.append(NoteOutcome(path, status, remark=remark))

    def _closing(self, batch: Batch, status: str) -> Closing:
        source, files = batch.source, self._workspace.files
        # Rewriting a status that is already right would only change its timestamp.
        unchanged = status == source.status and all(
            notes.status_path(file) == file and files.read(file) == batch.contents[file]
            for file in source.texts
        )
        marked = {} if unchanged else notes.mark(source, batch.contents, status, batch.when)
        writes: dict[str, bytes | None] = dict(marked)
        carrier = notes.status_path(next(iter(source.texts)))
        written = marked.get(carrier) or batch.contents.get(carrier, b"")
        stamp = peek_stamp(written) or batch.when.isoformat()[:19]
        if status != "processed":
            return Closing(batch.when, writes, {}, stamp=stamp)
        for trigger in batch.triggers:
            writes |= self._queue.closing(trigger, files, batch.when)
        blobs = {file: files.blob_id(file, marked.get(file, batch.contents[file])) for file in source.texts}
        return Closing(batch.when, writes, blobs, stamp=stamp)

    def _fail(self, path: str, error: NoteError, usage: Usage | None = None) -> None:
        config = self._workspace.config
        masked, shown = Guard(config.confidential_terms).mask_path(path), shown_error(error, config, path)
        self._report.notes.append(NoteOutcome(masked, "pending", usage=usage or Usage(), error=shown))
