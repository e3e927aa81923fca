"""`consolidate`."""

import datetime

import pytest

from support.corrections import memo
from support.wiki import meeting, person
from wikifold.correct.duplicates import NoteText, redundant_notes, telling_words

FACT = "Mara Quill moved the staging database to Postgres 16 in the Leeds office."
MARA = "people/mara-quill.md"


def wording(path, text, day=1, is_meeting=False):
    return NoteText(path, datetime.date(2026, 3, day), is_meeting, text, telling_words(text))


@pytest.mark.parametrize(
    ("newer", "expected"),
    [
        (FACT.lower(), [("old", "new")]),
        (FACT.replace("database", "databse"), [("old", "new")]),
        (FACT + " It took nine hours.", [("old", "new")]),
        (FACT.replace(" in the Leeds office", ""), [("new", "old")]),
        (FACT.replace("16", "17"), []),
        (FACT.replace(" to ", " from "), []),
        (FACT.replace("Postgres", "MySQL"), []),
        (FACT.replace("staging", "production"), []),
        (FACT.replace("moved", "never moved"), []),
    ],
)
def test_the_newer_or_longer_is_kept_and_a_different_fact_is_no_duplicate(newer, expected):
    assert redundant_notes([wording("old", FACT), wording("new", newer, 2)]) == expected


def test_the_same_words_in_other_roles_differ():
    assert (
        redundant_notes(
            [wording("a", "Orvo bought Tessel today."), wording("b", "Tessel bought Orvo today.")]
        )
        == []
    )


def test_meetings_of_a_series_differ_but_two_exports_of_one_do_not():
    notes = [wording(path, FACT, day, True) for path, day in (("a", 1), ("b", 8), ("b-copy", 8))]
    assert redundant_notes(notes) == [("b-copy", "b")]


def test_many_copies_keep_one():
    found = redundant_notes([wording(f"{n:03}", FACT) for n in range(100)])
    assert len(found) == 99 and len({kept for _, kept in found}) == 1


def test_meaning_excuses_other_words_but_not_other_names():
    texts = (
        "We purchased a van for the depot.",
        "We bought a van for the depot.",
        "We bought a van for Orvo.",
    )
    notes = [wording(str(n), text, 3 - n) for n, text in enumerate(texts)]
    assert redundant_notes(notes) == []
    assert redundant_notes(notes, [(0, 1), (0, 2)]) == [("1", "0")]


def test_archived_notes_stay_citable_and_leave_folds_and_search(wiki):
    wiki.fold(
        {MARA: person("Mara Quill"), "inbox/a.md": memo(FACT), "inbox/c.md": memo(FACT + " It took hours.")}
    )
    wiki.commit({"inbox/b.txt": FACT + "\n"})
    head = wiki.head()
    for flag in ("--dry-run", "--no-archive"):
        assert len(wiki.json("consolidate", flag)["notes"]) == 2 and wiki.head() == head
    assert {(n["note"], n["kept"]) for n in wiki.json("consolidate")["notes"]} == {
        ("inbox/a.md", "inbox/c.md"),
        ("inbox/b.txt", "inbox/c.md"),
    }
    assert "archived: true" in wiki.read("inbox/a.md") and wiki.read("inbox/b.txt") == FACT + "\n"
    assert "status: processed" in wiki.read("inbox/b.txt.wikifold.md")
    report = wiki.json("fold")
    assert report["notes"] == report["edited"] == wiki.json("consolidate")["notes"] == []
    assert "inbox/a.md" not in wiki.run("search", "staging").output
    assert wiki.run("check").exit_code == 0


def test_pages_are_reported_with_the_command_to_run(wiki):
    names = {"robert-hale": "Robert Hale", "bob-hale": "Bob Hale", "ann-berg": "Ann Berg"}
    wiki.commit({f"people/{slug}.md": person(name) for slug, name in names.items()})
    wiki.fold({"inbox/2026-03-02.md": meeting({"Bob Hale": "The fleet has 40 robots."})})
    head = wiki.head()
    assert "  wikifold merge people/robert-hale.md people/bob-hale.md\n" in wiki.run("consolidate").output
    assert len(wiki.json("consolidate")["pages"]) == 1 and wiki.head() == head
