import sys

import pytest

from support.sources import docx, names, pdf, read_one, statements
from wikifold.errors import NoteError
from wikifold.notes.formats.common import run_converter


def test_plain_text_keeps_indented_and_wrapped_lines():
    text = (
        "Kiln review\n\nAttendees\nAda Voss\nBo Lind\n\n"
        "    Ada Voss reported that the second kiln has been moved over to the\n"
        "    North Hall. It works with <any> clay.\n\nGlaze\n• Bo ordered more\n    ◦ it arrives on Friday\n"
    )
    note = read_one("review.txt", text)
    assert (note.title, names(note)) == ("Kiln review", ["Ada Voss", "Bo Lind"])
    assert statements(note) == [
        "Ada Voss reported that the second kiln has been moved over to the North Hall.",
        "It works with <any> clay.",
        "Bo ordered more",
        "it arrives on Friday",
    ]
    assert note.passages[-1].topics[-2:] == ("Glaze", "Bo ordered more")


def test_a_first_line_that_says_something_is_no_title():
    lines = ["Ada Voss joined Orvo as CTO", "Bo Lind signed the lease"]
    assert statements(read_one("a.txt", "\n".join(lines))) == lines


def test_plain_text_may_have_front_matter():
    note = read_one("a.txt", "---\ntitle: Kiln\ndate: 2026-04-20\n---\nThe kiln is ready.\n")
    assert (note.title, str(note.date), statements(note)) == ("Kiln", "2026-04-20", ["The kiln is ready."])


def test_granola_as_text():
    text = "Kiln review\nTue, 01 Jul 25\n\nFiring\n- Ada moved the kiln\n\nChat with meeting transcript: https://notes.granola.ai/d/1\n"
    note = read_one("granola.txt", text)
    assert (note.title, str(note.date), statements(note)) == (
        "Kiln review",
        "2025-07-01",
        ["Ada moved the kiln"],
    )


def test_google_meet_as_text():
    text = (
        "Apr 20, 2026\nKiln review\nInvited Ada Voss Bo Lind\nAttachments Kiln review\n\n"
        "Summary\nAda Voss moved the kiln.\n\nSuggested next steps\n* Bo Lind will order glaze.\n"
    )
    note = read_one("meet.txt", text)
    assert (note.title, str(note.date), names(note)) == ("Kiln review", "2026-04-20", ["Ada Voss", "Bo Lind"])
    assert statements(note) == ["Ada Voss moved the kiln.", "Bo Lind will order glaze."]


def test_restructured_text(tmp_path):
    (tmp_path / "other.txt").write_text("Words of another file.")
    text = (
        "Kiln review\n===========\n\n:Date: 2026-04-20\n:Attendees: Ada Voss, Bo Lind\n\n"
        "Ada moved the :term:`kiln` to `the hall <https://example.org>`_.\n\n.. a comment\n\n"
        f".. include:: {tmp_path}/other.txt\n\n.. todo:: Bo orders glaze.\n\n::\n\n  fire --now\n"
    )
    note = read_one("review.rst", text)
    assert (note.title, str(note.date), names(note)) == ("Kiln review", "2026-04-20", ["Ada Voss", "Bo Lind"])
    assert statements(note) == ["Ada moved the kiln to the hall.", "Bo orders glaze."]


def test_a_web_page_without_its_navigation():
    page = """<html><head><title>Kilns | Clay Weekly</title><meta name="author" content="Ada Voss">
    <link rel="canonical" href="https://example.org/kilns"><script>track()</script>
    <meta property="article:published_time" content="2026-04-20T09:00:00Z"></head>
    <body><ul><li><a href="/">Home</a></ul><nav>Sections</nav><div class="cookie-bar">Accept all</div>
    <div class="has-sidebar"><h1>Kilns</h1><p>Electric kilns now outsell gas ones in every market.</p>
    <p style="display: none">Unseen words.</p></div><footer>All rights reserved.</footer></body></html>"""
    note = read_one("saved.html", page)
    assert statements(note) == ["Electric kilns now outsell gas ones in every market."]
    assert (note.title, note.authors, note.url) == ("Kilns", ("Ada Voss",), "https://example.org/kilns")
    assert note.external
    assert str(note.date) == "2026-04-20"


def test_minutes_saved_as_html_are_still_a_meeting():
    page = "<h1>Kiln review</h1><h2>Attendees</h2><ul><li>Ada Voss</li><li>Bo Lind</li></ul>"
    note = read_one("review.html", page)
    assert (note.source_type, names(note)) == ("meeting_note", ["Ada Voss", "Bo Lind"])


def test_paragraphs_that_are_never_closed():
    assert len(statements(read_one("old.html", "<p>The kiln is ready." * 300))) == 300


def test_word():
    data = docx(
        ("Heading1", "Kiln review"),
        ("Normal", "Present: Ada Voss, Bo Lind"),
        ("Normal", "The kiln is ready."),
    )
    note = read_one("review.docx", data)
    assert (note.title, names(note)) == ("Kiln review", ["Ada Voss", "Bo Lind"])
    assert statements(note) == ["The kiln is ready."]


def test_pdf_joins_lines_across_pages_and_warns_of_scanned_ones():
    first = ["Kiln review", "Ada Voss reported that the second kiln has now been moved to the", "Page 1 of 3"]
    note = read_one("review.pdf", pdf(first, ["north hall.", "Page 2 of 3"], []))
    assert note.title == "Kiln review"
    assert statements(note) == [
        "Ada Voss reported that the second kiln has now been moved to the north hall."
    ]
    assert note.attributes["warning"].startswith("1 of 3 pages")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf([]), "is a scan"),
        ("locked.pdf", pdf(["Words."], password="pw"), "encrypted"),
        ("cut.pdf", b"%PDF-1.7 Words", "damaged"),
        ("cut.docx", b"PK Words", "damaged"),
        ("old.docx", b"\xd0\xcf\x11\xe0", "old format"),
        ("photo.PNG", b"\x89PNG", "is an image"),
        ("call.m4a", b"", "is a recording"),
        ("export.zip", b"PK", "unpack it"),
        ("sheet.xlsx", b"PK", "type of file is not read"),
        ("app.html", b"<div id=app></div><script>go()</script>", "without running its scripts"),
        ("binary.txt", b"\x00\x01\x02", "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, data, cause):
    with pytest.raises(NoteError, match=cause) as refusal:
        read_one(name, data)
    assert refusal.value.path == f"inbox/{name}"
    assert refusal.value.fix
    assert "Words" not in str(refusal.value)


@pytest.mark.parametrize(("converter", "library"), [("word", "mammoth"), ("pdf", "pypdf")])
def test_a_missing_extra_is_named(monkeypatch, converter, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(NoteError, match="the `documents` extra"):
        run_converter(converter, "inbox/a", b"")


def test_a_ticked_box_in_html_is_a_done_task():
    page = (
        "<ul><li><input type=checkbox checked> Order glaze</li><li><input type=checkbox> Order clay</li></ul>"
    )
    found = [(each.role, each.text, each.ticked) for each in read_one("a.html", page).passages]
    assert found == [("action", "Order glaze", True), ("action", "Order clay", False)]


def test_an_odd_entry_does_not_end_a_typed_roster():
    text = (
        "Kiln review\n\nAttendees\nAda Voss\nPeter Ek 15 ℃, 84 µm, 93 ㎡, № 98, ½ day\nBo Lind\n\nIt fired.\n"
    )
    note = read_one("a.txt", text)
    assert names(note) == ["Ada Voss", "Bo Lind"]
    assert "attendees" in note.attributes["warning"]
