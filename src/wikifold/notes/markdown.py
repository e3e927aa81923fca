"""Markdown text to notes."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import accumulate
from operator import attrgetter

from wikifold.language.vocabulary import phrases
from wikifold.notes import header, properties
from wikifold.notes.dates import DAY_FIRST, MONTH_FIRST, without_date
from wikifold.notes.dating import Dating
from wikifold.notes.exports import tidy_export, turn_headings
from wikifold.notes.letter import Cast, Letter, header_marks, read_letter
from wikifold.notes.lines import Body, Line
from wikifold.notes.model import CONTEXTS, Note, Participant, Passage
from wikifold.notes.passages import build_passages
from wikifold.notes.rolling import (
    SHARED_LINES,
    Meeting,
    find_meetings,
    name_sections,
    name_units,
    split_day,
    standing_above,
)
from wikifold.notes.roster.entries import merge
from wikifold.notes.roster.find import Roster, find_roster
from wikifold.notes.speakers import Speakers
from wikifold.notes.stamps import margins_of, with_second_block
from wikifold.notes.unread import UNREAD_SPEAKERS, unread_content
from wikifold.text import frontmatter

_SHORT_PREAMBLE = 200
_UNREAD_ROSTER = "not all of its attendees could be read; list them under `participants` in the front matter"


def read_markdown(
    path: str, text: str, *, fallback_date: date, date_order: str, folded: Mapping[str, str] | None = None
) -> tuple[Note, ...]:
    """One note, or one for each of its meetings, oldest first. Raises NoteError.

    `folded` has the digest of each unit that was folded before. What was folded is never cut up anew.
    """
    document = properties.with_toml(with_second_block(frontmatter.parse(text, path)), path)
    body = Body(document.body, path)
    folded = folded or {}
    reader = _Reader(path, document, body, Dating(path, text, date_order, fallback_date), folded)
    if not reader.verbatim:
        reader.cast = tidy_export(body.lines)
        turns, reader.talkers = ({}, ()) if any(folded) else turn_headings(body.lines)
        reader.cast |= turns
        # An email that was folded without its parties would count as edited if it gained them now.
        if "processed_by" not in document.fields or properties.stated_roster(document).present:
            reader.letter = read_letter(body.lines)
    meetings = reader.meetings()
    if len(meetings) > 1:
        return reader.rolling(meetings)
    # Rolling minutes start as one meeting, whose digest must outlast the arrival of the second.
    starts_rolling = meetings and meetings[0].lines[0].start <= _SHORT_PREAMBLE
    hashed = meetings[0].lines if starts_rolling else body.lines
    subject, sent = (reader.letter.subject, reader.letter.sent) if reader.letter else ("", "")
    title = header.written_title(document, body.lines, subject) or header.title_from_name(path)
    day = reader.dating.note_date(document, body.lines, sent)
    if notes := reader.day(title, day):
        return notes
    note = reader.note(body.lines, title, day)
    if (
        note.posted
        and not document.string("title")
        and any(who.name in title for who in note.participants[:1])
    ):
        note = reader.note(body.lines, header.title_from_name(path), day)  # That was its first poster.
    note = replace(note, digest=_digest(hashed))
    return (note.warned(unread_content(document.body, body.lines)),)


@dataclass(eq=False, repr=False)
class _Reader:
    path: str
    document: frontmatter.Document
    body: Body
    dating: Dating
    folded: Mapping[str, str]
    cast: Cast = field(default_factory=dict)
    talkers: tuple[Participant, ...] = ()
    letter: Letter | None = None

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
        top = [line for line in self.body.lines[:SHARED_LINES] if line.start < meetings[0].lines[0].start]
        shared_title = header.written_title(self.document, top)
        file_title = re.sub(r"^\d{4} (.)", lambda found: found[1].upper(), header.title_from_name(self.path))
        series = header.series_of(shared_title or file_title)
        dates = self._dates_of(meetings)
        notes = []
        for meeting, day, unit in zip(meetings, dates, name_units(dates), strict=True):
            own_title = without_date(meeting.lines[0].words, day.year).replace("|", " ").strip()
            usable = own_title[:1].isalnum() and not shared_title
            title = own_title if usable else shared_title or file_title
            note = self.note(meeting.lines, title, day, top)
            notes.append(replace(note, unit=unit, series=series, digest=_digest(meeting.lines)))
        return tuple(sorted(notes, key=lambda note: (note.date, len(note.unit), note.unit)))

    def day(self, title: str, day: date) -> tuple[Note, ...]:
        """The meetings of one day; none if the note is one whole."""
        lines, notes = self.body.lines, []
        is_own_text = not (self.verbatim or self.letter or header.url_of(self.document))
        sections = split_day(lines, daily=header.is_daily(self.path)) if is_own_text else []
        if "" in self.folded:
            # The file was folded as one note. Only what was written below that note is new.
            ends = list(accumulate(map(len, sections)))[:-1]
            end = next((end for end in ends if _digest(lines[:end]) == self.folded[""]), 0)
            if not end and len(self.folded) > 1 and ends:
                end = ends[max(0, len(ends) - len(self.folded) + 1)]
            if not end:
                return ()
            notes = [replace(self.note(lines[:end], title, day), digest=_digest(lines[:end]))]
            sections = sections[ends.index(end) + 1 :]
        elif not sections or (not self.folded and properties.stated_roster(self.document).present):
            return ()
        fields = {k: v for k, v in self.document.fields.items() if k not in phrases("properties.present")}
        unlisted = replace(self, document=replace(self.document, fields=fields))
        digests = [_digest(section) for section in sections]
        for section, digest, unit in zip(
            sections, digests, name_sections(day, digests, self.folded), strict=True
        ):
            shared = standing_above(lines, section[0])
            note = unlisted.note(section, header.section_title(section) or title, day, shared)
            notes.append(replace(note, unit=unit, digest=digest))
        return tuple(notes)

    def note(self, lines: Sequence[Line], title: str, day: date, shared: Sequence[Line] = ()) -> Note:
        document = self.document
        source_type = header.stated_type(document, self.path)
        letter = self.letter
        roster = self._roster(letter.own if letter else lines, source_type or self._web_type(), title)
        speakers = Speakers(() if self.verbatim else lines, roster)
        authors = properties.authors_of(document, header.byline(lines))
        cast = self.cast
        if letter:
            # Minutes that were sent by email are not the sender's speech.
            are_minutes = bool(roster.lines)
            cast = cast | {at: (role, "" if are_minutes else who) for at, (role, who) in letter.cast.items()}
            authors = authors or ((letter.sender.name,) if letter.sender else ())
            if not are_minutes:
                roster = roster._replace(present=merge([*letter.parties, *roster.present]))
                source_type = source_type or "manual_memo"
        source_type = source_type or self._infer_type(roster, title, lines)
        context = header.stated(document, "context").lower()
        note = Note(
            path=self.path,
            title=title,
            date=day,
            source_type=source_type,
            passages=self._recast(
                build_passages(self.body, shared, lines, self.path, roster, speakers), cast
            ),
            context=(context if context in CONTEXTS else "other")
            if context
            else "tracking" * bool(roster.present),
            participants=roster.present,
            absent=roster.absent,
            authors=authors,
            url=header.url_of(document),
            tags=properties.tags_of(document),
            attributes=properties.attributes_of(document),
            margins=(*margins_of(document), *(header_marks(document.body) if letter else ())),
            hints=properties.hints_of(document),
            series=header.series_of(title),
            verbatim=self.verbatim,
            captured=document.string("source") == "capture",
            posted=speakers.is_chat and not roster.lines,
        )
        is_voiceless = speakers.are_unread(lines, title) and not any(each.speaker for each in note.passages)
        return note.warned(_UNREAD_ROSTER * roster.unread).warned(UNREAD_SPEAKERS * is_voiceless)

    def _recast(self, passages: tuple[Passage, ...], cast: Cast) -> tuple[Passage, ...]:
        by_row = {self.body.line_number(start): part for start, part in cast.items()}

        def recast(passage: Passage) -> Passage:
            role, speaker = by_row[passage.start]
            return replace(
                passage, role=role or passage.role, speaker="" if role else passage.speaker or speaker
            )

        return tuple(recast(passage) if passage.start in by_row else passage for passage in passages)

    def _dates_of(self, meetings: list[Meeting]) -> list[date]:
        """A later commit must not turn round the dates under which meetings were folded."""
        dates = [meeting.written for meeting in meetings]
        open_dates = [meeting for meeting in meetings if len(meeting.written.readings) > 1]
        first, second = (
            sum(str(m.written.readings[side]) in self.folded for m in open_dates) for side in (0, 1)
        )
        known = "" if first == second else DAY_FIRST if first > second else MONTH_FIRST
        start = (open_dates or meetings)[0].lines[0].start
        return self.dating.settle(dates, known, self.document.body_line + self.body.line_number(start))

    def _roster(self, lines: Sequence[Line], source_type: str, title: str) -> Roster:
        stated = properties.stated_roster(self.document)
        if self.verbatim or source_type in ("article", "external_web"):
            return stated
        roster = find_roster(lines, stated, title)
        fenced = [] if roster.listed else self._fenced_in(lines)
        if fenced:
            roster = find_roster(sorted([*lines, *fenced], key=lambda line: line.start), stated, title)
        if roster.listed or source_type == "manual_memo":
            return roster
        spoken = [line for line in lines if line.start not in roster.lines]
        speakers = self.talkers or Speakers(spoken, roster).participants()
        away = {person.name for person in roster.absent}
        present = merge([*roster.present, *(p for p in speakers if p.name not in away)])
        return roster._replace(present=present, unread=roster.unread and not speakers)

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
        if roster.present or (self.cast and any(who for _, who in self.cast.values())):
            return "meeting_note"
        if roster.lines and not header.is_daily(self.path):
            return "meeting_note"
        if header.byline(lines) or (
            self.document.string("author", "authors") and self.document.string("published")
        ):
            return "article"
        is_meeting = header.suggests_meeting(title, self.path, lines)
        return "meeting_note" if is_meeting and not self.verbatim else "manual_memo"


def _digest(lines: Sequence[Line]) -> str:
    words = " ".join(f"{'[x] ' * bool(line.tick)}{line.source} {line.aside}" for line in lines)
    normal = unicodedata.normalize("NFC", " ".join(words.split()))
    return hashlib.sha256(normal.encode(errors="replace")).hexdigest()[:16]
