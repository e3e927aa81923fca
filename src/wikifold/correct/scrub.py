"""Takes what is retracted out of pages, events and the log."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from wikifold.config import THEMES
from wikifold.errors import NoteError
from wikifold.fold.entries import is_entry
from wikifold.plan.edits import Edits
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.events import Candidate, Event, Reason, read_event
from wikifold.wiki.index import with_summary_cell, without_row
from wikifold.wiki.lines import Line
from wikifold.wiki.log import repeats_a_line, with_gists
from wikifold.wiki.pages import read_page
from wikifold.wiki.renames import Moves, read_renames
from wikifold.wiki.retractions import Retractions
from wikifold.wiki.summary import Citation, citations, lead_sentence, uncited, without_cited

_NO_GIST = "(retracted)"


@dataclass
class Removed:
    lines: list[tuple[str, Line]] = field(default_factory=list)
    held: list[tuple[str, str]] = field(default_factory=list)
    """The page and sentence of each line that an event held."""
    sentences: list[tuple[str, str]] = field(default_factory=list)
    """Of summaries and details, standing or proposed."""
    gists: int = 0
    pages: list[str] = field(default_factory=list)
    """Entry pages that held nothing else. They are deleted, as their names repeat the retracted words."""
    emptied: list[str] = field(default_factory=list)

    @property
    def texts(self) -> set[str]:
        return {line.text for _, line in self.lines} | {text for _, text in (*self.held, *self.sentences)}


@dataclass
class Scrubber:
    edits: Edits
    retractions: Retractions
    removed: Removed = field(default_factory=Removed)

    def file(self, path: str, text: str) -> None:
        """A page or an event, with its text."""
        if not self.retractions.named_in(text):
            return
        if layout.is_event(path):
            with suppress(NoteError):  # Reading the queue reports a damaged event.
                self._event(path)
        else:
            self._page(path)

    def _page(self, path: str) -> None:
        edits, kind, before = self.edits, self.edits.kind(path), self._text(path)
        # A reviewer may have renamed the draft that held the line.
        drafted_as = read_page(path, edits.read(path) or b"", kind).drafted[1:]
        lines = edits.remove(path, lambda line: self.retractions.bars(line, path, *drafted_as))
        text, sentences = without_cited(
            self._text(path), lambda citation: self._taints(citation, kind.name, path, *drafted_as)
        )
        if not (lines or sentences):
            return
        edits.rewrite(path, lambda _: text)
        edits.approved.add(path)
        self.removed.lines += [(path, line) for line in lines]
        self.removed.sentences += [(path, sentence) for sentence in sentences]
        index, slug = layout.index_path(kind), layout.slug_of(path)
        if is_entry(kind.name) and drafted_as and self._is_bare(path):
            edits.write(path, None)
            self.removed.pages.append(path)
        elif not edits.lines(path):
            self.removed.emptied.append(path)
        if edits.read(index) is None:
            return
        if path in self.removed.pages:
            edits.rewrite(index, lambda rows: without_row(rows, slug))
        else:
            old, new = lead_sentence(before), lead_sentence(text)
            edits.rewrite(index, lambda rows: with_summary_cell(rows, slug, old, new))

    def _event(self, path: str) -> None:
        event = read_event(path, self.edits.read(path) or b"")
        if event is None:
            return
        kept = tuple(filter(None, (self._candidate(candidate, event) for candidate in event.candidates)))
        cleaned = replace(event, candidates=kept, gist=self._gist(event.gist, event.payload_ref, event.date))
        if cleaned == event:
            return
        if all(self.edits.read(f"{folder}/{event.id}.md") for folder in (layout.QUEUE, layout.PROCESSED)):
            self.edits.write(path, cleaned.to_bytes())  # Settling will join the two.
        else:
            self.edits.store(cleaned)

    def log(self) -> None:
        moves = Moves(read_renames(self.edits.read(layout.RENAMED)))

        def cleaned(gist: str, source: str, date: str) -> str:
            """Old blocks keep a note's old name."""
            return self._gist(self._gist(gist, source, date), moves.path(source, date), date)

        if self.edits.read(layout.LOG):
            self.edits.rewrite(layout.LOG, lambda text: with_gists(text, cleaned))

    def _candidate(self, candidate: Candidate, event: Event) -> Candidate | None:
        if candidate.reason is Reason.SUMMARY:
            kept = []
            for sentence in candidate.text.split("\n"):
                if not any(self._taints(c, candidate.kind, candidate.page) for c in citations(sentence)):
                    kept.append(sentence)
                elif candidate.open:
                    self.removed.sentences.append((candidate.page, uncited(sentence)))
            return replace(candidate, text="\n".join(kept)) if kept else None
        line = event.line(candidate)
        if not self.retractions.bars(line):
            details = (
                text for text in candidate.details if not self.retractions.bars(line._replace(text=text))
            )
            return replace(candidate, details=tuple(details))
        if candidate.open:
            self.removed.held.append((candidate.page, candidate.text))
        return None

    def _taints(self, citation: Citation, kind: str, *pages: str) -> bool:
        """A theme's summary may rest on a line of any page, by its note's tag."""
        return any(
            kind == THEMES or not record.pages or not set(pages).isdisjoint(record.pages)
            for record in self.retractions.about(*citation)
        )

    def _gist(self, gist: str, source: str, date: str) -> str:
        if not self._is_retracted_gist(gist, source, date):
            return gist
        self.removed.gists += 1
        return _NO_GIST

    def _is_retracted_gist(self, gist: str, source: str, date: str) -> bool:
        """A gist is one of the note's lines, perhaps after a name. A folder's line cites a file in it."""
        if gist == _NO_GIST or not repeats_a_line(gist):
            return False
        files = {r.source for r in self.retractions.records if f"{r.source}/".startswith(f"{source}/")}
        return any(
            self.retractions.bars(Line(date, "", text, file))
            for text in (gist, gist.partition(": ")[2])
            for file in files
        )

    def _is_bare(self, path: str) -> bool:
        outline = self.edits.outline(path)
        filled = {row for row, text in enumerate(outline.rows) if text.strip()}
        return filled <= outline.hidden | {heading.row for heading in outline.headings} and not any(
            text.startswith(("```", "~~~")) for text in outline.rows
        )

    def _text(self, path: str) -> str:
        return decode(self.edits.read(path) or b"", path).text
