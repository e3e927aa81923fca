"""For large backlogs: what a fold would cost, and extracting one shard of it ahead of the fold."""

from dataclasses import replace

from wikifold.app.extraction import Extractions, usage_of
from wikifold.app.failures import shown_error
from wikifold.app.fold import find_work, prepared_tasks
from wikifold.app.queue import read_queue
from wikifold.app.report import FoldOptions, FoldReport
from wikifold.app.settle import settle
from wikifold.app.worklist import Task
from wikifold.app.workspace import Workspace
from wikifold.errors import NoteError
from wikifold.extract import make_extractor
from wikifold.fold.plan import NoteOutcome


def estimate(workspace: Workspace, options: FoldOptions) -> FoldReport:
    """Each note's expected usage. No model is called, and a cached note costs nothing."""
    report, tasks, extractions = _open(workspace, options)
    for task, prepared in zip(tasks, prepared_tasks(extractions, tasks), strict=True):
        report.notes.append(
            NoteOutcome(task.note.path, "pending", unit=task.note.unit, usage=extractions.estimate(prepared))
        )
    return report


def extract_shard(workspace: Workspace, options: FoldOptions, shard: int, shards: int) -> FoldReport:
    """Fill the extraction cache for every `shards`th pending note, counting from 1. Nothing is committed."""
    report, tasks, extractions = _open(workspace, replace(options, all=True))
    tasks = sorted(tasks, key=lambda task: (task.note.path, task.note.unit))[shard - 1 :: shards]
    for done, (task, result) in enumerate(
        zip(tasks, extractions.in_order(prepared_tasks(extractions, tasks)), strict=False), 1
    ):
        options.progress(f"[{done}/{len(tasks)}] {task.note.path}")
        error = shown_error(result, workspace.config) if isinstance(result, NoteError) else ""
        report.notes.append(
            NoteOutcome(task.note.path, "pending", unit=task.note.unit, usage=usage_of(result), error=error)
        )
        report.remaining = len(tasks) - done
    return report


def _open(workspace: Workspace, options: FoldOptions) -> tuple[FoldReport, list[Task], Extractions]:
    """Settles in memory first, so that the prompts are those which the fold itself will send."""
    preview, config = workspace.preview(), workspace.config
    extractor = make_extractor(config)
    preview.require_layout()
    queue = read_queue(preview.files, config)
    _, resolver = settle(preview, queue, ())
    finder, work = find_work(preview, queue, options, f"{preview.tip}^")
    report = FoldReport(
        remaining=work.remaining, errors=[shown_error(error, config) for _, error in work.failed]
    )
    return report, work.tasks, Extractions(preview, finder.inbox, resolver.catalog, extractor)
