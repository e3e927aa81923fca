"""Replies that SmolLM2-1.7B-Instruct and a large model gave to invented notes, and the lines that result."""

import json
import re
from datetime import date
from pathlib import Path

import pytest

from support.claims import PATH
from support.model import MODEL, Answer, serve_model
from wikifold.config import Config
from wikifold.extract import make_extractor
from wikifold.guard import Guard
from wikifold.notes import read_source
from wikifold.wiki.catalog import Catalog, Page


def cases(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def published(text, themes, script, **settings):
    source = read_source(PATH, {PATH: text.encode()}, fallback_date=date(2026, 3, 2))
    note = Guard().mask_note(source.notes[0]).note
    catalog = Catalog(Page(f"themes/{name}.md", "themes", name) for name in themes)
    with serve_model(*script) as server:
        proposed = make_extractor(Config(model=MODEL, api_base=server.url, **settings)).extract(note, catalog)
    return [f"{c.subject.kind}/{c.subject.name}: {c.text}" for c in proposed.claims if c.type != "attendance"]


@pytest.mark.parametrize("case", cases("smollm2_replies.json"), ids=lambda case: case["fault"])
def test_only_supported_lines_come_of_a_small_models_reply(case):
    themes, script = ("Warehouse automation", "Security"), [Answer(case["reply"])]
    assert published(case["note"], themes, script, model_size="small") == case["published"]


@pytest.mark.parametrize("case", cases("large_model_replies.json"), ids=lambda case: case["about"])
def test_a_large_models_lines_stand_as_written(case):
    def check(request):
        """A line that the model never judged is a planted one of another wording."""
        asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
        verdicts = [{"line": n, "verdict": case["verdicts"].get(text, "unsupported")} for n, text in asked]
        return Answer(json.dumps({"verdicts": verdicts}))

    themes = ("Mill rollout", "Equipment", "Fairs and shows")
    assert published(case["note"], themes, [Answer(case["reply"]), check]) == case["published"]
