"""Finds a line's evidence again in its note, which may have been edited since."""

from typing import Literal

from wikifold.language.words import terms
from wikifold.notes import Note, Passage
from wikifold.wiki.evidence import LineEvidence
from wikifold.wiki.lines import short_hash

PassageState = Literal["unchanged", "moved", "changed", "gone"]

_SHARED_WORDS = 0.5


def locate(
    note: Note, proof: LineEvidence, sentence: str, *, note_changed: bool
) -> tuple[PassageState, list[Passage]]:
    """`note` is masked. For a passage that was reworded, it gives the likeliest successor."""
    listed = (note.passage(~seat) for seat in range(len(note.participants)))
    passages = [p for p in note.passages if p.file == proof.file] if proof.start else list(listed)
    wanted = set(terms(sentence))
    same = (passage for passage in passages if short_hash(passage.text) == proof.passage)
    anchor = min(same, key=lambda passage: abs(passage.start - proof.start), default=None)
    in_place = [p for p in passages if proof.start <= p.start <= proof.end]
    if anchor is None and not note_changed:  # The words are the same, and are masked differently now.
        return "unchanged", [max(in_place, key=lambda passage: _share(passage, wanted))] if in_place else []
    if anchor is None:
        heir = _successor(passages, proof, wanted)
        return ("changed", [heir]) if heir else ("gone", [])
    shift = 0 if anchor in in_place else anchor.start - proof.start
    around = (p for p in passages if proof.start <= p.start - shift <= proof.end)
    worded = (p for p in around if p.id >= 0 and _share(p, wanted) >= _SHARED_WORDS)
    others = [p for p in passages if short_hash(p.text) in proof.others] if proof.type else list(worded)
    cited = sorted({anchor, *others}, key=lambda passage: passage.id)
    return "moved" if shift else "unchanged", cited


def likeliest(note: Note, proofs: list[LineEvidence], sentence: str) -> LineEvidence:
    """For a reworded sentence: the evidence whose passages share most of its words, or else the first."""
    wanted = set(terms(sentence))

    def shared(proof: LineEvidence) -> int:
        cited = (p for p in note.passages if short_hash(p.text) in (proof.passage, *proof.others))
        return len(wanted.intersection(term for passage in cited for term in terms(passage.text)))

    return max(proofs, key=shared)


def _successor(passages: list[Passage], proof: LineEvidence, wanted: set[str]) -> Passage | None:
    """The passage with most of the line's words, and among equals one that stands where the old one did."""

    def likeness(passage: Passage) -> tuple[int, bool]:
        return len(wanted.intersection(terms(passage.text))), proof.start <= passage.start <= proof.end

    unfit = ("heading", "meta", "roster") if proof.start else ()
    alike = (p for p in passages if _share(p, wanted) >= _SHARED_WORDS and p.role not in unfit)
    return max(alike, key=likeness, default=None)


def _share(passage: Passage, wanted: set[str]) -> float:
    found = set(terms(passage.text))
    return len(found & wanted) / max(len(found), 1)


def in_context(note: Note, cited: list[Passage], context: int) -> list[Passage]:
    if not cited or cited[0].id < 0:
        return cited
    near = {at for passage in cited for at in range(passage.id - context, passage.id + context + 1)}
    return [p for p in note.passages if p.id in near and p.file == cited[0].file and p.text]
