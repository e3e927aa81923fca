"""Branches that wikifold drafts: one sealed commit each, until a person adds to it."""

from collections.abc import Collection
from typing import NamedTuple

from wikifold.git.commits import TRAILER
from wikifold.git.repository import Repository

BASE_TRAILER = f"{TRAILER}-Base"


class Branch(NamedTuple):
    ref: str
    tip: str
    parent: str
    seal: str
    """From the tip's trailer; empty if a person made the tip."""
    base: str
    """The ref that it was drafted for."""
    checked_out: bool


def branches(repository: Repository, prefix: str) -> dict[str, Branch]:
    """The refs under `prefix`, by the rest of their name."""
    fields = "%(refname)%00%(objectname)%00%(parent)%00%(worktreepath)%00%(trailers)"
    found = {}
    for record in repository.text("for-each-ref", f"--format={fields}%01", prefix).split("\x01")[:-1]:
        ref, tip, parents, worktree, written = record.lstrip().split("\0")
        trailers = dict(row.partition(": ")[::2] for row in written.splitlines())
        seal, base = trailers.get(TRAILER, "").rpartition(" ")[2], trailers.get(BASE_TRAILER, "")
        parent = parents.partition(" ")[0]
        found[ref.removeprefix(prefix)] = Branch(ref, tip, parent, seal, base, bool(worktree))
    return found


def not_behind(repository: Repository, commits: Collection[str], tip: str) -> set[str]:
    """Those of `commits` that `tip` does not descend from."""
    if not commits:
        return set()
    listed = repository.run("rev-list", "--stdin", stdin="\n".join([*commits, f"^{tip}", ""]).encode())
    return set(listed.decode().split()) & set(commits)
