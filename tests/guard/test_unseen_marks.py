"""Marks that stand beside the text: comments, hidden words, flags and lists of private channels."""

import io
import json
import zipfile

import pytest

from support.sources import encoded, folded, pdf, read, read_one, statements
from wikifold.guard import WITHHELD, Guard
from wikifold.notes.formats.common import run_converter

FIRST, SECRET, LAST = "We moved the gas kiln.", "We will close the Leeds depot.", "The clay came on Friday."
NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
START, END = '<w:commentRangeStart w:id="1"/>', '<w:commentRangeEnd w:id="1"/>'
ANCHOR = '<w:r><w:commentReference w:id="1"/></w:r>'
HIDDEN = "<w:vanish/>"


def shown(note):
    return [text for text in statements(Guard().mask_note(note).note) if text != WITHHELD]


def run(words, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>"


def deleted(words):
    return f"<w:del><w:r><w:delText>{words}</w:delText></w:r></w:del>"


def word(*middle, comment=""):
    body = "".join(f"<w:p>{runs}</w:p>" for runs in (run(FIRST), *middle, run(LAST)))
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "comments": f'<w:comment w:id="1"><w:p>{run(comment)}</w:p></w:comment>',
        "styles": f'<w:style w:type="character" w:styleId="Unseen"><w:rPr>{HIDDEN}</w:rPr></w:style>',
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACE}>{xml}</w:{name}>")
    return read_one("a.md", run_converter("word", "a.docx", packed.getvalue()))


@pytest.mark.parametrize("comment", ["Confidential", "Thanks. Please keep this between us.", "do not share"])
def test_a_word_comment_marks_every_paragraph_of_its_range(comment):
    note = word(START + run(SECRET), run("Bo will tell the landlord.") + END + ANCHOR, comment=comment)
    assert shown(note) == [FIRST, LAST]


@pytest.mark.parametrize("comment", ["Is the date right?", "Only if the shared van is free."])
def test_other_word_comments_are_not_read(comment):
    assert shown(word(run(SECRET) + ANCHOR, comment=comment)) == [FIRST, SECRET, LAST]


@pytest.mark.parametrize(
    "runs",
    [
        run(SECRET, HIDDEN),
        run(SECRET, '<w:rStyle w:val="Unseen"/>'),
        deleted(SECRET),
        f"<w:moveFrom>{run(SECRET)}</w:moveFrom>",
        run(SECRET) + run("[confidential]", HIDDEN),
        deleted("Confidential: ") + run(SECRET),
    ],
)
def test_hidden_and_deleted_words_are_left_out_and_still_mark(runs):
    assert shown(word(runs)) == [FIRST, LAST]


def test_text_that_word_no_longer_hides_is_read():
    assert SECRET in shown(word(run(SECRET, '<w:vanish w:val="0"/>')))


@pytest.mark.parametrize("comment", ["%% keep this between us %%", "<!-- do not publish -->"])
def test_a_comment_at_the_end_of_a_line_marks_that_line(comment):
    assert shown(read_one("a.md", f"- {FIRST}\n- {SECRET} {comment}\n- {LAST}\n")) == [FIRST, LAST]


def test_a_comment_inside_an_html_paragraph():
    page = f"<p>{FIRST}</p><p><!-- not for the minutes -->{SECRET}</p><p>{LAST}</p>"
    assert shown(read_one("a.html", page)) == [FIRST, LAST]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [({"/Name": "/Confidential"}, []), ({"/Subtype": "/Redact"}, []), ({"/Name": "/Approved"}, [FIRST])],
)
def test_a_stamp_on_a_pdf(annotation, expected):
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject

    writer, written = PdfWriter(io.BytesIO(pdf([FIRST]))), io.BytesIO()
    entries = {"/Subtype": "/Stamp"} | annotation
    writer.add_annotation(0, DictionaryObject({NameObject(k): NameObject(v) for k, v in entries.items()}))
    writer.write(written)
    assert shown(read_one("a.md", run_converter("pdf", "a.pdf", written.getvalue()))) == expected


@pytest.mark.parametrize(
    ("flags", "is_mark"),
    [
        ({"private": True}, True),
        ({"isPrivate": 1}, True),
        ({"public": False}, True),
        ({"metadata": {"visibility": "private"}}, True),
        ({"private": False, "cwd": "/private/tmp", "user_profile": {"is_restricted": True}}, False),
    ],
)
def test_a_flag_on_a_message_a_conversation_or_an_item(flags, is_mark):
    def said(words, **more):
        return {"role": "user", "content": words, **more}

    exports = [
        [said(FIRST), said(SECRET, **flags), said(LAST)],
        [{"messages": [said(FIRST)]}, {"messages": [said(SECRET)], **flags}, {"messages": [said(LAST)]}],
        {"notes": [{"text": FIRST}, {"text": SECRET, **flags}, {"text": LAST}]},
    ]
    for export in exports:
        notes = read("inbox/a.json", encoded({"inbox/a.json": json.dumps(export)})).notes
        assert [text for note in notes for text in shown(note)] == [FIRST, *[SECRET] * (not is_mark), LAST]


def test_slack_lists_its_private_channels_and_direct_messages(wiki):
    day = json.dumps([{"user": "U1", "ts": "1776679200.1", "text": SECRET}])
    files = {
        f"{channel}/2026-04-20.json": day.replace("Leeds", channel) for channel in ("open", "board", "D01")
    }
    files |= {
        "users.json": '[{"id": "U1", "real_name": "Anna Voss"}]',
        "groups.json": '[{"id": "G01", "name": "board"}]',
        "dms.json": '[{"id": "D01"}]',
    }
    notes = wiki.fold({f"inbox/slack/{path}": text for path, text in files.items()})["notes"]
    assert [note["path"] for note in notes if note["participants"]] == ["inbox/slack/open/2026-04-20.json"]
    assert (len(notes), wiki.json("fold")["notes"]) == (3, [])


def test_a_new_original_brings_its_own_margins():
    def mail(label):
        return f"From: Anna Voss <a@example.org>\nSubject: Depot\nKeywords: {label}\n\n{SECRET}\n".encode()

    files = folded("inbox/a.eml", {"inbox/a.eml": mail("Public")})
    assert shown(read("inbox/a.eml", files).notes[0]) == [SECRET]
    assert shown(read("inbox/a.eml", files | {"inbox/a.eml": mail("Confidential")}).notes[0]) == []


def test_draft_true_holds_a_note_back(wiki):
    notes = {
        "inbox/a.md": f"---\ndraft: true\n---\n{FIRST}",
        "inbox/b.md": f"+++\ndraft = true\n+++\n{SECRET}",
        "inbox/c.txt": f"---\nstatus: draft\n---\n{LAST}",
    }
    assert wiki.fold(notes)["commit"] is None
    (note,) = wiki.fold({"inbox/a.md": notes["inbox/a.md"].replace("true", "false")})["notes"]
    assert (note["path"], note["status"]) == ("inbox/a.md", "processed")


@pytest.mark.parametrize(
    ("name", "block"),
    [
        ("a.md", "%% keep this out of the wiki %%\n{}"),
        ("a.md", "<!-- not for publication -->\n\n{}"),
        ("a.md", "[//]: # ({})"),
        ("a.md", "<div hidden>\n{}\n</div>"),
        ("a.md", '<div class="box confidential">\n\n{}\n\n</div>'),
        ("a.md", "#+BEGIN_PRIVATE\n{}\n#+END_PRIVATE"),
        ("a.md", "- {}\n  public:: false"),
        ("a.md", "- :lock: {}"),
        ("a.md", "- {} :lock:"),
        ("a.md", "| Item | 🔒 |\n|---|---|\n| {} | x |"),
        ("a.html", '<section id="confidential"><p>{}</p></section>'),
        ("a.html", '<p style="mso-hide:all">{}</p>'),
        ("a.html", '<p><img alt="🔒" src="lock.png"> {}</p>'),
        ("a.rst", ".. only:: internal\n\n   {}"),
    ],
)
def test_a_block_that_is_marked_or_hidden(name, block):
    heading = {"a.md": "## Clay", "a.html": "<h2>Clay</h2>", "a.rst": "Clay\n----"}[name]
    text = "\n\n".join((FIRST, block.format(SECRET), heading, LAST))
    assert shown(read_one(name, text)) == [FIRST, LAST]


def test_a_comment_that_is_a_note_itself_marks_nothing():
    assert shown(read_one("a.md", f"%% Confidential: {SECRET} %%\n\n{LAST}")) == [LAST]


@pytest.mark.parametrize(
    "cues",
    [["[off the record]", f"Bo Tarn: {SECRET}", "[back on the record]"], [f"Bo Tarn (private): {SECRET}"]],
)
def test_a_mark_in_captions(cues):
    said = (f"Anna Voss: {FIRST}", *cues, f"Anna Voss: {LAST}")
    text = "WEBVTT\n" + "".join(f"\n00:01.000 --> 00:02.000\n{cue}\n" for cue in said)
    assert shown(read_one("a.vtt", text)) == [FIRST, LAST]


@pytest.mark.parametrize("name", ["a.eml", "a.md"])
@pytest.mark.parametrize("marking", ["Subject: Confidential: depot", "Subject: Depot\nSensitivity: Private"])
def test_a_forwarded_email_keeps_its_mark(name, marking):
    head = "From: Anna Voss <a@example.org>\nDate: Mon, 20 Apr 2026 09:00:00 +0000\n"
    text = f"{head}Subject: Fwd: Depot\n\nFYI\n\nBegin forwarded message:\n\n{head}{marking}\n\n{SECRET}\n"
    assert shown(read_one(name, text)) == []
    assert SECRET in shown(read_one(name, text.replace(marking, "Subject: Depot")))


def test_a_comment_as_google_docs_exports_it():
    text = f"* {FIRST}\n* {SECRET}[a]\n* {LAST}\n[a]Confidential, do not share\n"
    assert shown(read_one("a.txt", text)) == [FIRST, LAST]
