"""The pages of a wiki, looked up by name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.names import Mention, NameIndex, name_key
from wikifold.names.short import ShortNames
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
    topics: tuple[str, ...] = ()
    """Of a theme's latest lines."""
    addresses: tuple[str, ...] = ()
    """A hash of each of its email addresses, since the catalog is cached."""
    role: str = ""
    has_log: bool = True
    """Known only for themes."""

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

    def kinds(self) -> set[str]:
        return set(self._by_kind)

    def named(self, name: str, kind: str) -> list[Page]:
        """Pages whose slug, name, alias or handle equals `name`."""
        return [self._pages[path] for path in self._index(kind).exact(name)]

    def linked(self, target: str, kind: str) -> Page | None:
        """The one page of a kind that a link means, by its path or else its file name."""
        path = f"/{target.removesuffix('.md')}.md".casefold()
        named = self.named(slug_of(target), kind) if target else []
        found = [page for page in named if f"/{page.path}".casefold().endswith(path)] or named
        return found[0] if len(found) == 1 and found[0].exists else None

    def similar(self, name: str, kind: str) -> list[Page]:
        """Pages that may be the same, best first. Similarity proposes; it never applies."""
        short = self.shortened(name) if kind == ENTITIES else []
        paths = self._index(kind).similar(name) or [p for m in short if m.text == name for p in m.ids]
        return [self._pages[path] for path in paths]

    def called(self, first_name: str) -> list[Page]:
        """The people who have this first name."""
        return self._by_first_name.get(first_name.lower(), [])

    def mentions(self, text: str, kind: str) -> list[Mention]:
        """Where `text` names pages of a kind. `Mention.ids` are page paths."""
        return self._index(kind).mentions(text)

    def organisations_in(self, text: str, *, loosely: bool = False) -> list[Mention]:
        """By their whole names and their short ones. `loosely` is for a title, which may have no capitals."""
        whole = self.mentions(text, ENTITIES)
        if loosely and not whole and text.isascii():
            whole = self.mentions(text.title(), ENTITIES)
        short = (m for m in self.shortened(text) if loosely or m.text[0].isupper() or text[0].islower())
        return [*whole, *(m for m in short if not any(m.start < w.end and w.start < m.end for w in whole))]

    def shortened(self, text: str) -> list[Mention]:
        """Where `text` has an organisation's short name: `Norvik` for `Norvik Labs`."""
        return self._short_names.find(text)

    @cached_property
    def _by_first_name(self) -> dict[str, list[Page]]:
        people = defaultdict(list)
        for page in self.pages(PEOPLE):
            people[page.name.partition(" ")[0].lower()].append(page)
        return dict(people)

    @cached_property
    def _short_names(self) -> ShortNames:
        return ShortNames((page.path, page.name) for page in self.pages(ENTITIES))

    def _index(self, kind: str) -> NameIndex:
        if kind not in self._indexes:
            entries = (
                (page.path, page.names, page.keys or tuple(name_key(name, kind) for name in page.names))
                for page in self.pages(kind)
            )
            self._indexes[kind] = NameIndex(kind, entries)
        return self._indexes[kind]
