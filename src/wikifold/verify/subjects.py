"""Is a claim about whom or what it says it is about?"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from wikifold.claims import Subject
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.language.cues import is_label
from wikifold.language.words import terms
from wikifold.names import NameIndex, is_generic_name, is_job_title, name_key, settle_name, split_affiliation
from wikifold.names.prose import find_names
from wikifold.notes.model import Note, Passage
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.themes import GOOD_FIT, Words, fit

MAX_NAME_CHARACTERS = 100
_DOUBTFUL_FIT = 0.3
"""A model reads meaning, so half of a theme's name is enough to ask a person."""
_ASIDE = r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b|(?i:note-?taker)"
_WRITTEN_NAME = r"(?<![\w@])(?=(@?[^\W\d][\w-]{0,40}(?: [A-Z][a-z]{1,40})?))"
"""Each word, with the surname that may follow it."""
_SIGN = r"[^\w\s.,'’&()/:・-]"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_COMPANY_FORM = r"(?i)\b(?:inc|ltd|limited|llc|gmbh|corp|plc|foundation)\.?$|株式会社"


class UnsupportedError(Exception):
    """Why a claim is dropped, in words that repeat nothing from it."""


class Subjects:
    """Checks the subjects of one note's claims."""

    def __init__(self, note: Note, catalog: Catalog) -> None:
        self._note, self._catalog = note, catalog
        self._roster = [(person.name, person.handle) for person in (*note.participants, *note.absent)]
        self._in_note: dict[tuple[str, str], bool] = {}

    def supported(self, subject: Subject, passages: Sequence[Passage]) -> Subject:
        """The subject as far as `passages` back it. Raises `UnsupportedError`."""
        if not subject.name.strip() or len(subject.name) > MAX_NAME_CHARACTERS:
            raise UnsupportedError("its subject has no usable name")
        if subject.affiliation and not self._note_holds(subject.affiliation, ENTITIES):
            subject = replace(subject, affiliation="")
        if any(sign not in self._text for sign in re.findall(_SIGN, subject.name)):
            if not (pages := self._catalog.named(subject.name, subject.kind)):
                raise UnsupportedError("its subject has no usable name")
            subject = replace(subject, name=pages[0].name)
        parts = [part for passage in passages for part in (*passage.topics, passage.text)]
        # Whether the title speaks for a passage is left to `_understood`.
        text = " ; ".join(part for part in parts if subject.kind != ENTITIES or part != self._note.title)
        if subject.kind not in (PEOPLE, ENTITIES):
            return self._topic(subject, text)
        if is_generic_name(subject.name) or (subject.kind == PEOPLE and is_job_title(subject.name)):
            raise UnsupportedError("its subject is a job title or a general word, not a name")
        speakers = [passage.speaker for passage in passages if passage.speaker]
        check = self._person if subject.kind == PEOPLE else self._entity
        found = check(subject, text, speakers)
        # What is left of a shortened name may be something else: `Orvo` of the person `Orvo Lund`.
        found = found if found.name == subject.name else check(found, text, speakers)
        if self._is_no_name(found, passages):
            raise UnsupportedError("its subject is a date, a place or a heading, not a name")
        return found

    def _is_no_name(self, subject: Subject, passages: Sequence[Passage]) -> bool:
        """For a single word that no page or roster knows."""
        name = subject.name
        if " " in name or not name.istitle() or self._catalog.named(name, subject.kind):
            return False
        if self._is_person(name) or self._is_organisation(name):
            return False
        said = " ".join(passage.text for passage in passages)
        before = re.findall(rf"(\S*) ?\b{re.escape(name)}\b", said)
        if not before:
            return is_label(name)
        return bool(re.fullmatch(_WEEKDAY, name)) or (subject.kind == PEOPLE and set(before) == {"in"})

    def _person(self, subject: Subject, text: str, speakers: list[str]) -> Subject:
        name, voices = subject.name, speakers or self._writers(text)
        seat = settle_name(name, self._roster)
        stranger = seat is None and name not in speakers
        if stranger and (self._is_organisation(name) or self._reads_as(ENTITIES, name, text)):
            raise UnsupportedError("it files an organisation as a person")
        if _among(name, [*voices, *self._hints(PEOPLE)], PEOPLE):
            return subject
        if seat is not None and self._refers_to(seat, text, voices):
            return subject if self._note_holds(name, PEOPLE) else replace(subject, name=self._roster[seat][0])
        if holds(text, name, PEOPLE):
            # `Victor` of `Victor Lund` could later be taken for another Victor.
            whole = [found.text for found in find_names(text) if f"{found.text} ".startswith(f"{name} ")]
            return replace(subject, name=min(whole, key=len, default=name))
        part = written_part(name, " ; ".join([*voices, text]))
        if not part or settle_name(part, self._roster) not in (None, seat):
            raise UnsupportedError("the person neither speaks nor is named in its passage")
        return subject if seat is None and self._note_holds(name, PEOPLE) else replace(subject, name=part)

    def _writers(self, text: str) -> Sequence[str]:
        """The authors, unless they only take down what someone else did."""
        authors = self._note.authors
        minuted = authors and self._note.source_type == "meeting_note" and not re.search(_ASIDE, text)
        return () if minuted and any(found.kind == PEOPLE for found in find_names(text)) else authors

    def _refers_to(self, seat: int, text: str, voices: Sequence[str]) -> bool:
        """Whether a voice, or a name or handle in `text`, means this person of the roster."""
        names = [name for name in re.findall(_WRITTEN_NAME, text) if name[0] == "@" or not name[0].islower()]
        return any(settle_name(name, self._roster) == seat for name in (*voices, *names)) or any(
            holds(text, form, PEOPLE) for form in self._short_forms(seat)
        )

    def _short_forms(self, seat: int) -> list[str]:
        """Forms that capitals do not give away: a handle, or a Japanese surname."""
        name, handle = self._roster[seat]
        forms = [handle.lstrip("@"), *(() if name.isascii() else (*name.split(), name[:2], name[:3]))]
        return [form for form in forms if form and settle_name(form, self._roster) == seat]

    def _entity(self, subject: Subject, text: str, speakers: list[str]) -> Subject:
        if any(subject.name == person.affiliation for person in self._note.participants):
            subject = replace(subject, name=split_affiliation(subject.name)[0] or subject.name)
        name = subject.name
        pages = self._catalog.named(name, ENTITIES)
        if not pages and not self._is_organisation(name):
            if is_job_title(name) or self._is_common_noun(name):
                raise UnsupportedError("its subject is a job title or a general word, not a name")
            if self._is_person(name) or self._reads_as(PEOPLE, name, text):
                raise UnsupportedError("it files a person as an organisation")
        text = " ; ".join([text, *self._understood(text, speakers)])
        if holds(text, name, ENTITIES) or _among(name, self._hints(ENTITIES), ENTITIES):
            return subject
        if any(holds(text, other, ENTITIES) for page in pages for other in page.names):
            return subject
        if _among(name, self._employers(text, speakers), ENTITIES):
            return subject
        part = written_part(name, text)
        if not part or not name.startswith(part):
            raise UnsupportedError("the organisation is not named in its passage")
        return subject if self._note_holds(name, ENTITIES) else replace(subject, name=part)

    def _understood(self, text: str, speakers: list[str]) -> list[str]:
        """The title or only guest says whom a bare fact is about: one with no `we` and no company."""
        if re.search(_ASIDE, text) or any(found.kind == ENTITIES for found in find_names(text)):
            return []
        guests = set(self._organisations.values())
        by_host = guests and speakers and self._organisations.keys().isdisjoint(speakers)
        if by_host and not re.search(r"(?i)\bthe(?:y|ir)\b", text):
            return []
        return [self._note.title, *(guests if len(guests) == 1 else ())]

    def _employers(self, text: str, speakers: list[str]) -> list[str]:
        """Of whoever speaks or is named."""
        return [org for name, org in self._organisations.items() if name in speakers or name in text]

    def _topic(self, subject: Subject, text: str) -> Subject:
        pages = self._catalog.named(subject.name, subject.kind)
        names = [subject.name, *(name for page in pages for name in page.names)]
        hints = self._hints(subject.kind)
        if subject.tie == "named" or any(_among(name, hints, subject.kind) for name in names):
            return subject
        found, in_title = frozenset(terms(text)), frozenset(terms(self._note.title))
        if pages:
            best = max(
                fit(page, Words(""), Words(words)) for page in pages for words in (text, self._note.title)
            )
            if best < _DOUBTFUL_FIT:
                raise UnsupportedError("its passage is not about that topic")
            return subject if best >= GOOD_FIT else replace(subject, certain=False)
        title = set(terms(subject.name))
        if not title <= self._terms or not title & (found | in_title):
            raise UnsupportedError("the new topic's title is not in the note's words")
        if self._is_person(subject.name) or self._is_organisation(subject.name):
            raise UnsupportedError("it files a name as a topic")
        if subject.kind == THEMES and is_label(subject.name):
            raise UnsupportedError("its subject is a date, a place or a heading, not a name")
        if subject.kind == THEMES and not (title <= in_title or self._dwells_on(title)):
            raise UnsupportedError("the note touches on that new topic only in passing")
        return subject

    def _reads_as(self, kind: str, name: str, text: str) -> bool:
        """For a name that no roster or page knows: what its shape and the words around it say."""
        known = self._catalog.named(name, PEOPLE) or self._catalog.named(name, ENTITIES)
        return not known and any((found.text, found.kind) == (name, kind) for found in find_names(text))

    def _is_common_noun(self, name: str) -> bool:
        """`the library`, which a model turns into `Library`."""
        if name.islower():
            return " " in name
        said = [passage.text for passage in self._note.passages if passage.role != "heading"]
        return not any(name in text for text in said) and any(f" {name.lower()}" in text for text in said)

    def _dwells_on(self, title: set[str]) -> bool:
        return sum(title <= found for found in self._passage_terms) > 1

    def _is_person(self, name: str) -> bool:
        return (
            (not name.isupper() and settle_name(name, self._roster) is not None)
            or _among(name, self._voices, PEOPLE)
            or bool(self._catalog.named(name, PEOPLE))
        )

    def _is_organisation(self, name: str) -> bool:
        return (
            bool(re.search(_COMPANY_FORM, name))
            or any(f"{org} ".startswith(f"{name} ") for org in self._organisations.values())
            or bool(self._catalog.named(name, ENTITIES) and not self._catalog.named(name, PEOPLE))
        )

    def _hints(self, kind: str) -> list[str]:
        hints = [name for hinted, name in self._note.hints if hinted == kind]
        return hints if kind in (PEOPLE, ENTITIES) else [*hints, *self._note.tags]

    def _note_holds(self, name: str, kind: str) -> bool:
        if (name, kind) not in self._in_note:
            self._in_note[name, kind] = holds(self._text, name, kind)
        return self._in_note[name, kind]

    @cached_property
    def _organisations(self) -> dict[str, str]:
        named = {
            p.name: split_affiliation(p.affiliation)[0] for p in self._note.participants if p.affiliation
        }
        return {name: organisation for name, organisation in named.items() if organisation}

    @cached_property
    def _voices(self) -> list[str]:
        return [*self._note.authors, *{passage.speaker for passage in self._note.passages if passage.speaker}]

    @cached_property
    def _text(self) -> str:
        note = self._note
        roster = [f"{person.name} ; {person.affiliation}" for person in (*note.participants, *note.absent)]
        return " ; ".join([note.title, *note.tags, *roster, *self._voices, *(p.text for p in note.passages)])

    @cached_property
    def _passage_terms(self) -> list[set[str]]:
        return [set(terms(" ; ".join((*passage.topics, passage.text)))) for passage in self._note.passages]

    @cached_property
    def _terms(self) -> set[str]:
        return set(terms(self._text))


def _among(name: str, names: Sequence[str], kind: str) -> bool:
    return name in names or name_key(name, kind) in {name_key(other, kind) for other in names}


def holds(text: str, name: str, kind: str) -> bool:
    """Whether `text` has the name as whole words, in any spelling that is certainly the same."""
    at = text.find(name)
    if at >= 0 and not re.search(r"[A-Za-z0-9À-ž]", text[max(at - 1, 0) : at] + text[at + len(name) :][:1]):
        return True
    return bool(NameIndex(kind, [("", (name,), (name_key(name, kind),))]).mentions(text))


def written_part(name: str, text: str) -> str:
    """The part of a longer name that `text` has on its own: `Victor`, but not in `Victor Lund`."""
    parts = name.split()
    for size in range(len(parts) - 1, 0, -1):
        for part in (" ".join(parts[:size]), " ".join(parts[-size:])):
            found = re.search(rf"(?<![A-Za-z]){re.escape(part)}(?![a-z]| [A-Z0-9])", text)
            if found and len(part) > 1 and not part.islower():
                return part
    return ""
