"""The pages of a wiki, looked up by name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wikifold.names import Mention, NameIndex, name_key
from wikifold.wiki.layout import slug_of


class Page(NamedTuple):
    """A tuple, because a run builds one for every page of the wiki."""

    path: str
    kind: str
    name: str
    aliases: tuple[str, ...] = ()
    """Other names and handles. A handle keeps its `@`."""
    affiliation: str = ""
    overview: str = ""
    """Only for themes and optional kinds, which are matched by meaning."""
    active: bool = True
    exists: bool = True
    """False for a theme that has a row in the index and no page yet."""
    drafted: tuple[str, ...] = ()
    """(event id, path) that the page was drafted as, if it came from a review."""
    keys: tuple[str, ...] = ()
    """`name_key` of each of `names`, when it is known already."""

    @property
    def slug(self) -> str:
        return slug_of(self.path)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.slug, *self.aliases)


class Catalog:
    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self._pages = {page.path: page for page in pages}
        self._by_kind: dict[str, list[Page]] = defaultdict(list)
        for page in self._pages.values():
            self._by_kind[page.kind].append(page)
        self._indexes: dict[str, NameIndex] = {}

    def page(self, path: str) -> Page | None:
        return self._pages.get(path)

    def pages(self, kind: str | None = None) -> list[Page]:
        return list(self._pages.values() if kind is None else self._by_kind.get(kind, ()))

    def named(self, name: str, kind: str) -> list[Page]:
        """Pages whose slug, name, alias or handle equals `name`."""
        return [self._pages[path] for path in self._index(kind).exact(name)]

    def similar(self, name: str, kind: str) -> list[Page]:
        """Pages that may be the same, best first. Similarity proposes; it never applies."""
        return [self._pages[path] for path in self._index(kind).similar(name)]

    def mentions(self, text: str, kind: str) -> list[Mention]:
        """Where `text` names pages of a kind. `Mention.ids` are page paths."""
        return self._index(kind).mentions(text)

    def _index(self, kind: str) -> NameIndex:
        if kind not in self._indexes:
            self._indexes[kind] = NameIndex(
                kind,
                (
                    (page.path, page.names, page.keys or tuple(name_key(name, kind) for name in page.names))
                    for page in self.pages(kind)
                ),
            )
        return self._indexes[kind]
