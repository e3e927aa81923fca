"""New people and organisations in prose: a name counts when its words and its kind are both right."""

import importlib.util
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.common import NOT_INSTALLED, Row, ratio, row, select
from wikifold.config import ENTITIES, PEOPLE
from wikifold.extract import local
from wikifold.extract.builtin.semantic import tagged_finder
from wikifold.names.prose import find_names

KINDS = {"PER": PEOPLE, "PERSON": PEOPLE, "ORG": ENTITIES}
Names = set[tuple[str, str]]


class Sentence(NamedTuple):
    document: str
    text: str
    names: Names


def _name(words: str, kind: str) -> tuple[str, str]:
    """Spacing, a leading article and a closing stop or possessive differ between taggers and say nothing."""
    words = words.lower().removeprefix("the ").removesuffix("'s").rstrip(".")
    return "".join(words.split()), kind


def _gold(tagged: list[tuple[str, str]]) -> Names:
    names: list[list[str]] = []
    for word, tag in tagged:
        if tag.startswith("B-"):
            names.append([word, tag[2:]])
        elif tag.startswith("I-") and names:
            names[-1][0] += f" {word}"
    return {_name(words, KINDS[tag]) for words, tag in names if tag in KINDS}


def english(corpus: Path) -> Iterator[Sentence]:
    for block in (corpus / "ner/en_ewt-ud-dev.iob2").read_text("utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        about = dict(line[2:].split(" = ", 1) for line in lines if line.startswith("# ") and " = " in line)
        tagged = [(cells[1], cells[2]) for line in lines if line[0] != "#" and (cells := line.split("\t"))]
        yield Sentence(about["sent_id"].rpartition("-")[0], about["text"], _gold(tagged))


def japanese(corpus: Path) -> Iterator[Sentence]:
    for block in (corpus / "ner/ja-gsd-dev.bio").read_text("utf-8").strip().split("\n\n"):
        tagged = [(cells[0], cells[1]) for line in block.splitlines() if (cells := line.split("\t"))]
        text = "".join(word for word, _ in tagged)
        yield Sentence(text, text, _gold(tagged))


def _score(sentences: list[Sentence], find: Callable[[str], Names]) -> str:
    found = [find(sentence.text) for sentence in sentences]
    right = sum(len(names & sentence.names) for names, sentence in zip(found, sentences, strict=True))
    wanted = sum(len(sentence.names) for sentence in sentences)
    return f"{ratio(right, sum(map(len, found))):.2f} / {ratio(right, wanted):.2f}"


def _by_rule(text: str) -> Names:
    return {_name(name.text, name.kind) for name in find_names(text)}


def _by_local_model(sentences: list[Sentence]) -> str:
    if not local.available():
        return NOT_INSTALLED
    find = tagged_finder([sentence.text for sentence in sentences])
    return _score(sentences, lambda text: {_name(name.text, name.kind) for name in find(text)})


def _by_spacy(sentences: list[Sentence]) -> str:
    if not importlib.util.find_spec("en_core_web_sm"):
        return NOT_INSTALLED
    tag = importlib.import_module("en_core_web_sm").load()
    return _score(
        sentences, lambda text: {_name(e.text, KINDS[e.label_]) for e in tag(text).ents if e.label_ in KINDS}
    )


def run(corpus: Path, split: str) -> list[Row]:
    en, ja = (select(read(corpus), split, lambda sentence: sentence.document) for read in (english, japanese))
    measure, target = "New names in {} prose, precision / recall ({} sentences)".format, "precision 0.85"
    return [
        row(measure("English", len(en)), _score(en, _by_rule), f"spaCy {_by_spacy(en)}", target),
        row("The same with the `local` extra", _by_local_model(en), "", target),
        row(measure("Japanese", len(ja)), _score(ja, _by_rule), "", target),
    ]
