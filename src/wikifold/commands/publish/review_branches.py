"""Decides what each review branch on the remote should become. A reviewer's commit is never overwritten."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wikifold.commands.fold.review_branches import LOCAL_BRANCHES, draft_commit, draft_writes, is_outdated
from wikifold.commands.publish.history import History
from wikifold.commands.publish.rolling import ROLLING_PREFIX
from wikifold.git.branches import Branch, branches, not_behind
from wikifold.git.commits import changes, own_action, seal
from wikifold.git.remote import Remote
from wikifold.wiki import layout
from wikifold.wiki.events import BRANCH_PREFIX, Event, is_stored
from wikifold.workspace.workspace import Workspace


@dataclass
class BranchPlan:
    pushes: dict[str, str] = field(default_factory=dict)
    current: dict[str, str] = field(default_factory=dict)
    """The tips of the branches that are right as they are."""
    spent: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class ReviewBranches:
    def __init__(self, workspace: Workspace, remote: Remote, history: History, *, has_forge: bool) -> None:
        self._workspace, self._repository, self._remote = workspace, workspace.repository, remote
        self._history, self._has_forge = history, has_forge
        # Behind the workspace's tip while the Immediate Folds wait in the rolling pull request.
        self._base = remote.tip(workspace.branch) or workspace.tip
        self._local = branches(self._repository, LOCAL_BRANCHES)
        pushed = remote.branches(BRANCH_PREFIX).items()
        self.theirs = {name: branch for name, branch in pushed if not name.startswith(ROLLING_PREFIX)}
        drafted = (*self.theirs.values(), *self._local.values())
        commits = {commit for branch in drafted for commit in (branch.tip, branch.parent) if commit}
        self._unmerged = not_behind(self._repository, commits, self._base)

    def plan(self, events: Sequence[Event], *, tidy: bool) -> BranchPlan:
        plan = BranchPlan()
        for event in events:
            self._place(event, plan)
        asked = {event.branch for event in events}
        for name, branch in self.theirs.items():
            if tidy and name not in asked and self._is_spent(name, branch, plan):
                plan.spent.append(name)
        if plan.pushes:
            self._hold_back_clashes(events, plan)
        return plan

    def _place(self, event: Event, plan: BranchPlan) -> None:
        name, writes = event.branch, draft_writes(self._workspace, event)
        theirs, ours = self.theirs.get(name), self._local.get(event.id)
        if theirs and self._is_for_another_base(name, theirs):
            return
        if ours and not self._is_current(ours, writes):
            ours = None
        if theirs and self._is_current(theirs, writes):
            if ours and ours.tip != theirs.tip and self._improves(ours, theirs):
                plan.pushes[name] = ours.tip
            else:
                plan.current[name] = theirs.tip
        elif theirs is None or self._is_disposable(name, theirs):
            plan.pushes[name] = ours.tip if ours else draft_commit(self._workspace, event, writes, self._base)
        else:
            fix = "merge or close its pull request" if name in self._history.open else "delete it"
            plan.warnings.append(
                f"{name} on {self._remote.name} is out of date, but holds someone's commit, so it was not "
                f"rebuilt; look it over, then {fix}"
            )

    def _is_current(self, branch: Branch, writes: dict[str, bytes]) -> bool:
        """Whether it asks what the event does. Being behind the base is fine: it only adds files."""
        if branch.tip not in self._unmerged:
            return False
        if branch.seal == seal(self._repository, writes):
            return branch.parent not in self._unmerged
        return not is_outdated(self._repository, self._base, branch, writes)

    def _improves(self, ours: Branch, theirs: Branch) -> bool:
        """Whether someone has edited the review in this clone, and nobody has elsewhere."""
        if self._is_draft(ours):
            return False
        return self._is_draft(theirs) or self._repository.is_ancestor(theirs.tip, ours.tip)

    def _is_spent(self, name: str, branch: Branch, plan: BranchPlan) -> bool:
        is_open = name in self._history.open
        is_ours = is_stored(self._workspace.files, name.removeprefix(BRANCH_PREFIX)) or (
            self._is_draft(branch) and (is_open or branch.base == self._workspace.ref)
        )
        if not is_ours or self._is_for_another_base(name, branch):
            return False
        if self._is_disposable(name, branch):
            return True
        if is_open:
            plan.warnings.append(
                f"{name} is no longer needed, but holds someone's commit, so it was left open"
            )
        return False

    def _hold_back_clashes(self, events: Sequence[Event], plan: BranchPlan) -> None:
        """No two open branches may add one page. Settling has checked our drafts, not what people added."""
        drafted: dict[str, str] = {}
        for name, branch in self.theirs.items():
            known = name in plan.pushes or name in plan.spent or (name in plan.current and branch.seal)
            if known or not self._is_live(name):
                continue
            if base := self._repository.merge_base(self._base, branch.tip):
                changed = changes(self._repository, base, branch.tip)
                drafted |= {change.path.casefold(): name for change in changed if not change.old}
        for event in events:
            paths = (f"{self._workspace.prefix}{candidate.page}".casefold() for candidate in event.asked)
            other = next((drafted[path] for path in paths if path in drafted), None)
            if other and plan.pushes.pop(event.branch, None):
                plan.warnings.append(
                    f"{event.branch} was not pushed: it waits for {other}, which adds the same page"
                )

    def _is_live(self, name: str) -> bool:
        if self._has_forge:
            return name in self._history.open
        return not is_stored(self._workspace.files, name.removeprefix(BRANCH_PREFIX), (layout.PROCESSED,))

    def _is_for_another_base(self, name: str, branch: Branch) -> bool:
        if pulls := self._history.open.get(name):
            return pulls[0].base != self._workspace.branch
        base = branch.base.removeprefix("refs/heads/")
        return base not in ("", self._workspace.branch) and self._remote.tip(base) is not None

    def _is_disposable(self, name: str, branch: Branch) -> bool:
        return (
            branch.tip not in self._unmerged
            or self._is_draft(branch)
            or self._history.was_merged(name, branch.tip)
        )

    def _is_draft(self, branch: Branch) -> bool:
        return bool(branch.seal) and own_action(self._repository, branch.tip) == "draft"
