"""The graph's causal links, after a note is folded and its reviews approved. It uses a configured model.

The links that each note states are model-labelled, and `causes_labels.txt` has a judge's verdicts.
"""

import tempfile
from pathlib import Path

from benchmarks.quality.common import Row, row
from benchmarks.quality.halves import HALVES, Item, has_keys, items, judged, main
from benchmarks.quality.series import Series


def produce(note: Item) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "note.md").write_text(note["text"], "utf-8")
        day = Path(note.get("corpus_path", "")).stem[:10]
        dated = {"path": "note.md", "date": day if day[:4].isdigit() and len(day) == 10 else "2026-03-02"}
        series = Series({"series": "meeting", "themes": [], "notes": [dated]}, folder, folder / "wiki")
        series.fold(folder / "vault")
        graph = series.json("graph", *(f"--relation={each}" for each in ("causes", "enables", "prevents")))
    names = {node["id"]: node["name"] for node in graph["nodes"]}
    return [[names[edge["from"]], edge["relation"], names[edge["to"]]] for edge in graph["edges"]]


def score(notes: list[Item], outputs: dict[str, list[list[str]]]) -> list[Row]:
    found = [
        any(
            has_keys(cause, stated["cause_keys"]) and has_keys(effect, stated["effect_keys"])
            for cause, _, effect in outputs[note["id"]]
        )
        for note in notes
        for stated in note["links"]
    ]
    verdicts, unlabelled = judged("causes", outputs)
    return [
        row("Stated links found", f"{sum(found)} of {len(found)}"),
        row("Links that are right and meaningful", f"{sum(verdicts)} of {len(verdicts)}"),
        row("Links with no label", str(unlabelled)),
    ]


def run(corpus: Path, split: str) -> list[Row]:
    notes = items(corpus, HALVES[split], "causes")
    return score(notes, {note["id"]: produce(note) for note in notes})


if __name__ == "__main__":
    main("causes", produce, score)
