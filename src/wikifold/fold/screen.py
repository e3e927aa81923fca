"""Keeps boilerplate away from the extractor, and judgement calls away from everything after it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from wikifold.claims import Claim, Extraction
from wikifold.config import ENTITIES, PEOPLE
from wikifold.guard import JOB_CANDIDATE, judgement_call
from wikifold.language.words import COMMON_WORDS
from wikifold.names import is_job_title
from wikifold.notes import Note, Passage
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.wiki.catalog import Catalog

_NOT_LETTERS = re.compile(r"[\W_]+")
_FULL_NAME = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)+")
# Shorter passages, such as "Minutes approved", repeat by chance.
_SHORTEST_BOILERPLATE = 25
_SHINGLE = 12


def without_boilerplate(note: Note, earlier: Iterable[str]) -> Note:
    """Blank what earlier notes also carry. Someone who says a thing again has still said it."""
    if note.verbatim:
        return note
    suspects = {p.id: _letters(p.raw) for p in note.passages if p.role in STATEMENT_ROLES and not p.speaker}
    carried = "\n".join(map(_letters, earlier))
    # A passage that is carried holds one of these pieces, which spares most passages a search.
    pieces = {carried[at : at + _SHINGLE] for at in range(0, len(carried), _SHINGLE)}
    stale = {
        number
        for number, text in suspects.items()
        if len(text) >= _SHORTEST_BOILERPLATE
        and any(text[at : at + _SHINGLE] in pieces for at in range(_SHINGLE))
        and text in carried
    }
    return replace(
        note, passages=tuple(replace(p, text="", raw="") if p.id in stale else p for p in note.passages)
    )


def judgement_test(note: Note, catalog: Catalog) -> Callable[[Claim], bool]:
    """Tells whether a claim from this note is a judgement call, or gives one away."""
    whole_note = bool(judgement_call(note.title))
    candidates = _candidate_names(note, catalog)

    def is_held(claim: Claim) -> bool:
        passages = (note.passages[number] for number in claim.passages)
        names_one = not candidates.isdisjoint(re.findall(r"\w+", f"{claim.subject.name} {claim.text}"))
        return whole_note or names_one or bool(judgement_call(claim.text)) or any(map(is_judgement, passages))

    return is_held


def screen(extraction: Extraction, note: Note, catalog: Catalog) -> Extraction:
    """A judgement call keeps only its position, and its subject's name if that already has a page."""
    is_held = judgement_test(note, catalog)

    def screened(claim: Claim) -> Claim:
        if not is_held(claim):
            return claim
        known = catalog.named(claim.subject.name, claim.subject.kind)
        return replace(
            claim,
            text="",
            subject=replace(claim.subject, name=claim.subject.name if known else "", affiliation=""),
        )

    return replace(extraction, claims=tuple(map(screened, extraction.claims)))


def is_judgement(passage: Passage) -> bool:
    return any(map(judgement_call, (passage.text, *passage.topics)))


def _candidate_names(note: Note, catalog: Catalog) -> set[str]:
    """The words of job candidates' names. Whatever else the note says of them gives them away too."""
    names = {who.name for who in note.participants if judgement_call(who.affiliation) == JOB_CANDIDATE}
    for passage in note.passages:
        strangers = _FULL_NAME.findall(passage.text)
        if strangers and JOB_CANDIDATE in map(judgement_call, (passage.text, *passage.topics[-1:])):
            names.update(set(strangers) - {who.name for who in note.participants})
    unknown = (name for name in names if not any(catalog.named(name, kind) for kind in (PEOPLE, ENTITIES)))
    parts = (part for name in unknown if not is_job_title(name) for part in name.split())
    return {part for part in parts if part.lower() not in COMMON_WORDS}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())
