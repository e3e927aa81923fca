"""Minutes as word processors export them and as scribes type them in a hurry."""

from datetime import date

import pytest

from support.markdown import read
from wikifold.errors import NoteError
from wikifold.names import split_affiliation
from wikifold.notes.model import Participant
from wikifold.notes.own_output import recognise, recognise_json
from wikifold.text.frontmatter import parse

A, B, C = "Ana Voss", "Bo Tarn", "Cyrus Quell"


def names(text):
    return {person.name for person in read(text).participants}


@pytest.mark.parametrize(
    "text",
    [
        f"Attendees: {A} (AVO), {B} (BT) {C} (CQL)",
        f"Anwesende: Prof. Dr. {A}, Dr. {B}, {C}",
        f"* **Excusés :** /\n* **Participants :**\n* {A}\n* {B}\n* {C}\n* Lieu : Lyon\n* Kiln Tour",
        f"## Asistentes\n### Cliente\n### Orvo\n- {A}\n- {B}\n- {C}",
        f"**Chair:** {A} · **Minuted by:** {B}\n**Attendees:** {A} · **Guests:** {C}",
        f"here: {A}, {B}, {C}\nout: Dita Marsh",
        f"## Opening {{#opening}}\n\n:   Members present: {A}, {B}\n:   Members remote: {C}",
        f"The meeting opened at 7pm with {A}, {B} and {C} in attendance.",
        f"- Lead: {A} (@ana)\n- Attendees:\n  - @ana\n  - {B}\n  - {C}",
        f'+++\ntitle = "Sync"\nparticipants = ["{A}", "{B}", "{C}"]\n+++\nThe kiln is fixed.',
    ],
)
def test_rosters(text):
    assert names(text) == {A, B, C}


@pytest.mark.parametrize(
    "text",
    [
        "出 席 者　森川部長、浜野、岸本（計3名）\n委任状：小峰",
        "■先方：株式会社オルボ 営業部 森川部長、浜野様\n■当方：岸本",
        "| 項目 | 内容 |\n|--|--|\n| 参加者 | 甲社：森川（部長）、浜野<br>乙社：岸本 |",
    ],
)
def test_japanese_rosters(text):
    assert names(text) == {"森川", "浜野", "岸本"}


def test_a_list_written_surname_first():
    text = "## Asistentes\n- Soto Vega, Manuel\n- Ruiz Pardo, Iker\n- Ortiz Mora, Nerea"
    assert names(text) == {"Manuel Soto Vega", "Iker Ruiz Pardo", "Nerea Ortiz Mora"}


def test_initials_times_and_committees_are_no_employers():
    note = read(f"Present: {A} (AXV), {B} (bis 14:00 Uhr), {C} (TSC)")
    assert note.participants == (Participant(A), Participant(B), Participant(C))


@pytest.mark.parametrize("title", ["VP Ops", "Chief Kiln Officer", "Logistics Manager"])
def test_a_post_in_any_field_is_no_organisation(title):
    assert split_affiliation(f"{title}, Orvo Freight") == ("Orvo Freight", title)


def test_speakers_before_a_comma_or_in_brackets():
    turns = "- Ana, the kiln is hot\n- (BT) fixed the door\n- Cyrus, glaze is late\n- Bo, can you check it?"
    note = read(f"Present: {A}, {B}, {C}\n\n{turns}")
    assert [passage.speaker for passage in note.passages[1:]] == [A, B, C, ""]


def test_one_name_before_a_comma_is_no_speaker():
    assert not read(f"Present: {A}, {B}\n\n- Ana, our potter, fixed the kiln").passages[-1].speaker


def test_a_name_alone_heads_an_update():
    assert read(f"Present: {A}, {B}\n\nAna\n- Fixed the kiln").passages[-1].topics == ("Ana",)


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("# 🗓️ 2026-03-02 Kiln sync", "note.md", "Kiln sync"),
        ("To: Board\nDate: 2 March 2026\nRe: Kiln sync\n\nIt is fixed.", "note.md", "Kiln sync"),
        ("It is fixed.", "2026-03-02 kiln sync/minutes.md", "Kiln sync"),
        ("# Protokoll Ofen\n\nWir trafen uns am 2. März 2026 im Hof.", "note.md", "Protokoll Ofen"),
        ('+++\ntitle = "Kiln sync"\ndate = 2026-03-02\n+++\nIt is fixed.', "note.md", "Kiln sync"),
    ],
)
def test_titles_and_dates(text, name, title):
    note = read(text, name)
    assert (note.title, note.date) == (title, date(2026, 3, 2))


def test_broken_toml_is_refused():
    with pytest.raises(NoteError, match="TOML"):
        read("+++\ntitle = Kiln sync\n+++\nIt is fixed.")


def test_a_brief_and_claims_are_own_output():
    line = "2026-03-02: [Sync] Fixed the kiln. (source: inbox/a.md)"
    assert recognise(parse(f"{A} (people/ana.md)\n\nLatest lines\n  people/ana.md:7\n    {line}\n"))
    assert recognise_json({"claims": [], "warnings": []})
