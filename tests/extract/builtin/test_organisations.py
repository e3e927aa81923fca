import pytest

from support.builtin import CHATTER, claims, lines, meeting, memo, page

ORVO = page("entities", "Orvo Limited", "Orvo")
GUESTS = ("Mira Okafor (Brisk AI Inc CEO)", "Tom Brandt (Helix Labs)")


def organisations(note, *pages):
    return lines(note, *pages, kind="entities")


@pytest.mark.parametrize("written", ["Orvo Limited", "Orvo Ltd", "Orvo"])
def test_a_page_is_found_by_any_of_its_names(written):
    sentence = f"{written} opened a plant in Leeds."
    assert organisations(memo(sentence), ORVO) == {"Orvo Limited": sentence}


def test_a_name_inside_another_is_not_the_subject():
    assert organisations(memo("Orvo Cloud had an outage on Friday."), ORVO) == {}


def test_a_participants_organisation_is_known_by_its_short_name():
    note = meeting("Brisk AI is building a fleet planner.\n\nHelix moved its lab to Ghent.", GUESTS)
    assert set(organisations(note)) == {"Brisk AI Inc", "Helix Labs"}


def test_we_is_the_company_in_a_meeting_about_it():
    body = "Mira: we signed 12 fleet customers in March."
    assert set(organisations(meeting(body, GUESTS, "Brisk AI discovery call"))) == {"Brisk AI Inc"}
    assert organisations(meeting(body, GUESTS)) == {}


def test_the_note_takers_remark_goes_to_no_guest():
    note = meeting('The note-taker stated, "fleet planning is on our list."', GUESTS[:1], "Brisk AI call")
    assert claims(note) == []


def test_a_new_organisation_must_be_discussed():
    once = f"{CHATTER}\nNorvik Systems released a faster scheduler in March."
    assert organisations(meeting(once)) == {}
    twice = f"{once}\n\nNorvik Systems will support the new cluster from June."
    assert set(organisations(meeting(twice))) == {"Norvik Systems"}


def test_each_organisation_gets_its_own_part_of_a_paragraph():
    note = memo("Orvo opened a plant in Leeds. It employs 40 people. Helix Labs closed its lab.")
    assert organisations(note, ORVO) == {
        "Orvo Limited": "Orvo opened a plant in Leeds. It employs 40 people.",
        "Helix Labs": "Helix Labs closed its lab.",
    }


@pytest.mark.parametrize("opening", ["Norvik w/ Mira", "# Norvik <> Helix discovery", "# Call with Norvik"])
def test_the_jottings_of_a_call_are_about_the_other_side(opening):
    note = f"{opening}\n\n- 12 depots, all on Orvo\n- tender goes out Feb 1\n"
    found = organisations(note, ORVO, page("entities", "Norvik Freight", "Norvik"))
    assert found == {"Norvik Freight": "12 depots, all on Orvo. | Tender goes out Feb 1."}


@pytest.mark.parametrize(
    ("body", "is_stated"),
    [
        ("We moved Orvo from candidate to exploring after the demo.", True),
        ("Orvo status changed from candidate to exploring.", True),
        ("We did not move Orvo from candidate to exploring.", False),
        ("We will move Orvo from candidate to exploring.", False),
    ],
)
def test_a_phase_change_is_stated_only_when_it_happened(body, is_stated):
    line = organisations(memo(body), ORVO)["Orvo Limited"]
    assert line.endswith("status: candidate → exploring") == is_stated


def test_front_matter_names_a_subject():
    note = memo("The pilot starts in May with 12 trucks.", header="company: Orvo\n")
    assert list(organisations(note, ORVO).values()) == ["The pilot starts in May with 12 trucks."]
