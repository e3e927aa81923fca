"""How a note differs from the version that was folded."""

from collections import Counter
from typing import NamedTuple

from wikifold.guard import WITHHELD, Guard, is_wholly_marked
from wikifold.language.pointers import leans_back
from wikifold.language.words import Wording
from wikifold.notes import Note, Passage
from wikifold.notes.model import CONFIDENTIALITY_KEYS, STATEMENT_ROLES
from wikifold.wiki.evidence import Evidence
from wikifold.wiki.lines import short_hash

MARKED = "marked"
"""Stands for the header of a note that is withheld as a whole."""


class Change(NamedTuple):
    kept: frozenset[int] = frozenset()
    """The passages that say what they said before, by the same speaker and under the same headings."""
    only_grew: bool = False
    withdrawn: frozenset[str] = frozenset()
    """The hashes of the lines that may tell what has been marked since."""


def header_hash(note: Note) -> str:
    """The digest covers only the body."""
    if is_wholly_marked(note):
        return MARKED
    roster = [(person.name, person.affiliation) for person in note.participants]
    marks = [note.attributes.get(key, "") for key in CONFIDENTIALITY_KEYS]
    return short_hash(repr((note.title, note.source_type, note.context, roster, note.authors, marks)))


def compare(old: Note, new: Note, evidence: Evidence, guard: Guard) -> Change:
    """Masked notes are compared, so that a mark which is added later counts as a change to what it covers."""
    was, now = guard.mask_note(old).note, guard.mask_note(new).note
    left = Counter(map(_key, old.passages, was.passages))
    kept = set()
    for passage, masked in zip(new.passages, now.passages, strict=True):
        if left[key := _key(passage, masked)]:
            left[key] -= 1
            kept.add(passage.id)
    added = [passage for passage in new.passages if passage.id not in kept]
    cited = evidence.cited

    def was_unfinished(passage: Passage, masked: Passage) -> bool:
        """Autosave may catch a sentence half typed, and a roster may gain a name."""
        goes_on = any(other.text.startswith(passage.text.rstrip(".")) for other in added)
        return passage.role == "roster" or (goes_on and short_hash(masked.text) not in cited)

    gone = (pair for pair in zip(old.passages, was.passages, strict=True) if left[_key(*pair)])
    same_header = (old.title, old.date) == (new.title, new.date) and set(old.participants) <= set(
        new.participants
    )
    only_grew = bool(added) and same_header and all(was_unfinished(*pair) for pair in gone)
    return Change(frozenset(kept if same_header else ()), only_grew)


def withdrawn_lines(old: Note | None, new: Note, evidence: Evidence, guard: Guard) -> frozenset[str]:
    """The lines that have lost a passage, if the note keeps back words that it did not before.

    A mark is often typed into its sentence, so it cannot be told which lost passage was marked.
    """
    was, now = guard.mask_note(old).note if old else None, guard.mask_note(new).note
    if _kept_back(new, now) <= (_kept_back(old, was) if old and was else set()):
        return frozenset()
    cited = evidence.cited
    lost = (_shown(was) if was else cited) - _shown(now)
    lines = {line.line for line in evidence.lines if not lost.isdisjoint((line.passage, *line.others))}
    return frozenset(lines - {short_hash("")})


def _kept_back(note: Note, masked: Note) -> set[tuple[str, str]]:
    return {
        (written.text, shown.text)
        for written, shown in zip(note.passages, masked.passages, strict=True)
        if shown.held or WITHHELD in (shown.text, *(words for _, words in shown.cells))
    }


def _shown(masked: Note) -> set[str]:
    passages = map(masked.passage, range(-len(masked.participants), len(masked.passages)))
    return {short_hash(passage.text) for passage in passages if not passage.held}


def leaned_on(note: Note, kept: frozenset[int]) -> set[int]:
    """The old sentences of a paragraph that goes on with a "she" or an "it", which needs them to be read."""
    added = (passage for passage in note.passages if passage.id not in kept)
    blocks = {passage.block for passage in added if leans_back(Wording(passage.text))}
    return {number for number in kept if note.passages[number].block in blocks}


def statements(note: Note) -> set[str]:
    return {passage.text for passage in note.passages if passage.role in STATEMENT_ROLES}


def _key(passage: Passage, masked: Passage) -> tuple[object, ...]:
    return passage.text, masked.text, masked.held, passage.speaker, passage.topics, passage.ticked
