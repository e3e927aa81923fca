"""`consolidate`: archives redundant notes where they stand, and reports pages that may be one."""

import datetime
import importlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from wikifold import notes
from wikifold.config import ENTITIES, PEOPLE
from wikifold.correct.duplicates import NoteText, Pair, redundant_notes, similar_pages
from wikifold.errors import NoteError, SetupError
from wikifold.extract import local
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.evidence import evidence_path, read_evidence
from wikifold.workspace.catalog import load_catalog
from wikifold.workspace.failures import shown_error
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace

_SAME_MEANING = 0.95
_LONGEST_EMBEDDED = 400
"""The embedding model reads only the start of a longer text."""
_ROWS_AT_ONCE = 500


class Consolidated(NamedTuple):
    commit: str | None
    notes: list[tuple[str, str]]
    """(archived, kept)"""
    proposed: list[tuple[str, str]]
    pages: list[tuple[str, str]]
    """(page, the one to merge it into)"""
    warnings: list[str]


def consolidate(workspace: Workspace, accepted: Collection[str] = ()) -> Consolidated:
    with workspace.writing():
        workspace.require_layout()
        files, config = workspace.files, workspace.config
        inbox, edits, warnings = Inbox(files, config), Edits(files, config), list[str]()
        by_meaning = config.local_models and local.available()
        texts = list(_note_texts(workspace, inbox, warnings))
        found = redundant_notes(texts, config, _close([note.text for note in texts]) if by_meaning else ())
        for path in set(accepted) - {spare for spare, *_ in found}:
            raise SetupError("this note is not a proposed duplicate", "give a path that is listed", path=path)
        pairs = [(spare, kept) for spare, kept, is_certain in found if is_certain or spare in accepted]
        for spare, kept in pairs:
            _archive(workspace, edits, inbox, spare, kept)
        pages = _pages(workspace, edits, by_meaning=by_meaning)
        facts = [("Archived", f"{spare} (kept: {kept})") for spare, kept in pairs]
        subject = f"{len(pairs)} duplicate note{'s' * (len(pairs) > 1)}"
        commit = workspace.commit(logged_plan(edits, "consolidate", subject, facts))
        return Consolidated(commit, pairs, [f[:2] for f in found if f[:2] not in pairs], pages, warnings)


def _note_texts(workspace: Workspace, inbox: Inbox, warnings: list[str]) -> Iterator[NoteText]:
    """Rolling minutes and chats are left alone, as they go on growing."""
    states = inbox.states()
    for path in sorted(inbox.sources):
        try:
            if states.get(path) == "draft" or inbox.is_archived(path):
                continue
            note, *more = (source := inbox.read(path)[0]).notes
        except NoteError as error:
            warnings.append(f"Not compared: {shown_error(error, workspace.config, path)}")
            continue
        if note.has_content and not (more or note.unit or note.attributes.get("skipped")):
            yield NoteText(path, note, "\n".join(source.texts.values()))


def _archive(workspace: Workspace, edits: Edits, inbox: Inbox, path: str, kept: str) -> None:
    source, contents = inbox.read(path)
    if source.status == "pending":
        contents |= notes.mark(source, contents, "processed", datetime.datetime.now().astimezone())
    for file in map(notes.status_path, source.texts):
        decoded = decode(contents[file], file)
        marked = frontmatter.set_fields(decoded.text, {"archived": True, "duplicate_of": kept})
        edits.write(file, decoded.encode(marked))
    for record in inbox.records(path):  # Or the note would count as edited since its fold.
        file = evidence_path(record.source, record.unit)
        evidence = read_evidence(file, edits.read(file) or b"")
        written = {f: data for f in evidence.files if (data := edits.writes.get(f))}
        blobs = evidence.files | {f: workspace.files.blob_id(f, data) for f, data in written.items()}
        edits.write(file, replace(evidence, files=blobs).to_bytes())


def _pages(workspace: Workspace, edits: Edits, *, by_meaning: bool) -> list[tuple[str, str]]:
    """The page with more lines is the one to keep, or else the one with the fuller name."""
    catalog = load_catalog(workspace.files, workspace.config)
    pairs = similar_pages(catalog)
    for kind in workspace.config.kinds:
        if by_meaning and kind.name not in (PEOPLE, ENTITIES):
            pages = sorted(page for page in catalog.pages(kind.name) if page.exists)
            pairs.update((pages[a].path, pages[b].path) for a, b in _close([page.name for page in pages]))
    ordered = (sorted(pair, key=lambda page: (len(edits.lines(page)), len(page))) for pair in pairs)
    return sorted((page, into) for page, into in ordered)


def _close(texts: list[str]) -> Iterator[Pair]:
    """Pairs of short texts that mean the same."""
    short = [at for at, text in enumerate(texts) if len(text) <= _LONGEST_EMBEDDED]
    if len(short) < 2:
        return
    vectors = importlib.import_module("numpy").array(local.embed([texts[at] for at in short]))
    for start in range(0, len(short), _ROWS_AT_ONCE):
        rows, columns = (vectors[start : start + _ROWS_AT_ONCE] @ vectors.T >= _SAME_MEANING).nonzero()
        yield from ((short[start + a], short[b]) for a, b in zip(rows, columns, strict=True) if start + a < b)
