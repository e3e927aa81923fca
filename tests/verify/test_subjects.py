"""A line goes only to a page that its passage is about."""

import pytest

from support.claims import check, note_of
from wikifold.claims import Subject
from wikifold.notes.model import Participant
from wikifold.wiki.catalog import Page

ROSTER = (
    Participant("Mara Quill", "Orvo Ltd CEO", "@mq"),
    Participant("Tom Brandt", "Kestrel Labs"),
    Participant("田中一郎"),
)
PAGES = (
    Page("people/victor-hale.md", "people", "Victor Hale"),
    Page("entities/north-capital.md", "entities", "North Capital"),
    Page("themes/warehouse-automation.md", "themes", "Warehouse automation", overview="Robots that pick."),
)


def subject_of(passage, kind, name, **fields):
    """The subject that is left of a claim in its passage's own words, or None."""
    note = note_of(passage, **{"participants": ROSTER} | fields)
    result = check(note, note.passages[0].text, Subject(kind, name), pages=PAGES)
    return result.claims[0].subject if result.claims else None


@pytest.mark.parametrize(
    ("passage", "kind", "name"),
    [
        ("Mara Quill> The fleet doubled.", "people", "Mara Quill"),
        ("Mara showed the fleet.", "people", "Mara Quill"),
        ("@mq showed the fleet.", "people", "Mara Quill"),
        ("田中さんが会場を予約した。", "people", "田中一郎"),
        ({"text": "The fleet doubled.", "topics": ("Tom's update",)}, "people", "Tom Brandt"),
        ("Petra Lind showed the fleet.", "people", "Petra Lind"),
        ("Orvo doubled its fleet.", "entities", "Orvo Ltd"),
        ("Mara Quill> We doubled our fleet.", "entities", "Orvo Ltd"),
        ("Automation of the warehouse starts soon.", "themes", "Warehouse automation"),
    ],
)
def test_a_supported_subject_is_kept(passage, kind, name):
    assert subject_of(passage, kind, name) == Subject(kind, name)


@pytest.mark.parametrize(
    ("passage", "kind", "name"),
    [
        ("The note-taker finds the market crowded.", "people", "Mara Quill"),
        ("Tom Brandt> The fleet doubled.", "people", "Mara Quill"),
        ("Victor Lund called about the fleet.", "people", "Victor Hale"),
        ("Mara Lund called about the fleet.", "people", "Mara Quill"),
        ("The town library closed early.", "entities", "Library"),
        ("Tomorrow the fleet doubles.", "people", "Tom"),
        ("The CEO showed the fleet.", "people", "CEO"),
        ("Everyone liked the fleet.", "people", "Everyone"),
        ("Orvo doubled its fleet.", "people", "Orvo"),
        ("Harbor Foods wants a pilot.", "people", "Harbor Foods"),
        ("Petra Lind said the fleet doubled.", "entities", "Petra Lind"),
        ("Mara Quill showed the fleet.", "entities", "Mara Quill"),
        ("South Capital bought the fleet.", "entities", "North Capital"),
        ("Tom Brandt> We doubled our fleet.", "entities", "Orvo Ltd"),
        ("The roof repairs start soon.", "themes", "Warehouse automation"),
        ("The roof repairs start soon.", "themes", "Building maintenance"),
        ("The roof repairs start soon.", "themes", "Roof repairs"),
        ("Mara Quill showed the fleet.", "themes", "Mara Quill"),
        ("Mara showed the fleet.", "people", "../../Mara"),
        ("Mara showed the fleet.", "people", ""),
    ],
)
def test_an_unsupported_subject_is_dropped(passage, kind, name):
    assert subject_of(passage, kind, name) is None


def test_a_first_name_is_not_expanded_to_a_page_name():
    note = note_of("Victor called about the pilot.")
    subject = Subject("people", "Victor Hale")
    (claim,) = check(note, "Victor called about the pilot.", subject, pages=PAGES).claims
    assert claim.subject.name == "Victor"
    assert not check(note, "Victor Hale called about the pilot.", subject, pages=PAGES).claims


def test_a_new_theme_is_one_that_the_note_dwells_on():
    note = note_of("The roof repairs start soon.", "Repairs to the roof take ten weeks.")
    assert check(note, "The roof repairs start soon.", Subject("themes", "Roof repairs")).claims


def test_a_meeting_with_one_organisation_is_about_it_except_for_the_note_takers_asides():
    guests = {"participants": ROSTER[:1]}
    assert subject_of("The fleet doubled.", "entities", "Orvo Ltd CEO", **guests).name == "Orvo Ltd"
    assert subject_of("My impression is a crowded market.", "entities", "Orvo Ltd", **guests) is None
    assert subject_of("Harbor Foods doubled its fleet.", "entities", "Orvo Ltd", **guests) is None


def test_a_name_is_not_cut_down_to_one_that_the_roster_would_settle():
    assert subject_of("Mara Lund said the fleet doubled.", "people", "Mara").name == "Mara Lund"


def test_an_author_speaks_every_passage():
    assert subject_of("The fleet doubled.", "people", "Edda Brun", authors=("Edda Brun",))


def test_half_of_a_themes_name_is_left_to_a_person():
    assert not subject_of("The warehouse roof leaks.", "themes", "Warehouse automation").certain


def test_a_theme_matched_by_embedding_needs_no_shared_word():
    theme = Subject("themes", "Warehouse automation", tie="named")
    assert check(
        note_of("Machines fetch the parcels."), "Machines fetch the parcels.", theme, pages=PAGES
    ).claims


def test_an_affiliation_that_the_note_lacks_is_removed():
    subject = Subject("people", "Petra", affiliation="North Capital")
    (claim,) = check(note_of("Petra showed the fleet."), "Petra showed the fleet.", subject).claims
    assert claim.subject == Subject("people", "Petra")


def test_whoever_was_met_is_not_also_the_one_who_met():
    note, subject = note_of("Spoke with Runa Holt about the kiln."), Subject("people", "Runa Holt")
    assert not check(note, "Runa Holt spoke with Runa Holt about the kiln.", subject).claims
