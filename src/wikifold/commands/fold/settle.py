"""Runs the settling that opens every run."""

from collections.abc import Collection, Mapping

from wikifold.fold.resolve import Resolver
from wikifold.git.branches import branches
from wikifold.plan.edits import Edits
from wikifold.review.settle import Settled, Settlement
from wikifold.wiki import layout
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.events import BRANCH_PREFIX
from wikifold.workspace.catalog import load_catalog, load_resolver
from wikifold.workspace.queue import Queue, oldest_first
from wikifold.workspace.workspace import Workspace


def settle(workspace: Workspace, queue: Queue, declined: Collection[str]) -> tuple[list[Settled], Resolver]:
    """What was settled, and the wiki's names as they stand afterwards."""
    files, config = workspace.files, workspace.config
    resolver = load_resolver(files, config)
    merged = files.listing(layout.DECISIONS)
    if not (queue.events or merged or resolver.answers.records):
        return [], resolver

    def reload(writes: Mapping[str, bytes | None]) -> Catalog:
        return load_catalog(files.changed(writes), config)

    # Where two clones asked the same question, the review that is already on the remote keeps it.
    published = branches(workspace.repository, f"refs/remotes/{config.remote}/{BRANCH_PREFIX}")
    events = sorted(queue.events, key=lambda event: not (event.asked and event.id in published))
    today = workspace.repository.text("show", "--no-patch", "--format=%cs", workspace.tip)
    settlement = Settlement(Edits(files, config), resolver, reload)
    plan = settlement.plan(events, merged, declined, today)
    workspace.commit(plan)
    current = {event.id: event for event in (*queue.events, *plan.events)}
    queue.events = oldest_first(event for event in current.values() if event.open)
    return list(settlement.settled.values()), settlement.resolver
