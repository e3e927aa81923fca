"""Judgement calls in their context. What holds `Zebra` must wait, and what holds `Kept` must not."""

import pytest

from support.markdown import read
from wikifold.guard import Guard

OPENING = "# Weekly sync\n\nThe Kept parser shipped.\n\n"


def published(text, **options):
    passages = Guard().mask_note(read(text), **options).note.passages
    return " ".join(each.text for each in passages if not each.held)


@pytest.mark.parametrize(
    "body",
    [
        "## Layoffs\n\n- The Zebra depot goes first.\n\n## Other\n\nKept.",
        "- Tobin is on medical leave\n  - Zebra until May\n- Kept.",
        "Tobin is on medical leave. His Zebra comes back in May. The Kept depot opens on Monday.",
        "The Kept depot opened. We move to Zebra in May. That is not public yet. The Kept van is late.",
        "- We move to Zebra in May\n  - Not announced yet\n- Kept.",
        "- The van is late. Tobin is on medical leave.\n  - Zebra until May\n- Kept.",
        "- Patient Iver Dahl waited two days.\n- Kept.\n- Dahl went home to Zebra.",
        "Mara: Is Tobin resigning?\n\nIver: Yes, to join Zebra.\n\nMara: The Kept van is late.",
        "- We interviewed Iver Dahl for the designer role.\n- Kept.\n- Iver built Zebra.",
        "- The Zebra site plan is not to be shared.\n- Kept.",
        "- Her Zebra deputy is on unpaid leave.\n- Kept.",
        "- Refill fluoxetine at Zebra\n- Kept.",
        "- Iver no tiene papeles, dice Zebra.\n- Kept.",
    ],
)
def test_a_judgement_call_holds_its_matter_and_no_more(body):
    shown = published(OPENING + body)
    assert "Zebra" not in shown
    assert shown.count("Kept") == (OPENING + body).count("Kept")


def test_a_title_holds_the_whole_note():
    assert published("# Layoff plan\n\nThe depot opens on Monday.") == ""


def test_someone_with_a_page_is_not_given_away_by_name():
    text = f"{OPENING}- Iver Dahl ran the phone screen.\n- Iver Dahl fixed the Kept van."
    assert "van" not in published(text)
    assert "van" in published(text, known="Iver Dahl".__eq__)


def test_what_the_press_has_printed_is_not_held():
    news = "# Orvo acquires Kelp\n\nOrvo will lay off a tenth of its staff."
    assert published(news) == ""
    assert "a tenth" in published(f"---\nurl: https://news.example/a\nauthor: Ada Lind\n---\n{news}")
