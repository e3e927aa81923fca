"""Gives pages the lines that a note would have given them, had they existed when it was folded."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from wikifold.fold.note import ReadNote, line_evidence, placer_for
from wikifold.fold.place import Placement
from wikifold.fold.resolve import Resolver
from wikifold.plan.edits import Edits
from wikifold.plan.model import PlannedLine
from wikifold.wiki.events import Event, Reason, State
from wikifold.wiki.evidence import Evidence
from wikifold.wiki.layout import folder_of, page_folders, slug_of
from wikifold.wiki.lines import Line, short_hash
from wikifold.wiki.retractions import Retractions


@dataclass
class Backfiller:
    edits: Edits
    resolver: Resolver
    retractions: Retractions
    pages: Collection[str]
    unsure: list[tuple[str, str]] = field(default_factory=list)
    """The page and note of each match that a fold would have asked about."""

    def add(self, read: ReadNote, evidence: Evidence, event: Event | None) -> list[PlannedLine]:
        note, edits = read.note, self.edits
        placer = placer_for(note, self.resolver, edits)
        had, start, added = (
            self._had_their_turn(evidence, event, placer.identifier.scopes),
            len(edits.appended),
            [],
        )
        placements = placer.place([claim for claim in read.extraction.claims if claim.text])
        lines = [(each, Line(evidence.date, evidence.title, each.text, each.source)) for each in placements]
        wanted = [(each, line) for each, line in lines if each.page in self.pages and each.page not in had]
        new = [(each, line) for each, line in wanted if not self._is_known(each, line, evidence, event)]
        for placement, line in new:
            # The match limit guards a fold that nobody watches; this one was asked for.
            if placement.reason in (None, Reason.OVER_LIMIT):
                edits.append(placement.page, line, reason="backfill")
                added.append(line_evidence(placement))
            elif placement.reason is Reason.UNCERTAIN and (placement.page, note.path) not in self.unsure:
                self.unsure.append((placement.page, note.path))
        if added:
            edits.write(evidence.path, replace(evidence, lines=(*evidence.lines, *added)).to_bytes())
        return edits.appended[start:]

    def _had_their_turn(self, evidence: Evidence, event: Event | None, scopes: tuple[str, ...]) -> set[str]:
        """Pages that got or were offered a line from the note. If it is not there, someone decided so."""
        resolver, held = self.resolver, event.candidates if event else ()
        had = {line.page for line in evidence.lines} | {candidate.page for candidate in held}
        named = [(c.name, c.kind, c.handle) for c in held if c.name]
        for gone in (path for path in had if path and resolver.catalog.page(path) is None):
            named += [
                (slug_of(gone), k.name, "") for k in resolver.config.kinds if gone.startswith(f"{k.folder}/")
            ]
        return had | {page.path for name in named for page in resolver.exact(*name, *scopes)}

    def _is_known(self, placement: Placement, line: Line, evidence: Evidence, event: Event | None) -> bool:
        if self.retractions.bars(line):
            return True
        cited = {evidence.source, placement.source, *evidence.files}
        if any(
            old.source in cited and old.date == line.date and (not evidence.unit or old.title == line.title)
            for old in self.edits.lines(placement.page)
        ):
            return True
        # The same sentence once stood on a page that is gone: this may be that page, renamed by hand.
        never_made = {c.page for c in (event.candidates if event else ()) if c.state is not State.FOLDED}
        folder = folder_of(placement.page, page_folders(self.resolver.config))
        return any(
            old.line == short_hash(line.text)
            and old.page.startswith(f"{folder}/")
            and old.page not in never_made
            and self.resolver.catalog.page(old.page) is None
            for old in evidence.lines
        )
