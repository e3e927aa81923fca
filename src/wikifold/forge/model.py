"""What wikifold needs from a forge."""

from collections.abc import Sequence
from typing import Literal, Protocol

from wikifold.errors import WikifoldError
from wikifold.forge.address import Address
from wikifold.forge.web import WebPages
from wikifold.frozen import frozen

_FIXES = {
    401: "the token is wrong or has expired; set GITHUB_TOKEN, or run `gh auth login`",
    403: "give the token `contents: write` and `pull-requests: write`",
    404: "check the repository's name and that the token can see it",
}


class ForgeError(WikifoldError):
    """The forge refused or did not answer. What was pushed stays, and the next run goes on from it."""


class NotPermitted(ForgeError):
    """This token may not open pull requests. A person still can."""


class Refused(ForgeError):
    """The forge understood the request and said no."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"the forge answered {status} ({reason})", _FIXES.get(status, ""))
        self.status, self.reason = status, reason


def not_an_api() -> ForgeError:
    return ForgeError(
        "the forge's answer is not that of a GitHub or Gitea API",
        "set GITHUB_API_URL to the API root: it ends in /api/v3 on Enterprise Server and /api/v1 on Gitea",
    )


@frozen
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

    @classmethod
    def connect(cls, address: Address, *, patient: bool) -> "Forge":
        """Unless `patient`, a limit or an outage is an error at once."""

    @staticmethod
    def web_pages(address: Address) -> WebPages: ...

    def open_pulls(self) -> list[PullRequest]: ...

    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        """The merged and the closed pull requests from these branches."""

    def lately_closed(self) -> list[PullRequest]:
        """As many of those that changed last as one request gives."""

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest | None:
        """None if the branch already has an open pull request, or nothing to merge."""

    def edit(self, number: int, title: str, body: str) -> None: ...

    def close(self, number: int, body: str) -> None: ...

    def add_labels(self, number: int, labels: Sequence[str]) -> None: ...

    def request_review(self, number: int, reviewers: Sequence[str]) -> None:
        """A reviewer is a user name, or `organisation/team`."""

    def disconnect(self) -> None: ...
