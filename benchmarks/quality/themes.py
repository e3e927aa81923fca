"""Themes, on QMSum: the turns of each topic are a note, and the topics' titles are the wiki's themes."""

import datetime
import importlib.util
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.quality.common import NOT_INSTALLED, Row, ratio, row, select
from wikifold.config import THEMES, Config
from wikifold.extract import local
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.language.sentences import sentences
from wikifold.language.words import STOP_WORDS
from wikifold.names import slugify
from wikifold.notes.model import Note, Passage
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.themes import Words, fit


class Topic(NamedTuple):
    page: Page
    note: Note
    domain: str


Scores = list[list[float]]
"""For each topic's note, a score for each topic's page."""


def _note(turns: list[dict[str, str]]) -> Note:
    spoken = [
        (block, turn["speaker"], text)
        for block, turn in enumerate(turns)
        for text in sentences(re.sub(r" ?\{\w+\}| (?=[,.?])", "", turn["content"]))
    ]
    passages = tuple(
        Passage(number, text, text, "inbox/a.md", block + 1, block + 1, speaker=speaker, block=block)
        for number, (block, speaker, text) in enumerate(spoken)
    )
    return Note("inbox/a.md", "Meeting", datetime.date(2020, 1, 1), "meeting_note", passages)


def _topics(meeting: dict[str, Any]) -> Iterator[Topic]:
    turns = meeting["meeting_transcripts"]
    roles = {turn["speaker"].split()[0] for turn in turns}
    domain = "product" if "Marketing" in roles else "academic" if roles & {"Grad", "PhD"} else "committee"
    for topic in meeting["topic_list"]:
        spans = [
            turn for first, last in topic["relevant_text_span"] for turn in turns[int(first) : int(last) + 1]
        ]
        yield Topic(
            Page(f"themes/{slugify(topic['topic'])}.md", THEMES, topic["topic"]), _note(spans), domain
        )


def _first_is_right(topics: list[Topic], scores: Scores) -> float:
    best = [topics[each.index(max(each))].page for each in scores]
    return ratio(sum(page == topic.page for page, topic in zip(best, topics, strict=True)), len(topics))


def theme_scores(note: Note, pages: list[Page]) -> dict[Page, float]:
    said = Words(" ".join(passage.text for passage in note.passages))
    return {page: fit(page, Words(""), said) for page in pages}


def _ranked(topics: list[Topic], score: Callable[[Note, list[Page]], dict[Page, float]]) -> str:
    pages = [topic.page for topic in topics]
    scores = [[found[page] for page in pages] for found in (score(topic.note, pages) for topic in topics)]
    return f"{_first_is_right(topics, scores):.2f}"


def _bm25(topics: list[Topic]) -> str:
    """The better of BM25's two directions: a note as the query over titles, and a title over notes."""
    if not importlib.util.find_spec("rank_bm25"):
        return NOT_INSTALLED
    okapi = importlib.import_module("rank_bm25").BM25Okapi

    def words(text: str) -> list[str]:
        return [word for word in re.findall(r"[\w']+", text.lower()) if word not in STOP_WORDS]

    titles = [words(topic.page.name) for topic in topics]
    notes = [words(" ".join(passage.text for passage in topic.note.passages)) for topic in topics]
    over_titles, over_notes = okapi(titles), okapi(notes)
    forward = [list(over_titles.get_scores(note)) for note in notes]
    backward = [list(each) for each in zip(*map(over_notes.get_scores, titles), strict=True)]
    return f"{max(_first_is_right(topics, forward), _first_is_right(topics, backward)):.2f}"


def _matched(topics: list[Topic], config: Config) -> str:
    """How many notes give their own theme a line, and how many give one to a theme of another field.

    A line that is held for review counts.
    """
    catalog, extractor = Catalog(topic.page for topic in topics), BuiltinExtractor(config)
    own = stray = 0
    for topic in topics:
        claims = extractor.extract(topic.note, catalog).claims
        names = {claim.subject.name for claim in claims if claim.subject.kind == THEMES}
        own += topic.page.name in names
        stray += any(other.page.name in names and other.domain != topic.domain for other in topics)
    return f"{ratio(own, len(topics)):.0%} / {ratio(stray, len(topics)):.0%}"


def read_topics(corpus: Path, split: str) -> list[Topic]:
    meetings = select((corpus / "topics/qmsum.jsonl").read_text("utf-8").splitlines(), split)
    return [topic for meeting in meetings for topic in _topics(json.loads(meeting))]


def run(corpus: Path, split: str) -> list[Row]:
    topics = read_topics(corpus, split)
    return [
        row(
            f"Right theme ranked first, of {len(topics)}",
            _ranked(topics, theme_scores),
            f"BM25 {_bm25(topics)}",
            "above BM25",
        ),
        row("Notes with a line on their own theme / on a theme of another field", _matched(topics, Config())),
        row(
            "The same with the `local` extra",
            _matched(topics, Config(local_models=True)) if local.available() else NOT_INSTALLED,
        ),
    ]
