"""The open reviews, and what each proposes."""

from wikifold.commands.fold.report import Review
from wikifold.commands.fold.review_branches import LOCAL_BRANCHES
from wikifold.errors import SetupError
from wikifold.git.branches import branches
from wikifold.git.commits import changes, own_action
from wikifold.review.draft import review_files
from wikifold.wiki.events import BRANCH_PREFIX, Event
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace


def open_reviews(workspace: Workspace) -> list[Review]:
    remote = f"refs/remotes/{workspace.config.remote}/{BRANCH_PREFIX}"
    drafted = {*branches(workspace.repository, LOCAL_BRANCHES), *branches(workspace.repository, remote)}
    events = read_queue(workspace.files, workspace.config).events
    return [Review(event, event.branch if event.id in drafted else None) for event in events if event.asked]


def find_review(workspace: Workspace, written: str | None) -> Event:
    """By id, branch, or any part of an id that only one has. With none, the only review that is open."""
    events = read_queue(workspace.files, workspace.config).events
    if written is None:
        return _only([event for event in events if event.asked])
    wanted = written.removeprefix(BRANCH_PREFIX)
    found = [event for event in events if wanted and wanted in event.id]
    if len(found) != 1:
        problem = f"{len(found)} reviews match" if found else "no open review matches"
        raise SetupError(f"{problem} `{written}`", "see `wikifold review list`")
    return found[0]


def _only(asking: list[Event]) -> Event:
    if not asking:
        raise SetupError("no review is open", "see `wikifold status`")
    if len(asking) > 1:
        fix = "give an id from `wikifold review list`, or go through them with `wikifold review`"
        raise SetupError(f"{len(asking)} reviews are open", fix)
    return asking[0]


def proposed_files(workspace: Workspace, event: Event) -> dict[str, bytes]:
    """What approving would add, with any edits that a reviewer has committed."""
    repository, tip = workspace.repository, review_tip(workspace, event)
    base = tip and repository.merge_base(workspace.tip, tip)
    if not (tip and base):
        return review_files(event, workspace.files, workspace.config) if event.asked else {}
    added = ((change.path, change.new) for change in changes(repository, base, tip))
    return {
        path.removeprefix(workspace.prefix): repository.content(path, new.blob) for path, new in added if new
    }


def review_tip(workspace: Workspace, event: Event) -> str | None:
    """The local branch, unless it is a bare draft and a reviewer has worked on the remote one."""
    repository = workspace.repository
    local = repository.resolve(LOCAL_BRANCHES + event.id)
    remote = repository.resolve(f"refs/remotes/{workspace.config.remote}/{event.branch}")
    if not remote or not local:
        return local or (remote if remote and not repository.is_ancestor(remote, workspace.tip) else None)
    reviewed = own_action(repository, remote) != "draft" and not repository.is_ancestor(remote, workspace.tip)
    if reviewed and (own_action(repository, local) == "draft" or repository.is_ancestor(local, remote)):
        return remote
    return local
