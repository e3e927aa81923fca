"""Gitea, as far as it differs from GitHub."""

from collections.abc import Sequence
from typing import Any

from wikifold.forge.address import Address
from wikifold.forge.github import GitHub
from wikifold.forge.model import PullRequest, Refused
from wikifold.forge.web import WebPages

LABEL_COLOUR = "#ededed"


class Gitea(GitHub):
    WRITE_GAP = 0

    @staticmethod
    def web_pages(address: Address) -> WebPages:
        return GitHub.web_pages(address)._replace(
            file="src/commit/{commit}/{path}", as_source="display=source", edit="_edit/{branch}/{path}"
        )

    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        # Gitea ignores the `head` filter.
        return [pull for pull in self._list(state="closed") if pull.branch in branches] if branches else []

    def lately_closed(self) -> list[PullRequest]:
        query = {"state": "closed", "sort": "recentupdate", "limit": "50"}
        return self._read_all(self._api.pages("/pulls", query, lagging=self._lagging, first_only=True))

    def add_labels(self, number: int, labels: Sequence[str]) -> None:
        # GitHub makes a label that is missing; Gitea leaves it out and says nothing.
        known = {label["name"] for label in self._api.pages("/labels", {"limit": 50})}
        for name in labels:
            if name not in known:
                self._api.call("POST", "/labels", {"name": name, "color": LABEL_COLOUR})
        super().add_labels(number, labels)

    def _list(self, **query: str) -> list[PullRequest]:
        items = self._api.pages("/pulls", {**query, "sort": "oldest", "limit": 50}, lagging=self._lagging)
        return self._read_all(items)

    @staticmethod
    def _branch(head: Any) -> str:
        # Once the branch is deleted, `ref` reads refs/pull/N/head.
        return str(head["label"])

    @staticmethod
    def _lagging(refusal: Refused) -> bool:
        """Gitea takes in a push in the background, and answers 404 until it has."""
        return refusal.status == 404
