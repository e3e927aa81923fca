"""Fetches from and pushes to one remote."""

import base64
import os
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum

from wikifold.errors import SetupError
from wikifold.git.branches import Branch, branches
from wikifold.git.repository import Repository
from wikifold.git.runner import GitError, Result

_FETCH = ("--quiet", "--no-tags", "--no-auto-gc", "--no-recurse-submodules")
_LOCK_SECONDS = 2
_PROTECTED = re.compile(r"GH006|GH013|protected branch|branch \S+ is protected", re.IGNORECASE)
# GitHub's secret scanning also answers GH013, and no other branch would take that push either.
_SECRET_FOUND = re.compile(r"push protection|cannot contain secrets", re.IGNORECASE)
_OVERTAKEN = re.compile(
    r"\[rejected\]|cannot lock ref|failed to update ref|incorrect old value|reference already exists"
    r"|failed to delete|reference does not exist"
)
_DENIED = re.compile(r"\b40[13]\b|denied|authentication failed|could not read username", re.IGNORECASE)
_BOILERPLATE = re.compile(r"(To |hint:|Done$|error: failed to push|Processing \d|Processed \d|[-=.— ]*$)")


class Pushed(Enum):
    DONE = "done"
    OVERTAKEN = "someone else pushed first"
    PROTECTED = "the branch takes only pull requests"


class Remote:
    def __init__(self, repository: Repository, name: str) -> None:
        if not self.exists(repository, name):
            raise SetupError(
                f"there is no remote called {name} to push to", f"run `git remote add {name} URL`"
            )
        self.repository, self.name = repository, name
        self.url = repository.text("remote", "get-url", "--push", name)
        self._tracking = f"refs/remotes/{name}/"
        self._environment: dict[str, str] = {"LC_ALL": "C"}

    @staticmethod
    def exists(repository: Repository, name: str) -> bool:
        # The name may come from a committed file, so it must not be taken as a URL or an option.
        return not name.startswith("-") and f"remote.{name}.url" in repository.config

    def authorise(self, token: str) -> None:
        """Send a token to this remote's URL alone, keeping it out of arguments, files and keychains."""
        credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        settings = (
            ("extraHeader", ""),  # Drops a header that a checkout left behind: GitHub refuses two.
            ("extraHeader", f"Authorization: Basic {credentials}"),
            ("followRedirects", "false"),  # Git would send the header on to the new host.
        )
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        for number, (key, value) in enumerate(settings, first):
            self._environment[f"GIT_CONFIG_KEY_{number}"] = f"http.{self.url}.{key}"
            self._environment[f"GIT_CONFIG_VALUE_{number}"] = value
        self._environment["GIT_CONFIG_COUNT"] = str(first + len(settings))

    def tip(self, branch: str) -> str | None:
        """Where the branch stood at the last fetch or push."""
        return self.repository.resolve(self._tracking + branch)

    def branches(self, prefix: str) -> dict[str, Branch]:
        found = branches(self.repository, self._tracking + prefix)
        return {prefix + name: branch for name, branch in found.items()}

    def fetch(self, *prefixes: str) -> None:
        """Update every branch whose name starts with a prefix. Unlike a name, a pattern may match nothing."""
        self._clear_dead_locks()
        # A note is dated by its commit, which a shallow clone cannot see.
        shallow = self.repository.text("rev-parse", "--is-shallow-repository") == "true"
        refspecs = [f"+refs/heads/{prefix}*:{self._tracking}{prefix}*" for prefix in prefixes]
        options = ("--prune", "--unshallow") if shallow else ("--prune",)
        result = self._git("fetch", *_FETCH, *options, self.name, *refspecs)
        if result.status:
            raise self._failure("fetch from", result.error)

    def peek(self, ref: str) -> str | None:
        """Fetch any one ref's commits, leaving our record of the remote as it is."""
        if self._git("fetch", *_FETCH, "--refmap=", self.name, ref).status:
            return None
        return self.repository.text("rev-parse", "FETCH_HEAD")

    def last_shared(self, branch: str, tip: str) -> str | None:
        """The newest commit behind `tip` that the remote's branch has ever been seen at."""
        return self.repository.answer("merge-base", "--fork-point", self._tracking + branch, tip)

    def push(self, commit: str, branch: str) -> Pushed:
        """Fast-forward only."""
        return self._push({branch: commit}, [])[branch]

    def replace(self, commits: Mapping[str, str | None]) -> dict[str, Pushed]:
        """Move or, for None, delete each branch, provided that it still stands where we last saw it."""
        leases = [f"--force-with-lease=refs/heads/{branch}:{self.tip(branch) or ''}" for branch in commits]
        return self._push(commits, leases) if commits else {}

    def _clear_dead_locks(self) -> None:
        """Fetch and push may need the terminal, so they cannot be shielded from a kill.

        A live git holds such a lock for milliseconds, and the ref behind it only mirrors the remote.
        """
        for lock in self.repository.git_path(self._tracking).rglob("*.lock"):
            with suppress(FileNotFoundError):
                made = lock.stat().st_mtime
                time.sleep(min(_LOCK_SECONDS, max(0, made + _LOCK_SECONDS - time.time())))
                if lock.stat().st_mtime == made:
                    lock.unlink()

    def _push(self, commits: Mapping[str, str | None], leases: list[str]) -> dict[str, Pushed]:
        refspecs = [f"{commit or ''}:refs/heads/{branch}" for branch, commit in commits.items()]
        result = self._git("push", "--porcelain", "--no-follow-tags", *leases, self.name, *refspecs)
        rows = (row.split("\t") for row in result.out.decode(errors="replace").splitlines() if "\t" in row)
        outcomes = {
            refspec.partition(":refs/heads/")[2]: self._outcome(flag, summary, result.error)
            for flag, refspec, summary in rows
        }
        if not outcomes.keys() >= commits.keys():
            raise self._failure("push to", result.error)
        # In a single-branch clone, git does not note where the other branches now stand.
        moved = {self._tracking + name: commits[name] for name in commits if outcomes[name] is Pushed.DONE}
        updates = [f"update {ref} {commit}" if commit else f"delete {ref}" for ref, commit in moved.items()]
        self.repository.update_refs(updates, "push")
        return outcomes

    def _outcome(self, flag: str, summary: str, error: str) -> Pushed:
        if flag != "!":
            return Pushed.DONE
        if _OVERTAKEN.search(summary):
            return Pushed.OVERTAKEN
        if _PROTECTED.search(summary + error) and not _SECRET_FOUND.search(error):
            return Pushed.PROTECTED
        raise self._failure("push to", f"{error}\n{summary}")

    def _git(self, *args: str) -> Result:
        # A shielded command has no terminal on which to ask for a password.
        may_prompt = sys.stderr.isatty() and ":" in self.url
        return self.repository.attempt(*args, env=self._environment, shield=not may_prompt)

    def _failure(self, doing: str, error: str) -> GitError:
        without_passwords = re.sub(r"//[^/\s]*@", "//", error)
        rows = (row.removeprefix("remote:").strip() for row in without_passwords.splitlines())
        cause = " ".join(row for row in rows if not _BOILERPLATE.match(row))[:500]
        fix = "check the remote and the network, then run the command again"
        if _DENIED.search(cause):
            fix = "sign in to it, or give the workflow `contents: write`"
        return GitError(f"cannot {doing} {self.name}: {cause}", fix)
