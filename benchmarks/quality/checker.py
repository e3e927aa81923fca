"""The check of a line's meaning on labelled lines, when WIKIFOLD_MODEL names a large model."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz import fuzz

from benchmarks.quality.common import Row, ratio, row
from benchmarks.quality.real_model import configured, read_note
from wikifold.claims import Claim, Extraction
from wikifold.config import Config
from wikifold.extract.llm.check import NO_PAGE, LineChecker
from wikifold.extract.llm.client import ModelClient
from wikifold.extract.llm.listing import visible
from wikifold.guard import Guard, judgement_call
from wikifold.notes import Note
from wikifold.verify.safety import hazard
from wikifold.wiki.catalog import Catalog

SUMMARIES = 100
_SAME_PASSAGE = 90


class Case(NamedTuple):
    """One note, and its lines with whether each is true."""

    note: Note
    lines: list[tuple[Claim, bool]]


def labelled_lines(corpus: Path) -> Iterator[Case]:
    for name, entries in _grouped(_entries(corpus / "checks/lines.jsonl"), "note").items():
        note = Guard().mask_note(read_note(name, (corpus / "checks/notes" / name).read_bytes())).note
        yield Case(
            note, [(Claim(e["line"], _cited(note, e["evidence"]), NO_PAGE), e["true"]) for e in entries]
        )


def summaries(corpus: Path) -> Iterator[Case]:
    """A summary rests on its whole document. One that is too long or confidential never reaches a checker."""
    entries = [
        entry
        for entry in _entries(corpus / "checks/summedits.jsonl")
        if not (hazard(entry["summary"], Guard(), strict=False) or judgement_call(entry["summary"]))
    ]
    for document, chosen in _grouped(Random(0).sample(entries, SUMMARIES), "doc").items():
        note = Guard().mask_note(read_note("meeting.md", document.encode())).note
        cited = tuple(passage.id for passage in visible(note))
        yield Case(note, [(Claim(" ".join(e["summary"].split()), cited, NO_PAGE), e["true"]) for e in chosen])


def _entries(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _grouped(entries: list[dict], key: str) -> dict[str, list[dict]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry[key]].append(entry)
    return groups


def _cited(note: Note, quotes: list[str]) -> tuple[int, ...]:
    passages = visible(note)
    found = []
    for quote in quotes:
        inside = [
            p for p in passages if len(p.text) > 8 and fuzz.partial_ratio(p.text, quote) >= _SAME_PASSAGE
        ]
        found += inside or [max(passages, key=lambda passage: fuzz.ratio(passage.text, quote))]
    return tuple(dict.fromkeys(passage.id for passage in found))


def _outcomes(config: Config, case: Case) -> tuple[list[tuple[bool, bool]], bool]:
    """Whether each line is true and whether it was kept; and whether the checker was distrusted."""
    proposed = Extraction(tuple(claim for claim, _ in case.lines))
    checked = LineChecker(ModelClient(config), config).check(proposed, case.note, Catalog())
    kept = {claim.text for claim in checked.claims}
    for claim, is_true in case.lines:
        if is_true != (claim.text in kept):
            print(f"{'lost' if is_true else 'passed'}: {claim.text}", file=sys.stderr)
    return [(is_true, claim.text in kept) for claim, is_true in case.lines], bool(checked.warning)


def _rows(
    name: str, results: list[tuple[list[tuple[bool, bool]], bool]], targets: tuple[str, ...]
) -> list[Row]:
    true, false = (
        [kept for pairs, _ in results for label, kept in pairs if label == side] for side in (1, 0)
    )
    balanced = (ratio(sum(true), len(true)) + 1 - ratio(sum(false), len(false))) / 2
    return [
        row(f"{name}: true ones kept", f"{sum(true)} of {len(true)}", "", targets[0]),
        row(f"{name}: false ones published", f"{sum(false)} of {len(false)}", "", targets[1]),
        row(f"{name}: balanced accuracy", f"{balanced:.0%}", "", targets[2]),
        row(f"{name}: checker distrusted", f"{sum(bad for _, bad in results)} of {len(results)} notes"),
    ]


def run(corpus: Path, split: str) -> list[Row]:
    """Nothing is tuned on these sets, so both splits are the whole."""
    config = replace(configured(), model_size="large")
    if config.model == "builtin":
        return [row("The checker", "not run: set WIKIFOLD_MODEL")]
    lines, summed_up = list(labelled_lines(corpus)), list(summaries(corpus))
    with ThreadPoolExecutor(config.concurrency) as pool:
        results = list(pool.map(lambda case: _outcomes(config, case), [*lines, *summed_up]))
    return [
        *_rows("Lines", results[: len(lines)], ("90%", "0", "")),
        *_rows("SummEdits", results[len(lines) :], ("", "", "85%")),
    ]
