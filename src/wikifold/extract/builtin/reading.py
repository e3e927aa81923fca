"""What the rules make of one note. The fold and `wikifold claims` both start here."""

from functools import cache

from wikifold.config import THEMES, Config
from wikifold.extract.builtin.proper_names import NameFinder, find_names
from wikifold.extract.builtin.statements import MAX_LINE_CHARS, find_statements, is_brief
from wikifold.extract.builtin.themes import match_themes
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog, Page


class Reading:
    def __init__(self, note: Note, catalog: Catalog, config: Config, max_chars: int = MAX_LINE_CHARS) -> None:
        self.note = note
        self.statements = find_statements(note, max_chars)
        self.find_names: NameFinder = cache(find_names)
        self.themes = match_themes(note, catalog, self.statements)
        self.by_meaning: set[Page] = set()
        """Those of `themes` that only the embedding model matched."""
        if config.local_models and self.statements:
            self._ask_local_models(catalog)

    def _ask_local_models(self, catalog: Catalog) -> None:
        from wikifold.extract.builtin import semantic

        self.find_names = cache(semantic.tagged_finder([statement.text for statement in self.statements]))
        close = semantic.themes_by_meaning(catalog.pages(THEMES), self.statements, brief=is_brief(self.note))
        self.by_meaning = close.keys() - self.themes.keys()
        self.themes = close | self.themes
