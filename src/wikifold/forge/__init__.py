"""Pull requests on GitHub, GitHub Enterprise Server and Gitea."""

from wikifold.forge.address import Address, find_address
from wikifold.forge.model import Forge, ForgeError, NotPermitted, PullRequest

__all__ = ["Address", "Forge", "ForgeError", "NotPermitted", "PullRequest", "connect", "find_address"]


def connect(address: Address, *, patient: bool = True) -> Forge:
    """Unless `patient`, a limit or an outage is an error at once."""
    # httpx is slow to import, and most runs have no forge.
    from wikifold.forge.gitea import Gitea
    from wikifold.forge.github import GitHub
    from wikifold.forge.http import Api

    if address.is_gitea:
        return Gitea(address, Api(address, write_gap=0, patient=patient))
    return GitHub(address, Api(address, patient=patient))
