"""Approving, declining and answering reviews. Each is a merge or a no, which settling then carries out."""

from collections.abc import Callable, Mapping, Sequence

from wikifold.commands.fold.report import FoldReport
from wikifold.commands.fold.review_branches import LOCAL_BRANCHES
from wikifold.commands.fold.run import settle_reviews
from wikifold.commands.review.find import find_review, review_tip
from wikifold.errors import SetupError, WikifoldError
from wikifold.git.branches import branches
from wikifold.git.commits import Content, make_commit, own_action
from wikifold.plan.model import commit_message
from wikifold.review.replies import Reply, answered_files, is_all_no
from wikifold.wiki.events import Event
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.workspace import MergeConflictError, Workspace


def approve(workspace: Workspace, written: str | None) -> FoldReport:
    with workspace.writing():
        event_id = find_review(workspace, written).id
        before = settle_reviews(workspace)
        own = [settled for settled in before.settled if settled.event.id == event_id]
        if before.failed or any(settled.verdict == "approved" or not settled.event.open for settled in own):
            return before
        event = _asking(workspace, event_id)
        tip = review_tip(workspace, event) or ""
        return _merge(workspace, {tip: event}, _brought(workspace, event, tip))


def reject(workspace: Workspace, written: str | None) -> FoldReport:
    with workspace.writing():
        return _decline(workspace, [_asking(workspace, written)])


def approve_all(workspace: Workspace) -> FoldReport:
    return _in_rounds(workspace, _approve_together)


def reject_all(workspace: Workspace) -> FoldReport:
    return _in_rounds(workspace, _decline)


def answer(workspace: Workspace, event_id: str, replies: Sequence[Reply]) -> FoldReport:
    """As if the reviewer had edited the branch and merged it. What has no reply is asked again."""
    with workspace.writing():
        before = settle_reviews(workspace)
        event = next((review.event for review in before.reviews if review.event.id == event_id), None)
        current = [reply for reply in replies if event and reply.candidate in event.asked]
        if before.failed:
            return before
        if event is None or not current or is_edited(workspace, event):
            before.warnings.append(f"{event_id} changed while you answered it, so it was left as it is now.")
            return before
        if is_all_no(event, current):
            return _decline(workspace, [event])
        resolver = load_resolver(workspace.files, workspace.config)
        files = answered_files(event, current, workspace.files, resolver)
        writes = {workspace.prefix + path: data for path, data in files.items()}
        message = commit_message(f"Answer the review of {event.title} ({event.date})")
        draft = review_tip(workspace, event) or workspace.tip
        tip = make_commit(workspace.repository, [draft], writes, message, "answer")
        try:
            return _merge(workspace, {tip: event}, _brought(workspace, event, tip))
        except WikifoldError as error:
            branch = branches(workspace.repository, LOCAL_BRANCHES).get(event.id)
            if branch and not branch.checked_out:
                workspace.repository.update_refs([f"update {branch.ref} {tip} {branch.tip}"], "answer")
                error.fix += (
                    f". Your answers are kept on {event.branch}: `wikifold review approve {event.id}`"
                )
            raise


def is_edited(workspace: Workspace, event: Event) -> bool:
    """Whether a person has committed on its branch."""
    tip = review_tip(workspace, event)
    return tip is not None and own_action(workspace.repository, tip) != "draft"


def _in_rounds(workspace: Workspace, decide: Callable[[Workspace, list[Event]], FoldReport]) -> FoldReport:
    """All open reviews at once, and then those that this lets ask their questions, until none is left."""
    with workspace.writing():
        start, report = workspace.tip, settle_reviews(workspace)
        while not report.errors:
            # Where a reviewer's decision was not understood, the new draft would overrule it.
            misread = {settled.event.id for settled in report.settled if settled.problems}
            events = [review.event for review in report.reviews if review.event.id not in misread]
            if not events:
                break
            last = decide(workspace, events)
            report.settled += last.settled
            report.warnings = list(dict.fromkeys(report.warnings + last.warnings))
            report.reviews, report.errors = last.reviews, last.errors
            if not last.settled:
                break
        report.commit = None if workspace.tip == start else workspace.tip
        return report


def _approve_together(workspace: Workspace, events: list[Event]) -> FoldReport:
    """A review that writes a file which another writes too waits for the next round."""
    merged: dict[str, Event] = {}
    writes: dict[str, Content] = {}
    errors = []
    for event in events:
        tip = review_tip(workspace, event) or ""
        try:
            brought = _brought(workspace, event, tip)
        except (SetupError, MergeConflictError) as error:
            errors.append(f"{event.id} was not approved: {error}")
            continue
        if writes.keys().isdisjoint(brought):
            merged[tip] = event
            writes |= brought
    if merged:  # Those that failed are tried again in the next round, and reported in the last.
        return _merge(workspace, merged, writes)
    report = settle_reviews(workspace)
    report.errors += errors
    return report


def _decline(workspace: Workspace, events: list[Event]) -> FoldReport:
    return settle_reviews(workspace, declined=frozenset(event.id for event in events))


def _brought(workspace: Workspace, event: Event, tip: str) -> dict[str, Content]:
    """What merging a review's branch would write."""
    base = tip and workspace.repository.merge_base(workspace.tip, tip)
    if not base:
        fix = "delete it and run `wikifold fold`"
        raise SetupError(f"{event.branch} shares no history with {workspace.branch}", fix)
    # With the file gone, nothing in the tree might show that the review was merged.
    return {workspace.prefix + event.decisions_path: b""} | workspace.merged(base, workspace.tip, tip)


def _merge(workspace: Workspace, reviews: Mapping[str, Event], writes: Mapping[str, Content]) -> FoldReport:
    """One commit with each branch's tip as a parent, so that a forge sees its pull request as merged."""
    first, *others = reviews.values()
    subject = f"{len(reviews)} reviews" if others else f"the review of {first.title} ({first.date})"
    message, parents = commit_message(f"Approve {subject}"), [workspace.tip, *reviews]
    workspace.move_to(make_commit(workspace.repository, parents, writes, message, "approve"), "approve")
    return settle_reviews(workspace)


def _asking(workspace: Workspace, written: str | None) -> Event:
    event = find_review(workspace, written)
    if not event.asked:
        fix = "decide those first: see `wikifold review list`"
        raise SetupError(f"{event.id} only waits on other reviews", fix)
    return event
