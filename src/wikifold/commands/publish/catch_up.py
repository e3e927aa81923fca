"""Brings the checked-out branch up to the remote's. A person's commit is merged, never rewritten."""

import os

from wikifold.commands.publish.rolling import Rolling
from wikifold.git.commits import make_commit, own_action
from wikifold.git.remote import Remote
from wikifold.git.runner import GitError
from wikifold.workspace.workspace import Workspace

BEFORE_REWRITE = "refs/wikifold/before-rewrite"


def catch_up(
    workspace: Workspace, remote: Remote, rolling: Rolling, start: str, seen: str | None
) -> list[str]:
    """`start` is the tip when the run began, and `seen` the remote's before this fetch. Returns warnings."""
    theirs = remote.tip(workspace.branch)
    if theirs is None:
        return []
    warnings = []
    ours = kept = _before_this_run(workspace, theirs, start)
    if removed := _removed_by_force(workspace, remote, ours, theirs, seen):
        warnings.append(_set_aside(workspace, remote, ours, removed))
        ours = theirs
    elif workspace.repository.is_ancestor(ours, theirs):
        ours = theirs
    elif not workspace.repository.is_ancestor(theirs, ours):
        ours = _joined(workspace, theirs, ours, rolling.landed(), f"{remote.name}/{workspace.branch}")
    if outstanding := rolling.outstanding():
        ours = _joined(workspace, ours, outstanding, rolling.landed(), rolling.branch)
    if ours != workspace.tip:
        _move(workspace, kept, ours)
    return warnings


def _move(workspace: Workspace, kept: str, commit: str) -> None:
    """Git writes other people's files, which may need a filter such as LFS. It stops at an edited one."""
    if kept != workspace.tip:
        workspace.move_to(kept, "catch up")
    quietly = ("-c", f"core.hooksPath={os.devnull}", "-c", "maintenance.auto=false")
    forward = ("merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit)
    workspace.repository.attempt(*quietly, *forward, shield=True)
    workspace.refresh()
    if commit != workspace.tip:
        if workspace.tip != kept:
            raise GitError(f"someone committed to {workspace.branch} meanwhile", "run the command again")
        workspace.move_to(commit, "catch up")


def _before_this_run(workspace: Workspace, theirs: str, start: str) -> str:
    """The tip without what an attempt that lost the race made, so that merges do not pile up."""
    repository = workspace.repository
    tip = _without_own_commits(workspace, theirs, start)
    if tip != start and repository.resolve(f"{tip}^2") == start and own_action(repository, tip) == "join":
        return start
    return tip


def _without_own_commits(workspace: Workspace, *kept: str) -> str:
    """The tip, less the commits of ours on top that no `kept` commit holds. They are planned again."""
    repository, tip = workspace.repository, workspace.tip
    for row in repository.text("rev-list", "--first-parent", "--parents", tip, "--not", *kept).splitlines():
        commit, *parents = row.split()
        if not parents or own_action(repository, commit) not in ("fold", "settle", "decide", "rename"):
            break
        tip = parents[0]
    return tip


def _removed_by_force(
    workspace: Workspace, remote: Remote, ours: str, theirs: str, seen: str | None
) -> str | None:
    """A commit behind ours that the remote once had and has no more. It may hold a secret."""
    repository = workspace.repository
    once_shared = (seen and repository.merge_base(ours, seen), remote.last_shared(workspace.branch, ours))
    return next(
        (commit for commit in once_shared if commit and not repository.is_ancestor(commit, theirs)), None
    )


def _set_aside(workspace: Workspace, remote: Remote, ours: str, removed: str) -> str:
    rewritten = f"the history of {remote.name}/{workspace.branch} was rewritten"
    if _without_own_commits(workspace, removed) != removed:
        raise GitError(
            f"{rewritten}, and pushing your commits would bring the old one back",
            f"run `git rebase --onto {remote.name}/{workspace.branch} {removed[:12]}`, then this command",
        )
    workspace.repository.update_refs([f"update {BEFORE_REWRITE} {ours}"], "catch up")
    return f"Note that {rewritten}. This branch follows it; what it held before is kept as {BEFORE_REWRITE}."


def _joined(workspace: Workspace, first: str, second: str, landed: list[str], name: str) -> str:
    """A commit with the work of both. `first` holds the work of `landed` too, though perhaps squashed."""
    repository = workspace.repository
    base = repository.merge_base(second, first, *landed)
    if base is None:
        raise GitError(
            f"{workspace.branch} shares no history with {name}", "check that it is the right remote"
        )
    if base in (first, second):
        return second if base == first else first
    writes = workspace.merged(base, first, second)
    return make_commit(repository, [first, second], writes, f"Merge {workspace.branch} and {name}", "join")
