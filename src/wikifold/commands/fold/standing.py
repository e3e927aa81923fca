"""The earlier statements that a note could outdate."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from wikifold.claims import Recalled
from wikifold.config import ENTITIES, PEOPLE, THEMES, Config
from wikifold.errors import NoteError
from wikifold.extract.named import named_paths
from wikifold.fold.note import passage_hash, public_title
from wikifold.git.snapshot import Snapshot
from wikifold.guard import WITHHELD, Guard, judgement_call
from wikifold.language.detect import language_of
from wikifold.notes import Note, Passage
from wikifold.notes.attendance import is_attendance
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.plan.edits import Edits
from wikifold.search.rows import SearchEntry
from wikifold.search.statements import clauses, statements
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.evidence import LineEvidence, stored_evidence
from wikifold.wiki.lines import Line, short_hash, unescape
from wikifold.wiki.themes import ranked_themes
from wikifold.wiki.topics import topic_of, with_topic
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.queue import read_queue

_MOST_PAGES = 40
"""Of those near the note, and again of those that the latest notes wrote on."""
_MOST_THEMES = 5
_LINES_A_PAGE = 100
_NOTES_IN_RUN = 20
_PASSAGES_A_NOTE = 200
LONGEST_TITLE = 30
_CHANGEABLE = _NEAR = _DECIDED = 0.4
_FOREIGN = 1.0
"""Weights, where a rare word in common counts 1. Another language can have none in common."""


class _Said(NamedTuple):
    recalled: Recalled
    line: str
    language: str


class Standing:
    def __init__(self, files: Snapshot, config: Config, inbox: Inbox, catalog: Catalog) -> None:
        self._files, self._config, self._inbox, self._catalog = files, config, inbox, catalog
        self._guard, self._pages = Guard(config.confidential_terms), Edits(files, config)
        self._on, self._proofs = cache(self._read_page), cache(self._read_proofs)
        self._withdrawn = read_queue(files, config).withdrawn
        self._lines = cache(self._read_lines)
        self._in_run: deque[list[_Said]] = deque(maxlen=_NOTES_IN_RUN)

    def before(self, note: Note, shown: Sequence[Passage], latest: Iterable[str]) -> list[Recalled]:
        """`latest` are sources, newest first. For the next note of a run, `shown` stands in for lines."""
        proofs = [proof for source in latest for proof in self._proofs(source)]
        near = list(dict.fromkeys(self._near(note)))[:_MOST_PAGES]
        others = [page for page in dict.fromkeys(proof.page for proof in proofs) if page not in near]
        found = [(said, page in near) for page in (*others[:_MOST_PAGES], *near) for said in self._on(page)]
        found += [(said, False) for each in self._in_run for said in each]
        lines = {said.line for said, _ in found}
        outdated = {key for proof in proofs if proof.line in lines for key in proof.supersedes}
        decided = {proof.line for proof in proofs if proof.type in ("decision", "change")}
        day, language = note.date.isoformat(), language_of(" ".join(p.text for p in shown[:_PASSAGES_A_NOTE]))
        standing = {}
        for (each, line, written_in), is_near in found:
            if each.date < day and each.key not in outdated:
                weight = each.weight + _DECIDED * (line in decided)
                weight += _NEAR * is_near + _FOREIGN * (weight > 0 and written_in not in (language, ""))
                standing[each.key] = replace(each, weight=weight)
        title = unescape(public_title(note))
        passages = [p for p in shown if p.role in STATEMENT_ROLES][:_PASSAGES_A_NOTE]
        own = (
            (passage_hash(p), p.text, with_topic(p.speaker or "".join(p.topics[-1:]), p.text))
            for p in passages
        )
        self._in_run.append([said for key, *texts in own for said in self._said(key, day, title, *texts)])
        return list(standing.values())

    def task_lines(self, sources: Iterable[str]) -> Iterator[tuple[str, str, str, str, str]]:
        """Source, date, hash, page and text of the lines in which a model set a task."""
        wanted = {proof.line: proof.page for s in sources for proof in self._proofs(s) if proof.owners}
        for page in list(dict.fromkeys(wanted.values()))[:_MOST_PAGES]:
            for line in self._lines(page):
                if (key := short_hash(line.text)) in wanted and self._may_show(line):
                    yield line.source, line.date, key, page, unescape(line.text)

    def _near(self, note: Note) -> Iterator[str]:
        """The pages that it names, its likely themes, and then the employers and people of those named."""
        catalog, named = self._catalog, named_paths(note, self._catalog)
        yield from (*named[ENTITIES], *named[PEOPLE])
        said = " ".join(passage.text for passage in note.passages)
        yield from (
            page.path for page in ranked_themes(catalog.pages(THEMES), note.title, said, _MOST_THEMES)
        )
        for person in filter(None, map(catalog.page, named[PEOPLE])):
            yield from (page.path for page in catalog.named(person.affiliation, ENTITIES))
        names = {name for page in map(catalog.page, named[ENTITIES]) if page for name in page.names}
        yield from (person.path for person in catalog.pages(PEOPLE) if person.affiliation in names)

    def _read_proofs(self, source: str) -> list[LineEvidence]:
        with suppress(NoteError):
            folds = (stored_evidence(self._files, r.source, r.unit) for r in self._inbox.records(source))
            return [proof for evidence in folds for proof in evidence.lines]
        return []

    def _read_lines(self, path: str) -> list[Line]:
        page = self._catalog.page(path)
        with suppress(NoteError):
            lines = self._pages.lines(path) if page and page.exists else []
            lines = [line for line in lines if (line.source, line.date) not in self._withdrawn]
            return sorted(lines, key=lambda line: line.date)[-_LINES_A_PAGE:]
        return []

    def _read_page(self, path: str) -> list[_Said]:
        found = list[_Said]()
        for line in filter(self._may_show, self._lines(path)):
            text, key, title = unescape(line.text), short_hash(line.text), unescape(line.title)
            for number, clause in enumerate(clauses(text)):
                told = with_topic(topic_of(text), clause) if number else clause
                found += self._said(f"{key} {short_hash(clause)}", line.date, title, clause, told)
        return found

    def _may_show(self, line: Line) -> bool:
        text = unescape(line.text)
        return not (is_attendance(text) or self._inbox.retractions.bars(line)) and self._is_safe(text)

    def _said(self, key: str, date: str, title: str, words: str, told: str) -> Iterator[_Said]:
        if self._is_safe(told):
            title = title[:LONGEST_TITLE] if self._is_safe(title) else ""
            weight = _CHANGEABLE * any(statements(SearchEntry("line", words, date=date)))
            recalled = Recalled(f"{date} {key}", date, f"[{title}] {told}", False, weight)
            yield _Said(recalled, key.partition(" ")[0], language_of(told))

    def _is_safe(self, text: str) -> bool:
        """People write on pages too, and a term may have become confidential since."""
        return not (WITHHELD in text or self._guard.find(text) or judgement_call(text))
