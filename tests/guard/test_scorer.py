"""What the scorer adds to the cues. None of these sentences is among those that it was trained on."""

from pathlib import Path

import pytest

from support.markdown import read
from wikifold.guard import WITHHELD, Guard, judgement_call
from wikifold.guard.scorer import scores

SENTENCES = Path(__file__).parents[2] / "training" / "sentences"


def last_passage(body):
    return Guard().mask_note(read(f"# Weekly sync\n\n{body}\n")).note.passages[-1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Tobin needs an infusion every fortnight for his kidneys.", "health or family matter"),
        ("Mara is sloppy and her peers have lost patience.", "personnel or deal decision"),
        ("Kelp's barrister is demanding that we pay up.", "legal matter"),
        ("An intruder copied the donor spreadsheet.", "incident"),
        ("Orvo swore us to secrecy about the launch.", "undisclosed plan or date"),
    ],
)
def test_wording_that_no_cue_lists_is_held(text, reason):
    assert last_passage(text).held == reason


@pytest.mark.parametrize(
    "text",
    [
        "The kidney clinic signed for two more sites.",
        "The law firm wants a demo on Friday.",
        "We plan to hire three engineers in the spring.",
        "Tobin said he has not seen the draft.",
        "Mara added a health check to the importer.",
        "Die Tochter der Firma war in der Halle.",
        "We shipped 340, and the backlog is down to 25.",
        "They would pay for 40 seats from 15 March, and usage grew 3x.",
        "Mara schickt das Budget für die Messe bis 15. März.",
        "Das Budget ist bis 15. März fertig.",
        "Das Budget gilt vom 3. bis 12. April.",
        "Budget bis 15.3. abgeben",
    ],
)
def test_harmless_talk_on_a_delicate_subject_is_kept(text):
    passage = last_passage(text)
    assert (passage.text, passage.held) == (text, "")


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Orvo would take 200 crates if we go down to 36.", "36"),
        ("They pay Kelp 19 and would give us 21.", "21"),
        ("Orvo wants 14% for bringing us the customer.", "14%"),
        ("I could offer you seventy for the first year.", "seventy"),
    ],
)
def test_a_bare_figure_in_commercial_talk_is_masked(text, figure):
    masked = last_passage(text).text
    assert WITHHELD in masked
    assert figure not in masked


def test_a_finished_line_is_not_refused_for_a_figure_that_only_sounds_like_money():
    text = "Orvo would take 200 crates if we go down to 36."
    assert last_passage(text).text == text.replace("36", WITHHELD)
    assert Guard().find(text) == []


def test_a_title_or_heading_needs_more_than_a_sentence_does():
    text = "Tobin was careless with the rota"
    assert last_passage(f"- {text}").held
    assert not judgement_call(text)
    assert not last_passage(f"## {text}\n\nThe van is back.").held


def test_names_in_a_row_of_tasks_are_no_patients():
    table = "| Item | Owner | Due | Status |\n|-|-|-|-|\n| Partner day | Mara | Mar 25 | Not started |"
    assert not last_passage(table).held


@pytest.mark.parametrize("file", sorted(SENTENCES.glob("*.txt")), ids=lambda file: file.stem)
def test_the_shipped_weights_fit_the_training_sentences(file):
    """Fails when the features change and the weights are not rebuilt."""
    texts = file.read_text("utf-8").splitlines()
    odds = [scores(text) | {"harmless": 0.0} for text in texts]
    if file.stem != "figures":
        odds = [each | {"figures": -1.0} for each in odds]
    assert sum(max(each, key=each.get) == file.stem for each in odds) > len(texts) / 2
