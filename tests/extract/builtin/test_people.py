import pytest

from support.builtin import lines, meeting, memo, page
from wikifold.names.prose import find_names


@pytest.mark.parametrize(
    ("body", "people"),
    [
        ("Mira and Tom will review the import guide.", {"Mira Okafor", "Tom Brandt"}),
        ("Mira to follow up with Tom about the import guide.", {"Mira Okafor"}),
        ("MO to review the import guide.", {"Mira Okafor"}),
        ("- [ ] Write the launch post (Tom)", {"Tom Brandt"}),
        ("The import guide is assigned to Tom.", {"Tom Brandt"}),
        ("Tom: the guide is stale. Mira to rewrite the import guide.", {"Tom Brandt", "Mira Okafor"}),
        ("Thanks to Tom for the import guide.", set()),
        ("The team is waiting on Tom for the import guide.", set()),
        ("Pick up the import guide when Tom is free.", set()),
        ("Tom left the call at noon.", set()),
        ("Tom agreed.", set()),
    ],
)
def test_who_a_meeting_sentence_is_about(body, people):
    assert set(lines(meeting(body))) == people


def test_a_task_for_another_is_not_the_speakers():
    assert lines(meeting("Tom: Mira to rewrite the import guide.")) == {
        "Mira Okafor": "Mira to rewrite the import guide."
    }


def test_updates_under_a_name_are_that_persons():
    note = meeting("## Mira\n- Finished the CSV importer\n## Tom's update\n- Interviewed five customers")
    assert lines(note) == {
        "Mira Okafor": "Mira Okafor said: Finished the CSV importer.",
        "Tom Brandt": "Tom Brandt said: Interviewed five customers.",
    }


def test_first_person_words_under_a_name_keep_their_speaker():
    note = meeting("**Mira**\n- I merged the CSV importer on Friday.")
    assert lines(note) == {"Mira Okafor": "Mira Okafor said: “I merged the CSV importer on Friday.”"}


def test_a_stand_up_nests_updates_under_a_handle():
    note = meeting("## @mira\n- Done:\n  - Released the CSV importer", ("Mira Okafor (@mira)", "Tom Brandt"))
    assert lines(note) == {"Mira Okafor": "Mira Okafor said: Released the CSV importer."}


def test_a_japanese_surname_with_a_job_title_is_the_participant():
    note = meeting("佐藤部長より、倉庫の移転を進めたいとの話があった。", ("佐藤健一", "山田太郎"))
    assert set(lines(note)) == {"佐藤健一"}


def test_a_first_name_that_fits_two_stays_as_written():
    note = meeting("Tom will review the import guide.", ("Tom Brandt", "Tom Ibarra"))
    assert set(lines(note)) == {"Tom"}


@pytest.mark.parametrize(
    ("body", "people"),
    [
        ("Nora Vance said the pilot starts in May.", {"Nora Vance"}),
        ("Victor called.", {"Victor"}),
        ("Met Tendai Moyo at the fair. Thanks to Nora Vance for the intro.", {"Tendai Moyo"}),
        ("We hired Nora Vance as Head of Sales.", {"Nora Vance"}),
        ("Sent the revised deck to Nora Vance.", {"Nora Vance"}),
        ("Nora Vance's team finished the migration.", {"Nora Vance"}),
        ("Nora Vance proposed a newsletter about antitrust cases.", {"Nora Vance"}),
        ("Nora Vance will prepare the agenda for the retreat.", {"Nora Vance"}),
        ("Nora Vance objects to the new schema.", {"Nora Vance"}),
        ("Release Notes were published on Friday.", set()),
    ],
)
def test_who_a_memo_is_about(body, people):
    assert set(lines(memo(body), page("people", "Victor Hale"))) == people


def test_an_article_is_about_its_author_and_the_people_it_returns_to():
    body = (
        '"We built the plant in nine months," said Priya Raman. Raman founded the firm in 2019. '
        "Raman hired 40 engineers.\n\nOmar Lind joined in 2021. Lind designed the furnace.\n\n"
        "Studies by Alan Reyes, Nina Holt and Carl Weber reported lower yields. David Kerr agreed."
    )
    assert set(lines(memo(body, "article", "author: Lena Fischer\n"))) == {
        "Lena Fischer",
        "Priya Raman",
        "Omar Lind",
    }


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Yesterday Dr. Oyelaran met Nora Vance.", [("Oyelaran", "people"), ("Nora Vance", "people")]),
        ("Brisk Labs CEO Anouk Verhey resigned.", [("Brisk Labs", "entities"), ("Anouk Verhey", "people")]),
        (
            "She left the University of Tarn for Orvo, Inc.",
            [("University of Tarn", "entities"), ("Orvo, Inc", "entities")],
        ),
        ("Zentrik, a battery startup, is growing.", [("Zentrik", "entities")]),
        ("田中さんはオルボ株式会社に移った。", [("オルボ株式会社", "entities"), ("田中", "people")]),
        ("佐藤花子が報告した。担当者さんは中山駅は遠いと言った。", [("佐藤花子", "people")]),
        ("The Pull Request was merged on Victoria Street in May.", []),
    ],
)
def test_new_names_in_prose(text, names):
    assert [(name.text, name.kind) for name in find_names(text)] == names
