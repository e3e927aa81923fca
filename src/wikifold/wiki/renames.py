"""Where renamed notes went, one JSON record a line, and how a page's citations follow them."""

from collections.abc import Iterable
from typing import NamedTuple

from wikifold.wiki.layout import RENAMED
from wikifold.wiki.lines import citation, parse_line, rewritten
from wikifold.wiki.records import read_records
from wikifold.wiki.sections import VERIFIED, Outline
from wikifold.wiki.summary import citations, with_rows_changed


class Rename(NamedTuple):
    old: str
    new: str
    date: str
    """The note's date, since its old name may be used again. Empty for every date."""


def read_renames(data: bytes | None) -> list[Rename]:
    return read_records(data, RENAMED, "rename", lambda fields: Rename(**fields))


class Moves:
    def __init__(self, renames: Iterable[Rename]) -> None:
        self.renames = tuple(renames)
        self._new = {(old, date): new for old, new, date in self.renames}

    def path(self, old: str, date: str) -> str:
        return self._new.get((old, date)) or self._new.get((old, ""), old)

    def sentence(self, text: str) -> str:
        """One of a summary, which cites notes with their dates."""
        for source, date in citations(text):
            text = text.replace(citation(f"{source}, {date}"), citation(f"{self.path(source, date)}, {date}"))
        return text

    def page(self, text: str) -> str:
        """Verified facts are never written, not even for this."""
        outline = Outline(text)
        verified = outline.section(VERIFIED) or ()
        rows = (row if at in verified else self._row(row) for at, row in enumerate(outline.rows))
        changed = {at: row for at, row in enumerate(rows) if row != outline.rows[at]}
        # Two clones may each have folded the note, under its two names.
        staying = (row for at, row in enumerate(outline.rows) if at not in changed)
        standing = set(filter(None, map(parse_line, staying))) if changed else set()
        twins = {at: "" for at, row in changed.items() if parse_line(row) in standing}
        return with_rows_changed(outline.rows, changed | twins)

    def _row(self, row: str) -> str:
        if (line := parse_line(row)) is None:
            return self.sentence(row)
        moved = self.path(line.source, line.date)
        return row if moved == line.source else rewritten(row, source=moved)
