"""What the draft of a decision, idea or other entry says beyond its first line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.fold.place import Placement
from wikifold.guard import Guard, judgement_call
from wikifold.language.words import terms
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
    held: Sequence[Candidate], placements: Sequence[Placement], note: Note, guard: Guard
) -> list[Candidate]:
    """The held lines, each entry among them with its tags, related pages and details."""
    entries = {(p.page, p.text): p for p in placements if p.text and is_entry(p.claim.subject.kind)}
    return [
        replace(
            candidate,
            tags=tuple(one_line(tag) for tag in note.tags if not judgement_call(tag)),
            related=_related(each, placements),
            details=tuple(_details(each, note, guard))[:MOST_DETAILS],
        )
        if (each := entries.get((candidate.page, candidate.text)))
        else candidate
        for candidate in held
    ]


def _related(entry: Placement, placements: Sequence[Placement]) -> tuple[str, ...]:
    """Pages from the same paragraph, then the note's other pages that exist already."""
    block = entry.passages[0].block
    others = [p for p in placements if p.text and p.page != entry.page and p.reason is not Reason.DUPLICATE]
    near = [p.page for p in others if p.passages[0].block == block and p.claim.type != "attendance"]
    return tuple(dict.fromkeys(near + [p.page for p in others if p.reason is None]))[:MOST_RELATED]


def _details(entry: Placement, note: Note, guard: Guard) -> Iterator[str]:
    """How the entry's paragraph goes on, which often gives the reason."""
    own = entry.passages[0]
    paragraph = [p for p in note.passages if (p.file, p.block) == (own.file, own.block) and p.text]
    for passage in paragraph * (not any(passage.held for passage in paragraph)):
        says_more = passage.id > own.id and passage not in entry.passages and len(terms(passage.text)) > 2
        if says_more and not hazard(words := own_words(passage), guard, strict=note.external):
            yield from [escape(words)] * ("?" not in words)
