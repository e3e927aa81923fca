"""Who says `I` and `you` in an email that a note quotes or has pasted in, and on which day."""

import datetime
from dataclasses import replace
from typing import NamedTuple

from wikifold.extract.tasks.pledges import NAME
from wikifold.guard import WITHHELD
from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.notes.dates import written_date
from wikifold.notes.letter import people
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy

_FROM, _SENT = (lazy(rf"{any_phrase(f'mail.{kind}')} ?[:：] ?(.+)") for kind in ("from", "sent"))
_TO = lazy(rf"{any_phrase('mail.to')} ?[:：] ?(.+)")
_CAPITALS = r"[A-ZÀ-Þ][a-zà-ÿ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]+){0,2}"
_WROTE = lazy(rf"({_CAPITALS}) {any_phrase('mail.wrote')}[^:]{{0,40}}:$")
_PASTED = lazy(any_pattern("tasks.pasted").replace("NAME", f"({_CAPITALS})") + r"[^:]{0,40}:$")
_GREETING = lazy(rf"(?i:{any_pattern('tasks.greeting')}) ({NAME})[,!:](?: |$)")
_SIGN_OFF = lazy(rf"(?i){any_pattern('mail.sign_off')}[,!.]?(?: \w+){{0,2}}$")
_LONGEST_HEADER = 200
_STILL_OWED = datetime.timedelta(45)
"""What a thread promised longer ago than this is history."""


class Letter(NamedTuple):
    header: Passage
    sender: str
    date: datetime.date
    recipient: str = ""


def voiced(note: Note, date_order: str = "") -> tuple[Note, dict[int, Letter]]:
    """The note with each such sentence as its sender's words, and the letter of each, by passage id."""
    passages, letters = list(note.passages), dict[int, Letter]()
    letter, is_quoted = None, False
    for passage in () if note.external else note.passages:
        text = passage.text.replace(f" {WITHHELD}", "")
        if opened := _opened(passage, text, note, date_order):
            answered = letter.sender if letter and letter.sender != opened.sender else ""
            letter, is_quoted = opened._replace(recipient=answered), False
        elif not letter or _ends_letter(passage, is_quoted):
            letter = None
        elif found := _SENT.match(text):
            letter = letter._replace(date=_day(found[1], note, date_order))
        elif found := _TO.match(text):
            is_first = passage.id - letter.header.id < 4 and not _TO.match(passages[passage.id - 1].text)
            named = people(found[1]) if is_first and not passage.held else ()
            letter = letter._replace(recipient=named[0].name) if len(named) == 1 else letter
        else:
            if (greeting := _GREETING.match(text)) and not passage.held:
                letter = letter._replace(recipient=letter.recipient or greeting[1])
            is_quoted = passage.role == "quote"
            is_own = passage.role == "text" and passage.speaker in ("", letter.sender)
            is_pasted = is_own and not _PASTED.search(letter.header.text)
            if is_pasted or (is_quoted and note.date - letter.date <= _STILL_OWED):
                words = _GREETING.sub("", passage.text, 1) if greeting else passage.text
                passages[passage.id] = replace(passage, role="text", speaker=letter.sender, text=words)
                letters[passage.id] = letter
    return (replace(note, passages=tuple(passages)) if letters else note), letters


def _opened(passage: Passage, text: str, note: Note, date_order: str) -> Letter | None:
    """By `From: Ann` above more headers, `On Monday Ann wrote:`, or `Ann's reply:` above a quotation."""
    if ":" not in text or len(text) > _LONGEST_HEADER:
        return None
    after = note.passages[passage.id + 1 : passage.id + 3]
    is_header = any(_TO.match(p.text) or _SENT.match(p.text) for p in after)
    is_lead_in = text.endswith(":") and any(p.role == "quote" for p in after[:1])
    found = (is_header and _FROM.match(text)) or (
        is_lead_in and (_WROTE.search(text) or _PASTED.search(text))
    )
    if not found:
        return None
    named = () if passage.held else people(next(filter(None, found.groups())))
    day = _day(text, note, date_order) if is_lead_in else note.date
    return Letter(passage, named[0].name if named else WITHHELD, day)


def _ends_letter(passage: Passage, was_quoted: bool) -> bool:
    if passage.role != "text":
        return passage.role in ("heading", "action")
    return was_quoted or bool(_SIGN_OFF.match(passage.text) and not passage.speaker)


def _day(text: str, note: Note, date_order: str) -> datetime.date:
    written = written_date(text, note.date.year)
    return min(note.date, (written and written.settle(date_order, note.date)) or note.date)
