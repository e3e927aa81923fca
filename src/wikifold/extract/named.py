"""The pages that a note names."""

from wikifold.config import ENTITIES, PEOPLE
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

_MOST_NAMED = 15


def named_paths(note: Note, catalog: Catalog) -> dict[str, list[str]]:
    """By kind, the first people and organisations that the note names."""
    said = " ; ".join((note.title, *(passage.text for passage in note.passages if not passage.held)))
    named = {PEOPLE: catalog.mentions(said, PEOPLE), ENTITIES: catalog.organisations_in(said)}
    return {
        kind: list(dict.fromkeys(path for mention in mentions for path in mention.ids))[:_MOST_NAMED]
        for kind, mentions in named.items()
    }
