"""The pages behind the names in a task. A name that fits several stays as it was written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from wikifold.claims import WRITER
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.language.grammar import is_everyday
from wikifold.language.people import is_initials
from wikifold.language.words import STOP_WORDS
from wikifold.names import settle_name, split_affiliation
from wikifold.names.keys import person_words
from wikifold.search.rosters import FindPages
from wikifold.search.rows import Commitment
from wikifold.search.tasks.model import Party
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page

_WORD = lazy(r"[^\W\d_]{2,}")


class Parties:
    def __init__(self, catalog: Catalog, exact: FindPages, self_names: Sequence[str]) -> None:
        self._catalog, self._exact = catalog, exact
        self._known: dict[tuple[str, str], list[Party]] = {}
        people = (name for name in self_names if not catalog.named(name, ENTITIES))
        name = next(people, WRITER)
        self.writer = next(map(_party, exact(name, PEOPLE, "", "")), Party(name))
        own = catalog.page(self.writer.page)
        self._ours = {*self_names, split_affiliation(own.affiliation)[0] if own else ""} - {""}
        self._whole_names = cache(
            lambda text: [*catalog.mentions(text, PEOPLE), *catalog.organisations_in(text)]
        )

    def owners(self, row: Commitment, in_note: Sequence[str]) -> tuple[Party, ...]:
        """Those whom the sentence itself names. `in_note` are the pages that the note gave a line."""
        names = row.owners.split("\t") if row.owners else []
        if any(map(is_initials, names)):
            names = [self._spelt_out(name, row.title, in_note) for name in names]
        if not (row.are_sure or all(self._fitting(name, row.series) for name in names)):
            return ()
        return tuple(dict.fromkeys(self.called(name, row.series, in_note) for name in names))

    def meant_by(self, written: str, among: Iterable[Party]) -> set[Party]:
        """By a page's path, any of its names, or a part of a name."""
        fitting = (p for p in among if written == p.page or settle_name(written, ((p.name, ""),)) is not None)
        return {*fitting, *self._fitting(WRITER if written.lower() == WRITER else written, "")}

    def called(self, name: str, series: str = "", in_note: Sequence[str] = ()) -> Party:
        fitting = self._fitting(name, series)
        if len(fitting) > 1:
            fitting = [party for party in fitting if party.page in in_note]
        return fitting[0] if len(fitting) == 1 else Party(name)

    def named_in(self, text: str, in_note: Sequence[str]) -> Iterator[Party]:
        """The people and organisations, by their whole names or their first."""
        whole = self._whole_names(text)
        pages = (self._catalog.page(mention.ids[0]) for mention in whole if len(mention.ids) == 1)
        yield from map(_party, filter(None, pages))
        for word in _WORD.finditer(text):
            if self._catalog.called(word[0]) and not any(m.start <= word.start() < m.end for m in whole):
                is_plain = word[0] in STOP_WORDS or is_everyday(word[0].lower())
                if not is_plain and ((party := self.called(word[0], "", in_note)).page or word[0].istitle()):
                    yield party

    def is_ours(self, party: Party) -> bool:
        """The writer, their organisation, or someone whose page says that they work there."""
        page = self._catalog.page(party.page)
        names = {page.name, split_affiliation(page.affiliation)[0]} if page else set()
        return party == self.writer or bool(self._ours & names)

    def outsiders_in(self, text: str) -> set[Party]:
        """The organisations that it names, other than the writer's."""
        return {p for p in self.named_in(text, ()) if self.is_organisation(p) and not self.is_ours(p)}

    def is_organisation(self, party: Party) -> bool:
        page = self._catalog.page(party.page)
        return bool(page and page.kind == ENTITIES)

    def themes_in(self, text: str) -> list[str]:
        return [mention.ids[0] for mention in self._catalog.mentions(text, THEMES) if len(mention.ids) == 1]

    def _spelt_out(self, name: str, title: str, in_note: Sequence[str]) -> str:
        """Initials stand for the one person whom they fit, of those whom the note is about."""
        pages = (*in_note, *(party.page for party in self.named_in(title, in_note)))
        people = {page.name for page in map(self._catalog.page, pages) if page and page.kind == PEOPLE}
        if len(name) == 1:
            fitting = [person for person in people if person.startswith(name)]
        else:
            fitting = [p for p in {*people, self.writer.name} if settle_name(name, ((p, ""),)) is not None]
        return fitting[0] if is_initials(name) and len(fitting) == 1 else name

    def _fitting(self, name: str, series: str) -> list[Party]:
        if (name, series) not in self._known:
            self._known[name, series] = self._look_up(name, series)
        return self._known[name, series]

    def _look_up(self, name: str, series: str) -> list[Party]:
        if name == WRITER:
            return [self.writer]
        if pages := self._exact(name, PEOPLE, "", series) or self._exact(name, ENTITIES, "", series):
            return [_party(pages[0])]
        parts = person_words(name)
        if not parts or (name.islower() and (name in STOP_WORDS or is_everyday(name))):
            return []
        pages = self._by_word.get(parts[-1]) or self._by_word.get(f"{parts[0][:3]}…", [])
        people = dict.fromkeys((self.writer, *map(_party, pages)))
        return [party for party in people if settle_name(name, ((party.name, ""),)) is not None]

    @cached_property
    def _by_word(self) -> dict[str, list[Page]]:
        """Each person under every word of their name, and under the start that a short form would share."""
        people = defaultdict(list)
        for page in self._catalog.pages(PEOPLE):
            words = person_words(page.name)
            for key in (*words, *(f"{word[:3]}…" for word in words[:1])):
                people[key].append(page)
        return people


def _party(page: Page) -> Party:
    return Party(page.name, page.path if page.exists else "")
