"""Approving and declining reviews without a forge."""

from wikifold.commands.fold.report import FoldOptions, FoldReport, Review
from wikifold.commands.fold.review_branches import LOCAL_BRANCHES
from wikifold.commands.fold.run import fold
from wikifold.errors import SetupError
from wikifold.git.branches import branches
from wikifold.git.commits import changes, make_commit, own_action
from wikifold.plan.model import commit_message
from wikifold.review.draft import review_files
from wikifold.wiki.events import BRANCH_PREFIX, Event
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace

_SETTLE = FoldOptions(settle_only=True)


def open_reviews(workspace: Workspace) -> list[Review]:
    remote = f"refs/remotes/{workspace.config.remote}/{BRANCH_PREFIX}"
    drafted = {*branches(workspace.repository, LOCAL_BRANCHES), *branches(workspace.repository, remote)}
    events = read_queue(workspace.files, workspace.config).events
    return [Review(event, event.branch if event.id in drafted else None) for event in events if event.asked]


def find_review(workspace: Workspace, written: str) -> Event:
    """By id, branch, or any part of an id that only one has."""
    wanted = written.removeprefix(BRANCH_PREFIX)
    events = read_queue(workspace.files, workspace.config).events
    found = [event for event in events if wanted and wanted in event.id]
    if len(found) != 1:
        problem = f"{len(found)} reviews match" if found else "no open review matches"
        raise SetupError(f"{problem} `{written}`", "see `wikifold review list`")
    return found[0]


def proposed_files(workspace: Workspace, event: Event) -> dict[str, bytes]:
    """What approving would add, with any edits that a reviewer has committed."""
    repository, tip = workspace.repository, _review_tip(workspace, event)
    base = tip and repository.merge_base(workspace.tip, tip)
    if not (tip and base):
        return review_files(event, workspace.files, workspace.config) if event.asked else {}
    added = ((change.path, change.new) for change in changes(repository, base, tip))
    return {
        path.removeprefix(workspace.prefix): repository.content(path, new.blob) for path, new in added if new
    }


def approve(workspace: Workspace, written: str) -> FoldReport:
    with workspace.writing():
        event_id = find_review(workspace, written).id
        before = fold(workspace, _SETTLE)
        if before.failed or any(
            s.event.id == event_id and (s.verdict == "approved" or not s.event.open) for s in before.settled
        ):
            return before
        event = _asking(workspace, event_id)
        repository, tip = workspace.repository, _review_tip(workspace, event)
        base = tip and repository.merge_base(workspace.tip, tip)
        if not (tip and base):
            raise SetupError(
                f"{event.branch} shares no history with {workspace.branch}",
                "delete it and run `wikifold fold`",
            )
        writes = workspace.merged(base, workspace.tip, tip)
        # With the file gone, nothing in the tree might show that the review was merged.
        writes.setdefault(workspace.prefix + event.decisions_path, b"")
        message = commit_message(f"Approve the review of {event.title} ({event.date})")
        workspace.move_to(
            make_commit(repository, [workspace.tip, tip], writes, message, "approve"), "approve"
        )
        return fold(workspace, _SETTLE)


def reject(workspace: Workspace, written: str) -> FoldReport:
    with workspace.writing():
        event = _asking(workspace, written)
        return fold(workspace, FoldOptions(settle_only=True, declined=frozenset({event.id})))


def _asking(workspace: Workspace, written: str) -> Event:
    event = find_review(workspace, written)
    if not event.asked:
        raise SetupError(
            f"{event.id} only waits on other reviews", "decide those first: see `wikifold review list`"
        )
    return event


def _review_tip(workspace: Workspace, event: Event) -> str | None:
    """The local branch, unless it is a bare draft and a reviewer has worked on the remote one."""
    repository = workspace.repository
    local = repository.resolve(LOCAL_BRANCHES + event.id)
    remote = repository.resolve(f"refs/remotes/{workspace.config.remote}/{event.branch}")
    if not remote or not local:
        return local or (remote if remote and not repository.is_ancestor(remote, workspace.tip) else None)
    reviewed = own_action(repository, remote) != "draft" and not repository.is_ancestor(remote, workspace.tip)
    return (
        remote
        if reviewed and (own_action(repository, local) == "draft" or repository.is_ancestor(local, remote))
        else local
    )
