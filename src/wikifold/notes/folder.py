"""The agenda, minutes, transcript and metadata in one folder, merged into one note."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from wikifold.language.vocabulary import any_phrase
from wikifold.names import is_generic_name, name_key, settle_name
from wikifold.notes import header
from wikifold.notes.dates import written_date
from wikifold.notes.grouping import JSON, stem, suffix
from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import STATEMENT_ROLES, Folded, Note, Participant, Passage, names_of
from wikifold.notes.parts import Part
from wikifold.text.patterns import lazy

T = TypeVar("T")

_PART_WORDS = "|".join(any_phrase(f"folders.{kind}") for kind in ("parts", "plain_names", "vague"))
_PERIOD = lazy(r"(?i)20\d\d(?:[-_ ](?:\d\d|[qh]\d|w\d\d))?|q\d[-_ ]20\d\d")


def authority(file: str) -> int:
    """Lower is more trusted: what was written up beats what was planned or merely said."""
    name = stem(file).lower()
    if re.search(any_phrase("folders.minutes"), name):
        return 0
    if suffix(file) in ("vtt", "srt") or re.search(any_phrase("folders.talk"), name):
        return 4
    return 3 if re.search(any_phrase("folders.agenda"), name) else 2 if suffix(file) in JSON else 1


def from_name(folder: str, fallback_date: date, date_order: str) -> Note:
    """What the folder's name alone says: a title and a date."""
    (note,) = read_markdown(f"{folder}.md", "", fallback_date=fallback_date, date_order=date_order)
    return replace(note, path=folder)


def separate_meetings(
    folder: str, read: Sequence[tuple[Part, Note]], fallback_date: date, folded: Sequence[Folded]
) -> set[str]:
    """The files that are notes of their own, because their dates show the folder to be a filing place.

    An agenda may be older than its minutes, so only the most trusted files are compared. Files that were
    folded as one note stay one, and those that were folded apart stay apart.
    """
    best = min((authority(part.file) for part, _ in read), default=0)
    days = {
        note.date
        for part, note in read
        if authority(part.file) == best
        and (note.date != fallback_date or header.stated(part.document, "date"))
    }
    name, files = folder.rpartition("/")[2], {part.file for part, _ in read}
    is_period = _PERIOD.fullmatch(name) and all(authority(file) == 1 for file in files)
    were_apart = len(files & {fold.source for fold in folded if not fold.unit}) > 1
    if not (is_period or were_apart) and (len(days) < 2 or written_date(name)):
        return set()
    merged = {file for fold in folded if fold.source == folder for file in fold.files}
    return files - merged


def merge(named: Note, read: Sequence[tuple[Part, Note]], fallback_date: date) -> Note:
    """`named` comes from the folder's name, and `read` has the most trusted file first."""
    notes = [note for _, note in read]

    def stated(key: str) -> list[Note]:
        return [note for part, note in read if header.stated(part.document, key)]

    own_titles = [note for part, note in read if _has_own_title(part.file, note)]
    title = [*stated("title"), *own_titles, named][0].title
    dated = [note for note in (named, *notes) if note.date != fallback_date]
    day = [*stated("date"), *dated, named][0].date
    speakers = {passage.speaker for note in notes for passage in note.passages}
    absent = merge_rosters(note.absent for note in notes)
    away = {name_key(person.name, "people") for person in absent if person.name not in speakers}
    everyone = merge_rosters(note.participants for note in notes)
    present = tuple(person for person in everyone if name_key(person.name, "people") not in away)
    meetings = [note for note in notes if note.source_type == "meeting_note"]
    warnings = _each_once([note.attributes["warning"]] for note in notes if "warning" in note.attributes)
    digests = "".join(sorted(note.digest for note in notes))
    return replace(
        named,
        title=title,
        date=day,
        series=header.series_of(title),
        source_type=[*stated("source_type"), *meetings, *notes][0].source_type,
        passages=tuple(_passages(notes, present)),
        digest=hashlib.sha256(digests.encode()).hexdigest()[: len(named.digest)],
        context=next((note.context for note in (*stated("context"), *notes) if note.context), ""),
        participants=present,
        absent=tuple(person for person in absent if name_key(person.name, "people") in away),
        authors=_each_once(note.authors for note in notes),
        url=next((note.url for note in notes if note.url), ""),
        tags=_each_once(note.tags for note in notes),
        attributes={key: value for note in reversed(notes) for key, value in note.attributes.items()}
        | ({"warning": "; ".join(warnings)} if warnings else {}),
        hints=_each_once(note.hints for note in notes),
        parts=tuple(notes),
    )


def merge_rosters(rosters: Iterable[Sequence[Participant]]) -> tuple[Participant, ...]:
    """One record a person, with the fullest name and affiliation that any file gives."""
    merged: list[Participant] = []
    for roster in rosters:
        people = [person for person in roster if not is_generic_name(person.name)]
        earlier, newer = names_of(merged), names_of(people)
        keys = {name_key(person.name, "people"): index for index, person in enumerate(merged)}
        shorter = {settle_name(name, newer): index for index, (name, _) in enumerate(earlier)}
        for number, person in enumerate(people):
            matches = (
                keys.get(name_key(person.name, "people")),
                settle_name(person.name, earlier),
                shorter.get(number),
            )
            index = next((index for index in matches if index is not None), None)
            if index is None:
                merged.append(person)
            else:
                merged[index] = _richest(merged[index], person)
    return tuple(merged)


def _richest(one: Participant, other: Participant) -> Participant:
    return Participant(
        max(one.name, other.name, key=lambda name: sum(len(word.strip(".")) > 1 for word in name.split())),
        max(one.affiliation, other.affiliation, key=len),
        one.handle or other.handle,
        one.address or other.address,
        one.named or other.named,
    )


def _has_own_title(file: str, note: Note) -> bool:
    """A heading that says more than `Minutes`, rather than a title made from the file's name."""
    says_more = re.search(r"[^\W\d]", re.sub(rf"(?i)(?<![a-z])(?:{_PART_WORDS})(?![a-z])", "", note.title))
    return bool(says_more) and note.title != header.title_from_name(file)


def _each_once(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _passages(notes: Sequence[Note], roster: Sequence[Participant]) -> Iterator[Passage]:
    """A sentence that an earlier file has too is left out, unless someone else said it there."""
    names = names_of(roster)
    seen: set[tuple[str, str]] = set()
    number = first_block = 0
    for note in notes:
        speakers = {passage.speaker: passage.speaker for passage in note.passages}
        for written in filter(None, list(speakers)):
            index = settle_name(written, names)
            speakers[written] = written if index is None else roster[index].name
        said = [
            (speakers[passage.speaker], re.sub(r"\W+", "", passage.text.casefold()))
            for passage in note.passages
        ]
        renumbered = {-1: -1}
        for passage, (speaker, words) in zip(note.passages, said, strict=True):
            parent = renumbered[passage.id] = renumbered.get(passage.parent, -1)
            is_statement = passage.role in STATEMENT_ROLES
            if not (is_statement and {(speaker, words), ("", words)} & seen):
                block, renumbered[passage.id] = passage.block + first_block, number
                yield replace(passage, id=number, speaker=speaker, block=block, parent=parent)
                number += 1
        seen.update(said)
        first_block += max((passage.block for passage in note.passages), default=0) + 1
