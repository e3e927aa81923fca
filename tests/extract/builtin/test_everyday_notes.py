"""Memos, customer calls and stand-ups, in a wiki that has pages for their subjects."""

import pytest

from support.builtin import CHATTER, lines, meeting, memo, page
from wikifold.names.prose import find_names

PAGES = (
    page("people", "Nils Harker"),
    page("people", "森山里奈"),
    page("entities", "Orvo"),
    page("themes", "Pricing"),
    page("themes", "Customer churn"),
)


@pytest.mark.parametrize(
    ("note", "name"),
    [
        (meeting("We hired Nils Harker as Head of Sales."), "Nils Harker"),
        (meeting("Met with Nils Harker about the audit."), "Nils Harker"),
        (meeting("- [ ] Rerun the import benchmark @Tom"), "Tom Brandt"),
        (memo("Nils Harker: import guide finished"), "Nils Harker"),
        (memo("森山里奈を営業部長として迎えた。"), "森山里奈"),
    ],
)
def test_a_person_gets_the_line_that_a_writer_expects(note, name):
    assert set(lines(note, *PAGES)) == {name}


def test_a_speakers_own_words_stay_off_anothers_page():
    assert set(lines(meeting("Mira: Tom and I chatted about the import guide."))) == {"Mira Okafor"}


def test_a_meeting_is_told_with_what_came_of_it():
    body = "Spoke to Nils Harker. The pilot grows to three sites in June."
    assert lines(memo(body), *PAGES) == {"Nils Harker": body}


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Orvo signed the pilot for $40,000.", "Orvo signed the pilot."),
        ("Orvo (sales@orvo.example) opened a Leeds plant.", "Orvo opened a Leeds plant."),
        ("The budget is $25,000; Orvo starts the rollout in June.", "Orvo starts the rollout in June."),
        ("Orvo has not signed the pilot for $40,000.", None),
        ("If we pay $40,000, and soon, Orvo starts the rollout in June.", None),
        (
            "Orvo cut its delivery times, probably because rivals gained ground.",
            "Orvo cut its delivery times, probably because rivals gained ground. (speculation)",
        ),
        ("- [ ] Renew the Orvo contract", "To do: Renew the Orvo contract."),
    ],
)
def test_only_the_safe_and_certain_part_of_a_sentence_is_kept(body, line):
    assert lines(memo(body), *PAGES, kind="entities").get("Orvo") == line


def test_a_task_in_a_table_is_no_guess_for_being_due_in_may():
    table = "## Action items\n| Task | Owner | Due |\n|---|---|---|\n| Draft the board deck | Mira | May 10 |"
    assert lines(meeting(table)) == {"Mira": "Mira to draft the board deck (Due: May 10)."}


def test_a_heading_that_only_repeats_the_title_is_no_topic():
    note = meeting("## Platform open discussion\n- Mira to draft the guide", title="Platform sync")
    assert lines(note) == {"Mira Okafor": "Mira to draft the guide."}


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("Pricing is frozen until the autumn release.", {"Pricing"}),
        ("Churn rose to 14 accounts in May. Most churn is in the first month.", {"Customer churn"}),
        ("A customer visited the Leeds office in May. The customer toured 2 plants.", set()),
    ],
)
def test_a_long_note_reaches_a_theme_by_its_telling_word(body, found):
    assert set(lines(meeting(f"{CHATTER}\n{body}"), *PAGES, kind="themes")) == found


def test_a_department_or_a_kind_of_bank_is_no_japanese_name():
    text = "営業部長は地方銀行を訪れ、西田課長とジョン・ケスラーに会った。"
    assert [name.text for name in find_names(text)] == ["西田", "ジョン・ケスラー"]
