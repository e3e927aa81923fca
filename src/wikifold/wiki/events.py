"""A Review Fold event. It holds every candidate with its line, so no later step needs a model."""

import datetime
import json
import re
from collections import Counter
from dataclasses import replace
from enum import StrEnum
from typing import Any

from wikifold.errors import NoteError, SetupError
from wikifold.frozen import frozen
from wikifold.text import frontmatter
from wikifold.text.patterns import lazy
from wikifold.wiki.layout import DECISIONS, EVENT_FOLDERS, PROCESSED, QUEUE, Files, slug_of
from wikifold.wiki.lines import Line, escape, short_hash

EVENT_VERSION = 2
"""In 1, a page had one line from a note."""
FOLD_REQUEST = "knowledge-fold-request"
BRANCH_PREFIX = "fold/"

_FROM_FRONT_MATTER = ("scope", "target", "created", "payload_ref")
_DATA_HEADING = "## Held lines"
_DATA = lazy(rf"^{_DATA_HEADING}\n.*?^```json\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Reason(StrEnum):
    NEW_PAGE = "new page"
    DUPLICATE = "duplicate match"
    MISSING_SECTION = "missing section"
    OVER_LIMIT = "over the match limit"
    UNCERTAIN = "uncertain match"
    JUDGEMENT = "confidentiality decision"
    ADD = "added by a correction"
    REPLACE = "replaced by a correction"
    REMOVE = "removed by a correction"
    SUMMARY = "new summary"


class State(StrEnum):
    """In the order in which a candidate moves."""

    WAITING = "waiting"
    ASKED = "asked"
    DECLINED = "declined"
    FOLDED = "folded"


@frozen
class Candidate:
    reason: Reason
    kind: str
    name: str
    page: str
    """Where the line is proposed for. Empty for a judgement call about someone with no page."""
    text: str
    """The held sentence, as Markdown. Empty for a judgement call; one cited sentence a row for a summary."""
    source: str
    start: int = 0
    end: int = 0
    """The evidence, in rows of the source's body."""
    similar: tuple[str, ...] = ()
    affiliation: str = ""
    handle: str = ""
    replaces: str = ""
    """Hash of the line that a correction replaces or removes."""
    state: State = State.WAITING
    tags: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    """These three are for the draft of an entry. A new theme's `related` pages hold its earlier lines."""
    marked: bool = False
    """The line that it `replaces` may tell what the note has since marked, and is never shown."""

    @property
    def id(self) -> str:
        """The same however the candidate is matched or resolved."""
        who = self.name or f"{self.page}:{self.start}"
        return short_hash(f"{self.kind}\n{who}\n{self.text}\n{self.replaces}")[:8]

    @property
    def open(self) -> bool:
        return self.state in (State.WAITING, State.ASKED)


@frozen
class Event:
    id: str
    scope: str
    target: str
    created: str
    payload_ref: str
    title: str
    date: str
    candidates: tuple[Candidate, ...]
    series: str = ""
    gist: str = ""
    withheld: int = 0
    round: int = 1
    """Counts the reviews of this event: drafts beyond the first ten, and corrections, come in later ones."""
    about: str = ""
    """The `organisation_scope` of the note."""

    @property
    def scopes(self) -> tuple[str, ...]:
        """Where an answer about a first name holds."""
        return tuple(filter(None, (self.series, self.about)))

    @property
    def asked(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.state is State.ASKED]

    @property
    def waiting(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.state is State.WAITING]

    @property
    def questions(self) -> list[tuple[Candidate, ...]]:
        """What is asked, as a reviewer meets it: all judgement calls are one question, as is one match."""
        groups: dict[object, list[Candidate]] = {}
        for candidate in self.asked:
            is_match = candidate.reason in (Reason.OVER_LIMIT, Reason.UNCERTAIN)
            key: object = (candidate.name, candidate.page) if is_match else candidate
            key = Reason.JUDGEMENT if candidate.reason is Reason.JUDGEMENT else key
            groups.setdefault(key, []).append(candidate)
        return [tuple(sorted(group, key=lambda each: each.start)) for group in groups.values()]

    @property
    def open(self) -> bool:
        return any(candidate.open for candidate in self.candidates)

    @property
    def priority(self) -> str:
        return "high" if any(c.reason is Reason.JUDGEMENT for c in self.candidates) else "normal"

    @property
    def path(self) -> str:
        return f"{QUEUE if self.open else PROCESSED}/{self.id}.md"

    @property
    def branch(self) -> str:
        return BRANCH_PREFIX + self.id

    @property
    def decisions_path(self) -> str:
        return f"{DECISIONS}/{self.id}.md"

    def line(self, candidate: Candidate) -> Line:
        return Line(self.date, self.title, candidate.text, candidate.source)

    def to_bytes(self) -> bytes:
        return _render(self).encode()

    def joined(self, other: "Event") -> "Event":
        """Two clones' versions of one event, with each candidate as far along as either took it."""
        order = list(State)
        candidates = {candidate.id: candidate for candidate in self.candidates}
        for candidate in other.candidates:
            mine = candidates.get(candidate.id)
            if mine is None or order.index(candidate.state) > order.index(mine.state):
                candidates[candidate.id] = candidate
        return replace(self, candidates=tuple(candidates.values()), round=max(self.round, other.round))


def event_id(source: str, unit: str, date: str) -> str:
    """Holds nothing of the note's words, since it names a branch."""
    return f"evt-{date.replace('-', '')}-{short_hash(f'{source}@{unit}')[:10]}"


def read_event(path: str, data: bytes) -> Event | None:
    """None for an event that wikifold did not write."""
    text = data.decode(errors="replace").replace("\r\n", "\n")
    if f"\n{_DATA_HEADING}\n" not in text:
        return None
    document = frontmatter.parse(text, path)
    if document.string("format") not in ("", *map(str, range(1, EVENT_VERSION + 1))):
        raise SetupError("written by a newer wikifold", "upgrade wikifold", path=path)
    try:
        header, *rows = map(json.loads, _DATA.findall(text)[0].split("\n")[:-1])
        fields: dict[str, Any] = {key: document.string(key) for key in _FROM_FRONT_MATTER}
        datetime.datetime.fromisoformat(fields["created"])  # It dates the review's commit.
        return Event(id=slug_of(path), candidates=tuple(map(_candidate, rows)), **fields, **header)
    except (ValueError, TypeError, KeyError, IndexError) as error:
        fix = "restore it from Git history"
        raise NoteError("its date or held lines cannot be read", fix, path=path) from error


def _candidate(row: dict[str, Any]) -> Candidate:
    row |= {"reason": Reason(row["reason"]), "state": State(row["state"])}
    row |= {key: tuple(row.get(key, ())) for key in ("similar", "tags", "related", "details")}
    return Candidate(**row)


def is_stored(files: Files, event_id: str, folders: tuple[str, ...] = EVENT_FOLDERS) -> bool:
    return any(files.read(f"{folder}/{event_id}.md") for folder in folders)


def find_event(files: Files, event_id: str, folders: tuple[str, ...] = EVENT_FOLDERS) -> Event | None:
    """None also for the empty id of a note that fired no event."""
    for path in (f"{folder}/{event_id}.md" for folder in folders if event_id):
        if data := files.read(path):
            return read_event(path, data)
    return None


def describe(candidate: Candidate) -> str:
    """Why a person must look, as Markdown."""
    name = escape(candidate.name)
    if candidate.reason is Reason.NEW_PAGE:
        return f"{name} ({escape(candidate.affiliation)})" if candidate.affiliation else name
    if candidate.reason is Reason.DUPLICATE:
        return f'duplicate match: is "{name}" {" or ".join(candidate.similar)}?'
    if candidate.reason is Reason.JUDGEMENT:
        start, end = candidate.start, candidate.end
        rows = f"line {start}" if start == end else f"lines {start}-{end}"
        return f"may be confidential: see {rows} of {candidate.source}, counted below its front matter"
    return candidate.reason


def _render(event: Event) -> str:
    fields = {
        "id": event.id,
        "scope": frontmatter.scalar(event.scope),
        "source": "knowledge-extract",
        "target": frontmatter.scalar(event.target),
        "type": FOLD_REQUEST,
        "priority": event.priority,
        "created": event.created,
        "payload_ref": frontmatter.scalar(event.payload_ref),
        "chain_depth": 0,
        "format": EVENT_VERSION,
    }
    new = [candidate for candidate in event.candidates if candidate.reason is Reason.NEW_PAGE]
    other = [candidate for candidate in event.candidates if candidate.reason is not Reason.NEW_PAGE]
    pages = {(c.kind, c.page, c.reason) for c in event.candidates}
    tally = Counter(
        sorted((kind, "new" if why is Reason.NEW_PAGE else "to decide") for kind, _, why in pages)
    )
    header = {key: getattr(event, key) for key in ("title", "date", "series", "gist", "withheld", "round")}
    header |= {"about": event.about} if event.about else {}
    required = ("name", "page", "text")
    rows = [header, *({k: v for k, v in vars(c).items() if v or k in required} for c in event.candidates)]
    parts = (
        "---\n" + "".join(f"{key}: {value}\n" for key, value in fields.items()) + "---",
        f"# Knowledge Fold Request: {event.title}",
        "## Fold candidates",
        "### New-page candidates",
        _bullets(new),
        "### Existing-page append candidates",
        _bullets(other),
        "## Inferred category",
        "\n".join(f"- {kind}: {count} {what}" for (kind, what), count in tally.items()) or "None",
        "## Gist",
        event.gist or "None",
        _DATA_HEADING,
        "wikifold keeps this part. Answer on the review branch or with `wikifold review`.",
        "```json\n" + "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows) + "```",
    )
    return "\n\n".join(parts) + "\n"


def _bullets(candidates: list[Candidate]) -> str:
    """One for each page and question, however many lines wait on it."""
    states: dict[str, State] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.state is State.WAITING):
        states.setdefault(f"{candidate.page or 'no page'} - {describe(candidate)}", candidate.state)
    return "\n".join(f"- {question} ({state})" for question, state in states.items()) or "None"
