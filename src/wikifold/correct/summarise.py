"""Writes a summary from a page's lines, and proposes it as an event."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wikifold.claims import Extraction
from wikifold.config import Config
from wikifold.extract.summary import sum_up
from wikifold.guard import Guard
from wikifold.notes.attendance import is_attendance
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.lines import SPECULATION, Line, escape, escape_title, short_hash, unescape
from wikifold.wiki.summary import Citation, cited

ENOUGH_NEW_LINES = 3


class Material(NamedTuple):
    """What one summary is made from, oldest line first."""

    page: Page
    lines: list[Line]

    @property
    def event_id(self) -> str:
        """One event for each page, whose rounds are its summaries."""
        return f"evt-summary-{short_hash(self.page.path)[:10]}"

    @property
    def basis(self) -> str:
        return f"{len(self.lines)} {short_hash(''.join(map(str, self.lines)))}"

    def gained(self, last: Event | None) -> int:
        """How many lines more than the last proposal had."""
        return len(self.lines) - (int(last.series.partition(" ")[0]) if last else 0)


def says_something(line: Line) -> bool:
    return not is_attendance(line.text)


def words_of(line: Line) -> str:
    return unescape(line.text).removesuffix(f" {SPECULATION}")


def sentences_of(
    material: Material, config: Config, guard: Guard, on_wait: Callable[[], None]
) -> tuple[list[str], Extraction]:
    """The summary's cited sentences, and the extraction that they come from."""
    lines, sentences = material.lines, []
    found = sum_up(guard.mask(material.page.name), list(map(words_of, lines)), config, on_wait)
    for claim in found.claims:
        backing = [lines[at] for at in claim.passages]
        guess = any(line.text.endswith(SPECULATION) for line in backing)
        is_as_written = claim.text == words_of(backing[0])
        text = backing[0].text if is_as_written else escape(claim.text) + f" {SPECULATION}" * guess
        sentences.append(cited(text, (Citation(line.source, line.date) for line in backing)))
    return sentences, found


def summary_event(material: Material, sentences: Sequence[str], last: Event | None, config: Config) -> Event:
    page, newest = material.page, material.lines[-1]
    text = "\n".join(sentences)
    return Event(
        id=material.event_id,
        scope=config.scope,
        target=config.target,
        created=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        payload_ref=page.path,
        title=f"Summary of {escape_title(page.name)}",
        date=newest.date,
        candidates=(
            Candidate(Reason.SUMMARY, page.kind, page.name, page.path, text, page.path, state=State.ASKED),
        ),
        series=material.basis,
        round=last.round + 1 if last else 1,
    )
