"""One pull request that gathers the Immediate Folds for a branch that takes no pushes."""

from functools import cached_property

from wikifold.commands.fold.report import FoldReport
from wikifold.commands.publish.host import Host
from wikifold.forge import PullRequest
from wikifold.git.commits import own_action
from wikifold.git.remote import Pushed
from wikifold.git.runner import GitError
from wikifold.review.pull_request import Marker, read_marker, rolling_message
from wikifold.wiki import layout
from wikifold.wiki.events import BRANCH_PREFIX
from wikifold.wiki.evidence import summarise_evidence
from wikifold.workspace.workspace import Workspace

ROLLING_PREFIX = f"{BRANCH_PREFIX}into-"


class Rolling:
    """As it stood at one fetch. Each run folds on top of its branch, so no note is extracted twice."""

    def __init__(self, workspace: Workspace, host: Host) -> None:
        self._workspace, self._host, self._repository = workspace, host, workspace.repository
        self.branch = ROLLING_PREFIX + workspace.branch
        self._tip, self._base = host.remote.tip(self.branch), host.remote.tip(workspace.branch)

    @cached_property
    def _open(self) -> PullRequest | None:
        pulls = self._host.open_pulls() if self._tip else []
        return next((pull for pull in pulls if pull.branch == self.branch), None)

    @cached_property
    def _closed(self) -> list[PullRequest]:
        return self._host.closed_pulls([self.branch])

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def landed(self) -> list[str]:
        """The tips that were merged lately. After a squash or a rebase, Git alone cannot tell."""
        assert self._base
        known = self._repository.merge_base(self._workspace.tip, self._base)
        heads = []
        for pull in reversed([pull for pull in self._closed if pull.state == "merged"]):
            if self._repository.is_ancestor(pull.merge_commit, self._base):
                if self._repository.resolve(pull.head) is None:
                    self._host.remote.peek(f"refs/pull/{pull.number}/head")
                heads += [pull.head] if self._repository.resolve(pull.head) else []
            if known and self._repository.is_ancestor(pull.merge_commit, known):
                break
        return heads

    def outstanding(self) -> str | None:
        """The branch's tip, if there is work on it to build on."""
        if not (self._tip and self._base):
            return None
        last = self._open or next(reversed(self._closed), None)
        marker = last and read_marker(last.body)
        if not marker or self._repository.is_ancestor(marker.commit, self._base):
            return self._tip
        # Merging the branch would bring back the history that a force push removed.
        made = self._repository.text("rev-list", self._tip, "--not", marker.commit).split()
        if not all(own_action(self._repository, commit) for commit in made):
            raise GitError(
                f"{self.branch} is built on a history that was rewritten, and holds someone's commit",
                "keep what you need from it and delete it",
            )
        return None

    def deliver(self, tip: str, report: FoldReport) -> bool:
        """False if someone else pushed to the branch first."""
        base = self._workspace.branch
        if self._base is None:
            raise GitError(f"{base} is protected, and not on the remote yet", "have an administrator push it")
        if self._was_put_off(tip):
            report.warnings.append(f"The pull request for {self.branch} was closed; the next fold opens one.")
            return True
        if tip != self._tip:
            pushed = self._host.remote.replace({self.branch: tip})[self.branch]
            if pushed is Pushed.PROTECTED:
                raise protected_error(self.branch)
            if pushed is Pushed.OVERTAKEN:
                return False
        marker = Marker(self.branch, 1, self._base)
        message = rolling_message(base, *self._contents(self._base, tip), marker)
        if pull := self._open:
            self._host.update(pull, message, marker)
        else:
            pull = self._host.propose(self.branch, base, message, report)
        report.rolling = pull.url if pull else None
        report.warnings.append(f"{base} is protected, so the folds wait in {report.rolling or self.branch}")
        return True

    def clear_away(self) -> None:
        """For when the base branch has everything."""
        if self._tip:
            if self._open:
                self._host.withdraw(self._open)
            self._host.remote.replace({self.branch: None})

    def _was_put_off(self, tip: str) -> bool:
        """Closing it starts a run, which must not just open it again."""
        if self._tip is None or self._open or not self._closed:
            return False
        last = self._closed[-1]
        known = (self._tip, str(self._base))
        news = self._repository.text("rev-list", "-1", "--no-merges", tip, "--not", *known)
        return last.state == "closed" and last.head == self._tip and not news

    def _contents(self, base: str, tip: str) -> tuple[list[str], list[str]]:
        """The notes folded and the pages changed."""
        prefix, config = self._workspace.prefix, self._workspace.config
        changed = {path: new for path, _, new in self._workspace.changes(base, tip) if new}
        records = (
            summarise_evidence(self._repository.content(prefix + path, entry.blob))
            for path, entry in changed.items()
            if path.startswith(f"{layout.EVIDENCE}/")
        )
        notes = dict.fromkeys(str(record[0]) for record in records if record)
        return list(notes), [path for path in changed if layout.kind_of(path, config)]


def protected_error(branch: str) -> GitError:
    return GitError(f"a branch rule refuses {branch}", f"leave `{BRANCH_PREFIX}*` out of the branch rules")
