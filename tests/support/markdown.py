"""Read a note from a string."""

from datetime import date

from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import Note

COMMITTED = date(2026, 6, 15)


def read_all(text: str, name: str = "note.md", date_order: str = "") -> tuple[Note, ...]:
    return read_markdown(f"inbox/{name}", text, fallback_date=COMMITTED, date_order=date_order)


def read(text: str, name: str = "note.md", date_order: str = "") -> Note:
    (note,) = read_all(text, name, date_order)
    return note
