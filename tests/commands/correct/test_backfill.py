"""`fold --backfill`."""

import pytest

from support.corrections import memo
from support.model import lines, serve_model
from support.wiki import meeting, person

MARA, THEME = "people/mara-quill.md", "themes/warehouse-robots.md"
FIRST = "inbox/2026-03-02-a.md"
NOTES = {
    FIRST: meeting({"Mara Quill": "The warehouse robots moved 900 pallets in February."}),
    "inbox/2026-03-09-b.md": meeting({"Mara Quill": "The warehouse robots need new batteries by June."}),
    "inbox/2026-03-16-c.md": meeting({"Mara Quill": "The canteen reopened with a larger kitchen."}),
}


@pytest.fixture
def folded(wiki):
    wiki.fold({MARA: person("Mara Quill"), **NOTES})
    wiki.add_theme("warehouse-robots", "Warehouse robots")
    return wiki


def test_a_new_theme_gets_its_lines_once(folded):
    wiki = folded
    wiki.commit({"inbox/2026-03-02-0.md": wiki.read(FIRST)})
    head, reviews = wiki.head(), wiki.reviews()
    assert len(wiki.json("fold", "--backfill", THEME, "--dry-run")["notes"]) == 2 and wiki.head() == head
    wiki.run("fold", "--backfill", THEME)
    assert [line[2:12] for line in wiki.lines(THEME)] == ["2026-03-02", "2026-03-09"]
    assert THEME in wiki.read("evidence/2026-03-02-a.md.json") and "] backfill | " in wiki.read("log.md")
    assert wiki.json("fold", "--backfill")["commit"] is None
    assert wiki.reviews() == reviews and len(wiki.lines(MARA)) == 3


def test_a_deleted_line_stays_deleted_through_a_rename_and_a_merge(folded):
    wiki = folded
    wiki.commit({MARA: wiki.read(MARA).replace(wiki.lines(MARA)[0] + "\n", "")})
    wiki.run("fold", "--backfill", MARA)
    wiki.commit({"people/the-boss.md": person("The Boss")})
    wiki.run("merge", MARA, "people/the-boss.md")
    wiki.run("fold", "--backfill")
    wiki.git("mv", "people/the-boss.md", "people/chief.md")
    wiki.git("commit", "-qm", "Rename")
    wiki.run("fold", "--backfill")
    assert len(wiki.lines("people/chief.md")) == 2


def test_edited_archived_and_pending_notes_give_nothing(folded):
    wiki, second = folded, "inbox/2026-03-09-b.md"
    wiki.commit(
        {
            FIRST: wiki.read(FIRST).replace("900", "800"),
            second: wiki.read(second).replace("status:", "archived: true\nstatus:"),
            "inbox/new.md": memo("The warehouse robots were repainted in blue last week."),
        }
    )
    assert wiki.json("fold", "--backfill", THEME)["edited"] == [FIRST]
    assert wiki.lines(THEME) == []


def test_a_model_reads_only_the_notes_that_come_near(folded):
    def answer(request):
        words = "moved 900 pallets" if "pallets" in request.prompt else "need new batteries"
        return lines((1, "topic", "Warehouse robots", f"The warehouse robots {words}."))

    with serve_model(answer) as server:
        folded.run("fold", "--backfill", THEME, env=server.env)
        folded.run("fold", "--backfill", THEME, env=server.env)
    assert len(server.requests) == len(folded.lines(THEME)) == 2


def test_a_page_that_can_take_no_lines_is_refused(wiki):
    wiki.add_theme("old", "Old", status="paused")
    wiki.commit({MARA: "# Mara Quill\n"})
    for page, fix in (("themes/old.md", "active row"), (MARA, "Interactions"), ("people/x.md", "name one")):
        assert fix in wiki.run("fold", "--backfill", page, expect=2).stderr
