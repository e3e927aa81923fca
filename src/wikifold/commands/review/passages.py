"""The evidence for held lines. Quotes are stored nowhere, so they are read from the note again."""

from functools import cached_property

from wikifold.errors import NoteError
from wikifold.fold.note import passage_hash
from wikifold.guard import Guard
from wikifold.notes import Passage
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.evidence import LineEvidence, stored_evidence
from wikifold.wiki.lines import short_hash
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace


class Passages:
    def __init__(self, workspace: Workspace) -> None:
        self._files, self._config = workspace.files, workspace.config
        self._guard = Guard(self._config.confidential_terms)

    @cached_property
    def _inbox(self) -> Inbox:
        return Inbox(self._files, self._config)

    def of(self, event: Event) -> dict[str, list[Passage]]:
        """By candidate id, the main one first: masked, and word for word what the evidence vouches for."""
        if any(candidate.reason is Reason.SUMMARY for candidate in event.asked):
            return {}  # Its sentences carry their own citations.
        try:
            passages, recorded = self._evidence(event)
        except NoteError:  # The note has been damaged since its fold, which `check` reports.
            return {}
        by_hash: dict[tuple[str, str], list[Passage]] = {}
        for passage in passages:
            by_hash.setdefault((passage.file, passage_hash(passage)), []).append(passage)
        found = {}
        for candidate in event.candidates:
            record = next((line for line in recorded if _vouches_for(line, candidate)), None)
            if record and (record.file, record.passage) in by_hash:
                alike = (by_hash.get((record.file, each)) for each in (record.passage, *record.others))
                found[candidate.id] = [_nearest(same, candidate.start) for same in alike if same]
        return found

    def _evidence(self, event: Event) -> tuple[list[Passage], list[LineEvidence]]:
        """The masked passages of the event's note, and its evidence file's lines."""
        files, inbox = self._files, self._inbox
        if inbox.source_of(event.payload_ref) is None and files.read(event.payload_ref) is not None:
            inbox = Inbox(files, self._config, [event.payload_ref])
        source = inbox.source_of(event.payload_ref)
        for note in inbox.read(source)[0].notes if source else ():
            record = inbox.record_of(note, source or "")
            if record and record.date == event.date:
                evidence = stored_evidence(files, record.source, record.unit)
                if evidence.event == event.id:
                    return list(self._guard.mask_note(note).note.passages), list(evidence.lines)
        return [], []


def _vouches_for(line: LineEvidence, candidate: Candidate) -> bool:
    is_same_sentence = line.line == short_hash(candidate.text)
    return is_same_sentence and (line.file, line.start) == (candidate.source, candidate.start)


def _nearest(passages: list[Passage], row: int) -> Passage:
    return min(passages, key=lambda passage: abs(passage.start - row))
