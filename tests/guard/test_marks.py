"""A mark is a mark however it is written. What holds `Zebra` must go, and what holds `Kept` must stay."""

import datetime
import io
import json
import zipfile

import pytest

from support.sources import pdf
from wikifold.guard import Guard
from wikifold.notes import read_source

OPENING = "# Weekly sync\n\nThe Kept parser shipped.\n\n"
PLAN = "Mara Quill will shut the Zebra kiln in spring."


def source(files, path=None):
    files = {
        f"inbox/{name}": text.encode() if isinstance(text, str) else text for name, text in files.items()
    }
    return read_source(path or next(iter(files)), files, fallback_date=datetime.date(2026, 4, 20))


def assert_only_secrets_go(files, path=None):
    notes = [Guard().mask_note(note).note for note in source(files, path).notes]
    assert "Zebra" not in repr(notes)
    kept = sum(text.count("Kept") for text in files.values() if isinstance(text, str))
    assert " ".join(each.text for note in notes for each in note.passages).count("Kept") == kept


@pytest.mark.parametrize(
    "heading",
    [
        "## 7. Confidential",
        "## My private notes",
        "## C O N F I D E N T I A L",
        "## Part B (closed)",
        "## Not minuted",
        "## Zebra [internal]",
        "## Zebra (confidential until May)",
        "## 🔒 Zebra",
        "## Directors only",
        "## IV. Confidential (15 min)",
        "## Item 3.1: Confidential - Zebra",
        "## 14:30-14:45 Confidential",
        "## 🔒 Confidential Zebra plans",
        "## Zebra plans CONFIDENTIAL",
        "## Zebra (private)",
        "## Private",
        "## Private session",
        "## 9) Executive Session",
        "## Closed session: Zebra",
        "## In camera",
        "## Private discussion (Mara only)",
        "**5. Confidential**",
        "**Private notes:**",
        "Confidential\n------------",
        "## TOP 4 Nichtöffentlicher Teil",
        "## 3. Vertraulich",
        "## Sesión cerrada",
        "## ３．社外秘",
        "The board went into executive session at 10:40.",
        '!!! warning "Confidential"',
        "<details><summary>Confidential</summary>",
    ],
)
def test_a_marked_section(heading):
    assert_only_secrets_go({"a.md": f"{OPENING}{heading}\n\n- {PLAN}\n\n## Other\n\nKept."})


@pytest.mark.parametrize(
    "body",
    [
        f"- 09:15 Confidential: {PLAN}\n- Kept.",
        f"- Private: {PLAN}\n- Kept.",
        f"- {PLAN} Please leave this out of the minutes.\n- Kept.",
        f"- {PLAN}\n  private:: true\n- Kept.",
        f"- {PLAN}\n  - confidential\n- Kept.",
        f"{PLAN}[^1]\n\nKept.\n\n[^1]: Confidential.\n\n## Other\n\nKept.",
        f"Attendees: Tobin Ash\n\nTobin (off the record): {PLAN}\n\nTobin: Kept.",
        f"--- CONFIDENTIAL ---\n{PLAN}\n\nZebra again.\n--- END CONFIDENTIAL ---\n\nKept.",
        f"<!-- private:start -->\n{PLAN}\n\nZebra again.\n<!-- private:end -->\n\nKept.",
        f'<span class="private">{PLAN}</span>\n\nKept.',
        f"- {PLAN} #work/private\n- Kept.",
        f"> [!WARNING] Confidential\n> {PLAN}\n\nKept.",
        f"> [!private]- Zebra\n> {PLAN}\n>\n> Zebra again.\n\nKept.",
        f":::danger Confidential\n{PLAN}\n\nZebra again.\n:::\n\n## Other\n\nKept.",
        "| Site | Public? |\n|---|---|\n| Zebra kiln | no |\n| Kept kiln | yes |",
        f"> **Confidential**\n> {PLAN}\n\nKept.",
        f"<!-- private -->\n{PLAN}\n\nZebra again.\n<!-- private end -->\n\nKept.",
        f"The board entered closed session.\n\n{PLAN}\n\nThe board returned to open session.\n\nKept.",
        f"- {PLAN}\n  - Keep this between us.\n- Kept.",
        "| Site | Status | Notes (private) |\n|---|---|---|\n| Kiln | Kept open | Zebra is for sale |",
        "| Site | Confidential |\n|---|---|\n| Kept kiln | Zebra is for sale |\n\nKept.",
        "| Site | Confidential? |\n|---|---|\n| Zebra kiln | yes |\n| Kept kiln | no |",
        "| Site | Class | Who |\n|-|-|-|\n| Zebra | Confidential | Mara |\n| Kept | open | Tobin |",
        f"So Mara Quill will shut the Zebra kiln, in spring.\n\nKept.\n\n## Confidential\n\n{PLAN}",
    ],
)
def test_a_marked_passage(body):
    assert_only_secrets_go({"a.md": OPENING + body})


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"---\n{line}\n---\n{PLAN}"
            for line in (
                "private: true",
                "isPrivate: true",
                "meta:\n  private: true",
                "sharing: private",
                "subtitle: Confidential",
                "do_not_publish: true",
                "tags: [hr-confidential]",
                "publish: false",
                "tags: [private]",
                "tags: [work/confidential/board]",
                "visibility: private",
                "labels: [kilns, confidential]",
                "classification: Orvo Confidential",
                "permalink: a\n---\n\n---\nconfidential: yes",
                "tags: [kilns]\n---\n---\ntags: [private]",
            )
        ),
        f"+++\nprivate = true\n+++\n{PLAN}",
        f"tags:: kilns, private\n\n- {PLAN}\n\n## More\n\nZebra.",
        f"# Kilns\n\n**Private and confidential – for board members only**\n\n## Plan\n\n{PLAN}",
        f"# Kilns\n\nThis document contains confidential information.\n\n## Plan\n\n{PLAN}",
        f"# Kilns\n\n{PLAN}\n\n#meeting #private",
        f"# Kilns\n\n{PLAN}\n\n© 2026 Orvo Ltd. Confidential and proprietary.",
        f"---\n非公開: true\n---\n{PLAN}",
        f"# Конфиденциально\n\n{PLAN}",
        f"# Kilns\n\n{PLAN}\n\n---\n\n*Confidential. Do not distribute.*",
        f"ORVO CONFIDENTIAL\n\n# Kilns\n\n{PLAN}",
        f"# Kilns\n\nDate: 2026-04-20\n\n*Privileged & Confidential*\n\n## Plan\n\n{PLAN}",
        f"# Kilns\n\n> [!danger] Confidential\n\n## Plan\n\n{PLAN}",
        f"# Kilns\n\n#private\n\n## Plan\n\n{PLAN}",
        f"# Kilns\n\n{PLAN}\n\nCONFIDENTIAL - DO NOT DISTRIBUTE",
        f"# Kilns\n\nCONFIDENTIAL\n\n## 2026-04-13\n\n{PLAN}\n\n## 2026-04-20\n\nZebra is shut.",
        f"From: Mara Quill\nSubject: Kilns\nSensitivity: Confidential\n\n{PLAN}",
    ],
)
def test_a_marked_note(text):
    assert_only_secrets_go({"a.md": text})


@pytest.mark.parametrize(
    "name",
    [
        "private/kilns.md",
        "2026-04-20-kilns-confidential.md",
        "Kilns (private).md",
        "CONFIDENTIAL_kilns.md",
        "kilns-confidential-final.md",
        "DO_NOT_SHARE kilns.md",
    ],
)
def test_a_marked_name(name):
    assert_only_secrets_go({name: f"# Kilns\n\n{PLAN}"})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("private-fields.md", "# Private fields\n\nKept."),
        ("confidential-computing.md", "Kept."),
        (
            "a.md",
            "---\ntags: [internal]\ncompany_type: private\nprivate_notes:\n---\n- Internal: Kept (internal)",
        ),
        ("a.html", "<main><p>Kept.</p></main><footer>Do Not Share My Personal Information</footer>"),
        (
            "a.md",
            "---\nsector: private\nconfidential: No\naccess: read-only\npublished: 2026-04-20\n---\nKept.",
        ),
        ("a.md", "# Sync\n\n## 🔒 Security\n\nKept.\n\n## Internal tools\n\nKept.\n\n## Internal\n\nKept."),
        ("a.md", "---\ntags: [private-equity]\nprivate: false\npublish: true\n---\nKept."),
        ("a.md", "# Fire Drill\n\n## Private beta\n\nKept private methods.\n\n## Secret scanning\n\nKept."),
        ("a.md", f"{OPENING}- Executive session\n- Kept on the agenda"),
        ("a.html", "<header><a>Business</a> | <a>Private banking</a></header><main><p>Kept.</p></main>"),
    ],
)
def test_ordinary_words_mark_nothing(name, text):
    assert_only_secrets_go({name: text})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.html",
            f"<h1>Kilns</h1><p>Kept.</p><!-- confidential --><p>{PLAN}</p><!-- /confidential --><p>Kept.</p>",
        ),
        ("a.html", f"<main><h1>Kilns</h1><p>{PLAN}</p></main><footer>© 2026 Orvo | Confidential</footer>"),
        (
            "a.eml",
            f"From: Mara Quill <m@orvo.example>\nSubject: Kilns\nSensitivity: Company-Confidential\n\n{PLAN}",
        ),
        (
            "a.eml",
            f"Subject: Kilns\nMSIP_Labels: Enabled=true; MSIP_Label_1_Name=Confidential\n\n{PLAN}",
        ),
        ("a.html", f'<p>Kept.</p><div class="box confidential"><p>{PLAN}</p><p>Zebra.</p></div><p>Kept.</p>'),
        ("a.vtt", f"WEBVTT\n\nNOTE Confidential\n\n00:01.000 --> 00:04.000\n<v Tobin Ash>{PLAN}\n"),
        ("a.json", json.dumps({"is_private": True, "title": "Kilns", "notes": PLAN})),
        ("a.json", json.dumps({"visibility": "private", "messages": [{"role": "user", "content": PLAN}]})),
        ("a.eml", f"Subject: Kilns\n\nPlease keep this email confidential.\n\n{PLAN}"),
        ("a.eml", f"Subject: Re: [Confidential] Kilns\n\n{PLAN}"),
        ("a.txt", f"*** CONFIDENTIAL ***\n\nKilns\n\n{PLAN}"),
        (
            "a.rst",
            f"Kilns\n=====\n\nKept.\n\n.. warning:: Confidential\n\n   {PLAN}\n\nOther\n-----\n\nKept.",
        ),
    ],
)
def test_marks_in_other_formats(name, text):
    assert_only_secrets_go({name: text})


def test_a_running_header_marks_a_pdf_and_a_heading_marks_its_section():
    cover = ["Kilns", "The Kept crane arrived.", "The van is new.", "The dock is painted."]
    header = ["Orvo Ltd", "Board minutes - Not for circulation"]
    assert_only_secrets_go({"a.pdf": pdf(cover, [*header, "ACTIONS", PLAN], [*header, "NEXT", "Zebra."])})
    (note,) = source({"a.pdf": pdf(cover, ["4. Confidential", PLAN])}).notes
    masked = repr(Guard().mask_note(note).note)
    assert "Kept" in masked
    assert "Zebra" not in masked


def test_a_mark_in_the_header_of_a_word_document():
    paragraph = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>".format
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {space}><w:body>{paragraph(PLAN)}</w:body></w:document>"
        )
        archive.writestr(
            "word/header1.xml", f"<w:hdr {space}>{paragraph('Private &amp; Confidential')}</w:hdr>"
        )
    assert "Zebra" in repr(source({"a.docx": data.getvalue()}))
    assert_only_secrets_go({"a.docx": data.getvalue()})


@pytest.mark.parametrize(
    "files",
    [
        {"annex.md": f"CONFIDENTIAL\n\n# Zebra plan\n\nAttendees: Zebra Voss\n\n{PLAN}"},
        {"annex.md": f"---\nprivate: true\ntags: [Zebra]\n---\n{PLAN}"},
        {"annex-confidential.md": PLAN},
        {"agenda.md": f"## Confidential\n\n{PLAN}", "summary.md": f"{PLAN}\n\nThe Kept van is late."},
        {
            "notes.md": f"The Kept van is late.\n\n## Confidential\n\n{PLAN}",
            "transcript.md": "Tobin: So in spring Mara Quill shuts the Zebra kiln.\n\nMara: Kept.",
        },
    ],
)
def test_each_file_of_a_folder_has_its_own_marks(files):
    files = {"minutes.md": "The Kept parser shipped.", **files}
    assert_only_secrets_go(
        {f"2026-04-20-sync/{name}": text for name, text in files.items()}, "inbox/2026-04-20-sync"
    )


def test_marked_minutes_mark_their_transcript():
    files = {
        "sync/minutes.md": f"---\nconfidential: true\n---\n{PLAN}",
        "sync/transcript.md": "Mara: Zebra it is.",
    }
    assert_only_secrets_go(files, "inbox/sync")


def test_a_draft_in_a_second_block_holds_the_note_back():
    assert source({"a.md": f"---\npermalink: a\n---\n\n---\nstatus: draft\n---\n{PLAN}"}).status == "draft"


def test_a_section_for_one_body_only_is_withheld():
    assert_only_secrets_go({"a.md": f"{OPENING}**For the committee only**\n\n{PLAN}\n\n**Next**\n\nKept."})
    assert_only_secrets_go({"a.md": "# Sync\n\nKept parking is for the board only on Mondays.\n"})
