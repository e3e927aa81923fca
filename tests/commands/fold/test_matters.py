"""Every matter worth keeping has a page, and a page takes several lines from one note."""

import json

from support.wiki import entity, meeting, note_path, person

HOME, FAIR = "entities/harbour-trust-board.md", "themes/spring-fair.md"
NORVIK, CALL = "entities/norvik.md", "inbox/2026-03-02-norvik-call.md"
BULLETS = [
    "- tender for the night routes goes out Feb 1",
    "- decided to trial our scanners at 2 depots",
    "- drivers dislike the paper logbook",
]


def minutes(day, **matters):
    body = "".join(f"## {topic.replace('_', ' ')}\n\n{words}\n\n" for topic, words in matters.items())
    roster = "".join(
        f"- {name} Orn\n" for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
    )
    return {note_path(day, "board"): f"# Harbour Trust board meeting\n\n## Attendees\n\n{roster}\n{body}"}


def words(wiki, page):
    return [row.split("] ", 1)[1].rpartition(" (source")[0] for row in wiki.lines(page)]


def call(*bullets):
    return {CALL: "# Norvik call\n\n" + "\n".join(bullets) + "\n"}


def corrected(wiki, old, new):
    wiki.commit({CALL: wiki.read(CALL).replace(old, new)})
    return wiki.json("fold", CALL)["notes"][0]


def edit_decisions(wiki, event, change):
    path = f"events/decisions/{event}.md"
    wiki.git("switch", f"fold/{event}")
    wiki.commit({path: change(wiki.read(path))})
    wiki.git("switch", "main")
    wiki.run("review", "approve", event)


def test_a_matter_goes_home_and_gets_a_theme_with_its_earlier_lines_when_it_comes_back(wiki):
    wiki.fold(minutes(2, Spring_fair="The board chose 9 May.", Slipway="The slipway was resurfaced."))
    wiki.approve_all()
    assert words(wiki, HOME) == [
        "Spring fair: The board chose 9 May.",
        "Slipway: The slipway was resurfaced.",
    ]
    wiki.fold(minutes(9, Spring_fair="Twelve stalls are booked."))
    wiki.approve_all()
    wiki.fold(minutes(16, Spring_fair_2026="The band was cancelled."))
    assert [text.partition(": ")[2] for text in words(wiki, FAIR)] == [
        "The board chose 9 May.",
        "Twelve stalls are booked.",
        "The band was cancelled.",
    ]
    assert "band" not in wiki.read(HOME) and not wiki.reviews()
    row = wiki.read(FAIR).splitlines().index(wiki.lines(FAIR)[0]) + 1
    assert "The board chose 9 May." in wiki.run("why", f"{FAIR}:{row}").stdout
    wiki.run("check")


def test_a_matter_that_comes_back_before_its_home_is_approved_gets_its_theme_too(wiki):
    wiki.fold(
        minutes(2, Spring_fair="The board chose 9 May.") | minutes(9, Spring_fair="Ten stalls are booked.")
    )
    wiki.approve_all()
    assert len(wiki.lines(FAIR)) == 2


def test_a_reviewer_says_which_theme_a_matter_belongs_to_and_it_is_remembered(wiki):
    wiki.add_theme("outings", "Outings")
    wiki.commit({HOME: entity("Harbour Trust board")})
    wiki.fold(minutes(2, Spring_fair="The board chose 9 May."))
    event = wiki.fold(minutes(9, Spring_fair="Twelve stalls are booked."))["notes"][0]["event"]
    edit_decisions(wiki, event, lambda text: text.replace("(choose a page)", "themes/outings.md"))
    wiki.fold(minutes(16, Spring_fair="The band was cancelled."))
    assert len(wiki.lines("themes/outings.md")) == 3 and not wiki.exists(FAIR) and not wiki.reviews()
    wiki.run("check")


def test_a_page_takes_several_lines_with_decisions_first_up_to_its_limit(wiki):
    wiki.commit({NORVIK: entity("Norvik"), ".wikifold.yml": "lines_per_page: 2\n"})
    (note,) = wiki.fold(call(*BULLETS))["notes"]
    assert words(wiki, NORVIK) == [
        "Decided to trial our scanners at 2 depots.",
        "Tender for the night routes goes out Feb 1.",
    ]
    assert NORVIK in note["dropped"][0]["reason"] and f"{NORVIK} (2 lines)" in wiki.read("log.md")
    assert len(json.loads(wiki.read(f"evidence/{CALL[6:]}.json"))["lines"]) == 2


def test_one_answer_brings_all_the_lines_that_waited_on_it(wiki):
    wiki.commit({"entities/norvik-labs.md": entity("Norvik Labs")})
    event = wiki.fold(call(*BULLETS))["notes"][0]["event"]
    assert wiki.json("review", "show", event)["files"][f"events/decisions/{event}.md"].count('" is ') == 1
    wiki.approve_all()
    assert len(wiki.lines("entities/norvik-labs.md")) == 3


def test_a_refold_replaces_only_the_line_that_changed(wiki):
    wiki.commit({NORVIK: entity("Norvik")})
    wiki.fold(call(*BULLETS))
    assert [line["reason"] for line in corrected(wiki, "Feb 1", "Mar 1")["lines"]] == [
        "replaced by a correction"
    ]
    wiki.approve_all()
    assert len(wiki.lines(NORVIK)) == 3 and "Mar 1" in wiki.read(NORVIK) and "Feb 1" not in wiki.read(NORVIK)


def test_a_reviewer_keeps_one_of_two_lines_that_a_correction_removes(wiki):
    wiki.commit({NORVIK: entity("Norvik")})
    wiki.fold(call(*BULLETS))
    event = corrected(wiki, "\n".join(BULLETS[1:]), "")["event"]
    kept = (
        f"- Remove this note's line from {NORVIK}\n  - Its line: Decided to trial our scanners at 2 depots.\n"
    )
    edit_decisions(wiki, event, lambda text: text.replace(kept, ""))
    assert [text.split()[0] for text in words(wiki, NORVIK)] == ["Decided", "Tender"]


def test_a_line_that_was_deleted_or_retracted_stays_out_and_its_neighbours_stay(wiki):
    wiki.commit({NORVIK: entity("Norvik")})
    wiki.fold(call(*BULLETS))
    _, tender, drivers = wiki.lines(NORVIK)
    wiki.commit({NORVIK: wiki.read(NORVIK).replace(f"{drivers}\n", "")})
    wiki.run("retract", f"{NORVIK}:{wiki.read(NORVIK).splitlines().index(tender) + 1}")
    corrected(wiki, "logbook", "logbook\n- the yard gate was repaired in January")
    wiki.approve_all()
    assert words(wiki, NORVIK) == [
        "Decided to trial our scanners at 2 depots.",
        "The yard gate was repaired in January.",
    ]


def test_a_first_name_means_the_one_person_at_the_organisation_that_the_call_was_with(wiki):
    people = {"ina-voll": "Ina Voll", "ina-brock": "Ina Brock", "leo-voll": "Leo Voll", "leo-ast": "Leo Ast"}
    employers = ("Norvik", "Helix", "Norvik", "Orvo")
    pages = {
        f"people/{slug}.md": person(name, f"company: {employer}\n")
        for (slug, name), employer in zip(people.items(), employers, strict=True)
    }
    wiki.commit(pages | {NORVIK: entity("Norvik"), ".wikifold.yml": "home: Orvo\n"})
    (note,) = wiki.fold(call("- Ina will send the route list", "- Leo will book the depot visit"))["notes"]
    found = {line["text"].split()[0]: line for line in note["lines"] if line["page"].startswith("people/")}
    assert (found["Ina"]["page"], found["Ina"]["fold"]) == ("people/ina-voll.md", "immediate")
    assert found["Leo"]["reason"] == "duplicate match"


def test_a_link_names_its_target_and_an_address_its_owner(wiki):
    pages = {
        "people/ina-voll.md": person("Ina Voll"),
        "people/ina-voll-legal.md": person("Ina Voll Brock"),
        "people/leo-ast.md": person("Leo Ast", "email: la@example.org\n"),
    }
    wiki.commit(pages)
    body = "- [[people/ina-voll-legal|Ina Voll]] will review the lease.\n- Leo will book the depot visit.\n"
    wiki.fold({note_path(2): f"---\nattendees: [la@example.org]\n---\n{body}"})
    assert [len(wiki.lines(page)) for page in pages] == [0, 1, 1]
    assert "la@" not in wiki.git("log", "--all", "-p", "--", "log.md", "events", "evidence")


def test_a_term_that_became_confidential_while_its_line_waited_is_not_written(wiki):
    wiki.fold({note_path(2): meeting({"Bo Rennick": "Signed the lease in Porto."})})
    wiki.fold({note_path(3): meeting({"Bo Rennick": "Started the Heron project in March."})})
    wiki.fold({note_path(4): meeting({"Bo Rennick": "Hired 3 drivers in April."}, "Heron sync")})
    wiki.commit({".wikifold.yml": "confidential_terms: [Heron]\n"})
    wiki.approve_all()
    page = wiki.read("people/bo-rennick.md")
    assert "Porto" in page and "drivers" in page and "Heron" not in page


def test_a_reviewers_line_with_a_confidential_value_is_asked_again(wiki):
    wiki.commit({NORVIK: entity("Norvik").replace("# Observation log\n", "")})
    event = wiki.fold(call(BULLETS[0]))["notes"][0]["event"]
    edit_decisions(wiki, event, lambda text: text.replace("goes out Feb 1", "is worth $80,000"))
    assert "80,000" not in wiki.read(NORVIK) and wiki.reviews() == [event]
    assert "a decision holds a confidential value" in wiki.read("log.md")


def test_a_first_meeting_folds_its_theme_and_proposes_the_people_and_their_company(wiki):
    wiki.add_theme("drone-safety", "Drone safety", "Monitoring and limits for delivery drones.")
    note = """---
source_type: meeting_note
date: 2026-03-02
title: Skerry Air Inc discovery meeting
participants: [Ada Orn (Skerry Air Inc CEO), Bo Ek (Skerry Air Inc CTO)]
context: discovery
---
Topic: Skerry Air is building a product for drone safety.
Its fleet grew from 20 to 80 drones in a year, but monitoring of near misses is thin.
"""
    wiki.commit({note_path(2): note})
    folds = {(line["page"], line["fold"]) for line in wiki.json("fold")["notes"][0]["lines"]}

    new_pages = ("people/ada-orn.md", "people/bo-ek.md", "entities/skerry-air-inc.md")
    assert folds == {("themes/drone-safety.md", "immediate"), *((page, "review") for page in new_pages)}
    assert "20 to 80" in "".join(wiki.lines("themes/drone-safety.md"))
    assert len(wiki.reviews()) == 1
