import pytest

from support.asking import MIRA, ORVO, TOMAS, cited_line
from support.wiki import meeting, person


def test_a_person_has_roles_over_time_latest_lines_and_related_pages(folded):
    brief = folded.json("brief", "Mira Okafor")
    assert [(role["organisation"], role["role"], role["first"]) for role in brief["roles"]] == [
        ("Veldt Foods", "CEO", "2026-09-07"),
        ("Orvo Robotics", "CTO", "2026-03-02"),
    ]
    assert [line["date"] for line in brief["lines"]] == ["2026-09-07", "2026-03-02"]
    assert [related["page"] for related in brief["related"]] == [TOMAS, ORVO]
    assert "2026-09-07: CEO, Veldt Foods (1 meeting)" in folded.run("brief", "mira", "okafor").stdout


def test_an_organisation_lists_its_people(folded):
    assert [(r["page"], r["role"]) for r in folded.json("brief", "Orvo Robotics Ltd")["roles"]] == [
        (MIRA, "CTO")
    ]


@pytest.mark.parametrize("name", ["MÍRA OKAFOR", "mimi okafor", "Okafor, Mira", "mira-okafor", MIRA])
def test_any_spelling_finds_the_page(folded, name):
    assert folded.json("brief", name)["page"] == MIRA


@pytest.mark.parametrize("name", ["Mira", "Mira Okafur"])
def test_a_near_name_is_suggested_and_not_taken(folded, name):
    assert f"did you mean Mira Okafor ({MIRA})" in folded.run("brief", name, expect=2).stderr


def test_someone_with_no_page_yet_has_what_awaits_review(folded):
    brief = folded.json("brief", "Ingrid Halloran")
    (held,) = brief["awaiting_review"]
    assert brief["page"] is None and "glaze" in held["text"] and held["review"] in folded.reviews()


def test_summary_and_verified_facts_are_shown(wiki):
    page = person("Mira Okafor").replace(
        "# Verified facts\n", "# Summary\nRuns cranes.\n# Verified facts\n- Tall\n"
    )
    wiki.commit({MIRA: page})
    assert "Summary\n  Runs cranes.\n\nVerified facts\n  Tall\n" in wiki.run("brief", MIRA).stdout


def test_two_roles_held_at_once_do_not_alternate(wiki):
    listed = ("Orvo Ltd", "Harbour Trust", "Orvo / Safety group", "Harbour Trust")
    notes = {
        f"inbox/2026-05-0{day}.md": "---\nstatus: processed\n---\n" + meeting({f"Mira Okafor ({at})": "Hi."})
        for day, at in enumerate(listed, 1)
    }
    wiki.commit({MIRA: person("Mira Okafor"), **notes})
    assert [role["meetings"] for role in wiki.json("brief", MIRA)["roles"]] == [2, 2]


def test_the_digest_keeps_to_its_size_and_says_what_it_left_out(wiki):
    pages = {
        f"people/p{day}.md": person(
            f"P{day}", lines=cited_line(f"Item \\<b> {day} " + "x " * day, f"2026-01-{day}")
        )
        for day in range(10, 30)
    }
    wiki.commit(pages)
    for size in (400, 777, 1500):
        text = wiki.run("brief", "--max-chars", str(size)).stdout
        assert text.startswith("<!-- wikifold digest -->\n") and size - 300 < len(text) <= size
        assert "Item \\<b> 29" in text and f"Pages left out: {20 - text.count('**P')}." in text
    assert wiki.json("brief", "--since", "2026-01-28")["pages"] == ["people/p29.md", "people/p28.md"]


def test_a_digest_in_the_inbox_is_not_folded(own):
    digest = own.run("brief").stdout
    assert own.reviews()[0] in digest
    assert own.fold({"inbox/2026-10-01-memory.md": digest})["notes"][0]["lines"] == []
