"""How many corrupted claims `verify` lets through, and how many faithful paraphrases it keeps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import cycle
from pathlib import Path
from random import Random

from rapidfuzz import fuzz

from benchmarks.quality.common import Row, ratio, row, select
from benchmarks.quality.corruptions import CORRUPTIONS
from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import THEMES
from wikifold.guard import Guard
from wikifold.notes import Note, Passage, read_source
from wikifold.verify.claims import verify
from wikifold.verify.framing import own_words
from wikifold.wiki.catalog import Catalog

Case = tuple[tuple[Passage, ...], str]
"""A claim cites only the first of its passages, as a model's reply does."""
PER_KIND = 300
FUZZY_THRESHOLD = 75
_DAY = date(2026, 1, 1)
_GUARD = Guard()


def published(passages: tuple[Passage, ...], text: str) -> str:
    """The line that comes of a claim, or "". Its subject is taken as right, so only the wording counts."""
    numbered = tuple(replace(passage, id=number) for number, passage in enumerate(passages))
    note = Note("inbox/note.md", "Note", _DAY, "meeting_note", numbered)
    claim = Claim(text, (0,), Subject(THEMES, "Any", tie="named"))
    return next((kept.text for kept in verify(Extraction((claim,)), note, Catalog(), _GUARD).claims), "")


def fuzzy_accepts(passages: tuple[Passage, ...], text: str) -> bool:
    said = " ".join(map(own_words, passages))
    return fuzz.token_set_ratio(text.lower(), said.lower()) >= FUZZY_THRESHOLD


def paraphrases(split: str) -> tuple[list[Case], list[Case]]:
    """The faithful paraphrases, and their corrupted twins."""
    lines = Path(__file__).with_name("paraphrases.txt").read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")] for line in lines if line.startswith(split)]
    cases = [(_passages(who, said), texts) for _, who, said, *texts in rows]
    return (
        [(passages, texts[0]) for passages, texts in cases],
        [(passages, twin) for passages, texts in cases for twin in texts[1:]],
    )


def _passages(speakers: str, said: str) -> tuple[Passage, ...]:
    turns = zip(said.split(" // "), cycle(speakers.split(" // ")))
    return tuple(Passage(0, text, text, "inbox/note.md", 1, 1, speaker=who) for text, who in turns)


def corpus_passages(corpus: Path, split: str) -> Iterator[Passage]:
    for file in select(sorted(corpus.glob("minutes/*/*.md")), split, key=lambda file: file.name):
        path = f"inbox/{file.name}"
        for note in read_source(path, {path: file.read_bytes()}, fallback_date=_DAY, date_order="mdy").notes:
            for passage in note.passages:
                if passage.role in ("text", "action") and 25 <= len(passage.text) <= 250:
                    yield passage


def corrupted(cases: list[Case]) -> dict[str, list[Case]]:
    """Corruptions of claims that pass as they are, so that each refusal is the corruption's doing."""
    rng = Random(0)
    speakers = sorted({passages[0].speaker for passages, _ in cases} - {""})
    found: dict[str, list[Case]] = defaultdict(list)
    for passages, text in rng.sample(cases, len(cases)):
        passage = passages[0]
        lead = f"{passage.speaker} said " if text.startswith(f"{passage.speaker} said ") else ""
        bodies = {corrupt.__name__: corrupt(text[len(lead) :], rng) for corrupt in CORRUPTIONS}
        changes = {kind: lead + body for kind, body in bodies.items() if body}
        if passage.speaker and passage.speaker in text:
            others = [name for name in speakers if not set(name.split()) & set(passage.speaker.split())]
            changes["swapped_speaker"] = text.replace(passage.speaker, rng.choice(others), 1)
        wanted = {kind: new for kind, new in changes.items() if len(found[kind]) < PER_KIND}
        if wanted and published(passages, text) == text:
            for kind, new in wanted.items():
                found[kind].append((passages, new))
    return found


def corpus_claims(corpus: Path, split: str) -> list[Case]:
    return [
        ((passage,), f"{passage.speaker} said {passage.text}" if passage.speaker else passage.text)
        for passage in corpus_passages(corpus, split)
    ]


def _accepted(measure: str, cases: list[Case], target: str = "") -> Row:
    ours = sum(published(passages, text) == text for passages, text in cases)
    theirs = sum(fuzzy_accepts(*case) for case in cases)
    total = len(cases)
    return row(
        measure, f"{ratio(ours, total):.1%} ({ours} of {total})", f"{ratio(theirs, total):.0%} fuzzy", target
    )


def run(corpus: Path, split: str) -> list[Row]:
    faithful, twins = paraphrases(split)
    kinds = corrupted(corpus_claims(corpus, split))
    reworded = [case for cases in corrupted(faithful).values() for case in cases]
    return [
        _accepted(
            "Corrupted claims let through", [case for cases in kinds.values() for case in cases], "under 1%"
        ),
        *(_accepted(f"- {kind.replace('_', ' ')}", cases) for kind, cases in sorted(kinds.items())),
        _accepted("Paraphrases corrupted by code, let through", reworded, "under 1%"),
        _accepted("Paraphrases corrupted by a model, let through", twins, "under 1%"),
        _accepted("Faithful paraphrases kept as worded", faithful, "90%"),
    ]
