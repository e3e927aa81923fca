"""Minutes as committees write them: linked agenda items, ticked agendas, votes and formalities."""

import pytest

from support.builtin import CHATTER, claims, lines, meeting, memo, page, texts
from support.markdown import read
from wikifold.guard import Guard

BOARD = ("Mira Okafor", "Tom Brandt", "Ines Falk", "Ravi Dayal (Orvo Robotics)")


def minutes(body, **header):
    return meeting(f"## Thanks\n{CHATTER}\n{body}", **header)


@pytest.mark.parametrize(
    ("item", "topic"),
    [
        ("[Slipway repair](https://example.org/items/4)", "Slipway repair"),
        ("Slipway repair before the winter.", "Slipway repair before the winter"),
        ("Tom Brandt: Slipway repair", "Slipway repair"),
    ],
)
def test_an_item_with_news_under_it_names_its_matter(item, topic):
    body = f"## Notes\n- {item}\n  - The rails were replaced in May.\n  - The winch is still missing."
    assert texts(minutes(body)) == [f"{topic}: The rails were replaced in May. The winch is still missing."]


def test_a_sub_bullet_is_not_told_without_the_bullet_that_says_of_what():
    body = "## Notes\n- Ferries have a rota.\n  - The committee agreed to publish a revised version on 4 May."
    assert texts(minutes(body)) == [
        "Ferries have a rota. The committee agreed to publish a revised version on 4 May."
    ]


def test_a_ticked_agenda_item_is_news_and_no_task():
    body = (
        "## Agenda items\n- [x] Mira Okafor: The lock keeper's hut was sold in May.\n"
        "- [x] Tom Brandt: The regatta moved to 9 June.\n- [ ] Tom Brandt to book the tent"
    )
    assert texts(minutes(body)) == [
        "Mira Okafor said: The lock keeper's hut was sold in May.",
        "Tom Brandt said: The regatta moved to 9 June.",
        "Tom Brandt to book the tent.",
    ]


def test_an_agenda_that_the_notes_repeat_gives_no_line_of_its_own():
    item = "- Mooring rules changed for visiting boats\n"
    body = f"## Agenda\n{item}\n## What was said\n{item}  - Visitors may stay for 3 nights from June."
    assert len(texts(minutes(body))) == 1


def test_a_label_does_not_replace_the_heading_above_it():
    body = "## Harbour stall\nSuggested displays:\n\n- The club will show 2 restored dinghies in June."
    assert texts(minutes(body))[0].startswith("Harbour stall: Suggested displays – The club will show")


def test_what_still_needs_a_decision_is_not_called_decided():
    body = "## Need decision\n- The lease on the boat shed ends on 30 June and has no renewal clause."
    assert texts(meeting(body)) == ["The lease on the boat shed ends on 30 June and has no renewal clause."]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Ines for secretary?\nPasses with 6 votes.", "Ines for secretary? Passes with 6 votes."),
        ("Tom Brandt: Prefers a later launch in June.", "Tom Brandt prefers a later launch in June."),
        (
            "- The club agreed in May that:\n  - only skippers vote",
            "The club agreed in May that: Only skippers vote.",
        ),
        ("(Ines) The crane was inspected on 4 May.", "(Ines) The crane was inspected on 4 May."),
    ],
)
def test_terse_minutes_read_whole(body, line):
    assert texts(meeting(body))[0] == line


def test_formalities_give_no_line():
    body = (
        "The meeting was called into order at 19:30.\n\nThe meeting was led by Tom Brandt.\n\n"
        "## Approval of previous minutes\nApproved unanimously."
    )
    assert texts(meeting(body)) == []


@pytest.mark.parametrize("title", ["Meeting notes W17 - Wed", "May 2026 Meeting Minutes", "Member's Meeting"])
def test_a_long_meeting_is_not_a_call_with_one_member_s_employer(title):
    body = minutes("## Moorings\nThe club agreed to add 4 berths.", people=BOARD, title=title)
    (claim,) = claims(read(body, "2026-05-04 Kelby Sailors.md"))
    assert claim.subject.name == "Kelby Sailors"


def test_a_wrapped_sentence_that_ends_in_here_opens_no_roster():
    body = (
        "# Plans\n\n- Add your ideas\n  [here](https://example.org)!\n- Stalls at Easter (Ines) and Whitsun\n"
    )
    assert read(body).participants == ()


@pytest.mark.parametrize("said", ["- Slipway rails, again.", "These cover several older boats such as:"])
def test_a_scrap_under_a_topic_is_no_line_in_long_minutes(said):
    assert texts(minutes(f"## Slipway\n{said}")) == []


@pytest.mark.parametrize(
    "said", ["Oddvar Brekke takes over the account.", "Their new contact is Oddvar Brekke."]
)
def test_a_successor_is_a_person(said):
    assert ("people", "Oddvar Brekke") in {(c.subject.kind, c.subject.name) for c in claims(meeting(said))}


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (
            "| Who | What | When |\n|-|-|-|\n| Tom | Book the tent | 4 June |",
            "Tom to book the tent (When: 4 June).",
        ),
        ("09:30 Tom fitted the new winch.\n10:15 lunch", "Tom fitted the new winch."),
        (
            "Tom Brandt: berth list for the harbour master, by 6/15",
            "To do for Tom Brandt: Berth list for the harbour master, by 6/15.",
        ),
        (
            "**Berths (06:15)**\nThe club added 4 berths.\n\n**Tides (21:40)**\nNo.\n\nTom Brandt: Thanks.",
            "Berths: The club added 4 berths.",
        ),
    ],
)
def test_owners_times_and_chapters_are_not_told_as_words(body, line):
    assert texts(meeting(body))[0] == line


def test_a_cell_with_several_owners_is_no_one_s_name():
    body = "| Action | Who |\n|-|-|\n| Repaint the starting hut | Tom Brandt, Mira Okafor @club/painters |"
    assert set(lines(meeting(body))) == {"Tom Brandt", "Mira Okafor"}


def test_a_home_that_is_a_theme_does_not_take_the_other_themes_matters():
    note = memo("## Moorings\nThe club added 4 berths.").replace("Notes", "Kelby")
    assert set(lines(note, page("themes", "Kelby"), page("themes", "Boats and moorings"), kind="themes")) == {
        "Kelby",
        "Boats and moorings",
    }


def test_a_sentence_is_not_told_without_its_withheld_object():
    note = Guard(("kiln shed",)).mask_note(
        read(meeting("We decided to close the kiln shed after the storm."))
    )
    assert texts(note.note) == []


@pytest.mark.parametrize(
    "said",
    [
        "The yard sent a quote on 4 May and the board will meet about that",
        "The club will call an extra meeting in June to approve a new winch, since the old one has failed "
        "twice during this season,",
    ],
)
def test_a_whole_sentence_is_not_lost_for_its_last_word_or_mark(said):
    assert texts(meeting(f"- {said}")) == [f"{said.rstrip(',')}."]


def test_a_weekday_is_no_company():
    note = read("Tues, yard, w/ Tom + Ines\n\nThe hull held 4 hours under load.\n", "2026-05-05 yard.md")
    assert "Tues" not in {claim.subject.name for claim in claims(note)}


def test_the_group_s_own_name_is_no_sign_of_a_theme():
    note = meeting("## Insurance\nThe policy was renewed in May.", title="Regatta committee")
    assert lines(note, page("themes", "Regatta venue"), kind="themes") == {}


@pytest.mark.parametrize(
    "body",
    [
        "masts: going with carbon for the new boats this year. Tom said ok\nK2 first launch -> 17 Aug",
        "10:00 applied to the harbour office, they quote 12 weeks\n11:30 [[K2]] first launch -> 17 Aug",
    ],
)
def test_two_jottings_are_not_read_as_one_sentence(body):
    assert read(body).passages[-1].text.endswith("K2 first launch -> 17 Aug")
    assert len(read(body).passages[-1].text) < 35


@pytest.mark.parametrize(
    ("below", "speaker"),
    [("--> said yes, the survey is mine to send.", ""), ("P.S. The survey is due in May.", "Ada Voss")],
)
def test_what_is_typed_under_a_pasted_mail_is_not_the_sender_s(below, speaker):
    head = "From: Ada Voss <ada@example.org>\nTo: Bo Lind <bo@example.org>\nSubject: Berths\n"
    note = read(f"{head}\nThe board approved 4 berths.\n\nWarmly,\nAda\nHarbour master\n\n{below}\n")
    assert (note.passages[-1].role, note.passages[-1].speaker) == ("text", speaker)


def test_decided_is_no_topic():
    assert texts(meeting("## DECIDED\n- Visitors pay by the night.")) == [
        "Decided: Visitors pay by the night."
    ]
