"""Where a note's text came from: the version that was folded, or the note that it is a copy of."""

import datetime
from contextlib import suppress
from dataclasses import dataclass

from wikifold.errors import NoteError
from wikifold.fold.changes import header_hash
from wikifold.git.commits import AUTHOR
from wikifold.notes import Note, Source, status_path
from wikifold.notes.dates import written_date
from wikifold.notes.grouping import SIDECAR
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.evidence import Evidence
from wikifold.workspace.inbox import Folded, Inbox, likeness
from wikifold.workspace.workspace import Workspace

_INFERRED = ("source_type", "title", "date", "participants")


@dataclass(eq=False, repr=False)
class Origins:
    workspace: Workspace
    inbox: Inbox

    def reading(self, record: Folded, contents: dict[str, bytes] | None = None) -> Note | None:
        """The note as it was folded, read as notes are read today. None if that version is lost."""
        with suppress(NoteError):
            if contents := contents or self.inbox.as_folded(record):
                notes = self.inbox.parse(self._source(record, contents), contents).notes
                return next((note for note in notes if note.digest == record.digest), None)
        return None

    def same_header(self, old: Note, note: Note, record: Folded) -> bool:
        """An earlier release hashed its own reading of the roster, so the two versions are compared."""
        contents, workspace = self.inbox.as_folded(record), self.workspace
        for path in [path for path in contents if path.endswith(SIDECAR)]:
            commit = self._last("%H", path, f"--author={AUTHOR[1]}")
            blob = commit and workspace.repository.resolve(f"{commit}:{workspace.prefix}{path}")
            contents[path] = self.inbox.version(path, blob or "") or b""
        return header_hash(self.reading(record, contents) or old) == header_hash(note)

    def was_undone(self, evidence: Evidence) -> bool:
        """Whether someone reverted the fold of what the note had gained. It must not come back unasked."""
        return self._last("%s", evidence.path).startswith('Revert "Refold ')

    def _last(self, shown: str, path: str, *filters: str) -> str:
        workspace = self.workspace
        log = ("log", "-1", f"--format={shown}", *filters, workspace.tip)
        return workspace.repository.text("--literal-pathspecs", *log, "--", workspace.prefix + path)

    def original_of(self, source: str, contents: dict[str, bytes]) -> Folded | None:
        """Notes that were committed together share a stamp, so the most alike of them is taken."""

        def alike(record: Folded) -> float:
            with suppress(NoteError):
                old = self.inbox.as_folded(record)
                shared = len(_written(old) & _written(contents))
                return shared + likeness(_carrier(old), _carrier(contents))
            return 0

        return max(self.inbox.folded_alike(source), key=alike, default=None)

    def afresh(
        self,
        source: str,
        contents: dict[str, bytes],
        record: Folded,
        today: datetime.date,
        *,
        keep_stamp: bool = False,
    ) -> tuple[Source, dict[str, bytes]]:
        """Read without what the fold of `record` wrote back into the front matter, which may be stale."""
        from wikifold.notes.status import without_fields

        old = self.inbox.as_folded(record)
        untouched = {key for key, _ in _written(old) & _written(contents)}
        stale = self._inferred(record, old) & untouched
        if _is_redated(source, record.source) and likeness(_carrier(old), _carrier(contents)) < 1:
            stale |= {"date"} & untouched
        stale |= {"source_type_inferred"} if "source_type" in stale else set()
        stale |= set() if keep_stamp else {"processed_at", "processed_by"}
        fresh = without_fields(contents, stale) if stale else contents
        return self.inbox.parse(source, fresh, today), fresh

    def _inferred(self, record: Folded, old: dict[str, bytes]) -> set[str]:
        """The fields that say only what the note would say without them."""
        from wikifold.notes import read_source
        from wikifold.notes.status import without_fields

        note, stamp = self.reading(record, old), self.inbox.stamp_of(record)
        if note is None:
            return set()
        with suppress(NoteError, ValueError):
            bare = read_source(
                self._source(record, old),
                without_fields(old, (*_INFERRED, "processed_by")),
                fallback_date=datetime.date.fromisoformat(stamp[:10] or record.date),
                date_order=self.workspace.config.date_order,
            ).notes[0]
            return {key for key in _INFERRED if getattr(bare, key) == getattr(note, key)}
        return set()

    def _source(self, record: Folded, contents: dict[str, bytes]) -> str:
        """One of a folder's rolling minutes or separate meetings may have been read with the whole folder."""
        several = record.source in contents and sum(not path.endswith(SIDECAR) for path in contents) > 1
        return (self.inbox.source_of(record.source) or record.source) if several else record.source


def _is_redated(copy: str, original: str) -> bool:
    """Whether a copy's name gives a date that the original's does not. Its copied `date` is then stale."""
    now, was = (written_date(path.rpartition("/")[2]) for path in (copy, original))
    return now is not None and (was is None or now.readings != was.readings)


def _carrier(contents: dict[str, bytes]) -> bytes | None:
    return next((data for path, data in sorted(contents.items()) if status_path(path) == path), None)


def _written(contents: dict[str, bytes]) -> set[tuple[str, str]]:
    texts = (decode(data, path).text for path, data in contents.items() if status_path(path) == path)
    fields = [frontmatter.parse(text).fields for text in texts]
    return {(key, repr(each[key])) for each in fields for key in _INFERRED if key in each}
