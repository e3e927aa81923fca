"""Plans one note's commit: its lines, event, evidence, log block and status flip."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count

from wikifold.claims import Extraction
from wikifold.config import Config
from wikifold.fold import refold
from wikifold.fold.entries import with_context
from wikifold.fold.identify import Identifier
from wikifold.fold.place import Placement, Placer
from wikifold.fold.questions import Questions, ask, remembered_as
from wikifold.fold.resolve import Resolver
from wikifold.frozen import frozen
from wikifold.guard import WITHHELD, Guard, judgement_call
from wikifold.notes import Note, Participant, Passage
from wikifold.notes.home import Setting
from wikifold.plan.edits import Edits
from wikifold.plan.logged import appended_pages
from wikifold.plan.model import NoteOutcome, Plan, PlannedLine, commit_message
from wikifold.text.plain import counted
from wikifold.wiki.answers import Answer, Answers
from wikifold.wiki.events import Candidate, Event, Reason, State, event_id, find_event
from wikifold.wiki.evidence import Evidence, LineEvidence, TaskEvidence, link_positions
from wikifold.wiki.layout import ANSWERS, Files
from wikifold.wiki.lines import Line, escape, escape_title, short_hash, unescape
from wikifold.wiki.log import log_block, no_lines

_LONGEST_TITLE = 120
_EVENTS_RECALLED = 12
# Chinese and Japanese have no spaces; a word there is about two characters.
_WORD = r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+"


@frozen
class ReadNote:
    """A masked note with its checked claims."""

    note: Note
    extraction: Extraction
    withheld: dict[str, int] = field(default_factory=dict)
    skipped: str = ""
    """Why it was not given to the extractor."""
    boilerplate: tuple[str, ...] = ()


@frozen
class Closing:
    """What marks the note as done."""

    when: datetime.datetime
    writes: dict[str, bytes | None]
    """The status flip, and the event that triggered the run."""
    blobs: dict[str, str]
    header: str = ""
    stamp: str = ""
    shares_file: bool = False
    """Whether other meetings have been written in its file, so that a line which cites it may be theirs."""


@dataclass(eq=False, repr=False)
class NotePlanner:
    files: Files
    resolver: Resolver
    questions: Questions
    waiting: Sequence[Event] = ()
    """The open events of other notes."""

    @property
    def config(self) -> Config:
        return self.resolver.config

    def plan(self, read: ReadNote, closing: Closing, earlier: refold.EarlierFold | None = None) -> Plan:
        note, edits = read.note, Edits(self.files, self.config)
        event = self._empty_event(read, closing, earlier, edits.guard)
        same_series = [other for other in self.waiting if other.series == event.series]
        placer = placer_for(note, self.resolver, edits, same_series[-_EVENTS_RECALLED:])
        placements = placer.place(() if read.skipped else read.extraction.claims)
        grown = earlier if earlier and earlier.change.only_grew else None
        if grown:
            placements = list(refold.additions(placements, grown, self.config.lines_per_page))
        shared = bool(note.unit or closing.shares_file)
        held, repeated = _append_or_hold(placements, event, earlier, edits, note, shared)
        dropped = [*read.extraction.dropped, *placer.dropped, *repeated]
        gist, held = _gist(placements, read), with_context(held, placements, note, edits.guard)
        passing = self._first_mentions(held, placements, event)
        candidates = self._unasked(held, passing, event, edits)
        event = replace(event, gist=gist, candidates=candidates, about=placer.identifier.about)
        own = event.candidates
        event = ask(_continued(grown.event, event) if grown and grown.event else event, self.questions)
        fired = event if held or (earlier and earlier.event and earlier.event.open) else None
        if fired:
            edits.store(fired)
        self._record(read, placements, event, fired, closing, earlier, edits)
        logged = replace(event, candidates=own, gist=gist)
        edits.log(_log_block("refold" if earlier else "ingest", read, logged, edits, self.config))
        for path, data in closing.writes.items():
            edits.write(path, data)
        outcome = NoteOutcome(
            note.path,
            "processed",
            unescape(event.title),
            event.date,
            note.source_type,
            note.unit,
            fired.id if fired else None,
            _public_roster(note),
            (*edits.appended, *(_held_line(candidate, event, passing) for candidate in own)),
            tuple(dropped),
            read.withheld,
            read.extraction.usage,
            " ".join(
                filter(
                    None,
                    ("" if placements else gist, note.attributes.get("warning"), read.extraction.warning),
                )
            ),
        )
        summary = f"{len(edits.appended)} appended and {len(held)} held for review, from {note.path}"
        message = commit_message(f"{'Refold' if earlier else 'Fold'} {event.title} ({event.date})", summary)
        return replace(edits.plan("fold", message), when=closing.when, outcome=outcome)

    def _empty_event(
        self, read: ReadNote, closing: Closing, earlier: refold.EarlierFold | None, guard: Guard
    ) -> Event:
        note, date = read.note, read.note.date.isoformat()
        before = earlier.event if earlier else None
        # A renamed note keeps its event, and its old name may be used again on the same day.
        ids = (event_id(note.path, note.unit + "+" * again, date) for again in count())
        free = (i for i in ids if not (e := find_event(self.files, i)) or e.payload_ref == note.path)
        return Event(
            id=before.id if before else next(free),
            scope=self.config.scope,
            target=self.config.target,
            created=closing.when.isoformat(),
            payload_ref=note.path,
            title=public_title(note),
            date=date,
            candidates=(),
            series=series_of(note, guard),
            withheld=sum(read.withheld.values()),
            round=before.round + 1 if before else 1,
        )

    def _first_mentions(self, held: list[Candidate], placements: list[Placement], event: Event) -> set[str]:
        """The pages that are not proposed until their name comes back."""
        pages = {placement.page for placement in placements if placement.in_passing}
        return {
            c.page
            for c in held
            if c.page in pages
            and self.resolver.answers.is_new(c.name, c.kind, event.id)
            and not self.questions.covers(c)
        }

    def _unasked(
        self, held: list[Candidate], passing: set[str], event: Event, edits: Edits
    ) -> tuple[Candidate, ...]:
        """A declined or passing name is not raised yet, but its line is kept in case the page appears."""
        known = self.resolver.answers
        quiet = [
            c
            for c in held
            if (name := remembered_as(c)) and (c.page in passing or known.still_declined(name, c.kind))
        ]
        if quiet:
            seen = (Answer("seen", c.kind, remembered_as(c), event=event.id) for c in quiet)
            edits.write(ANSWERS, Answers((*known.records, *seen)).to_bytes())
        return tuple(replace(c, state=State.DECLINED) if c in quiet else c for c in held)

    def _record(
        self,
        read: ReadNote,
        placements: list[Placement],
        event: Event,
        fired: Event | None,
        closing: Closing,
        earlier: refold.EarlierFold | None,
        edits: Edits,
    ) -> None:
        note, extraction = read.note, read.extraction
        evidence = Evidence(
            note.path,
            note.unit,
            event.date,
            event.title,
            note.digest,
            closing.blobs,
            closing.header,
            event=event.id if fired or (earlier and earlier.event) else "",
            extractor=self.config.model,
            words=sum(_word_count(passage.text) for passage in note.passages),
            proposed=len(extraction.claims) + len(extraction.dropped),
            dropped=len(extraction.dropped),
            withheld=event.withheld,
            warning=note.attributes.get("warning", ""),
            stamp=closing.stamp,
            boilerplate=read.boilerplate,
            lines=tuple(map(line_evidence, placements)),
            tasks=tuple(dict.fromkeys(_task_evidence(read, placements))),
        )
        if earlier:
            edits.write(earlier.evidence.path, None)
            if earlier.change.only_grew:
                was, now = earlier.evidence, evidence
                evidence = replace(
                    now,
                    words=was.words + now.words,
                    proposed=was.proposed + now.proposed,
                    dropped=was.dropped + now.dropped,
                    lines=(*was.lines, *now.lines),
                )
            evidence = evidence.joined(earlier.lasting_evidence())
        edits.write(evidence.path, evidence.to_bytes())


def _continued(before: Event, event: Event) -> Event:
    """What the note's earlier part asked or was answered stands. An open review does not grow."""
    candidates = (*before.candidates, *event.candidates)
    return replace(before, candidates=candidates, round=before.round if before.open else event.round)


def public_title(note: Note) -> str:
    """The title as lines show it. It is the note's text too, so it may be a judgement call."""
    title = note.title.strip()
    if not title.replace(WITHHELD, "").strip() or judgement_call(title):
        return "Meeting" if note.source_type == "meeting_note" else "Note"
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
    return escape_title(title)


def series_of(note: Note, guard: Guard) -> str:
    series = note.series or note.path
    return (
        short_hash(series)
        if judgement_call(note.title) or WITHHELD in note.title or guard.find(series)
        else series
    )


def placer_for(note: Note, resolver: Resolver, edits: Edits, waiting: Sequence[Event] = ()) -> Placer:
    setting, series = Setting(note, resolver.catalog, resolver.config), series_of(note, edits.guard)
    return Placer(Identifier(note, resolver, setting, series), edits, series, waiting)


def _append_or_hold(
    placements: list[Placement],
    event: Event,
    earlier: refold.EarlierFold | None,
    edits: Edits,
    note: Note,
    shared: bool,
) -> tuple[list[Candidate], list[str]]:
    """The lines that need a person, and why others were not appended."""

    def line_of(placement: Placement) -> Line:
        return Line(event.date, event.title, placement.text, placement.source)

    steps: Sequence[Placement | Candidate] = placements
    if earlier and earlier.change.only_grew:
        steps = [refold.extending(placement, earlier) for placement in placements]
    elif earlier:
        kept = {passage_hash(note.passage(number)) for number in earlier.change.kept}
        steps = list(
            refold.corrections(placements, earlier, line_of, lambda page: edits.kind(page).name, kept)
        )
    at_once = [step for step in steps if isinstance(step, Placement) and not step.reason]
    lines_on = cache(edits.lines)
    sources_on = cache(lambda page: {line.source for line in lines_on(page)})
    cited = {
        p.page: None
        for p in at_once
        if not earlier and (line_of(p) in lines_on(p.page) if shared else p.source in sources_on(p.page))
    }
    for page in dict.fromkeys(placement.page for placement in at_once if placement.page not in cited):
        edits.append(page, *(line_of(placement) for placement in at_once if placement.page == page))
    held = [
        step if isinstance(step, Candidate) else step.candidate(step.reason) for step in steps if step.reason
    ]
    return held, [f"{page} already has a line from this note" for page in cited]


def line_evidence(placement: Placement) -> LineEvidence:
    main, *others = map(passage_hash, placement.passages)
    claim, line = placement.claim, short_hash(placement.text)
    return LineEvidence(
        placement.page,
        line,
        placement.source,
        *placement.rows,
        main,
        tuple(others),
        claim.type,
        claim.check,
        claim.owners,
        claim.due,
        tuple(link_positions(claim.links, unescape(placement.text))),
        claim.supersedes,
    )


def _task_evidence(read: ReadNote, placements: list[Placement]) -> Iterator[TaskEvidence]:
    """A task is owed even when no page had room for its line."""

    def hashes(numbers: Sequence[int]) -> tuple[str, ...]:
        return tuple(passage_hash(read.note.passage(number)) for number in numbers)

    placed = {placement.claim.text for placement in placements}
    for claim in read.extraction.claims:
        if claim.owners and claim.text not in placed:
            yield TaskEvidence(hashes(claim.passages), claim.owners, claim.due)
    for done in read.extraction.completed:
        yield TaskEvidence(hashes(done.passages), closes=done.task, is_sure=done.is_sure)


def passage_hash(passage: Passage) -> str:
    return short_hash(passage.text)


def _public_roster(note: Note) -> tuple[Participant, ...]:
    listed = () if judgement_call(note.title) else note.participants
    return tuple(replace(p, affiliation="") if judgement_call(p.affiliation) else p for p in listed)


def _held_line(candidate: Candidate, event: Event, passing: set[str]) -> PlannedLine:
    why = "if the name comes back" if candidate.page in passing else "declined earlier"
    reason = candidate.reason if candidate.open else f"{candidate.reason}, {why}"
    return PlannedLine(candidate.page, event.line(candidate), "review", reason)


def _word_count(text: str) -> int:
    return len(text.split() if text.isascii() else re.findall(_WORD, text))


def _gist(placements: list[Placement], read: ReadNote) -> str:
    if said := [placement for placement in placements if placement.claim.text]:
        best = max(said, key=lambda each: (each.claim.type != "attendance", each.claim.score))
        is_bare = best.claim.type == "attendance"
        return f"{escape_title(best.claim.subject.name)}: {best.text}" if is_bare else best.text
    if placements:
        return "Held for a confidentiality decision."
    if read.skipped:
        return no_lines(read.skipped)
    if not read.note.has_content:
        return no_lines("the note is empty, or holds only a template or boilerplate")
    return no_lines(
        "nothing in the note is a safe, checkable statement about a person, organisation or theme"
    )


def _log_block(action: str, read: ReadNote, event: Event, edits: Edits, config: Config) -> str:
    held = [candidate for candidate in event.candidates if candidate.open]
    kinds = {c.kind for c in event.candidates} | {edits.kind(line.page).name for line in edits.appended}
    number = counted(len({(c.page, c.name, c.reason) for c in held}), "candidate")
    others = (f"{c.page or 'no page'} ({c.reason})" for c in held if c.reason is not Reason.NEW_PAGE)
    facts = (
        ("source", read.note.path),
        (
            "New candidates (consolidated into Review Fold)",
            ", ".join(dict.fromkeys(c.page for c in held if c.reason is Reason.NEW_PAGE)),
        ),
        (
            "Other candidates (Review Fold)",
            ", ".join(dict.fromkeys(others)),
        ),
        (
            "Appended (Immediate Fold)",
            appended_pages(edits) or "none",
        ),
        ("Review Fold fired", f"1 event ({number}): {event.path}" if held else "none"),
        (
            "Declined earlier or named in passing, so not asked"
            if config.new_pages == "recurring"
            else "Declined earlier, so not asked",
            ", ".join(dict.fromkeys(c.page for c in event.candidates if not c.open)),
        ),
        ("Immediate Fold applied", str(len(edits.appended))),
        ("Not applicable", ", ".join(kind.name for kind in config.kinds if kind.name not in kinds)),
        ("Withheld", str(event.withheld or "")),
        ("Not read", escape(read.note.attributes.get("warning", ""))),
        ("Gist", event.gist),
    )
    return log_block(event.date, action, event.title, facts)
