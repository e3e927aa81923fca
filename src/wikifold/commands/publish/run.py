"""Fetch, catch up, fold, push; then bring the review branches and pull requests into line.

No step records that it was done. Each looks at what the remote and the forge hold, so a run that was
cancelled or overtaken at any point is finished by the next.
"""

import random
import time
from dataclasses import replace

from wikifold.claims import Usage
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import PaidFor, fold
from wikifold.commands.publish.catch_up import catch_up
from wikifold.commands.publish.history import History
from wikifold.commands.publish.host import Host, open_host
from wikifold.commands.publish.pulls import publish_reviews
from wikifold.commands.publish.ranking import most_useful_first
from wikifold.commands.publish.rolling import Rolling
from wikifold.forge import ForgeError
from wikifold.git.commits import marked_as
from wikifold.git.remote import Pushed
from wikifold.git.runner import GitError
from wikifold.wiki.events import BRANCH_PREFIX
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import MergeConflictError, Workspace

ATTEMPTS = 20


def publish(workspace: Workspace, options: FoldOptions) -> FoldReport:
    with workspace.writing(), open_host(workspace) as host:
        return _Run(workspace, host, options).publish()


class _Run:
    def __init__(self, workspace: Workspace, host: Host, options: FoldOptions) -> None:
        self._workspace, self._host, self._options = workspace, host, options
        self._start = workspace.tip
        self._report = FoldReport()
        self._usage: dict[tuple[str, str], Usage] = {}
        self._paid_for: PaidFor = {}
        self._warnings: list[str] = []
        self._forge_error: ForgeError | None = None

    def publish(self) -> FoldReport:
        try:
            self._push_everything()
        except (GitError, ForgeError, MergeConflictError) as error:
            self._report.errors.append(str(error))
        report = self._report
        report.notes = [replace(note, usage=self._usage[note.path, note.unit]) for note in report.notes]
        report.warnings = list(dict.fromkeys(self._warnings + report.warnings))
        return report

    def _push_everything(self) -> None:
        for attempt in range(ATTEMPTS):
            if attempt:
                self._options.progress("Someone else pushed first; folding again on their commit.")
                time.sleep(random.uniform(0, 0.2 * attempt))
            if self._fold_and_push(first=not attempt):
                break
        else:
            raise GitError("others kept pushing first", "nothing is lost; run it again")
        if self._forge_error:
            raise self._forge_error
        if waiting := publish_reviews(self._workspace, self._host, self._report):
            self._options.progress(f"Reviews that get a pull request as others are decided: {waiting}.")

    def _fold_and_push(self, *, first: bool) -> bool:
        """False if someone else pushed first."""
        remote, branch = self._host.remote, self._workspace.branch
        seen = remote.tip(branch)
        try:
            remote.fetch(branch, BRANCH_PREFIX)
        except GitError:
            if first:  # Being offline is no reason not to fold.
                self._fold(frozenset())
            raise
        rolling = Rolling(self._workspace, self._host)
        self._warnings += catch_up(self._workspace, remote, rolling, self._start, seen)
        self._workspace = self._workspace.reopened()
        self._fold(self._declined())
        tip = self._workspace.tip
        if tip == remote.tip(branch):
            rolling.clear_away()
            return True
        # An administrator's push would succeed, and so merge the open pull request unreviewed.
        pushed = Pushed.PROTECTED if rolling.is_open else remote.push(tip, branch)
        if pushed is Pushed.PROTECTED:
            return rolling.deliver(tip, self._report)
        if pushed is Pushed.DONE:
            rolling.clear_away()
        return pushed is Pushed.DONE

    def _declined(self) -> frozenset[str]:
        workspace = self._workspace
        asking = most_useful_first(read_queue(workspace.files, workspace.config).events)
        try:
            return History(workspace, self._host).declined(asking) if not self._forge_error else frozenset()
        except ForgeError as error:  # The Immediate Folds need no forge.
            self._forge_error = error
            return frozenset()

    def _fold(self, declined: frozenset[str]) -> None:
        # The notes added since the last fold come first. A push's own `before` is often missing or wrong.
        last = ("rev-list", "-1", *marked_as("fold"), self._workspace.tip)
        since = self._workspace.repository.text(*last) or None
        options = replace(self._options, declined=declined, since=since)
        self._report = fold(self._workspace, options, self._paid_for)
        for note in self._report.notes:  # A fold that loses a race was still paid for.
            key = note.path, note.unit
            self._usage[key] = self._usage[key] + note.usage if key in self._usage else note.usage
