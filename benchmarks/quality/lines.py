"""A random hundred of the lines that folding the minutes publishes, against labels that a model gave them.

`line_labels.txt` holds a hash for each labelled line and no text. A line that has changed since has no
label, and `python -m benchmarks.quality.lines CORPUS SPLIT` prints those for labelling.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.common import Row, row, split_of

SAMPLE = 100
ATTENDANCE = ("Attended the meeting", "Represented at the meeting", "会議に出席")
LABELS = Path(__file__).with_name("line_labels.txt")
_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Benchmark"), ("EMAIL", "benchmark@example.org"))
}


class Line(NamedTuple):
    note: str
    page: str
    text: str

    @property
    def key(self) -> str:
        return hashlib.sha256("\n".join(self).encode()).hexdigest()[:12]


def _run(wiki: Path, *command: str) -> str:
    if command[0] == "wikifold":
        command = (sys.executable, "-m", *command)
    environment = os.environ | _IDENTITY | {"WIKIFOLD_MODEL": "builtin"}
    done = subprocess.run(command, cwd=wiki, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr or done.stdout}")
    return done.stdout


def _commit(wiki: Path) -> None:
    _run(wiki, "git", "add", "--all")
    _run(wiki, "git", "commit", "--message", "Add files")


def folded_lines(community: Path, split: str) -> Iterator[Line]:
    """Fold a community's meetings one by one into a new wiki, approving every review on the way."""
    with tempfile.TemporaryDirectory() as folder:
        wiki = Path(folder)
        _run(wiki, "git", "init")
        _run(wiki, "wikifold", "init")
        for file in sorted(community.glob("*.md")):
            shutil.copyfile(file, wiki / "inbox" / file.name)
            _commit(wiki)
            notes = json.loads(_run(wiki, "wikifold", "fold", "--json"))["notes"]
            for note in notes:
                name = f"{community.name}/{file.name}" + (note["date"] if len(notes) > 1 else "")
                if split_of(name) == split:
                    yield from (
                        Line(name, line["page"], line["text"]) for line in note["lines"] if line["text"]
                    )
            while reviews := json.loads(_run(wiki, "wikifold", "review", "list", "--json")):
                _run(wiki, "wikifold", "review", "approve", reviews[0]["id"])


def sample(corpus: Path, split: str) -> list[Line]:
    """The lines with the lowest hashes: a random choice that a change to other lines hardly moves."""
    communities = sorted(folder for folder in (corpus / "minutes").iterdir() if folder.is_dir())
    lines = {line for community in communities for line in folded_lines(community, split)}
    return sorted(lines, key=lambda line: line.key)[:SAMPLE]


def read_labels() -> dict[str, list[str]]:
    rows = (text.split() for text in LABELS.read_text("utf-8").splitlines() if not text.startswith("#"))
    return {key: verdicts for key, *verdicts in rows}


def run(corpus: Path, split: str) -> list[Row]:
    lines, labels = sample(corpus, split), read_labels()
    labelled = [line for line in lines if line.key in labels]
    reported = [line for line in labelled if not line.text.startswith(ATTENDANCE)]

    def share(verdict: str, among: list[Line]) -> str:
        return f"{sum(verdict in labels[line.key] for line in among)} of {len(among)}"

    return [
        row("Lines true to the note and about the right subject", share("true", labelled), "", "98 of 100"),
        row("Lines worth reading without the note", share("worthwhile", labelled), "", "85 of 100"),
        row("The same, less the lines of those who only attended", share("worthwhile", reported)),
        row("Sampled lines that have no label", f"{len(lines) - len(labelled)} of {len(lines)}"),
    ]


if __name__ == "__main__":
    known = read_labels()
    for each in sample(Path(sys.argv[1]), sys.argv[2]):
        if each.key not in known:
            print(each.key, *each, sep="\t")
