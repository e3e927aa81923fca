"""A conversation is folded in windows of messages, and a folded window never changes."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate

from wikifold.errors import NoteError
from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import any_pattern
from wikifold.notes.formats.chat import Message, body, is_spoken, statements
from wikifold.notes.formats.common import document
from wikifold.notes.formats.turns import roster
from wikifold.notes.grouping import status_path
from wikifold.notes.header import stated
from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import ASSISTANT, USER, Note, Participant, Passage, chat_unit, chat_window
from wikifold.notes.parts import Part
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.notes.stamps import STAMP
from wikifold.text.patterns import lazy

WINDOW = 50
_OPENING = 4
_PROJECT = lazy(any_pattern("entries.project").replace("{name}", r"([A-Z][\w-]+(?: [A-Z][\w-]+){0,2})"))
_PLAIN_MARK = lazy(rf"(?i)(?:{STAMP})(?:: true)?$")
_LONG_SILENCE = 14
"""In days."""


def read_windows(
    part: Part, messages: Sequence[Message], fallback_date: date, date_order: str
) -> tuple[Note, ...]:
    (whole,) = read_markdown(part.file, part.head, fallback_date=fallback_date, date_order=date_order)
    if not stated(part.document, "source_type"):
        whole = replace(whole, source_type="meeting_note" if _people(messages) else "manual_memo")
    first_lines = list(accumulate((2 * len(statements(message)) for message in messages), initial=1))
    notes = []
    for start, end, folded_as in _windows(part, messages):
        window = messages[start:end]
        sent = next((message.day for message in window if message.day), whole.date)
        words = "\n".join(map(_hashed, window))
        note = replace(
            whole,
            title=f"{whole.title} (messages {start + 1}-{end})",
            date=whole.date if stated(part.document, "date") else folded_as or sent,
            passages=tuple(_passages(part.file, window, first_lines[start])),
            unit=chat_unit(start + 1, end),
            digest=hashlib.sha256(words.encode()).hexdigest()[: len(whole.digest)],
            participants=_people(window),
            hints=(*whole.hints, *_project([m for m in messages[:end] if m.thread == window[0].thread])),
        )
        notes.append(note)
    return tuple(notes) or (whole,)


def _hashed(message: Message) -> str:
    """A mark that is added later is an edit, whereas most flags may change with every export."""
    return " ".join([*message.original.split(), *filter(_PLAIN_MARK.search, message.flags)])


def _windows(part: Part, messages: Sequence[Message]) -> Iterator[tuple[int, int, date | None]]:
    start, count = 0, len(messages)
    for record in part.document.strings("windows"):
        end, day = _read_record(part, record, start)
        if end > count:
            problem = "it has fewer messages than were already folded"
            raise NoteError(problem, "restore it, and give a new log a new name", path=part.file)
        yield start, end, day
        start = end
    for end in range(start + 1, count + 1):
        if end == count or end - start == WINDOW or _are_apart(messages[end - 1], messages[end]):
            yield start, end, None
            start = end


def _are_apart(one: Message, following: Message) -> bool:
    """A window has one date, so it spans neither two conversations nor a long silence."""
    silence = abs((following.day - one.day).days) if one.day and following.day else 0
    return silence > _LONG_SILENCE or one.thread != following.thread


def _read_record(part: Part, record: str, start: int) -> tuple[int, date]:
    unit, _, day = record.partition(" ")
    window = chat_window(unit)
    with contextlib.suppress(ValueError):
        if window and start + 1 == window[0] <= window[1]:
            return window[1], date.fromisoformat(day)
    raise NoteError("its list of windows was changed", "restore it from Git", path=status_path(part.file))


def _passages(file: str, window: Sequence[Message], first_line: int) -> Iterator[Passage]:
    """The log says who spoke, whatever a message's words look like."""
    owners = [
        (block, message, spoken) for block, message in enumerate(window) for spoken in is_spoken(message)
    ]
    fields = {"date": "2000-01-01", "participants": [front_matter_entry(who) for who in _people(window)]}
    (note,) = read_markdown(file, document(body(window), fields), fallback_date=date.min, date_order="")
    said = (passage for passage in note.passages if owners[(passage.start - 1) // 2][2])
    for number, passage in enumerate(said):
        block, message, _ = owners[(passage.start - 1) // 2]
        yield replace(
            passage,
            id=number,
            parent=-1,
            start=passage.start + first_line - 1,
            end=passage.end + first_line - 1,
            # An assistant's words are context: what counts is what the person made of them.
            role="quote" if message.role == ASSISTANT else passage.role,
            speaker=message.speaker.name if message.speaker else ASSISTANT * (message.role == ASSISTANT),
            block=block,
            aside="\n".join((passage.aside, *message.flags)).strip(),
        )


def _project(thread: Sequence[Message]) -> list[tuple[str, str]]:
    """As a hint: of the names that the user introduces early on, the one that they come back to most."""
    own = [message.text[:2000] for message in thread if message.role == USER]
    named = ("".join(groups) for text in own[:_OPENING] for groups in _PROJECT.findall(text))
    names = [name for name in named if not is_given_name(name.split()[0])]
    return [("project", max(names, key=" ".join(own).count))] if names else []


def _people(messages: Sequence[Message]) -> tuple[Participant, ...]:
    return roster(message.speaker for message in messages if message.speaker)
