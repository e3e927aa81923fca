"""Where things stand, without changing anything."""

from wikifold.commands.fold.report import Review
from wikifold.commands.fold.worklist import WorkFinder
from wikifold.commands.review.find import open_reviews
from wikifold.commands.setup import hooks
from wikifold.frozen import frozen
from wikifold.git.checkout import SYNC_TO
from wikifold.guard import Guard
from wikifold.workspace.background import Background, last_background
from wikifold.workspace.failures import last_failures, shown_error
from wikifold.workspace.inbox import Inbox, sources_among
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace


@frozen
class Status:
    pending: list[str]
    failed: dict[str, str]
    """The reason, by note."""
    unread: dict[str, str]
    """What could not be read, by folded note, newest first."""
    edited: list[str]
    drafts: list[str]
    earlier: list[str]
    """Notes that were there before their folder became an inbox."""
    uncommitted: list[str]
    reviews: list[Review]
    waiting: list[str]
    """Events whose lines all wait on other reviews."""
    by_hand: list[str]
    hooks: bool
    interrupted: bool
    background: Background | None


def status(workspace: Workspace) -> Status:
    workspace.require_layout()
    config = workspace.config
    mask = Guard(config.confidential_terms).mask_path
    queue = read_queue(workspace.files, config)
    finder = WorkFinder(workspace, queue)
    work = finder.find((), None)
    batches = (*(task.batch for task in work.tasks), *work.flips)
    pending = list(dict.fromkeys(mask(batch.source.path) for batch in batches))
    failed = {path: reason for path, reason in last_failures(workspace).items() if path in pending}
    errors = (*work.failed, *((error.path, error) for error in queue.errors))
    failed |= {mask(path): shown_error(error, config) for path, error in errors}
    return Status(
        pending=list(dict.fromkeys((*pending, *failed))),
        failed=failed,
        unread=_unread(finder.inbox),
        edited=work.edited,
        drafts=list(map(mask, work.drafts)),
        earlier=sorted(map(mask, finder.inbox.earlier)),
        uncommitted=uncommitted_notes(workspace),
        reviews=open_reviews(workspace),
        waiting=[event.id for event in queue.events if not event.asked],
        by_hand=queue.by_hand,
        hooks=hooks.installed(workspace.repository),
        interrupted=workspace.repository.resolve(SYNC_TO) is not None,
        background=last_background(workspace.repository),
    )


def _unread(inbox: Inbox) -> dict[str, str]:
    warned = sorted((record for record in inbox.folded if record.warning), key=lambda r: r.date, reverse=True)
    return {
        record.source: record.warning
        for record in warned
        if (source := inbox.source_of(record.source))
        and not inbox.is_archived(source)
        and not inbox.is_retracted(record)
    }


def uncommitted_notes(workspace: Workspace) -> list[str]:
    config = workspace.config
    present = [path for path, data in workspace.uncommitted(*config.inbox).items() if data is not None]
    return list(map(Guard(config.confidential_terms).mask_path, sources_among(present, config)))
