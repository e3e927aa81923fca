"""Gives pages the lines that a note would have given them, had they existed when it was folded."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from wikifold.fold.note import ReadNote, line_evidence, series_of
from wikifold.fold.resolve import Resolver
from wikifold.fold.route import Routed, Router
from wikifold.fold.subjects import Selection
from wikifold.guard import Guard
from wikifold.plan.edits import Edits
from wikifold.plan.model import PlannedLine
from wikifold.wiki.events import Event, Reason, State
from wikifold.wiki.evidence import Evidence
from wikifold.wiki.layout import slug_of
from wikifold.wiki.lines import Line, short_hash
from wikifold.wiki.retractions import Retractions


@dataclass
class Backfiller:
    edits: Edits
    resolver: Resolver
    guard: Guard
    retractions: Retractions
    pages: Collection[str]
    unsure: list[tuple[str, str]] = field(default_factory=list)
    """The page and note of each match that a fold would have asked about."""

    def add(self, read: ReadNote, evidence: Evidence, event: Event | None) -> list[PlannedLine]:
        note, edits = read.note, self.edits
        router = Router(self.resolver, edits, self.guard, series_of(note, self.guard))
        proposals = Selection(note, self.resolver).proposals(read.extraction.claims)
        had, start, added = self._had_their_turn(evidence, event, router.series), len(edits.appended), []
        for way in router.route([proposal for proposal in proposals if proposal.text]):
            line = Line(evidence.date, evidence.title, way.text, way.source)
            if way.page not in self.pages or way.page in had or self._is_known(way, line, evidence, event):
                continue
            # The match limit guards a fold that nobody watches; this one was asked for.
            if way.reason in (None, Reason.OVER_LIMIT):
                edits.append(way.page, line, "backfill")
                added.append(line_evidence(way))
            elif way.reason is Reason.UNCERTAIN:
                self.unsure.append((way.page, note.path))
        if added:
            edits.write(evidence.path, replace(evidence, lines=(*evidence.lines, *added)).to_bytes())
        return edits.appended[start:]

    def _had_their_turn(self, evidence: Evidence, event: Event | None, series: str) -> set[str]:
        """Pages that got or were offered a line from the note. If it is not there, someone decided so."""
        resolver, held = self.resolver, event.candidates if event else ()
        had = {line.page for line in evidence.lines} | {candidate.page for candidate in held}
        named = [(c.name, c.kind, c.handle) for c in held if c.name]
        for gone in (path for path in had if path and resolver.catalog.page(path) is None):
            named += [
                (slug_of(gone), k.name, "") for k in resolver.config.kinds if gone.startswith(f"{k.folder}/")
            ]
        return had | {page.path for name in named for page in resolver.exact(*name, series)}

    def _is_known(self, way: Routed, line: Line, evidence: Evidence, event: Event | None) -> bool:
        if self.retractions.bars(line):
            return True
        cited = {evidence.source, way.source, *evidence.files}
        if any(
            old.source in cited and (not evidence.unit or old.note_key == line.note_key)
            for old in self.edits.lines(way.page)
        ):
            return True
        # The same sentence once stood on a page that is gone: this may be that page, renamed by hand.
        never_made = {c.page for c in (event.candidates if event else ()) if c.state is not State.FOLDED}
        folder = way.page.partition("/")[0]
        return any(
            old.line == short_hash(line.text)
            and old.page.startswith(f"{folder}/")
            and old.page not in never_made
            and self.resolver.catalog.page(old.page) is None
            for old in evidence.lines
        )
