"""The graph, the viewer and the files of an export, from the index."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from wikifold.commands.ask.naming import find_page
from wikifold.commands.ask.questions import Questions
from wikifold.commands.share.markdown import DEFINITION, shared_page
from wikifold.errors import NoteError
from wikifold.search.current import Current
from wikifold.search.graph import Graph, build_graph
from wikifold.search.jobs import people_without_pages
from wikifold.search.query import parse_day
from wikifold.search.rows import Member, SearchEntry
from wikifold.search.store import Index
from wikifold.search.tasks import Task
from wikifold.search.viewer import as_html
from wikifold.search.viewer.content import Content
from wikifold.search.viewer.links import Links, uncommented
from wikifold.search.viewer.now import standing_on
from wikifold.text.encoding import decode
from wikifold.wiki.lines import parse_line, unescape
from wikifold.wiki.retractions import Retractions
from wikifold.wiki.sections import Outline
from wikifold.workspace.catalog import page_blobs

VIEWER = "index.html"


class Views(Questions):
    def graph(self, since: str, relations: Sequence[str], around: str) -> Graph:
        return self._indexed.ask(lambda index: self._graph(index, parse_day(since), relations, around))

    def viewer(self, since: str, relations: Sequence[str], around: str, folder: Path) -> tuple[Graph, str]:
        """With links to the pages and the notes, for a file that is kept in `folder`."""
        since = parse_day(since)

        def content(index: Index) -> Content:
            whole = self._content(index, self._graph(index, since, relations, around), since)
            shown = whole.graph.nodes.keys()
            tasks = [t for t in whole.tasks if not around or shown & {*t.about, *(o.page for o in t.owners)}]
            return replace(
                whole,
                tasks=tasks,
                note_files={member.path for _, member in index.all(Member)},
                unpaged=people_without_pages(index, self._resolver.exact, since),
            )

        found = self._indexed.ask(content)
        limits = (
            around and f"{find_page(around, self._resolver).name} and the pages tied to it",
            relations and f"pages with ties of the kind {' or '.join(dict.fromkeys(relations))}",
            since and f"entries since {since}",
        )
        narrowed = ", and ".join(f"only {limit}" for limit in limits if limit)
        narrowed = narrowed and f"This is a part of the wiki: {narrowed}."
        return found.graph, self._html(
            found, root=_address(self._root, folder), narrowed=narrowed, shared=False
        )

    def shared(self) -> dict[str, str]:
        """Each file of an export. All its words come from pages."""

        def content(index: Index) -> Content:
            catalog, find = self._resolver.catalog, self._resolver.exact
            graph = build_graph(index, catalog, find, since="", roster_limit=0, pages_only=True)
            whole = self._content(index, self._without_retracted(graph), "")
            texts = "\n".join(entry.text for entry in whole.entries).casefold()
            return replace(whole, tasks=[_as_on_pages(t, texts) for t in whole.tasks if t.on_page])

        found, links = self._indexed.ask(content), Links(self._outlines)
        pages = {
            path: shared_page(
                path, outline, links, found.superseded, found.now.get(path, ()), self._retracted
            )
            for path, outline in self._outlines.items()
        }
        return {**pages, VIEWER: self._html(found, root="./", narrowed="", shared=True)}

    def _graph(self, index: Index, since: str, relations: Sequence[str], around: str) -> Graph:
        resolver, limit = self._resolver, self._config.roster_limit
        centre = around and find_page(around, resolver).path
        whole = build_graph(index, resolver.catalog, resolver.exact, since=since, roster_limit=limit)
        return whole.narrowed(relations, centre)

    def _content(self, index: Index, graph: Graph, since: str) -> Content:
        listed = index.entries("page != '' AND type != 'page' AND (date >= ? OR type != 'line')", since)
        entries = [
            self._without_comment(entry)
            for entry in listed
            if entry.page in graph.nodes
            and entry.address not in self._retracted
            and not (entry.type == "text" and "" < entry.date < since)
            and not (entry.type != "line" and DEFINITION.match(entry.text))
        ]
        current = Current(index)
        replaced = current.superseded(entries)
        replaced = {at: old for at, old in replaced.items() if old.by.address not in self._retracted}
        tasks = [task for task in self._tasks(index) if task.state == "open"]
        now = standing_on(graph.nodes, entries, replaced, current, self._retracted)
        return Content(graph, self._resolver.catalog, entries, self._outlines, replaced, now, tasks)

    def _without_comment(self, entry: SearchEntry) -> SearchEntry:
        """The index keeps a comment that someone typed into a cited line."""
        if entry.type != "line" or not ("<!--" in entry.text or "%%" in entry.text):
            return entry
        line = parse_line(uncommented(self._outlines[entry.page].rows[entry.row - 1]))
        return entry._replace(text=unescape(line.text) if line else "")

    def _without_retracted(self, graph: Graph) -> Graph:
        kept = Graph({path: page for path, page in graph.nodes.items() if page.exists}, jobs=graph.jobs)
        for (start, relation, end), cited in graph.edges.items():
            for each in (each for each in cited.values() if each.line not in self._retracted):
                kept.add(graph.nodes[start], relation, graph.nodes[end], each)
        return kept

    def _html(self, content: Content, **about: object) -> str:
        return as_html({"title": self._root.name, "made": str(date.today()), **about, **content.packed()})

    @cached_property
    def _outlines(self) -> dict[str, Outline]:
        outlines, is_page = {}, self._resolver.catalog.page
        blobs = {path: blob for path, blob in page_blobs(self._files, self._config).items() if is_page(path)}
        for path, data in self._files.read_all(blobs):
            try:
                outlines[path] = Outline(decode(data, path).text)
            except NoteError as error:
                self._progress(f"Left out {error}")
        return outlines

    @cached_property
    def _retracted(self) -> set[str]:
        """The addresses of retracted lines that an editor or a merge has brought back."""
        retractions = Retractions.read(self._files)
        return {
            f"{path}:{row + 1}"
            for path, outline in (self._outlines.items() if retractions.records else ())
            for row, line in enumerate(map(parse_line, outline.rows))
            if line and retractions.bars(line, path)
        }


def _as_on_pages(task: Task, texts: str) -> Task:
    """Without its hint, and without the owners and the change that only a note has."""
    owners = tuple(o for o in task.owners if o.page or o.name.casefold() in texts)
    is_told = task.changed_by and task.changed_by.text.casefold() in texts
    return task._replace(owners=owners, hint=None, changed_by=task.changed_by if is_told else None)


def _address(root: Path, folder: Path) -> str:
    """Relative where it can be, so that the wiki and the file can be moved together."""
    with suppress(ValueError):  # On another drive.
        return f"./{quote(os.fsencode(Path(os.path.relpath(root, folder.resolve())).as_posix()))}/"
    return f"{root.as_uri()}/"
