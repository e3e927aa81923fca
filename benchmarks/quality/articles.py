"""`wikifold claims` on articles whose ten main claims are model-labelled. It uses a configured model.

Each is given as a public source, with `public_amounts` on. `articles_labels.txt` has a judge's verdicts.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.quality.common import Row, row
from benchmarks.quality.halves import HALVES, Item, has_keys, items, key_of, labels, main


def produce(article: Item) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        name = f"article{Path(article.get('corpus_path', 'a.md')).suffix}"
        Path(folder, name).write_text(article["text"], "utf-8")
        command = [sys.executable, "-m", "wikifold", "claims", name, "--json", "--url", "https://example.org"]
        environment = {"WIKIFOLD_PUBLIC_AMOUNTS": "true", **os.environ}
        done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
    return [[claim["claim_type"], claim["claim"]] for claim in json.loads(done.stdout)["claims"]]


def score(articles: list[Item], outputs: dict[str, list[list[str]]]) -> list[Row]:
    rows, known = [], labels("articles")
    for measure, most in (("Main claims found, of ten", None), ("Those among the first ten listed", 10)):
        found = [
            sum(
                any(has_keys(text, wanted["keys"]) for _, text in outputs[article["id"]][:most])
                for wanted in article["main_claims"]
            )
            for article in articles
        ]
        rows.append(row(measure, f"{sum(found) / len(found):.1f} ({', '.join(map(str, found))})"))
    listed = [key_of(*claim) for claims in outputs.values() for claim in claims]
    verdicts = [known[key] for key in listed if key in known]
    for measure, verdict in (("stand alone", "alone"), ("have the right type", "typed")):
        count = sum(verdict in each for each in verdicts)
        rows.append(row(f"Listed claims that {measure}", f"{count} of {len(verdicts)}"))
    return [*rows, row("Listed claims with no label", str(len(listed) - len(verdicts)))]


def run(corpus: Path, split: str) -> list[Row]:
    articles = items(corpus, HALVES[split], "articles")
    return score(articles, {article["id"]: produce(article) for article in articles})


if __name__ == "__main__":
    main("articles", produce, score)
