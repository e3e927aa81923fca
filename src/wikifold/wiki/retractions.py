"""What people have retracted, one JSON record a line. It holds hashes, never the words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from wikifold.wiki.layout import RETRACTED, Files
from wikifold.wiki.lines import Line, short_hash
from wikifold.wiki.records import read_records, records_to_bytes


class Retraction(NamedTuple):
    source: str
    """A note's file or folder."""
    date: str
    lines: tuple[str, ...] = ()
    """Hashes of the sentences; none means every sentence."""
    pages: tuple[str, ...] = ()
    """Where they must not stand; none means anywhere."""
    unit: str = ""
    digest: str = ""
    """Set when the note itself is retracted, so that a copy is known too."""


class Retractions:
    def __init__(self, records: Iterable[Retraction] = ()) -> None:
        self.records = list(dict.fromkeys(records))
        self._by_note: dict[tuple[str, str], list[Retraction]] = defaultdict(list)
        for record in self.records:
            self._by_note[record.source, record.date].append(record)
        self._digests = {record.digest for record in self.records if record.digest}
        self._notes = {(record.source, record.unit) for record in self.records if record.digest}

    @classmethod
    def read(cls, files: Files) -> "Retractions":
        return cls(read_records(files.read(RETRACTED), RETRACTED, "retraction", _retraction))

    def bars_note(self, source: str, unit: str, digest: str) -> bool:
        """Whether this is a retracted note, as it was, edited or copied."""
        return digest in self._digests or (source, unit) in self._notes

    def about(self, source: str, date: str) -> list[Retraction]:
        """The records that concern a cited file."""
        places = (source, *map(str, PurePosixPath(source).parents))
        return [record for place in places for record in self._by_note.get((place, date), ())]

    def bars(self, line: Line, *pages: str) -> bool:
        """Whether the line is retracted from one of `pages`, or from any page if none is given."""
        return any(
            (not record.lines or short_hash(line.text) in record.lines)
            and (not (pages and record.pages) or not set(pages).isdisjoint(record.pages))
            for record in self.about(line.source, line.date)
        )

    def named_in(self, text: str) -> bool:
        """A quick test of whether a file can hold anything retracted."""
        return bool(self.records and self._sources.search(text))

    def to_bytes(self) -> bytes:
        return records_to_bytes(self.records)

    @cached_property
    def _sources(self) -> re.Pattern[str]:
        return re.compile("|".join({re.escape(record.source) for record in self.records}))


def _retraction(fields: dict[str, Any]) -> Retraction:
    record = Retraction(**fields)
    return record._replace(lines=tuple(record.lines), pages=tuple(record.pages))
