"""Pull requests on GitHub, GitHub Enterprise Server and Gitea."""

from wikifold.forge.address import Address, find_address
from wikifold.forge.gitea import Gitea
from wikifold.forge.github import GitHub
from wikifold.forge.model import Forge, ForgeError, NotPermitted, PullRequest
from wikifold.forge.web import WebPages

__all__ = [
    "Address",
    "Forge",
    "ForgeError",
    "NotPermitted",
    "PullRequest",
    "WebPages",
    "find_address",
    "forge_at",
]

FORGES: dict[str, type[Forge]] = {"/api/v3": GitHub, "/api/v1": Gitea}
"""By how the root of its API ends. Any other root, such as api.github.com, is GitHub's."""


def forge_at(address: Address) -> type[Forge]:
    return next((forge for ending, forge in FORGES.items() if address.api.endswith(ending)), GitHub)
