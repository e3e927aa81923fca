"""A read-only lint of the notes and the wiki."""

from collections.abc import Iterator

from wikifold.errors import NoteError, WikifoldError
from wikifold.git import history
from wikifold.git.snapshot import Snapshot
from wikifold.guard import Guard, find_credentials
from wikifold.notes import status_path
from wikifold.notes.limits import MAX_FILE_BYTES
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.earlier import EarlierNotes
from wikifold.wiki.evidence import damaged_evidence, evidence_path
from wikifold.workspace.inbox import Inbox, sources_among
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace


def check_staged(workspace: Workspace) -> list[WikifoldError]:
    """Only what must not be committed is an error. A note that will not fold is told so after the commit."""
    repository, config = workspace.repository, workspace.config
    inboxes = tuple(f"{workspace.prefix}{folder}/" for folder in config.inbox)
    staged = {
        path[len(workspace.prefix) :]: blob
        for path, blob in history.staged(repository).items()
        if blob and path.startswith(inboxes)
    }
    listed = workspace.root / layout.EARLIER  # It may be staged along with the notes.
    earlier = EarlierNotes(listed.read_bytes() if listed.is_file() else None)
    notes = {
        path
        for files in sources_among(staged, config).values()
        for file in files
        if not earlier.has(file, staged[file])
        for path in (file, status_path(file))
    }
    for path in staged:  # In a locked clone, git would commit it unencrypted.
        repository.filters.require(workspace.prefix + path, "smudge")
    sizes = workspace.files.sizes(staged)
    readable = {path: blob for path, blob in staged.items() if sizes[path] <= MAX_FILE_BYTES}
    found: list[WikifoldError] = []
    for path, data in workspace.files.read_all(readable, or_skip=True):
        found += _unfit(path, data, is_note=path in notes)
    return _masked(found, workspace)


def check_wiki(workspace: Workspace) -> list[WikifoldError]:
    """The working tree, uncommitted changes included."""
    from wikifold.commands.setup.check_pages import check_pages

    files = workspace.preview(workspace.uncommitted()).files
    found = [*_check_notes(files, workspace), *read_queue(files, workspace.config).errors]
    return _masked([*found, *check_pages(workspace, files)], workspace)


def _check_notes(files: Snapshot, workspace: Workspace) -> Iterator[WikifoldError]:
    from wikifold.commands.setup.check_marks import marked_lines

    inbox = Inbox(files, workspace.config)
    states = inbox.states()
    known = {evidence_path(record.source, record.unit) for record in inbox.folded}
    for source in (source for source in inbox.sources if source not in inbox.earlier):
        if (path := evidence_path(source)) not in known and path in files.listing(layout.EVIDENCE):
            yield damaged_evidence(path)
        try:
            contents = inbox.contents(source)
            unfit = [f for path, data in contents.items() for f in _unfit(path, data, is_note=True)]
            yield from unfit
            if not unfit and states.get(source) in ("pending", "changed"):
                inbox.read(source)
            elif source not in states:
                yield from marked_lines(source, contents, inbox, files)
        except NoteError as error:
            error.path = error.path or source
            yield error


def _unfit(path: str, data: bytes, *, is_note: bool) -> Iterator[WikifoldError]:
    try:
        text = decode(data, path).text
    except NoteError:
        return  # Not text: its own reader will speak for it.
    for span in find_credentials(text):
        fix = "remove it from the note, and revoke it if it was ever committed"
        row = text.count("\n", 0, span.start) + 1
        yield NoteError("this looks like an API key or password", fix, path=path, line=row)
    try:
        if is_note and status_path(path) == path:
            frontmatter.parse(text, path)
    except NoteError as error:
        yield error


def _masked(findings: list[WikifoldError], workspace: Workspace) -> list[WikifoldError]:
    guard = Guard(workspace.config.confidential_terms)
    for finding in findings:
        finding.path = workspace.prefix + guard.mask_path(finding.path)
    return findings
