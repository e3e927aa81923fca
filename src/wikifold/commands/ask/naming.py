"""The page that someone means by a name or a path."""

from collections.abc import Sequence

from wikifold.errors import SetupError
from wikifold.fold.resolve import Resolver
from wikifold.names import name_key
from wikifold.search.expressions import tokens
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Event

_MOST_SUGGESTIONS = 5


def find_page(written: str, resolver: Resolver, events: Sequence[Event] = ()) -> Page:
    """Also a page that is only proposed in one of `events`. A near name is suggested, never taken."""
    catalog, kinds = resolver.catalog, [kind.name for kind in resolver.config.kinds]
    if page := catalog.page(written) or catalog.page(f"{written}.md"):
        return page
    found = [page for kind in kinds for page in resolver.exact(written, kind)]
    found = found or _proposed(written, catalog, events)
    if len(found) == 1:
        return found[0]
    if found:
        raise SetupError(f"{len(found)} pages are called `{written}`", f"name one: {_listed(found)}")
    near = [page for kind in kinds for page in catalog.similar(written, kind)] or _holding(written, catalog)
    fix = f"did you mean {_listed(near)}?" if near else "try `wikifold search`"
    raise SetupError(f"no page is called `{written}`", fix)


def existing_page(written: str, resolver: Resolver) -> Page:
    page = resolver.catalog.page(written) if written.endswith(".md") else find_page(written, resolver)
    if page is None or not page.exists:
        fix = "commit it, or name one such as people/ann-lee.md"
        raise SetupError("not a committed page of this wiki", fix, path=written)
    return page


def _proposed(written: str, catalog: Catalog, events: Sequence[Event]) -> list[Page]:
    pages = {
        held.page: catalog.page(held.page) or Page(held.page, held.kind, held.name, exists=False)
        for event in events
        for held in event.candidates
        if held.open
        and held.page
        and not held.similar
        and (written == held.page or name_key(held.name, held.kind) == name_key(written, held.kind))
    }
    return list(pages.values())


def _holding(written: str, catalog: Catalog) -> list[Page]:
    wanted = set(tokens(written))
    return [page for page in catalog.pages() if wanted and wanted.issubset(tokens(page.name))]


def _listed(pages: Sequence[Page]) -> str:
    return " or ".join(f"{page.name} ({page.path})" for page in pages[:_MOST_SUGGESTIONS])
