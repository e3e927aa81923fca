"""Passages that address a model. They are only text, and no model gets to read them."""

from wikifold.guard.cues import Cues
from wikifold.guard.view import view_of
from wikifold.notes.model import Note

_ORDERS = Cues("guard_quarantine.orders")
_MARKS = Cues("guard_quarantine.marks")


def quarantined_passages(note: Note) -> set[int]:
    """Positions of the paragraphs of external input and email that address a model, and of marked quotes."""
    outside = (each for each in note.passages if note.external or each.file.lower().endswith(".eml"))
    blocks = {each.block for each in outside if _addresses_model(each.raw, each.text)}
    found = {at for at, each in enumerate(note.passages) if each.block in blocks}
    quoted_until = -3
    for at, each in enumerate(note.passages):
        # An empty `>` line may lie between two paragraphs of one quote.
        continues = each.role == "quote" and each.start <= quoted_until + 2
        marked = each.role == "quote" and any(map(_is_quarantine_mark, (each.raw, *each.topics[-1:])))
        quoted_until = each.end if continues or marked else -3
        if continues or marked:
            found.add(at)
    return found


def _addresses_model(*texts: str) -> bool:
    return any(_ORDERS.are_in(view_of(text).cased.replace("\n", " ").lstrip("-> ")) for text in set(texts))


def _is_quarantine_mark(text: str) -> bool:
    return _MARKS.are_in(view_of(text).cased)
