"""Opinion filtering in `wikifold claims`, on news sentences that are labelled objective or subjective."""

import csv
import datetime
from collections import Counter
from pathlib import Path

from benchmarks.quality.common import Row, ratio, row, select
from wikifold.config import Config
from wikifold.extract.claims import source_claims
from wikifold.guard import Guard
from wikifold.notes.model import Note, Passage
from wikifold.wiki.catalog import Catalog


def is_kept(sentence: str) -> bool:
    passage = Passage(0, sentence, sentence, "inbox/a.md", 1, 1)
    note = Note("inbox/a.md", "Article", datetime.date(2020, 1, 1), "article", (passage,))
    return any(source_claims(note, sentence, Catalog(), Config(), Guard(), 2, Counter()))


def read_sentences(corpus: Path, split: str) -> list[tuple[str, bool]]:
    """Each sentence, and whether it is objective."""
    with (corpus / "claims/newssd-train.csv").open(encoding="utf-8", newline="") as file:
        labelled = [
            (" ".join(each["Sentence"].split()), each["Label"] == "OBJ") for each in csv.DictReader(file)
        ]
    return select(labelled, split, lambda each: each[0])


def run(corpus: Path, split: str) -> list[Row]:
    sentences = read_sentences(corpus, split)
    objective = sum(is_objective for _, is_objective in sentences)
    kept = [is_objective for sentence, is_objective in sentences if is_kept(sentence)]
    return [
        row(
            f"Claims that are objective sentences (of {len(sentences)} sentences)",
            f"{ratio(sum(kept), len(kept)):.0%}",
            f"keeping all: {ratio(objective, len(sentences)):.0%}",
        ),
        row(
            "Subjective sentences left out", f"{1 - ratio(kept.count(False), len(sentences) - objective):.0%}"
        ),
        row("Objective sentences kept", f"{ratio(sum(kept), objective):.0%}"),
    ]
