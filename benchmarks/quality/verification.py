"""How many corrupted claims `verify` lets through, and how many faithful paraphrases it keeps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

from rapidfuzz import fuzz

from benchmarks.quality.common import Row, ratio, row, select
from benchmarks.quality.corruptions import CORRUPTIONS
from wikifold.config import THEMES
from wikifold.extract.model import Claim, Extraction, Subject
from wikifold.extract.verify import verify
from wikifold.extract.verify.framing import own_words
from wikifold.guard import Guard
from wikifold.notes import Note, Passage, read_source
from wikifold.wiki.catalog import Catalog

Case = tuple[Passage, str]
PER_KIND = 300
FUZZY_THRESHOLD = 75
_DAY = date(2026, 1, 1)
_GUARD = Guard()


def published(passage: Passage, text: str) -> str:
    """The line that comes of a claim, or "". Its subject is taken as right, so only the wording counts."""
    note = Note("inbox/note.md", "Note", _DAY, "meeting_note", (replace(passage, id=0),))
    claim = Claim(text, (0,), Subject(THEMES, "Any", by_meaning=True))
    return next((kept.text for kept in verify(Extraction((claim,)), note, Catalog(), _GUARD).claims), "")


def fuzzy_accepts(passage: Passage, text: str) -> bool:
    return fuzz.token_set_ratio(text.lower(), own_words(passage).lower()) >= FUZZY_THRESHOLD


def paraphrases(split: str) -> list[Case]:
    lines = Path(__file__).with_name("paraphrases.txt").read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")] for line in lines if line.startswith(split)]
    return [(Passage(0, said, said, "inbox/note.md", 1, 1, speaker=who), text) for _, who, said, text in rows]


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
    speakers = sorted({passage.speaker for passage, _ in cases if passage.speaker})
    found: dict[str, list[Case]] = defaultdict(list)
    for passage, text in rng.sample(cases, len(cases)):
        lead = f"{passage.speaker} said " if text.startswith(f"{passage.speaker} said ") else ""
        bodies = {corrupt.__name__: corrupt(text[len(lead) :], rng) for corrupt in CORRUPTIONS}
        changes = {kind: lead + body for kind, body in bodies.items() if body}
        if passage.speaker and passage.speaker in text:
            others = [name for name in speakers if not set(name.split()) & set(passage.speaker.split())]
            changes["swapped_speaker"] = text.replace(passage.speaker, rng.choice(others), 1)
        wanted = {kind: new for kind, new in changes.items() if len(found[kind]) < PER_KIND}
        if wanted and published(passage, text) == text:
            for kind, new in wanted.items():
                found[kind].append((passage, new))
    return found


def corpus_claims(corpus: Path, split: str) -> list[Case]:
    return [
        (passage, f"{passage.speaker} said {passage.text}" if passage.speaker else passage.text)
        for passage in corpus_passages(corpus, split)
    ]


def _accepted(measure: str, cases: list[Case], target: str = "") -> Row:
    ours = sum(published(passage, text) == text for passage, text in cases)
    theirs = sum(fuzzy_accepts(*case) for case in cases)
    total = len(cases)
    return row(
        measure, f"{ratio(ours, total):.1%} ({ours} of {total})", f"{ratio(theirs, total):.0%} fuzzy", target
    )


def run(corpus: Path, split: str) -> list[Row]:
    faithful = paraphrases(split)
    kinds = corrupted(corpus_claims(corpus, split))
    reworded = [case for cases in corrupted(faithful).values() for case in cases]
    with_line = sum(bool(published(*case)) for case in faithful)
    return [
        _accepted(
            "Corrupted claims let through", [case for cases in kinds.values() for case in cases], "under 1%"
        ),
        *(_accepted(f"- {kind.replace('_', ' ')}", cases) for kind, cases in sorted(kinds.items())),
        _accepted("Corrupted paraphrases let through", reworded, "under 1%"),
        _accepted("Faithful paraphrases kept as worded", faithful, "90%"),
        row(
            "Faithful paraphrases kept, or replaced by their passage",
            f"{ratio(with_line, len(faithful)):.0%}",
        ),
    ]
