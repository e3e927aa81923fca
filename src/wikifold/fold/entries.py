"""What the draft of a decision, idea or other entry says beyond its first line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.fold.route import Routed
from wikifold.fold.screen import is_judgement
from wikifold.guard import Guard, judgement_call
from wikifold.notes import Note
from wikifold.verify.framing import own_words
from wikifold.verify.safety import hazard
from wikifold.wiki.events import Candidate, Reason
from wikifold.wiki.lines import escape, one_line

MOST_RELATED = 6
MOST_DETAILS = 3


def is_entry(kind: str) -> bool:
    return kind not in (PEOPLE, ENTITIES, THEMES)


def with_context(
    held: Sequence[Candidate], routed: Sequence[Routed], note: Note, guard: Guard
) -> list[Candidate]:
    """The held lines, each entry among them with its tags, related pages and details."""
    ways = {(way.page, way.text): way for way in routed if way.text and is_entry(way.proposal.kind)}
    return [
        replace(
            candidate,
            tags=tuple(one_line(tag) for tag in note.tags if not judgement_call(tag)),
            related=_related(way, routed),
            details=tuple(_details(way, note, guard))[:MOST_DETAILS],
        )
        if (way := ways.get((candidate.page, candidate.text)))
        else candidate
        for candidate in held
    ]


def _related(entry: Routed, routed: Sequence[Routed]) -> tuple[str, ...]:
    """Pages from the same paragraph, then the note's other pages that exist already."""
    block = entry.proposal.passages[0].block
    others = [
        way for way in routed if way.text and way.page != entry.page and way.reason is not Reason.DUPLICATE
    ]
    near = [way.page for way in others if way.proposal.passages[0].block == block and way.proposal.score]
    known = [way.page for way in others if way.reason is None]
    return tuple(dict.fromkeys(near + known))[:MOST_RELATED]


def _details(entry: Routed, note: Note, guard: Guard) -> Iterator[str]:
    """The rest of the entry's paragraph, which often gives the reason."""
    own = entry.proposal.passages
    paragraph = [p for p in note.passages if (p.file, p.block) == (own[0].file, own[0].block) and p.text]
    if any(map(is_judgement, paragraph)):
        return
    for passage in paragraph:
        if passage not in own and not hazard(own_words(passage), guard, strict=note.external):
            yield escape(own_words(passage))
