import json

import pytest

from support.sources import chat_log, encoded, folded, read, spoken, statements
from wikifold.notes import Participant, group_sources

FOLDER = "inbox/2026-04-20-kiln-review"
METADATA = {
    "attendees": [{"name": "Ada Voss", "company": "Orvo Ltd", "role": "CTO"}, "delegates"],
    "tags": ["kilns"],
    "panels": [{"characters": ["Cy Park", "everyone"]}],
}
FILES = encoded(
    {
        f"{FOLDER}/agenda.md": "# Agenda\n\n- The kiln moves to the north hall.\n- Glaze stock is low.\n",
        f"{FOLDER}/minutes.md": "Present: Ada Voss, Bo Lind\n\nThe kiln moves to the north hall.\n",
        f"{FOLDER}/call.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Bo>I ordered glaze.\n",
        f"{FOLDER}/metadata.json": json.dumps(METADATA),
    }
)


def sources(*names: str) -> dict[str, int]:
    grouped = group_sources(f"inbox/{name}" for name in names)
    return {path.removeprefix("inbox/"): len(files) for path, files in grouped.items()}


def test_a_folder_is_one_note():
    assert group_sources(FILES) == {FOLDER: sorted(FILES)}
    (note,) = read(FOLDER, FILES).notes
    assert (note.path, note.title.lower(), str(note.date)) == (FOLDER, "kiln review", "2026-04-20")
    assert note.participants == (Participant("Ada Voss", "Orvo Ltd CTO"), Participant("Bo Lind"))
    assert (note.tags, note.hints) == (("kilns",), (("people", "Cy Park"),))
    assert ("Bo Lind", "I ordered glaze.") in spoken(note)
    assert [passage.id for passage in note.passages] == list(range(len(note.passages)))


def test_a_sentence_in_two_files_is_kept_once_and_each_cites_its_own_file():
    (note,) = read(FOLDER, FILES).notes
    cited = [(p.text, p.file.rpartition("/")[2]) for p in note.passages if p.text in statements(note)]
    assert cited == [
        ("The kiln moves to the north hall.", "minutes.md"),
        ("Glaze stock is low.", "agenda.md"),
        ("I ordered glaze.", "call.vtt"),
    ]


def test_a_folder_is_pending_while_any_file_is():
    done = folded(FOLDER, FILES)
    assert read(FOLDER, done).status == "processed"
    assert read(FOLDER, done).notes == read(FOLDER, FILES).notes
    assert read(FOLDER, done | {f"{FOLDER}/late.md": b"The fan broke."}).status == "pending"


def test_someone_invited_but_absent_is_not_present():
    files = encoded(
        {f"{FOLDER}/agenda.md": "Attendees: Ada Voss, Bo Lind", f"{FOLDER}/minutes.md": "Absent: Bo Lind"}
    )
    (note,) = read(FOLDER, files).notes
    assert (note.participants, note.absent) == ((Participant("Ada Voss"),), (Participant("Bo Lind"),))


def test_a_chat_in_a_folder_keeps_its_windows():
    files = FILES | {f"{FOLDER}/chat.jsonl": chat_log(2)}
    assert [note.unit for note in read(FOLDER, folded(FOLDER, files)).notes] == ["", "m0001-0002"]


@pytest.mark.parametrize(
    "names",
    [
        ("2026-04-20.md", "2026-04-27.md"),
        ("20 Apr kiln.md", "27 Apr glaze.md"),
        ("minutes70.md", "minutes71.md"),
        ("001 kiln.md", "002 glaze.md"),
        ("a.eml", "b.eml"),
        ("kilns.html", "glazes.html"),
        ("2026-04-20 call.md", "On kilns.md", "On glazes.md"),
        (f"Kiln {'a' * 32}.md", f"Glaze {'b' * 32}.md"),
        tuple(f"{letter}.md" for letter in "abcdefghijklm"),
    ],
)
def test_a_filing_place_holds_separate_notes(names):
    assert sources(*(f"team/{name}" for name in names)) == {f"team/{name}": 1 for name in names}


@pytest.mark.parametrize(
    "names",
    [
        ("01-agenda.md", "02-minutes.md"),
        ("2026-04-20_chat.txt", "2026-04-20_transcript.vtt"),
        ("talk part1.vtt", "talk part2.vtt"),
        ("Q2 plan.md", "top 10 risks.md"),
    ],
)
def test_the_parts_of_one_meeting_stay_together(names):
    assert sources(*(f"team/{name}" for name in names)) == {"team": 2}


def test_what_is_no_note():
    ignored = (
        "_draft.md",
        ".gitkeep",
        "README.md",
        "Thumbs.db",
        "~$open.docx",
        "_old/a.md",
        "a.vtt.wikifold.md",
    )
    assert sources(*ignored, "readme review.md") == {"readme review.md": 1}


def test_images_are_attachments_only_beside_a_note():
    attached = ("trip/photo.jpg", "attachments/a.png", "Page/b.png", "saved_files/app.js")
    notes = ("trip/notes.md", "Page.md", "saved.html")
    refused = ("loose.png", "scans/c.png", "trip/budget.xlsx")
    assert sources(*attached, *notes, *refused) == dict.fromkeys((*notes, *refused), 1)
