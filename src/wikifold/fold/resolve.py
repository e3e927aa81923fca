"""Which page a name means. Only equality settles that; anything less is a question for a person."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.frozen import frozen
from wikifold.names import name_key
from wikifold.notes import Participant
from wikifold.wiki.answers import Answers
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Reason
from wikifold.wiki.layout import EXTERNAL_ENTITIES, new_page_path


class Doubt(NamedTuple):
    reason: Reason
    page: str
    similar: tuple[str, ...] = ()


@frozen
class Resolver:
    config: Config
    catalog: Catalog
    answers: Answers

    def exact(self, name: str, kind: str, handle: str = "", *scopes: str) -> list[Page]:
        """The page that the name certainly means, then its entry in the external index, if any.

        `scopes` are the note's series and organisation, for which a reviewer may have answered.
        """
        for path in self.answers.pages_for(name, kind, *filter(None, scopes), ""):
            if page := self.catalog.page(path):
                return [page]
        pages = self._equal(name, kind, handle)
        external = [page for page in pages if page.path.startswith(f"{EXTERNAL_ENTITIES}/")]
        own = [page for page in pages if page not in external]
        return [] if len(own) > 1 else own + (external if len(external) == 1 else [])

    def doubt(self, name: str, kind: str, handle: str = "") -> Doubt:
        """What to ask about a name that has no exact page."""
        equal = self._equal(name, kind, handle)
        if len(equal) == 1 and not equal[0].exists:
            return Doubt(Reason.NEW_PAGE, equal[0].path)
        pages = equal or self.catalog.similar(name, kind)
        similar = tuple(page.path for page in pages if page.exists and page.active)
        path = self.new_path(self._fullest(name, kind), kind)
        if not similar and self.has_page(path):  # A draft there would replace the page.
            similar = (path,)
        return Doubt(Reason.DUPLICATE, similar[0], similar) if similar else Doubt(Reason.NEW_PAGE, path)

    def which_of(self, people: Sequence[Participant]) -> Doubt:
        """What to ask about a short name that fits several participants. It is nobody else."""
        found = [self.exact(person.name, PEOPLE, person.handle) for person in people]
        paths = tuple(
            pages[0].path if pages else self.new_path(person.name, PEOPLE)
            for person, pages in zip(people, found, strict=True)
        )
        return Doubt(Reason.DUPLICATE if any(found) else Reason.NEW_PAGE, paths[0], paths)

    def new_path(self, name: str, kind: str) -> str:
        return new_page_path(name, kind, self.config)

    def has_page(self, path: str) -> bool:
        page = self.catalog.page(path)
        return page is not None and page.exists

    def listed(self, names: tuple[str, ...], name: str, kind: str, handle: str = "") -> bool:
        """Whether one of `names` is this name or handle, or another name for its page."""
        keys = {name_key(written, kind) for written in (name, handle) if written}
        if any(name_key(listed, kind) in keys for listed in names):
            return True
        pages = self.exact(name, kind, handle) if names else []
        return any(page in self.catalog.named(listed, kind) for page in pages for listed in names)

    def _fullest(self, name: str, kind: str) -> str:
        """`Norvik` is drafted as `Norvik Labs`, if an earlier note had that name in passing."""
        seen = (record for record in self.answers.records if record.answer == "seen" and record.kind == kind)
        fuller = {r.name for r in seen if r.name.startswith(f"{name} ")} if kind == ENTITIES else set()
        return fuller.pop() if len(fuller) == 1 else name

    def _equal(self, name: str, kind: str, handle: str) -> list[Page]:
        by_name = self.catalog.named(name, kind) if name else []
        by_handle = self.catalog.named(f"@{handle}", kind) if handle else []
        return [page for page in by_name if page in by_handle] or by_name + by_handle


def is_bare_name(name: str, kind: str) -> bool:
    """A first name or surname alone, which may mean someone else in another meeting."""
    name = re.sub(r" [A-Z]\.?$", "", name)  # "Sam L." is as short-lived as "Sam".
    return kind == PEOPLE and len(name.split()) == 1 and (len(name) <= 2 or name[0] < "\u3000")
