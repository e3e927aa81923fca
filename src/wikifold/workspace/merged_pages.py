"""Passes on what another clone added to a page that `merge` had joined to another.

Git stops at a file that one side deleted and the other changed, and asks no merge driver. So `merge`
keeps the old page under a hidden name. Git sees a rename, and brings the other clone's lines there.
"""

from collections.abc import Iterator
from typing import NamedTuple

from wikifold.config import Config
from wikifold.git.snapshot import Snapshot
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.wiki import layout
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.workspace import Workspace


class Kept(NamedTuple):
    path: str
    page: str
    blob: str
    """The start of the id of what the page held when it was merged."""
    changed: bool


def keep(workspace: Workspace, edits: Edits, page: str) -> None:
    path = layout.merged_path(page, workspace.files.listing(page)[page], workspace.config)
    encrypts = workspace.repository.filters.encrypts
    if encrypts([workspace.prefix + path]) == encrypts([workspace.prefix + page]):
        edits.write(path, workspace.files.read(page))


def kept_pages(files: Snapshot, config: Config) -> Iterator[Kept]:
    for folder in layout.page_folders(config):
        for path, blob in files.listing(f"{folder}/{layout.MERGED}").items():
            if was := layout.before_merge(path):
                yield Kept(path, *was, changed=not blob.startswith(was[1]))


def repoint_records(files: Snapshot, edits: Edits, old: str, new: str) -> None:
    from wikifold.correct import repoint

    repoint.repoint_answers(edits, old, new)
    for path in files.containing(f'"{old}"', [layout.EVIDENCE]):
        repoint.repoint_evidence(edits, path, old, new)
    for path in files.containing(f'"{old}"', [layout.PROCESSED, layout.QUEUE]):
        repoint.repoint_event(edits, path, old, new)


def pass_on_late_changes(workspace: Workspace) -> list[str]:
    """Gives a warning for each that needs a person."""
    return [
        f"{kept.page} was changed in another clone after it was merged, and the change could not be passed "
        f"on; copy what you need from {kept.path}, then delete that file"
        for kept in list(kept_pages(workspace.files, workspace.config))
        if kept.changed and not _pass_on(workspace, kept)
    ]


def _pass_on(workspace: Workspace, kept: Kept) -> bool:
    files, repository, prefix = workspace.files, workspace.repository, workspace.prefix
    edits = Edits(files, workspace.config)
    # The page that it went into has its slug as an alias, wherever that page has gone since.
    found = load_resolver(files, workspace.config).exact(
        layout.slug_of(kept.page), edits.kind(kept.page).name
    )
    if len(found) != 1 or not (blob := repository.resolve(kept.blob)):
        return False
    into, before = found[0].path, repository.content(prefix + kept.path, blob)
    merged = workspace.merge_file(
        prefix + into, before, files.read(into) or b"", files.read(kept.path) or b""
    )
    if merged is None:
        return False
    edits.write(into, merged)
    edits.approved.add(into)
    edits.write(kept.path, before)
    repoint_records(files, edits, kept.page, into)
    workspace.commit(logged_plan(edits, "merge", f"later changes to {kept.page} into {into}", ()))
    return True
