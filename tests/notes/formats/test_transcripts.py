from datetime import date

import pytest

from support.sources import names, read_one, spoken, statements
from wikifold.errors import NoteError
from wikifold.notes import Participant, read_source
from wikifold.notes.formats.timed_text import timed_transcript

ZOOM = """WEBVTT

1
00:00:01.000 --> 00:00:03.000
Ada Voss | Orvo: We moved the kiln

2
00:00:03.000 --> 00:00:05.000
Ada Voss | Orvo: to the north hall.

3
00:00:05.000 --> 00:00:07.000
Fireflies.ai Notetaker: This call is being recorded.

4
00:00:07.000 --> 00:00:09.000
bo: The plan is this: fire it on Monday.
"""
TEAMS = """WEBVTT

NOTE made by Teams

a1/15-0
0:0:4.96 --> 0:0:8.5
<v Voss, Ada (Guest)>Clay &amp; glaze
arrive on Friday.</v>

a1/16-0
00:00:09.000 --> 00:00:10.000
<v Speaker 2>The shelves are empty.</v>
"""


def test_zoom_captions_are_joined_into_sentences_and_bots_are_left_out():
    note = read_one("2026-04-20 kiln.vtt", ZOOM)
    assert spoken(note) == [
        ("Ada Voss", "We moved the kiln to the north hall."),
        ("bo", "The plan is this: fire it on Monday."),
    ]
    assert note.participants == (Participant("Ada Voss", "Orvo"), Participant("bo"))
    assert (note.source_type, str(note.date)) == ("meeting_note", "2026-04-20")
    assert {passage.file for passage in note.passages} == {"inbox/2026-04-20 kiln.vtt"}


def test_teams_voices_and_short_times():
    note = read_one("call.vtt", TEAMS)
    assert spoken(note)[0] == ("Ada Voss", "Clay & glaze arrive on Friday.")
    assert statements(note)[1] == "The shelves are empty."
    assert names(note) == ["Ada Voss"]


def test_srt_keeps_a_speaker_until_the_next_label():
    srt = (
        "1\n00:00:01,000 --> 00:00:02,000\nAda Voss: <i>The kiln</i>\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\nis ready.\n"
        "3\n00:00:03,000 --> 00:00:04,000\n[music]\n\n"
        "4\n00:00:04,000 --> 00:00:05,000\nThe reason is this: it was repaired.\n"
    )
    assert spoken(read_one("call.srt", srt)) == [
        ("Ada Voss", "The kiln is ready."),
        ("Ada Voss", "The reason is this: it was repaired."),
    ]


def test_captions_without_cues_are_refused():
    with pytest.raises(NoteError, match="no captions"):
        read_one("call.srt", "Ada Voss moved the kiln.")


def test_otter():
    otter = (
        "Kiln review\nMon, Apr 20, 2026 9:00AM\n\nSUMMARY KEYWORDS\nkiln, glaze\n\n"
        "Ada Voss  0:03\nThe kiln is ready.\n\nUnknown Speaker  0:09\nThe shelves are empty.\n\n"
        "Bo Lind  1:33:10\nI ordered the glaze.\n\nTranscribed by https://otter.ai\n"
    )
    note = read_one("otter.txt", otter)
    assert (note.title, str(note.date), names(note)) == ("Kiln review", "2026-04-20", ["Ada Voss", "Bo Lind"])
    assert spoken(note)[-1] == ("Bo Lind", "I ordered the glaze.")
    assert not any("glaze" in text for text in statements(note)[:-1])


@pytest.mark.parametrize(
    "chat",
    [
        "00:01:02\tAda Voss:\tThe kiln is ready.\r\n"
        '00:01:09\tBo Lind:\tReacted to "The kiln is..." with 👍\r\n'
        '00:02:00\tBo Lind:\tReplying to "The kiln is..."\n\nI ordered the glaze.\r\n',
        "09:01:02 From Ada Voss to Everyone:\n\tThe kiln is ready.\n"
        "09:01:30 From Cy Park to Ada Voss(Direct Message):\n\tThis is between us.\n"
        "09:02:00\t From  Bo Lind : I ordered the glaze.\n",
        "[Ada Voss] 09:01:02\nThe kiln is ready.\n\n[Bo Lind] 09:02:00\nI ordered the glaze.\n",
    ],
)
def test_zoom_text_without_reactions_or_direct_messages(chat):
    note = read_one("chat.txt", chat)
    assert spoken(note) == [("Ada Voss", "The kiln is ready."), ("Bo Lind", "I ordered the glaze.")]
    assert names(note) == ["Ada Voss", "Bo Lind"]


def test_a_timed_agenda_is_no_transcript():
    assert timed_transcript("Opening Remarks  9:00\nKiln Tour  9:30\nLunch  12:00\n") == ""


def test_an_unnamed_voice_is_not_given_to_the_previous_speaker():
    more = "\n00:11.000 --> 00:12.000\n<v Bo Lind>Yes.\n\n00:13.000 --> 00:14.000\nNo."
    note = read_one("call.vtt", TEAMS + more)
    assert spoken(note)[-2:] == [("Bo Lind", "Yes."), ("Unknown speaker", "No.")]


def test_a_device_in_captions_starts_a_turn_and_is_no_participant():
    cues = ["Ana Voss: I fired it.", "Bo's iPhone: I sold it."]
    text = "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at}.900\n{cue}\n\n" for at, cue in enumerate(cues))
    (note,) = read_source("inbox/a.vtt", {"inbox/a.vtt": text.encode()}, fallback_date=date(2026, 3, 2)).notes
    assert [(each.speaker, each.text) for each in note.passages][1] == ("Unknown speaker", "I sold it.")
    assert [who.name for who in note.participants] == ["Ana Voss"]
