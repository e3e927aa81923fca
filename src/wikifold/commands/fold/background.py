"""A fold that nobody waits for: ask the model with no lock held, then write when git is not in use."""

import time
from dataclasses import replace

from wikifold.commands.fold.backlog import extract_ahead
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import PaidFor, fold
from wikifold.config import Config
from wikifold.errors import SetupError
from wikifold.git.activity import is_busy, was_just_used
from wikifold.git.repository import Repository
from wikifold.git.runner import GitError
from wikifold.workspace.failures import record_failures
from wikifold.workspace.workspace import Workspace

_WRITE = FoldOptions(without_model=True)
_PASSES = 3
_ATTEMPTS = 20
_PATIENCE_SECONDS = 30 * 60
_SECONDS_FOR_A_PAUSE = 5
_POLL_SECONDS = 0.1


def fold_in_background(repository: Repository, ref: str, report: FoldReport) -> None:
    """Folds on `ref`, where the commit was made. `report` keeps what was done before any error."""
    for _ in range(_PASSES):  # A note that changes while the model reads it needs another.
        config = Workspace.open(repository.root).config
        reading = Workspace(Repository(repository.root), config, ref)
        paid_for, asked = extract_ahead(reading, _WRITE)
        failed = [note for note in asked.notes if note.error]
        record_failures(reading, failed)
        report.notes += failed
        report.warnings += asked.warnings
        workspace = _write(repository, ref, config, paid_for, report)
        report.remaining += asked.remaining
        if workspace is None or asked.remaining or report.failed or not report.deferred:
            break
    if workspace and workspace.config.push:
        _push(workspace, report)


def _write(
    repository: Repository, ref: str, config: Config, paid_for: PaidFor, report: FoldReport
) -> Workspace | None:
    """Plans on the branch as it is now, and again whenever git gets in first. None if it is not there."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        _wait_for_git(repository)
        workspace = Workspace.open(repository.root)
        workspace.gives_way = True
        if workspace.ref != ref or workspace.obstacle():
            if paid_for:
                branch = ref.removeprefix("refs/heads/")
                report.warnings.append(
                    f"Nothing more was folded, as you had left {branch}. "
                    "Run `wikifold fold` there; what the model has answered is kept."
                )
            return None
        if workspace.config != config:  # A new confidential term, say, must be masked first.
            paid_for.clear()
        try:
            fold(workspace, _WRITE, paid_for, report)
        except (GitError, SetupError):
            if not attempts_left:
                raise
        else:
            break
    return workspace


def _wait_for_git(repository: Repository) -> None:
    start = time.monotonic()
    while is_busy(repository) or (
        was_just_used(repository) and time.monotonic() < start + _SECONDS_FOR_A_PAUSE
    ):
        if time.monotonic() > start + _PATIENCE_SECONDS:
            fix = "finish that, then run `wikifold fold`; what the model has answered is kept"
            raise GitError("git was in the middle of something for half an hour", fix)
        time.sleep(_POLL_SECONDS)


def _push(workspace: Workspace, report: FoldReport) -> None:
    from wikifold.commands.publish.run import publish

    _wait_for_git(workspace.repository)
    pushed = publish(workspace, replace(_WRITE, settle_only=True))
    report.settled += pushed.settled
    report.warnings += pushed.warnings
    report.errors += pushed.errors
    report.reviews, report.rolling = pushed.reviews or report.reviews, pushed.rolling
