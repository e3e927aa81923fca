"""`retract`: takes a note's lines, or one line, out of the wiki for good."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from wikifold.commands.correct.retract_leftovers import Leftovers, find_leftovers, forget_cached
from wikifold.commands.fold.report import FoldReport
from wikifold.commands.fold.run import settle_reviews
from wikifold.correct.scrub import Removed
from wikifold.errors import NoteError, SetupError
from wikifold.frozen import frozen
from wikifold.notes.grouping import SIDECAR
from wikifold.notes.model import chat_window
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.wiki import layout
from wikifold.wiki.events import find_event
from wikifold.wiki.evidence import Evidence, evidence_path, read_evidence
from wikifold.wiki.lines import Line, parse_line, short_hash
from wikifold.wiki.retractions import Retraction, Retractions
from wikifold.wiki.sections import outline_of
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.keep_retracted import pages_and_events, removal_facts, scrub
from wikifold.workspace.workspace import Workspace


@frozen
class Retracted:
    commit: str | None
    removed: Removed
    cached: int
    """How many cached extractions were deleted."""
    leftovers: Leftovers
    settling: FoldReport


def retract_note(workspace: Workspace, path: str, date: str) -> Retracted:
    """`date` picks one meeting of rolling minutes."""
    with workspace.writing():
        edits, inbox = Edits(workspace.files, workspace.config), Inbox(workspace.files, workspace.config)
        path = _note_path(path, inbox)
        folded = _folds_of(edits, inbox, path, date)
        lines = [line for line in _lines_citing(workspace, edits, path) if date in ("", line.date)]
        records = [_whole(evidence, lines) for evidence in folded]
        records += [r for r in _as_it_reads(inbox, path) if date in ("", r.date) and _is_new(r, folded)]
        known = Retractions(records)
        records += [Retraction(path, line.date) for line in lines if not known.bars(line)]
        if not records:
            fix = "name a note in the inbox, or a line as PAGE:LINE"
            raise SetupError(f"nothing was folded from this{' on that date' * bool(date)}", fix, path=path)
        for evidence in folded:
            edits.write(evidence.path, replace(evidence, retracted=True).to_bytes())
        hashes = {line.line for evidence in folded for line in evidence.lines}
        # A cached extraction is known by its lines, so one that gave none could be any.
        traceable = bool(folded) and all(e.lines or not e.proposed for e in folded)
        return _retract(workspace, edits, f"{path} {date}".rstrip(), records, hashes if traceable else None)


def retract_line(workspace: Workspace, page: str, row: int) -> Retracted:
    with workspace.writing():
        edits, inbox = Edits(workspace.files, workspace.config), Inbox(workspace.files, workspace.config)
        line = _line_at(workspace, edits, page, row)
        hashes, pages = {short_hash(line.text)}, {page}
        for evidence in _evidence(edits, inbox, _note_path(line.source, inbox)):
            if evidence.date != line.date or not evidence.lines:
                continue
            # Someone may have reworded the line, or sent it to another page than the one proposed.
            backing = [e for e in evidence.lines if e.page == page and not chat_window(evidence.unit)]
            standing = {short_hash(other.text) for other in edits.lines(page)}
            if not any(entry.line == short_hash(line.text) for entry in backing):
                hashes |= {entry.line for entry in backing} - standing
            if not backing and (same := [entry for entry in evidence.lines if entry.line in hashes]):
                moved = tuple(dict.fromkeys((*evidence.lines, replace(same[0], page=page))))
                edits.write(evidence.path, replace(evidence, lines=moved).to_bytes())
            event = find_event(workspace.files, evidence.event)
            pages |= {c.page for c in (event.candidates if event else ()) if c.open and c.text == line.text}
        record = Retraction(line.source, line.date, tuple(sorted(hashes)), tuple(sorted(pages)))
        return _retract(workspace, edits, f"a line from {line.source}", [record], hashes)


def _retract(
    workspace: Workspace, edits: Edits, subject: str, records: list[Retraction], hashes: set[str] | None
) -> Retracted:
    retractions = Retractions((*Retractions.read(workspace.files).records, *records))
    edits.write(layout.RETRACTED, retractions.to_bytes())
    removed = scrub(workspace, edits, retractions)
    commit = workspace.commit(logged_plan(edits, "retract", subject, removal_facts(removed)))
    settling = settle_reviews(workspace)
    cached = forget_cached(workspace, hashes)
    sources = list(dict.fromkeys(record.source for record in records))
    leftovers = find_leftovers(workspace, sources, removed, edits.writes)
    return Retracted(commit, removed, cached, leftovers, settling)


def _folds_of(edits: Edits, inbox: Inbox, path: str, date: str) -> list[Evidence]:
    """Also those of the same words under another name: a copy may have given the lines."""
    own = [evidence for evidence in _evidence(edits, inbox, path) if date in ("", evidence.date)]
    digests = {evidence.digest for evidence in own if evidence.words}
    twins = {r.source for r in inbox.folded if r.digest in digests and not _is_within(r.source, path)}
    return own + [e for twin in twins for e in _evidence(edits, inbox, twin) if e.digest in digests]


def _whole(evidence: Evidence, lines: list[Line]) -> Retraction:
    record = Retraction(evidence.source, evidence.date, unit=evidence.unit, digest=evidence.digest)
    if not chat_window(evidence.unit):
        return record
    # The chat may go on the same day, and its later lines must stand.
    hashes = {e.line for e in evidence.lines} | {short_hash(n.text) for n in lines if n.date == evidence.date}
    return record._replace(lines=tuple(sorted(hashes)) or (short_hash(""),))


def _is_new(record: Retraction, folded: list[Evidence]) -> bool:
    return all(record.digest != evidence.digest for evidence in folded)


def _as_it_reads(inbox: Inbox, path: str) -> Iterator[Retraction]:
    """The note may be pending, or have been edited since its fold."""
    if source := inbox.source_of(path):
        with suppress(NoteError):  # What cannot be read cannot be folded either.
            for note in inbox.read(source)[0].notes:
                if _is_within(note.path, path):
                    yield Retraction(note.path, note.date.isoformat(), unit=note.unit, digest=note.digest)


def _note_path(path: str, inbox: Inbox) -> str:
    """A file that was folded as part of a folder stands for that folder."""
    path = path.removesuffix(SIDECAR)
    sources = {record.source for record in inbox.folded}
    if path in sources:
        return path
    folder = next((source for source in sources if _is_within(path, source)), None) or inbox.source_of(path)
    inside = {source for source in (*sources, *inbox.sources) if _is_within(source, path)}
    if folder is None and len(inside) > 1:
        raise SetupError(f"this folder holds {len(inside)} separate notes", "name one of them", path=path)
    return folder or next(iter(inside), path)


def _evidence(edits: Edits, inbox: Inbox, path: str) -> Iterator[Evidence]:
    for record in inbox.folded:
        file = evidence_path(record.source, record.unit)
        if _is_within(record.source, path) and (data := edits.read(file)):
            yield read_evidence(file, data)


def _lines_citing(workspace: Workspace, edits: Edits, path: str) -> Iterator[Line]:
    for page, text in pages_and_events(workspace):
        if path in text and layout.kind_of(page, workspace.config):
            yield from (line for line in edits.lines(page) if _is_within(line.source, path))


def _line_at(workspace: Workspace, edits: Edits, page: str, row: int) -> Line:
    """Rows are counted in the file that the person sees."""
    data = workspace.uncommitted(page).get(page) or edits.read(page)
    if data is None or layout.kind_of(page, workspace.config) is None:
        raise SetupError("not a page of this wiki", "name a line as PAGE:LINE", path=page)
    rows = outline_of(data, page).rows
    line = parse_line(rows[row - 1]) if 0 < row <= len(rows) else None
    if line is None or line not in edits.lines(page):
        fix = "give the row number of a dated, cited line; other text is yours to edit"
        raise SetupError("there is no committed line of the log section here", fix, path=page, line=row)
    return line


def _is_within(path: str, place: str) -> bool:
    return f"{path}/".startswith(f"{place}/")
