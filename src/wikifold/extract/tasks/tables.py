"""A row of a status table: what, whose, by when, and how far along."""

from typing import NamedTuple

from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import tokens
from wikifold.notes.model import Passage


class Row(NamedTuple):
    text: str
    owner: str
    when: str
    """The words of its due column."""
    is_open: bool
    is_done: bool
    """Neither is true unless a cell says so in a word or two."""


def owned_row(passage: Passage) -> Row | None:
    """None for anything but a row with an owner."""
    owner, when, status, said = "", "", "", []
    for heading, cell in passage.cells:
        column, words = heading.lower(), cell.removeprefix(f"{heading}: ")
        state = " ".join(tokens(words)) or words
        if column in phrase_set("topics.owner_columns") and not owner:
            owner = words
        elif column in phrase_set("topics.due_columns"):
            when = words
        elif state in phrase_set("tasks.open_states") | phrase_set("tasks.done_states"):
            status = state
        elif any(map(str.isalpha, words)):
            said.append(words)
    if not (owner and said):
        return None
    is_done = status in phrase_set("tasks.done_states")
    return Row(": ".join(said), owner, when, bool(status) and not is_done, is_done)
