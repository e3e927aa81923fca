"""Markdown text to notes."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from wikifold.notes import header, properties
from wikifold.notes.dates import without_date
from wikifold.notes.lines import Body, Line
from wikifold.notes.model import CONTEXTS, Note
from wikifold.notes.passages import build_passages
from wikifold.notes.rolling import Meeting, find_meetings, name_units
from wikifold.notes.roster.entries import merge
from wikifold.notes.roster.find import Roster, find_roster
from wikifold.notes.speakers import Speakers
from wikifold.text import frontmatter

_SHORT_PREAMBLE = 200
_SHARED_LINES = 20
"""How much of the top of rolling minutes each meeting carries: a notice there holds for all of them."""


def read_markdown(path: str, text: str, *, fallback_date: date, date_order: str) -> tuple[Note, ...]:
    """One note, or one for each meeting of rolling minutes, oldest first. Raises NoteError."""
    document = properties.with_toml(frontmatter.parse(text, path), path)
    body = Body(document.body, path)
    reader = _Reader(path, document, body, header.date_order_of(text, path, date_order))
    meetings = reader.meetings()
    if len(meetings) > 1:
        return reader.rolling(meetings)
    title = header.written_title(document, body.lines) or header.title_from_name(path)
    day = header.find_note_date(path, document, body.lines, reader.date_order, fallback_date)
    # Rolling minutes start as one meeting, whose digest must outlast the arrival of the second.
    starts_rolling = meetings and meetings[0].lines[0].start <= _SHORT_PREAMBLE
    hashed = meetings[0].lines if starts_rolling else body.lines

    return (replace(reader.note(body.lines, title, day), digest=_digest(hashed)),)


@dataclass(frozen=True)
class _Reader:
    path: str
    document: frontmatter.Document
    body: Body
    date_order: str

    @property
    def verbatim(self) -> bool:
        return self.document.string("source") == "learn"

    def meetings(self) -> list[Meeting]:
        stated_type = header.stated_type(self.document, self.path)
        if self.verbatim or (stated_type or self._web_type()) in ("article", "external_web"):
            return []
        name = f"{header.file_stem(self.path)} {self.document.string('title')}"
        top = [line.words for line in self.body.lines[:1]]
        year = re.search(r"(?<!\d)20\d\d(?!\d)", " ".join([name, *top]))
        return find_meetings(self.body.lines, name, int(year[0]) if year else None)

    def rolling(self, meetings: list[Meeting]) -> tuple[Note, ...]:
        top = [line for line in self.body.lines[:_SHARED_LINES] if line.start < meetings[0].lines[0].start]
        shared_title = header.written_title(self.document, top)
        file_title = re.sub(r"^\d{4} (.)", lambda found: found[1].upper(), header.title_from_name(self.path))
        series = header.series_of(shared_title or file_title)
        dates = [self._date_of(meeting) for meeting in meetings]
        notes = []
        for meeting, day, unit in zip(meetings, dates, name_units(dates), strict=True):
            own_title = without_date(meeting.lines[0].words, day.year).replace("|", " ").strip()
            usable = own_title[:1].isalnum() and not shared_title
            title = own_title if usable else shared_title or file_title
            note = self.note(meeting.lines, title, day, top)
            notes.append(replace(note, unit=unit, series=series, digest=_digest(meeting.lines)))
        return tuple(sorted(notes, key=lambda note: (note.date, len(note.unit), note.unit)))

    def note(self, lines: Sequence[Line], title: str, day: date, shared: Sequence[Line] = ()) -> Note:
        document = self.document
        source_type = header.stated_type(document, self.path)
        roster = self._roster(lines, source_type or self._web_type())
        speakers = Speakers(() if self.verbatim else lines, roster)
        authors = properties.authors_of(document, header.byline(lines))
        source_type = source_type or self._infer_type(roster, title, lines)
        context = header.stated(document, "context").lower()
        return Note(
            path=self.path,
            title=title,
            date=day,
            source_type=source_type,
            passages=build_passages(self.body, shared, lines, self.path, roster, speakers),
            context=(context if context in CONTEXTS else "other")
            if context
            else "tracking" * bool(roster.present),
            participants=roster.present,
            absent=roster.absent,
            authors=authors,
            url=header.url_of(document),
            tags=properties.tags_of(document),
            attributes=properties.attributes_of(document),
            hints=properties.hints_of(document),
            series=header.series_of(title),
            verbatim=self.verbatim,
        )

    def _date_of(self, meeting: Meeting) -> date:
        line = self.document.body_line + self.body.line_number(meeting.lines[0].start)
        return header.settle_date(meeting.written, self.date_order, self.path, line)

    def _roster(self, lines: Sequence[Line], source_type: str) -> Roster:
        stated = properties.stated_roster(self.document)
        if self.verbatim or source_type in ("article", "external_web"):
            return stated
        roster = find_roster(lines, stated)
        fenced = [] if roster.listed else self._fenced_in(lines)
        if fenced:
            roster = find_roster(sorted([*lines, *fenced], key=lambda line: line.start), stated)
        if roster.listed or source_type == "manual_memo":
            return roster
        spoken = [line for line in lines if line.start not in roster.lines]
        speakers = Speakers(spoken, roster).participants()
        away = {person.name for person in roster.absent}
        return replace(roster, present=merge([*roster.present, *(p for p in speakers if p.name not in away)]))

    def _fenced_in(self, lines: Sequence[Line]) -> list[Line]:
        """The code blocks among or straight after `lines`."""
        every, fenced = self.body.lines, self.body.fenced
        if not (lines and fenced):
            return fenced
        start = attrgetter("start")
        after = bisect_right(every, lines[-1].start, key=start)
        end = every[after].start if after < len(every) else len(self.body.text)
        return fenced[bisect_right(fenced, lines[0].start, key=start) : bisect_right(fenced, end, key=start)]

    def _web_type(self) -> str:
        """A clipping has an address. Minutes may have one too, so a roster outweighs it."""
        document = self.document
        if not header.url_of(document) or (
            document.string("date") and properties.stated_roster(document).present
        ):
            return ""
        if header.stated(document, "author", "authors", "published"):
            return "article"
        return "" if find_roster(self.body.lines[:60], Roster()).listed else "external_web"

    def _infer_type(self, roster: Roster, title: str, lines: Sequence[Line]) -> str:
        if web_type := self._web_type():
            return web_type
        if roster.present or roster.lines:
            return "meeting_note"
        if header.byline(lines) or (
            self.document.string("author", "authors") and self.document.string("published")
        ):
            return "article"
        is_meeting = header.MEETING_WORDS.search(f"{title} {header.file_stem(self.path)}")
        return "meeting_note" if is_meeting and not self.verbatim else "manual_memo"


def _digest(lines: Sequence[Line]) -> str:
    words = " ".join(f"{'[x] ' * bool(line.tick)}{line.source}" for line in lines)
    normal = unicodedata.normalize("NFC", " ".join(words.split()))
    return hashlib.sha256(normal.encode(errors="replace")).hexdigest()[:16]
