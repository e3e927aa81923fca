"""Reading and flipping a note's status."""

import contextlib
import re
from collections.abc import Collection, Mapping
from datetime import datetime

from wikifold.errors import NoteError
from wikifold.notes.formats.common import document
from wikifold.notes.grouping import SIDECAR, slack_users_path, status_path
from wikifold.notes.header import stated
from wikifold.notes.model import Note, Source
from wikifold.notes.parts import ORIGINAL_KEY, Part, open_parts
from wikifold.notes.properties import stated_roster, with_toml
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.text import frontmatter
from wikifold.text.encoding import decode

_PLAIN_BLOCK = rb"---\r?\n(?:(?!---|\.\.\.)[^\n]*\n){0,200}?status: (draft|processed)\r?\n"
_OURS = ("", "pending", "draft", "processed")


def has_own_status(found: frontmatter.Document) -> bool:
    """Such as `active` or `done`. It is the writer's, and is never written over."""
    return stated(found, "status").lower() not in _OURS


def without_fields(files: Mapping[str, bytes], keys: Collection[str]) -> dict[str, bytes]:
    """A sidecar also forgets its original, so that what the original states is taken from it again."""
    bare = dict(files)
    for path in (path for path in files if status_path(path) == path):
        saved = decode(files[path], path)
        gone = (*keys, ORIGINAL_KEY) if path.endswith(SIDECAR) else keys
        bare[path] = saved.encode(frontmatter.without_fields(saved.text, gone))
    return bare


def peek_status(data: bytes) -> str:
    """The status without reading the note; `pending` when unsure."""
    if found := re.match(_PLAIN_BLOCK, data):
        return found[1].decode()
    try:
        return status_of(frontmatter.parse(decode(data).text))
    except NoteError:
        return "pending"


def status_of(found: frontmatter.Document) -> str:
    status = found.string("status").lower()
    if status in ("draft", "processed"):
        return status
    blocks = [found]
    with contextlib.suppress(NoteError):
        # A plugin may have put a block of its own above the writer's.
        blocks += [frontmatter.parse(found.body) if found.body_line else with_toml(found, "")]
    if any(block.string("status").lower() == "draft" for block in blocks):
        return "draft"
    if has_own_status(found) and "processed_by" in found.fields:
        return "processed"
    return "draft" if any(block.string("draft").lower() in ("true", "yes") for block in blocks) else "pending"


def mark(source: Source, files: Mapping[str, bytes], status: str, at: datetime) -> dict[str, bytes]:
    """The files to write for a status flip. An original that is not Markdown is never among them."""
    written = {}
    for part in open_parts(files):
        own_notes = [note for note in source.notes if note.path == part.file] or list(source.notes)
        fields: dict[str, object] = {}
        if status == "processed" and not part.skipped:
            fields = _inferred(part, own_notes, with_roster=part.file == next(iter(source.texts)))
        if not has_own_status(part.document):
            fields["status"] = status
        if status == "processed":
            fields |= {"processed_at": at.isoformat(timespec="seconds"), "processed_by": "knowledge-extract"}
        if part.messages and not part.skipped:
            # With its date, or a log without times would be dated anew at each fold.
            fields["windows"] = [f"{note.unit} {note.date}" for note in sorted(own_notes, key=_window_order)]
        written[status_path(part.file)] = part.saved.encode(frontmatter.set_fields(part.text, fields))
    users = slack_users_path(source.path)
    if users in files and status_path(users) not in files:
        # Shared by every day of the export, so it never holds one back.
        written[status_path(users)] = document("", {"status": "processed"}).encode()
    return written


def _window_order(note: Note) -> tuple[int, str]:
    return len(note.unit), note.unit


def _inferred(part: Part, notes: list[Note], *, with_roster: bool) -> dict[str, object]:
    """What was worked out and is not stated yet. A file of many notes has no one date or roster."""
    note = next((note for note in notes if not note.unit), notes[-1])
    fields: dict[str, object] = {}
    if not stated(part.document, "source_type"):
        fields |= {"source_type": note.source_type, "source_type_inferred": True}
    if note.unit or part.messages is not None:
        return fields
    if not stated(part.document, "title"):
        fields["title"] = note.title
    if not stated(part.document, "date"):
        fields["date"] = note.date.isoformat()
    named = [person for person in note.participants if person.named]
    if with_roster and named and not stated_roster(part.document).present:
        fields["participants"] = [front_matter_entry(person) for person in named]
    return fields
