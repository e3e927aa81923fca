"""Chats and captures, folded and approved: `python -m benchmarks.quality.chats dev` (or `unread`).

It uses the model in `WIKIFOLD_MODEL`, if any. `--show` lists what was missed and what was wrong.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.common import Row, ratio, row, table
from benchmarks.quality.series import Labels, Series
from wikifold.wiki.index import read_index
from wikifold.wiki.lines import parse_line, unescape

DATA = Path(__file__).with_name("data")
KINDS = ("decisions", "facts", "preferences")


class Entry(NamedTuple):
    kind: str
    title: str
    text: str
    active: bool


def says(text: str, keys: list[list[str]]) -> bool:
    """Whether it has one of the words of each key."""
    return all(any(re.search(rf"(?<!\w){re.escape(word)}", text, re.I) for word in key) for key in keys)


def new_wiki(folder: Path) -> Series:
    folder.mkdir()
    wiki = Series({}, folder, folder)
    wiki.run("git", "init", "--initial-branch", "main")
    wiki.run("wikifold", "init")
    (folder / ".wikifold.yml").write_text(f"kinds: [{', '.join(KINDS)}]\n")
    commit(wiki)
    return wiki


def commit(wiki: Series) -> None:
    wiki.run("git", "add", "--all")
    wiki.run("git", "commit", "--allow-empty", "--message", "Add files")


def approve(wiki: Series) -> None:
    while asking := [review["id"] for review in wiki.json("review", "list") if review["branch"]]:
        wiki.run("wikifold", "review", "approve", asking[0])


def entries(wiki: Series) -> Iterator[Entry]:
    for index in (path for kind in KINDS if (path := wiki.wiki / kind / "_index.md").exists()):
        for listed in read_index(index.read_text("utf-8")):
            rows = index.with_name(f"{listed.slug}.md").read_text("utf-8").splitlines()
            text = " ".join(unescape(line.text) for line in map(parse_line, rows) if line)
            yield Entry(index.parent.name, listed.title, text, listed.active)


def score_chat(chat: Labels, wiki: Series, faults: list[str]) -> Counter[str]:
    log = {"title": "Chat", "messages": [each | {"timestamp": chat["date"]} for each in chat["messages"]]}
    (wiki.wiki / "inbox" / f"{chat['date']}-chat.json").write_text(json.dumps(log))
    commit(wiki)
    wiki.run("wikifold", "fold")
    approve(wiki)
    active = [entry for entry in entries(wiki) if entry.active]
    standing = [item for item in chat["items"] if not item["reversed"]]
    counts = Counter(items=len(standing), entries=len(active), chats=1)
    for item in standing:
        kinds = [entry.kind for entry in active if says(entry.text, item["keys"])]
        counts.update(found=bool(kinds) * 1, typed=(f"{item['kind']}s" in kinds) * 1)
        faults += [f"missed or mistyped {item['kind']} {kinds}: {item['statement']}"] * (
            f"{item['kind']}s" not in kinds
        )
    wrong = [entry for entry in active if not any(says(entry.text, item["keys"]) for item in standing)]
    faults += [f"wrong: {entry}" for entry in wrong]
    for item in (item for item in chat["items"] if item["reversed"]):
        counts.update(reversed=1, ended=1 - any(says(entry.text, item["keys"]) for entry in wrong))
    pages = [page.stem.replace("-", " ") for page in wiki.pages()]
    counts.update(right=len(active) - len(wrong), projects=(chat["project"].lower() in pages) * 1)
    return counts


def score_captures(captures: list[Labels], wiki: Series, faults: list[str]) -> Counter[str]:
    """Each is captured on a day of its own, and searched for before any review is approved."""
    counts, paths = Counter[str](), {}
    for day, capture in enumerate(captures):
        dated = f"---\ndate: {date(2026, 4, 1) + timedelta(day)}\n---\n{capture['text']}"
        written = json.loads(wiki.run("wikifold", "capture", "--json", "--", dated))
        paths[capture["id"]] = "".join(written["paths"])
        texts = [item["text"] for item in written["items"]]
        counts.update(several=(len(capture["items"]) > 1) * 1)
        counts.update(split=(len(texts) >= len(capture["items"]) > 1) * 1)
    commit(wiki)
    wiki.run("wikifold", "fold", "--all")

    def hits(name: str, item: Labels) -> list[Labels]:
        return [hit for hit in wiki.json("search", item["query"])["results"] if hit["source"] == paths[name]]

    for name, item in ((capture["id"], item) for capture in captures for item in capture["items"]):
        is_found = any(says(hit["text"], item["keys"]) for hit in hits(name, item))
        counts.update(items=1, found=is_found * 1)
        faults += [f"not found: {item['query']}"] * (not is_found)
    approve(wiki)
    decided = " ".join(entry.text for entry in entries(wiki) if entry.kind == "decisions")
    for capture in captures:
        if capture["type"] == "decision":
            counts.update(decisions=1, entries=says(decided, capture["items"][0]["keys"]) * 1)
        for old in (each for each in captures if each["id"] == capture["corrects"]):
            found = hits(old["id"], old["items"][0])
            is_marked = bool(found) and all(hit["superseded_by"] for hit in found)
            counts.update(corrections=1, superseded=is_marked * 1)
            faults += [f"not superseded: {old['text']}"] * (not is_marked)
    return counts


def measure(half: str, only: str, scratch: Path, faults: list[str]) -> Iterator[Row]:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]} of {counts[whole]} ({ratio(counts[part], counts[whole]):.0%})"

    if only != "captures":
        chats = json.loads((DATA / half / "chats.json").read_text("utf-8"))
        scores = (score_chat(chat, new_wiki(scratch / chat["id"]), faults) for chat in chats)
        counts = sum(scores, Counter[str]())
        yield row("Chat items found in an entry", share("found", "items"), target="60%; a model 90%")
        yield row("Found, and of the labelled kind", share("typed", "items"))
        yield row("Active entries that are right", share("right", "entries"), target="85%; a model 95%")
        yield row("Reversed items that are not active", share("ended", "reversed"))
        yield row("Projects with a page", share("projects", "chats"))
    if only != "chats":
        captures = json.loads((DATA / half / "captures.json").read_text("utf-8"))
        counts = score_captures(captures, new_wiki(scratch / "captures"), faults)
        yield row("Captured items that search finds", share("found", "items"), target="All")
        yield row("Captures of several items that were split", share("split", "several"))
        yield row("Captured decisions with an entry", share("entries", "decisions"))
        yield row("Corrections that supersede in search", share("superseded", "corrections"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality.chats", description=__doc__)
    parser.add_argument("half", choices=("dev", "unread"))
    parser.add_argument("--only", choices=("chats", "captures"))
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--keep", type=Path, help="build the wikis in this folder, and leave them there")
    options, faults = parser.parse_args(), list[str]()
    with tempfile.TemporaryDirectory() as scratch:
        rows = list(measure(options.half, options.only, options.keep or Path(scratch), faults))
    print(table(rows, ("measure", "wikifold", "target")), *faults * options.show, sep="\n")


if __name__ == "__main__":
    main()
