"""Whose task a sentence sets, as far as the note alone can tell."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wikifold.claims import WRITER
from wikifold.extract.tasks.pledges import NAME, NAMES, split_names
from wikifold.language.grammar import VERBS, is_everyday, is_verb
from wikifold.language.people import is_given_name, is_initials
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import STOP_WORDS, is_unspaced
from wikifold.names import is_generic_name, settle_name
from wikifold.names.prose import AMBIGUOUS
from wikifold.notes.model import Note, Passage, names_of
from wikifold.text.patterns import lazy

_LABEL = lazy(rf"\[?({NAMES})\]? ?(?::|：|→|->|=>|[-–—] )")
_OPENING = lazy(rf"({NAMES})(?= \w)")
_SUBJECT = lazy(rf"({NAMES})[ '’]")
_TAG = lazy(
    rf"(?i:{any_pattern('tasks.owner_labels')}) ?[:：] ?({NAMES})"
    rf"|(?:[(（\[]|[-–—→>] )({NAMES})(?:, [^()]{{1,30}})?[)）\]]?\.?(?: \(due [\d-]+\))?$|(?<!\S)(@[\w.-]*\w)"
)
_INTRODUCTION = lazy(rf"(?i:\b{any_pattern('tasks.introduction')}) ({NAME})")
_MET = lazy(rf"(?i:\b{any_pattern('tasks.met_with')}) ?({NAME})[^\w,+&]*$")
_YES = lazy(rf"(?i){any_pattern('tasks.yes')}\b")
_MOST_IN_A_CALL = 3


class Owners(NamedTuple):
    names: tuple[str, ...] = ()
    are_sure: bool = True
    """False for words that count only if the wiki has a page of that name."""
    otherwise: str = ""
    """Whose task it is if they do not count."""


class Cast:
    """The people of one masked note."""

    def __init__(self, note: Note) -> None:
        self._note, self._roster = note, names_of((*note.participants, *note.absent))
        self.is_call = len(note.participants) <= _MOST_IN_A_CALL
        self._writer = WRITER if note.external else next(iter(note.authors), WRITER)

    def named(self, written: Sequence[str], speaker: str) -> Owners:
        """No names at all if one of the words cannot be a name."""
        names = [self.voice(speaker).names[0] if _is_first_person(n) else self._settled(n) for n in written]
        if len(written) == 1 and _is_first_person(written[0]):
            return self.voice(speaker)
        if any(name.lower() in STOP_WORDS and not name.istitle() and name != WRITER for name in names):
            return Owners()
        return Owners(tuple(names), self._are_sure(names))

    def voice(self, speaker: str) -> Owners:
        """Who `I` is."""
        if not speaker or _is_first_person(speaker):
            return Owners((self._writer,))
        if speaker in self._unnamed:
            return Owners((self._unnamed[speaker],), False, speaker)
        return Owners((speaker,))

    def addressee(self, speaker: str) -> str:
        """Who `you` is, or `she` in the notes of a call: the one other person."""
        own = self.voice(speaker).names
        others = [person.name for person in self._note.participants if person.name not in own]
        if not (others or speaker):
            openings = (
                self._note.title,
                *(passage.text for passage in self._note.passages[:1] if not passage.held),
            )
            others = [met[1] for met in map(_MET.search, openings) if met and self._is_sure(met[1])][:1]
        return others[0] if len(others) == 1 else ""

    def answering(self, passage: Passage) -> str:
        """Who takes the next turn, and so was probably the one asked."""
        after = self._note.passages[passage.id + 1 : passage.id + 4]
        turn = next((p for p in after if p.speaker != passage.speaker), None)
        is_yes = turn and not turn.held and _YES.match(turn.text)
        return turn.speaker if turn and is_yes else ""

    def presenter(self, passage: Passage) -> str:
        """Who spoke the bullet above."""
        above = self._note.passages[passage.parent] if passage.parent >= 0 else None
        return above.speaker if above and not above.held else ""

    def of_listed(self, text: str, passage: Passage, speaker: str) -> Owners:
        """`Ann: send it`, `Send it (Ann)` or `Ann new price list`. A list with no names is the writer's."""
        after = self._note.passages[passage.id + 1 : passage.id + 2]
        tail = "".join(f" {p.text}" for p in after if p.start == passage.end and not p.held)
        label, tag, opening = _LABEL.match(text), _TAG.search(text + tail), _OPENING.match(text)
        guesses = [label and label[1], tag and next(filter(None, tag.groups()))]
        guesses += [opening[1]] if opening and not _is_verb(opening[1].partition(" ")[0]) else []
        found = [self.named(split_names(guess), speaker) for guess in guesses if guess]
        found = [owners for owners in found if owners.names]
        if label and found and self._is_owner_label(label[1], passage):
            found[0] = found[0]._replace(are_sure=True)
        if speaker and not _is_first_person(speaker):
            return (
                found[0]
                if label and found and found[0].are_sure
                else self.named(split_names(speaker), "")._replace(are_sure=True)
            )
        is_own = bool(speaker) or self.is_call
        best = max(found, key=lambda owners: owners.are_sure, default=Owners(are_sure=False))
        return best._replace(otherwise=self._writer * is_own)

    def _is_owner_label(self, label: str, item: Passage) -> bool:
        """A strange word before a colon is a name in a list whose other labels are. So are initials."""
        siblings = (
            p for p in self._note.passages[max(0, item.id - 8) : item.id + 8] if p.parent == item.parent
        )
        labels = (
            p.speaker or "".join(found.groups() if (found := _LABEL.match(p.text)) else ()) for p in siblings
        )
        names = split_names(label)
        return all(map(looks_like_name, names)) and (
            " " in names[0] or len(names[0]) == 2 or any(map(self._is_sure, labels))
        )

    def subject_of(self, text: str, speaker: str) -> Owners:
        """Whose deed a report opens with."""
        opening = _SUBJECT.match(text)
        return self.named(split_names(opening[1]), speaker) if opening else Owners()

    def subject_in(self, text: str, mark: str) -> Owners:
        """A participant who is the subject of a sentence that has no spaces."""
        forms = (form for name, _ in self._roster for form in (name, *name.split(), name[:3], name[:2]))
        marked = (f for f in forms if re.search(re.escape(f) + any_pattern(mark), text))
        seats = (settle_name(form, self._roster) for form in marked)
        return Owners(tuple(self._roster[seat][0] for seat in seats if seat is not None)[:1])

    def _settled(self, written: str) -> str:
        seat = None if _is_common(written) else settle_name(written, self._roster)
        return written if seat is None else self._roster[seat][0]

    def _are_sure(self, names: Sequence[str]) -> bool:
        """A rare name is a name when it stands beside a known one."""
        return any(map(self._is_sure, names)) and all(self._is_sure(n) or n.istitle() for n in names)

    def _is_sure(self, name: str) -> bool:
        if name == self._writer or name.startswith("@") or any(name == listed for listed, _ in self._roster):
            return True
        first = name.partition(" ")[0]
        is_plain = first.lower() in AMBIGUOUS or _is_common(first.lower())
        return first.istitle() and is_given_name(first) and not is_plain

    @cached_property
    def _unnamed(self) -> dict[str, str]:
        """`Speaker 1` who says `it's Ann` is Ann, and the other of two is then the note's one guest."""
        turns: dict[str, str] = {}
        for passage in self._note.passages:
            if passage.speaker and not passage.held:
                turns.setdefault(passage.speaker, passage.text[:80])
        unnamed = [s for s in turns if is_generic_name(s) and not _is_first_person(s)]
        names = {s: self._settled(found[1]) for s in unnamed if (found := _INTRODUCTION.search(turns[s]))}
        rest = [speaker for speaker in unnamed if speaker not in names]
        guests = [name for name, _ in self._roster if name not in (*names.values(), *turns)]
        return names | ({rest[0]: guests[0]} if len(turns) == 2 and len(rest) == len(guests) == 1 else {})


def after_label(text: str, owners: Owners) -> str:
    """What is to be done in `Ann: send it`. A label that may name its subject stays."""
    label = _LABEL.match(text)
    is_theirs = label and owners.names and (owners.are_sure or is_initials(label[1]))
    return text[label.end() :].strip() or text if label and is_theirs else text


def looks_like_name(written: str) -> bool:
    """Initials, or words with a capital that are not plain English: `Oduya`, but not `Invoices`."""
    words = written.split()
    is_thing = len(words) == 1 and written.endswith(("s", "ing"))
    is_rare = all(word.istitle() and not _is_common(word.lower()) for word in words)
    return is_initials(written) or (is_rare and not is_thing)


def _is_first_person(word: str) -> bool:
    return word.lower() in phrase_set("tasks.first_person")


def _is_common(word: str) -> bool:
    return word.islower() and not is_unspaced(word) and (word in STOP_WORDS or is_everyday(word))


def _is_verb(word: str) -> bool:
    return word.lower() in VERBS or (is_verb(word.lower()) and not is_given_name(word))
