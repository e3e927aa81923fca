"""Gathers what a pull request shows."""

from wikifold.commands.publish.host import Host
from wikifold.commands.review.passages import Passages
from wikifold.forge import WebPages
from wikifold.frozen import frozen
from wikifold.notes import Passage, status_path
from wikifold.review.pull_request import Marker, Message, Quote, ReviewText
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.workspace.workspace import Workspace

_ENCRYPTED = (
    "This review concerns encrypted files, so nothing of it is repeated here. To read it, run "
    "`wikifold review show {}` in an unlocked clone.\n\n**Merge** to approve, or **close** to decline."
)


@frozen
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
        self._passages = Passages(workspace)

    def message(self, event: Event, marker: Marker) -> Message:
        workspace = self._workspace
        paths = (event.path, event.payload_ref, *(p for c in event.asked for p in (c.page, c.source) if p))
        if workspace.repository.filters.encrypts(workspace.prefix + path for path in paths):
            return Message(f"Review {event.id}", f"{_ENCRYPTED.format(event.id)}\n\n{marker}\n")
        links = _Links(self._web, workspace.prefix, workspace.tip, event.branch)
        found = self._passages.of(event)
        quotes = {c.id: self._quote(c, found[c.id][0], links) for c in event.asked if c.id in found}
        return ReviewText(event, quotes, links, workspace.config).message(marker)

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
