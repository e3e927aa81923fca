import json

import pytest

from support.sources import NOW, docx, encoded, folded, read, read_one, statements
from wikifold.notes import mark, peek_status, status_path
from wikifold.text.frontmatter import parse, set_fields
from wikifold.wiki.evidence import Evidence

CALL = "inbox/call.vtt"
SIDECAR = "inbox/call.vtt.wikifold.md"
CUE = b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada Voss>The kiln is ready.\n"
LINE = "- 2026-04-20: [Kiln review] Moved the kiln (source: inbox/kiln.md)\n"


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"---\ntitle: a\nstatus: processed\n---\n", "processed"),
        ('\n---\r\nStatus: "Draft" # later\r\n---\r\n'.encode("utf-16"), "draft"),
        (b"---\ntitle: a\n---\nstatus: processed\n", "pending"),
        (b"---\nstatus: in progress\n---\n", "pending"),
        (b"\x00\xff\x00", "pending"),
    ],
)
def test_peek_status(data, status):
    assert peek_status(data) == status


def test_what_was_inferred_is_written_back():
    path, body = "inbox/2026-04-20.md", "# Kiln review\n\nPresent: Ada Voss (Orvo), Bo Lind\n"
    document = parse(folded(path, encoded({path: body}))[path].decode())
    assert document.body == body
    assert document.fields == {
        "source_type": "meeting_note",
        "source_type_inferred": "true",
        "title": "Kiln review",
        "date": "2026-04-20",
        "participants": ["Ada Voss (Orvo)", "Bo Lind"],
        "status": "processed",
        "processed_at": "2026-05-04T09:30:00+00:00",
        "processed_by": "knowledge-extract",
    }


def test_the_original_is_never_written_and_passages_count_in_the_sidecar():
    source = read(CALL, {CALL: CUE})
    written = mark(source, {CALL: CUE}, "processed", NOW)
    assert list(written) == [status_path(CALL)] == [SIDECAR]
    (passage,) = source.notes[0].passages
    assert passage.raw in parse(written[SIDECAR].decode()).body.split("\n")[passage.start - 1]


def test_a_person_can_set_fields_in_a_sidecar_of_their_own():
    sidecar = b"---\nstatus: draft\ntitle: Kiln day\ndate: 2026-01-02\nsource_type: manual_memo\n---"
    source = read(CALL, {CALL: CUE, SIDECAR: sidecar})
    (note,) = source.notes
    assert (source.status, note.title, str(note.date)) == ("draft", "Kiln day", "2026-01-02")
    assert (note.source_type, statements(note)) == ("manual_memo", ["The kiln is ready."])


def test_a_changed_original_is_read_anew_under_the_same_front_matter():
    files = folded(CALL, {CALL: CUE})
    files[SIDECAR] = set_fields(files[SIDECAR].decode(), {"title": "Kiln day"}).encode()
    files[CALL] = CUE.replace(b"ready", b"broken").replace(b"Ada Voss", b"Bo Lind")
    (note,) = read(CALL, files).notes
    assert (note.title, statements(note)) == ("Kiln day", ["The kiln is broken."])
    assert [person.name for person in note.participants] == ["Bo Lind"]


def test_an_unchanged_original_is_read_from_its_sidecar():
    path = "inbox/a.docx"
    files = folded(path, {path: docx(("Normal", "The kilm is ready."))})
    files[status_path(path)] = files[status_path(path)].replace(b"kilm", b"kiln")
    assert statements(read(path, files).notes[0]) == ["The kiln is ready."]


@pytest.mark.parametrize(
    ("name", "text", "what"),
    [
        ("ada.md", f"# Ada Voss\n\nRuns the kilns.\n\n## Interactions\n\n{LINE}", "a wiki page"),
        ("theme.md", "---\nname: kilns\n---\n# Overview\nKilns.\n\n# Observation log (raw)\n", "a wiki page"),
        ("lines.txt", LINE * 3, "a wiki page"),
        ("log.md", "# Activity Log\n\n## [2026-04-20] ingest | Kiln\n\n- source: inbox/kiln.md\n", "the log"),
        ("evt.md", "---\npayload_ref: inbox/kiln.md\nchain_depth: 0\n---\nAda Voss is new.\n", "an event"),
        ("copy.md", "---\noriginal_sha256: abc\n---\nThe kiln is ready.\n", "a sidecar"),
        ("week.md", "<!-- wikifold digest -->\n# This week\n\nThe kiln is ready.\n", "a digest"),
        ("a.md.json", Evidence("inbox/a.md", "", "2026-04-20", "Kiln", "ab", {}).to_bytes(), "evidence"),
        ("out.json", json.dumps({"commit": None, "notes": []}), "a report"),
    ],
)
def test_the_tools_own_output_is_not_folded(name, text, what):
    note = read_one(name, text)
    assert note.passages == ()
    assert what in note.attributes["skipped"]


def test_a_note_that_quotes_the_wiki_is_still_a_note():
    assert "The kiln broke." in statements(read_one("a.md", f"The kiln broke.\n\nThe wiki said:\n\n{LINE}"))
