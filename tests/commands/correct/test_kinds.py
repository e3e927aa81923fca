"""Decisions, facts, preferences, references, ideas and a team's own kind, from note to index."""

import pytest

from support.corrections import holding, memo, place_of
from support.model import lines, serve_model
from support.wiki import person
from wikifold.config import Config
from wikifold.text import frontmatter
from wikifold.wiki.index import read_index, with_row
from wikifold.wiki.merge import Merger

CONFIG = """\
kinds:
  - decisions
  - facts
  - preferences
  - references
  - ideas
  - {name: risks, description: something that could go wrong}
"""
REASON = "The old carrier lost eleven parcels."
# Each kind's title for a model, its first sentence, and a later one about the same thing.
ENTRIES = {
    "decisions": (
        "Ship parcels by rail",
        "Mara Quill decided to ship parcels by rail.",
        "The team agreed to ship parcels by rail on weekends too.",
    ),
    "facts": (
        "Billing service",
        "The billing service runs on two servers.",
        "The billing service runs on two servers in Leeds since March.",
    ),
    "preferences": (
        "Short written agendas",
        "The board prefers short written agendas.",
        "The auditors also prefer short written agendas.",
    ),
    "references": (
        "Quiet Warehouses",
        "Everyone should read the book Quiet Warehouses.",
        "The book Quiet Warehouses has a chapter on lighting.",
    ),
    "ideas": (
        "Solar roof panels",
        "The caretaker suggested solar roof panels.",
        "The landlord liked the idea of solar roof panels.",
    ),
    "risks": (
        "Cellar floods",
        "There is a risk that the cellar floods in spring.",
        "The risk that the cellar floods in spring has grown.",
    ),
}


def note(which, date):
    paragraphs = [entry[which] for entry in ENTRIES.values()]
    paragraphs[0] += f" {REASON}" * (which == 1)
    return memo("\n\n".join(paragraphs), date, "tags: [depot]\n")


def answer(request):
    which = 1 if REASON in request.prompt else 2
    rows = [(request.number_of(e[which]), f"in_{kind}", e[0], e[which]) for kind, e in ENTRIES.items()]
    return lines(*rows, *[(1, "person", "Mara Quill", ENTRIES["decisions"][1])] * (which == 1))


def page_of(wiki, kind):
    (row,) = read_index(wiki.read(f"{kind}/_index.md"))
    return f"{kind}/{row.slug}.md", row


@pytest.mark.parametrize("by_model", [False, True])
def test_each_kind_is_drafted_indexed_and_then_updated(wiki, by_model):
    wiki.commit({".wikifold.yml": CONFIG, "people/mara-quill.md": person("Mara Quill")})
    with serve_model(answer) as server:
        for which, date in ((1, "2026-03-02"), (2, "2026-03-09")):
            wiki.fold({f"inbox/{which}.md": note(which, date)}, env=server.env if by_model else None)
            wiki.approve_all()
    assert len(server.requests) == 2 * by_model
    for kind, (_, first, later) in ENTRIES.items():
        path, row = page_of(wiki, kind)
        text = wiki.read(path)
        assert first in row.summary and first in text.partition("## Summary")[2].partition("## Details")[0]
        assert len(wiki.lines(path)) == 2 and later in text.partition("## Evolution")[2]
        assert frontmatter.parse(text).strings("tags") == ("depot",)
    decision = wiki.read(page_of(wiki, "decisions")[0])
    assert "people/mara-quill" in frontmatter.parse(decision).strings("related")
    assert REASON in decision.partition("## Details")[2]
    assert wiki.run("check").exit_code == 0


def test_the_index_follows_a_new_summary_and_a_retraction(wiki):
    wiki.commit({".wikifold.yml": "kinds: [decisions]\n"})
    for which, date in ((1, "2026-03-02"), (2, "2026-03-09")):
        wiki.fold({f"inbox/{which}.md": note(which, date)})
        wiki.approve_all()
    path = page_of(wiki, "decisions")[0]
    wiki.run("distill", path)
    wiki.approve_all()
    assert "weekends" in page_of(wiki, "decisions")[1].summary
    wiki.run("retract", place_of(wiki, path, "weekends"))
    assert holding(wiki, "weekends") == []
    assert wiki.json("retract", "inbox/1.md")["deleted"] == [path]
    assert holding(wiki, "decided to ship") == holding(wiki, "eleven parcels") == []
    assert wiki.run("check").exit_code == 0


def test_two_clones_add_entries_without_a_conflict():
    base = "| Slug | Title | Status | Summary |\n|---|---|---|---|\n"
    ours, theirs = (with_row(base, slug, slug, f"On {slug} | more").encode() for slug in "ab")
    merged = Merger(Config(), lambda *_: None).merge("ideas/_index.md", base.encode(), ours, theirs)
    assert [row.summary for row in read_index(merged.decode())] == ["On a | more", "On b | more"]
