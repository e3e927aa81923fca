"""What the model is sent, and what is made of its reply."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from support.claims import note_of
from support.model import MODEL, Answer, lines, serve_model
from wikifold.claims import Subject, Usage
from wikifold.config import Config
from wikifold.config.kinds import DEFAULT_KINDS, OPTIONAL_KINDS
from wikifold.errors import ModelError
from wikifold.extract import make_extractor
from wikifold.wiki.catalog import Catalog, Page

NOTE = note_of(
    {"text": "Robots", "role": "heading"},
    "Mara Quill> Orvo now runs 40 warehouse robots.",
    {"text": "Tom will test the robot charger.", "role": "action"},
)


def extractor(server, **settings):
    return make_extractor(Config(model=MODEL, api_base=server.url, model_size="small", **settings))


def long_note(sections, sentence="Shelf {} of aisle {} was restocked by the night shift."):
    return note_of(
        *(
            {"text": sentence.format(shelf, aisle), "topics": (f"Aisle {aisle}",)}
            for aisle in range(sections)
            for shelf in range(10)
        )
    )


def themes(count):
    return Catalog(Page(f"themes/t{n}.md", "themes", f"Warehouse robots {n}") for n in range(count))


def test_numbers_in_the_reply_become_passage_ids():
    reply = lines(
        (1, "organisation", "Orvo", "Orvo runs 40 robots."), (2, "person", "Tom", "(to do) Tom\nwill test.")
    )
    with serve_model(reply) as server:
        found = extractor(server).extract(NOTE, Catalog())
    first, second = found.claims
    assert (first.passages, first.subject, first.type) == ((1,), Subject("entities", "Orvo"), "finding")
    assert (second.passages, second.text, second.type) == ((2,), "Tom will test.", "task")
    assert first.score > second.score and found.usage.calls == 1


@pytest.mark.parametrize("number", [0, -1, 3, 10**30])
def test_a_number_that_was_never_given_cites_nothing(number):
    with serve_model(lines((number, "person", "Tom", "Tom will test."))) as server:
        assert extractor(server).propose(NOTE, Catalog()).claims[0].passages == ()


def test_a_date_a_path_or_a_flag_from_the_model_is_ignored():
    line = {"n": 1, "topic": "Robots", "text": "Orvo runs 40 robots."}
    extras = {"date": "1999-01-01", "path": "../x.md", "tie": "named"}
    replies = [Answer(json.dumps({"lines": [line | more], **more})) for more in ({}, extras)]
    with serve_model(*replies) as server:
        model = extractor(server)
        assert model.extract(NOTE, Catalog()) == model.extract(NOTE, Catalog())


def test_a_line_that_leans_on_another_ranks_last():
    with serve_model(
        lines((1, "topic", "Robots", "It was not approved."), (2, "topic", "Robots", "Tom will test."))
    ) as server:
        leaning, whole = extractor(server).propose(NOTE, Catalog()).claims
    assert leaning.score < whole.score


def test_one_fact_may_go_to_a_page_of_each_kind():
    line = {"n": 1, "text": "Orvo runs 40 robots.", "person": None, "organisation": "Orvo", "topic": "Robots"}
    with serve_model(Answer(json.dumps({"lines": [line]}))) as server:
        claims = extractor(server).propose(NOTE, Catalog()).claims
    assert [claim.subject for claim in claims] == [Subject("entities", "Orvo"), Subject("themes", "Robots")]


@pytest.mark.parametrize("line", [{"n": "first", "text": "x"}, {"n": 1, "text": "x"}, {"person": "Tom"}, "x"])
def test_a_line_off_the_schema_fails_the_note(line):
    with (
        serve_model(Answer(json.dumps({"lines": [line]}))) as server,
        pytest.raises(ModelError, match="schema"),
    ):
        extractor(server).extract(NOTE, Catalog())


def test_the_prompt_stays_small_as_the_wiki_grows_a_hundredfold():
    kinds = (*DEFAULT_KINDS, *OPTIONAL_KINDS.values())
    with serve_model() as server:
        for count in (20, 2000):
            extractor(server, kinds=kinds).extract(NOTE, themes(count))
    small, large = (len(json.dumps(request.body)) for request in server.requests)
    assert abs(large - small) < 50 and large < 3000
    assert "Warehouse robots" in server.requests[0].prompt and "decisions" in server.requests[0].prompt


def test_an_entry_that_shares_words_with_the_note_is_offered():
    catalog = Catalog([Page("decisions/chargers.md", "decisions", "Buy one charger for each robot")])
    with serve_model() as server:
        extractor(server, kinds=(OPTIONAL_KINDS["decisions"],)).extract(NOTE, catalog)
    assert "Buy one charger for each robot" in server.requests[0].prompt


def test_a_page_title_with_a_confidential_value_is_not_sent():
    catalog = Catalog([Page("themes/robots.md", "themes", "Warehouse robots for $4M")])
    with serve_model() as server:
        extractor(server).extract(NOTE, catalog)
    assert "$4M" not in server.requests[0].prompt


@pytest.mark.parametrize(
    "note",
    [
        note_of(),
        note_of({"text": "Agenda", "role": "heading"}, "", "[withheld]"),
        note_of("Orvo runs 40 robots.", verbatim=True),
    ],
)
def test_an_empty_or_verbatim_note_costs_no_call(note):
    with serve_model() as server:
        model = extractor(server)
        assert model.extract(note, Catalog()).usage == model.estimate(note, Catalog()) == Usage()
        assert model.fingerprint(note, Catalog()) is None
    assert not server.requests


@pytest.mark.parametrize(
    "note", [long_note(20), long_note(44, "夜勤の担当者が通路{1}の棚{0}に商品を補充した。")]
)
def test_ten_thousand_characters_are_one_call_to_an_unknown_model(note):
    assert sum(len(passage.text) for passage in note.passages) > 10_000
    with serve_model() as server:
        assert extractor(server).extract(note, Catalog()).usage.calls == 1


def test_a_note_beyond_the_context_is_split_between_sections_and_nothing_is_lost():
    note = long_note(12)
    with serve_model(lines((1, "topic", "Aisle", "x"))) as server:
        model = extractor(server, context_tokens=2048)
        found = model.extract(note, Catalog())
        assert model.estimate(note, Catalog()).calls == found.usage.calls > 1
    sent = "\n".join(request.prompt for request in server.requests)
    assert all(sent.count(passage.text) == 1 for passage in note.passages)
    assert all(claim.passages[0] % 10 == 0 for claim in found.claims)


def test_one_enormous_passage_is_sent_whole_in_pieces():
    with serve_model() as server:
        extractor(server).extract(note_of("walrus " * 6000), Catalog())
    assert sum(request.prompt.count("walrus") for request in server.requests) == 6000


def test_a_provider_that_finds_the_prompt_too_long_gets_halves():
    def small_context(request):
        return Answer("the input exceeds the context length", 400) if len(request.prompt) > 2500 else Answer()

    with serve_model(small_context) as server:
        assert extractor(server).extract(long_note(4), Catalog()).usage.calls == 3


def test_a_failed_part_fails_the_note_and_counts_the_parts_before_it():
    with serve_model(Answer(), Answer("no", 401)) as server, pytest.raises(ModelError) as failure:
        extractor(server, context_tokens=2048).extract(long_note(12), Catalog())
    assert (failure.value.usage.calls, failure.value.usage.tokens) == (2, 120)


def test_an_estimate_prices_a_known_model_without_calling_it():
    with serve_model() as server:
        usage = make_extractor(Config(model="gpt-4o-mini", api_base=server.url)).estimate(NOTE, Catalog())
    assert usage.calls == 2 and usage.cost > 0 and not server.requests


def test_the_fingerprint_follows_the_model_the_words_and_the_shortlist():
    def fingerprint(note=NOTE, pages=0, model=MODEL):
        return make_extractor(Config(model=model)).fingerprint(note, themes(pages))

    changed = [
        fingerprint(model="openai/other"),
        fingerprint(replace(NOTE, title="New")),
        fingerprint(pages=1),
    ]
    assert fingerprint() == fingerprint(replace(NOTE, path="inbox/moved.md"))
    assert len({fingerprint(), *changed}) == 4


def test_litellm_is_not_imported_until_a_model_is_wanted():
    script = (
        "import sys, wikifold.extract as extract, wikifold.verify, wikifold.config as config;"
        "extract.make_extractor(config.Config()); assert 'pydantic' not in sys.modules;"
        "import wikifold.extract.llm.extractor; assert 'litellm' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
