"""Writes a summary from a page's lines, and proposes it as an event."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from wikifold.claims import Extraction
from wikifold.config import Config
from wikifold.extract.summary import sum_up
from wikifold.fold.entries import is_entry
from wikifold.guard import Guard
from wikifold.search.rows import SearchEntry
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.lines import SPECULATION, Line, escape, escape_title, short_hash
from wikifold.wiki.summary import Citation, cited

ENOUGH_NEW_LINES = 3


class Material(NamedTuple):
    """What one summary is made from, oldest line first."""

    page: Page
    lines: list[SearchEntry]

    @property
    def event_id(self) -> str:
        """One event for each page, whose rounds are its summaries."""
        return f"evt-summary-{short_hash(self.page.path)[:10]}"

    @property
    def basis(self) -> str:
        return f"{len(self.lines)} {short_hash(''.join(line.date + line.text for line in self.lines))}"

    def gained(self, last: Event | None) -> int:
        """How many lines more than the last proposal had."""
        return len(self.lines) - (int(last.series.partition(" ")[0]) if last else 0)


def sentences_of(page: Page, lines: Sequence[Line], config: Config) -> tuple[list[str], Extraction]:
    """The summary's cited sentences, and the extraction that they come from. The lines are plain words."""
    # An entry is one matter, so its last line is how it stands.
    lines = lines[-1:] if is_entry(page.kind) and config.model == "builtin" else lines
    found, sentences = sum_up(Guard(config.confidential_terms).mask(page.name), lines, config), []
    for claim in found.claims:
        backing = [lines[at] for at in claim.passages]
        is_guess = SPECULATION not in claim.text and any(SPECULATION in line.text for line in backing)
        text = escape(claim.text) + f" {SPECULATION}" * is_guess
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
