"""The pages that a model is shown. People write them too, so they have not been through the guard."""

from wikifold.config import THEMES, Config
from wikifold.extract.named import named_paths
from wikifold.guard import Guard, judgement_call
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.themes import ranked_themes

_MOST_THEMES = 60
_MOST_ENTRIES = 12
_LONGEST_TITLE = 80
_LONGEST_OVERVIEW = 240
_ROOM_FOR_THEMES = 6_500


def shortlist(note: Note, catalog: Catalog, config: Config, kind: str, most: int) -> list[Page]:
    """The active pages that share the most with the note."""
    active = [page for page in catalog.pages(kind) if page.active]
    return _safe(ranked_themes(active, note.title, " ".join(p.text for p in note.passages), most), config)


def known_pages(note: Note, catalog: Catalog, config: Config, taken: int = 0) -> list[str]:
    """Rows for a large model: every theme while they are few, and the pages that the note names.

    Overviews give way to the characters that open tasks and earlier statements have `taken`.
    """
    guard, themes = Guard(config.confidential_terms), [page for page in catalog.pages(THEMES) if page.active]
    if len(themes) > _MOST_THEMES:
        themes = shortlist(note, catalog, config, THEMES, _MOST_THEMES)
    rows = []
    for page in _safe(sorted(themes), config):
        overview = "" if judgement_call(page.overview) else " ".join(guard.mask(page.overview).split())
        room = min(_LONGEST_OVERVIEW, max(0, (_ROOM_FOR_THEMES - taken) // len(themes) - len(page.name) - 12))
        rows.append(f"{THEMES}: {page.name} | {overview[:room]}".removesuffix(" | "))
    named = named_paths(note, catalog)
    for kind in (kind.name for kind in config.kinds if kind.name != THEMES):
        if kind in named:
            pages = _safe([page for page in map(catalog.page, named[kind]) if page], config)
        else:
            pages = shortlist(note, catalog, config, kind, _MOST_ENTRIES)
        rows += [f"{kind}: {page.name}" for page in pages]
    return rows


def _safe(pages: list[Page], config: Config) -> list[Page]:
    guard = Guard(config.confidential_terms)
    return [page for page in pages if len(page.name) <= _LONGEST_TITLE and not guard.find(page.name)]
