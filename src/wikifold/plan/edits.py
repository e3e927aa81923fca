"""Collects the changes of one Plan on top of the committed wiki."""

from collections.abc import Callable

from wikifold.config import Config, Kind
from wikifold.errors import NoteError
from wikifold.guard import Guard
from wikifold.plan.model import Plan, PlannedLine
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.events import Event
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import Line
from wikifold.wiki.log import with_block
from wikifold.wiki.sections import Outline, outline_of


class Edits:
    def __init__(self, files: Files, config: Config) -> None:
        self._files, self._config = files, config
        self._before: dict[str, bytes | None] = {}
        self.writes: dict[str, bytes | None] = {}
        self.appended: list[PlannedLine] = []
        self.approved: set[str] = set()
        self.copied_from: set[str] = set()
        self.relinked: set[str] = set()
        self.guard = Guard(config.confidential_terms)
        self.events: dict[str, Event] = {}

    def plan(self, action: str, message: str) -> Plan:
        return Plan(
            action,
            message,
            self.writes,
            appended=tuple(self.appended),
            approved=frozenset(self.approved),
            events=tuple(self.events.values()),
            copied_from=frozenset(self.copied_from),
            relinked=frozenset(self.relinked),
        )

    def read(self, path: str) -> bytes | None:
        return self.writes[path] if path in self.writes else self._committed(path)

    def write(self, path: str, data: bytes | None) -> None:
        if data == self._committed(path):
            self.writes.pop(path, None)
        else:
            self.writes[path] = data

    def rewrite(self, path: str, change: Callable[[str], str]) -> None:
        """Change a file's text, keeping its encoding."""
        decoded = decode(self.read(path) or b"", path)
        self.write(path, decoded.encode(change(decoded.text)))

    def outline(self, page: str) -> Outline:
        return outline_of(self.read(page) or b"", page)

    def has_log(self, page: str) -> bool:
        return self.outline(page).section(self.kind(page).log_sections) is not None

    def lines(self, page: str) -> list[Line]:
        return [line for _, line in self.outline(page).lines(self.kind(page).log_sections)]

    def append(self, page: str, *lines: Line, reason: str = "existing page") -> None:
        text = self.outline(page).with_lines(self.kind(page).log_sections, lines)
        if text is None:
            raise NoteError("it has no log section", "add one", path=page)
        self.rewrite(page, lambda _: text)
        self.appended += [PlannedLine(page, line, reason=reason) for line in lines]

    def remove(self, page: str, unwanted: Callable[[Line], bool]) -> list[Line]:
        """Take lines out of a log section. Only a person's decision may lead here."""
        outline = self.outline(page)
        gone = {row: line for row, line in outline.lines(self.kind(page).log_sections) if unwanted(line)}
        if gone:
            kept = "".join(text for row, text in enumerate(outline.rows) if row not in gone)
            self.rewrite(page, lambda _: kept)
            self.approved.add(page)
        return list(gone.values())

    def log(self, block: str) -> None:
        self.write(layout.LOG, with_block(self.read(layout.LOG), block))

    def store(self, event: Event) -> None:
        """Write an event to the queue while it is open, and to the processed folder once it is not."""
        for folder in layout.EVENT_FOLDERS:
            path = f"{folder}/{event.id}.md"
            self.write(path, event.to_bytes() if path == event.path else None)
        self.keep_queue()
        self.events[event.id] = event

    def keep_queue(self) -> None:
        self.write(layout.QUEUE_KEEP, self.read(layout.QUEUE_KEEP) or layout.KEEP_CONTENT)

    def kind(self, page: str) -> Kind:
        kind = layout.kind_of(page, self._config)
        if kind is None:
            fix = "name a Markdown file in one of its folders"
            raise NoteError("not a page of this wiki", fix, path=page)
        return kind

    def _committed(self, path: str) -> bytes | None:
        if path not in self._before:
            self._before[path] = self._files.read(path)
        return self._before[path]
