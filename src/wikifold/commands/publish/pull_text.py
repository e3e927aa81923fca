"""Gathers what a pull request shows. Quotes are stored nowhere, so they are read from the note again."""

from dataclasses import dataclass
from functools import cached_property

from wikifold.commands.publish.host import Host
from wikifold.errors import NoteError
from wikifold.fold.note import passage_hash
from wikifold.forge import WebPages
from wikifold.guard import Guard
from wikifold.notes import Passage, status_path
from wikifold.review.pull_request import Marker, Message, Quote, ReviewText
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.evidence import LineEvidence, stored_evidence
from wikifold.wiki.lines import short_hash
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace

_ENCRYPTED = (
    "This review concerns encrypted files, so nothing of it is repeated here. To read it, run "
    "`wikifold review show {}` in an unlocked clone.\n\n**Merge** to approve, or **close** to decline."
)


@dataclass(frozen=True)
class _Links:
    web: WebPages
    prefix: str
    commit: str
    branch: str

    def view(self, path: str, rows: tuple[int, int] | None = None) -> str:
        return self.web.file_url(self.commit, self.prefix + path, rows)

    def edit(self, path: str) -> str:
        return self.web.edit_url(self.branch, self.prefix + path)


class PullTexts:
    def __init__(self, workspace: Workspace, host: Host) -> None:
        self._workspace, self._web = workspace, host.web
        self._guard = Guard(workspace.config.confidential_terms)

    @cached_property
    def _inbox(self) -> Inbox:
        return Inbox(self._workspace.files, self._workspace.config)

    def message(self, event: Event, marker: Marker) -> Message:
        workspace = self._workspace
        paths = (event.path, event.payload_ref, *(p for c in event.asked for p in (c.page, c.source) if p))
        if workspace.repository.filters.encrypts(workspace.prefix + path for path in paths):
            return Message(f"Review {event.id}", f"{_ENCRYPTED.format(event.id)}\n\n{marker}\n")
        links = _Links(self._web, workspace.prefix, workspace.tip, event.branch)
        try:
            quotes = self._quotes(event, links)
        except NoteError:  # The note has been damaged since its fold, which `check` reports.
            quotes = {}
        return ReviewText(event, quotes, links, workspace.config).message(marker)

    def _quotes(self, event: Event, links: _Links) -> dict[str, Quote]:
        """Only passages that are still word for word what the evidence file vouches for."""
        if any(candidate.reason is Reason.SUMMARY for candidate in event.asked):
            return {}  # Its sentences carry their own citations.
        passages, recorded = self._evidence(event)
        quotes = {}
        for candidate in event.asked:
            record = next((line for line in recorded if _vouches_for(line, candidate)), None)
            same = (
                p for p in passages if record and p.file == record.file and passage_hash(p) == record.passage
            )
            if passage := min(same, key=lambda found: abs(found.start - candidate.start), default=None):
                quotes[candidate.id] = self._quote(candidate, passage, links)
        return quotes

    def _evidence(self, event: Event) -> tuple[list[Passage], list[LineEvidence]]:
        """The masked passages of the event's note, and its evidence file's lines."""
        files, config = self._workspace.files, self._workspace.config
        inbox = self._inbox
        if inbox.source_of(event.payload_ref) is None and files.read(event.payload_ref) is not None:
            inbox = Inbox(files, config, [event.payload_ref])
        source = inbox.source_of(event.payload_ref)
        for note in inbox.read(source)[0].notes if source else ():
            record = inbox.record_of(note, source or "")
            if record and record.date == event.date:
                evidence = stored_evidence(files, record.source, record.unit)
                if evidence.event == event.id:
                    return list(self._guard.mask_note(note).note.passages), list(evidence.lines)
        return [], []

    def _quote(self, candidate: Candidate, passage: Passage, links: _Links) -> Quote:
        delicate = candidate.reason is Reason.JUDGEMENT or passage.held
        text, file = "" if delicate else passage.text, status_path(passage.file)
        if not passage.start:
            return Quote(text, None, links.view(file))
        # Passages are counted from below the front matter, and the forge counts from the top.
        above = frontmatter.parse(decode(self._workspace.files.read(file) or b"", file).text, file).body_line
        first = above + passage.start
        rows = first, first + max(candidate.end - candidate.start, 0)
        return Quote(text, rows, links.view(file, rows))


def _vouches_for(line: LineEvidence, candidate: Candidate) -> bool:
    is_same_sentence = line.line == short_hash(candidate.text)
    return is_same_sentence and (line.file, line.start) == (candidate.source, candidate.start)
