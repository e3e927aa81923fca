"""The guard's vocabulary: that every cue is sound, and that a language needs only its data file."""

import re
from pathlib import Path

import pytest

from wikifold.guard import cues
from wikifold.guard.view import View
from wikifold.language.vocabulary import languages

NOTES = Path(__file__).parents[2] / "benchmarks" / "quality" / "secrets_tuned.txt"
ENTRIES = sorted(
    {
        f"{section}.{key}"
        for sections in languages().values()
        for section, entries in sections.items()
        for key in entries
        if section.startswith("guard_") and section != "guard_stamps"
    }
)


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_key_never_hides_a_match(entry):
    """Compiles each cue too."""
    rows = [
        View(re.sub("[«»]", "", row)).cased for row in NOTES.read_text("utf-8").splitlines() if "«" in row
    ]
    rows += [re.sub(r"\d[\d,.]*k?", "§", row, count=1) for row in rows if re.search(r"\d", row)]
    keyed = cues.Cues(entry)
    for cue in {cues._Cue(*fields) for _, _, fields in keyed.keyed}:
        hidden = [row for row in rows[::3] if cue.is_in(row) and cue not in keyed._tried_on(row)]
        assert not hidden, cue.text


def test_a_language_is_its_data_file(monkeypatch):
    dutch = {
        "guard": {"ziekte": "griep, kanker"},
        "guard_held": {"personal": r"zwanger\w*, <ziekte> & (?:hij|zij) & !onderzoek"},
    }
    monkeypatch.setitem(languages(), "nl", dutch)
    held = cues.Cues("guard_held.personal").are_in
    assert held("Femke is zwanger.")
    assert held("Hij heeft griep.")
    assert not held("Hij doet onderzoek naar kanker.")
    assert not held("De griep is terug.")
    monkeypatch.undo()
    cues.listed.cache_clear()


def test_keys_from_an_earlier_run_do_not_outlast_their_words(monkeypatch):
    monkeypatch.setitem(languages(), "fy", {"guard_held": {"personal": "swier"}})
    assert cues.Cues("guard_held.personal").are_in("Femke is swier.")
    monkeypatch.setitem(languages(), "fy", {"guard_held": {"personal": "siik"}})
    cues.listed.cache_clear()
    assert cues.Cues("guard_held.personal").are_in("Femke is siik.")
