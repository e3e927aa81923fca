"""Keeps retracted lines out, whatever a stale branch, editor buffer or clone brings back."""

from collections.abc import Collection, Iterator

from wikifold.correct.scrub import Removed, Scrubber
from wikifold.errors import NoteError
from wikifold.git.cache import read_cached, write_cached
from wikifold.git.snapshot import LINK
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.lines import with_plain_lines
from wikifold.wiki.retractions import Retractions
from wikifold.workspace.catalog import page_blobs
from wikifold.workspace.merged_pages import kept_pages
from wikifold.workspace.queue import Queue, read_queue
from wikifold.workspace.workspace import Workspace


def sweep(workspace: Workspace, queue: Queue) -> list[str]:
    """Looks only at what changed since the last look. Gives a warning if a line had come back."""
    retractions = Retractions.read(workspace.files)
    mark = workspace.repository.cache_dir / "swept"
    edits = Edits(workspace.files, workspace.config)
    removed = scrub(workspace, edits, retractions, changed_since(workspace, read_cached(mark)))
    workspace.commit(logged_plan(edits, "retract", "what had come back", removal_facts(removed)))
    if edits.writes:
        queue.events = read_queue(workspace.files, workspace.config).events
    if not workspace.dry_run:
        write_cached(mark, workspace.tip)
    pages = ", ".join(dict.fromkeys(page for page, _ in removed.lines))
    return [f"A retracted line had come back to {pages}, and was removed again."] if pages else []


def scrub(
    workspace: Workspace, edits: Edits, retractions: Retractions, only: Collection[str] | None = None
) -> Removed:
    scrubber = Scrubber(edits, retractions)
    for path, text in pages_and_events(workspace, only):
        scrubber.file(path, text)
    for kept in kept_pages(workspace.files, workspace.config):
        text = with_plain_lines(decode(edits.read(kept.path) or b"", kept.path).text)
        if not kept.changed and retractions.named_in(text):
            edits.write(kept.path, None)
    if only is None or layout.LOG in only:
        scrubber.log()
    return scrubber.removed


def pages_and_events(workspace: Workspace, only: Collection[str] | None = None) -> Iterator[tuple[str, str]]:
    """The text of each, in any encoding, with its lines as plain as they are compared."""
    files, config = workspace.files, workspace.config
    if only is None:
        blobs = page_blobs(files, config) | files.listing(layout.PROCESSED) | files.listing(layout.QUEUE)
        contents = files.read_all({path: blob for path, blob in blobs.items() if blob != LINK})
    else:
        wanted = (path for path in sorted(only) if layout.is_event(path) or layout.kind_of(path, config))
        contents = ((path, files.read(path) or b"") for path in wanted)
    for path, data in contents:
        try:
            text = decode(data, path).text
        except NoteError:
            continue  # Not text; `check` reports it.
        yield path, with_plain_lines(text)


def removal_facts(removed: Removed) -> list[tuple[str, str]]:
    """Places and counts only. Even a deleted entry's name would repeat the retracted words."""
    return [
        ("Lines removed", ", ".join(page for page, _ in removed.lines if page not in removed.pages)),
        ("Held lines removed", str(len(removed.held) or "")),
        ("Summary sentences removed", str(len(removed.sentences) or "")),
        ("Gists removed", str(removed.gists or "")),
        ("Entries deleted", str(len(removed.pages) or "")),
    ]


def changed_since(workspace: Workspace, commit: str | None) -> set[str] | None:
    """None if everything needs a look."""
    if workspace.dry_run or not commit or not workspace.repository.resolve(commit):
        return None
    paths = {change.path for change in workspace.changes(commit)}
    return None if layout.RETRACTED in paths else paths
