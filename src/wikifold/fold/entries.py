"""What the draft of a decision, idea or other entry says beyond its first line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.fold.place import Placement
from wikifold.guard import Guard, judgement_call
from wikifold.language.pointers import is_question
from wikifold.language.words import Wording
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
    entries = {
        (each.page, each.text): each for each in placements if each.text and is_entry(each.claim.subject.kind)
    }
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
    others = [
        each
        for each in placements
        if each.text and each.page != entry.page and each.reason is not Reason.DUPLICATE
    ]
    near = [
        each.page for each in others if each.passages[0].block == block and each.claim.type != "attendance"
    ]
    known = [each.page for each in others if each.reason is None]
    return tuple(dict.fromkeys(near + known))[:MOST_RELATED]


def _details(entry: Placement, note: Note, guard: Guard) -> Iterator[str]:
    """The rest of the entry's paragraph, which often gives the reason."""
    own = entry.passages
    paragraph = [p for p in note.passages if (p.file, p.block) == (own[0].file, own[0].block) and p.text]
    if any(passage.held for passage in paragraph):
        return
    for passage in paragraph:
        says_more = passage not in own and len((said := Wording(passage.text)).terms) > 2
        if (
            says_more
            and not is_question(said)
            and not hazard(own_words(passage), guard, strict=note.external)
        ):
            yield escape(own_words(passage))
