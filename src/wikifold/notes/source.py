"""One file or folder of the inbox, read into its notes."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from wikifold.errors import NoteError
from wikifold.notes import folder, header
from wikifold.notes.grouping import stem, suffix
from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import Folded, Note, Participant, Source
from wikifold.notes.parts import Part, open_parts
from wikifold.notes.status import status_of
from wikifold.notes.unread import conflict_in


def read_source(
    path: str,
    files: Mapping[str, bytes],
    *,
    fallback_date: date,
    date_order: str = "",
    folded: Sequence[Folded] = (),
) -> Source:
    """`files` holds the source's files and any sidecars, and `folded` its earlier folds. Raises NoteError."""
    conflict = conflict_in(files)
    try:
        source = _read_source(path, files, fallback_date, date_order, folded)
    except NoteError as error:
        raise conflict or error from None
    if conflict and not {note.digest for note in source.notes} <= {fold.digest for fold in folded}:
        raise conflict
    return source


def _read_source(
    path: str, files: Mapping[str, bytes], fallback_date: date, date_order: str, folded: Sequence[Folded]
) -> Source:
    parts = sorted(open_parts(files), key=lambda part: (folder.authority(part.file), part.file))
    if path in files:
        read = [(part, _read(part, fallback_date, date_order, folded)) for part in parts]
        notes = read[0][1]
    else:
        named = folder.from_name(path, fallback_date, date_order)
        read = [(part, _read(part, named.date, date_order, folded)) for part in parts]
        notes = _folder_notes(named, read, fallback_date, folded)
    statuses = {_status(part, its_notes) for part, its_notes in read}
    status = next(status for status in ("draft", "pending", "processed") if status in statuses)
    return Source(path, status, notes, {part.file: part.document.body for part in parts})


def _read(part: Part, fallback_date: date, date_order: str, folded: Sequence[Folded]) -> tuple[Note, ...]:
    if reason := part.skipped:
        digest = hashlib.sha256(part.document.body.encode()).hexdigest()
        empty = Note(part.file, stem(part.file), fallback_date, "manual_memo", passages=())
        return (replace(empty, digest=digest, attributes={"skipped": reason}),)
    if part.messages is not None:
        from wikifold.notes.conversation import read_windows

        return read_windows(part, part.messages, fallback_date, date_order)
    own = [fold for fold in folded if fold.source == part.file or (not fold.unit and part.file in fold.files)]
    units = {fold.unit: fold.digest for fold in own}
    notes = read_markdown(
        part.file, part.text, fallback_date=fallback_date, date_order=date_order, folded=units
    )
    return tuple(_in_senders_voice(note, part) for note in notes) if suffix(part.file) == "eml" else notes


def _in_senders_voice(mail: Note, part: Part) -> Note:
    """So that a line says who "I" is. Minutes that were sent by email are not the sender's speech."""
    if len(mail.authors) != 1 or (mail.participants and mail.source_type == "meeting_note"):
        return mail
    recipients = part.document.strings("recipients")
    parties = map(Participant, dict.fromkeys((*mail.authors, *recipients)) if recipients else ())
    present = mail.participants or tuple(parties)
    spoken = (replace(passage, speaker=passage.speaker or mail.authors[0]) for passage in mail.passages)
    stated_type = header.stated(part.document, "source_type")
    return replace(
        mail,
        passages=tuple(spoken),
        participants=present,
        context=mail.context or "tracking" * bool(present),
        source_type="manual_memo" if present and not stated_type else mail.source_type,
    )


def _folder_notes(
    named: Note, read: list[tuple[Part, tuple[Note, ...]]], fallback_date: date, folded: Sequence[Folded]
) -> tuple[Note, ...]:
    """A chat or rolling minutes in the folder keep their own notes, as they have their own dates and grow."""
    kept = [(part, notes) for part, notes in read if not part.skipped]
    whole = [(part, notes[0]) for part, notes in kept if not notes[0].unit and part.messages is None]
    apart = folder.separate_meetings(named.path, whole, fallback_date, folded)
    together = [(part, note) for part, note in whole if part.file not in apart]
    notes = [folder.merge(named, together, fallback_date)] if together else []
    notes += [note for part, note in whole if part.file in apart]
    notes += [note for _, its_notes in kept for note in its_notes if note.unit]
    return tuple(sorted(notes, key=lambda note: note.date)) or (replace(read[0][1][0], path=named.path),)


def _status(part: Part, notes: tuple[Note, ...]) -> str:
    status = status_of(part.document)
    # Marked as processed, a template would pass that on to every note that is made from it.
    if status == "pending" and "template" in part.file.lower() and re.search(r"<%.*%>|\{\{.*\}\}", part.text):
        return "draft"
    folded_windows = len(part.document.strings("windows"))
    has_grown = bool(part.messages) and not part.skipped and len(notes) > folded_windows
    return "pending" if status == "processed" and has_grown else status
