from datetime import date

import pytest

from support.markdown import read_all
from wikifold.errors import NoteError

TOP = "# Kiln sync\n\n"
MARCH = "## March 4, 2026\n\nPresent: Ana Voss\n\n- The kiln cracked.\n\n"
APRIL = "## April 1, 2026\n\nPresent: Bo Tarn\n\n- The kiln is fixed.\n\n"
MAY = "## May 6, 2026\n\n- The roof leaks.\n\n"


def digests(text):
    return {note.unit: note.digest for note in read_all(text)}


def test_each_meeting_is_a_note_oldest_first():
    march, april = read_all(TOP + "Keep this short.\n\n" + APRIL + MARCH + "## Template\n\n- What happened\n")
    assert (march.unit, march.date, march.title) == ("2026-03-04", date(2026, 3, 4), "Kiln sync")
    assert [[person.name for person in note.participants] for note in (march, april)] == [
        ["Ana Voss"],
        ["Bo Tarn"],
    ]
    assert [(each.text, each.start) for each in march.passages if each.role == "text"] == [
        ("The kiln cracked.", 15)
    ]


def test_a_new_meeting_changes_no_other():
    before = digests(TOP + MARCH + APRIL).items()
    assert before < digests(TOP + MARCH + APRIL + "---\n\n" + MAY).items()
    assert before < digests(TOP + MAY + APRIL + MARCH).items()


@pytest.mark.parametrize("top", [TOP, TOP + "We meet monthly.\n\n", ""])
def test_the_first_meeting_keeps_its_digest_when_a_second_arrives(top):
    assert digests(top + MARCH)[""] == digests(top + APRIL + MARCH)["2026-03-04"]


def test_a_repeated_date_is_numbered_from_the_old_end():
    again = APRIL.replace("fixed", "lit")
    assert digests(TOP + APRIL + MARCH).items() < digests(TOP + again + APRIL + MARCH).items()
    assert list(digests(TOP + MARCH + APRIL + again)) == ["2026-03-04", "2026-04-01", "2026-04-01-2"]


@pytest.mark.parametrize(
    "text",
    [
        "# 1:1 Ana\n## 2026\n### Apr 1\n- Fixed.\n### Mar 4\n- Cracked.",
        "**4 March 2026**\n\n- Cracked.\n\n**1 April 2026**\n\n- Fixed.",
        "Weekly sync\n\n2026-03-04\n\n- Cracked.\n\n2026-04-01\n\n- Fixed.",
        "## Meeting 1\nDate: 2026-03-04\n\nCracked.\n## Meeting 2\nDate: 2026-04-01\n\nFixed.",
        "## Apr 1, 2026 | Kiln sync\nAttendees: Ana\n## Mar 4, 2026 | Kiln sync\nAttendees: Bo",
    ],
)
def test_other_layouts(text):
    assert list(digests(text)) == ["2026-03-04", "2026-04-01"]


@pytest.mark.parametrize(
    "text",
    [
        "# Kiln meeting\nPresent: Ana Voss\n## Timeline\n### 2026-03-04\nCracked.\n### 2026-04-01\nFixed.",
        "# Kiln meeting 2026-05-06\n## 2026-03-04\nCracked.\n## 2026-04-01\nFixed.",
        "---\ndate: 2026-05-06\n---\nPresent: Ana Voss\n## 2026-03-04\nCracked.\n## 2026-04-01\nFixed.",
        "# Orvo\n## 2020-03-04 Founded\nIn a shed.\n## 2021-04-01 First kiln\nSold.",
        "# Minutes\nPresent: Ana Voss\n## Minutes of 2026-03-04\n"
        "Approved.\n## Minutes of 2026-04-01\nApproved.",
    ],
)
def test_a_few_dated_subheadings_are_not_rolling_minutes(text):
    assert list(digests(text)) == [""]


def test_an_ambiguous_heading_is_asked_about_with_its_line():
    with pytest.raises(NoteError, match=r"note\.md:3: the date could be"):
        read_all(TOP + "## 03/04/2026\nCracked.\n## 05/06/2026\nFixed.")
