"""Of a huge note, only the matters that may be told, or that may correct them, are read closely."""

import pytest

from support.builtin import meeting, texts
from support.markdown import read
from wikifold.extract.builtin import shortlist
from wikifold.notes.matters import find_matters


def items(*said):
    return meeting("".join(f"## Kiln {number}\n- {words}\n" for number, words in enumerate(said)))


def kept(note, size):
    return [matter.passages[0].text for matter in shortlist.shortlist(find_matters(read(note)), size)]


def test_an_ordinary_note_is_read_whole():
    assert len(kept(items(*["The glaze looks fine."] * 5), 1)) == 5


def test_a_huge_note_keeps_its_best_matters_in_order(monkeypatch):
    monkeypatch.setattr(shortlist, "_HUGE_NOTE", 0)
    best = ["Tom will order 40 shelves.", "We decided to close the north yard."]
    assert kept(items("Fine glaze.", best[0], "Warm room.", best[1], "Dry clay."), 2) == best


@pytest.mark.parametrize(
    ("first", "later", "wrong"),
    [
        ("We decided to buy 45 steel shelves.", "Correction: 54 steel shelves, not 45.", "buy 45"),
        ("We decided on the depot audit for 3 June.", "The depot audit moved to 17 June.", "3 June"),
    ],
)
def test_a_correction_counts_however_little_it_promises(monkeypatch, first, later, wrong):
    monkeypatch.setattr(shortlist, "_HUGE_NOTE", 0)
    monkeypatch.setattr("wikifold.extract.builtin.extractor.MATTERS_READ_CLOSELY", 1)
    assert wrong in " ".join(texts(items(first, "Warm room.", "Dry clay.")))
    assert wrong not in " ".join(texts(items(first, "Warm room.", "Dry clay.", later)))
