"""`wikifold distill` on invented pages whose main points are model-labelled. It uses a configured model.

`summaries_labels.txt` has a judge's verdicts.
"""

import tempfile
from pathlib import Path

from benchmarks.quality.common import Row, row
from benchmarks.quality.halves import HALVES, Item, has_keys, items, judged, main
from benchmarks.quality.series import Series
from wikifold.config import Config
from wikifold.wiki.lines import Line, escape, unescape
from wikifold.wiki.summary import uncited


def produce(page: Item) -> list[list[str]]:
    lines = (
        Line(line["date"], line["title"], escape(line["text"]), f"inbox/{number}.md")
        for number, line in enumerate(page["lines"])
    )
    path, log = f"{page['kind']}/page.md", Config().kind(page["kind"]).log_sections[0]
    with tempfile.TemporaryDirectory() as scratch:
        wiki = Series({"themes": [], "notes": []}, Path(scratch), Path(scratch))
        wiki.fold(Path(scratch, "vault"))
        rows = (f"# {page['name']}", "", f"## {log}", "", *map(str, lines), "")
        Path(scratch, path).write_text("\n".join(rows), "utf-8")
        wiki.run("git", "add", "--all")
        wiki.run("git", "commit", "--message", "Add a page")
        (proposal,) = wiki.json("distill", path, "--dry-run")["proposed"]
    return [[unescape(uncited(sentence))] for sentence in proposal["summary"]]


def score(pages: list[Item], outputs: dict[str, list[list[str]]]) -> list[Row]:
    told, stale = [], []
    for page in pages:
        said = [text for (text,) in outputs[page["id"]]]
        told += [any(has_keys(text, point["keys"]) for text in said) for point in page["points"]]
        stale += [
            any(has_keys(text, old["keys"]) and not has_keys(text, old["unless"]) for text in said)
            for old in page["outdated"]
        ]
    verdicts, unlabelled = judged("summaries", outputs)
    return [
        row("Main points told", f"{sum(told)} of {len(told)}"),
        row("Outdated states told without the new one", f"{sum(stale)} of {len(stale)}"),
        row("Sentences that are true and still hold", f"{sum(verdicts)} of {len(verdicts)}"),
        row("Sentences with no label", str(unlabelled)),
    ]


def run(corpus: Path, split: str) -> list[Row]:
    pages = items(corpus, HALVES[split], "summaries")
    return score(pages, {page["id"]: produce(page) for page in pages})


if __name__ == "__main__":
    main("summaries", produce, score)
