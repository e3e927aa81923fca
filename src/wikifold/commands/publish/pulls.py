"""Gives the most useful Review Folds a branch and a pull request, and clears away those that are over."""

from wikifold.commands.fold.report import FoldReport, Review
from wikifold.commands.publish.history import History
from wikifold.commands.publish.host import Host
from wikifold.commands.publish.pull_text import PullTexts
from wikifold.commands.publish.ranking import most_useful_first
from wikifold.commands.publish.review_branches import BranchPlan, ReviewBranches
from wikifold.commands.publish.rolling import protected_error
from wikifold.git.commits import own_action
from wikifold.git.remote import Pushed
from wikifold.review.pull_request import Marker, read_marker
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace

_LEFTOVERS_A_RUN = 30


def publish_reviews(workspace: Workspace, host: Host, report: FoldReport) -> int:
    """Gives how many reviews wait for a place among the open pull requests."""
    history = History(workspace, host)
    branches = ReviewBranches(workspace, host.remote, history, has_forge=host.forge is not None)
    shown = _shown(workspace, host, history, report.reviews)
    # Only the forge can tell whether a reviewer's commits were merged, if they were squashed.
    edited = [name for name, branch in branches.theirs.items() if not (branch.seal or name in history.open)]
    history.load([*shown, *edited[:_LEFTOVERS_A_RUN]])
    # A branch that is on the remote is kept up to date, with or without a pull request.
    events = [r.event for r in report.reviews if r.event.branch in shown or r.event.branch in branches.theirs]
    answered = {event.branch for event in events if history.was_just_answered(event)}
    # After an error, the report may lack a review that is still wanted.
    plan = branches.plan(
        [e for e in events if e.branch not in answered], tidy=not (report.errors or answered)
    )
    report.warnings += plan.warnings
    for review in report.reviews:
        review.url = next((pull.url for pull in history.open.get(review.event.branch, ())), None)
    tips = _push(host, history, plan, report)
    if host.address:
        _describe(workspace, host, history, [shown[name] for name in shown if name in tips], tips, report)
    return len(report.reviews) - len(shown)


def _shown(workspace: Workspace, host: Host, history: History, reviews: list[Review]) -> dict[str, Review]:
    """By branch: the reviews that have a pull request, and the most useful others that there is room for."""
    waiting = {review.event.branch: review for review in reviews}
    if host.address is None or len(waiting) <= workspace.config.max_pull_requests:
        return waiting
    shown = {name: waiting.pop(name) for name in history.open if name in waiting}
    for event in most_useful_first(read_queue(workspace.files, workspace.config).events):
        if len(shown) < workspace.config.max_pull_requests and event.branch in waiting:
            shown[event.branch] = waiting[event.branch]
    return shown


def _push(host: Host, history: History, plan: BranchPlan, report: FoldReport) -> dict[str, str]:
    """The tip of each branch that is now right. One that another run moved first is that run's to finish."""
    for name in plan.spent:  # Deleting the branch first would close it, and that would read as a no.
        for pull in history.open.get(name, ()):
            host.withdraw(pull)
    outcomes = host.remote.replace({**plan.pushes, **dict.fromkeys(plan.spent)})
    if refused := [name for name in plan.pushes if outcomes[name] is Pushed.PROTECTED]:
        report.errors.append(str(protected_error(refused[0])))
    return plan.current | {name: tip for name, tip in plan.pushes.items() if outcomes[name] is Pushed.DONE}


def _needs_rewriting(workspace: Workspace, old: Marker | None, new: Marker) -> bool:
    """The description is written anew for a new draft, but not for a reviewer's commit."""
    if old is None or old.withdrawn or old.round != new.round:
        return True
    return old.commit != new.commit and own_action(workspace.repository, new.commit) == "draft"


def _describe(
    workspace: Workspace,
    host: Host,
    history: History,
    reviews: list[Review],
    tips: dict[str, str],
    report: FoldReport,
) -> None:
    texts, asked_for_one = PullTexts(workspace, host), False
    for review in reviews:
        event = review.event
        marker = Marker(event.id, event.round, tips[event.branch])
        if pulls := history.open.get(event.branch):
            if _needs_rewriting(workspace, read_marker(pulls[0].body), marker):
                host.update(pulls[0], texts.message(event, marker), marker)
        else:
            pull = host.propose(event.branch, workspace.branch, texts.message(event, marker), report)
            review.url, asked_for_one = pull.url if pull else None, True
    # Another run may have opened the same one, and Gitea lets both through if they come at the same moment.
    latest = History(workspace, host) if asked_for_one else history
    for review in reviews:
        if pulls := latest.open.get(review.event.branch):
            review.url = pulls[0].url
            for double in pulls[1:]:
                if double.base == pulls[0].base:
                    host.withdraw(double)
