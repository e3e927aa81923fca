"""The remote that a wiki is published to, and its forge if it has one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from wikifold.commands.fold.report import FoldReport, Review
from wikifold.config import Config
from wikifold.errors import WikifoldError
from wikifold.forge import (
    Address,
    Forge,
    ForgeError,
    NotPermitted,
    PullRequest,
    WebPages,
    find_address,
    forge_at,
)
from wikifold.git.remote import Remote
from wikifold.review.pull_request import Marker, Message, read_marker, withdrawn
from wikifold.workspace.workspace import Workspace

NO_TOKEN = "set GITHUB_TOKEN or run `gh auth login`"
_CREATE_LABELS = " Create them in the repository, or give the workflow `issues: write`."


@dataclass
class Host:
    remote: Remote
    config: Config
    address: Address | None
    forge: Forge | None
    """None without an address or a token. Then only branches are pushed."""
    _refusal: NotPermitted | None = None

    @property
    def web(self) -> WebPages:
        assert self.address
        return forge_at(self.address).web_pages(self.address)

    def open_pulls(self) -> list[PullRequest]:
        return self.forge.open_pulls() if self.forge else []

    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        return self.forge.closed_pulls(branches) if self.forge else []

    def lately_closed(self) -> list[PullRequest]:
        return self.forge.lately_closed() if self.forge else []

    def propose(self, branch: str, base: str, message: Message, report: FoldReport) -> PullRequest | None:
        """Open a pull request, or tell the user how to. None also if another run has just opened it."""
        if self.address is None:
            return None
        by_hand = f"Open the pull request for {branch} yourself: {self.web.compare_url(base, branch)}"
        if self.forge is None:
            report.warnings += [f"There is no token to open pull requests with; {NO_TOKEN}.", by_hand]
            return None
        try:
            pull = None if self._refusal else self.forge.create(branch, base, *message)
        except NotPermitted as refusal:
            pull, self._refusal = None, refusal
            report.errors.append(str(refusal))
        if self._refusal:
            report.warnings.append(by_hand)
        if pull:
            self._assign(self.forge, pull, report)
        return pull

    def update(self, pull: PullRequest, message: Message, marker: Marker) -> None:
        assert self.forge
        if pull.body.strip() and read_marker(pull.body) is None:  # A person wrote it.
            message = Message(pull.title, f"{pull.body}\n\n{marker}\n")
        if (pull.title, pull.body.strip()) != (message.title, message.body.strip()):
            self.forge.edit(pull.number, *message)

    def withdraw(self, pull: PullRequest) -> None:
        """Close it in a way that no later run reads as a no."""
        assert self.forge
        self.forge.close(pull.number, withdrawn(pull.body))

    def _assign(self, forge: Forge, pull: PullRequest, report: FoldReport) -> None:
        """Labels and reviewers are a courtesy: nothing depends on them."""
        for what, names, assign in (
            ("labels", self.config.labels, forge.add_labels),
            ("reviewers", self.config.reviewers, forge.request_review),
        ):
            try:
                if names:
                    assign(pull.number, names)
            except ForgeError as error:
                fix = _CREATE_LABELS if what == "labels" else ""
                report.warnings.append(f"The {what} in the config could not be set: {error.problem}.{fix}")


@contextmanager
def open_host(workspace: Workspace, *, patient: bool = True) -> Iterator[Host]:
    remote = Remote(workspace.repository, workspace.config.remote)
    address = find_address(remote.url)
    if address and (token := address.git_token(remote.url)):
        remote.authorise(token)
    forge = forge_at(address).connect(address, patient=patient) if address and address.token else None
    try:
        yield Host(remote, workspace.config, address, forge)
    finally:
        if forge:
            forge.disconnect()


def find_urls(workspace: Workspace, reviews: Sequence[Review]) -> str:
    """Fill in the URL of each review that has a pull request. Returns why that failed, if it did."""
    if not (reviews and Remote.exists(workspace.repository, workspace.config.remote)):
        return ""
    try:
        with open_host(workspace, patient=False) as host:
            urls = {pull.branch: pull.url for pull in reversed(host.open_pulls())}
    except WikifoldError as error:
        return f"Pull requests could not be looked up: {error}"
    for review in reviews:
        review.url = urls.get(review.event.branch)
    return ""


def describe_forge(workspace: Workspace) -> str:
    """From the set-up alone, with no request."""
    if not Remote.exists(workspace.repository, workspace.config.remote):
        return "none"
    try:
        address = find_address(Remote(workspace.repository, workspace.config.remote).url)
    except WikifoldError as error:
        return str(error)
    if address is None:
        return "none (`fold --push` pushes branches, but opens no pull request)"
    return address.page + ("" if address.token else f" (no token; {NO_TOKEN})")
