"""A note's setting: whose note it is, whom the meeting was with, and so where a matter with no page goes."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from wikifold.config import ENTITIES, PEOPLE, THEMES, Config
from wikifold.language.cues import heading_cues, is_label
from wikifold.language.detect import language_of
from wikifold.language.grammar import is_everyday
from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import any_phrase, phrase_set, written
from wikifold.language.words import STOP_WORDS, is_unspaced, tokens
from wikifold.names import is_generic_name, is_job_title, name_key, settle_name, split_affiliation
from wikifold.names.prose import find_names
from wikifold.notes.header import file_stem
from wikifold.notes.matters import is_brief, is_title_line
from wikifold.notes.model import Note, Participant
from wikifold.notes.topics import theme_title, without_meeting_words
from wikifold.text.patterns import lazy
from wikifold.text.plain import WITHHELD
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.pages import address_hash

_LONGEST_OPENING = 160
_LEAST_SIDE = 1 / 3
_WITH = any_phrase("topics.with_words")
_SIDES = lazy(rf"(?i) {_WITH} | [-–—|] |[:：,(（]")
_CALL_WORD = lazy(rf"(?i)(?<![a-z]){any_phrase('topics.call_words')}(?![a-z])")
_NAME_GAP = lazy(rf", | {_WITH} ")
_THEM = lazy(rf"(?i)(?:^| ){any_phrase('topics.other_side')} ")
_TWO_SIDED = lazy(r" (?:w/|<>|x|×) ")


class Setting:
    """The note is masked. Organisations go by their page's name, or else as the note writes them."""

    def __init__(self, note: Note, catalog: Catalog, config: Config) -> None:
        self._note, self._catalog, self._config = note, catalog, config

    @cached_property
    def language(self) -> str:
        return language_of(
            " ".join(passage.text for passage in self._note.passages[:300] if passage.role != "roster")
        )

    @cached_property
    def writer(self) -> str:
        """Who `I` is."""
        people = (name for name in self._config.self_names if not self._catalog.named(name, ENTITIES))
        return next(iter((*self._note.authors[:1], *people)), "")

    @cached_property
    def present(self) -> tuple[Participant, ...]:
        """The roster, with an address read as the person whose it is."""
        return tuple(
            self._by_address(person) if person.address else person for person in self._note.participants
        )

    @property
    def is_small(self) -> bool:
        return len(self.present) <= self._config.roster_limit

    @cached_property
    def guest(self) -> str:
        """The one person whom the writer met, if there was only one."""
        names = [person.name for person in self.present] or self._people_in_title()
        others = [name for name in names if not self.is_writer(name)]
        return others[0] if len(others) == 1 else ""

    def employer_of(self, name: str) -> str:
        """Where someone works, if their name or first name fits one page."""
        pages = self._catalog.named(name, PEOPLE) or self._catalog.called(name)
        return self._employer(Participant(pages[0].name)) if len(pages) == 1 else ""

    def _people_in_title(self) -> list[str]:
        words = (word for title in self._titles for word in tokens(title) if not self._note.external)
        known = (w for w in words if self._catalog.called(w) and w not in STOP_WORDS and not is_everyday(w))
        return list(dict.fromkeys(map(str.title, known)))

    def is_writer(self, name: str) -> bool:
        return any(name in (own, own.partition(" ")[0]) for own in self._config.self_names)

    @cached_property
    def own(self) -> str:
        """The organisation that keeps the wiki."""
        names = self._config.self_names
        employers = (self._employer(Participant(name)) for name in names)
        listed = (self._employer(person) for person in self.present if person.name in names)
        stated = (self._config.home, *(name for name in names if self._catalog.named(name, ENTITIES)))
        return next(filter(None, (*map(self._page_name, stated), *employers, *listed)), "")

    @cached_property
    def counterpart(self) -> str:
        """The organisation that a call was with, or that a memo or an article is about."""
        note = self._note
        stated = [self._page_name(name) for kind, name in note.hints if kind == ENTITIES]
        if stated or self._is_group_meeting or note.verbatim:
            return next(iter(stated), "")
        for names in (
            self._pages_in_title,
            self._employers_in_title,
            self._other_employers,
            self._new_in_title,
        ):
            if others := [name for name in names() if not self._is_own(name)]:
                return others[0]
        return ""

    @cached_property
    def organisation(self) -> str:
        """The one that the note is about: the counterpart, or the only one in its title, even our own."""
        if self.counterpart:
            return self.counterpart
        named = set(self._pages_in_title())
        return named.pop() if len(named) == 1 else ""

    @cached_property
    def home(self) -> tuple[str, str]:
        """The kind and name of the page for matters that have no other."""
        group = self._group
        if self._note.project:
            return ENTITIES, self._page_name(self._note.project)
        takes_lines = self.own and self.own not in map(self._page_name, self._config.self_names)
        if self.counterpart or (takes_lines and (self._config.home or not self._is_named(group))):
            return ENTITIES, self.counterpart or self.own
        if group:
            return self._kind_of(group, ENTITIES), group
        title = (
            theme_title(without_meeting_words(self._note.title)) if WITHHELD not in self._note.title else ""
        )
        if title and not self._is_person(title) and not (title.endswith("…") or self._note.captured):
            return self._kind_of(title, THEMES), title
        return THEMES, written("line.fallback_home", self.language) or written("line.fallback_home", "en")

    def _kind_of(self, home: str, usual: str) -> str:
        """A series keeps one home, though only some of its notes have a roster."""
        return next((kind for kind in (usual, ENTITIES, THEMES) if self._catalog.named(home, kind)), usual)

    def staff(self, organisation: str) -> list[Page]:
        """The people whose page says that they work there."""
        return self._staff.get(self._key(organisation), []) if organisation else []

    def organisations_beside(self, first_name: str, *, anywhere: bool = False) -> set[str]:
        """Those with a page that are named in one sentence with someone, or `anywhere` in the note."""
        name = re.compile(rf"\b{re.escape(first_name)}\b")
        texts = (p.text for p in self._note.passages[:300] if anywhere or name.search(p.text))
        found = (m for text in texts for m in self._catalog.organisations_in(text) if len(m.ids) == 1)
        return {page.name for mention in found if (page := self._catalog.page(mention.ids[0]))}

    @cached_property
    def _staff(self) -> dict[str, list[Page]]:
        """Only of those whose first name the note has, since a wiki may know thousands."""
        said = set(tokens(" ".join(passage.text for passage in self._note.passages)))
        said.update(word for person in self._note.participants for word in tokens(person.name))
        said.update(
            word for passage in self._note.passages if passage.speaker for word in tokens(passage.speaker)
        )
        staff: dict[str, list[Page]] = {}
        for page in self._catalog.pages(PEOPLE):
            if page.affiliation and page.name.partition(" ")[0].lower() in said:
                staff.setdefault(self._key(split_affiliation(page.affiliation)[0]), []).append(page)
        return staff

    def _by_address(self, person: Participant) -> Participant:
        address = address_hash(person.address)
        pages = [page for page in self._catalog.pages(PEOPLE) if address in page.addresses]
        if not pages and not person.named:
            at_domain = self._catalog.shortened(person.address.partition("@")[2].partition(".")[0])
            staff = [page for mention in at_domain for path in mention.ids for page in self._staff_of(path)]
            pages = [page for page in staff if settle_name(person.name, [(page.name, "")]) is not None]
        return replace(person, name=pages[0].name, named=True) if len(pages) == 1 else person

    def _staff_of(self, path: str) -> list[Page]:
        page = self._catalog.page(path)
        return self.staff(page.name) if page else []

    @cached_property
    def _titles(self) -> list[str]:
        """The title, the file's name, and an opening line that stands for a title."""
        note = self._note
        first = next(iter(note.passages), None)
        is_title = (
            first
            and (first.role in ("heading", "roster") or is_title_line(first))
            and len(first.text) <= _LONGEST_OPENING
        )
        opening = [first.text] if first and is_title and not note.unit else []
        return [title for title in dict.fromkeys((note.title, *opening, file_stem(note.path))) if title]

    @cached_property
    def _is_group_meeting(self) -> bool:
        note = self._note
        if note.external or any(_TWO_SIDED.search(title) for title in self._titles):
            return False
        return not self.is_small or bool(heading_cues(note.title)["group"])

    @cached_property
    def _group(self) -> str:
        """The body whose meeting this is, from the title or else the first heading."""
        if self._note.source_type != "meeting_note":
            return ""
        names = [(without_meeting_words(title), title) for title in self._titles if WITHHELD not in title]
        if any(self._is_named(name) for name, _ in names[:-1]):  # Else the file's name may say more.
            names.pop()
        is_minutes = not self.is_small or not is_brief(self._note)
        bodies = [
            name
            for name, title in names
            if len(name) > 1 and (name != title or not self.is_small or heading_cues(name)["group"])
            if (heading_cues(title)["group"] or (is_minutes and not is_label(name)))
        ]
        name = max(bodies, key=self._is_named, default="")
        return self._page_name(name[:1].upper() + name[1:] if name.islower() else name)

    def _is_named(self, group: str) -> bool:
        """`Harbour Trust board` is a body of its own, where `Board` is that of whoever keeps the wiki."""
        words = (word.removesuffix("'s") for word in tokens(group) if word not in STOP_WORDS)
        is_ours = self.own and self._key(self.own).partition("|")[0] in self._key(group)
        is_plain = all(
            is_everyday(w) or is_label(w) or heading_cues(w)["group"] or is_generic_name(w) for w in words
        )
        return not is_ours and (is_unspaced(group) or not is_plain)

    def _pages_in_title(self) -> list[str]:
        found = (m for title in self._titles for m in self._catalog.organisations_in(title, loosely=True))
        pages = ((mention, self._catalog.page(mention.ids[0])) for mention in found if len(mention.ids) == 1)
        return [self._as_written(mention.text, page) for mention, page in pages if page]

    def _as_written(self, short: str, page: Page) -> str:
        """A short form is a guess, for a reviewer to confirm once, unless someone present works there."""
        is_sure = self._catalog.named(short, ENTITIES) or page.name in self._employers
        return page.name if is_sure else page.name[: len(short)]

    def _employers_in_title(self) -> list[str]:
        title = " ".join(self._titles).casefold()
        places = {
            name: title.find(name.casefold().split()[0].removesuffix("株式会社")) for name in self._employers
        }
        return sorted((name for name, at in places.items() if at >= 0), key=places.__getitem__)

    def _other_employers(self) -> list[str]:
        others = [name for name in self._employers if not self._is_own(name)]
        is_stated = any(person.affiliation for person in self.present)  # Else they may all be colleagues.
        if not is_stated and any(map(_TWO_SIDED.search, self._titles)) and self._new_in_title():
            return []  # "Norvik w/ Ada" is about Norvik, wherever her page says that she works.
        is_call = len(others) == 1 and (self.own or is_stated) and self._note.source_type == "meeting_note"
        return others if is_call else [*filter(None, [self.own and self.employer_of(self.guest)])]

    def _new_in_title(self) -> list[str]:
        """A name that its shape, the note's prose or a form such as `Norvik call` shows to be a company."""
        note, titles = (
            self._note,
            [title for title in self._titles if WITHHELD not in title or self._note.external],
        )
        prose = (passage.text for passage in note.passages[:20])
        spotted = [n.text for text in (*titles, *prose) for n in find_names(text) if n.kind == ENTITIES]
        named = [name for name in spotted if any(name in title for title in titles)]
        is_call = not note.external and any(_CALL_WORD.search(t) or _TWO_SIDED.search(t) for t in titles)
        sides = (
            without_meeting_words(_CALL_WORD.sub(",", side).split(",")[0])
            for t in titles
            for side in _SIDES.split(t)
        )
        return named or [side for side in sides if is_call and self._may_be_company(side)]

    def _may_be_company(self, name: str) -> bool:
        words = name.split()
        if not 0 < len(words) <= 3 or not all(word[0].isupper() for word in words) or is_label(name):
            return False
        is_other = self._is_person(name) or self._catalog.named(name, THEMES) or is_job_title(name)
        is_other = is_other or (
            len(words) == 1 and name.lower() in phrase_set("jobs.modifiers")
        )  # `Ops call`
        if is_other or is_generic_name(name) or all(is_everyday(word.lower()) for word in words):
            return False
        # A title's first word has a capital whatever it is, so the note must use it as a name too.
        said = " ".join(passage.text for passage in self._note.passages[:200] if passage.role != "heading")
        is_used = re.search(rf"[a-z,] {re.escape(name)}\b", said) and f" {name.lower()} " not in said
        is_used = is_used or (_THEM.search(said) and f" {name.lower()} " not in said)
        return bool(len(words) > 1 or is_used or any(_TWO_SIDED.search(title) for title in self._titles))

    def _is_person(self, name: str) -> bool:
        roster = [(person.name, person.handle) for person in self.present]
        is_given = all(is_given_name(word) or self._catalog.called(word) for word in _NAME_GAP.split(name))
        return is_given or settle_name(name, roster) is not None or bool(self._catalog.named(name, PEOPLE))

    @cached_property
    def _employers(self) -> Counter[str]:
        """Those that may be a side of the talk. In a group's minutes, one member's employer is not."""
        employers = Counter(filter(None, map(self._employer, self.present)))
        least = 0 if self.own or is_brief(self._note) else _LEAST_SIDE * len(self.present)
        return Counter({name: count for name, count in employers.items() if count >= least})

    def _employer(self, person: Participant) -> str:
        pages = self._catalog.named(person.name, PEOPLE)
        stated = split_affiliation(person.affiliation)[0] if WITHHELD not in person.affiliation else ""
        name = stated or (split_affiliation(pages[0].affiliation)[0] if len(pages) == 1 else "")
        is_aside = name.islower() and " " in name  # "(on and off)" names no one.
        return "" if is_aside or is_generic_name(name) else self._page_name(name)

    def _page_name(self, name: str) -> str:
        pages = self._catalog.named(name, ENTITIES) if name else []
        return pages[0].name if len(pages) == 1 else name

    def _is_own(self, name: str) -> bool:
        return bool(self.own) and self._key(self.own).startswith(self._key(name))

    def _key(self, organisation: str) -> str:
        return name_key(self._page_name(organisation), ENTITIES)
