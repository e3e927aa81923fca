"""Follows a renamed note: its citations, evidence, events and retractions move in one commit."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from wikifold.errors import NoteError
from wikifold.git.cache import read_cached, write_cached
from wikifold.git.history import last_changes
from wikifold.git.snapshot import Snapshot
from wikifold.notes import peek_status, status_path
from wikifold.notes.dates import written_date
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.wiki import layout
from wikifold.wiki.events import read_event
from wikifold.wiki.evidence import evidence_path, read_evidence, stored_evidence
from wikifold.wiki.lines import escape, parse_line
from wikifold.wiki.records import records_to_bytes
from wikifold.wiki.renames import Moves, Rename, read_renames
from wikifold.workspace.inbox import Folded, Inbox, likeness
from wikifold.workspace.keep_retracted import changed_since, pages_and_events
from wikifold.workspace.workspace import Workspace

_ALIKE_WITH_ITS_STAMP = 0.6
_ALIKE_WITHOUT = 0.85


def follow_renames(workspace: Workspace, inbox: Inbox, since: str) -> list[str]:
    """Says what it followed. Citations of an old name that arrive later, from a branch or clone, move too."""
    files, mark = workspace.files, workspace.repository.cache_dir / "followed"
    moved = _Search(workspace, inbox).moved_files(since)
    known = read_renames(files.read(layout.RENAMED))
    by_hand = list(_moved_by_hand(workspace, inbox, read_cached(mark) or since))
    if not (moved or known or by_hand):
        _looked(workspace, mark)
        return []
    edits = Edits(files, workspace.config)
    fresh = [*_move_records(moved, inbox, files, edits), *by_hand]
    late = [r for r in known if not (r.old in inbox.blobs or r.old in inbox.sources)]
    gone = (Rename(old, new, "") for old, new in moved.items() if old not in inbox.blobs)
    onward = Moves((*gone, *fresh))
    known, late = ([r._replace(new=onward.path(r.new, r.date)) for r in each] for each in (known, late))
    moves = Moves((*late, *onward.renames))
    _repoint(workspace, edits, moves, None if fresh else changed_since(workspace, read_cached(mark)))
    if inbox.retractions.records:
        records = (r._replace(source=moves.path(r.source, r.date)) for r in inbox.retractions.records)
        edits.write(layout.RETRACTED, records_to_bytes(list(dict.fromkeys(records))))
    if fresh:
        edits.write(layout.RENAMED, records_to_bytes(list(dict.fromkeys((*known, *fresh)))))
    told = [f"{old} to {new}" for old, new in (moved | {old: new for old, new, _ in by_hand}).items()]
    subject = told[0] if len(told) == 1 else f"{len(told)} files" if told else "late citations"
    plan = logged_plan(edits, "rename", subject, [("Renamed", escape("; ".join(told)))])
    workspace.commit(replace(plan, renames=moves.renames))
    _looked(workspace, mark)
    return [f"Followed the rename of {rename}." for rename in told]


def _looked(workspace: Workspace, mark: Path) -> None:
    if not workspace.dry_run:
        write_cached(mark, workspace.tip)


def _moved_by_hand(workspace: Workspace, inbox: Inbox, since: str) -> Iterator[Rename]:
    """A note that was processed by hand has no evidence, so only the commits after `since` show its move."""
    if not inbox.has_notes_by_hand:
        return
    folded = {file for record in inbox.folded for file in record.files}
    deleted, added = _deleted_and_added(workspace, since)
    gone = {p: b for p, b in deleted.items() if layout.in_inbox(p, workspace.config) and p not in folded}
    arrived = {p: b for p, b in added.items() if gone and p not in folded and inbox.may_be_cited(p)}
    dates: dict[str, set[str]] = defaultdict(set)
    for _, text in pages_and_events(workspace) if arrived else ():
        for line in filter(None, map(parse_line, text.splitlines())):
            dates[line.source].add(line.date)

    def alike(old: str, new: str) -> float:
        if gone[old] == arrived[new]:
            return 2
        with suppress(NoteError):
            if new.endswith(".md") and layout.in_inbox(new, workspace.config) and not _is_other_day(old, new):
                data = workspace.files.read(new) or b""
                return likeness(inbox.version(old, gone[old]), data) * (peek_status(data) == "processed")
        return 0

    same = {blob: new for new, blob in arrived.items()}
    edited = [new for new, blob in arrived.items() if blob not in gone.values()]
    for old in sorted(gone.keys() & dates.keys()):
        new = same.get(gone[old]) or max(edited, key=partial(alike, old), default="")
        if new and alike(old, new) >= _ALIKE_WITHOUT:
            yield from (Rename(old, new, date) for date in sorted(dates[old]))


def _is_other_day(old: str, new: str) -> bool:
    day, was = written_date(new), written_date(old)
    return bool(day and was and day.readings != was.readings)


def _deleted_and_added(workspace: Workspace, since: str) -> tuple[dict[str, str], dict[str, str]]:
    """The blobs of each, without the wiki's own folders."""
    own = {layout.EVIDENCE, layout.EVENTS, *layout.page_folders(workspace.config)}
    found = [change for change in workspace.changes(since) if not layout.folder_of(change.path, own)]
    deleted = {path: old.blob for path, old, new in found if old and not new}
    return deleted, {path: new.blob for path, old, new in found if new and not old}


class _Search:
    """Pairs folded files that are gone with new ones. Git records no renames, and history may be squashed."""

    def __init__(self, workspace: Workspace, inbox: Inbox) -> None:
        self._workspace, self._inbox = workspace, inbox
        self._lost = inbox.lost_files()

    def moved_files(self, since: str) -> dict[str, str]:
        if not self._lost:
            return {}
        moved: dict[str, str] = {}
        taken = set()
        # A folder's files, or copies, may be equally alike: those that kept their name come first.
        pairs = sorted(self._pairs(since), key=lambda p: (-p[0], _name(p[1]) != _name(p[2]), p[1:]))
        for _, old, new in pairs:
            if old != new and old not in moved and new not in taken and self._inbox.may_be_cited(new):
                moved[old] = new
                taken.add(new)
        # A note whose name was taken, and that went nowhere, was written over.
        while stuck := [old for old, new in moved.items() if new in self._lost and new not in moved]:
            del moved[stuck[0]]
        return moved

    def _pairs(self, since: str) -> Iterator[tuple[float, str, str]]:
        inbox, lost, prefix = self._inbox, self._lost, self._workspace.prefix
        by_blob, by_stamp, by_words = defaultdict(list), defaultdict(list), defaultdict(list)
        unfolded = inbox.unfolded_files()
        for old, record in lost.items():
            by_blob[record.files.get(old)].append(old)
            if old not in inbox.blobs or old in unfolded:
                by_stamp[inbox.stamp_of(record)].append(old)
            if old not in inbox.blobs:
                by_words[record.digest, record.date].append(old)
        for new, blob in (self._moved_out(since) | unfolded).items():
            yield from ((2, old, new) for old in by_blob.get(blob, ()))
        for twin in inbox.folded:  # The copy was folded first, and the original deleted afterwards.
            for old in by_words.get((twin.digest, twin.date), ()):
                if twin.source in inbox.blobs and twin.source not in lost and old == lost[old].source:
                    yield 0, old, twin.source
        states = inbox.states()
        edited = [f for s in states for f in inbox.sources[s] if f in unfolded and unfolded[f] not in by_blob]
        workspace = self._workspace
        wanted = {prefix + file for file in edited if layout.in_inbox(file, workspace.config)}
        places = [prefix + folder for folder in workspace.config.inbox]
        history = last_changes(workspace.repository, workspace.tip, wanted, places, wanted)
        for new in edited:
            stamped = by_stamp.get(stamp, []) if (stamp := inbox.stamp(new)) else []
            change = history.get(prefix + new)
            deleted = (path.removeprefix(prefix) for path in (change.deleted if change else ()))
            for old in {*stamped, *(path for path in deleted if path in lost)}:
                with suppress(NoteError):
                    yield from self._if_alike(old, new, stamped=old in stamped)

    def _if_alike(self, old: str, new: str, *, stamped: bool) -> Iterator[tuple[float, str, str]]:
        inbox, record = self._inbox, self._lost[old]
        score = likeness(inbox.version(old, record.files.get(old, "")), self._workspace.files.read(new))
        day = written_date(new)
        is_other_day = day and day != written_date(old) and record.date not in map(str, day.readings)
        # Saving a retracted note anew is the way to fold a cleaned version.
        is_cleaned = not stamped and inbox.is_retracted(record)
        least = 1 if is_other_day or is_cleaned else _ALIKE_WITH_ITS_STAMP if stamped else _ALIKE_WITHOUT
        if score >= least:
            yield score, old, new

    def _moved_out(self, since: str) -> dict[str, str]:
        """What the last commits added outside the inbox and the wiki's own folders."""
        _, added = _deleted_and_added(self._workspace, since)
        return {p: blob for p, blob in added.items() if not layout.in_inbox(p, self._workspace.config)}


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _move_records(moved: dict[str, str], inbox: Inbox, files: Snapshot, edits: Edits) -> Iterator[Rename]:
    """All leave before any arrives, since one may take the name of another."""
    moving = [(record, paths) for record in inbox.folded if (paths := _new_paths(record, moved, inbox))]
    sidecars = {
        (status_path(old), status_path(new)): sidecar
        for old, new in moved.items()
        if status_path(old) != old and (sidecar := files.read(status_path(old)))
        if _was_left_behind(sidecar, new, files)
    }
    for path in (*(old for old, _ in sidecars), *(evidence_path(r.source, r.unit) for r, _ in moving)):
        edits.write(path, None)
    for (_, path), sidecar in sidecars.items():
        edits.write(path, sidecar)
    for record, paths in moving:
        evidence = stored_evidence(files, record.source, record.unit).moved(paths)
        if twin := edits.read(evidence.path):
            other = read_evidence(evidence.path, twin)
            evidence = replace(evidence.joined(other), files=other.files, stamp=other.stamp)
        edits.write(evidence.path, evidence.to_bytes())
        yield from (Rename(old, new, record.date) for old, new in paths.items())


def _was_left_behind(sidecar: bytes, new: str, files: Snapshot) -> bool:
    if (there := files.read(status_path(new))) is None:
        return True
    original = hashlib.sha256(files.read(new) or b"").hexdigest().encode()
    return status_path(new) != new and original in sidecar and original not in there


def _new_paths(record: Folded, moved: dict[str, str], inbox: Inbox) -> dict[str, str]:
    paths = {old: moved[old] for old in (record.source, *record.files) if old in moved}
    # Where a new note has the old name, only the meeting that the moved file holds goes with it.
    reused = (inbox.blobs.keys() & paths.keys()).difference(moved.values()) if paths else ()
    if not paths or (record.is_overwritten and reused):
        return {}
    if record.source not in (*paths, *inbox.sources):  # A folder goes where its files went.
        first = next(iter(paths.values()))
        paths[record.source] = inbox.source_of(first) or first.rpartition("/")[0]
    return paths


def _repoint(workspace: Workspace, edits: Edits, moves: Moves, only: set[str] | None) -> None:
    names = {rename.old for rename in moves.renames}
    naming = [(p, text) for p, text in pages_and_events(workspace, only) if any(n in text for n in names)]
    hashes = {}  # A correction that waits in a review knows its line by a hash, which covers the citation.
    for path, text in naming:
        if layout.kind_of(path, workspace.config):
            for line in filter(None, map(parse_line, text.splitlines())):
                hashes[line.hash] = line._replace(source=moves.path(line.source, line.date)).hash
            edits.rewrite(path, moves.page)
    for path in (path for path, _ in naming if not layout.kind_of(path, workspace.config)):
        with suppress(NoteError):  # Reading the queue reports a damaged event.
            if event := read_event(path, edits.read(path) or b""):
                candidates = tuple(
                    replace(
                        held,
                        source=moves.path(held.source, event.date),
                        text=moves.sentence(held.text),
                        replaces=hashes.get(held.replaces, held.replaces),
                    )
                    for held in event.candidates
                )
                source = moves.path(event.payload_ref, event.date)
                if (moved := replace(event, payload_ref=source, candidates=candidates)) != event:
                    edits.write(path, moved.to_bytes())
