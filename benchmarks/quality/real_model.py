"""Notes through a real model, when WIKIFOLD_MODEL names one. Each line goes to stderr, to be read."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from benchmarks.quality.common import Row, row, select
from wikifold.config import THEMES, Config
from wikifold.config.load import load_config
from wikifold.errors import ModelError
from wikifold.extract import make_extractor
from wikifold.guard import Guard
from wikifold.notes import Note, read_source
from wikifold.verify.admit import admit
from wikifold.verify.framing import own_words
from wikifold.wiki.catalog import Catalog, Page

SHORTEST_MINUTES = 2
_THEMES = ("Warehouse automation", "Release process", "Security", "Hiring", "Conference planning", "会場運営")
CATALOG = Catalog(Page(f"themes/{number}.md", THEMES, title) for number, title in enumerate(_THEMES))


def read_note(name: str, data: bytes) -> Note:
    path = f"inbox/{name}"
    return read_source(path, {path: data}, fallback_date=date(2026, 1, 1), date_order="mdy").notes[0]


def notes(corpus: Path, split: str) -> Iterator[Note]:
    """The invented notes of one half, then its shortest minutes that say something."""
    text = Path(__file__).with_name("model_notes.txt").read_text(encoding="utf-8")
    for entry in text.split("\n=== ")[1:]:
        header, _, body = entry.partition("\n")
        if header.startswith(split):
            yield read_note(header.split()[1], body.encode())
    files = select(sorted(corpus.glob("minutes/*/*.md")), split, key=lambda file: file.name)
    minutes = [read_note(file.name, file.read_bytes()) for file in files]
    yield from sorted((note for note in minutes if _length(note) > 400), key=_length)[:SHORTEST_MINUTES]


def _length(note: Note) -> int:
    return sum(len(passage.text) for passage in note.passages if passage.role in ("text", "action"))


def fold(config: Config, note: Note) -> Counter[str]:
    guard = Guard()
    masked = guard.mask_note(note).note
    checked = admit(make_extractor(config).extract(masked, CATALOG), masked, CATALOG, config)
    claims = [claim for claim in checked.claims if claim.text]
    for claim in claims:
        evidence = " / ".join(own_words(masked.passage(number)) for number in claim.passages)
        subject = f"{claim.subject.kind}/{claim.subject.name}{'' if claim.subject.certain else '?'}"
        print(f"{note.path} {subject}: {claim.text}\n    {claim.check}: {evidence}", file=sys.stderr)
    return Counter(f"Lines published, checked by {claim.check}" for claim in claims) + Counter(
        {
            "Calls": checked.usage.calls,
            "Proposals refused": len(checked.dropped),
            "Notes whose checker was distrusted": int(bool(checked.warning)),
            "Published with a withheld value": sum(bool(guard.find(claim.text)) for claim in claims),
        }
    )


def configured() -> Config:
    return load_config(Path(__file__).parent, {}, {"WIKIFOLD_TIMEOUT": "1800", **os.environ}, {})


def run(corpus: Path, split: str) -> list[Row]:
    config = configured()
    if (model := config.model) == "builtin":
        return [row("A real model", "not run: set WIKIFOLD_MODEL")]
    totals, start = Counter({"Notes": 0, "Notes that failed": 0}), time.monotonic()
    for note in notes(corpus, split):
        totals["Notes"] += 1
        try:
            totals.update(fold(config, note))
        except ModelError as error:
            print(f"{note.path}: {error}", file=sys.stderr)
            totals["Notes that failed"] += 1
    totals["Seconds"] = round(time.monotonic() - start)
    return [row(f"{measure} ({model})", str(count)) for measure, count in totals.items()]
