"""Small notes built in memory, and one claim put through `verify`."""

from datetime import date

from wikifold.claims import Claim, Extraction, Subject
from wikifold.guard import Guard
from wikifold.notes.model import Note, Passage
from wikifold.verify.claims import verify
from wikifold.wiki.catalog import Catalog, Page

PATH = "inbox/note.md"


def note_of(*texts: str | dict, title: str = "Sync", source_type: str = "meeting_note", **fields) -> Note:
    """Each of `texts` is a passage: `Speaker> words`, plain words, or the passage's fields."""
    passages = []
    for number, text in enumerate(texts):
        if isinstance(text, str):
            speaker, _, words = text.partition("> ") if "> " in text[:30] else ("", "", text)
            text = {"text": words, "speaker": speaker}
        place = {"file": PATH, "start": number + 1, "end": number + 1, "block": number}
        passages.append(Passage(id=number, raw=text["text"], **place | text))
    return Note(PATH, title, date(2026, 3, 2), source_type, tuple(passages), **fields)


def check(
    note: Note, text: str, subject: Subject, cites: tuple[int, ...] = (0,), pages: tuple[Page, ...] = ()
) -> Extraction:
    return verify(Extraction((Claim(text, cites, subject),)), note, Catalog(pages), Guard())
