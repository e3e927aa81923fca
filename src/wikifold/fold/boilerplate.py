"""Keeps what earlier notes also carry away from the extractor."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from wikifold.notes import Note
from wikifold.notes.model import STATEMENT_ROLES

_NOT_LETTERS = re.compile(r"[\W_]+")
# Shorter passages, such as "Minutes approved", repeat by chance.
_SHORTEST_BOILERPLATE = 25
_SHINGLE = 12


def find_boilerplate(note: Note, earlier: Iterable[str]) -> set[int]:
    """The passages that earlier notes also carry. Someone who says a thing again has still said it."""
    if note.verbatim:
        return set()
    carried = "\n".join(map(_letters, earlier))
    # A task that comes back ticked is news.
    said = (p for p in note.passages if carried and p.role in STATEMENT_ROLES and not (p.speaker or p.ticked))
    suspects = {p.id: _letters(p.raw) for p in said}
    # A passage that is carried holds one of these pieces, which spares most passages a search.
    pieces = {carried[at : at + _SHINGLE] for at in range(0, len(carried), _SHINGLE)}
    return {
        number
        for number, text in suspects.items()
        if len(text) >= _SHORTEST_BOILERPLATE
        and any(text[at : at + _SHINGLE] in pieces for at in range(_SHINGLE))
        and text in carried
    }


def without(note: Note, stale: Collection[int]) -> Note:
    """With these passages blanked."""
    # An agenda item that comes back with news under it still names its matter.
    with_news = {p.parent for p in note.passages if p.id not in stale and p.role in STATEMENT_ROLES}
    gone = {n for n in stale if n not in with_news or note.passages[n].text.endswith((".", "。"))}
    return replace(
        note, passages=tuple(replace(p, text="", raw="") if p.id in gone else p for p in note.passages)
    )


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())
