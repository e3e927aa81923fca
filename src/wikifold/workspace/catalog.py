"""Loads what a run needs to know about the committed wiki."""

from collections.abc import Iterator
from typing import Any

from wikifold.config import THEMES, Config, Kind
from wikifold.fold.resolve import Resolver
from wikifold.git.cache import derive
from wikifold.git.snapshot import LINK, Snapshot
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.answers import Answers
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.index import read_index, slug_key
from wikifold.wiki.lines import short_hash
from wikifold.wiki.pages import read_page


def page_blobs(files: Snapshot, config: Config) -> dict[str, str]:
    """The blob id of every page."""
    return {
        path: blob
        for folder, kind in layout.page_folders(config).items()
        for path, blob in files.listing(folder).items()
        if blob != LINK
        and layout.is_page_name(path)
        and not (kind.adopted and layout.is_overview(path, folder))
    }


def load_catalog(files: Snapshot, config: Config) -> Catalog:
    blobs, kinds = page_blobs(files, config), layout.page_folders(config)

    def read(paths: list[str]) -> Iterator[tuple[str, Any]]:
        for path, data in files.read_all({path: blobs[path] for path in paths}):
            yield path, tuple(read_page(path, data, kinds[layout.folder_of(path, kinds)]))

    settings = short_hash(ascii((config.kinds, Page._fields)))[:6]  # They decide how a page is read.
    keys = {path: blob[:16] + settings + path for path, blob in blobs.items()}
    stored = derive(files.repository.cache_dir / "pages", keys, read)
    pages = list(map(Page._make, stored.values()))
    themes = _indexed([page for page in pages if page.kind == THEMES], files, config.kind(THEMES))
    return Catalog([*(page for page in pages if page.kind != THEMES), *themes])


def load_resolver(files: Snapshot, config: Config) -> Resolver:
    return Resolver(config, load_catalog(files, config), Answers.read(files.read(layout.ANSWERS)))


def _indexed(themes: list[Page], files: Snapshot, kind: Kind) -> Iterator[Page]:
    """The theme index has the last word on a theme's title and on whether it is active.

    In an adopted folder people add pages without thinking of the index, so there a page speaks for itself.
    """
    path = layout.index_path(kind)
    index = decode(files.read(path) or b"", path).text
    rows = {slug_key(row.slug): row for row in read_index(index)}
    paths = {page.path for page in themes}
    for page in themes:
        row = rows.pop(slug_key(page.slug), None)
        if not (row or page.has_log) and layout.is_material(page.path, paths):
            continue
        if row and row.title and row.title != page.name:
            page = page._replace(name=row.title, aliases=(page.name, *page.aliases), keys=())
        yield page._replace(active=row.active if row else kind.adopted and page.active)
    for row in rows.values():
        path = f"{kind.folder}/{row.slug}.md"
        yield Page(path, THEMES, row.title or row.slug, active=row.active, exists=False)
