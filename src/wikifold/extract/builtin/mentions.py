"""The people and organisations that a sentence names, and the part that each plays in it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wikifold.claims import Subject
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.guard import WITHHELD
from wikifold.language.grammar import PREPOSITIONS, is_everyday, predicate, word_before
from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import STOP_WORDS, is_unspaced
from wikifold.names import NameIndex, is_generic_name, name_key, settle_name, split_affiliation
from wikifold.names.prose import AMBIGUOUS, BODY_NOUNS, LEGAL_FORMS, NameFinder, capitalised_runs
from wikifold.names.roster import fitting_seats
from wikifold.notes.home import Setting
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog

_HANDLE = lazy(r"(?<![\w/.-])@?[a-z][\w-]{1,38}|(?<!\S)@[A-Z][\w-]{1,38}", re.ASCII)
_FIRST_NAME = lazy(r"(?<![\w/@.-])(?<![A-Z][a-z] )[^\W\d_]{2,20}(?![\w/-]| [A-Z][a-z])")
_WIKILINK = lazy(r"(?<!!)\[\[([^\[\]|#^]+)[^\[\]|]*(?:\|([^\[\]]*))?\]\]")
_LIST_JOINT = lazy(r",? and |, | [&+] |、|と")
_CO_OWNERS = lazy(r",? and |, | [&+/] | (?=@)")
_AGENT_BEFORE = lazy(rf"{any_pattern('prose.agent_before')} ?@?$", re.IGNORECASE)
_LABEL_END = lazy(r"(?:さん|様|[社部課]長)?[:：]| [-–—] ")


class Named(NamedTuple):
    start: int
    end: int
    subject: Subject
    acts: bool
    """The sentence tells its deed, or introduces it."""
    is_new: bool = False
    """Neither the roster nor the wiki knows it."""


class Mentions:
    def __init__(self, note: Note, catalog: Catalog, setting: Setting, find_names: NameFinder) -> None:
        self._note, self._catalog, self._setting, self._find_names = note, catalog, setting, find_names
        self._roster = tuple((person.name, person.handle) for person in (*setting.present, *note.absent))
        self._handles = {word.lower().lstrip("@") for entry in self._roster for word in entry if word}
        self._found: dict[str, list[Named]] = {}
        self._full_names: set[str] = set()

    def opens_with_a_page(self, text: str) -> bool:
        kinds = (ENTITIES, THEMES)
        return any(not found.start for kind in kinds for found in self._catalog.mentions(text[:100], kind))

    def in_passage(self, text: str, passage: Passage) -> list[Named]:
        """A link names its target, whatever its label says."""
        links = list(self._links(text, passage.raw)) if "[[" in passage.raw else []
        return [*links, *(named for named in self.in_text(text) if not _overlaps(named, links))]

    def in_text(self, text: str) -> list[Named]:
        if text not in self._found:
            found: list[Named] = []
            for named in self._candidates(text):  # The first to claim a stretch of the text keeps it.
                if not _overlaps(named, found) and not is_generic_name(named.subject.name):
                    found.append(named)
            self._found[text] = list(_with_parts(text, sorted(found, key=lambda named: named.start)))
        return self._found[text]

    def people_behind(self, speaker: str) -> list[str]:
        """A table's cell may give a task to several."""
        names = [speaker] if self._settled(speaker) else _CO_OWNERS.split(speaker)
        return [name for name in names if "/" not in name and self._is_person(name)]

    def _is_person(self, speaker: str) -> bool:
        """A label before a colon may be a group, such as a committee's initials."""
        if not speaker or WITHHELD in speaker or is_generic_name(speaker):
            return False
        return bool(self._settled(speaker)) or not (
            speaker.isupper() or self._catalog.named(speaker, ENTITIES)
        )

    def _links(self, text: str, raw: str) -> Iterator[Named]:
        for link in _WIKILINK.finditer(raw):
            target = link[1].strip()
            name = target.rpartition("/")[2]
            label = (link[2] or name).strip()
            pages = [
                page for kind in (PEOPLE, ENTITIES, THEMES) if (page := self._catalog.linked(target, kind))
            ]
            kinds = [page.kind for page in pages] or [
                n.kind for n in self._find_names(name) if n.text == name
            ]
            if len(kinds) == 1 and (start := text.find(label)) >= 0:
                subject = Subject(
                    kinds[0], pages[0].name if pages else name, tie="named", link=target * bool(pages)
                )
                yield Named(start, start + len(label), subject, acts=True)

    def _candidates(self, text: str) -> Iterator[Named]:
        runs = [(start, start + len(run), run) for start, run in capitalised_runs(text)]
        for mention in self._catalog.mentions(text, PEOPLE):
            is_inside = any(start <= mention.start < end and run != mention.text for start, end, run in runs)
            if " " in mention.text or not is_inside:
                yield self._person(mention.start, mention.end, mention.text)
        spotted = self._find_names(text)
        for start, end, name in self._organisations(text, runs):
            if not any(
                n.start <= start and end <= n.end and n.end - n.start > end - start + 1 for n in spotted
            ):
                yield Named(start, end, Subject(ENTITIES, name), acts=False)
        for start, end, run in runs:
            if self._settled(run) and (run.lower() not in AMBIGUOUS or predicate(text, start, end)):
                yield self._person(start, end, run)
        yield from self._by_handle_or_surname(text)
        for new in spotted:
            if new.kind == PEOPLE and " " in new.text:
                self._full_names.add(new.text)
            known = self._settled(new.text) if new.kind == PEOPLE else ""
            is_new = new.kind != PEOPLE or settle_name(new.text, self._roster) is None
            yield Named(new.start, new.end, Subject(new.kind, known or new.text), acts=False, is_new=is_new)
        for start, end, run in runs:
            if " " not in run and is_given_name(run) and run.lower() not in AMBIGUOUS:
                yield self._person(start, end, run)
        yield from self._by_first_name(text)

    def _by_first_name(self, text: str) -> Iterator[Named]:
        """Of someone who has a page. A word with another meaning must also act, and have its capital."""
        for word in _FIRST_NAME.finditer(text):
            if not self._catalog.called(word[0]) or not (word[0].istitle() or text[0].islower()):
                continue
            is_plain = word[0].lower() in STOP_WORDS | AMBIGUOUS or is_everyday(word[0].lower())
            if not is_plain or (word[0].istitle() and predicate(text, *word.span())):
                yield self._person(*word.span(), word[0].title())

    def _by_handle_or_surname(self, text: str) -> Iterator[Named]:
        for word in _HANDLE.finditer(text) if self._handles or "@" in text else ():
            is_handle = word[0] in self._handles and word[0] not in STOP_WORDS and not is_everyday(word[0])
            if is_handle or (word[0].startswith("@") and not text.startswith("/", word.end())):
                yield self._person(word.start(), word.end(), word[0])
        for form in self._unspaced_forms if is_unspaced(text) else ():
            if (start := text.find(form)) >= 0:
                yield self._person(start, start + len(form), form)

    def _organisations(self, text: str, runs: list[tuple[int, int, str]]) -> Iterator[tuple[int, int, str]]:
        """Those with a page and those of the participants. `Orvo Cloud` is not Orvo, though `Orvo CEO` is."""
        known = [(mention, mention.text) for mention in self._catalog.organisations_in(text)]
        known += [
            (mention, mention.ids[0]) for mention in self._employers.mentions(text) if len(mention.ids) == 1
        ]
        for mention, name in known:
            rest = next(
                (text[mention.end : end] for start, end, _ in runs if start <= mention.start < end), ""
            ).split()
            if not rest or text.istitle() or rest[0].isupper() or rest[0].lower().strip(",") in LEGAL_FORMS:
                pages = self._catalog.named(name, ENTITIES)
                yield mention.start, mention.end, pages[0].name if len(pages) == 1 else self._in_full(name)

    def _in_full(self, short: str) -> str:
        counterpart = self._setting.counterpart
        return counterpart if counterpart.casefold().startswith(short.casefold()) else short

    def _person(self, start: int, end: int, written: str) -> Named:
        return Named(start, end, Subject(PEOPLE, self._settled(written) or written), acts=False)

    def _settled(self, written: str) -> str:
        """The roster's name, or else the one full name in the note that a part of a name fits."""
        if (seat := settle_name(written, self._roster)) is not None:
            return self._roster[seat][0]
        if fitting_seats(written, self._roster):
            return written
        fitting = [name for name in self._full_names if written in name.split()]
        return fitting[0] if len(fitting) == 1 else ""

    @cached_property
    def _unspaced_forms(self) -> list[str]:
        names = [name for name, _ in self._roster if is_unspaced(name)]
        forms = (form for name in names for form in (name, *name.split(), name[:3], name[:2]))
        return [
            form
            for form in dict.fromkeys(forms)
            if len(form) > 1 and settle_name(form, self._roster) is not None
        ]

    @cached_property
    def _employers(self) -> NameIndex:
        stated = (split_affiliation(person.affiliation)[0] for person in self._note.participants)
        names = [
            name
            for name in dict.fromkeys((*stated, self._setting.counterpart))
            if name and WITHHELD not in name
        ]
        spellings = ((name, _short_forms(name)) for name in names if not is_generic_name(name))
        return NameIndex(
            ENTITIES, ((n, forms, [name_key(f, ENTITIES) for f in forms]) for n, forms in spellings)
        )


def _short_forms(name: str) -> list[str]:
    """`Helix Labs Ltd` is also `Helix Labs` and `Helix`, but `North Capital` is never `North`."""
    words = name.split()
    while len(words) > 1 and words[-1].lower().strip(".,") in LEGAL_FORMS:
        words.pop()
    is_telling = len(words) == 2 and words[1].lower() in BODY_NOUNS and not is_everyday(words[0].lower())
    return [name, " ".join(words).rstrip(","), *words[:is_telling]]


def _overlaps(named: Named, others: list[Named]) -> bool:
    return any(named.start < other.end and other.start < named.end for other in others)


def _with_parts(text: str, found: list[Named]) -> Iterator[Named]:
    """Each name of a list plays the part that the first one does."""
    head = 0
    for at, named in enumerate(found):
        if not at or not _LIST_JOINT.fullmatch(text, found[at - 1].end, named.start):
            head = named.start
        yield named._replace(acts=_acts(text, head, named))


def _acts(text: str, head: int, named: Named) -> bool:
    if _AGENT_BEFORE.search(text[max(0, head - 30) : head]):
        return True
    before = word_before(text, head)
    if before in PREPOSITIONS or before in phrase_set("grammar.subordinators"):
        return False
    is_label = not head and (_LABEL_END.match(text, named.end) or text.startswith(("'s ", "’s "), named.end))
    is_tag = (
        text[:head].rstrip().endswith(("(", "（", "@")) and not text[named.end :].strip(".)）。") and head > 0
    )
    return bool(is_label or is_tag or text[named.start] == "@" or predicate(text, head, named.end))
