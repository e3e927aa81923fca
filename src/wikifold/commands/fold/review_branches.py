"""Keeps one local branch for each event that has something to ask."""

import datetime
from collections.abc import Collection

from wikifold.commands.fold.report import FoldReport, Review
from wikifold.git.branches import BASE_TRAILER, Branch, branches, not_behind
from wikifold.git.commits import TRAILER, make_commit, own_action, seal
from wikifold.git.repository import Repository
from wikifold.plan.model import commit_message
from wikifold.review.draft import review_files
from wikifold.wiki.events import BRANCH_PREFIX, Event, is_stored
from wikifold.workspace.workspace import Workspace

LOCAL_BRANCHES = f"refs/heads/{BRANCH_PREFIX}"


def prepare_reviews(workspace: Workspace, events: Collection[Event], report: FoldReport) -> None:
    asking = [event for event in events if event.asked]
    if workspace.dry_run:
        report.reviews = [Review(event, None) for event in asking]
        return
    repository = workspace.repository
    existing = branches(repository, LOCAL_BRANCHES)
    parents = {branch.parent for branch in existing.values() if branch.seal}
    stranded = not_behind(repository, parents, workspace.tip)
    approved = {settled.event.id for settled in report.settled if settled.verdict == "approved"}
    commands = []
    for event in asking:
        branch = existing.pop(event.id, None)
        writes = draft_writes(workspace, event)
        if branch and branch.seal == seal(repository, writes) and branch.parent not in stranded:
            continue
        if branch is None or _is_disposable(workspace, branch, event.id in approved):
            old = f" {branch.tip}" if branch else ""
            draft = draft_commit(workspace, event, writes, workspace.tip)
            commands.append(f"update {LOCAL_BRANCHES}{event.id} {draft}{old}")
        elif is_outdated(repository, workspace.tip, branch, writes):
            report.warnings.append(
                f"{event.branch} is out of date, but is checked out or holds someone's commit, "
                f"so it was not rebuilt; merge {workspace.branch} into it, or delete it for a new draft"
            )
    for event_id, branch in existing.items():
        is_ours = is_stored(workspace.files, event_id) or branch.base == workspace.ref
        if is_ours and _is_disposable(workspace, branch, event_id in approved):
            commands.append(f"delete {branch.ref} {branch.tip}")
    repository.update_refs(commands, "reviews")
    report.reviews = [Review(event, event.branch) for event in asking]


def draft_writes(workspace: Workspace, event: Event) -> dict[str, bytes]:
    files = review_files(event, workspace.files, workspace.config)
    return {workspace.prefix + path: data for path, data in files.items()}


def draft_commit(workspace: Workspace, event: Event, writes: dict[str, bytes], parent: str) -> str:
    message = commit_message(f"Review {event.title} ({event.date})", f"Proposed from {event.payload_ref}")
    when = datetime.datetime.fromisoformat(event.created)
    trailers = {BASE_TRAILER: workspace.ref or ""}
    return make_commit(workspace.repository, [parent], writes, message, "draft", when, trailers)


def _is_disposable(workspace: Workspace, branch: Branch, approved: bool) -> bool:
    """Whether nobody's work is lost with the branch."""
    repository = workspace.repository
    if branch.checked_out:
        return False
    return (
        approved
        or own_action(repository, branch.tip) == "draft"
        or repository.is_ancestor(branch.tip, workspace.tip)
    )


def is_outdated(repository: Repository, tip: str, branch: Branch, writes: dict[str, bytes]) -> bool:
    """Whether the draft under a reviewer's commits is no longer what the event asks."""
    shown = f"--format=%P %(trailers:key={TRAILER},valueonly,separator=%x20)"
    rows = repository.text("log", shown, f"{tip}..{branch.tip}").splitlines()
    drafts, wanted = [row.split() for row in rows if " draft " in row], seal(repository, writes)
    return not any(sealed == wanted and repository.is_ancestor(parent, tip) for parent, *_, sealed in drafts)
