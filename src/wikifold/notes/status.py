"""Reading and flipping a note's status."""

import re
from collections.abc import Mapping
from datetime import datetime

from wikifold.errors import NoteError
from wikifold.notes.grouping import status_path
from wikifold.notes.model import Note, Participant, Source
from wikifold.text import frontmatter
from wikifold.text.encoding import decode

_PLAIN_BLOCK = rb"---\r?\n(?:(?!---|\.\.\.)[^\n]*\n){0,200}?status: (pending|draft|processed)\r?\n"


def peek_status(data: bytes) -> str:
    """The status without reading the note; `pending` when unsure."""
    if found := re.match(_PLAIN_BLOCK, data):
        return found[1].decode()
    try:
        return status_of(frontmatter.parse(decode(data).text))
    except NoteError:
        return "pending"


def status_of(document: frontmatter.Document) -> str:
    status = document.string("status").lower()
    return status if status in ("draft", "processed") else "pending"


def mark(source: Source, files: Mapping[str, bytes], status: str, at: datetime) -> dict[str, bytes]:
    """The files to write for a status flip."""
    written = {}
    for file in source.texts:
        decoded = decode(files[file], file)
        fields: dict[str, object] = {"status": status}
        if status == "processed":
            fields |= {"processed_at": at.isoformat(timespec="seconds"), "processed_by": "knowledge-extract"}
            fields = _inferred(source.notes[0], frontmatter.parse(decoded.text, file)) | fields
        written[status_path(file)] = decoded.encode(frontmatter.set_fields(decoded.text, fields))
    return written


def _inferred(note: Note, document: frontmatter.Document) -> dict[str, object]:
    fields: dict[str, object] = {}
    if not document.string("source_type"):
        fields |= {"source_type": note.source_type, "source_type_inferred": True}
    if note.unit:
        return fields
    if not document.string("title"):
        fields["title"] = note.title
    if not document.string("date"):
        fields["date"] = note.date.isoformat()
    if note.participants and not document.strings("participants", "attendees"):
        fields["participants"] = [_roster_entry(person) for person in note.participants]
    return fields


def _roster_entry(person: Participant) -> str:
    return f"{person.name} ({person.affiliation})" if person.affiliation else person.name
