"""Writes a summary from a page's lines, and proposes it as an event."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import Config
from wikifold.guard import Guard
from wikifold.language.words import terms
from wikifold.notes import Note, Passage
from wikifold.notes.attendance import is_attendance
from wikifold.verify.claims import verify
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.lines import SPECULATION, Line, escape, escape_title, short_hash, unescape
from wikifold.wiki.summary import Citation, cited

MOST_SENTENCES = 5
ENOUGH_NEW_LINES = 3
_SAME_POINT = 0.6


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


def chosen_sentences(lines: Sequence[Line]) -> list[str]:
    """With no model: the newest line, then recent lines on recurring subjects, each point once."""
    words = [set(terms(line.text)) for line in lines]
    spread = Counter(word for found in words for word in found)
    # A word in nearly every line is the page's own name.
    recurring = {word for word, number in spread.items() if 1 < number <= max(2, 0.6 * len(lines))}

    def worth(at: int) -> tuple[bool, float]:
        shared = len(words[at] & recurring) / (len(words[at]) + 2)
        return at == len(lines) - 1, shared + at / len(lines) + min(len(words[at]), 12) / 24

    chosen: list[int] = []
    for at in sorted(range(len(lines)), key=worth, reverse=True):
        repeats = any(len(words[at] & words[o]) > _SAME_POINT * len(words[at] | words[o]) for o in chosen)
        if not repeats and len(chosen) < MOST_SENTENCES:
            chosen.append(at)
    return [_sentence(lines[at].text, [lines[at]]) for at in sorted(chosen, reverse=True)]


def checked_sentences(
    proposed: Iterable[tuple[str, tuple[int, ...]]], name: str, lines: Sequence[Line], guard: Guard
) -> list[str]:
    """A model's sentences, each checked against the lines it cites as a claim is against its passages."""
    passages = tuple(
        Passage(at, words_of(line), line.text, "", at, at, block=at) for at, line in enumerate(lines)
    )
    note = Note("", name, datetime.date.min, "manual_memo", passages)
    subject = Subject("summary", "summary", tie="named")  # The lines are on the page already.
    claims = tuple(Claim(text, numbers, subject) for text, numbers in proposed if numbers)
    sentences = []
    for claim in verify(Extraction(claims), note, Catalog(), guard).claims[:MOST_SENTENCES]:
        backing = [lines[at] for at in claim.passages]
        guess = any(line.text.endswith(SPECULATION) for line in backing)
        sentences.append(_sentence(escape(claim.text) + f" {SPECULATION}" * guess, backing))
    return sentences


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


def _sentence(markdown: str, backing: Sequence[Line]) -> str:
    return cited(markdown, (Citation(line.source, line.date) for line in backing))
