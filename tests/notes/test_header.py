from datetime import date

import pytest

from support.markdown import COMMITTED, read
from wikifold.errors import NoteError
from wikifold.notes.dates import written_date

DAY = date(2026, 3, 4)


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-04T09:00:00Z", "2026/3/4", "2026.03.04", "20260304", "March 4, 2026", "Mar. 4th 2026",
        "Wednesday, the 4th of March 2026", "04-Mar-2026", "Wed, 04 Mar 26", "2026年3月4日(水)",
        "令和8年3月4日", "２０２６年３月４日", "4 de marzo de 2026", "4. März 2026", "le 4 mars 2026",
        "2026-Mar-04",
    ],
)  # fmt: skip
def test_date_spellings(written):
    assert written_date(written).readings == (DAY,)
    assert read(f"---\ndate: {written}\n---\nHello.").date == DAY
    assert read(f"# Kilns\n\nDate: {written}\n").date == DAY


@pytest.mark.parametrize(
    "text", ["v1.2.26", "10.1.2026.4", "2026-02-30", "#20260304", "May 2026", "3/4/2026"]
)
def test_not_one_date(text):
    written = written_date(text)
    assert written is None or len(written.readings) == 2


def test_where_the_date_comes_from():
    body = "# Sync 2026-01-03\n"
    assert read(f"---\ndate: 2026-01-01\n---\n{body}", "2026-01-02.md").date.day == 1
    assert read(body, "2026-01-02.md").date.day == 2
    assert read(body).date.day == 3
    assert read("Hello", "2026/01/04/notes.md").date.day == 4
    assert read("# Sync\nThe lease ends on 2027-01-05.\n\nNext meeting: 2026-07-01").date == COMMITTED
    assert read("# Sync, December 9").date == date(2025, 12, 9)


def test_an_ambiguous_date_is_settled_or_asked_about():
    text = "---\ndate: 03/04/2026\n---\nHello."
    assert read(text, "2026-03-04-sync.md").date == DAY
    assert read(text, date_order="mdy").date == DAY
    assert read(text, date_order="dmy").date == date(2026, 4, 3)
    assert read(text + " Due 03/25/2026.").date == DAY
    assert read("Datum: 04.03.2026").date == DAY
    with pytest.raises(NoteError, match=r"2026-04-03 or 2026-03-04.*date_order"):
        read(text)


@pytest.mark.parametrize(
    ("field", "named"), [("date: someday", "date"), ("source_type: diary", "meeting_note")]
)
def test_an_unusable_value_is_refused(field, named):
    with pytest.raises(NoteError, match=named):
        read(f"---\n{field}\n---\nHello.")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("---\ntitle: Kiln sync\n---\n# Other", "a.md"),
        ('---\ntitle: "2026-03-04"\n---\n# Kiln sync - March  4, 2026', "a.md"),
        ("# 2026年3月4日(水) Kiln sync", "a.md"),
        ("# Kiln sync (2026-03-04)", "a.md"),
        ("# Kiln sync on Wednesday, 4 March 2026", "a.md"),
        ("Mar 4, 2026\n\n## Kiln sync\n\n### Summary\n\nHot.", "a.md"),
        ("Kiln sync\n\nDate: 2026-03-04\nAttendees: Ana Voss", "a.md"),
        ("## Attendees\n- Ana Voss\n## Notes", "2026-03-04-kiln-sync.md"),
        ("Hot.", "Kiln sync 0123456789abcdef0123456789abcdef.md"),
    ],
)
def test_titles(text, name):
    assert read(text, name).title == "Kiln sync"


def test_a_series_outlasts_dates_and_numbers():
    assert read("# 3rd Kiln Sync #12, 2026-03-04").series == read("# Kiln sync #13").series


def test_a_web_clipping():
    note = read(
        '---\ntitle: "Kilns: a history"\n'
        'source: https://example.com/k\nauthor:\n  - "[[Ana Voss]]"\npublished:\n'
        'created: 2026-03-04\nstatus:\n  - "[[Read]]"\ntags: clippings, #clay\ntopics: ["[[Firing]]"]\n---\n'
        "Bo Tarn: I fire daily.\n\nEli Rook: I do not.\n"
    )
    assert (note.source_type, note.date, note.url) == ("article", DAY, "https://example.com/k")
    assert (note.authors, note.participants, note.tags) == (("Ana Voss",), (), ("clippings", "clay"))
    assert note.hints == (("themes", "Firing"),)


@pytest.mark.parametrize(
    ("text", "source_type", "context"),
    [
        ("Present: Ana Voss", "meeting_note", "tracking"),
        (
            "---\ncontext: Discovery\nurl: https://example.com\n---\nPresent: Ana Voss",
            "meeting_note",
            "discovery",
        ),
        ("---\nurl: https://example.com\n---\nHot.", "external_web", ""),
        ("# Kilns\nBy Ana Voss\n\nHot.", "article", ""),
        ("# Kilns\nBy Friday we need clay", "manual_memo", ""),
        ("---\nSource_Type: Meeting Note\n---\nHot.", "meeting_note", ""),
        ("", "manual_memo", ""),
    ],
)
def test_types_and_contexts(text, source_type, context):
    note = read(text)
    assert (note.source_type, note.context) == (source_type, context)


def test_a_learned_fact_keeps_every_word():
    note = read("---\nsource: learn\nattributes:\n  site: No\nconfidential: true\n---\nAnna: the kiln is hot")
    assert (note.verbatim, note.passages[0].text) == (True, "Anna: the kiln is hot")
    assert note.attributes == {"site": "No", "confidential": "true"}


def test_the_digest_follows_the_words_only():
    text = "# Café\n\n- [ ] Hot kiln\n"
    resaved = "---\nstatus: processed\n---\n# Cafe\u0301\r\n\r\n- [ ] Hot\xa0kiln\r\n"
    assert read(text).digest == read(resaved, "copy.md").digest
    assert len({read(each).digest for each in (text, text + "No.", text.replace("[ ]", "[x]"))}) == 3
