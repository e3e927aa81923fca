"""The half of the gate that reads a Plan's new words: each line must be backed, and nothing confidential."""

from collections.abc import Iterator
from functools import cached_property

from wikifold.config import Config
from wikifold.guard import Guard
from wikifold.plan.model import Plan
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.events import Event, read_event
from wikifold.wiki.evidence import evidence_path, read_evidence
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import one_line, parse_line, short_hash, unescape, unlinked
from wikifold.wiki.log import gists
from wikifold.wiki.summary import citations, uncited


class NewWords:
    """What a Plan says that the files it touches did not. Words that only move between them are not new."""

    def __init__(self, plan: Plan, before: Files, config: Config) -> None:
        self._plan, self._before, self._config = plan, before, config
        pages = [path for path in plan.writes if layout.kind_of(path, config)]
        old = {row for path in pages for row in _rows(before.read(path), path)}
        rows = [row for path in pages for row in _rows(plan.writes[path], path) if row not in old]
        lines = [line for line in map(parse_line, rows) if line]
        # A line whose citation follows a renamed note, or that only gains links, says nothing new.
        may_recite = plan.approved or plan.renames or plan.relinked
        recited = {line[:3] for line in map(parse_line, old) if line} if may_recite else set()
        self._lines = [line for line in lines if line[:3] not in recited]
        said = {uncited(row) for row in rows if not parse_line(row) and citations(row)}
        self._summaries = said - set(map(uncited, old)) if plan.renames else said

    def faults(self) -> Iterator[str]:
        outcome = self._plan.outcome
        held = [planned.line for planned in outcome.lines if planned.line.text] if outcome else []
        are_recorded = all(short_hash(line.text) in self._evidence for line in held)
        if not (are_recorded and all(self._is_backed(line.text) for line in self._lines)):
            yield "a line has no evidence"
        guard = Guard(self._config.confidential_terms)
        if any(guard.find(unescape(text)) for text in set(self._texts()) if text):
            yield "a confidential value would leave the inbox"

    def _is_backed(self, text: str) -> bool:
        """By evidence, an event that held it, a reviewer's decision or the page that it is copied from."""
        return (
            short_hash(text) in self._evidence
            or any(text == candidate.text for event in self._old_events for candidate in event.candidates)
            or any(text in unlinked(row) for row in self._quoted)
        )

    def _texts(self) -> Iterator[str]:
        plan = self._plan
        yield from (part for line in self._lines for part in (line.title, line.text))
        yield from self._summaries
        known = {text for event in self._old_events for text in _event_texts(event)}
        yield from (text for event in plan.events for text in _event_texts(event) if text not in known)
        yield plan.outcome.title if plan.outcome else ""
        log, old = plan.writes.get(layout.LOG) or b"", self._before.read(layout.LOG) or b""
        if log.startswith(old):
            yield from gists(log[len(old) :].decode(errors="replace"))

    @cached_property
    def _evidence(self) -> set[str]:
        plan = self._plan
        paths = [path for path in plan.writes if path.startswith(f"{layout.EVIDENCE}/")]
        paths += [evidence_path(plan.outcome.path, plan.outcome.unit)] if plan.outcome else []
        found = ((path, self._after(path)) for path in paths)
        return {line.line for path, data in found if data for line in read_evidence(path, data).lines}

    @cached_property
    def _old_events(self) -> list[Event]:
        paths = filter(layout.is_event, self._plan.writes)
        return [event for path in paths if (event := read_event(path, self._before.read(path) or b""))]

    @cached_property
    def _quoted(self) -> list[str]:
        decisions = (path for path in self._plan.writes if path.startswith(f"{layout.DECISIONS}/"))
        return [
            *(one_line(row) for path in decisions for row in _rows(self._before.read(path), path)),
            *(row for path in self._plan.copied_from for row in _rows(self._before.read(path), path)),
        ]

    def _after(self, path: str) -> bytes | None:
        return self._plan.writes[path] if path in self._plan.writes else self._before.read(path)


def _rows(data: bytes | None, path: str) -> list[str]:
    return decode(data or b"", path).text.splitlines()


def _event_texts(event: Event) -> Iterator[str]:
    yield from (event.title, event.gist)
    for candidate in event.candidates:
        yield from (candidate.name, candidate.affiliation, *candidate.details)
        yield from map(uncited, candidate.text.split("\n"))
