"""Gathers from the index what a summary is made from: a page's lines, and for a theme those of its tag."""

from collections.abc import Iterator

from wikifold.config import PEOPLE, THEMES
from wikifold.correct.summarise import Material
from wikifold.guard import Guard
from wikifold.language.sentences import sentences
from wikifold.language.words import terms
from wikifold.names import name_key
from wikifold.notes.attendance import is_attendance
from wikifold.search.current import Current
from wikifold.search.rows import Excerpt, SearchEntry
from wikifold.search.store import Index
from wikifold.search.tasks import list_tasks
from wikifold.search.tasks.parties import Parties
from wikifold.verify.safety import hazard
from wikifold.wiki.catalog import Page
from wikifold.wiki.lines import Line, one_line
from wikifold.wiki.task_states import read_rulings
from wikifold.wiki.topics import topic_of, with_topic
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace

_TAGGED = "SELECT value, owner FROM labels WHERE key = '' AND owner IN (SELECT path FROM members) ORDER BY 1"
_UNPLACED = f"""SELECT {", ".join(Excerpt._fields)} FROM excerpts WHERE source = ?1
    AND EXISTS (SELECT 1 FROM labels WHERE owner = ?1 AND key = 'source_type' AND value = 'manual_memo')"""


class Materials:
    def __init__(self, index: Index, workspace: Workspace) -> None:
        files, config = workspace.files, workspace.config
        self._index, self._current, self._guard = index, Current(index), Guard(config.confidential_terms)
        self.resolver = load_resolver(files, config)
        self._in_review = {event.payload_ref for event in read_queue(files, config).events}
        parties = Parties(self.resolver.catalog, self.resolver.exact, config.self_names)
        tasks = list_tasks(index, parties, read_rulings(files))
        self._closed = [
            (t.text, t.sources, t.closed_by.date) for t in tasks if t.closed_by and t.state != "open"
        ]
        self.tags: dict[str, tuple[str, list[str]]] = {}
        for tag, source in index.db.execute(_TAGGED):
            self.tags.setdefault(name_key(tag, THEMES), (tag, []))[1].append(source)

    def of(self, page: Page) -> Material:
        """Lines may have been typed by hand, so they pass the guard before a model sees them."""
        found = sorted(self._index.entries("file = ? AND type = 'line'", page.path), key=lambda e: e.row)
        for name in page.names * (page.kind == THEMES):
            found += (
                e for source in self.tags.get(name_key(name, THEMES), ("", []))[1] for e in self._of(source)
            )
        distinct = {(e.source, e.date, e.hash or e.text): e for e in reversed(found)}
        safe = (
            e for e in reversed(distinct.values()) if not (is_attendance(e.text) or self._guard.find(e.text))
        )
        return Material(page, sorted(safe, key=lambda entry: entry.date))

    def theme_of(self, tag: str) -> Page:
        """The theme that a tag names. It need not exist yet."""
        name = one_line(tag)
        path, known = self.resolver.new_path(name, THEMES), self.resolver.exact(name, THEMES)
        return (
            known[0] if known else self.resolver.catalog.page(path) or Page(path, THEMES, name, exists=False)
        )

    def _of(self, source: str) -> Iterator[SearchEntry]:
        """A note's lines, or else a memo's own sentences, unless someone declined or deleted its lines."""
        lines = self._index.entries("source = ? AND type = 'line'", source)
        for line in sorted(lines, key=lambda line: line.kind == PEOPLE):
            page = self.resolver.catalog.page(line.page)
            unnamed = page and line.kind == PEOPLE and page.name.split()[0] not in line.text
            yield line._replace(text=f"{page.name}: {line.text}") if page and unnamed else line
        placed = self._index.db.execute("SELECT 1 FROM yields WHERE source = ? AND hashes != ''", (source,))
        if not lines and (source in self._in_review or not placed.fetchone()):
            own = [Excerpt(*row).entry() for row in self._index.db.execute(_UNPLACED, (source,))]
            own += self._index.entries("source = ? AND page = ''", source)
            yield from (entry for entry in own if not hazard(entry.text, self._guard, strict=False))

    def standing(self, material: Material) -> Iterator[Line]:
        """Without the sentences that a later line has outdated, and the tasks that were closed since."""
        for entry in material.lines:
            old = [change.old for change in found.changes] if (found := self._current.of(entry)) else []
            old += [
                text for text, sources, day in self._closed if entry.source in sources and entry.date < day
            ]
            gone = [set(terms(text)) for text in old]
            topic, said = topic_of(entry.text), sentences(entry.text)
            if kept := [s for s in said if not any(words and words <= set(terms(s)) for words in gone)]:
                text = (
                    entry.text if kept == said else with_topic(topic * (kept[0] != said[0]), " ".join(kept))
                )
                yield Line(entry.date, entry.title, text, entry.source)
