"""What the rules make of one note. The fold and `wikifold claims` both start here."""

from functools import cache
from itertools import islice

from wikifold.config import THEMES, Config
from wikifold.extract.builtin.proper_names import NameFinder, capitalised_runs, find_names, looks_proper
from wikifold.extract.builtin.statements import MAX_LINE_CHARS, find_statements, is_brief
from wikifold.extract.builtin.themes import match_themes
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog, Page

_MAX_TAGGED = 100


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

        ranked = (statement.text for statement in sorted(self.statements, key=lambda each: -each.worth))
        named = (text for text in ranked if any(looks_proper(text, *run) for run in capitalised_runs(text)))
        self.find_names = cache(semantic.tagged_finder(list(islice(named, _MAX_TAGGED))))
        close = semantic.themes_by_meaning(catalog.pages(THEMES), self.statements, brief=is_brief(self.note))
        self.by_meaning = close.keys() - self.themes.keys()
        self.themes = close | self.themes
