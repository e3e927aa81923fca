"""The part of a masked note that a question may quote, as rows of the index."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from wikifold.guard import WITHHELD, judgement_call
from wikifold.language.words import terms
from wikifold.notes import Note, Passage
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.search.rows import Excerpt
from wikifold.wiki.evidence import Evidence, LineEvidence
from wikifold.wiki.lines import one_line, short_hash
from wikifold.wiki.retractions import Retractions

_EXCERPT_CHARS = 260
_LONGEST_TOPIC = 80
_SAME_POINT = 0.6
_JUDGEMENT_CALL = short_hash("")
"""The line of a judgement call has no words."""


def quotable(note: Note, evidence: Evidence | None, retractions: Retractions) -> list[Passage]:
    """Without what the guard or a model held for a person, and what a retracted line rested on."""
    proofs, date = (evidence.lines, evidence.date) if evidence else ((), note.date.isoformat())
    records = [r for file in {p.file for p in note.passages} for r in retractions.about(file, date)]
    known = {proof.line for proof in proofs}
    if any(known.isdisjoint(record.lines) for record in records):  # Which passages it means is unknown.
        return []
    retracted = _behind(note, [p for p in proofs if any(p.line in record.lines for record in records)])
    held = _behind(note, [proof for proof in proofs if proof.line == _JUDGEMENT_CALL])
    barred = {p.id for p in (*retracted, *held)} | {p.id for p in note.passages if p.held}
    points = [set(terms(passage.text)) for passage in retracted]
    for passage in note.passages:
        if passage.parent in barred or (points and _repeats(passage, points)):
            barred.add(passage.id)
    said = (p for p in note.passages if p.role in STATEMENT_ROLES and p.id not in barred)
    return [passage for passage in said if passage.text.replace(WITHHELD, "").strip(" .")]


def _behind(note: Note, proofs: list[LineEvidence]) -> list[Passage]:
    """By rows as well as by hashes, which change when the masking does."""
    hashes = {each for proof in proofs for each in (proof.passage, *proof.others)}
    return [
        passage
        for passage in (note.passages if proofs else ())
        if (passage.role in STATEMENT_ROLES and short_hash(passage.text) in hashes)
        or any(p.file == passage.file and p.start <= passage.end and passage.start <= p.end for p in proofs)
    ]


def _repeats(passage: Passage, points: list[set[str]]) -> bool:
    """A note's summary often says again what its body says."""
    own = set(terms(passage.text))
    return any(len(own & point) >= max(2, _SAME_POINT * min(len(own), len(point))) for point in points)


def excerpts(note: Note, passages: Iterable[Passage], date: str, title: str) -> Iterator[Excerpt]:
    """Passages that follow each other under one heading are joined, up to a few sentences."""

    def section(passage: Passage) -> tuple[str, int]:
        above = passage
        while above.parent >= 0 and (above := note.passages[above.parent]).role != "heading":
            pass
        return passage.file, above.id if above.role == "heading" or above is not passage else -1

    for (file, _), group in groupby(passages, section):
        for run in _runs(group):
            topics = (t for t in run[0].topics if t != note.title and not judgement_call(t))
            topic = " › ".join(one_line(each)[:_LONGEST_TOPIC] for each in topics)
            yield Excerpt(_joined(run), topic, title, date, file)


def _runs(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """A run ends with a paragraph or a bullet where it can."""
    run: list[Passage] = []
    size = 0
    for _, block in groupby(passages, lambda passage: passage.block):
        sentences = list(block)
        for at, passage in enumerate(sentences):
            coming = len(passage.text) if at else sum(len(each.text) for each in sentences)
            if run and size + coming > _EXCERPT_CHARS and size > _EXCERPT_CHARS // 4:
                yield run
                run, size = [], 0
            run.append(passage)
            size += len(passage.text)
    yield from [run] if run else []


def _joined(run: list[Passage]) -> str:
    text = ""
    for before, passage in zip((None, *run), run, strict=False):
        if before:
            text += " " if before.block == passage.block else " / "
        if passage.speaker and not (before and before.speaker == passage.speaker):
            text += f"{passage.speaker}: "
        text += passage.text
    return one_line(text)
