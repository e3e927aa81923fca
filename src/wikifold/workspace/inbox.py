"""The committed inbox: which sources there are, what state each is in, and reading one."""

import datetime
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from wikifold import notes
from wikifold.config import Config
from wikifold.errors import NoteError
from wikifold.git.cache import derive
from wikifold.git.snapshot import LINK, Snapshot
from wikifold.guard import Guard
from wikifold.notes import Note, Source, group_sources, status_path
from wikifold.notes.grouping import slack_private_lists
from wikifold.notes.limits import MAX_FILE_BYTES, MEGABYTE, SPLIT_IT
from wikifold.notes.model import Folded as Folded
from wikifold.notes.model import peek_stamp
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.text.patterns import lazy
from wikifold.wiki import layout
from wikifold.wiki.earlier import EarlierNotes
from wikifold.wiki.evidence import summarise_evidence
from wikifold.wiki.lines import CITATION_PATTERN
from wikifold.wiki.retractions import Retractions

# These would break out of a citation, or cannot be passed to git.
_UNCITABLE = lazy(r"[\x00-\x1f\x7f\ud800-\udfff<>`\\]|\]\(|" + CITATION_PATTERN.strip())
_ARCHIVED = "archived"


class Inbox:
    def __init__(self, files: Snapshot, config: Config, extra: Iterable[str] = ()) -> None:
        """Notes outside the inbox count too if they were folded, or if `extra` names them."""
        self._files, self._config = files, config
        self.folded: list[Folded] = []
        self._by_source: dict[str, list[Folded]] = defaultdict(list)
        self._by_file: dict[str, list[Folded]] = defaultdict(list)
        for record in self._evidence():
            self.remember(record)
        self.blobs = {path: blob for folder in config.inbox for path, blob in files.listing(folder).items()}
        self.sources = sources_among(self.blobs, config)
        self.earlier = self._earlier()
        outside = (path for path in self._by_source if not layout.in_inbox(path, config))
        for path in (*extra, *(path for path in outside if files.read(path) is not None)):
            self.blobs |= files.listing(path) | files.listing(status_path(path))
            self.sources[path] = [path]
        # A Markdown note that is just as its fold left it need not be opened.
        self._intact = {
            file
            for record in self.folded
            for file, blob in record.files.items()
            if self.blobs.get(file) == blob and file.endswith(".md")
        }
        peeked = self._peek()
        self._stamps = {path: stamp for path, (_, stamp) in peeked.items() if stamp}
        self._statuses = dict.fromkeys(self._intact, "processed") | {p: s for p, (s, _) in peeked.items()}

    def remember(self, record: Folded) -> None:
        self.folded.append(record)
        self._by_source[record.source].append(record)
        for file in record.files:
            self._by_file[file].append(record)

    def states(self, among: Iterable[str] = ()) -> dict[str, str]:
        """Each source that needs a look: `pending`, `draft`, or `changed` since it was folded.

        A copy of a folded note is pending, whatever its front matter says.
        """
        states = {}
        for path in among or self.sources:
            if path in self._intact:
                continue
            files = self.sources[path]
            statuses = [self._statuses.get(status_path(file), "pending") for file in files]
            if statuses.count(_ARCHIVED) == len(statuses):
                continue
            if "draft" in statuses or "pending" in statuses:
                states[path] = "draft" if "draft" in statuses else "pending"
            elif any(map(self._has_changed, [path] if path in files else files)):
                states[path] = "changed"
            elif self.folded_alike(path):
                states[path] = "pending"
        return states

    def stamp(self, file: str) -> str:
        return self._stamps.get(status_path(file), "")

    def stamp_of(self, record: Folded) -> str:
        return record.stamp or next((self._old_stamps.get(file, "") for file in record.files), "")

    def folded_alike(self, source: str) -> list[Folded]:
        """For a source that was never folded, the folds whose stamp it bears. It began as one of them."""
        stamp = self.stamp(self.sources[source][0])
        return self._by_stamp.get(stamp, []) if stamp and not self.records(source) else []

    def lost_files(self) -> dict[str, Folded]:
        """Each folded file that is gone, or whose name another file has taken, with its latest fold."""
        if len(self._intact) == len(self._by_file):
            return {}
        lost = self._by_file.keys() - self.blobs.keys()
        changed = filter(self._has_changed, self._by_file.keys() - self._intact - lost)
        lost |= {file for file in changed if status_path(file) == file and not self.stamp(file)}
        return {file: self._latest(file) for file in lost | self._taken_names}

    def unfolded_files(self) -> dict[str, str]:
        """Those that were never folded under the name that they have."""
        paths = self.blobs.keys() - self._by_file.keys() - self._by_source.keys()
        return {path: self.blobs[path] for path in sorted(paths | self._taken_names)}

    @property
    def has_notes_by_hand(self) -> bool:
        """Whether any is marked as processed without evidence."""
        done = (path for path, status in self._statuses.items() if status == "processed")
        return any(path not in self._by_file and not path.endswith(layout.SIDECAR) for path in done)

    def may_be_cited(self, path: str) -> bool:
        return not _UNCITABLE.search(path) and Guard(self._config.confidential_terms).mask_path(path) == path

    def version(self, file: str, blob: str) -> bytes | None:
        """None if Git no longer has it, as after a rewrite of history."""
        repository = self._files.repository
        has_it = re.fullmatch("[0-9a-f]{40,64}", blob) and repository.resolve(blob)
        return repository.content(self._files.prefix + file, blob) if has_it else None

    def as_folded(self, record: Folded) -> dict[str, bytes]:
        """Its files as the fold left them, with today's sidecars. Only a run's last meeting lists them."""
        later = (r for r in self._by_source[record.source] if r.files and r.date >= record.date)
        files = record.files or min(later, key=lambda r: r.date, default=record).files
        found = {status_path(file): self._files.read(status_path(file)) for file in files}
        found |= {file: self.version(file, blob) for file, blob in files.items()}
        is_whole = all(found[file] is not None for file in files)
        return {path: data for path, data in found.items() if data is not None} if is_whole else {}

    def is_archived(self, source: str) -> bool:
        marks = (status_path(file) for file in self.sources[source])
        return any(_is_archived(self._files.read(mark) or b"") for mark in marks if mark in self.blobs)

    def is_retracted(self, record: Folded) -> bool:
        return self.retractions.bars_note(record.source, record.unit, record.digest)

    def source_of(self, path: str) -> str | None:
        if path in self.sources:
            return path
        holding = (s for s, files in self.sources.items() if path in (*files, *map(status_path, files)))
        return next(holding, None)

    def records(self, source: str) -> list[Folded]:
        """Every earlier fold of this source or of one of its files."""
        files = [source] if source in self.sources[source] else self.sources[source]
        found = (
            *self._by_source.get(source, ()),
            *(r for f in files for r in (*self._by_file.get(f, ()), *self._by_source.get(f, ()))),
        )
        return list({(record.source, record.unit): record for record in found}.values())

    def record_of(self, note: Note, source: str) -> Folded | None:
        """The earlier fold of this note. Rolling minutes began as one meeting, folded as a whole file."""
        records = [record for record in self.records(source) if not record.is_overwritten]
        if note.path != source and not note.unit:  # One of a folder's separate meetings.
            records = [record for record in records if record.source == note.path]
        same = [r for r in records if r.unit == note.unit and (r.source == note.path or not note.unit)]
        date = note.date.isoformat()
        other_form = (r for r in records if bool(r.unit) != bool(note.unit))
        whole = [r for r in other_form if r.digest == note.digest or r.date == date == (r.unit or note.unit)]
        record = next(iter(same + whole), None)
        if record is None:
            return None
        if self.is_retracted(record):  # Taking the secret out is no edit that calls for a refold.
            return record._replace(digest=note.digest, date=date, header="")
        # A better reading of the same file is no edit.
        return record._replace(header="") if self._is_as_folded(record) else record

    def contents(self, source: str) -> dict[str, bytes]:
        """A source's files and sidecars, once they are known to be fit to read and to cite."""
        members = self.sources[source]
        wanted = {
            path: self.blobs[path]
            for file in members
            for path in (file, status_path(file), *slack_private_lists(file))
            if path in self.blobs
        }
        guard = Guard(self._config.confidential_terms)
        for path, blob in wanted.items():
            guard.check_path(path)
            if _UNCITABLE.search(path):
                problem = "its name holds a character that a citation cannot"
                raise NoteError(problem, "rename this note", path=_UNCITABLE.sub("?", path))
            if blob == LINK:
                fix = "commit the file itself"
                raise NoteError("it is a symlink, which is never followed", fix, path=path)
        for path, size in self._files.sizes(wanted).items():
            if size > MAX_FILE_BYTES:
                problem = f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB"
                raise NoteError(problem, SPLIT_IT, path=path)
        return dict(self._files.read_all(wanted))

    def read(self, source: str, today: datetime.date | None = None) -> tuple[Source, dict[str, bytes]]:
        contents = self.contents(source)
        return self.parse(source, contents, today), contents

    def parse(self, source: str, contents: dict[str, bytes], today: datetime.date | None = None) -> Source:
        """A note with no date of its own keeps the one it was folded under, or else gets `today`."""
        every = self.records(source) if source in self.sources else self._by_source[source]
        records = [record for record in every if not record.is_overwritten]
        whole = [record for record in records if not record.unit]
        # Several belong to the separate meetings of a folder, which have their dates written in.
        dated = whole if len(whole) == 1 else [r for r in records if r.unit.startswith(f"{r.date}-0")]
        fallback = datetime.date.fromisoformat(dated[0].date) if dated else today or datetime.date.today()
        read = notes.read_source(
            source, contents, fallback_date=fallback, date_order=self._config.date_order, folded=records
        )
        return replace(read, notes=tuple(map(self._unless_retracted, read.notes)))

    def _latest(self, file: str) -> Folded:
        return max(self._by_file[file], key=lambda record: (not record.is_overwritten, record.date))

    @cached_property
    def _taken_names(self) -> set[str]:
        """The folded files that hold another folded file's bytes or stamp, as after a swap of names."""
        changed = list(filter(self._has_changed, (self._by_file.keys() & self.blobs.keys()) - self._intact))
        folded = {blob for record in self.folded for blob in record.files.values()} if changed else set()
        return {
            file
            for file in changed
            if self.blobs[file] in folded
            or self.stamp(file) not in ("", *map(self.stamp_of, self._by_file[file]))
        }

    @cached_property
    def _by_stamp(self) -> dict[str, list[Folded]]:
        found = defaultdict(list)
        for record in self.folded:
            found[self.stamp_of(record)].append(record)
        return found

    @cached_property
    def _old_stamps(self) -> dict[str, str]:
        """Evidence of format 1 has no stamp, so it is read from the note as it was folded, or its sidecar."""
        blobs = {file: blob for r in self.folded if not r.stamp for file, blob in r.files.items()}
        marked = {file: blob for file, blob in blobs.items() if status_path(file) == file}

        def read(paths: list[str]) -> Iterator[tuple[str, Any]]:
            for path in paths:
                with suppress(NoteError):
                    yield path, peek_stamp(self.version(path, marked[path]) or b"")

        stamps = derive(self._files.repository.cache_dir / "stamps", marked, read)
        return {file: self.stamp(file) for file in blobs} | stamps

    @cached_property
    def retractions(self) -> Retractions:
        return Retractions.read(self._files)

    def _unless_retracted(self, note: Note) -> Note:
        if not self.retractions.bars_note(note.path, note.unit, note.digest):
            return note
        return replace(note, attributes=note.attributes | {"skipped": "it was retracted"})

    def _earlier(self) -> set[str]:
        """The sources that were there before their folder became an inbox, and have not been folded."""
        listed = EarlierNotes(self._files.read(layout.EARLIER))
        return {
            source
            for source, files in self.sources.items()
            if all(listed.has(file, self.blobs[file]) for file in files) and not self.records(source)
        }

    def _is_as_folded(self, record: Folded) -> bool:
        return bool(record.files) and self._intact.issuperset(record.files)

    def _has_changed(self, file: str) -> bool:
        records = self._by_file.get(file)
        return bool(records) and all(record.files[file] != self.blobs[file] for record in records or ())

    def _evidence(self) -> Iterator[Folded]:
        files = self._files.listing(layout.EVIDENCE)
        listed = {path: blob for path, blob in files.items() if path.endswith(".json") and blob != LINK}

        def read(paths: list[str]) -> Iterator[tuple[str, Any]]:
            for path, data in self._files.read_all({path: listed[path] for path in paths}):
                yield path, summarise_evidence(data)

        stored = derive(self._files.repository.cache_dir / "evidence", listed, read)
        return (Folded(*fields) for fields in stored.values() if fields)

    def _peek(self) -> dict[str, tuple[str, str]]:
        """The status and stamp of each note that is not known by its evidence."""
        paths = (path for path in self.blobs if path not in self._intact and status_path(path) == path)
        unknown = {path: self.blobs[path] for path in paths if self.blobs[path] != LINK}

        def read(paths: list[str]) -> Iterator[tuple[str, Any]]:
            sizes = self._files.sizes({path: unknown[path] for path in paths})
            yield from ((path, ("pending", "")) for path in paths if sizes[path] > MAX_FILE_BYTES)
            readable = {path: unknown[path] for path in paths if sizes[path] <= MAX_FILE_BYTES}
            # A locked note counts as pending, and its fold says why it cannot be read.
            for path, data in self._files.read_all(readable, or_skip=True):
                yield path, (_ARCHIVED if _is_archived(data) else notes.peek_status(data), peek_stamp(data))

        return derive(self._files.repository.cache_dir / "peeked", unknown, read)


def sources_among(paths: Collection[str], config: Config) -> dict[str, list[str]]:
    """Each source in an inbox, with its files. Grouping takes a path's first folder for the inbox."""
    sources: dict[str, list[str]] = {}
    for folder in config.inbox:
        above = folder[: folder.rfind("/") + 1]
        grouped = group_sources(path[len(above) :] for path in paths if path.startswith(f"{folder}/"))
        sources |= {above + source: [above + file for file in files] for source, files in grouped.items()}
    return sources


def likeness(old: bytes | None, new: bytes | None) -> float:
    """Of two versions of a text below their front matter: 1 if they are the same or the first only grew."""
    from rapidfuzz.distance import Indel

    was, now = (frontmatter.parse(decode(data or b"").text).body.split() for data in (old, new))
    return 1.0 if was and now[: len(was)] == was else Indel.normalized_similarity(was, now) * bool(was)


def citable(files: Snapshot, source: str, config: Config) -> bool:
    """Whether the file or folder that a line cites is there."""
    if any(source in files.listing(folder) for folder in config.inbox):
        return True
    return not source.startswith(("/", "..")) and bool(files.listing(source))


def _is_archived(data: bytes) -> bool:
    if b"archived" not in data and b"\0" not in data[:4]:  # UTF-16 must be decoded to tell.
        return False
    try:
        return frontmatter.parse(decode(data).text).string("archived").lower() in ("true", "yes")
    except NoteError:
        return False
