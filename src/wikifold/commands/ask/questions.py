"""Ask, search, brief, digest, tasks and stats, as the commands and the MCP server ask them."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from wikifold.commands.ask.index import Indexed
from wikifold.commands.ask.naming import find_page
from wikifold.errors import SetupError
from wikifold.fold.resolve import Resolver
from wikifold.search import brief, digest, query, stats
from wikifold.search.answers import Answer
from wikifold.search.restore import restored
from wikifold.search.store import Index
from wikifold.search.tasks import Task, list_tasks
from wikifold.search.tasks.parties import Parties
from wikifold.wiki.events import Event
from wikifold.wiki.task_states import read_rulings
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.inbox import citable
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace


class Questions:
    """`since` and `until` are as a user writes them."""

    def __init__(self, workspace: Workspace, progress: Callable[[str], None]) -> None:
        self._indexed = Indexed(workspace, progress)
        self._root, self._progress = workspace.root, progress
        self._files, self._config = self._indexed.files, workspace.config

    def search(self, text: str, filters: query.Filters, limit: int, *, notes: bool = False) -> query.Results:
        if not text.strip() and filters.sql()[1] == []:
            raise SetupError("there is nothing to search for", "give some words or a filter")
        since, until = query.parse_day(filters.since), query.parse_day(filters.until)
        filters = replace(filters, kinds=list(map(self._kind, filters.kinds)), since=since, until=until)
        return self._indexed.ask(lambda index: query.search(index, text, filters, limit, notes=notes))

    def ask(self, question: str) -> Answer:
        from wikifold.commands.ask.answering import answer_question

        return answer_question(question, self._indexed, self._config, self._progress)

    def brief(self, name: str, since: str, limit: int) -> brief.Brief:
        catalog, since = self._resolver.catalog, query.parse_day(since)
        page, find = find_page(name, self._resolver, self._events), self._resolver.exact
        return self._indexed.ask(
            lambda index: brief.brief(
                index, page, catalog, find, self._tasks(index), self._events, since=since, limit=limit
            )
        )

    def digest(self, since: str, max_chars: int) -> digest.Digest:
        if max_chars < digest.FEWEST_CHARS:
            raise SetupError("the digest cannot be that short", f"allow {digest.FEWEST_CHARS} characters")
        catalog, find, since = self._resolver.catalog, self._resolver.exact, query.parse_day(since)
        overdue = self.chosen_tasks("", "", overdue=True, closed_too=False)
        return self._indexed.ask(
            lambda index: digest.digest(index, catalog, find, overdue, self._events, since, max_chars)
        )

    def tasks(self) -> list[Task]:
        """Closed ones too, soonest due first."""
        return self._indexed.ask(self._tasks)

    def chosen_tasks(self, owner: str, about: str, *, overdue: bool, closed_too: bool) -> list[Task]:
        """`owner` need not have a page, and a first name gives the tasks of everyone who has it."""
        tasks, today = self.tasks(), datetime.date.today().isoformat()
        if about.strip():
            page = self._parties.called(about).page or find_page(about, self._resolver, self._events).path
            tasks = [task for task in tasks if page in task.about]
        if owner.strip():
            owners = self._parties.meant_by(owner.strip(), {party for task in tasks for party in task.owners})
            tasks = [task for task in tasks if not owners.isdisjoint(task.owners)]
        return [t for t in tasks if (t.is_overdue(today) if overdue else closed_too or t.state == "open")]

    def _tasks(self, index: Index) -> list[Task]:
        def derive() -> list[Task]:
            pages = [page._replace(topics=()) for page in self._resolver.catalog.pages()]
            names = (pages, self._resolver.answers.records, self._config.self_names)
            return list_tasks(index, self._parties, read_rulings(self._files), names)

        return restored(list[Task], index.kept(ascii(("tasks", self._config.self_names)), derive))

    @cached_property
    def _parties(self) -> Parties:
        return Parties(self._resolver.catalog, self._resolver.exact, self._config.self_names)

    def stats(self, stale_days: int) -> stats.Stats:
        exists = partial(citable, self._files, config=self._config)
        return self._indexed.ask(lambda index: stats.stats(index, self._events, exists, stale_days))

    @cached_property
    def _resolver(self) -> Resolver:
        return load_resolver(self._files, self._config)

    @cached_property
    def _events(self) -> list[Event]:
        return read_queue(self._files, self._config).events

    def _kind(self, written: str) -> str:
        names = [kind.name for kind in self._config.kinds]
        spelled = {"person": "people", "entity": "entities"}.get(written.lower(), written.lower())
        if found := next((name for name in names if name in (spelled, f"{spelled}s")), None):
            return found
        raise SetupError(f"there is no kind `{written}`", f"use {', '.join(names)}")
