"""Bytes of any format in the inbox become notes: a roster and passages with positions."""

from importlib import import_module
from typing import TYPE_CHECKING

from wikifold.notes.grouping import group_sources, status_path
from wikifold.notes.model import Note, Participant, Passage, Source

if TYPE_CHECKING:
    from wikifold.notes.source import read_source
    from wikifold.notes.status import mark, peek_status

__all__ = [
    "Note",
    "Participant",
    "Passage",
    "Source",
    "group_sources",
    "mark",
    "peek_status",
    "read_source",
    "status_path",
]

_LATE = {"read_source": "source", "mark": "status", "peek_status": "status"}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Whoever needs only the value types does not pay for the parsers."""
        if name not in _LATE:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)
