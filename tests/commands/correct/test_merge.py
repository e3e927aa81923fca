"""`merge` loses nothing."""

import random
import re
from itertools import count
from types import SimpleNamespace

import pytest

from support.wiki import entity, meeting, person
from wikifold.config import Config
from wikifold.correct.join import join_pages
from wikifold.plan.edits import Edits
from wikifold.text import frontmatter
from wikifold.wiki.catalog import Page
from wikifold.wiki.index import read_index, without_row

OLD, NEW = "people/m-lindqvist.md", "people/mara-quill.md"
OLD_PAGE = """\
---
name: Mara Lindqvist
aliases: [Mimi]
handles: [mlind]
affiliation: Orvo
city: Leeds  # since spring
tags: [depot]
---

# Mara Lindqvist

Met at the fair.

## Verified facts

- Holds a forklift licence.

### Schooling

Studied logistics.

## Interactions

- 2026-01-05: [Fair] Showed the prototype. (source: inbox/a.md)
  - It worked.
- 2026-03-01: [Call] Asked for a quote. (source: inbox/a.md)

An aside in the log.

## Hobbies

```
# rowing

and chess
```
"""
NEW_PAGE = person(
    "Mara Quill",
    "affiliation: Tessel\ntags: [fleet]\n",
    "- 2026-02-01: [Visit] Toured the depot. (source: inbox/a.md)\n",
)


@pytest.fixture
def pair(wiki):
    wiki.commit(
        {OLD: OLD_PAGE, NEW: NEW_PAGE, "inbox/a.md": "---\nstatus: processed\n---\n[[m-lindqvist]]\n"}
    )
    return wiki


def test_lines_text_fields_and_names_are_kept(pair):
    wiki = pair
    wiki.commit({NEW: NEW_PAGE.replace("\n", "\r\n")})
    assert wiki.json("merge", OLD, NEW, "--dry-run")["lines"] == 2 and wiki.exists(OLD)
    assert wiki.json("merge", OLD, NEW)["conflicts"] == ["affiliation"]
    assert "\n" not in wiki.read(NEW).replace("\r\n", "")
    text = wiki.read(NEW).replace("\r\n", "\n")
    assert [line[2:12] for line in wiki.lines(NEW)] == ["2026-01-05", "2026-02-01", "2026-03-01"]
    in_order = (
        "Met at",
        "# Verified",
        "forklift",
        "\n## Schooling",
        "logistics",
        "# Interactions",
        "prototype",
    )
    in_order += (
        "  - It worked.",
        "Toured",
        "An aside",
        "\n# Hobbies",
        "# rowing\n\nand chess",
        "Orvo",
        "spring",
    )
    assert sorted(in_order, key=text.index) == list(in_order)
    fields = frontmatter.parse(text).fields
    assert {"Mara Lindqvist", "Mimi", "@mlind"} <= set(fields["aliases"])
    assert (fields["affiliation"], fields["city"], fields["tags"]) == ("Tessel", "Leeds", ["fleet", "depot"])
    wiki.fold({"inbox/2026-04-01.md": meeting({"Mara Lindqvist": "The fleet has 40 robots."})})
    assert len(wiki.lines(NEW)) == 4 and not wiki.exists(OLD) and wiki.reviews() == []
    assert wiki.run("check").exit_code == 0


def test_links_answers_and_open_reviews_follow(pair):
    wiki = pair
    links = (
        "[[m-lindqvist|her]] [[people/m-lindqvist#Hobbies]] [M](../people/m-lindqvist.md) [[m-lindqvist-2]]\n"
    )
    alias = f'{{"answer": "alias", "kind": "people", "name": "Boss", "page": "{OLD}"}}\n'
    note = meeting({"Marra Lindqvist": "The fleet has 40 robots."})
    wiki.fold(
        {
            "entities/orvo.md": entity("Orvo") + links,
            "events/answers.jsonl": alias,
            "inbox/2026-04-01.md": note,
        }
    )
    wiki.run("merge", OLD, NEW)
    assert wiki.read("entities/orvo.md").endswith(
        "[[people/mara-quill|her]] [[people/mara-quill#Hobbies]] [M](../people/mara-quill.md) "
        "[[m-lindqvist-2]]\n"
    )
    assert NEW in wiki.read("events/answers.jsonl") and "[[m-lindqvist]]" in wiki.read("inbox/a.md")
    wiki.approve_all()
    assert "40 robots" in wiki.lines(NEW)[-1]


def test_a_theme_leaves_its_index(wiki):
    wiki.add_theme("robots", "Robots")
    wiki.add_theme("robotics", "Robotics")
    wiki.run("merge", "themes/robots.md", "themes/robotics.md")
    assert [row.slug for row in read_index(wiki.read("themes/_index.md"))] == ["robotics"]


@pytest.mark.parametrize(
    "index",
    [
        "| Title | Slug |\n|---|---|\n| A | [[a]] |\n| B | b |\n",
        "themes:\n  - slug: a\n    title: A\n    note: old\n  - slug: b\n    title: B\n",
        "# Index\n\n- a: A\n- b: B\n",
    ],
)
def test_a_row_leaves_an_index_of_any_form(index):
    left = without_row(index, "a")
    assert [(row.slug, row.title) for row in read_index(left)] == [("b", "B")] and "old" not in left


def test_unfit_pairs_are_refused(pair):
    pair.commit({"entities/orvo.md": entity("Orvo")})
    pair.write({OLD: OLD_PAGE + "Unsaved.\n"})
    head = pair.head()
    for page, into in ((NEW, NEW), (NEW, "entities/orvo.md"), (NEW, "people/none.md"), (OLD, NEW)):
        pair.run("merge", page, into, expect=2)
    assert pair.head() == head


def test_a_wiki_in_a_folder_of_its_repository(wiki):
    files = {OLD: OLD_PAGE, NEW: NEW_PAGE, "themes/_index.md": "", "home.md": "[M](people/m-lindqvist.md)\n"}
    wiki.commit({".wikifold.yml": "wiki: docs\n"} | {f"docs/{path}": text for path, text in files.items()})
    assert wiki.json("merge", f"docs/{OLD}", NEW)["relinked"] == ["home.md"]
    assert len(wiki.json("retract", "inbox/a.md")["lines"]) == 3


def test_no_word_is_lost_whatever_shape_the_pages_have():
    chance, numbers = random.Random(7), count()
    headings = ("Verified facts", "Interactions", "Notes", "Summary", "Trips")
    blocks = (
        "w{}x",
        "<!-- w{}x -->",
        "```\n# w{}x\n```",
        "### w{}x",
        "- 2026-01-01: [T] w{}x (source: inbox/a.md)",
    )

    def page(name):
        rows, level = [f"# {name}"] * chance.randint(0, 1), "#" * chance.randint(1, 2)
        for heading in ("", *chance.sample(headings, chance.randint(0, 4))):
            rows += [f"{level} {heading}"] * bool(heading)
            rows += [chance.choice(blocks).format(next(numbers)) for _ in range(chance.randint(0, 3))]
        return chance.choice(("\n", "\n\n")).join(rows) + chance.choice(("", "\n"))

    for _ in range(300):
        texts = {OLD: page("Mara Lindqvist"), NEW: page("Mara Quill")}
        edits = Edits(
            SimpleNamespace(read={path: text.encode() for path, text in texts.items()}.get), Config()
        )
        lines = {*edits.lines(OLD), *edits.lines(NEW)}
        join_pages(edits, Page(OLD, "people", "Mara Lindqvist"), Page(NEW, "people", "Mara Quill"))
        words = re.findall(r"w\d+x", edits.read(NEW).decode())
        assert sorted(words) == sorted(re.findall(r"w\d+x", " ".join(texts.values()))), texts
        assert lines <= set(edits.lines(NEW)), texts
