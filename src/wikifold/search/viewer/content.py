"""What the viewer shows. Pages and notes go by number, which keeps a large wiki's file small."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from wikifold.search.current import Superseded
from wikifold.search.graph import Edge, Graph
from wikifold.search.rows import Attendee, SearchEntry
from wikifold.search.tasks import Said, Task
from wikifold.search.viewer.links import LINK, Links, uncommented
from wikifold.search.viewer.now import Standing
from wikifold.text.plain import plain
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.sections import Outline

Span = tuple[int, int, int | str]
"""The start and end of some words, and the page's number or the web address that they lead to."""


@dataclass
class Content:
    graph: Graph
    catalog: Catalog
    entries: Sequence[SearchEntry]
    """Newest first."""
    outlines: Mapping[str, Outline]
    superseded: Mapping[str, Superseded]
    now: Mapping[str, Sequence[Standing]]
    tasks: Sequence[Task]
    note_files: Collection[str] = ()
    """The notes that may be named and linked."""
    unpaged: Mapping[str, Sequence[Attendee]] = field(default_factory=dict)
    _notes: dict[tuple[str, str, str], int] = field(default_factory=dict)

    def packed(self) -> dict[str, object]:
        entries = defaultdict(list)
        for entry in self.entries:
            entries[entry.page].append(entry)
        return {
            "nodes": [self._node(self.graph.nodes[path], entries[path]) for path in self._numbers],
            "edges": list(map(self._edge, sorted(self.graph.edges))),
            "chains": [[self._numbers[path] for path in chain] for chain in self.graph.chains()],
            "tasks": list(map(self._task, self.tasks)),
            "notes": [
                (day, title, file if file in self.note_files else "") for day, title, file in self._notes
            ],
        }

    def _node(self, page: Page, entries: list[SearchEntry]) -> dict[str, object]:
        """`about` is what has no place in the timeline, under its headings."""
        dated = [entry for entry in entries if entry.date and entry.type in ("line", "text")]
        rest = sorted({*entries} - {*dated}, key=lambda entry: entry.row)
        unpaged = self.unpaged.get(page.path, ())
        return {
            "id": page.path,
            "name": page.name,
            "kind": page.kind,
            "page": page.path if page.exists else None,
            "aliases": page.aliases,
            "now": list(map(self._standing, self.now.get(page.path, ()))),
            "about": [(title, list(map(self._line, own))) for title, own in groupby(rest, self._heading)],
            "timeline": list(map(self._line, dated)),
            "unpaged": [
                (each.name, each.role, self._note(each.date, each.title, each.source)) for each in unpaged
            ],
        }

    def _heading(self, entry: SearchEntry) -> str:
        above = [each.text for each in self.outlines[entry.page].headings if each.row < entry.row]
        title = plain(above[-1]) if above else ""
        return "" if title in self.graph.nodes[entry.page].names else title

    def _line(self, entry: SearchEntry) -> dict[str, object]:
        line: dict[str, object] = {"row": entry.row, "parts": list(self._parts(entry))}
        if entry.date or entry.source in self.note_files:
            line["note"] = self._note(entry.date, entry.title, entry.source)
        if old := self.superseded.get(entry.address):
            words = [entry.text] if old.whole else [uncommented(change.old) for change in old.changes]
            line["replaced"] = {"whole": old.whole, "words": words, **self._place(old.by)}
        return line

    def _place(self, line: SearchEntry) -> dict[str, object]:
        return {"date": line.date, "page": self._numbers.get(line.page), "row": line.row}

    def _standing(self, now: Standing) -> dict[str, object]:
        return {"text": uncommented(now.text), "before": uncommented(now.before), **self._place(now.line)}

    def _parts(self, entry: SearchEntry) -> Iterator[str | tuple[str, int | str]]:
        at = 0
        for start, end, target in sorted(self._spans(entry), key=lambda span: (span[0], -span[1])):
            if start >= at and target != self._numbers[entry.page]:
                yield from (entry.text[at:start], (entry.text[start:end], target))
                at = end
        yield entry.text[at:]

    def _spans(self, entry: SearchEntry) -> Iterator[Span]:
        """The links that the page has, and the names of other pages."""
        for found in LINK.finditer(self._markdown(entry)):
            link = self._links.read(found, entry.page)
            if link and (link.url or link.page in self._numbers) and (words := plain(link.words)):
                start = entry.text.find(words)
                if start >= 0:
                    yield start, start + len(words), link.url or self._numbers[link.page]
        for mention in (each for kind in self._kinds for each in self.catalog.mentions(entry.text, kind)):
            if len(mention.ids) == 1 and mention.ids[0] in self._numbers:
                yield mention.start, mention.end, self._numbers[mention.ids[0]]

    def _markdown(self, entry: SearchEntry) -> str:
        """The entry's rows. Only text that was typed by hand is wrapped."""
        rows, end = self.outlines[entry.page].rows, entry.row
        while entry.type != "line" and end < len(rows) and rows[end].strip()[:2] not in ("", "- ", "* "):
            end += 1
        return "".join(rows[entry.row - 1 : end])

    def _edge(self, edge: Edge) -> dict[str, object]:
        start, relation, end = edge
        noted = [each for each in self.graph.edges[edge].values() if each.date]
        job = self.graph.jobs.get(edge)
        return (
            {
                "from": self._numbers[start],
                "relation": relation,
                "to": self._numbers[end],
                "notes": len(noted),
            }
            | ({"note": self._note(*max(noted)[:3])} if noted else {})
            | ({"role": job.role * (job.state != "new role"), job.state: True} if job else {})
        )

    def _task(self, task: Task) -> dict[str, object]:
        pages = (*task.about, *(party.page for party in task.counterparts))
        return {
            "text": task.text,
            "owners": [self._numbers.get(owner.page, owner.name) for owner in task.owners],
            "pages": [self._numbers[page] for page in pages if page in self._numbers],
            "due": task.due,
            "moved": self._said(task.changed_by),
            "hint": self._said(task.hint),
            "note": self._note(
                task.date, self._titles.get((task.date, task.sources[0]), ""), task.sources[0]
            ),
        }

    def _said(self, said: Said | None) -> dict[str, object] | None:
        return said and {"text": said.text, "note": self._note(said.date, "", said.source)}

    def _note(self, date: str, title: str, source: str) -> int:
        return self._notes.setdefault((date, title, source), len(self._notes))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {path: number for number, path in enumerate(sorted(self.graph.nodes))}

    @cached_property
    def _titles(self) -> dict[tuple[str, str], str]:
        return {(entry.date, entry.source): entry.title for entry in self.entries if entry.title}

    @cached_property
    def _kinds(self) -> list[str]:
        return sorted({page.kind for page in self.catalog.pages()})

    @cached_property
    def _links(self) -> Links:
        return Links(self.outlines)
