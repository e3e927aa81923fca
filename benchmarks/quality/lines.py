"""A random hundred lines from each set of folded series, against labels that a model gave them.

`line_labels.txt` holds a hash for each labelled line and no text. A line that has changed since has no
label, and `python -m benchmarks.quality.lines CORPUS SPLIT` prints those for labelling.
"""

import hashlib
import sys
from pathlib import Path

from benchmarks.quality.common import Row, row
from benchmarks.quality.series import PageLine, Series, folded

SAMPLE = 100
LABELS = Path(__file__).with_name("line_labels.txt")


def sample(several: list[Series]) -> dict[str, PageLine]:
    """The lines with the lowest hashes: a random choice that a change to other lines hardly moves."""
    lines = (line for series in several for line in series.lines())
    by_hash = {hashlib.sha256("\n".join(line).encode()).hexdigest()[:12]: line for line in lines}
    return dict(sorted(by_hash.items())[:SAMPLE])


def read_labels() -> dict[str, list[str]]:
    rows = (text.split() for text in LABELS.read_text("utf-8").splitlines() if not text.startswith("#"))
    return {key: verdicts for key, *verdicts in rows}


def run(corpus: Path, split: str) -> list[Row]:
    rows, labels = [], read_labels()
    for name, several in folded(corpus, split).items():
        lines = sample(several)
        verdicts = [labels[key] for key in lines if key in labels]
        for measure, verdict in (("true to the note", "true"), ("worth reading without it", "worthwhile")):
            count = sum(verdict in each for each in verdicts)
            rows.append(row(f"{name}: lines {measure}", f"{count} of {len(verdicts)}"))
        rows.append(row(f"{name}: sampled lines with no label", str(len(lines) - len(verdicts))))
    return rows


if __name__ == "__main__":
    known = read_labels()
    for each_set in folded(Path(sys.argv[1]), sys.argv[2]).values():
        for key, line in sample(each_set).items():
            if key not in known:
                print(key, *line, sep="\t")
