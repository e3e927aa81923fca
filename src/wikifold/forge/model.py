"""What wikifold needs from a forge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from wikifold.errors import WikifoldError


class ForgeError(WikifoldError):
    """The forge refused or did not answer. What was pushed stays, and the next run goes on from it."""


class NotPermitted(ForgeError):
    """This token may not open pull requests. A person still can."""


@dataclass(frozen=True)
class PullRequest:
    number: int
    url: str
    branch: str
    base: str
    head: str
    state: Literal["open", "merged", "closed"]
    title: str
    body: str
    merge_commit: str = ""


class Forge(Protocol):
    """Lists are oldest first and leave out forks, whose branch names anyone can choose."""

    def open_pulls(self) -> list[PullRequest]: ...

    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        """The merged and the closed pull requests from these branches."""

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest | None:
        """None if the branch already has an open pull request, or nothing to merge."""

    def edit(self, number: int, title: str, body: str) -> None: ...

    def close(self, number: int, body: str) -> None: ...

    def add_labels(self, number: int, labels: Sequence[str]) -> None: ...

    def request_review(self, number: int, reviewers: Sequence[str]) -> None:
        """A reviewer is a user name, or `organisation/team`."""

    def disconnect(self) -> None: ...
