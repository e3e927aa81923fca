"""Replies that SmolLM2-1.7B-Instruct gave to invented notes, and the lines that may come of them."""

import json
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

CASES = json.loads(Path(__file__).with_name("smollm2_replies.json").read_text(encoding="utf-8"))
CATALOG = Catalog(Page(f"themes/{name}.md", "themes", name) for name in ("Warehouse automation", "Security"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["fault"])
def test_only_supported_lines_come_of_a_real_reply(case):
    guard = Guard()
    source = read_source(PATH, {PATH: case["note"].encode()}, fallback_date=date(2026, 3, 2))
    note = guard.mask_note(source.notes[0]).note
    with serve_model(Answer(case["reply"])) as server:
        proposed = make_extractor(Config(model=MODEL, api_base=server.url, model_size="small")).extract(
            note, CATALOG
        )
    claims = [c for c in proposed.claims if c.type != "attendance"]
    assert [f"{c.subject.kind}/{c.subject.name}: {c.text}" for c in claims] == case["published"]
