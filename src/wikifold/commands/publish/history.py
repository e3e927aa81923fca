"""What the forge remembers of each review."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from wikifold.commands.publish.host import Host
from wikifold.forge import PullRequest
from wikifold.review.pull_request import read_marker
from wikifold.wiki.events import Event
from wikifold.workspace.workspace import Workspace


class History:
    """Each list is asked for once, so make a new one to see later changes."""

    def __init__(self, workspace: Workspace, host: Host) -> None:
        self._workspace, self._host, self._repository = workspace, host, workspace.repository
        self._closed: dict[str, list[PullRequest]] = {}

    @cached_property
    def open(self) -> dict[str, list[PullRequest]]:
        """By branch, oldest first."""
        found = defaultdict(list)
        for pull in self._host.open_pulls():
            found[pull.branch].append(pull)
        return dict(found)

    def load(self, branches: Iterable[str]) -> None:
        """Look up the closed pull requests of those branches that have no open one."""
        wanted = [b for b in dict.fromkeys(branches) if b not in self.open and b not in self._closed]
        self._closed |= {branch: [] for branch in wanted}
        for pull in self._host.closed_pulls(wanted):
            self._closed[pull.branch].append(pull)

    def was_merged(self, branch: str, tip: str) -> bool:
        """Whether the forge merged just this commit. It keeps the commits of a merged pull request."""
        return any(pull.state == "merged" and pull.head == tip for pull in self._closed.get(branch, ()))

    def declined(self, events: Sequence[Event]) -> frozenset[str]:
        """The events whose review was closed, or merged with everything in it deleted.

        Each look-up is a request, so only those that are next in line or were closed lately get one.
        Any other no is found when its review comes up, before it could be opened again.
        """
        unopened = [event.branch for event in events if event.branch not in self.open]
        next_up = unopened[: self._workspace.config.max_pull_requests]
        lately = {pull.branch for pull in self._host.lately_closed()} if unopened != next_up else ()
        self.load([*next_up, *(branch for branch in unopened if branch in lately)])
        return frozenset(
            event.id for event in events if (pull := self._last(event)) and self._is_no(pull, event)
        )

    def was_just_answered(self, event: Event) -> bool:
        """Whether a reviewer got in after this run read the answers. Their answer starts the next run."""
        pull = self._last(event)
        if pull is None or pull.state == "closed":
            return pull is not None
        # A merge that is already here has been settled. One that is nowhere was undone by a force push.
        if self._repository.is_ancestor(pull.merge_commit, self._workspace.tip):
            return False
        latest = self._host.remote.peek(f"refs/heads/{self._workspace.branch}")
        return latest is None or self._repository.is_ancestor(pull.merge_commit, latest)

    def _last(self, event: Event) -> PullRequest | None:
        """The closed pull request of the event's present round."""
        last, number = None, 0
        for pull in self._closed.get(event.branch, ()):
            marker = read_marker(pull.body)
            if marker and marker.withdrawn:
                continue
            # One that a person opened has no marker.
            number = marker.round if marker else number + 1
            if number == event.round and pull.base == self._workspace.branch:
                last = pull
        return last

    def _is_no(self, pull: PullRequest, event: Event) -> bool:
        repository, tip = self._repository, self._workspace.tip
        if pull.state == "merged":
            decisions = repository.blob(f"{pull.merge_commit}:{self._workspace.prefix}{event.decisions_path}")
            # Settling looks at the tree first, so a draft that was kept still counts as a yes.
            return decisions is None and repository.is_ancestor(pull.merge_commit, tip)
        branch = self._host.remote.tip(event.branch)
        if branch and repository.merge_base(branch, tip) is None:
            # GitHub itself closes a pull request when a force push leaves no history in common.
            self._host.withdraw(pull)
            return False
        return True
