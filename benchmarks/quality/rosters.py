"""Participants read from unedited minutes, against the roster that each note-taker wrote."""

import datetime
import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks.quality.common import NOT_INSTALLED, Row, ratio, row, select
from wikifold.names import fold_text
from wikifold.notes.markdown import read_markdown
from wikifold.text.encoding import decode

_BERT_CHUNK = 800
_BERT_CHARACTERS = 4000


@dataclass(frozen=True)
class Meeting:
    file: str
    text: str
    present: frozenset[str]
    absent: frozenset[str]


Finder = Callable[[Meeting], set[str]]


def run(corpus: Path, split: str) -> list[Row]:
    meetings = select(load(corpus), split, key=lambda meeting: meeting.file)
    recall, precision, absentees = score(meetings, participants)
    baselines = {
        name: _baseline(meetings, make) for name, make in (("spaCy", _spacy), ("bert-base-NER", _bert))
    }

    def beside(index: int) -> str:
        return "; ".join(
            f"{name} {scores[index] if scores else NOT_INSTALLED}" for name, scores in baselines.items()
        )

    return [
        row(f"Participants, recall ({len(meetings)} meetings)", recall, beside(0), "0.97"),
        row("Participants, precision", precision, beside(1), "0.97"),
        row("Absentees taken for participants", absentees, beside(2), "0"),
    ]


def load(corpus: Path) -> list[Meeting]:
    meetings = []
    for line in (corpus / "attendees.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        present = {key(each["name"]) for each in record["attendees"] if each.get("present", True)}
        absent = {key(each["name"]) for each in record["attendees"]} - present
        text = decode((corpus / record["file"]).read_bytes()).text
        meetings.append(Meeting(record["file"], text, frozenset(present), frozenset(absent)))
    return meetings


def key(name: str) -> str:
    return "".join(re.findall(r"\w", fold_text(name)))


def participants(meeting: Meeting) -> set[str]:
    notes = read_markdown(meeting.file, meeting.text, fallback_date=datetime.date.min, date_order="mdy")
    return {key(person.name) for note in notes for person in note.participants}


def score(meetings: list[Meeting], find: Finder) -> tuple[str, str, str]:
    """Recall and precision, each averaged over communities, and the number of absentees."""
    results: dict[Path, list[tuple[Meeting, set[str]]]] = defaultdict(list)
    for meeting in meetings:
        results[Path(meeting.file).parent].append((meeting, find(meeting)))
    recalls, precisions, absentees = [], [], 0
    for community in results.values():
        right = sum(len(found & meeting.present) for meeting, found in community)
        recalls.append(ratio(right, sum(len(meeting.present) for meeting, _ in community)))
        precisions.append(ratio(right, sum(len(found) for _, found in community)))
        absentees += sum(len(found & meeting.absent) for meeting, found in community)
    return f"{mean(recalls):.3f}", f"{mean(precisions):.3f}", str(absentees)


def _baseline(meetings: list[Meeting], make: Callable[[], Finder]) -> tuple[str, str, str] | None:
    try:
        find = make()
    except (ImportError, OSError):
        return None
    return score(meetings, find)


def _spacy() -> Finder:
    import spacy

    model = spacy.load("en_core_web_sm", disable=["parser", "tagger", "lemmatizer", "attribute_ruler"])
    return lambda meeting: {key(each.text) for each in model(meeting.text).ents if each.label_ == "PERSON"}


def _bert() -> Finder:
    """Reads the top of each note only, so it misses a roster at the end: whole notes are slow on a CPU."""
    from transformers import pipeline

    model = pipeline("ner", model="dslim/bert-base-NER", aggregation_strategy="first")

    def find(meeting: Meeting) -> set[str]:
        chunks = re.findall(rf"(?s).{{1,{_BERT_CHUNK}}}(?:\n|$)", meeting.text[:_BERT_CHARACTERS])
        return {
            key(each["word"]) for chunk in chunks for each in model(chunk) if each["entity_group"] == "PER"
        }

    return find
