"""Builds a wiki of any size in seconds, with the files that its folds would have left."""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.material import Cast, Meeting, meeting
from benchmarks.speed.measure import Cost, measure, run
from wikifold.names import slugify
from wikifold.wiki import layout
from wikifold.wiki.evidence import Evidence, LineEvidence
from wikifold.wiki.lines import Line, short_hash
from wikifold.wiki.log import log_block
from wikifold.wiki.shipped import shipped_text

WIKIFOLD = (sys.executable, "-m", "wikifold")
_TEMPLATES = {"people": "_person.md", "entities": "_entity.md", "themes": "_theme.md"}


@dataclass
class Wiki:
    root: Path
    cast: Cast
    meetings: int
    program: tuple[str, ...] = WIKIFOLD

    @classmethod
    def build(cls, root: Path, pages: int, processed: int, program: tuple[str, ...] = WIKIFOLD) -> "Wiki":
        root.mkdir(parents=True)
        wiki = cls(root, Cast.of(pages), processed, program)
        run(root, *program, "init")
        wiki.commit({})
        script = [b"commit refs/heads/main\ncommitter Benchmark <benchmark@example.org> 1700000000 +0000\n"]
        script.append(b"data 0\nfrom refs/heads/main^0\n")
        for path, text in _folded_wiki(wiki.cast, processed).items():
            script.append(b"M 100644 inline %b\ndata %d\n%b\n" % (path.encode(), len(text), text.encode()))
        run(root, "git", "fast-import", "--quiet", stdin=b"".join(script))
        wiki.git("reset", "--quiet", "--hard")
        os.sync()  # Or the disk would still be busy with this during the first timed run.
        return wiki

    def clone(self, root: Path) -> "Wiki":
        self.git("clone", "--quiet", ".", str(root))
        os.sync()
        return Wiki(root, self.cast, self.meetings)

    def git(self, *args: str) -> str:
        return run(self.root, "git", "-c", "gc.auto=0", *args)

    def commit(self, files: Mapping[str, str]) -> None:
        for path, text in files.items():
            (self.root / path).write_text(text)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Add notes")

    def add_meetings(self, number: int) -> list[Meeting]:
        """The first, and every fifth after it, has a newcomer and so opens a review."""
        added = [meeting(self.cast, self.meetings + at, newcomer=at % 5 == 0) for at in range(number)]
        self.meetings += number
        self.commit({each.path: each.text for each in added})
        return added

    def fold(self, *options: str, notes: int = 1, env: Mapping[str, str] | None = None) -> Cost:
        before = self.git("rev-parse", "HEAD").strip()
        cost = measure(self.root, *self.program, "fold", *options, env=env)
        made = self.git("rev-list", "--count", "--grep=^Fold ", f"{before}..").strip()
        if int(made) != notes:
            raise SystemExit(f"{made} notes were folded in {self.root}, not {notes}")
        return cost

    def fold_one(self, env: Mapping[str, str] | None = None) -> Cost:
        self.add_meetings(1)
        return self.fold(env=env)


def _folded_wiki(cast: Cast, processed: int) -> dict[str, str]:
    files: dict[str, str] = {}
    lines: dict[str, list[str]] = defaultdict(list)
    blocks = [shipped_text("templates/_log.md")]
    for past in (meeting(cast, number) for number in range(processed)):
        said = {_page("people", name): f"{name} said: {words}" for name, words in past.said}
        said |= {_page("entities", past.news[0]): past.news[1], _page("themes", past.theme): past.said[0][1]}
        for page, text in said.items():
            lines[page].append(f"{Line(str(past.date), past.title, text, past.path)}\n")
        files[past.path] = _front_matter(past) + past.text
        evidence = _evidence(past, files[past.path].encode(), said)
        files[evidence.path] = evidence.to_bytes().decode()
        blocks.append(_log_block(past, said))
    for folder, names in (("people", cast.people), ("entities", cast.organisations), ("themes", cast.themes)):
        template = shipped_text(f"templates/{_TEMPLATES[folder]}")
        for name in names:
            page = _page(folder, name)
            files[page] = template.replace("{{name}}", name) + "".join(lines[page])
    rows = "".join(f"| {slugify(theme)} | {theme} | active |\n" for theme in cast.themes)
    index = shipped_text("templates/_theme-index.md") + rows
    return files | {layout.LOG: "\n".join(blocks), "themes/_index.md": index}


def _page(folder: str, name: str) -> str:
    return f"{folder}/{slugify(name)}.md"


def _front_matter(past: Meeting) -> str:
    roster = "".join(f"  - {name} ({organisation})\n" for name, organisation in past.roster.items())
    return (
        f"---\nsource_type: meeting_note\nsource_type_inferred: true\ntitle: {past.title}\n"
        f"date: {past.date}\nparticipants:\n{roster}status: processed\n"
        f"processed_at: {past.date}T17:00:00+00:00\nprocessed_by: knowledge-extract\n---\n"
    )


def _evidence(past: Meeting, note: bytes, said: Mapping[str, str]) -> Evidence:
    blob = hashlib.sha1(b"blob %d\0%b" % (len(note), note)).hexdigest()
    lines = tuple(
        LineEvidence(page, short_hash(text), past.path, row, row, short_hash(page + text))
        for row, (page, text) in enumerate(said.items(), 12)
    )
    digest, files = short_hash(past.text), {past.path: blob}
    return Evidence(
        past.path, "", str(past.date), past.title, digest, files, extractor="builtin", lines=lines
    )


def _log_block(past: Meeting, said: Mapping[str, str]) -> str:
    facts = (
        ("source", past.path),
        ("Appended (Immediate Fold)", ", ".join(f"{page} (1 line)" for page in said)),
        ("Review Fold fired", "none"),
        ("Immediate Fold applied", str(len(said))),
        ("Gist", past.news[1]),
    )
    return log_block(str(past.date), "ingest", past.title, facts)
