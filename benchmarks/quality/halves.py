"""For benchmarks on `data/dev` and `data/unread`: the items, a judge's labels and the command line."""

import argparse
import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.quality.common import Row, table

HALVES = {"tune": "dev", "held-out": "unread"}
Item = dict[str, Any]


def items(corpus: Path, half: str, name: str) -> list[Item]:
    """Each with its `text`, if that is in the corpus."""
    found = json.loads((Path(__file__).parent / "data" / half / f"{name}.json").read_text("utf-8"))
    for item in (item for item in found if "corpus_path" in item):
        item["text"] = (corpus / item["corpus_path"]).read_text("utf-8")
    return found


def has_keys(text: str, keys: list[list[str]]) -> bool:
    """One wording of each key."""
    return all(any(wording.lower() in text.lower() for wording in key) for key in keys)


def key_of(*fields: str) -> str:
    return hashlib.sha256("\n".join(fields).encode()).hexdigest()[:12]


def labels(name: str) -> dict[str, list[str]]:
    text = Path(__file__).with_name(f"{name}_labels.txt").read_text("utf-8")
    return {key: verdicts for key, *verdicts in (r.split() for r in text.splitlines() if r[:1] not in "#")}


def judged(name: str, outputs: dict[str, list[Any]]) -> tuple[list[bool], int]:
    """Whether a judge called each labelled output right, and how many outputs have no label."""
    known, listed = labels(name), [key_of(*each) for several in outputs.values() for each in several]
    verdicts = [known[key] == ["right"] for key in listed if key in known]
    return verdicts, len(listed) - len(verdicts)


def main(
    name: str,
    produce: Callable[[Item], list[list[str]]],
    score: Callable[[list[Item], dict[str, list[list[str]]]], list[Row]],
) -> None:
    """Prints the figures, or else the outputs that have no label: a key, the source and their fields."""
    parser = argparse.ArgumentParser(prog=f"python -m benchmarks.quality.{name}")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("half", choices=HALVES.values())
    parser.add_argument("--keep", type=Path, help="a file for the outputs, so a model is asked only once")
    parser.add_argument("--unlabelled", action="store_true", help="print what a judge has yet to label")
    options = parser.parse_args()
    given, file = items(options.corpus, options.half, name), options.keep
    outputs = json.loads(file.read_text("utf-8")) if file and file.exists() else {}
    for item in (item for item in given if item["id"] not in outputs):
        outputs[item["id"]] = produce(item)
        if file:
            file.write_text(json.dumps(outputs, ensure_ascii=False, indent=1), "utf-8")
    if not options.unlabelled:
        print(table(score(given, outputs)))
        return
    known = labels(name)
    for item in given:
        for fields in (fields for fields in outputs[item["id"]] if key_of(*fields) not in known):
            print(key_of(*fields), item.get("corpus_path", item["id"]), *fields, sep="\t")
