"""GitHub and GitHub Enterprise Server."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wikifold.forge.address import Address
from wikifold.forge.model import NotPermitted, PullRequest, Refused, not_an_api
from wikifold.forge.web import WebPages

if TYPE_CHECKING:
    from wikifold.forge.http import Api


class GitHub:
    WRITE_GAP = 1.0

    def __init__(self, address: Address, api: "Api") -> None:
        self._owner = address.repository.partition("/")[0]
        self._api = api

    @classmethod
    def connect(cls, address: Address, *, patient: bool) -> "GitHub":
        from wikifold.forge.http import Api  # httpx is slow to import, and most runs have no forge.

        return cls(address, Api(address, f"repos/{address.repository}", cls.WRITE_GAP, patient=patient))

    @staticmethod
    def web_pages(address: Address) -> WebPages:
        compare = "compare/{base}...{branch}?expand=1"
        return WebPages(address.page, compare, "blob/{commit}/{path}", "plain=1", "edit/{branch}/{path}")

    def open_pulls(self) -> list[PullRequest]:
        return self._list(state="open")

    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        return [
            pull
            for branch in branches
            for pull in self._list(state="closed", head=f"{self._owner}:{branch}")
            if pull.branch == branch
        ]

    def lately_closed(self) -> list[PullRequest]:
        query = {"state": "closed", "sort": "updated", "direction": "desc", "per_page": "100"}
        return self._read_all(self._api.pages("/pulls", query, first_only=True))

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest | None:
        fields = {"head": branch, "base": base, "title": title, "body": body}
        try:
            return self._read(self._api.call("POST", "/pulls", fields, lagging=self._lagging))
        except Refused as refusal:
            reason = refusal.reason.lower()
            is_needless = "already exists" in reason or "no commits between" in reason
            if refusal.status in (409, 422) and is_needless:
                return None
            if refusal.status != 403:
                raise
            if "not permitted to create" in reason:
                raise NotPermitted(
                    "GitHub Actions may not open pull requests in this repository",
                    'turn on "Allow GitHub Actions to create and approve pull requests" '
                    "under Settings > Actions > General",
                ) from None
            raise NotPermitted(refusal.problem, refusal.fix) from None

    def edit(self, number: int, title: str, body: str) -> None:
        self._api.call("PATCH", f"/pulls/{number}", {"title": title, "body": body})

    def close(self, number: int, body: str) -> None:
        self._api.call("PATCH", f"/pulls/{number}", {"state": "closed", "body": body})

    def add_labels(self, number: int, labels: Sequence[str]) -> None:
        self._api.call("POST", f"/issues/{number}/labels", {"labels": list(labels)}, lagging=self._lagging)

    def request_review(self, number: int, reviewers: Sequence[str]) -> None:
        names = [name.removeprefix("@") for name in reviewers]
        fields = {
            "reviewers": [name for name in names if "/" not in name],
            "team_reviewers": [name.partition("/")[2] for name in names if "/" in name],
        }
        self._api.call("POST", f"/pulls/{number}/requested_reviewers", fields, lagging=self._lagging)

    def disconnect(self) -> None:
        self._api.disconnect()

    def _list(self, **query: str) -> list[PullRequest]:
        # Oldest first, so that a pull request opened meanwhile does not shift the pages.
        return self._read_all(self._api.pages("/pulls", {**query, "direction": "asc", "per_page": 100}))

    def _read_all(self, items: list[Any]) -> list[PullRequest]:
        pulls = {pull.number: pull for pull in map(self._read, items) if pull}
        return [pulls[number] for number in sorted(pulls)]

    def _read(self, data: Any) -> PullRequest | None:
        """None for a pull request from a fork."""
        try:
            head, base = data["head"], data["base"]
            if not head["repo"] or head["repo"]["id"] != base["repo"]["id"]:
                return None
            # Lists carry `merged_at` but no `merged`.
            merged = bool(data["merged_at"])
            return PullRequest(
                number=data["number"],
                url=data["html_url"],
                branch=self._branch(head),
                base=base["ref"],
                head=head["sha"],
                state="merged" if merged else "open" if data["state"] == "open" else "closed",
                title=data["title"],
                body=(data["body"] or "").replace("\r\n", "\n"),
                merge_commit=(data.get("merge_commit_sha") or "") if merged else "",
            )
        except (LookupError, TypeError):
            raise not_an_api() from None

    @staticmethod
    def _branch(head: Any) -> str:
        return str(head["ref"])

    @staticmethod
    def _lagging(refusal: Refused) -> bool:
        """A pull request is unknown to parts of GitHub for a moment after it is made."""
        return refusal.status == 422 and "could not resolve to a node" in refusal.reason.lower()
