"""Wikis that people laid out themselves, with no config."""

import pytest

from support.wiki import entity, meeting, note_path, update
from wikifold.wiki.index import read_index, with_row, without_row

KILNS = "themes/kiln-repair.md"
ABOUT_KILNS = meeting({"Noor Haddad": "The kiln repair took 3 weeks and is done."}, title="Kiln repair")


@pytest.mark.parametrize(
    "index",
    [
        "| Theme | About | Owner |\n|-|-|-|\n| Kiln repair | Fixing kilns | Ada |\n",
        "| Page | Status |\n|-|-|\n| [Kilns](Kiln%20repair.md) | **Active** since May |\n",
        "| Slug | Status |\n|-|-|\n| glaze | over |\n\n| Slug | Status |\n|-|-|\n| kiln-repair | active |\n",
    ],
)
def test_a_theme_is_found_in_an_index_of_ones_own_design(wiki, index):
    wiki.fold({"themes/_index.md": index, KILNS: entity("Kiln repair"), note_path(2): ABOUT_KILNS})
    assert len(wiki.lines(KILNS)) == 1
    assert "kiln" not in wiki.run("check", expect=None).stdout.lower()


def test_a_new_row_fills_only_the_columns_that_it_can():
    index = "| Name | Employer |\n|-|-|\n| Ada Quill | Orvo |\n"
    assert with_row(index, "ada-quill", "Ada Quill") == index
    grown = with_row(index, "bo-rennick", "Bo Rennick")
    assert grown == index + "| [Bo Rennick](bo-rennick.md) |  |\n"
    assert [row.slug for row in read_index(without_row(grown, "ada-quill"))] == ["bo-rennick"]


def test_the_status_column_is_known_in_any_language():
    index = "| Kürzel | Titel | Stand |\n|-|-|-|\n| kilns | Öfen | active |\n| glaze | Glasur | ruht |\n"
    assert [row.active for row in read_index(index)] == [True, False]


def test_a_templates_prompts_stay_off_the_page(wiki):
    template = (
        "---\nname: <Name>\nrole: <Role>  # their job\ncreated: YYYY-MM-DD\naliases: [<alias>]\n---\n"
        "# <Full name>\n\n## Overview\n<Who they are>\n\n"
        "## Interactions\n- YYYY-MM-DD: [<title>] <one sentence> (source: inbox/<file>)\n"
    )
    wiki.fold({"templates/_person.md": template, note_path(2): update(1, "Noor Haddad")})
    wiki.approve_all()

    page = wiki.read("people/noor-haddad.md")
    assert "<" not in page and "created: 2026-03-02" in page and "# Noor Haddad" in page
    wiki.commit({"people/ada-quill.md": template})
    assert "<" not in wiki.run("brief", "ada-quill").stdout
    wiki.run("check")


def test_a_copy_that_is_marked_first_does_not_cost_the_original_its_lines(team):
    words = update(1, "Mira Okafor")
    team.commit({"inbox/a-2026-03-09.md": words, "inbox/b-2026-03-02.md": words})
    team.git("rm", "people/mira-okafor.md")  # Staged as deleted, so the original cannot fold yet.
    assert [note["status"] for note in team.json("fold", expect=1)["notes"]] == ["processed", "pending"]

    team.git("reset", "--hard")
    team.run("fold")

    assert len(team.lines("people/mira-okafor.md")) == 1


def test_init_stages_the_row_of_a_new_theme_but_no_ones_edits(wiki):
    wiki.run("init", "--theme", "Kiln repair")
    assert wiki.git("diff", "--name-only") == ""
    wiki.write({"themes/_index.md": "Mine.\n" + wiki.read("themes/_index.md")})
    wiki.run("init", "--theme", "Glaze")
    assert wiki.git("diff", "--name-only") == "themes/_index.md"


def test_a_page_may_be_named_instead_of_its_path(team):
    merged = team.json("merge", "Tomas Lind", "mira-okafor", "--dry-run")
    assert (merged["page"], merged["into"]) == ("people/tomas-lind.md", "people/mira-okafor.md")


def test_a_misnamed_config_is_not_ignored(wiki):
    wiki.commit({".wikifold.yaml": "confidential_terms: [Heron]\n"})
    assert "move its settings to .wikifold.yml" in wiki.run("fold", expect=2).stderr
