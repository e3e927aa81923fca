"""`wikifold consolidate` on model-labelled pairs of notes, all in one wiki. It uses a configured model."""

import sys
import tempfile
from pathlib import Path

from benchmarks.quality.common import Row, row, table
from benchmarks.quality.halves import HALVES, items
from benchmarks.quality.series import Series


def measure(half: str) -> list[Row]:
    pairs = {pair["id"]: pair for pair in items(Path(), half, "duplicates")}
    with tempfile.TemporaryDirectory() as scratch:
        wiki = Series({"themes": [], "notes": []}, Path(scratch), Path(scratch))
        wiki.fold(Path(scratch, "vault"))
        for key, pair in pairs.items():
            for side in ("first", "second"):
                Path(scratch, "inbox", f"{key}_{side}.md").write_text(pair[side], "utf-8")
        wiki.run("git", "add", "--all")
        wiki.run("git", "commit", "--message", "Add notes")
        report = wiki.json("consolidate")
    right, wrong = {}, {}
    for outcome in ("notes", "proposed"):
        found = [
            [Path(each[key]).stem.partition("_")[0] for key in ("note", "kept")] for each in report[outcome]
        ]
        right[outcome] = sum(one == other and pairs[one]["duplicate"] for one, other in found)
        wrong[outcome] = len(found) - right[outcome]
    duplicates = sum(pair["duplicate"] for pair in pairs.values())
    return [
        row(f"Notes archived wrongly ({len(pairs) - duplicates} pairs differ)", str(wrong["notes"])),
        row("Duplicates found", f"{sum(right.values())} of {duplicates}"),
        row("Of those, archived; proposed", f"{right['notes']}; {right['proposed']}"),
        row("Notes proposed wrongly", str(wrong["proposed"])),
    ]


def run(corpus: Path, split: str) -> list[Row]:
    return measure(HALVES[split])


if __name__ == "__main__":
    print(table(measure(sys.argv[1])))
