"""Rosters that their place and shape give away, and what never becomes an employer."""

from datetime import date

import pytest

from support.markdown import read
from wikifold.names import split_affiliation
from wikifold.notes import read_source
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import front_matter_entry

BODY = "\n\n- the kiln is fixed\n"
FINNISH = "\nUuni korjattiin viime viikolla ja savi tilattiin."
RARE = ["Oyelaran Fashola", "Sig Tuominen", "Thandeka Mbeki"]
BULLETS = "".join(f"- {name}\n" for name in RARE)


def people(text, name="note.md"):
    return [(who.name, who.affiliation) for who in read(text + BODY, name).participants]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("orvo call w/ Anna + Robert", [("Anna", ""), ("Robert", "")]),
        ("Red Kelp w/ Anna", [("Anna", "")]),
        ("# 1:1 Anna", [("Anna", "")]),
        ("# Glaze call with Anna V", [("Anna V", "")]),
        ("Anna, short one", [("Anna", "")]),
        ("orvo - Anna, Robert (new CFO), Kofi", [("Anna", ""), ("Robert", "new CFO"), ("Kofi", "")]),
        ("# Orvo <> Kelp\n\nTue, 03 Mar 26 · Anna Voss, Bo Tarn", [("Anna Voss", ""), ("Bo Tarn", "")]),
        ("# Orvo <> Kelp\n\nTue, 03 Mar 26 · Anna Voss", [("Anna Voss", "")]),
        (f"# Visit\n\nMet with {RARE[0]} and {RARE[1]}.", [(RARE[0], ""), (RARE[1], "")]),
        ("Gespräch mit Anna Voss über den Ofen", [("Anna Voss", "")]),
        (
            "Call with Anna Voss (Orvo) and her colleague Bo Tarn. Peter and me.",
            [("Anna Voss", "Orvo"), ("Bo Tarn", "Orvo"), ("Peter", "")],
        ),
        ("orvo w/anna + robert", [("Anna", ""), ("Robert", "")]),
        ("# Anna / Robert 1:1", [("Anna", ""), ("Robert", "")]),
        (f"Zoom with {RARE[2]} from Orvo", [(RARE[2], "Orvo")]),
        ("Spoke to Anna Voss about glaze.", [("Anna Voss", "")]),
        ("Intro - Orvo (Anna Voss, Peter Ek)", [("Anna Voss", "Orvo"), ("Peter Ek", "Orvo")]),
        (
            'Invited: "Voss, Anna" <a@orvo.example>; "Ek, Bo" <b@orvo.example>',
            [("Anna Voss", ""), ("Bo Ek", "")],
        ),
        ("ships w/ grace period", []),
        ("sells w/ will", []),
        ("We met targets in May.", []),
        ("Glaze w/ Cobalt", []),
        ("call w/ Orvo Robotics", []),
        ("We should set up a call with Anna Voss.", []),
        ("Schedule a call with Anna Voss", []),
        ("Paris, day two", []),
        ("suppliers - Orvo, Kelp, Tilex", []),
        ("# Kilns\n\n3 March 2026 · Product Updates", []),
    ],
)
def test_the_opening_line(opening, expected):
    assert people(opening) == expected


def test_an_opening_line_of_names_alone_is_no_news():
    assert read(f"Call with Anna Voss. Peter and me.{BODY}").passages[0].role == "roster"


@pytest.mark.parametrize(
    "text",
    [
        f"# Kiln sync\n\nAround the table this morning:\n\n{BULLETS}",
        f"# Kiln meeting\n\nWe were glad to have these three along.\n\n{BULLETS}",
        f"# Uunikokous\n\nKokouksessa olivat läsnä:\n\n{BULLETS}",
        f"# Uunikokous\n\nLäsnä: {', '.join(RARE)}",
        f"# Overleg\n\n## Aanwezig\n{BULLETS}",
    ],
)
def test_a_list_of_names_under_any_lead_in(text):
    assert [who.name for who in read(f"{text}\n\n## Uuni\n{FINNISH}").participants] == RARE


@pytest.mark.parametrize(
    "text",
    [
        f"# Kiln sync\n\nPeople to call:\n\n{BULLETS}",
        f"# Kiln sync\n\nCandidates:\n\n{BULLETS}",
        f"# Reading list\n\nThese are the potters whom I admire most:\n\n{BULLETS}",
        "# Hiring sync\n\nSeen so far:\n\n- Anna\n- Robert",
        "# Kiln sync\n\n## Buyers\n- Anna Voss\n- Robert Tarn",
        "# Kiln sync\n\nCustomers at risk:\n\n- Tilex Foundry\n- Kestrel Ridge",
        "# Kiln sync\n\n## Topics\n- Kiln Repairs\n- Glaze Recipes",
        "# Kiln sync\n\n## Kiln\n- Flue Damper\n- Glaze Recipes",
        f"# Kiln sync\n\n- the flue cracked\n- the door sticks\n\nWho fixed it last year:\n{BULLETS}",
        "Glaze Recipes:\n- Cobalt Wash\n- Tenmoku Gloss",
    ],
)
def test_other_lists_are_no_roster(text):
    assert read(text).participants == ()


def test_a_language_that_resembles_a_known_one():
    text = "# Riunione\n\nErano presenti alla riunione:\n\n- Giulia Neri\n- Marco Riva"
    text += "\n\nSi parla del forno e della sede."
    assert [who.name for who in read(text).participants] == ["Giulia Neri", "Marco Riva"]


def test_a_second_list_under_unknown_words_is_reported_and_not_guessed():
    note = read(f"# Uunikokous\n\nLäsnä:\n{BULLETS}\nPoissa:\n- Aino Virtanen\n- Eero Laine\n{FINNISH}")
    assert [who.name for who in note.participants] == RARE
    assert "attendees" in note.attributes["warning"]


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("## Attendees\n- the usual crowd from the yard and two of the drivers", True),
        ("## Attendees\n- <names>", False),
        ("Attendees: everyone", False),
        ("## Attendees\n- Anna Voss\n- a friend of hers who is a potter", False),
    ],
)
def test_a_roster_that_cannot_be_read_is_reported(text, warns):
    assert ("warning" in read(f"{text}\n\n## Kiln{BODY}").attributes) == warns


@pytest.mark.parametrize(
    "text",
    [
        ":Date: 2026-03-02\n:Attendees: Anna Voss, Bo Tarn\n",
        "Attendees\n---------\n\n* Anna Voss\n* Bo Tarn\n",
        "Attendees\n   Anna Voss, Bo Tarn\n",
        "Present:\n\n| Anna Voss\n| Bo Tarn\n",
        "These two came along today:\n\n- Anna Voss\n- Bo Tarn\n",
        ".. rubric:: Attendees\n\n- Anna Voss\n- Bo Tarn\n",
    ],
)
def test_restructured_text(text):
    files = {"inbox/a.rst": f"Kiln sync\n=========\n\n{text}\nKiln\n----\n\nIt is fixed.\n".encode()}
    (note,) = read_source("inbox/a.rst", files, fallback_date=date(2026, 3, 2)).notes
    assert [who.name for who in note.participants] == ["Anna Voss", "Bo Tarn"]


@pytest.mark.parametrize(
    ("entry", "name", "employer"),
    [
        ("オルボ 森川", "森川", "オルボ"),
        ("Orvo 森川", "森川", "Orvo"),
        ("北浜窯業 森川様", "森川", "北浜窯業"),
        ("株式会社オルボ 営業部 森川 太郎", "森川 太郎", "株式会社オルボ"),
        ("森川（北浜中央病院 医療情報課長）", "森川", "北浜中央病院"),
        ("森川（北浜大学工学部）", "森川", "北浜大学"),
        ("森川（営業部）", "森川", ""),
        ("長谷川 太郎", "長谷川 太郎", ""),
        ("Anna Voss (non-voting member)", "Anna Voss", ""),
        ("Anna Voss (Invited expert)", "Anna Voss", ""),
        ("Anna Voss (Board observer, Orvo)", "Anna Voss", "Orvo"),
        ("Anna Voss - Kiln manager since May 2021", "Anna Voss", ""),
        ("Anna Voss - Buyer and lead for glazes", "Anna Voss", ""),
        ("Anna Voss (Head of Glazes)", "Anna Voss", ""),
        ("Anna Voss (Orvo, Finance Department)", "Anna Voss", "Orvo"),
        ("Anna Voss (../Staff/Anna%20Voss%200a1b.md)", "Anna Voss", ""),
        ("Anna Voss (Orvo Team)", "Anna Voss", "Orvo Team"),
    ],
)
def test_only_an_organisation_is_an_employer(entry, name, employer):
    for text in (f"出席者：{entry}", f"## Attendees\n- {entry}"):
        ((found, affiliation),) = people(f"{text}\n\n## Kiln")
        assert (found, split_affiliation(affiliation)[0]) == (name, employer)


@pytest.mark.parametrize(
    "text",
    [
        "Participants: anna@orvo.example, anna@kelp.example, bo.tarn@kelp.example",
        "## Attendees\n- <anna@orvo.example>\n- Anna@Kelp.example\n- bo.tarn@kelp.example\n\n## Kiln",
        "---\nattendees: [anna@orvo.example, anna@kelp.example, bo.tarn@kelp.example]\n---",
        "# Kiln\n\nTue, 03 Mar 26 · anna@orvo.example, anna@kelp.example, bo.tarn@kelp.example",
    ],
)
def test_an_address_is_a_participant_and_is_kept_out_of_what_is_written(text):
    found = read(text + BODY).participants
    assert [who.address for who in found] == [
        "anna@orvo.example",
        "anna@kelp.example",
        "bo.tarn@kelp.example",
    ]
    assert [(who.name, who.named) for who in found] == [("Anna", False), ("Anna", False), ("Bo Tarn", False)]
    assert "example" not in f"{found} {[front_matter_entry(who) for who in found]}"


@pytest.mark.parametrize("entry", ["Anna Voss <av@orvo.example>", "[Anna Voss](mailto:av@orvo.example)"])
def test_a_name_keeps_its_address(entry):
    (who,) = read(f"Invited: {entry}{BODY}").participants
    assert (who, who.address, who.named) == (Participant("Anna Voss"), "av@orvo.example", True)


@pytest.mark.parametrize("lead", ["The kiln is fixed.", "Follow-ups from today", "For next week:"])
def test_an_open_task_does_not_make_its_owner_absent(lead):
    note = read(f"# Sync\n\nAttendees: Ana Voss, Bo Tarn\n\n{lead}\n\n- [ ] Ana Voss: send the map\n")
    assert [who.name for who in note.participants] == ["Ana Voss", "Bo Tarn"]
    assert (note.absent, note.passages[-1].role) == ((), "action")


@pytest.mark.parametrize(
    "said", ["Two pallets are missing.", "Delivery was late.", "- The invoice is missing"]
)
def test_a_statement_that_ends_in_a_roster_word_is_no_label(said):
    note = read(f"# Sync\n\nAttendees: Ana Voss, Bo Tarn\n\n{said}\n\n- Bo Tarn: I will call the depot.\n")
    assert [each.role for each in note.passages if each.text in said] == ["text"]
    assert not note.absent


LAYOUTS = [
    "## Attendees\n\n- Anna Voss\n- {}\n- Peter Ek",
    "Attendees: Anna Voss, {}, Peter Ek",
    "Attendees:\n\nAnna Voss\n\n{}\n\nPeter Ek",
    "## Attendees\n\n| Name |\n|---|\n| Anna Voss |\n| {} |\n| Peter Ek |",
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("entry", ["Bo Tarn 👩‍🔧 ✅", "Bo Tarn ⭐", "Bo Tarn 🎉 first day", "Bo Tarn → Orvo"])
def test_an_emoji_ends_a_name(layout, entry):
    note = read(layout.format(entry) + BODY)
    assert [who.name for who in note.participants] == ["Anna Voss", "Bo Tarn", "Peter Ek"]
    assert "warning" not in note.attributes


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("entry", ["Bo Tarn?", "Bo Tarn was there for a while", "Bo Tarn 50 ℃"])
def test_an_entry_that_cannot_be_read_is_reported_and_ends_nothing(layout, entry):
    note = read(layout.format(entry) + BODY)
    assert [who.name for who in note.participants] == ["Anna Voss", "Peter Ek"]
    assert "not all of its attendees" in note.attributes["warning"]
    mended = read(f"---\nparticipants: [Bo Tarn]\n---\n{layout.format(entry)}{BODY}")
    assert "warning" not in mended.attributes
