"""Gathers the lines that a summary is made from: a page's own, and for a theme those of its tag."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from wikifold.config import PEOPLE, THEMES
from wikifold.correct.summarise import Material, says_something
from wikifold.errors import NoteError
from wikifold.fold.note import public_title
from wikifold.guard import Guard, judgement_call
from wikifold.names import name_key
from wikifold.notes import Note, status_path
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.verify.framing import own_words
from wikifold.verify.safety import hazard
from wikifold.wiki import layout
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import find_event
from wikifold.wiki.evidence import stored_evidence
from wikifold.wiki.lines import Line, escape, one_line, unescape
from wikifold.wiki.sections import Outline
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.keep_retracted import pages_and_events
from wikifold.workspace.workspace import Workspace


class Materials:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._config = workspace, workspace.config
        self.resolver = load_resolver(workspace.files, self._config)
        self.guard = Guard(self._config.confidential_terms)
        self._inbox = Inbox(workspace.files, self._config)

    def of(self, page: Page) -> Material:
        """Lines may have been typed by hand, so they pass the guard before a model sees them."""
        lines = self._page_lines.get(page.path, [])
        if page.kind == THEMES:
            keys = dict.fromkeys(name_key(name, THEMES) for name in page.names)
            lines = [*lines, *(line for key in keys for line in self._tagged_lines(key))]
            lines = [line for line in lines if not self._inbox.retractions.about(line.source, line.date)]
        distinct = {(line.source, line.date, line.text): line for line in lines if says_something(line)}
        safe = (line for line in distinct.values() if not self.guard.find(unescape(line.text)))
        return Material(page, sorted(safe, key=lambda line: line.date))

    def theme_of(self, tag: str) -> Page:
        """The theme that a tag names. It need not exist yet."""
        name = self.tags.get(name_key(tag, THEMES), (one_line(tag), []))[0]
        path = self.resolver.new_path(name, THEMES)
        known = self.resolver.exact(name, THEMES)
        return (
            known[0] if known else self.resolver.catalog.page(path) or Page(path, THEMES, name, exists=False)
        )

    @cached_property
    def tags(self) -> dict[str, tuple[str, list[str]]]:
        """Each tag as first written, with its folded notes, by the tag's key."""
        inbox, tags = self._inbox, dict[str, tuple[str, list[str]]]()
        owners = {status_path(f): s for s, files in inbox.sources.items() if inbox.records(s) for f in files}
        listed = {path: inbox.blobs[path] for path in owners if path in inbox.blobs}
        for path, data in self._workspace.files.read_all(listed, or_skip=True):
            with suppress(NoteError):
                document = frontmatter.parse(decode(data, path).text, path)
                if document.string("tags", "tag") and not inbox.is_archived(owners[path]):
                    for tag in {tag for note in self._notes(owners[path]) for tag in note.tags}:
                        tags.setdefault(name_key(tag, THEMES), (one_line(tag), []))[1].append(owners[path])
        return {key: found for key, found in sorted(tags.items()) if not judgement_call(found[0])}

    def _tagged_lines(self, key: str) -> Iterator[Line]:
        for source in dict.fromkeys(self.tags.get(key, ("", []))[1]):
            lines = [line for file in self._inbox.sources[source] for line in self._file_lines.get(file, ())]
            yield from lines or (
                line for note in self._notes(source) for line in self._unplaced(note, source)
            )

    def _unplaced(self, note: Note, source: str) -> Iterator[Line]:
        """The sentences of a memo that gave no page a line, unless someone declined or deleted those."""
        record, files = self._inbox.record_of(note, source), self._workspace.files
        if not record or record.digest != note.digest or note.source_type != "manual_memo":
            return
        evidence = stored_evidence(files, record.source, record.unit)
        event = find_event(files, evidence.event) if evidence.event else None
        if (evidence.lines and not (event and event.open)) or judgement_call(note.title):
            return
        for passage in note.passages:
            text = own_words(passage)
            fit = passage.text and passage.role in ("text", "action") and not passage.held
            if fit and not hazard(text, self.guard, strict=False):
                yield Line(record.date, public_title(note), escape(text), passage.file)

    def _notes(self, source: str) -> list[Note]:
        notes = self._inbox.read(source)[0].notes
        return [self.guard.mask_note(note).note for note in notes if not note.attributes.get("skipped")]

    @cached_property
    def _page_lines(self) -> dict[str, list[Line]]:
        return {
            path: [line for _, line in Outline(text).lines(kind.log_sections)]
            for path, text in pages_and_events(self._workspace)
            if (kind := layout.kind_of(path, self._config))
        }

    @cached_property
    def _file_lines(self) -> dict[str, list[Line]]:
        """By the file they cite, once each. Away from a person's page, a line must say whom it is about."""
        by_file: dict[str, dict[tuple[str, str], Line]] = defaultdict(dict)
        for page in sorted(self.resolver.catalog.pages(), key=lambda page: (page.kind != THEMES, page.path)):
            for line in filter(says_something, self._page_lines.get(page.path, ())):
                unnamed = page.kind == PEOPLE and page.name.split()[0] not in line.text
                named = line._replace(text=f"{escape(page.name)}: {line.text}") if unnamed else line
                by_file[line.source].setdefault((line.date, line.text), named)
        return {file: list(lines.values()) for file, lines in by_file.items()}
