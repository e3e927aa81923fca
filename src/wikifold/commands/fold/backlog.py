"""What a fold would cost, and asking the model ahead of it: for one shard, or in the background."""

from dataclasses import replace

from wikifold.commands.fold.extraction import Extractions, usage_of
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import PaidFor, follow_notes
from wikifold.commands.fold.settle import settle
from wikifold.commands.fold.worklist import Task, WorkFinder
from wikifold.config import Config
from wikifold.errors import NoteError, SetupError
from wikifold.extract import make_extractor
from wikifold.plan.model import NoteOutcome
from wikifold.wiki.lines import short_hash
from wikifold.workspace.failures import shown_error
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace


def estimate(workspace: Workspace, options: FoldOptions) -> FoldReport:
    """Each note's expected usage. No model is called, and a cached note costs nothing."""
    report, tasks, extractions = _open(workspace, options)
    for task in tasks:
        usage = extractions.estimate(extractions.prepare_task(task))
        report.notes.append(NoteOutcome(task.note.path, "pending", unit=task.note.unit, usage=usage))
    return report


def extract_shard(workspace: Workspace, options: FoldOptions, shard: int, shards: int) -> FoldReport:
    """Fill the extraction cache for one part of the pending notes, counting from 1. Nothing is committed."""
    if not make_extractor(workspace.config).calls_a_model:
        raise SetupError(
            "`builtin` has no model calls to share out", "run `wikifold fold --all`, or name a model"
        )
    report, tasks, extractions = _open(workspace, replace(options, all=True))
    # By name, so that a note stays in its shard when others have been folded or added.
    tasks = [t for t in tasks if int(short_hash(t.note.path + t.note.unit), 16) % shards == shard - 1]
    _extract(workspace, options, tasks, extractions, report)
    return report


def extract_ahead(workspace: Workspace, options: FoldOptions) -> tuple[PaidFor, FoldReport]:
    """Ask the model about the notes that a fold would take. No lock is held, and nothing is committed."""
    _, tasks, extractions = _open(workspace, options)
    report = FoldReport()
    return _extract(workspace, options, tasks, extractions, report), report


def _extract(
    workspace: Workspace,
    options: FoldOptions,
    tasks: list[Task],
    extractions: Extractions,
    report: FoldReport,
) -> PaidFor:
    paid_for: PaidFor = {}
    for task, result in zip(tasks, extractions.in_order(map(extractions.prepare_task, tasks)), strict=False):
        note = task.note
        options.announce(note, len(report.notes), len(tasks))
        outcome = NoteOutcome(note.path, "pending", unit=note.unit, usage=usage_of(result))
        if isinstance(result, NoteError):
            outcome = replace(outcome, error=shown_error(result, workspace.config, note.path))
        else:
            paid_for[task.key] = result
        report.notes.append(outcome)
    report.remaining = len(tasks) - len(report.notes)
    report.warnings += filter(None, [extractions.stopped])
    return paid_for


def _open(workspace: Workspace, options: FoldOptions) -> tuple[FoldReport, list[Task], Extractions]:
    """Settles in memory first, so that the prompts are those which the fold itself will send."""
    preview, config = workspace.preview(), workspace.config
    preview.require_layout()
    queue = read_queue(preview.files, config)
    _, resolver = settle(preview, queue, ())
    report, since = FoldReport(), f"{preview.tip}^"
    finder = follow_notes(preview, queue, since, report) or WorkFinder(preview, queue)
    work = finder.find(options.notes, None if options.all else config.max_notes, since, earlier=options.all)
    report.remaining = work.remaining
    report.errors += [shown_error(error, config, path) for path, error in work.failed]
    # With nothing to extract, litellm need not be loaded.
    builtin = replace(config, model=Config.model, local_models=False)
    extractor = make_extractor(config if work.tasks else builtin)
    return report, work.tasks, Extractions(preview, finder.inbox, resolver.catalog, extractor, work.tasks)
