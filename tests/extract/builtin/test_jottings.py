"""Notes as people type them in a hurry: no capitals, no headings, short names."""

import pytest

from support.builtin import claims, lines, meeting, page, texts

ORVO, OURS = page("entities", "Orvo Keramik Handel"), page("entities", "Tern Pottery")
ZOSIA = page("people", "Zosia Wrona", affiliation="Orvo Keramik Handel")
WRITER = page("people", "Ada Orn", affiliation="Tern Pottery")
WIKI = (ORVO, OURS, ZOSIA, WRITER)
ROOMS = list(enumerate(["north", "south", "east", "west", "yard", "cellar", "annex", "loft"], 1))
SELF = {"self_names": ("Ada Orn",)}


def subjects(note, *pages, **settings):
    return {(claim.subject.name, claim.text) for claim in claims(note, *pages, **settings)}


def test_a_short_name_without_its_capital_is_noticed():
    told = lines("# Monday\n\n- orvo cancelled the spring order\n", ORVO, kind="entities")
    assert told == {"orvo": "Orvo cancelled the spring order."}


def test_a_name_that_goes_on_is_another_body():
    assert not lines("# Monday\n\nWe met Orvo Town Council about it.\n", ORVO, kind="entities").get("Orvo")


def test_a_first_name_is_known_from_the_wiki():
    assert lines("# Monday\n\n- zosia wants matt glaze on all mugs\n", ZOSIA) == {
        "Zosia": "Zosia wants matt glaze on all mugs."
    }


def test_a_name_above_jottings_makes_them_hers_and_her_employers():
    note = "# Calls\n\nzosia\nsecond pallet arrived with no breakages\n"
    assert {name for name, _ in subjects(note, *WIKI, **SELF)} == {"Zosia", "Orvo Keramik Handel"}


def test_a_call_with_one_person_is_about_her_employer():
    found = subjects("# Zosia catch up\n\n- She needs 40 more crates by June\n", *WIKI, **SELF)
    assert ("Orvo Keramik Handel", "Zosia needs 40 more crates by June.") in found


def test_what_has_no_page_goes_to_the_writers_employer():
    found = subjects("# Monday\n\nWe decided to close on Sundays.\n", *WIKI, **SELF)
    assert found == {("Tern Pottery", "We decided to close on Sundays.")}


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("K9 Kiln", "We agreed to fire the K9 twice a week."),
        ("Studio Move", "**Move** van is booked for 4 June\n**Shop** opens late on Fridays"),
        ("Apprentice Scheme", "Two apprentices start throwing bowls in June."),
    ],
)
def test_one_word_of_a_title_finds_the_theme(title, body):
    assert title in lines(f"# Monday\n\n{body}\n", page("themes", title), kind="themes")


def test_that_a_note_is_of_a_meeting_is_no_sign_of_a_theme():
    note = "# Meeting\n\nWe agreed to fire the kiln twice a week.\n"
    assert not lines(note, page("themes", "Shareholder meetings"), kind="themes").get("Shareholder meetings")


def test_a_plain_word_of_a_title_said_once_does_not():
    assert not lines("# Monday\n\nWe will move the bins.\n", page("themes", "Studio Move"), kind="themes")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "09:10 kiln shelf cracked in the firing\n11:30 glaze order arrived from the depot",
            ["Kiln shelf cracked in the firing.", "Glaze order arrived from the depot."],
        ),
        ("1. Shop. We will open on Sundays.", ["Shop: We will open on Sundays."]),
        (
            "1) Summer fair\n   a. The stall is booked for 4 July.",
            ["Summer fair: The stall is booked for 4 July."],
        ),
        ("- Tom: glaze samples by Fri", ["To do for Tom Brandt: Glaze samples by Fri."]),
        ("next\n- Mira: price list by Friday", ["To do for Mira Okafor: Price list by Friday."]),
        ("| Action | Who |\n|---|---|\n| Order more clay | Tom |", ["Tom to order more clay."]),
        ("Share | Print | 3 comments\n\nThe shop reopened on Monday.", ["The shop reopened on Monday."]),
    ],
)
def test_layouts_without_markdown(body, expected):
    assert texts(meeting(body)) == expected


def test_an_opening_line_that_names_the_note_is_no_news():
    assert texts("kiln review, 20 min\n\nthe door seal failed again\n") == ["The door seal failed again."]


def test_an_afterthought_stays_with_its_sentence():
    assert texts(meeting("- Tom is leaving in June! Bo takes over"))[:1] == [
        "Tom is leaving in June. Bo takes over."
    ]


def test_a_long_paragraph_of_a_brief_note_loses_nothing():
    said = [
        f"The {room} kiln took {n}1 new bricks, and its flue took {n}2 more of them." for n, room in ROOMS
    ]
    assert all(sentence in " ".join(texts(meeting(" ".join(said)))) for sentence in said)


def test_an_opinion_that_is_given_up_is_not_told_alone():
    (line,) = texts(meeting("Last year I recommended gas firing. I no longer think that is right."))
    assert "no longer" in line


def test_a_condition_on_the_next_bullet_stays_with_its_promise():
    (line,) = texts(meeting("- Mira will order 400 mugs\n- only if the glaze passes the lead test"))
    assert line == "Mira will order 400 mugs. Only if the glaze passes the lead test."


def test_a_call_that_speaks_of_them_is_with_an_organisation():
    told = lines("# Skerry call\n\n- they want a longer lease on the yard\n", kind="entities")
    assert told == {"Skerry": "Skerry wants a longer lease on the yard."}


def test_an_answer_comes_with_its_question():
    (line,) = texts(meeting("Tom: Have you tried gas firing?\n\nMira: We did, in 2019, with Orvo."))
    assert "Have you tried gas firing?" in line
    assert "in 2019" in line


def test_a_chat_pasted_with_its_dates_has_speakers():
    chat = (
        "[24/03/2026, 09:00:11] Mira: the kiln failed its safety test\n"
        "[24/03/2026, 09:01:40] Tom: I will book the retest for 12 April\n"
    )
    assert "retest for 12 April" in lines(meeting(chat))["Tom Brandt"]


def test_a_table_of_motions_is_not_part_of_the_roster():
    note = (
        "# Guild board\n4 May 2026. Chair: Ada Orn. Attending: Bo Ek, Cy Lund. Minutes: Di Holm.\n\n"
        "| # | Motion | Outcome |\n|---|---|---|\n| 1 | Open the studio to schools | Carried |\n"
    )
    assert texts(note) == ["Open the studio to schools (Outcome: Carried)."]


def test_a_typed_first_line_with_two_names_says_whom_the_call_was_with():
    note = "Velde Tiles x Tern - glazes\n\nBoth sides agreed to a trial firing on 4 May.\n"
    assert subjects(note, *WIKI, **SELF) == {("Velde Tiles", "Both sides agreed to a trial firing on 4 May.")}


def test_a_departments_meeting_is_our_own():
    note = "# Ops call\n\nZosia, Piet, Bo K, me\n\nWe decided that they close on Sundays.\n"
    assert subjects(note, OURS, WRITER, **SELF) == {
        ("Tern Pottery", "We decided that they close on Sundays.")
    }


def test_each_timed_entry_of_a_log_is_its_own_matter():
    note = "# Monday\n\n## Log\n08:30 the kiln passed inspection\n11:00 Orvo cancelled the spring order\n"
    assert ("Orvo", "Orvo cancelled the spring order.") in subjects(note, *WIKI, **SELF)
    assert not any("kiln" in text and "Orvo" in text for _, text in subjects(note, *WIKI, **SELF))


def test_an_emails_banner_signature_and_footer_are_no_news():
    note = (
        "---------- Forwarded message ---------\nFrom: Zosia Wrona <z@example.com>\nDate: 2 March 2026\n"
        "Subject: Glazes\n\nOur kiln will be shut for three weeks in July.\n\nWarmly,\nZosia Wrona\n"
        "Key Accounts | Orvo\n\nThis message is meant only for its addressee. Think before you print it.\n"
    )
    told = {text.partition(": ")[2] or text for _, text in subjects(note, *WIKI, **SELF)}
    assert all("kiln" in text or "Glazes" in text for text in told) and told


def test_the_timed_chapters_of_a_recording_are_no_speakers():
    note = (
        "# Glaze review\nAttendees: Zosia Wrona, Ada Orn\n\n**Firing (06:17)**\nThe test needs 240 tiles.\n\n"
        "**Colours (21:43)**\nWe agreed to drop the green glaze.\n"
    )
    told = " ".join(text for _, text in subjects(note, *WIKI, **SELF))
    assert "green glaze" in told and "said" not in told


def test_one_word_of_three_is_no_sign_of_a_theme():
    note = "# Monday\n\nTwo apprentices start throwing bowls in June.\n"
    assert "Apprentice Glaze Contest" not in lines(
        note, page("themes", "Apprentice Glaze Contest"), kind="themes"
    )


def test_tasks_under_who_does_what_leave_the_last_topic():
    note = "# Weekly\n\n## Kiln\nThe kiln is fixed.\n\n## Who's doing what\n- Zosia to order 40 crates\n"
    assert ("Zosia", "Zosia to order 40 crates.") in subjects(note, *WIKI, **SELF)
