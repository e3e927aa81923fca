"""Gives each Review Fold one branch and one pull request, and clears away those that are over."""

from wikifold.commands.fold.report import FoldReport, Review
from wikifold.commands.publish.history import History
from wikifold.commands.publish.host import Host
from wikifold.commands.publish.review_branches import BranchPlan, ReviewBranches
from wikifold.commands.publish.rolling import protected_error
from wikifold.commands.publish.wording import Wording
from wikifold.git.commits import own_action
from wikifold.git.remote import Pushed
from wikifold.review.pull_request import Marker, read_marker
from wikifold.workspace.workspace import Workspace


def publish_reviews(workspace: Workspace, host: Host, report: FoldReport) -> None:
    history = History(workspace, host)
    branches = ReviewBranches(workspace, host.remote, history, has_forge=host.forge is not None)
    history.load({*branches.theirs, *(review.event.branch for review in report.reviews)})
    answered = {review.event.branch for review in report.reviews if history.was_just_answered(review.event)}
    events = [review.event for review in report.reviews if review.event.branch not in answered]
    # After an error, the report may lack a review that is still wanted.
    plan = branches.plan(events, tidy=not (report.errors or answered))
    report.warnings += plan.warnings
    for review in report.reviews:
        review.url = next((pull.url for pull in history.open.get(review.event.branch, ())), None)
    tips = _push(host, history, plan, report)
    if host.address:
        _describe(
            workspace, host, history, [r for r in report.reviews if r.event.branch in tips], tips, report
        )


def _push(host: Host, history: History, plan: BranchPlan, report: FoldReport) -> dict[str, str]:
    """The tip of each branch that is now right. One that another run moved first is that run's to finish."""
    for name in plan.spent:  # Before its branch goes, which would close it like a no.
        for pull in history.open.get(name, ()):
            host.withdraw(pull)
    outcomes = host.remote.replace({**plan.pushes, **dict.fromkeys(plan.spent)})
    if refused := [name for name in plan.pushes if outcomes[name] is Pushed.PROTECTED]:
        report.errors.append(str(protected_error(refused[0])))
    return plan.current | {name: tip for name, tip in plan.pushes.items() if outcomes[name] is Pushed.DONE}


def _needs_rewriting(workspace: Workspace, old: Marker | None, new: Marker) -> bool:
    """A reviewer's commits leave the text as it is, with any edits to it. A new draft does not."""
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
    wording, asked_for_one = Wording(workspace, host), False
    for review in reviews:
        event = review.event
        marker = Marker(event.id, event.round, tips[event.branch])
        if pulls := history.open.get(event.branch):
            if _needs_rewriting(workspace, read_marker(pulls[0].body), marker):
                host.update(pulls[0], wording.message(event, marker), marker)
        else:
            pull = host.propose(event.branch, workspace.branch, wording.message(event, marker), report)
            review.url, asked_for_one = pull.url if pull else None, True
    # Another run may have opened the same one, and Gitea lets both through if they come at the same moment.
    latest = History(workspace, host) if asked_for_one else history
    for review in reviews:
        if pulls := latest.open.get(review.event.branch):
            review.url = pulls[0].url
            for double in pulls[1:]:
                if double.base == pulls[0].base:
                    host.withdraw(double)
