"""A folded source as rows of the index. Whatever comes from a note's own text is masked first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from wikifold.config import Config
from wikifold.errors import NoteError
from wikifold.extract.tasks.letters import voiced
from wikifold.fold.note import passage_hash, public_title, series_of
from wikifold.git.snapshot import Snapshot
from wikifold.guard import JOB_CANDIDATE, PATIENT, Guard, judgement_call
from wikifold.names import split_affiliation
from wikifold.notes import Note, Participant, Passage, status_path
from wikifold.notes.model import LINKS, PLACES
from wikifold.search.note_rows import excerpts, quotable
from wikifold.search.page_rows import labels
from wikifold.search.rows import Attendee, Commitment, Link, Member, Proof, Row, SearchEntry, Yield
from wikifold.wiki import layout
from wikifold.wiki.evidence import Evidence, evidence_path, stored_evidence
from wikifold.wiki.lines import short_hash, unescape
from wikifold.wiki.retractions import Retractions
from wikifold.workspace.inbox import Inbox


class SourceRows:
    def __init__(self, files: Snapshot, config: Config, inbox: Inbox) -> None:
        self._files, self._inbox, self._states = files, inbox, inbox.states()
        self._config, self._guard = config, Guard(config.confidential_terms)

    def keys(self) -> dict[str, str]:
        """What the rows of each source depend on. One that was never folded has none."""
        inbox, evidence, keys = self._inbox, self._files.listing(layout.EVIDENCE), {}
        for source, members in inbox.sources.items():
            records = [evidence.get(evidence_path(r.source, r.unit)) for r in inbox.records(source)]
            # A wiki that was kept by hand has processed notes and no evidence.
            if records or (source not in self._states and self._guard.mask_path(source) == source):
                blobs = [inbox.blobs.get(path) for file in members for path in (file, status_path(file))]
                keys[source] = short_hash(repr((blobs, records)))
        return keys

    def rows(self, source: str) -> Iterator[Row]:
        """A note that can no longer be read gives only its figures; `check` reports it."""
        inbox, archived, notes = self._inbox, False, tuple[Note, ...]()
        folds: dict[tuple[str, str], Evidence] = {}
        with suppress(NoteError):
            folds = {
                (r.source, r.unit): stored_evidence(self._files, r.source, r.unit)
                for r in inbox.records(source)
            }
            archived = inbox.is_archived(source)
            notes = () if archived or self._states.get(source) == "draft" else inbox.read(source)[0].notes
        paths = list(dict.fromkeys((source, *inbox.sources[source])))
        yield from (Member(path, archived, self._states.get(source) == "changed") for path in paths)
        yield from map(_yield, folds.values())
        for fold in (fold for fold in folds.values() if fold.extractor != "builtin"):
            yield from (Proof(p.line, fold.date, p.passage, "\t".join(p.supersedes)) for p in fold.lines)
        for note in notes:
            record = inbox.record_of(note, source)
            evidence = folds[record.source, record.unit] if record else None
            is_pending = bool(folds) and not evidence
            if not (is_pending or "skipped" in note.attributes or (evidence and evidence.retracted)):
                is_edited = bool(record and source in self._states and record.digest != note.digest)
                yield from self._note_rows(
                    self._guard.mask_note(note).note, evidence, paths, is_edited=is_edited
                )

    def commitments(self, source: str) -> list[Commitment]:
        return [row for row in self.rows(source) if isinstance(row, Commitment)]

    def _note_rows(
        self, note: Note, evidence: Evidence | None, paths: list[str], *, is_edited: bool
    ) -> Iterator[Row]:
        tags = [tag for tag in note.tags if not judgement_call(tag)]
        attributes = {k: v for k, v in note.attributes.items() if not judgement_call(f"{k}: {v}")}
        attributes |= {"source_type": note.source_type, "context": note.context}
        yield from (label for path in paths for label in labels(path, tags, attributes))
        if judgement_call(note.title):
            return
        date = evidence.date if evidence else note.date.isoformat()
        title = unescape(evidence.title if evidence else public_title(note))
        meeting = (note.path, date, title, series_of(note, self._guard), len(note.participants))
        for person in filter(lambda person: _may_be_listed(person, note), note.participants):
            yield Attendee(*meeting, person.name, person.handle, *split_affiliation(person.affiliation))
        for line in evidence.lines if evidence else ():
            yield from (Link(LINKS, positions, date, title, line.file, line.line) for positions in line.links)
        given = (hint for hint in note.hints if hint[0] in (LINKS, PLACES) and not judgement_call(hint[1]))
        yield from (Link(*hint, date, title, note.path) for hint in given)
        passages = shown_passages(note, evidence, self._inbox.retractions)
        if not is_edited:  # No fold has checked the new words yet.
            yield from _passage_rows(note, passages, evidence, date, title)
        elif evidence and evidence.extractor != "builtin":  # Its tasks stay, where the model has read them.
            read = {each for line in evidence.lines for each in (line.passage, *line.others)}
            read |= {each for task in evidence.tasks for each in task.passages}
            passages = [passage for passage in passages if passage_hash(passage) in read]
        from wikifold.commands.ask.task_rows import task_rows  # A warm index needs no extractor.

        yield from task_rows(note, evidence, passages, self._config)


def shown_passages(note: Note, evidence: Evidence | None, retractions: Retractions) -> list[Passage]:
    unnamed = {person.name for person in note.participants if _is_candidate_or_patient(person, note)}
    spoken = voiced(note)[0].passages if unnamed else note.passages
    return [p for p in quotable(note, evidence, retractions) if spoken[p.id].speaker not in unnamed]


def _passage_rows(
    note: Note, passages: list[Passage], evidence: Evidence | None, date: str, title: str
) -> Iterator[Row]:
    stale = evidence.boilerplate if evidence else ()
    if note.verbatim:
        yield from (SearchEntry("learned", p.text, date=date, source=p.file) for p in passages)
    elif note.captured:  # Each item is found on its own, under the heading that gives its type.
        for _, item in groupby(passages, lambda passage: passage.block):
            for said in excerpts(note, item, date, title):
                yield SearchEntry("captured", said.text, date=date, title=said.names, source=said.source)
    else:
        yield from excerpts(note, (p for p in passages if passage_hash(p) not in stale), date, title)


def _may_be_listed(person: Participant, note: Note) -> bool:
    """Someone who figures in a judgement call may be its job candidate."""
    return not _reasons_to_hold(person, note)


def _is_candidate_or_patient(person: Participant, note: Note) -> bool:
    """That they spoke at all is then the secret."""
    return not _reasons_to_hold(person, note).isdisjoint((JOB_CANDIDATE, PATIENT))


def _reasons_to_hold(person: Participant, note: Note) -> set[str]:
    first = person.name.partition(" ")[0]
    naming = (passage.held for passage in note.passages if passage.held and first in passage.text)
    return set(filter(None, (judgement_call(person.affiliation), *naming)))


def _yield(fold: Evidence) -> Yield:
    about = (fold.source, fold.unit, fold.date, unescape(fold.title), fold.event)
    figures = (fold.words, fold.proposed, fold.dropped, fold.withheld)
    hashes = " ".join(line.line for line in fold.lines)
    return Yield(*about, *figures, fold.retracted, hashes, fold.warning)
