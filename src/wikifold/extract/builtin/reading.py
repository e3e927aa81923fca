"""What the rules make of one note. The fold and `wikifold claims` both start here."""

from functools import cache

from wikifold.config import Config
from wikifold.extract.builtin import semantic
from wikifold.extract.builtin.proper_names import NameFinder, find_names
from wikifold.extract.builtin.statements import find_statements
from wikifold.extract.builtin.themes import match_themes
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog


class Reading:
    def __init__(self, note: Note, catalog: Catalog, config: Config) -> None:
        self.note = note
        self.statements = find_statements(note)
        self.find_names: NameFinder = cache(find_names)
        self.themes = match_themes(note, catalog, self.statements)
        if config.local_models and self.statements:
            self.find_names = cache(semantic.tagged_finder([statement.text for statement in self.statements]))
