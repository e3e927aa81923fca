"""What settles a first name, and how far a reviewer's answer about one reaches."""

import json

import pytest
import yaml

from support.wiki import entity, note_path, person

NOOR = "people/noor-haddad.md"
PAGES = {
    "entities/brisling-marine.md": entity("Brisling Marine"),
    "entities/tallow-foods.md": entity("Tallow Foods"),
    NOOR: person("Noor Haddad", "company: Brisling Marine\n"),
}


def jotting(title, number, front_matter=""):
    return f"{front_matter}# {title}\n\n- Noor shipped {number} winches on Monday.\n"


def noors(report):
    """How each note's line reaches Noor Haddad's page."""
    return [[line["fold"] for line in note["lines"] if line["page"] == NOOR] for note in report["notes"]]


def answer(wiki, old="", new=""):
    """Approve the review that asks about Noor, after an edit."""
    [review] = [r["id"] for r in wiki.json("review", "list") if NOOR in r["pages"]]
    path = f"events/decisions/{review}.md"
    if old:
        wiki.git("switch", f"fold/{review}")
        wiki.commit({path: wiki.read(path).replace(old, new)})
        wiki.git("switch", "main")
    wiki.run("review", "approve", review)


def test_a_meeting_that_is_named_for_an_organisation_settles_its_people_only(wiki):
    wiki.commit(PAGES)
    titles = ("Brisling Marine board meeting", "Tallow Foods board meeting", "Board meeting")
    report = wiki.fold({note_path(day): jotting(title, day) for day, title in enumerate(titles, 2)})
    assert noors(report) == [["immediate"], ["review"], ["review"]]


@pytest.mark.parametrize(
    ("others", "fold"), [({}, "immediate"), ({"people/n.md": person("Noor Vane")}, "review")]
)
def test_the_writer_is_not_asked_about_unless_someone_shares_the_name(wiki, others, fold):
    wiki.commit(PAGES | others)
    report = wiki.fold({note_path(2): jotting("Winches", 4, "---\nauthor: Noor Haddad\n---\n")})
    lines = [line for line in report["notes"][0]["lines"] if line["page"].startswith("people/")]
    assert {line["fold"] for line in lines if "winches" in line["text"]} == {fold}


def test_an_answer_holds_for_other_notes_about_the_same_organisation(wiki):
    wiki.commit(PAGES)
    wiki.fold({note_path(2): jotting("Tallow Foods kickoff", 2)})
    answer(wiki)
    report = wiki.fold(
        {note_path(3): jotting("Tallow Foods renewal", 3), note_path(4): jotting("Winches", 4)}
    )
    assert noors(report) == [["immediate"], ["review"]]


@pytest.mark.parametrize("written", [f"is always {NOOR}", f"is {NOOR}, always"])
def test_always_holds_everywhere_but_yields_to_a_roster(wiki, written):
    wiki.commit(PAGES)
    wiki.fold({note_path(2): jotting("Winches", 2), note_path(3): jotting("Harbour walk", 3)})
    answer(wiki, f"is {NOOR}", written)
    assert len(wiki.lines(NOOR)) == 2

    roster = "---\nparticipants: [Noor Vane, Ada Quill]\n---\n"
    report = wiki.fold({note_path(4): jotting("Supplies", 4), note_path(5): jotting("Visit", 5, roster)})
    assert noors(report) == [["immediate"], []]
    # The keys that the first release reads. To it, too, an alias with no series holds everywhere.
    records = [json.loads(row) for row in wiki.read("events/answers.jsonl").splitlines()]
    assert {"answer": "alias", "kind": "people", "name": "Noor", "page": NOOR} in records
    assert all(set(record) <= {"answer", "kind", "name", "page", "series", "event"} for record in records)


def test_one_question_settles_every_line_about_a_name(wiki):
    wiki.commit(PAGES)
    note = "# Yard\n\n## Winches\n\nNoor shipped 4 winches on Monday.\n\n"
    note += "## Paint\n\nNoor ordered 9 drums of primer.\n"
    wiki.fold({note_path(2): note})
    assert [page for r in wiki.json("review", "list") for page in r["pages"]].count(NOOR) == 1
    answer(wiki)
    assert len(wiki.lines(NOOR)) == 2


def test_a_first_name_that_is_sent_to_a_new_file_takes_that_name(wiki):
    wiki.commit(PAGES)
    wiki.fold({note_path(2): jotting("Winches", 2)})
    answer(wiki, f"is {NOOR}", "is people/noor-vane.md")
    assert "name: Noor Vane\n" in wiki.read("people/noor-vane.md")


OURS = {
    "people/ada-quill.md": person("Ada Quill", "company: Tallow Foods\n"),
    "people/ivo-rask.md": person("Ivo Rask", "company: Tallow Foods\n"),
    ".wikifold.yml": "self: [Ada Quill]\n",
}


def folds_to(wiki, page, *notes):
    report = wiki.fold({note_path(day): note for day, note in enumerate(notes, 2)})
    return [{line["fold"] for line in note["lines"] if line["page"] == page} for note in report["notes"]]


def test_a_first_name_beside_its_employer_is_settled(wiki):
    wiki.commit(PAGES)
    together = "# Errands\n\nNoor has offered 4 winches from Brisling if the order slips.\n"
    apart = "# Chores\n\n- Noor has offered 5 cranes for May.\n- Brisling opened 2 depots in Cork.\n"
    below = (
        "# Jobs\n\n## Brisling\n\n- Noor has offered 6 pumps for June.\n\n## Paint\n\n- We need 9 drums.\n"
    )
    assert folds_to(wiki, NOOR, together, apart, below) == [{"immediate"}, {"review"}, {"immediate"}]


def test_a_colleague_is_known_in_a_one_to_one_and_among_the_actions_of_a_call(wiki):
    wiki.commit(PAGES | OURS)
    call = "# Brisling Marine call\n\nAttendees: Noor Haddad, Ada Quill\n\n"
    assert folds_to(
        wiki,
        "people/ivo-rask.md",
        "# 1:1 Ivo\n\n- Ivo shipped 4 winches on Monday.\n",
        call + "## Action items\n\n- [ ] Ivo to send 3 drawings by Friday\n",
        call + "Ivo rejected 6 of the pumps on Tuesday.\n",
        "# Errands\n\n- [ ] Ivo to order 9 drums of primer\n",
    ) == [{"immediate"}, {"immediate"}, {"review"}, {"review"}]


def test_a_roster_of_colleagues_settles_their_first_names(wiki):
    wiki.commit(PAGES | OURS | {"people/una-berg.md": person("Una Berg", "company: Tallow Foods\n")})
    notes = (
        f"# {title}\n\nAttendees: Ivo, {others}\n\n- Ivo shipped {number} winches on Monday.\n"
        for title, others, number in (("Team sync", "Una, me", 4), ("Board meeting", "Una, Piet, me", 5))
    )
    assert folds_to(wiki, "people/ivo-rask.md", *notes) == [{"immediate"}, {"review"}]


TEAM = OURS | {
    f"people/{name.lower().replace(' ', '-')}.md": person(name, "company: Tallow Foods\n")
    for name in ("Edda Berg", "Oskar Lind")
}


def test_colleagues_vouch_for_each_other_unless_the_note_says_that_one_is_someone_else(wiki):
    wiki.commit(PAGES | TEAM)
    call = "# Brisling Marine call\n\n"
    notes = {
        "# Yard\n\n- Ivo shipped 2 winches on Monday.\n- Edda and Oskar ordered primer.\n": "immediate",
        "# Quay\n\n- Ivo from Finance shipped 3 pumps.\n- Edda and Oskar ordered rope.\n": "immediate",
        "# Dock\n\n- Ivo shipped 4 anchors on Monday.\n- Edda ordered 8 ropes.\n": "review",
        "# Pier\n\n- Ivo (Kestrel) shipped 5 cranes on Monday.\n- Edda and Oskar ordered tar.\n": "review",
        "# Slip\n\n- Their engineer Ivo sold 9 nets.\n- Edda and Oskar ordered pitch.\n": "review",
        "# Berth\n\n- Kestrel's Ivo sold 7 chains.\n- Edda and Oskar ordered wax.\n": "review",
        f"{call}- Ivo shipped 6 buoys on Monday.\n- Edda and Oskar ordered oak.\n": "review",
        f"{call}Attendees: Noor Haddad, Ivo, Edda\n\n- Ivo shipped 7 masts on Monday.\n": "immediate",
        f"{call}Attendees: Ada Quill, Oskar Lind, Ivo\n\n- Ivo shipped 8 sails on Monday.\n": "review",
    }
    assert folds_to(wiki, "people/ivo-rask.md", *notes) == [{fold} for fold in notes.values()]


def test_a_first_talk_asks_about_the_organisation_and_leaves_its_people_for_the_second(wiki):
    wiki.commit(PAGES | {".wikifold.yml": "new_pages: recurring\n"})
    call = "# Kestrel Labs call\n\nAttendees: Yuki Arai (Kestrel Labs)\n\n"
    wiki.fold({note_path(2): call + "- Yuki shipped 4 pumps.\n"})
    assert [r["pages"] for r in wiki.json("review", "list")] == [["entities/kestrel-labs.md"]]
    wiki.fold({note_path(3): call + "- Yuki approved the order for 9 winches.\n"})
    wiki.run("review", "approve", "--all")
    assert ["4 pumps" in line for line in wiki.lines("people/yuki-arai.md")] == [True, False]


def test_a_short_name_is_drafted_under_the_fuller_one_that_came_up_in_passing(wiki):
    wiki.commit(PAGES | {".wikifold.yml": "new_pages: recurring\n"})
    wiki.fold({note_path(2): "# Brisling Marine call\n\n- Kestrel Point Logistics ordered 4 winches.\n"})
    wiki.fold({note_path(3): "Kestrel Point w/ Noor\n\n- they run 14 cranes in Cork\n"})
    wiki.run("review", "approve", "--all")
    lines = wiki.lines("entities/kestrel-point-logistics.md")
    assert ["4 winches" in line for line in lines] == [True, False]


def test_all_delicate_passages_of_a_note_are_one_question(wiki):
    note = "# Yard\n\n- Noor's father is in hospital.\n- We shipped 4 pumps.\n- They threatened to sue us.\n"
    wiki.commit(PAGES)
    wiki.fold({note_path(2): note})
    [review] = wiki.json("review", "list")
    [decisions] = (text for path, text in wiki.json("review", "show")["files"].items() if "events/" in path)
    assert decisions.count("(write the line here") == 1
    assert "see line 3 of" in decisions and "see line 5 of" in decisions
    assert review["questions"] == 1 + len([page for page in review["pages"] if page != NOOR])


def test_a_company_in_the_title_beats_the_employer_on_a_guests_page(wiki):
    wiki.commit(PAGES | OURS)
    note = "Kestrel Point w/ Noor\n\n- they run 14 cranes in Cork\n- tender goes out in May\n"
    assert folds_to(wiki, "entities/brisling-marine.md", note) == [set()]
    assert "entities/kestrel-point.md" in wiki.json("review", "list")[0]["pages"]


def test_a_name_in_passing_is_proposed_when_it_comes_back_and_brings_its_line(wiki):
    kofi = "people/kofi-mensah.md"
    wiki.commit(PAGES | {".wikifold.yml": "new_pages: recurring\n"})
    call = "# Brisling Marine call\n\nAttendees: Noor Haddad, Yuki Arai\n\n"
    wiki.fold({note_path(2): call + "- Kofi Mensah has taken over as yard lead.\n- Yuki shipped 4 pumps.\n"})
    assert [r["pages"] for r in wiki.json("review", "list")] == [["people/yuki-arai.md"]]
    assert "Kofi Mensah" in wiki.read("entities/brisling-marine.md")

    wiki.fold({note_path(3): call + "- Kofi Mensah approved the order for 9 winches.\n"})
    wiki.run("review", "approve", "--all")
    assert ["yard lead" in line for line in wiki.lines(kofi)] == [True, False]


def test_init_takes_the_employer_of_most_people_for_the_home(tmp_path, wiki):
    (tmp_path / "vault/People").mkdir(parents=True)
    for number, company in enumerate(["Tallow Foods"] * 4 + ["Brisling Marine"] * 3):
        (tmp_path / f"vault/People/Person {number}.md").write_text(f'---\ncompany: "[[{company}]]"\n---\n')
    wiki.run("-C", str(tmp_path / "vault"), "init")
    assert yaml.safe_load((tmp_path / "vault/.wikifold.yml").read_text())["home"] == "Tallow Foods"


def test_init_finds_whose_vault_it_is(tmp_path, wiki):
    vault = tmp_path / "vault"
    (vault / "People").mkdir(parents=True)
    (vault / "People/Ada Quill.md").write_text("---\naliases: [me]\n---\n## Notes\n")
    (vault / "People/Ivo Rask.md").write_text("## Notes\n")
    assert '"Me" is Ada Quill' in wiki.run("-C", str(vault), "init").stdout
    settings = yaml.safe_load((vault / ".wikifold.yml").read_text())
    assert (settings["self"], settings["new_pages"]) == (["Ada Quill"], "recurring")
