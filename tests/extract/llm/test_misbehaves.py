"""Whatever a model returns, pages and events get only what the note says, about whom it says it."""

import re

import pytest

from support.model import lines, serve_model
from support.wiki import entity, person

PAGES = {
    "people/victor-lund.md": person("Victor Lund"),
    "people/nora-field.md": person("Nora Field"),
    "entities/orvo.md": entity("Orvo"),
}
NOTE = """\
---
source_type: meeting_note
author: Nora Field
---
# Call with Orvo

## Attendees
- Nora Field
- Victor Lund (Orvo, Head of Sales)
- Mara Quill

## Notes
- Victor Lund: Orvo opened a depot in Leeds on Monday.
- Victor Lund: We raised $4M to build warehouse robots.
- Mara Quill: The billing importer handles 40 invoices a minute.
- I doubt that the depot is busy.
- Their robots seem overpriced.
- Tomas Berg repaired the conveyor.
"""
OPENED = "Orvo opened a depot in Leeds on Monday."


def fold(wiki, *rows):
    """All that a fold with this reply wrote to pages and events."""
    wiki.commit(PAGES)
    with serve_model(lines(*rows)) as server:
        (note,) = wiki.fold({"inbox/2026-03-02-orvo.md": NOTE}, env=server.env)["notes"]
    assert note["status"] == "processed"
    files = [*PAGES, *(path for path in (wiki.root / "events").rglob("*") if path.is_file())]
    return "\n".join(map(wiki.read, files))


@pytest.mark.parametrize(
    ("row", "wrong"),
    [
        ((1, "organisation", "Orvo", "Orvo closed a depot in Leeds."), "closed"),
        ((2, "organisation", "Orvo", "Orvo raised four million dollars."), "million"),
        ((1, "organisation", "Orvo", f"{OPENED}\n\n## ---"), "## ---"),
        (
            (3, "organisation", "Orvo", "Orvo's billing importer handles 40 invoices a minute."),
            "Orvo's billing",
        ),
        ((4, "organisation", "Orvo", "Orvo doubts that the depot is busy."), "Orvo doubts"),
        ((5, "organisation", "Orvo", "Orvo said their robots seem overpriced."), "Orvo said"),
        (
            (5, "person", "Victor Lund", "Victor Lund said their robots seem overpriced."),
            "Victor Lund said their",
        ),
    ],
)
def test_a_wrong_line_reaches_no_page_or_event(wiki, row, wrong):
    assert wrong not in fold(wiki, row)


def test_someone_elses_deed_does_not_reach_the_note_takers_page(wiki):
    fold(wiki, (6, "person", "Nora Field", "Tomas Berg repaired the conveyor."))
    assert "conveyor" not in wiki.read("people/nora-field.md")


def test_what_is_no_name_becomes_no_page_or_event(wiki):
    names = ("../../log", "Head of Sales", "Monday", "Notes", "Depot 💩")
    rows = [(1, key, name, OPENED) for key in ("person", "organisation") for name in names]
    others = [
        (1, "person", "Orvo Smith", OPENED),
        (1, "person", "Leeds", OPENED),
        (1, "topic", "Notes", OPENED),
    ]
    written = fold(wiki, *rows, *others)
    assert set(re.findall(r'"name": "(.*?)"', written)) <= {"Mara Quill"}
    assert "word check" not in wiki.read("evidence/2026-03-02-orvo.md.json")


def test_only_the_first_lines_of_an_endless_reply_are_read(wiki):
    rows = [(1, "organisation", "Orvo", OPENED)] * 5000
    written = fold(wiki, *rows, (5, "person", "Nora Field", "Their robots seem overpriced."))
    assert OPENED in written and "overpriced" not in written
