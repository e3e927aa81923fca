"""Folds a labelled series of notes one by one into a new wiki, approving every review as drafted."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.quality.halves import HALVES
from wikifold.config import Config
from wikifold.wiki.lines import parse_line, unescape
from wikifold.wiki.pages import read_page

Labels = dict[str, Any]
_FOLDERS = {"people": ("People", "Contacts"), "entities": ("Companies", "Accounts"), "themes": ()}
_SCRATCH = tempfile.TemporaryDirectory()


class PageLine(NamedTuple):
    note: str
    """Its path in the labels."""
    page: str
    text: str


@dataclass
class Series:
    labels: Labels
    notes_folder: Path
    wiki: Path
    new_pages: int = 0
    day: str = "2020-01-01"

    def run(self, *command: str, may_fail: bool = False) -> str:
        if command[0] == "wikifold":
            command = (sys.executable, "-m", *command)
        identity = {"NAME": "Benchmark", "EMAIL": "benchmark@example.org", "DATE": f"{self.day}T18:00:00Z"}
        settings = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in identity.items()}
        environment = os.environ | settings | {"GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(command, cwd=self.wiki, env=environment, capture_output=True, text=True)
        if done.returncode and not may_fail:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr or done.stdout}")
        return done.stdout

    def json(self, *arguments: str) -> Any:
        return json.loads(self.run("wikifold", *arguments, "--json"))

    def source(self, note: Labels) -> str:
        """Minutes get the date in their name, as their own repositories give it by folder."""
        path = Path(note["path"])
        name = path.name if "self" in self.labels else f"{note['date']}-{self.labels['series']}{path.suffix}"
        return f"inbox/{name}"

    def pages(self) -> list[Path]:
        found = (page for folder in _FOLDERS for page in (self.wiki / folder).glob("*.md"))
        return sorted(page for page in found if not page.name.startswith("_"))

    def lines(self) -> list[PageLine]:
        notes = {Path(self.source(note)).stem: note["path"] for note in self.labels["notes"]}
        found = []
        for page in self.pages():
            name = read_page(page.name, page.read_bytes(), Config().kind(page.parent.name)).name
            for line in filter(None, map(parse_line, page.read_text("utf-8").splitlines())):
                if note := notes.get(re.sub(r"(\.\w+){1,2}$", "", Path(line.source).name)):
                    found.append(PageLine(note, name, unescape(line.text)))
        return found

    def fold(self, vault: Path) -> None:
        self._set_up(vault)
        before = len(self.pages())
        for note in self.labels["notes"]:
            self.day = note["date"]
            shutil.copyfile(self.notes_folder / note["path"], self.wiki / self.source(note))
            self._commit()
            self.run("wikifold", "fold")
            while asking := [review["id"] for review in self.json("review", "list") if review["branch"]]:
                self.run("wikifold", "review", "approve", asking[0])
        self.new_pages = len(self.pages()) - before

    def _set_up(self, vault: Path) -> None:
        for kind, names in _FOLDERS.items():
            (self.wiki / kind).mkdir(parents=True)
            for page in (page for name in names for page in (vault / name).glob("*.md")):
                shutil.copyfile(page, self.wiki / kind / page.name)
        self.run("git", "init", "--initial-branch", "main")
        self.run("wikifold", "init", *(f"--theme={theme}" for theme in self.labels["themes"]))
        config = self.wiki / ".wikifold.yml"
        if "self" in self.labels and "\nself:" not in (text := config.read_text("utf-8")):
            config.write_text(f"{text}self: [{self.labels['self']}]\n", "utf-8")
        self._commit()

    def _commit(self) -> None:
        self.run("git", "add", "--all")
        self.run("git", "commit", "--message", "Add files")


@cache
def folded(corpus: Path, split: str) -> dict[str, list[Series]]:
    """The minutes and business notes of one half. All that the corpus has labels for was tuned on."""
    own = Path(__file__).parent / "data" / HALVES[split]
    minutes = json.loads(((corpus / "facts" if split == "tune" else own) / "minutes.json").read_text("utf-8"))
    at_hand = [labels for labels in minutes if (corpus / "minutes" / labels["notes"][0]["path"]).exists()]
    if len(at_hand) < len(minutes):
        print(
            f"{len(minutes) - len(at_hand)} series of minutes are not in {corpus}/minutes.", file=sys.stderr
        )
    sets: dict[str, list[Series]] = {"Minutes": [_fold(labels, corpus / "minutes") for labels in at_hand]}
    public = sorted(corpus.glob("facts/*/series.json")) if split == "tune" else []
    for path in (*public, *own.glob("*/series.json")):
        series = _fold(json.loads(path.read_text("utf-8")), path.with_name("notes"))
        sets.setdefault("Business", []).append(series)
    return sets


def _fold(labels: Labels, notes_folder: Path) -> Series:
    series = Series(labels, notes_folder, Path(tempfile.mkdtemp(dir=_SCRATCH.name)))
    series.fold(notes_folder.with_name("vault"))
    return series
