"""Gitea, as far as it differs from GitHub."""

from collections.abc import Sequence
from typing import Any

from wikifold.forge.github import GitHub
from wikifold.forge.http import Refused
from wikifold.forge.model import PullRequest

LABEL_COLOUR = "#ededed"


class Gitea(GitHub):
    def closed_pulls(self, branches: Sequence[str]) -> list[PullRequest]:
        # Gitea ignores the `head` filter.
        return [pull for pull in self._list(state="closed") if pull.branch in branches] if branches else []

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
