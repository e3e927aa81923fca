"""Pasted email, what meeting tools write, dates and several meetings in one place."""

import json
from datetime import date

import pytest

from support.markdown import read, read_all
from support.sources import TODAY, docx, encoded, folded, names, read_one, spoken, statements
from wikifold.errors import NoteError
from wikifold.language.series import series_name
from wikifold.notes import peek_status, read_source
from wikifold.notes.model import Folded, Participant

HEAD = (
    "From: Ada Voss <ada@example.org>\nSent: Monday, April 20, 2026 9:12 AM\n"
    'To: "Lind, Bo" <bo@example.org>; kilns@example.org\n'
    "Cc: Eli Rook <eli@example.org>\nSubject: RE: Kiln\n\n"
)
OWN = "We will fire the kiln in May."
DAY = "## 9:30 Kiln sync\nPresent: Ada Voss\n\nThe kiln is hot.\n\n### Decisions\nIt stays on.\n\n"
SECOND = "## Glaze review\nPresent: Bo Lind\n\nThe glaze cracked.\n\n"


def record(note, *files):
    return Folded(note.path, note.unit, str(note.date), note.digest, dict.fromkeys(files, "blob"))


def reread(path, files, *records):
    return read_source(path, encoded(files), fallback_date=TODAY, folded=records).notes


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "history",
    [
        "> On 19 April 2026, Bo Lind wrote:\n>\n> We will sell it.\n",
        "On 19 April 2026 at 10:02, Bo Lind wrote:\n\nWe will sell it.\n",
        "From: Bo Lind <bo@example.org>\nSent: 19 April 2026\nTo: Ada Voss\n\nWe will sell it.\n",
    ],
)
def test_a_pasted_email(name, history):
    note = read_one(name, f"{HEAD}Hi Bo,\n\n{OWN}\n\nBest,\nAda Voss\nHead of Kilns, Orvo\n\n{history}")
    assert (note.title, note.date, note.authors) == ("Kiln", date(2026, 4, 20), ("Ada Voss",))
    assert (note.source_type, names(note)) == ("manual_memo", ["Ada Voss", "Bo Lind", "Eli Rook"])
    assert note.participants[0].affiliation == "Head of Kilns, Orvo"
    assert spoken(note) == [("Ada Voss", OWN)]
    assert [p.role for p in note.passages if "sell" in p.text] == ["quote"]


def test_a_pasted_forward_speaks_in_each_senders_voice():
    inner = "Von: Bo Lind <bo@example.org>\nGesendet: 19.04.2026\nBetreff: Kiln\n\nI sold the clay.\n"
    note = read(f"{HEAD.replace('RE:', 'Fwd:')}{OWN}\n\n{inner}")
    assert spoken(note) == [("Ada Voss", OWN), ("Bo Lind", "I sold the clay.")]


def test_minutes_by_email_and_a_time_span_are_no_letter():
    minutes = read(f"{HEAD}Present: Ivo Marsh, Una Teel\n\n{OWN}\n")
    assert (names(minutes), spoken(minutes)) == (["Ivo Marsh", "Una Teel"], [("", OWN)])
    assert read(f"Date: 2026-04-20\nFrom: 10:00\nTo: 11:00\n\n{OWN}").authors == ()


def test_a_saved_email_has_its_recipients_before_and_after_its_fold():
    path = "inbox/a.eml"
    files = encoded({path: f"From: Ada Voss <a@example.org>\nTo: Bo Lind <b@example.org>\n\n{OWN}\n"})
    for (note,) in (reread(path, files), reread(path, folded(path, files))):
        assert note.participants == (Participant("Ada Voss"), Participant("Bo Lind"))
        assert (note.source_type, spoken(note)) == ("manual_memo", [("Ada Voss", OWN)])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Meeting summary for Kiln sync (04/20/2026)\n\nIt is hot.", "a.md"),
        ("# Kiln sync - Transcript", "a.md"),
        ("# Kiln sync-20260420_100000-Meeting Recording", "a.md"),
        ("Hot.", "Kiln sync - 2026_04_20 10_00 CEST - Notes by Gemini.md"),
        ("Hot.", "2026-04-20 Kiln sync (Otter).md"),
    ],
)
def test_a_tools_name_leaves_the_title(text, name):
    assert read(text, name).title == "Kiln sync"


def test_a_copied_summary_gets_its_headings_back_and_loses_its_footer():
    sentence = "The team compared three glazes and chose the blue one for the spring range."
    note = read(f"Meeting summary for Kilns\n\nGlaze Choice\n{sentence}\n\nAI can make mistakes. Review it.")
    assert [(p.topics[-1], p.text) for p in note.passages if p.role == "text"] == [("Glaze Choice", sentence)]


def test_a_daily_note_is_no_one_to_one():
    assert read("- Bought clay", "2026-11-19.md").source_type == "manual_memo"


def test_a_series_outlasts_months_quarters_and_weeks():
    titles = ("Q3 kiln review", "Kiln review, week 12", "Kiln review (March)", "Monday kiln review 10am")
    assert {read(f"# {title}").series for title in titles} == {"kiln review"}
    assert series_name("Call with June") != series_name("Call with April")
    assert series_name("第3回 定例 4月") == series_name("定例")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Date: 04.05.2026", "2026-05-04"),
        ("Fecha: 04/05/2026\n\nHablamos del horno.", "2026-05-04"),
        ("# 04/05/2026\n\nNous avons parlé de la cuisson et des fours.", "2026-05-04"),
        ("Date: 06/12/2026", "2026-06-12"),
        ("Date: 06.12.2026", "2026-06-12"),
        ("Date: 02/11/2026", "2026-02-11"),
        ("---\ncreated_at: 2026-03-02T10:00:00Z\nupdated_at: 2026-03-09\n---\n", "2026-03-02"),
        ("---\ncreatedAt: 2026-03-02\nstarted_at: 2026-03-05T09:00\n---\n", "2026-03-05"),
        ("---\ncreated: 2026-03-02\n---\n# Kilns\nDate: 5 March 2026", "2026-03-05"),
        ("# Kilns\n\nCreated: March 2, 2026\nEvent time: March 5, 2026 9:00 AM", "2026-03-05"),
    ],
)
def test_a_date_is_settled_by_form_language_commit_and_key(text, day):
    assert str(read(text).date) == day


def test_folded_rolling_minutes_keep_their_order_of_day_and_month():
    files = {"inbox/sync.md": "## 01/05/2026\nHot.\n\n## 05/04/2026\nCold.\n"}
    assert [note.unit for note in reread("inbox/sync.md", files)] == ["2026-01-05", "2026-05-04"]
    earlier = Folded("inbox/sync.md", "2026-05-01", "2026-05-01", "", {})
    assert [note.unit for note in reread("inbox/sync.md", files, earlier)] == ["2026-04-05", "2026-05-01"]


def test_each_meeting_of_a_day_has_its_own_roster():
    notes = read_all(f"Slept badly.\n\n{DAY}{SECOND}## Errands\nBuy clay.\n", "2026-04-20.md")
    assert [(note.title, names(note), statements(note)) for note in notes] == [
        ("2026-04-20", [], ["Slept badly."]),
        ("Kiln sync", ["Ada Voss"], ["The kiln is hot.", "It stays on."]),
        ("Glaze review", ["Bo Lind"], ["The glaze cracked."]),
        ("Errands", [], ["Buy clay."]),
    ]
    assert len({note.unit for note in notes}) == 4


def test_a_meeting_of_a_day_keeps_the_headings_above_it():
    assert read_all(f"{DAY}# Confidential\n\n{SECOND}")[-1].passages[0].text == "Confidential"


def test_breakout_groups_under_one_roster_are_one_meeting():
    assert len(read_all(f"# Offsite\nPresent: Ada Voss, Bo Lind\n\n{DAY}{SECOND}")) == 1
    assert len(read_all(f"# Council\n{DAY}## Budget\nIt passed.\n\n{SECOND}", "2026-04-20.md")) == 1


def test_colour_codes_are_no_words():
    assert statements(read_one("a.txt", f"\x1b[32m{OWN}\x1b[0m")) == [OWN]


def test_what_was_folded_is_not_cut_up_anew():
    path = "inbox/2026-04-20.md"
    whole = Folded(path, "", "2026-04-20", "of all of it", {})
    assert [note.unit for note in reread(path, {path: DAY + SECOND}, whole)] == [""]

    (morning,) = reread(path, {path: DAY})
    first, second = reread(path, {path: DAY + SECOND}, record(morning))
    assert (first.unit, first.digest, names(second)) == ("", morning.digest, ["Bo Lind"])

    both = reread(path, {path: DAY + SECOND})
    grown = reread(path, {path: f"## Clay call\nPresent: Eli Rook\n\n{DAY}{SECOND}"}, *map(record, both))
    assert [note.unit for note in grown[1:]] == [note.unit for note in both]


def test_a_heading_for_each_turn_is_one_meeting_unless_it_was_folded_as_many():
    turns = [("Ada Voss", "Is it hot?"), ("Bo Lind", "It is hot."), ("Ada Voss", "Good.")]
    text = "".join(f"### {who} (2026-04-20T10:00:{n}5Z)\n\n{said}\n\n" for n, (who, said) in enumerate(turns))
    path = "inbox/transcript.md"
    (note,) = reread(path, {path: text})
    assert (spoken(note), names(note), str(note.date)) == (turns, ["Ada Voss", "Bo Lind"], "2026-04-20")
    assert len(reread(path, {path: text}, Folded(path, "2026-04-20", "2026-04-20", "", {}))) == 3


def test_files_with_dates_of_their_own_are_separate_notes():
    kiln, glaze = "inbox/Export/Kiln.md", "inbox/Export/Glaze.md"
    files = {kiln: "Date: 2026-04-02\n\nHot.", glaze: "Date: 2026-04-09\n\nCracked."}
    assert [(note.path, note.date.day) for note in reread("inbox/Export", files)] == [(kiln, 2), (glaze, 9)]
    as_one = Folded("inbox/Export", "", "2026-04-09", "", dict.fromkeys(files, "blob"))
    assert [note.path for note in reread("inbox/Export", files, as_one)] == ["inbox/Export"]
    parts = dict(zip(("inbox/kiln/agenda.md", "inbox/kiln/minutes.md"), files.values(), strict=True))
    assert len(reread("inbox/kiln", parts)) == 1


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.md", "Hot.\n<<<<<<< HEAD\nIn May.\n=======\nIn June.\n>>>>>>> main\n", 2),
        ("a.txt", "In May.\r\n=======\r\nIn June.\r\n>>>>>>> main\r\n", 2),
        ("a.md", "---\ntitle: a\n<<<<<<< HEAD\ndate: 2026-01-02\n=======\n>>>>>>> main\n---\n", 3),
    ],
)
def test_conflict_markers_are_refused_by_name(name, text, line):
    with pytest.raises(NoteError, match=f"{name}:{line}: .*conflict markers"):
        read_one(name, text)


def test_markers_that_are_only_shown_are_no_conflict():
    note = read_one("a.md", f"Kilns\n=======\n\n```\n<<<<<<< HEAD\n>>>>>>> main\n```\n{OWN}")
    assert statements(note) == [OWN]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.md", "# Kilns\n```\n" + f"{OWN}\n" * 40 + "```\n", "code or comments"),
        ("a.md", "# Kilns\n\n![[whiteboard.png]]\n", "only images"),
        ("a.json", json.dumps([{"role": "user", "content": OWN}, {"who": "Bo", "said": OWN}]), "layout (1)"),
        ("a.json", json.dumps({"summary": "Hot.", "talk": [OWN] * 40}), "JSON keys"),
        ("a.md", f"# Kilns\n\n{OWN}\n\n```\nfire()\n```\n![](a.png)", None),
    ],
)
def test_what_is_not_read_is_said(name, text, cause):
    warning = read_one(name, text).attributes.get("warning")
    assert cause in warning if cause else warning is None


def test_a_notion_relation_is_only_its_name():
    note = read(f"Attendees: Ada Voss (../People/Ada%20Voss%20{'0a' * 16}.md)")
    assert note.participants == (Participant("Ada Voss"),)


def test_cues_in_a_word_document():
    rows = ("0:0:1.5 --&gt; 0:0:4.2", "Voss, Ada", OWN, "0:0:5.0 --&gt; 0:0:6.0", "Bo Lind", "Good.")
    note = read_one("call.docx", docx(*(("Normal", row) for row in rows)))
    assert spoken(note) == [("Ada Voss", OWN), ("Bo Lind", "Good.")]


@pytest.mark.parametrize("to", ["Ada Voss(Direktnachricht)", "Eli Rook(Bezpośrednia)", "Ada Voss"])
def test_a_direct_message_is_left_out_in_any_language(to):
    chat = f"10:00:01 From Ada Voss to Everyone:\n\t{OWN}\n10:00:09 From Bo Lind to {to}:\n\tI am bored.\n"
    assert statements(read_one("chat.txt", chat)) == [OWN]


def test_a_chatgpt_export_follows_the_last_branch():
    def node(parent, role, text):
        return {"parent": parent, "message": {"author": {"role": role}, "content": {"parts": [text]}}}

    tree = {
        "edited": node("", "user", "We will sell the kiln."),
        "answer": node("tool", "assistant", "Noted."),
        "tool": node("asked", "tool", "Kilns explode."),
        "asked": node("", "user", OWN),
    }
    export = json.dumps([{"mapping": tree, "current_node": "answer"}])
    assert statements(read_one("conversations.json", export)) == [OWN, "Noted."]


def test_each_conversation_of_an_export_has_its_own_date():
    days = ["2026-04-02", "2026-04-03"]
    export = [{"chat_messages": [{"sender": "human", "text": OWN, "created_at": day}]} for day in days]
    assert [str(note.date) for note in reread("inbox/a.json", {"inbox/a.json": json.dumps(export)})] == days


def test_what_a_program_wrote_is_not_the_users():
    rows = [
        {"isMeta": True, "message": {"role": "user", "content": "The kiln was sold."}},
        {"message": {"role": "user", "content": f"<tool-output>\nIt broke.\n</tool-output>\n{OWN}"}},
    ]
    note = read_one("log.jsonl", "\n".join(map(json.dumps, rows)))
    assert (note.unit, note.is_chat, statements(note)) == ("m0001-0002", True, [OWN])


@pytest.mark.parametrize("first", ["permalink: kiln", "status: pending"])
def test_a_draft_in_a_second_block_is_held_back(first):
    data = f"---\n{first}\n---\n\n---\nstatus: draft\n---\n{OWN}".encode()
    source = read_source("inbox/a.md", {"inbox/a.md": data}, fallback_date=TODAY)
    assert peek_status(data) == source.status == "draft"


def test_an_email_that_was_folded_without_its_parties_does_not_gain_them():
    note = read(f"---\nsource_type: manual_memo\nprocessed_by: knowledge-extract\n---\n{HEAD}{OWN}")
    assert (note.participants, note.authors) == ((), ())
