"""How far the lead-in of a roster reaches."""

from dataclasses import dataclass, field

from wikifold.notes.labels import Label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.roster.entries import read_entry
from wikifold.notes.roster.lists import Habits
from wikifold.notes.roster.shapes import is_likely_person


@dataclass
class Scope:
    """A lead-in, under which lines are expected to be names."""

    kind: Label
    opener: Line
    organisation: str = ""
    inline: bool = False
    """The opener's own line had the names."""
    entries: int = 0
    in_list: bool = False
    habits: Habits = field(default_factory=Habits)

    def covers(self, line: Line, above: Line | None) -> bool:
        """`above` is the line before, if that was part of a roster."""
        opener = self.opener
        if line.kind == "heading":
            return opener.kind == "heading" and line.level > opener.level and not self.inline
        if self.inline:
            return (opener.item and line.depth > opener.depth) or (not line.opens and above is not None)
        if opener.kind == "heading":
            return opener.level < BOLD_LEVEL or not (self.in_list and not line.depth and line.opens)
        if opener.item and opener.depth and line.item and line.depth == opener.depth:
            # Exports from word processors lose a list's nesting.
            is_flat = above is not None and above.depth == line.depth and opener.words.endswith((":", "："))
            return is_flat and any(is_likely_person(who) for who, _ in read_entry(line.words))
        if opener.item and opener.depth:
            return line.depth >= opener.depth
        list_ended = line.starts_list if line.depth == 1 else not line.depth and not line.item
        return line.kind != "rule" and not (self.in_list and list_ended)
